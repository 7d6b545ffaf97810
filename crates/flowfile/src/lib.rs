//! The values that move through a flow: records, attributes and content.
