//! What `kubesmith-kube` costs a program that uses k8s-openapi.

use std::fs;
use std::hint::black_box;

use anyhow::{Context, Result};
use k8s_openapi::api::apps::v1::Deployment;
use kubesmith_kube::prelude::*;

use crate::builders::configure_deployment;
use crate::get_repository_root;
use crate::project::{Project, format_git_source};
use crate::report::{Report, Unit};
use crate::timing::{compare, sample_in_turns};

pub fn run(report: &Report) -> Result<()> {
    let build = || Deployment::build_with(|d| configure_deployment(d, black_box("web")));
    let json = serde_json::to_string(&build()?)?;
    let times = compare(|| serde_json::from_str::<Deployment>(black_box(&json)), build);
    report.add_row("`build_with` for the README's Deployment", "decoding it", Unit::Seconds, times);
    Ok(())
}

/// Times a controller with and without the crate. They differ only in the function `deploy`.
pub fn run_controller(report: &Report) -> Result<()> {
    let baseline = include_str!("../programs/controller_on_k8s_openapi.rs");
    let (head, rest) = baseline.split_once("async fn deploy(").context("no function `deploy`")?;
    let (_, tail) = rest.split_once("\n}\n").context("`deploy` has no end")?;
    let program = [head, include_str!("../programs/deploy_with_kubesmith_kube.rs"), tail].concat();

    let manifest_path = get_repository_root().join("examples/operator/controller/Cargo.toml");
    let manifest = fs::read_to_string(manifest_path)?;
    let lines = manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
    let is_needed = |line: &&str| {
        !["kubesmith", "kube-lease", "route"].iter().any(|name| line.starts_with(name))
    };
    let dependencies =
        Vec::from_iter(lines.filter(is_needed)).join("\n").replace("latest", "v1_34");
    let with_crate = format!(
        "{dependencies}\nkubesmith-kube = {{ {}, default-features = false, features = [\"apps\", \"core\"] }}",
        format_git_source()
    );
    let projects = [
        Project::new("kube-baseline", &dependencies, baseline)?,
        Project::new("kube", &with_crate, &program)?,
    ];
    let times = sample_in_turns(5, |side| projects[side].measure_clean_build("dev"))?;
    let measure = "a controller with `kubesmith-kube`, clean debug build";
    report.add_row(measure, "the same without it", Unit::Seconds, times);
    Ok(())
}
