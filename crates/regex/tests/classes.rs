//! PCRE2 compiles a class in different ways by where its ranges fall, so this tries them at every threshold.

use millrace_regex::Regex;

#[test]
fn classes_hold_exactly_their_ranges() {
    let thresholds = [1, 0x80, 0x100, 0x800, 0x8000, 0xD7FE, 0xE001, 0xFDD0, 0x1_0000, 0x2_0000, 0x10_FEFE];
    let mut points: Vec<u32> = thresholds.iter().flat_map(|&code| [code - 1, code, code + 1]).collect();
    points.extend((0x200..0x220).step_by(3).chain((0x3_0000..0x3_0020).step_by(3)));
    points.sort_unstable();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2_000 {
        let density = random.f32();
        let ends: Vec<u32> = points.iter().copied().filter(|_| random.f32() < density * density).collect();
        let ranges = ends.as_chunks::<2>().0;
        let members: String = ranges.iter().map(|[first, last]| format!(r"\x{{{first:x}}}-\x{{{last:x}}}")).collect();
        for negation in ["", "^"] {
            let regex = Regex::new(&format!("[{negation}a{members}]")).unwrap();
            for &code in &points {
                let is_member = ranges.iter().any(|&[first, last]| (first..=last).contains(&code));
                let found = regex.find(&char::from_u32(code).unwrap().to_string()).unwrap().is_some();
                assert_eq!(found, is_member == negation.is_empty(), "{code:x} in {regex}");
            }
        }
    }
}
