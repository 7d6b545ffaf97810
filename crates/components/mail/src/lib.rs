//! E-mail processors.
