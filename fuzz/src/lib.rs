//! One module per fuzz target. Each `check_input` panics if it finds a bug.
//!
//! The workspace's tests include these modules, and replay the seeds without libFuzzer.

pub mod manifests;
pub mod objects;
pub mod patterns;
pub mod scalars;
pub mod schemas;
