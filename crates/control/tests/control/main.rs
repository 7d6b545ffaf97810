//! Editing a running flow, on small components made for the purpose, a real folder and a fake clock.

#![allow(clippy::unwrap_used)]

mod components;
mod editing;
mod lookout;
mod monitoring;
mod parameters;
mod random;
mod rig;
mod running;
mod storage;
mod transfer;
mod undo;
mod watching;
