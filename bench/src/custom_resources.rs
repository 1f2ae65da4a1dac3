//! Operations on generated CRD types, compared with kopium's types.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::crd_builds::KOPIUM_DEPENDENCIES;
use crate::inputs::read_corpus_objects;
use crate::project::{Project, build_cli, capture_output, format_dependency};
use crate::report::Report;
use crate::{get_corpus_path, get_repository_root};

/// Each kind with the directory of its project, which has its examples, and its CRD file there.
const KINDS: [(&str, &str, &str); 2] = [
    ("Certificate", "crds/cert-manager", "cert-manager.io_certificates.yaml"),
    ("ServiceMonitor", "crds/prometheus-operator", "monitoring.coreos.com_servicemonitors.yaml"),
];

/// The types come from the corpus, so a program of its own is generated, built and run.
pub fn run(_: &Report) -> Result<()> {
    let dependencies =
        format!("anyhow = \"1\"\n{}\n{KOPIUM_DEPENDENCIES}", format_dependency(&["core"]));
    let main = include_str!("../programs/custom_resources.rs");
    let project = Project::new("custom-resources", &dependencies, main)?;
    let source_directory = project.0.join("src");
    for module in ["operations.rs", "report.rs", "timing.rs"] {
        fs::copy(
            get_repository_root().join("bench/src").join(module),
            source_directory.join(module),
        )?;
    }
    let mut generate = Command::new(build_cli()?);
    generate.args(["generate", "--emit=rust", "--out"]).arg(source_directory.join("crds"));
    for (kind, directory, file_name) in KINDS {
        let crd_file = get_corpus_path()?.join(directory).join(file_name);
        let mut kopium = Command::new("kopium");
        kopium.args(["--derive=PartialEq", "--filename"]).arg(&crd_file);
        let module_file = source_directory.join(format!("{}.rs", kind.to_lowercase()));
        fs::write(module_file, capture_output(&mut kopium)?)?;
        generate.arg(crd_file);
        let mut objects = read_corpus_objects(directory)?;
        objects.retain(|object| object["kind"] == kind);
        fs::write(source_directory.join(format!("{kind}.json")), serde_json::to_vec(&objects)?)?;
    }
    capture_output(&mut generate)?;
    print!("{}", capture_output(&mut project.create_command(&["run", "--release"]))?);
    Ok(())
}
