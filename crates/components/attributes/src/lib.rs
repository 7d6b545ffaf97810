//! Processors that create, edit, route by and log attributes.

mod route_on_attribute;

use millrace_api::{Definition, transform};

pub fn definitions() -> Vec<Definition> {
    vec![transform::<route_on_attribute::RouteOnAttribute>()]
}
