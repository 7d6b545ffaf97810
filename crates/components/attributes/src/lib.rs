//! Processors that create, edit, route by and log attributes.
