//! The long forms of the crash tests. Their logic is in the tests themselves, whose defaults are the short forms.

use anyhow::Result;

use crate::cargo;

const SIZES: [(&str, u32); 5] = [
    ("MILLRACE_POWER_CUTS", 10_000),
    ("MILLRACE_FAULT_SCRIPTS", 10),
    ("MILLRACE_STRESS_ROUNDS", 100),
    ("MILLRACE_KILLS", 100),
    ("MILLRACE_DISK_COPIES", 20),
];

/// `options` go to `cargo test`. A size that the environment already has is left as it is.
pub fn run(options: &[&str]) -> Result<()> {
    let sizes = SIZES.map(|(name, size)| format!("--config=env.{name}='{size}'"));
    let tests = ["simulation::", "stress::", "crash::", "--include-ignored", "--nocapture", "--test-threads=1"];
    let command = ["test", "--workspace", "--no-fail-fast", "--test=store", "--test=main"];
    cargo(&[&command[..], &sizes.each_ref().map(String::as_str), options, &["--"], &tests].concat())
}
