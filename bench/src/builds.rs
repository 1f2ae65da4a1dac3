//! Build times and the sizes of what the builds produce. In each pair, the baseline comes first.

use std::fs;

use anyhow::Result;

use crate::project::{
    Project, capture_output, create_cargo_command, format_dependency, format_git_source,
    measure_time,
};
use crate::report::{Report, Unit};
use crate::timing::sample_in_turns;
use crate::{get_repository_root, get_workload_path};

const BASELINE: &str = "k8s-openapi";
const BASELINE_DEPENDENCY: &str = r#"k8s-openapi = { version = "0.29", features = ["v1_34"] }"#;
const FIVE_KINDS: &str = include_str!("../programs/five_kinds.rs");
const KIND_FEATURES: [&str; 5] =
    ["apps-deployment", "apps-statefulset", "core-configmap", "core-pod", "core-service"];

/// Rebuilds all but the third-party crates, which are the same on both sides.
fn rebuild_own_crates(project: &Project, profile: &str) -> Result<f64> {
    let tree = capture_output(&mut project.create_command(&["tree", "--prefix=none"]))?;
    let packages = tree.lines().filter_map(|line| line.split(' ').next());
    let own_packages = packages
        .filter(|name| name.starts_with("kubesmith") || [BASELINE, "program"].contains(name));
    project.clean(profile, &Vec::from_iter(own_packages))?;
    project.build(profile)
}

pub fn run(report: &Report) -> Result<()> {
    let create_project = |name: &str, dependency: &str, default_features: &str| {
        let features = format!("[features]\ndefault = [{default_features}]\nbaseline = []");
        Project::new(name, &format!("serde_json = \"1\"\n{dependency}\n{features}"), FIVE_KINDS)
    };
    let projects = [
        create_project("five-kinds-baseline", BASELINE_DEPENDENCY, "\"baseline\"")?,
        create_project("five-kinds-by-group", &format_dependency(&["apps", "core"]), "")?
            .use_packages()?,
        create_project("five-kinds", &format_dependency(&KIND_FEATURES), "")?.use_packages()?,
    ];
    measure_five_kinds(report, &projects, ("dev", "debug"), 5)?;
    measure_five_kinds(report, &projects, ("release", "release"), 1)?;
    measure_default_features(report)
}

/// The projects are the baseline's, then kubesmith's with groups and with the features of kinds.
fn measure_five_kinds(
    report: &Report,
    projects: &[Project; 3],
    (profile, label): (&str, &str),
    round_count: usize,
) -> Result<()> {
    let [baseline_clean, groups_clean, _] =
        sample_in_turns(1, |side| projects[side].measure_clean_build(profile))?;
    let [baseline, groups, kinds] =
        sample_in_turns(round_count, |side| rebuild_own_crates(&projects[side], profile))?;
    let mut edit_count = 0;
    let after_edit = sample_in_turns(round_count * 2, |side| {
        edit_count += 1;
        projects[side].write_main(&FIVE_KINDS.replace("name a kind", &"?".repeat(edit_count)))?;
        projects[side].build(profile)
    })?;
    for (measure, samples) in [
        (
            &*format!("five-kind program with `core`, `apps` and builders, {label} build"),
            [baseline.clone(), groups],
        ),
        ("the same with only those kinds and no builders", [baseline, kinds]),
        ("the first, with third-party crates", [baseline_clean, groups_clean]),
        ("the first, rebuilt after an edit", after_edit),
    ] {
        report.add_row(measure, BASELINE, Unit::Seconds, samples);
    }
    let sizes = sample_in_turns(1, |side| {
        Ok(fs::metadata(projects[side].0.join(format!("target/{label}/program")))?.len() as f64)
    })?;
    report.add_row("the size of its binary", BASELINE, Unit::Bytes, sizes);
    Ok(())
}

fn measure_default_features(report: &Report) -> Result<()> {
    let projects = [
        Project::new("default-baseline", BASELINE_DEPENDENCY, "fn main() {}")?,
        Project::new("default", &format_dependency(&["default"]), "fn main() {}")?,
    ];
    projects.iter().try_for_each(|project| project.build("dev").map(drop))?;
    let samples = sample_in_turns(3, |side| rebuild_own_crates(&projects[side], "dev"))?;
    let default_build = samples[1].clone();
    report.add_row(
        "the crate with default features, debug build",
        BASELINE,
        Unit::Seconds,
        samples,
    );
    let mut check = create_cargo_command(&get_repository_root(), &["xtask", "codegen", "--check"]);
    capture_output(&mut check)?;
    let [check] = sample_in_turns(5, |_| measure_time(&mut check))?;
    report.add_row(
        "`cargo xtask codegen --check`",
        "that build",
        Unit::Seconds,
        [default_build, check],
    );
    Ok(())
}

pub fn run_controller(report: &Report) -> Result<()> {
    let example = fs::read_to_string(get_repository_root().join("examples/in-place/Cargo.toml"))?;
    let dependencies = example
        .split("[dependencies]")
        .nth(1)
        .and_then(|rest| rest.split("\n[").next())
        .unwrap_or_default();
    let shared: Vec<&str> =
        dependencies.lines().filter(|line| !line.starts_with("kubesmith")).collect();
    let shared = format!("{}\npeak_alloc = \"0.3\"", shared.join("\n").replace("latest", "v1_34"));
    let patch = format!(
        "kubesmith = {{ {0} }}\n[patch.crates-io]\nk8s-openapi = {{ {0} }}",
        format_git_source()
    );
    let projects = [
        Project::new(
            "controller-peer",
            &shared,
            include_str!("../programs/controller_on_k8s_openapi.rs"),
        )?,
        Project::new(
            "controller",
            &format!("{shared}\n{patch}"),
            include_str!("../../examples/in-place/src/main.rs"),
        )?,
    ];
    let times = sample_in_turns(3, |side| projects[side].measure_clean_build("dev"))?;
    report.add_row(
        "the example controller, debug build from nothing",
        BASELINE,
        Unit::Seconds,
        times,
    );
    let heap = sample_in_turns(1, |side| {
        projects[side].write_main(include_str!("../programs/reflector.rs"))?;
        Ok(capture_output(
            projects[side].create_command(&["run"]).arg(get_workload_path("pods.json")?),
        )?
        .trim()
        .parse()?)
    })?;
    report.add_row("heap of a reflector with 10,000 pods", BASELINE, Unit::Bytes, heap);
    Ok(())
}
