//! Tests of the `millrace` program, run as users run it.

mod architecture;
mod check;
mod declarations;
mod run;
mod small_commands;
mod support;
mod testing;
