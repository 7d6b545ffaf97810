//! Tests of patterns, replacements and character sets.

mod classes;
mod java;
mod limits;
mod undecodable;
