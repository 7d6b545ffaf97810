//! The engine's rules, on small flows of components made for the purpose, a simulated disk and a fake clock.

#![allow(clippy::unwrap_used)]

mod by_hand;
mod components;
mod edits;
mod faults;
mod groups;
mod queues;
mod rig;
mod routing;
mod scheduling;
mod validation;
