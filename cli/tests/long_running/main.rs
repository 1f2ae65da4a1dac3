//! Tests that take minutes. Only `.ci/run --all` runs them.

mod corpus;
mod packages;
#[path = "../support/mod.rs"]
pub mod support;
