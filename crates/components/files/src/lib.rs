//! Processors for the local file system.
