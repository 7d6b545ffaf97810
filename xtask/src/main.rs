//! Project chores: tests, benchmarks and generated documents.

fn main() {}
