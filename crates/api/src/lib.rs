//! What a component author sees.
