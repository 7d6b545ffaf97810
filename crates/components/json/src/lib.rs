//! Processors that read and write JSON.
