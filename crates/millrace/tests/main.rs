//! Tests of the `millrace` program, run as users run it.

mod architecture;
mod check;
mod crash;
mod declarations;
mod network;
mod run;
mod serve;
mod servers;
mod small_commands;
mod support;
mod testing;
