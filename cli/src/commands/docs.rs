//! `kubesmith docs`.

use anyhow::Result;
use kubesmith_codegen::emit::html;
use kubesmith_codegen::output::{Drift, Ownership, lock_directory};
use kubesmith_codegen::text::markdown::sanitize_line;

use crate::arguments::{Docs, Schemas};
use crate::input;
use crate::output::{Outcome, format_count, print};

pub fn run(arguments: &Docs) -> Result<Outcome> {
    let schemas =
        Schemas { crds: arguments.crds.clone(), release: None, config: arguments.config.clone() };
    let files =
        html::generate_files_with_builtins(input::load_registry(&schemas)?.get_custom_model());
    let _lock = lock_directory(&arguments.out)?;
    let drift = Drift::detect(&arguments.out, &files, Ownership::Marked(&is_site_file))?;
    drift.write_changes()?;

    let index_path = sanitize_line(&arguments.out.join("index.html").to_string_lossy());
    let written_count = drift.get_changed_files().len();
    let mut report = format!(
        "{}, {written_count} written. Open {index_path}\n",
        format_count(files.len(), "file")
    );
    report.extend(drift.get_obsolete_files().iter().map(|path| format!("removed: {path}\n")));
    print(&report)?;
    Ok(Outcome::Success)
}

/// Excludes what `kubesmith generate` wrote to the same directory.
fn is_site_file(path: &str) -> bool {
    !path.starts_with("html/")
        && [".html", ".css", ".js"].iter().any(|extension| path.ends_with(extension))
}
