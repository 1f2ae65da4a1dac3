//! Measures kubesmith and its baselines in one run. docs/performance.md has the method.

mod apply;
mod builders;
mod builds;
mod command;
mod crd_builds;
mod custom_resources;
mod everyday;
mod inputs;
mod kube;
mod operations;
mod project;
mod report;
mod repository;
mod scaling;
mod terraform;
mod timing;
mod validate;
mod wire;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use report::Report;

type Suite = fn(&Report) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("everyday", everyday::run),
    ("custom-resources", custom_resources::run),
    ("validate", validate::run),
    ("wire", wire::run),
    ("apply", apply::run),
    ("builders", builders::run),
    ("build", builds::run),
    ("controller", builds::run_controller),
    ("kube", kube::run),
    ("kube-controller", kube::run_controller),
    ("crds", crd_builds::run),
    ("command", command::run),
    ("repository", repository::run),
    ("terraform", terraform::run),
    ("scaling", scaling::run),
];

fn main() -> Result<()> {
    let requested: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) =
        requested.iter().find(|name| SUITES.iter().all(|(known, _)| known != name))
    {
        bail!(
            "no suite {unknown:?}; there are {:?}",
            Vec::from_iter(SUITES.iter().map(|(name, _)| name))
        );
    }
    for (name, suite) in SUITES {
        if requested.is_empty() || requested.iter().any(|requested| requested == name) {
            suite(&Report::start(name)).with_context(|| format!("in the suite {name}"))?;
        }
    }
    Ok(())
}

fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn get_corpus_path() -> Result<PathBuf> {
    let corpus = std::env::var_os("KUBESMITH_CORPUS")
        .context("set KUBESMITH_CORPUS to the corpus directory")?;
    Ok(std::fs::canonicalize(corpus)?)
}

/// Returns the path of a recorded response of the server.
fn get_workload_path(name: &str) -> Result<PathBuf> {
    Ok(get_corpus_path()?.with_file_name("workload").join(name))
}
