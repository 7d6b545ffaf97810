//! The Millrace command line.

fn main() {}
