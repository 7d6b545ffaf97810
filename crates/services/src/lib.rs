//! Traits that components share.
