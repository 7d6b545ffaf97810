//! Processors that search, edit and split text.
