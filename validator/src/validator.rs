//! The entry points: validation of text, files and directories.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use kubesmith_codegen::{Result, Source};
use kubesmith_runtime::options::json_from_options;
use kubesmith_runtime::yaml;
use rayon::prelude::*;
use serde_json::Value;

use crate::diagnostic::DiagnosticCode;
use crate::discovery::{Exclusion, FileEntry, FileList};
use crate::input::Input;
use crate::kustomization::KustomizationIndex;
use crate::object::ValidationLevel;
use crate::options_file::{self, InputObject};
use crate::reader::Reader;
use crate::registry::KindRegistry;
use crate::report::{FileReport, SkipReason};
use crate::schema::{InputCrd, KindEntry};
use crate::{classify, placeholder};

/// The number of files that are processed in parallel before their reports are returned.
const BATCH_SIZE: usize = 64;

const CRD_KIND: &str = "CustomResourceDefinition";
const CRD_KEY: &str = "kube_customresourcedefinitions";

/// The configuration of a [`Validator`].
#[derive(Clone, Default)]
pub struct ValidatorOptions {
    /// A release such as `1.29`. Without one, what any release supports is accepted.
    pub release: Option<String>,
    /// CRDs, OpenAPI documents, and directories of `GROUP/KIND_VERSION.json` schemas.
    pub crds: Vec<Input>,
    /// The files to skip in directories.
    pub exclusions: Vec<Exclusion>,
    /// The kinds to skip, each as `KIND`, `GROUP/KIND` or `API_VERSION/KIND`.
    pub skip_kinds: Vec<String>,
    /// Whether to skip custom kinds without a schema, which are otherwise errors.
    pub skip_unknown_kinds: bool,
}

/// Validates manifests and options files.
///
/// The tables of a schema stay in memory until the process ends. Validators with the same schemas
/// and release share them, so creating one repeatedly does not increase memory use.
pub struct Validator {
    registry: KindRegistry,
    options: ValidatorOptions,
}

impl Validator {
    /// Loads the schemas that `options` select.
    ///
    /// # Errors
    ///
    /// Fails as [`KindRegistry::new`] does.
    pub fn new(options: ValidatorOptions) -> Result<Self> {
        let registry = KindRegistry::new(options.release.as_deref(), &options.crds)?;
        Ok(Self { registry, options })
    }

    /// Returns the kinds that have a schema.
    pub fn get_registry(&self) -> &KindRegistry {
        &self.registry
    }

    /// Validates a stream of YAML or JSON documents. Its CRDs apply to its other objects.
    pub fn validate_text(&self, name: &str, text: &str) -> FileReport {
        let registry = self.registry.with_input_crds(self.find_crds(name, text));
        self.create_reader(&registry, ValidationLevel::Full, &|_, _| ()).read_text(name, text).0
    }

    /// Validates `inputs`, and yields one report per file, in order. CRDs in any input apply to all.
    ///
    /// In directories, files that are not meant as complete objects are skipped. An item is an
    /// error if its file or directory cannot be read.
    pub fn validate_inputs(&self, inputs: &[Input]) -> impl Iterator<Item = Result<FileReport>> {
        let files = FileList::discover(inputs, &self.options.exclusions);
        let results = self.read_files(files, ValidationLevel::Full, |_, _| ());
        results.map(|result| result.map(|(report, _)| report))
    }

    /// Validates `inputs` at `level`, and calls `map_object` with each valid object as a manifest.
    /// Yields each file's report with the results. No file of a directory is skipped for its content.
    pub fn map_objects<T: Send>(
        &self,
        inputs: &[Input],
        level: ValidationLevel,
        map_object: impl Fn(&KindEntry, Value) -> T + Sync,
    ) -> impl Iterator<Item = Result<(FileReport, Vec<T>)>> {
        self.read_files(FileList::list_all(inputs), level, map_object)
    }

    fn read_files<T: Send>(
        &self,
        files: FileList,
        level: ValidationLevel,
        map_object: impl Fn(&KindEntry, Value) -> T + Sync,
    ) -> impl Iterator<Item = Result<(FileReport, Vec<T>)>> {
        let registry = self.registry.with_input_crds(self.collect_crds(&files.entries));
        (0..files.entries.len()).step_by(BATCH_SIZE).flat_map(move |start| {
            let batch = &files.entries[start..files.entries.len().min(start + BATCH_SIZE)];
            map_batch(batch, |entry| {
                let reader = self.create_reader(&registry, level, &map_object);
                read_file(reader, entry, &files.kustomizations)
            })
        })
    }

    fn create_reader<'a, T>(
        &'a self,
        registry: &'a KindRegistry,
        level: ValidationLevel,
        map_object: &'a (dyn Fn(&KindEntry, Value) -> T + Sync),
    ) -> Reader<'a, T> {
        Reader {
            registry,
            level,
            skip_kinds: &self.options.skip_kinds,
            skips_unknown_kinds: self.options.skip_unknown_kinds,
            is_discovered: false,
            map_object,
        }
    }

    /// Reads all files once ahead of validation, and returns their distinct CRDs.
    fn collect_crds(&self, entries: &[FileEntry]) -> Vec<InputCrd> {
        let find_crds = |entry: &FileEntry| match load_file(entry) {
            Ok(LoadedFile::Text(source)) => self.find_crds(&source.name, &source.text),
            _ => Vec::new(),
        };
        let mut fingerprints = HashSet::new();
        let crds = entries.chunks(BATCH_SIZE).flat_map(|batch| map_batch(batch, find_crds));
        crds.flatten().filter(|crd| fingerprints.insert(crd.fingerprint)).collect()
    }

    fn find_crds(&self, name: &str, text: &str) -> Vec<InputCrd> {
        let mentions_crd = |text: &str| text.contains(CRD_KIND) || text.contains(CRD_KEY);
        if !mentions_crd(text) {
            return Vec::new();
        }
        let documents =
            Vec::from_iter(yaml::split_documents(text).filter(|it| mentions_crd(it.text())));
        let objects = documents.par_iter().flat_map_iter(|document| {
            let Ok(Some(mut document)) = document.parse() else { return Vec::new() };
            options_file::take_objects(&mut document, &mut Vec::new())
        });
        objects
            .filter_map(|object| InputCrd::parse(name, self.convert_to_manifest(object)?))
            .collect()
    }

    fn convert_to_manifest(&self, object: InputObject) -> Option<Value> {
        let Some(key) = object.key else { return Some(object.value) };
        let entry = self.registry.find_by_key(&key, None).ok().filter(|_| key == CRD_KEY)?;
        let (mut manifest, _) = json_from_options(entry.get_shape(), &object.value);
        let members = manifest.as_object_mut()?;
        members.entry("apiVersion").or_insert(entry.api_version.as_str().into());
        members.insert("kind".to_owned(), CRD_KIND.into());
        Some(manifest)
    }
}

/// A single file does not start the thread pool.
fn map_batch<T: Send>(batch: &[FileEntry], map: impl Fn(&FileEntry) -> T + Sync + Send) -> Vec<T> {
    match batch {
        [entry] => vec![map(entry)],
        _ => batch.par_iter().map(map).collect(),
    }
}

enum LoadedFile<'a> {
    Text(Arc<Source>),
    Skipped(&'a Path, SkipReason),
}

fn load_file(entry: &FileEntry) -> Result<LoadedFile<'_>> {
    match entry {
        FileEntry::Named(input) => input.read().map(LoadedFile::Text),
        FileEntry::Discovered(file) => match Source::read(file) {
            Ok(source) if classify::is_helm_file(file, &source.text) => {
                Ok(LoadedFile::Skipped(file, SkipReason::HelmChart))
            }
            Ok(source) => Ok(LoadedFile::Text(source.into())),
            Err(_) if classify::is_other_data(file) => {
                Ok(LoadedFile::Skipped(file, SkipReason::NotManifest))
            }
            Err(error) => Err(error),
        },
        FileEntry::Skipped(file, reason) => Ok(LoadedFile::Skipped(file, *reason)),
        FileEntry::Failed(error) => Err((**error).clone()),
    }
}

fn read_file<T: Send>(
    reader: Reader<'_, T>,
    entry: &FileEntry,
    kustomizations: &KustomizationIndex,
) -> Result<(FileReport, Vec<T>)> {
    let source = match load_file(entry)? {
        LoadedFile::Text(source) => source,
        LoadedFile::Skipped(file, reason) => {
            return Ok((FileReport::new_skipped(file.display().to_string(), reason), Vec::new()));
        }
    };
    let reader = Reader { is_discovered: matches!(entry, FileEntry::Discovered(_)), ..reader };
    let (mut report, values) = reader.read_text(&source.name, &source.text);
    if let FileEntry::Discovered(file) = entry
        && report.has_errors()
        && let Ok(file) = file.canonicalize()
    {
        let is_incomplete =
            report.diagnostics.iter().any(|it| it.code == DiagnosticCode::MissingField);
        if is_incomplete && kustomizations.is_unlisted_patch(&file) {
            return Ok((FileReport::new_skipped(report.file, SkipReason::Patch), Vec::new()));
        }
        mark_kustomized_fields(&mut report, &file, kustomizations);
    }
    Ok((report, values))
}

fn mark_kustomized_fields(
    report: &mut FileReport,
    file: &Path,
    kustomizations: &KustomizationIndex,
) {
    for diagnostic in report.diagnostics.iter_mut().filter(|diagnostic| diagnostic.is_error()) {
        let Some(object) = diagnostic.object_index.map(|index| &report.objects[index]) else {
            continue;
        };
        if kustomizations.completes_field(file, object, diagnostic) {
            let help =
                "a kustomization sets this field, so validate the output of `kustomize build`";
            placeholder::mark_unrendered(diagnostic, help);
        }
    }
}
