//! The store's tests, all through its public interface.

mod adoption;
mod basics;
mod damage;
mod history;
mod rig;
mod search;
mod simulation;
mod space;
mod stress;
