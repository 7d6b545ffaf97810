//! HTTP client and server processors.
