//! TLS context services.
