//! Lists the Rust path of every kind, so that tests can iterate over all of them.

use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let list: String = kubesmith_catalog::TEXT
        .lines()
        .filter_map(|line| line.strip_prefix("kind ")?.split_once(' '))
        .map(|(path, _)| format!("Erased::of::<kubesmith::{path}Builder>(),\n"))
        .collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("kinds.rs"), format!("vec![{list}]"))?)
}
