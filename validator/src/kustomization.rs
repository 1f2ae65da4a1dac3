//! Reads kustomizations: which files are patches, and which fields of a resource they will set.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use kubesmith_codegen::Source;
use kubesmith_runtime::{PathSegment, yaml};
use serde_json::Value;

use crate::classify::has_kustomize_version;
use crate::diagnostic::{Diagnostic, DiagnosticCode, ValueState};
use crate::report::ObjectReport;

pub(crate) const FILE_NAMES: [&str; 3] =
    ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The fields that `commonLabels` and `labels` create.
const LABEL_FIELDS: [&str; 2] = ["spec.selector.matchLabels", "spec.template.metadata.labels"];

/// The required fields that a `namespace` sets. Flux and Argo CD can add one to any kustomization.
const NAMESPACE_FIELDS: [&str; 4] = [
    "subjects.namespace",
    "spec.service.namespace",
    "webhooks.clientConfig.service.namespace",
    "spec.conversion.webhook.clientConfig.service.namespace",
];

/// The kustomizations of a directory tree. All paths are canonical.
#[derive(Default)]
pub(crate) struct KustomizationIndex {
    files: HashSet<PathBuf>,
    patch_files: HashSet<PathBuf>,
    /// By directory.
    kustomizations: HashMap<PathBuf, Kustomization>,
    /// For each file or directory, the directories whose kustomization lists it.
    parents: HashMap<PathBuf, Vec<PathBuf>>,
}

#[derive(Default)]
struct Kustomization {
    edits: Vec<Edit>,
    components: Vec<PathBuf>,
    adds_labels: bool,
    sets_namespace: bool,
}

/// The fields that a patch or a replacement sets.
struct Edit {
    /// Each is a name or a regular expression. An empty one matches any object.
    kind: String,
    name: String,
    fields: Vec<FieldPath>,
}

/// The keys of a path, without list indexes.
type FieldPath = Vec<String>;

impl KustomizationIndex {
    /// Adds `file`, unless it is unreadable or has another API's object, as Flux's `Kustomization`.
    pub fn add_file(&mut self, file: &Path) {
        let (Some(document), Ok(canonical_file)) =
            (read_documents(file).pop(), file.canonicalize())
        else {
            return;
        };
        let Some(directory) = canonical_file.parent().map(Path::to_owned) else { return };
        let is_manifest = !has_kustomize_version(&document) && document.get("metadata").is_some();
        if is_manifest || !self.files.insert(canonical_file) {
            return;
        }
        let list_paths = |key| list_items(&document[key]).filter_map(|it| resolve(&directory, it));
        for child in ["resources", "bases", "components"].into_iter().flat_map(list_paths) {
            self.parents.entry(child).or_default().push(directory.clone());
        }
        let mut edits = self.read_edits(&directory, &document);
        for transformer in list_paths("transformers").flat_map(|file| read_documents(&file)) {
            let patches = list_items(&transformer["paths"]).chain([&transformer]);
            edits.extend(patches.flat_map(|patch| self.read_patch(&directory, patch)));
        }
        let kustomization = Kustomization {
            edits,
            components: list_paths("components").collect(),
            sets_namespace: document.get("namespace").is_some(),
            adds_labels: ["commonLabels", "labels", "transformers"]
                .iter()
                .any(|key| document.get(key).is_some()),
        };
        self.kustomizations.insert(directory, kustomization);
    }

    fn read_edits(&mut self, directory: &Path, document: &Value) -> Vec<Edit> {
        let keys = ["patches", "patchesStrategicMerge", "patchesJson6902"];
        let patches = keys.into_iter().flat_map(|key| list_items(&document[key]));
        let mut edits = Vec::from_iter(patches.flat_map(|patch| self.read_patch(directory, patch)));
        for replacement in list_items(&document["replacements"]) {
            let file = resolve(directory, &replacement["path"]);
            let documents =
                file.map_or_else(|| vec![replacement.clone()], |it| read_documents(&it));
            let replacements = documents.iter().flat_map(|it| list_items(it).chain([it]));
            let targets = replacements.flat_map(|replacement| list_items(&replacement["targets"]));
            edits.extend(targets.map(Edit::from_replacement_target));
        }
        edits
    }

    /// Reads a file name, the text of a patch, or a map with either and a `target`.
    fn read_patch(&mut self, directory: &Path, entry: &Value) -> Vec<Edit> {
        let (path, text) =
            if entry.is_string() { (entry, entry) } else { (&entry["path"], &entry["patch"]) };
        let patches = match resolve(directory, path) {
            Some(file) => {
                let patches = read_documents(&file);
                self.patch_files.insert(file);
                patches
            }
            None => parse_documents(text.as_str().unwrap_or_default()),
        };
        patches.iter().map(|patch| Edit::from_patch(patch, &entry["target"])).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn is_kustomization(&self, file: &Path) -> bool {
        self.files.contains(file)
    }

    /// A file that is also a resource must be complete, so it does not count as a patch.
    pub fn is_patch(&self, file: &Path) -> bool {
        self.patch_files.contains(file) && !self.parents.contains_key(file)
    }

    /// Returns whether `file` is named as a patch and belongs to a kustomization that does not list
    /// it. Kubebuilder creates such files, with their entries commented out.
    pub fn is_unlisted_patch(&self, file: &Path) -> bool {
        let has_patch_name = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().contains("patch"))
        };
        !self.parents.contains_key(file)
            && file.ancestors().take(2).any(has_patch_name)
            && file.ancestors().take(3).any(|directory| self.kustomizations.contains_key(directory))
    }

    /// Returns whether a kustomization that includes `file` sets the field of `diagnostic`, so that
    /// only its output can be validated.
    pub fn completes_field(
        &self,
        file: &Path,
        object: &ObjectReport,
        diagnostic: &Diagnostic,
    ) -> bool {
        // A kustomization's `namespace` also renames its Namespace objects.
        if object.kind == "Namespace"
            && diagnostic.code == DiagnosticCode::ServerRule
            && diagnostic.path.to_string() == "metadata.name"
            && self.list_applicable(file).iter().any(|kustomization| kustomization.sets_namespace)
        {
            return true;
        }
        let is_missing = match (diagnostic.code, diagnostic.value_state) {
            (DiagnosticCode::MissingField, _)
            | (DiagnosticCode::ServerRule, ValueState::Unset)
            | (
                DiagnosticCode::ServerRule | DiagnosticCode::InvalidValue,
                ValueState::Placeholder,
            ) => true,
            (DiagnosticCode::ServerRule, ValueState::Collection) => false,
            _ => return false,
        };
        let keys = Vec::from_iter(diagnostic.path.0.iter().filter_map(|segment| match segment {
            PathSegment::Key(key) => Some(key.clone()),
            PathSegment::Index(_) => None,
        }));
        let creates_field = |fields: &[&str]| {
            is_missing && fields.iter().any(|field| split_path(field, '.').starts_with(&keys))
        };
        let sets_field = |edit: &Edit| {
            edit.matches_object(object) && edit.fields.iter().any(|field| field.starts_with(&keys))
        };
        self.list_applicable(file).into_iter().any(|kustomization| {
            NAMESPACE_FIELDS.contains(&keys.join(".").as_str()) && is_missing
                || kustomization.adds_labels && creates_field(&LABEL_FIELDS)
                || kustomization.edits.iter().any(sets_field)
        })
    }

    /// Returns the kustomizations that include `file` at any depth, and their components.
    fn list_applicable<'a>(&'a self, file: &'a Path) -> Vec<&'a Kustomization> {
        let list_parents = |path: &Path| self.parents.get(path).into_iter().flatten();
        let list_components =
            |path: &Path| self.kustomizations.get(path).into_iter().flat_map(|it| &it.components);
        let (mut visited, mut pending) = (HashSet::new(), Vec::from_iter(list_parents(file)));
        while let Some(directory) = pending.pop() {
            if visited.insert(directory) {
                pending.extend(list_parents(directory));
            }
        }
        pending.extend(visited.iter().flat_map(|directory| list_components(directory)));
        while let Some(directory) = pending.pop() {
            if visited.insert(directory) {
                pending.extend(list_components(directory));
            }
        }
        visited.into_iter().filter_map(|directory| self.kustomizations.get(directory)).collect()
    }
}

impl Edit {
    fn new(kind: &Value, name: &Value, fields: Vec<FieldPath>) -> Self {
        let get_text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        Self { kind: get_text(kind), name: get_text(name), fields }
    }

    /// `patch` is a JSON patch or a strategic merge patch.
    fn from_patch(patch: &Value, target: &Value) -> Self {
        let mut fields = Vec::new();
        match patch {
            Value::Array(operations) => operations.iter().for_each(|operation| {
                let mut path = split_path(operation["path"].as_str().unwrap_or_default(), '/');
                collect_fields(&operation["value"], &mut path, &mut fields);
            }),
            _ => {
                collect_fields(patch, &mut Vec::new(), &mut fields);
                fields.retain(|field| *field != ["metadata", "name"]);
            }
        }
        match target.is_object() {
            true => Self::new(&target["kind"], &target["name"], fields),
            false => Self::new(&patch["kind"], &patch["metadata"]["name"], fields),
        }
    }

    fn from_replacement_target(target: &Value) -> Self {
        let paths = list_items(&target["fieldPaths"]).filter_map(Value::as_str);
        let fields = paths.map(|path| split_path(path, '.')).collect();
        Self::new(&target["select"]["kind"], &target["select"]["name"], fields)
    }

    /// An overlay knows an object by its name with the prefixes and suffixes added so far.
    fn matches_object(&self, object: &ObjectReport) -> bool {
        let matches_any = |pattern: &str| pattern.is_empty() || pattern.contains(['*', '+', '[']);
        (matches_any(&self.kind) || self.kind.contains(&object.kind))
            && (matches_any(&self.name) || self.name.contains(&object.name))
    }
}

/// Splits a JSON pointer or a field path into keys, and drops what selects list items.
fn split_path(path: &str, separator: char) -> FieldPath {
    let is_key = |part: &&str| {
        !matches!(*part, "" | "-" | "*") && !part.starts_with('[') && part.parse::<usize>().is_err()
    };
    let unescape = |key: &str| key.replace("~1", "/").replace("~0", "~");
    path.split(separator).filter(is_key).map(unescape).collect()
}

/// Appends the path of each scalar in `value` to `fields`.
fn collect_fields(value: &Value, path: &mut FieldPath, fields: &mut Vec<FieldPath>) {
    match value {
        Value::Object(members) if !members.is_empty() => {
            for (key, member) in members {
                path.push(key.clone());
                collect_fields(member, path, fields);
                path.pop();
            }
        }
        Value::Array(items) => items.iter().for_each(|item| collect_fields(item, path, fields)),
        _ => fields.push(path.clone()),
    }
}

fn list_items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Returns `None` for a URL or inline text, which is no existing path.
fn resolve(directory: &Path, relative_path: &Value) -> Option<PathBuf> {
    directory.join(relative_path.as_str()?).canonicalize().ok()
}

/// Only regular files are read, because a pipe or a device could block.
fn read_documents(file: &Path) -> Vec<Value> {
    let source = file.is_file().then(|| Source::read(file).ok()).flatten();
    source.map(|source| parse_documents(&source.text)).unwrap_or_default()
}

fn parse_documents(text: &str) -> Vec<Value> {
    yaml::documents(text).flatten().map(|document| document.value).collect()
}
