//! Kinds whose schemas are lowered on first use: CRDs among the inputs, and the JSON Schemas of a
//! catalog. Either may number thousands, of which a run needs a few.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use kubesmith_codegen::load::{is_crd, parse_crd_versions};
use kubesmith_codegen::model::Kind;
use kubesmith_codegen::{Error, Result, Source};
use kubesmith_runtime::release::Release;
use kubesmith_runtime::yaml;
use serde_json::{Value, json};

use super::{Fingerprint, KindEntry, SchemaSet, compute_fingerprint};

/// A CRD among the inputs, as compact JSON.
pub(crate) struct InputCrd {
    pub fingerprint: Fingerprint,
    source: Arc<Source>,
    kinds: Vec<Kind>,
}

impl InputCrd {
    /// Returns `None` if `object` is not a well-formed CRD. Its validation reports why.
    pub fn parse(file: &str, mut object: Value) -> Option<Self> {
        if !is_crd(&object) {
            return None;
        }
        object.as_object_mut()?.retain(|key, _| key != "metadata" && key != "status");
        let source = Arc::new(Source { name: file.to_owned(), text: object.to_string() });
        let kinds =
            parse_crd_versions(object).ok()?.into_iter().map(|version| version.kind).collect();
        Some(Self { fingerprint: compute_fingerprint(&source.text), source, kinds })
    }

    pub fn into_kinds(self) -> impl Iterator<Item = DeferredKind> {
        let origin = Origin::Crd(self.source);
        self.kinds.into_iter().map(move |kind| DeferredKind::new(kind, origin.clone()))
    }
}

#[derive(Clone)]
enum Origin {
    Crd(Arc<Source>),
    SchemaFile(PathBuf),
}

/// One version of a kind whose schema may not be loaded yet.
pub(crate) struct DeferredKind {
    pub kind: Kind,
    pub api_version: String,
    origin: Origin,
    entry: OnceLock<Result<KindEntry>>,
}

impl DeferredKind {
    fn new(kind: Kind, origin: Origin) -> Self {
        Self { api_version: kind.api_version(), kind, origin, entry: OnceLock::new() }
    }

    /// Returns the kind of a file named `GROUP/KIND_VERSION.json`, without reading it.
    pub fn from_catalog_path(path: &Path) -> Option<Self> {
        let (kind, version) = path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('_')?;
        let absolute_path = std::path::absolute(path).ok()?;
        let group = absolute_path.parent()?.file_name()?.to_str()?;
        let is_version = version.strip_prefix('v')?.starts_with(|c: char| c.is_ascii_digit())
            && version.chars().all(|c| c.is_ascii_alphanumeric());
        let is_group = group.contains('.')
            && !group.starts_with('.')
            && group.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '.' | '-'));
        let (group, version, kind) = (group.to_owned(), version.to_owned(), kind.to_owned());
        let kind = Kind { group, version, kind, ..Kind::default() };
        (is_version && is_group).then(|| Self::new(kind, Origin::SchemaFile(path.to_owned())))
    }

    /// The file names of a catalog have the kind in lower case.
    pub fn has_type(&self, api_version: &str, kind: &str) -> bool {
        self.api_version == api_version
            && match self.origin {
                Origin::Crd(_) => self.kind.kind == kind,
                Origin::SchemaFile(_) => self.kind.kind.eq_ignore_ascii_case(kind),
            }
    }

    pub fn load(&self, release: Option<Release>) -> Result<&KindEntry, &Error> {
        if let Some(entry) = self.entry.get() {
            return entry.as_ref();
        }
        // Lowering waits for rayon tasks, and meanwhile this thread may run a task that needs the
        // same kind. Inside `get_or_init`, that would deadlock.
        let entry = self.create_entry(release);
        self.entry.get_or_init(|| entry).as_ref()
    }

    fn create_entry(&self, release: Option<Release>) -> Result<KindEntry> {
        let source = match &self.origin {
            Origin::Crd(source) => Source { name: source.name.clone(), text: source.text.clone() },
            Origin::SchemaFile(path) => self.read_schema_file(path)?,
        };
        let name = source.name.clone();
        // A position would refer to the compact JSON, not to the file.
        let schemas = SchemaSet::load(vec![source], release)
            .map_err(|error| Error { position: None, ..error })?;
        let mut entries = schemas.create_entries();
        let entry = entries.find(|entry| self.has_type(&entry.api_version, &entry.kind.kind));
        entry.ok_or_else(|| Error::with_file(name, &"the file defines another kind or version"))
    }

    /// Returns a CRD with the schema in `path`. A catalog's schemas were extracted from CRDs.
    fn read_schema_file(&self, path: &Path) -> Result<Source> {
        let source = Source::read(path)?;
        let schema: Value =
            yaml::from_str(&source.text).map_err(|error| source.syntax_error(error))?;
        if is_crd(&schema) {
            return Ok(source);
        }
        if !["type", "properties", "allOf"].iter().any(|keyword| schema.get(keyword).is_some()) {
            return Err(Error::with_file(source.name, &"the file is not a JSON Schema"));
        }
        let Kind { group, version, kind, .. } = &self.kind;
        let subresources = schema["properties"].get("status").map(|_| json!({ "status": {} }));
        let crd = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "spec": {
                "group": group,
                "names": { "kind": kind, "plural": kind.to_lowercase() },
                "versions": [{
                    "name": version,
                    "served": true,
                    "subresources": subresources,
                    "schema": { "openAPIV3Schema": schema },
                }],
            },
        });
        Ok(Source { text: crd.to_string(), ..source })
    }
}
