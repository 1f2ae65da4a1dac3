//! Generating and compiling CRD types, compared with kopium.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::get_corpus_path;
use crate::inputs::list_yaml_files;
use crate::project::{
    Project, build_cli, capture_output, create_work_directory, format_dependency, measure_time,
    measure_time_and_memory,
};
use crate::report::{Report, Unit};
use crate::timing::sample_in_turns;

/// What kopium's output needs.
pub const KOPIUM_DEPENDENCIES: &str = r#"k8s-openapi = { version = "0.29", features = ["v1_34"] }
kube = { version = "5.3", default-features = false, features = ["derive"] }
schemars = "1"
serde = { version = "1", features = ["derive"] }
serde_json = "1""#;

pub fn run(report: &Report) -> Result<()> {
    let (kubesmith, crds) = (build_cli()?, get_corpus_path()?.join("crds"));
    let kopium = |file: &std::path::Path| {
        let mut kopium = Command::new("kopium");
        kopium.args(["--docs", "--filename"]).arg(file);
        kopium
    };
    let mut projects =
        fs::read_dir(&crds)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    projects.sort();
    let by_project =
        projects.iter().map(|project| list_yaml_files(project)).collect::<Result<Vec<_>>>()?;
    let files = by_project.concat();
    let output_directory = create_work_directory("corpus")?.join("out");
    for (emit, label) in [("rust,options", "Rust and option tables"), ("rust", "Rust only")] {
        let times = sample_in_turns(3, |side| match side {
            // kopium takes one CRD a run, and writes one version of it. A run that fails still counts.
            0 => {
                let start = std::time::Instant::now();
                files.iter().try_for_each(|file| kopium(file).output().map(drop))?;
                Ok(start.elapsed().as_secs_f64())
            }
            _ => {
                let _ = fs::remove_dir_all(&output_directory);
                let generate = |(index, files): (usize, &Vec<_>)| {
                    measure_time(
                        Command::new(&kubesmith)
                            .arg("generate")
                            .args(files)
                            .args(["--emit", emit, "--out"])
                            .arg(output_directory.join(index.to_string())),
                    )
                };
                by_project.iter().enumerate().map(generate).sum()
            }
        })?;
        report.add_row(
            &format!("generate the corpus' CRDs: {label}"),
            "kopium",
            Unit::Seconds,
            times,
        );
    }

    let files = list_yaml_files(&crds.join("prometheus-operator"))?;
    let modules: String = (0..files.len()).map(|index| format!("pub mod crd{index};\n")).collect();
    let projects = [
        Project::new("crds-peer", KOPIUM_DEPENDENCIES, "fn main() {}")?,
        Project::new("crds", &format_dependency(&["default"]), "fn main() {}")?,
    ];
    fs::write(projects[0].0.join("src/lib.rs"), modules)?;
    for (index, file) in files.iter().enumerate() {
        fs::write(
            projects[0].0.join(format!("src/crd{index}.rs")),
            capture_output(&mut kopium(file))?,
        )?;
    }
    fs::write(projects[1].0.join("src/lib.rs"), "pub mod crds;")?;
    capture_output(
        Command::new(&kubesmith)
            .arg("generate")
            .args(&files)
            .arg("--out")
            .arg(projects[1].0.join("src/crds")),
    )?;
    let measure = |project: &Project| {
        project.build("dev")?;
        project.clean("dev", &["program"])?;
        measure_time_and_memory(&project.create_command(&["build", "--lib"]))
    };
    let (baseline, actual) = (measure(&projects[0])?, measure(&projects[1])?);
    report.add_row(
        "compile prometheus-operator's types",
        "kopium",
        Unit::Seconds,
        [baseline[0], actual[0]],
    );
    report.add_row("memory of that build", "kopium", Unit::Bytes, [baseline[1], actual[1]]);
    Ok(())
}
