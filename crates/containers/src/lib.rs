//! Container formats that several families of components read or write.

pub mod input;
pub mod package;
pub mod tarball;
