//! The store's tests, all through its public interface.

mod basics;
mod rig;
