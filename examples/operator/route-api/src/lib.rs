//! The `Route` CRD as a kube resource. `cargo run --package xtask` regenerates it from `crds/`.

mod generated;

pub use generated::routing_example_com::v1::*;
