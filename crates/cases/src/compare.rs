//! Sets what came out beside what a case expects, and words each difference.

use std::collections::BTreeMap;

use anyhow::Result;
use millrace_engine::Sample;

use crate::{
    exact_json,
    format::{Case, Compare, Expected, ExpectedFiles},
    rig::DEFAULT_ATTRIBUTES,
    sandbox::Sandbox,
};

/// How many bytes of content are shown, and how many of them come before the first difference.
const SHOWN: usize = 300;
const LEAD_IN: usize = 60;
/// How many FlowFiles of one relationship are described.
const MAX_DESCRIBED: usize = 5;

pub struct Comparison<'a> {
    case: &'a Case,
    sandbox: &'a Sandbox,
    /// Whether an attribute that the case does not list is a difference.
    complete_attributes: bool,
    pub differences: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(case: &'a Case, sandbox: &'a Sandbox) -> Self {
        Self { case, sandbox, complete_attributes: case.processor.is_some(), differences: Vec::new() }
    }

    pub fn route(&mut self, name: &str, expected: &[Expected], actual: &[Sample]) {
        if expected.len() != actual.len() {
            let described: String = actual.iter().take(MAX_DESCRIBED).map(describe).collect();
            let (expected, actual) = (expected.len(), actual.len());
            return self.differences.push(format!("{name}: expected {expected} FlowFiles, got {actual}{described}"));
        }
        let partners = if self.case.unordered {
            pair_up(actual.len(), |left, right| self.flow_file(&expected[left], &actual[right]).is_empty())
        } else {
            (0..actual.len()).collect()
        };
        let differing =
            expected.iter().zip(partners).map(|(expected, partner)| self.flow_file(expected, &actual[partner]));
        let differing = differing.enumerate().filter(|(_, found)| !found.is_empty()).take(MAX_DESCRIBED);
        let lines = differing.flat_map(|(index, found)| found.into_iter().map(move |line| (index + 1, line)));
        let lines: Vec<_> = lines.map(|(number, line)| format!("{name}, FlowFile {number}: {line}")).collect();
        self.differences.extend(lines);
    }

    pub fn files(&mut self, expected: Option<&ExpectedFiles>) -> Result<()> {
        let Some(expected) = expected else { return Ok(()) };
        let mut actual = self.sandbox.read()?;
        for (path, expected) in expected {
            let difference = match actual.remove(path) {
                Some(content) => expected.as_ref().and_then(|expected| self.content(expected, &content)),
                None => Some("it is missing".into()),
            };
            self.differences.extend(difference.map(|difference| format!("file {path}: {difference}")));
        }
        let extra = actual.iter().map(|(path, content)| format!("file {path}: not expected: {}", excerpt(content, 0)));
        self.differences.extend(extra);
        Ok(())
    }

    fn flow_file(&self, expected: &Expected, actual: &Sample) -> Vec<String> {
        let content = self.content(expected, &actual.content).filter(|_| self.case.compare != Compare::None);
        let mut found = Vec::from_iter(content);
        let mut rest: BTreeMap<_, _> = actual.attributes.iter().map(|(name, value)| (name.as_str(), value)).collect();
        for (name, wanted) in &expected.attributes {
            let wanted = wanted.as_deref().map(|value| self.sandbox.expand(value));
            match (wanted, rest.remove(name.as_str())) {
                (Some(wanted), Some(value)) if wanted != *value => {
                    found.push(format!("attribute {name}{}", contrast(wanted.as_bytes(), value.as_bytes())));
                }
                (Some(wanted), None) => found.push(format!("attribute {name} is missing; expected {wanted:?}")),
                (None, None) => found.push(format!("attribute {name} is missing")),
                (_, Some(_)) => {}
            }
        }
        let extra = rest.into_iter().filter(|(name, value)| self.complete_attributes && !goes_unsaid(name, value));
        found.extend(extra.map(|(name, value)| format!("attribute {name} is not expected; it is {value:?}")));
        found
    }

    fn content(&self, expected: &Expected, actual: &[u8]) -> Option<String> {
        let exact = expected.text.iter().map(String::as_bytes).chain(expected.base64.iter().map(|bytes| &bytes.0[..]));
        let json = expected.json.iter().map(String::as_bytes).filter(|json| !exact_json::same(json, actual));
        exact
            .filter(|wanted| *wanted != actual)
            .chain(json)
            .next()
            .map(|wanted| format!("content{}", contrast(wanted, actual)))
    }
}

fn goes_unsaid(name: &str, value: &str) -> bool {
    name == "uuid" || name.starts_with("millrace.") || DEFAULT_ATTRIBUTES.contains(&(name, value))
}

fn describe(sample: &Sample) -> String {
    let attributes =
        sample.attributes.iter().filter(|(name, value)| name.starts_with("millrace.") || !goes_unsaid(name, value));
    format!("\n  {} {:?}", excerpt(&sample.content, 0), attributes.collect::<BTreeMap<_, _>>())
}

/// Both values, one under the other, from a little before the place where they part.
fn contrast(expected: &[u8], actual: &[u8]) -> String {
    let shared = expected.iter().zip(actual).take_while(|(left, right)| left == right).count();
    let start = if shared + LEAD_IN < SHOWN { 0 } else { shared - LEAD_IN };
    format!(" differs at byte {shared}\n  expected {}\n       got {}", excerpt(expected, start), excerpt(actual, start))
}

fn excerpt(bytes: &[u8], start: usize) -> String {
    let end = bytes.len().min(start + SHOWN);
    let text: String = bytes[start..end]
        .utf8_chunks()
        .map(|chunk| format!("{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii()))
        .collect();
    let rest = if end < bytes.len() { format!("… ({} bytes)", bytes.len()) } else { String::new() };
    format!("{}\"{text}\"{rest}", if start > 0 { "…" } else { "" })
}

/// For each of `count` things on the left, a partner on the right, such that as many pairs as possible fit.
/// Taking the first that fits is not enough: an expectation with free values may take another's only match.
fn pair_up(count: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut partner, mut owner) = (vec![None; count], vec![None; count]);
    for start in 0..count {
        let mut reached_from = vec![None; count];
        let mut pending = vec![start];
        let mut free = None;
        while let (Some(left), None) = (pending.pop(), free) {
            free = (0..count).find(|&right| owner[right].is_none() && fits(left, right)).map(|right| (left, right));
            for right in (0..count).filter(|_| free.is_none()) {
                if let Some(holder) = owner[right].filter(|_| reached_from[right].is_none() && fits(left, right)) {
                    reached_from[right] = Some(left);
                    pending.push(holder);
                }
            }
        }
        while let Some((left, right)) = free {
            owner[right] = Some(left);
            free = partner[left].replace(right).and_then(|given_up: usize| Some((reached_from[given_up]?, given_up)));
        }
    }
    let mut spare = (0..count).filter(|&right| owner[right].is_none());
    partner.into_iter().filter_map(|partner| partner.or_else(|| spare.next())).collect()
}

#[cfg(test)]
mod tests {
    use super::pair_up;

    #[test]
    fn a_loose_expectation_gives_way_to_a_strict_one() {
        let fits = [[true, true, true], [true, true, false], [true, false, false]];
        assert_eq!(pair_up(3, |left, right| fits[left][right]), [2, 1, 0]);
        assert_eq!(pair_up(2, |left, right| (left, right) == (1, 0)), [1, 0]);
    }
}
