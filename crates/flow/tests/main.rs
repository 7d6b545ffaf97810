//! The crate's tests, through its public interface.

mod bad_input;
mod comparison;
mod corpus;
mod exports;
mod nifi_forms;
mod support;
mod yaml_form;
