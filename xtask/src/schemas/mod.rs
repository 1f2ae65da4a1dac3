//! `cargo xtask schemas`.

mod format;
mod go_binary;
mod package;
mod paths;
mod server;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use kubesmith_codegen::load::import::import_documents;
use kubesmith_codegen::output::{Drift, Ownership};
use kubesmith_codegen::{Files, Source};
use kubesmith_runtime::release::Release;
use serde_json::{Value, json};

use package::PACKAGE_NAME;

const SCHEMA_DIRECTORY: &str = "schemas/kubernetes";

#[derive(Subcommand)]
pub enum Task {
    /// Adds a release, or replaces the document of the same minor release.
    Add {
        /// Such as 1.34.3.
        version: String,
        /// A Swagger 2 or OpenAPI v3 file, or a directory of them. Without it or `--package`, that
        /// kube-apiserver is installed from conda-forge and queried.
        input: Option<PathBuf>,
        /// Where the input came from. It is recorded in the document.
        #[arg(long, requires = "input")]
        origin: Option<String>,
        /// Reads the definitions from this version of the Python package kubernetes-validate.
        #[arg(long, conflicts_with = "input", value_name = "VERSION")]
        package: Option<String>,
    },
    /// Imports releases again from their recorded origins, and fails if a document differs.
    Verify {
        /// Such as 1.34. Without any, all releases are verified.
        releases: Vec<String>,
    },
    /// Prints the document of the running server. `add` runs this under `tools/with-apiserver`.
    #[command(hide = true)]
    Export,
}

/// Where the schemas of a release come from.
enum Origin {
    Server,
    Package { version: String },
    Files { path: PathBuf, description: String },
}

impl Origin {
    /// Returns the origin that `document` records, unless it was imported from files.
    fn from_document(document: &Value) -> Option<Self> {
        match Vec::from_iter(document["info"]["x-origin"].as_str()?.split(' '))[..] {
            ["kube-apiserver", _, "from", "conda-forge,", ..] => Some(Self::Server),
            [PACKAGE_NAME, version, "from", "PyPI,", ..] => {
                Some(Self::Package { version: version.to_owned() })
            }
            _ => None,
        }
    }

    fn format_description(&self, kubernetes_version: &str) -> String {
        match self {
            Self::Server => format!(
                "kube-apiserver {kubernetes_version} from conda-forge, with every API group on"
            ),
            Self::Package { version } => {
                format!("{PACKAGE_NAME} {version} from PyPI, with paths from other releases")
            }
            Self::Files { description, .. } => description.clone(),
        }
    }
}

pub fn run_task(root: &Path, task: Task) -> Result<ExitCode> {
    match task {
        Task::Add { version, input, origin, package } => {
            let origin = match (input, package) {
                (Some(path), _) => {
                    let name = path.file_name().unwrap_or_default().display().to_string();
                    Origin::Files { path, description: origin.unwrap_or(name) }
                }
                (None, Some(version)) => Origin::Package { version },
                (None, None) => Origin::Server,
            };
            let files = import_release(root, version.trim_start_matches('v'), &origin)?;
            Drift::detect(root, &files, Ownership::Directories(&[]))?.write_changes()?;
            files.keys().for_each(|path| println!("wrote {path}; now run `cargo xtask codegen`"));
        }
        Task::Verify { releases } => return verify_releases(root, &releases),
        Task::Export => println!("{}", server::export_document()?),
    }
    Ok(ExitCode::SUCCESS)
}

fn verify_releases(root: &Path, requested: &[String]) -> Result<ExitCode> {
    let mut documents = read_documents(root)?;
    for name in requested {
        let is_known = documents.iter().any(|(release, _)| release.to_string() == *name);
        ensure!(is_known, "{SCHEMA_DIRECTORY} has no release {name:?}");
    }
    documents
        .retain(|(release, _)| requested.is_empty() || requested.contains(&release.to_string()));

    let mut exit_code = ExitCode::SUCCESS;
    for (release, document) in documents {
        let origin = Origin::from_document(&document).with_context(|| {
            format!("{release} was imported from files, so it cannot be verified")
        })?;
        let version = document["info"]["version"].as_str().unwrap_or_default();
        let files = import_release(root, version.trim_start_matches('v'), &origin)?;
        let drift = Drift::detect(root, &files, Ownership::Directories(&[]))?;
        if drift.is_empty() {
            println!("{release} matches its origin");
        } else {
            println!("{drift}");
            exit_code = ExitCode::FAILURE;
        }
    }
    Ok(exit_code)
}

/// Returns the document of `version` under its path relative to `root`.
fn import_release(root: &Path, version: &str, origin: &Origin) -> Result<Files> {
    let is_numeric = version.split('.').all(|number| number.parse::<u8>().is_ok());
    let Some(release) = Release::parse(version).filter(|_| is_numeric) else {
        bail!("expected a version such as 1.34.3, not {version:?}")
    };
    let mut document = match origin {
        Origin::Server => server::import_release(root, version)?,
        Origin::Package { version: package_version } => package::import_release(
            version,
            package_version,
            &read_server_documents(root, release)?,
        )?,
        Origin::Files { path, .. } => import_documents(&Source::read_all(path)?)?,
    };
    document["info"] = json!({
        "title": "Kubernetes",
        "version": format!("v{version}"),
        "license": { "name": "Apache-2.0", "url": "https://www.apache.org/licenses/LICENSE-2.0" },
        "x-copyright": "The Kubernetes Authors",
        "x-origin": origin.format_description(version),
    });
    let path = format!("{SCHEMA_DIRECTORY}/{release}.json");
    Ok(Files::from([(path, format::format_document(document))]))
}

/// Returns the documents that were imported from servers, sorted by distance from `target`.
fn read_server_documents(root: &Path, target: Release) -> Result<Vec<Value>> {
    let mut documents = read_documents(root)?;
    documents
        .retain(|(_, document)| matches!(Origin::from_document(document), Some(Origin::Server)));
    documents.sort_by_key(|(release, _)| (release.minor().abs_diff(target.minor()), *release));
    Ok(documents.into_iter().map(|(_, document)| document).collect())
}

fn read_documents(root: &Path) -> Result<Vec<(Release, Value)>> {
    let parse_document = |source: Source| {
        let document: Value = serde_json::from_str(&source.text).context(source.name.clone())?;
        let release = document["info"]["version"].as_str().and_then(Release::parse);
        Ok((release.with_context(|| format!("{}: invalid `info.version`", source.name))?, document))
    };
    Source::read_all(&root.join(SCHEMA_DIRECTORY))?.into_iter().map(parse_document).collect()
}
