//! Components for email.

mod alert_channel;
mod message;
mod put_email;
mod smtp;

use millrace_api::{Definition, processor, service};

pub fn definitions() -> Vec<Definition> {
    vec![processor::<put_email::PutEmail>(), service::<alert_channel::EmailAlertChannel>()]
}
