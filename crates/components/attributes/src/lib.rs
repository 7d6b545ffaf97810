//! Processors that create, edit, route by, count and log attributes.

mod generate_flow_file;
mod log_attribute;
mod log_message;
mod masked;
mod route_on_attribute;
#[cfg(test)]
mod tests;
mod update_attribute;
mod update_counter;

use millrace_api::{Definition, Dynamic, Problems, processor, transform};

pub fn definitions() -> Vec<Definition> {
    vec![
        processor::<generate_flow_file::GenerateFlowFile>(),
        transform::<log_attribute::LogAttribute>(),
        transform::<log_message::LogMessage>(),
        transform::<route_on_attribute::RouteOnAttribute>(),
        transform::<update_attribute::UpdateAttribute>(),
        transform::<update_counter::UpdateCounter>(),
    ]
}

fn check_attribute_names<T>(properties: &Dynamic<T>, problems: &mut Problems) {
    for (name, _) in properties.iter().filter(|(name, _)| name.trim().is_empty()) {
        problems.invalid(name, "an attribute's name cannot be blank");
    }
}
