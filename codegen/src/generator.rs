//! The public API: generates files from users' schemas, and writes or checks them.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::custom::{self, Inputs, LoweringMode};
use crate::emit::{self, prefix_paths};
use crate::model::{Catalog, Model};
use crate::output::{self, Drift, Ownership};
use crate::{Error, Files, Result, Source, WalkMode, find_data_files};

/// A category of generated files. These are the values of `kubesmith generate --emit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A Rust module, whose root is `mod.rs`.
    Rust,
    /// An option table per kind, under `options/`.
    Options,
    /// A Terraform module per kind, under `terraform/`.
    Terraform,
    /// A static site with the options of every kind, whose entry point is `html/index.html`.
    Html,
}

impl Output {
    /// Returns the output that the generated file at the relative `path` belongs to.
    fn from_path(path: &str) -> Option<Self> {
        match path.split_once('/') {
            _ if path.ends_with(".rs") => Some(Self::Rust),
            Some(("options", _)) => Some(Self::Options),
            Some(("terraform", _)) => Some(Self::Terraform),
            Some(("html", _)) => Some(Self::Html),
            _ => None,
        }
    }
}

/// The inputs and settings of one run of the generator.
///
/// The [crate documentation](crate) has examples.
#[must_use]
pub struct Generator {
    paths: Vec<PathBuf>,
    sources: Vec<Source>,
    outputs: Vec<Output>,
    has_kube_resources: bool,
}

impl Default for Generator {
    fn default() -> Self {
        Self {
            paths: Vec::new(),
            sources: Vec::new(),
            outputs: vec![Output::Rust, Output::Options],
            has_kube_resources: false,
        }
    }
}

impl Generator {
    /// Creates a generator with no inputs. Its outputs are those of `kubesmith generate`:
    /// [`Output::Rust`] and [`Output::Options`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file of CRDs or an OpenAPI document, or every YAML and JSON file under a directory.
    pub fn add_path(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }

    /// Adds the YAML or JSON `text`. Errors show `name` as its file name.
    pub fn add_text(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.sources.push(Source { name: name.into(), text: text.into() });
        self
    }

    /// Replaces the outputs to generate.
    pub fn outputs(mut self, outputs: impl IntoIterator<Item = Output>) -> Self {
        self.outputs = outputs.into_iter().collect();
        self
    }

    /// Sets whether each kind is a kube resource, with k8s-openapi's `ObjectMeta`, as with
    /// `kubesmith generate --kube`. The module then also needs `kubesmith-kube`.
    pub fn kube(mut self, is_enabled: bool) -> Self {
        self.has_kube_resources = is_enabled;
        self
    }

    /// Reads the inputs and generates the files in memory.
    ///
    /// # Errors
    ///
    /// Fails if an input cannot be read or has an invalid schema, if no output is selected, or if
    /// the inputs define no type.
    pub fn generate(mut self) -> Result<Generated> {
        if self.outputs.is_empty() {
            return Err(Error::new("`outputs` is empty: select at least one output"));
        }
        let mut sources = read_sources(&self.paths)?;
        sources.append(&mut self.sources);
        let inputs = Inputs::load(sources)?;
        let (rust, tables) =
            rayon::join(|| self.generate_rust(&inputs), || self.generate_tables(&inputs));
        let mut generated = match (rust?, tables?) {
            (Some(mut rust), Some(mut tables)) => {
                rust.files.append(&mut tables.files);
                rust
            }
            (rust, tables) => rust.or(tables).unwrap_or_default(),
        };
        // Empty input, such as that from a failed kubectl, must not remove the previous output.
        if generated.summary.type_count == 0 {
            return Err(Error::new("the input has no CRD, and no schema that is not built in"));
        }
        generated.summary.skipped_object_count = inputs.skipped_count;
        Ok(Generated { outputs: self.outputs, ..generated })
    }

    /// Generates the Rust module in `$OUT_DIR/NAME`, for a build script, and tells cargo to rerun
    /// the script when an input path changes. Other outputs are not generated.
    ///
    /// # Errors
    ///
    /// Fails if `OUT_DIR` is not set, and as [`Self::generate`] and [`Generated::write_files`] do.
    pub fn write_to_out_dir(self, name: &str) -> Result<()> {
        let out_dir = std::env::var_os("OUT_DIR").ok_or_else(|| {
            Error::new("`OUT_DIR` is not set: call `write_to_out_dir` from a build script")
        })?;
        for path in &self.paths {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        let generated = self.outputs([Output::Rust]).generate()?;
        generated.write_files(Path::new(&out_dir).join(name)).map(drop)
    }

    fn generate_rust(&self, inputs: &Inputs) -> Result<Option<Generated>> {
        if !self.outputs.contains(&Output::Rust) {
            return Ok(None);
        }
        let mut lowered = custom::build_model(inputs, Catalog::get_builtin()?, LoweringMode::Rust)?;
        lowered.model.has_kube_resources = self.has_kube_resources;
        let model = &lowered.model;
        let summary = Summary {
            dependencies: list_dependencies(model),
            untyped_schemas: lowered.untyped_schemas,
            ..Summary::from_model(model)
        };
        Ok(Some(Generated {
            files: emit::rust::generate_files(model)?,
            summary,
            ..Generated::default()
        }))
    }

    /// Generates the outputs that only kinds have.
    fn generate_tables(&self, inputs: &Inputs) -> Result<Option<Generated>> {
        if self.outputs.iter().all(|output| *output == Output::Rust) {
            return Ok(None);
        }
        let model =
            custom::build_model(inputs, Catalog::get_builtin()?, LoweringMode::Tables)?.model;
        let summary = Summary::from_model(&model);
        let is_requested = |output| summary.kind_count > 0 && self.outputs.contains(&output);
        let mut files = Files::new();
        if is_requested(Output::Options) {
            files.extend(prefix_paths("options", emit::options::generate_files(&model)));
        }
        if is_requested(Output::Html) {
            files.extend(prefix_paths("html", emit::html::generate_files(&model)));
        }
        if is_requested(Output::Terraform) {
            files.extend(prefix_paths("terraform", emit::terraform::generate_files(&model)));
        }
        Ok(Some(Generated { files, summary, ..Generated::default() }))
    }
}

fn read_sources(paths: &[PathBuf]) -> Result<Vec<Source>> {
    let files = paths.iter().map(|path| find_data_files(path, WalkMode::Schemas));
    let files = files.collect::<Result<Vec<_>>>()?.concat();
    // Collecting twice makes the reported error the first one, whatever the scheduling.
    let sources: Vec<_> = files.par_iter().map(|file| Source::read(file)).collect();
    sources.into_iter().collect()
}

fn list_dependencies(model: &Model) -> Vec<String> {
    let (version, features) =
        (env!("CARGO_PKG_VERSION"), Vec::from_iter(emit::rust::features(model)));
    let mut dependencies = vec![format!(
        "kubesmith = {{ version = {version:?}, default-features = false, features = {features:?} }}"
    )];
    if model.has_kube_resources {
        dependencies.push(format!(
            "kubesmith-kube = {{ version = {version:?}, default-features = false }}"
        ));
    }
    dependencies
}

/// Counts and notes from one run of the generator.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The number of kinds. Each version of a kind counts separately.
    pub kind_count: usize,
    /// The number of structs and enums.
    pub type_count: usize,
    /// The number of input objects that are neither a CRD nor an OpenAPI document.
    pub skipped_object_count: usize,
    /// The lines of `[dependencies]` that the Rust module needs.
    pub dependencies: Vec<String>,
    /// The schemas whose Rust type is `Json`, each as `FILE: PATH`.
    pub untyped_schemas: Vec<String>,
}

impl Summary {
    fn from_model(model: &Model) -> Self {
        Self { kind_count: model.kinds().count(), type_count: model.types.len(), ..Self::default() }
    }
}

/// The result of [`Generator::generate`]: files in memory.
#[derive(Default)]
#[must_use = "nothing is written until `write_files` is called"]
pub struct Generated {
    files: Files,
    outputs: Vec<Output>,
    summary: Summary,
}

/// What [`Generated::write_files`] changed. Paths are relative to the output directory.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The files that were created or replaced.
    pub written_files: Vec<String>,
    /// The files of earlier runs that were removed.
    pub removed_files: Vec<String>,
}

impl Generated {
    /// Returns the relative path and the text of each file, sorted by path.
    pub fn get_files(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// Returns the counts and notes of the run.
    pub fn get_summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes the files that differ from those in `directory`, and removes the obsolete files that
    /// earlier runs wrote there for the same outputs.
    ///
    /// # Errors
    ///
    /// Fails on an I/O error, and if a write would follow a symbolic link or replace a file that
    /// was not generated for `directory`.
    pub fn write_files(&self, directory: impl AsRef<Path>) -> Result<Changes> {
        let _lock = output::lock_directory(directory.as_ref())?;
        let drift = self.detect_drift(directory.as_ref())?;
        drift.write_changes()?;
        Ok(Changes {
            written_files: drift.get_changed_files().map(String::from).collect(),
            removed_files: drift.get_obsolete_files().to_vec(),
        })
    }

    /// Returns a report of each changed, missing and obsolete file in `directory`, with a short
    /// diff, or `None` if the directory is up to date. It writes nothing.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::write_files`] does.
    pub fn find_drift(&self, directory: impl AsRef<Path>) -> Result<Option<String>> {
        let drift = self.detect_drift(directory.as_ref())?;
        Ok((!drift.is_empty()).then(|| drift.to_string()))
    }

    /// Checks that `directory` is up to date, for a drift test. It writes nothing.
    ///
    /// # Errors
    ///
    /// Fails with the report of [`Self::find_drift`] if there is one, and as that method does.
    pub fn check_files(&self, directory: impl AsRef<Path>) -> Result<()> {
        self.find_drift(&directory)?.map_or(Ok(()), |report| {
            let directory = directory.as_ref().display();
            Err(Error::new(format!(
                "the generated files in {directory} are out of date:\n{report}"
            )))
        })
    }

    fn detect_drift(&self, directory: &Path) -> Result<Drift<'_>> {
        let is_in_scope = |path: &str| {
            Output::from_path(path).is_some_and(|output| self.outputs.contains(&output))
        };
        Drift::detect(directory, &self.files, Ownership::Marked(&is_in_scope))
    }
}
