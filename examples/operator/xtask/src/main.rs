//! Regenerates route-api's module from its CRD. `cargo test --package xtask` fails on drift.

use kubesmith_codegen::{Generated, Generator, Output, Result};

const CRD_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../route-api/crds");
const OUTPUT_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../route-api/src/generated");

fn generate_module() -> Result<Generated> {
    Generator::new().add_path(CRD_DIRECTORY).outputs([Output::Rust]).kube(true).generate()
}

fn main() -> Result<()> {
    generate_module()?.write_files(OUTPUT_DIRECTORY).map(drop)
}

#[test]
fn generated_module_is_up_to_date() -> Result<()> {
    generate_module()?.check_files(OUTPUT_DIRECTORY)
}
