//! Derives that turn a component's declaration into its specification.
