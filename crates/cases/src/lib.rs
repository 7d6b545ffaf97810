//! Runs component cases and flow tests on the real engine.
