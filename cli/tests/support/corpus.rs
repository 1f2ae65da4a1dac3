//! The corpus' files.

use std::path::{Path, PathBuf};

use kubesmith_tests::{get_corpus_path, list_files};

/// The CRD files of each project in the corpus.
pub fn list_corpus_projects() -> Vec<(PathBuf, Vec<PathBuf>)> {
    let mut crds = list_files(get_corpus_path("crds"), ".yaml");
    crds.retain(|path| !is_example(path));
    crds.chunk_by(|a, b| a.parent() == b.parent())
        .map(|files| (files[0].parent().unwrap().to_owned(), files.to_vec()))
        .collect()
}

/// The corpus' CRDs, but for the experimental channel that defines the standard one's kinds again.
pub fn list_distinct_crds() -> Vec<PathBuf> {
    let projects = list_corpus_projects()
        .into_iter()
        .filter(|(directory, _)| !directory.ends_with("gateway-api"));
    projects.flat_map(|(_, crds)| crds).collect()
}

/// The corpus' manifests, and its examples of custom objects.
pub fn list_manifest_files() -> Vec<PathBuf> {
    let examples =
        list_files(get_corpus_path("crds"), ".yaml").into_iter().filter(|path| is_example(path));
    list_files(get_corpus_path("manifests"), ".yaml").into_iter().chain(examples).collect()
}

fn is_example(file: &Path) -> bool {
    file.parent().unwrap().ends_with("examples")
}
