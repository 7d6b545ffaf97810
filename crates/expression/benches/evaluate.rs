//! Times common expressions against six attributes: `cargo bench -p millrace-expression`.

use std::{borrow::Cow, error::Error, hint::black_box, time::Instant};

use millrace_expression::{Environment, Scope, Template};

const ROUNDS: usize = 200;
const EVALUATIONS_PER_ROUND: u32 = 2000;

const EXPRESSIONS: [&str; 14] = [
    "${a}",
    "${a},${b},${n}",
    "${a:equals('x'):not()}",
    "${a:toUpper()}",
    "${n:multiply(2)}",
    "${n:gt(5):and(${a:startsWith('m')}):ifElse('yes', 'no')}",
    "${filename:substringBeforeLast('.'):append('.json')}",
    "${filename:matches('.*[.]csv')}",
    "${filename:replaceAll('[0-9]+', 'N')}",
    "${time:toDate('yyyy-MM-dd HH:mm:ss', 'Europe/Paris'):toNumber()}",
    "${n:format('yyyy-MM-dd HH:mm:ss', 'Europe/Paris')}",
    "${json:jsonPath('$.site')}",
    "${allDelineatedValues(${filename}, '_'):count()}",
    "${UUID()}",
];

struct Attributes([(&'static str, &'static str); 6]);

impl Scope for Attributes {
    fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| Cow::Borrowed(*value))
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(|(key, _)| key.to_string()).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let attributes = Attributes([
        ("filename", "meter_north_20240305.csv"),
        ("time", "2024-03-05 07:08:09"),
        ("json", r#"{"id":7,"site":"weir-9"}"#),
        ("a", "mill"),
        ("b", "race"),
        ("n", "1709622"),
    ]);
    let mut out = String::new();
    for expression in EXPRESSIONS {
        let template = Template::compile(expression, &Environment::default())?;
        // The best round is the one that other work on the machine disturbed least.
        let mut best = f64::MAX;
        for _ in 0..ROUNDS {
            let start = Instant::now();
            for _ in 0..EVALUATIONS_PER_ROUND {
                out.clear();
                template.write(black_box(&attributes), black_box(&mut out))?;
            }
            best = best.min(start.elapsed().as_secs_f64() * 1e9 / f64::from(EVALUATIONS_PER_ROUND));
        }
        println!("{best:6.0} ns  {expression}");
    }
    Ok(())
}
