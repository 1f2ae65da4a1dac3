//! `cargo xtask codegen`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use kubesmith_codegen::builtin::{self, fixups};
use kubesmith_codegen::output::{Drift, Ownership};
use kubesmith_codegen::{Files, Source, emit};

const OWNERSHIP: Ownership<'_> = Ownership::Directories(&emit::GENERATED_DIRECTORIES);

pub fn write_files(root: &Path) -> Result<ExitCode> {
    let files = generate_files(root)?;
    let drift = Drift::detect(root, &files, OWNERSHIP)?;
    drift.write_changes()?;
    let (written_count, removed_count) =
        (drift.get_changed_files().len(), drift.get_obsolete_files().len());
    println!("{} files: {written_count} written, {removed_count} removed", files.len());
    Ok(ExitCode::SUCCESS)
}

pub fn check_files(root: &Path) -> Result<ExitCode> {
    let files = generate_files(root)?;
    let drift = Drift::detect(root, &files, OWNERSHIP)?;
    if drift.is_empty() {
        println!("{} files are up to date", files.len());
        return Ok(ExitCode::SUCCESS);
    }
    println!("{drift}\nThe generated files are out of date. Run `cargo xtask codegen`.");
    Ok(ExitCode::FAILURE)
}

fn generate_files(root: &Path) -> Result<Files> {
    let releases = Source::read_all(&root.join("schemas/kubernetes"))?;
    let supplements = Source::read_all(&root.join("schemas/supplements"))?;
    let model = builtin::model(&releases, &supplements, fixups::KUBERNETES)?;
    let license = Source::read(&root.join("LICENSE"))?.text.replace("\r\n", "\n");
    Ok(emit::generate_repository_files(&model, &license)?)
}
