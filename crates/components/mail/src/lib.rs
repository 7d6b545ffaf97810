//! Processors for email.

mod message;
mod put_email;
mod smtp;

use millrace_api::{Definition, processor};

pub fn definitions() -> Vec<Definition> {
    vec![processor::<put_email::PutEmail>()]
}
