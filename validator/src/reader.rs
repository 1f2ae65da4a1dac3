//! Reads the documents of one source in parallel, and validates their objects.

use kubesmith_runtime::options::{json_from_options, option_path};
use kubesmith_runtime::yaml::{self, RawDocument};
use kubesmith_runtime::{Path, Problem};
use rayon::prelude::*;
use serde_json::Value;

use crate::diagnostic::{Diagnostic, DiagnosticCode, Severity};
use crate::locate::{ObjectResult, locate_diagnostics};
use crate::object::{ValidationLevel, validate_object};
use crate::options_file::{self, InputObject, find_option};
use crate::registry::KindRegistry;
use crate::report::{FileReport, ObjectReport, SkipReason};
use crate::schema::KindEntry;
use crate::source_line::{self, Visibility, contains_secret, mentions_secret};
use crate::{classify, placeholder};

/// Below this many documents or objects, threads cost more time than they save.
const PARALLEL_THRESHOLD: usize = 16;

/// Maps `items` in order, in parallel if they are many.
fn map_in_order<I: Send, O: Send>(items: Vec<I>, map: impl Fn(I) -> O + Sync + Send) -> Vec<O> {
    match items.len() < PARALLEL_THRESHOLD {
        true => items.into_iter().map(map).collect(),
        false => items.into_par_iter().map(map).collect(),
    }
}

pub(crate) struct Reader<'a, T> {
    pub registry: &'a KindRegistry,
    pub level: ValidationLevel,
    pub skip_kinds: &'a [String],
    pub skips_unknown_kinds: bool,
    /// Whether the source was found in a repository, where it may be something else or unrendered.
    pub is_discovered: bool,
    /// Called with each valid manifest and its kind.
    pub map_object: &'a (dyn Fn(&KindEntry, Value) -> T + Sync),
}

struct DocumentResult<T> {
    /// Set if the document is no manifest. If no other document is one either, the file is skipped.
    skip_reason: Option<SkipReason>,
    objects: Vec<ObjectReport>,
    diagnostics: Vec<(Diagnostic, Visibility)>,
    values: Vec<T>,
}

impl<T: Send> Reader<'_, T> {
    /// Returns the report of `text`, and the result of `map_object` for each valid object.
    pub fn read_text(&self, name: &str, text: &str) -> (FileReport, Vec<T>) {
        let documents = yaml::split_documents(text).collect();
        let mut results = map_in_order(documents, |document| self.read_document(&document));
        let mut skip_reasons = results.iter().flatten().map(|result| result.skip_reason);
        if self.is_discovered && skip_reasons.clone().all(|reason| reason.is_some()) {
            let reason = skip_reasons.next().flatten().unwrap_or(SkipReason::NotManifest);
            return (FileReport::new_skipped(name.to_owned(), reason), Vec::new());
        }
        let (mut objects, mut diagnostics, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for mut result in results.drain(..).flatten() {
            for (diagnostic, _) in &mut result.diagnostics {
                diagnostic.object_index =
                    diagnostic.object_index.map(|index| objects.len() + index);
            }
            objects.extend(result.objects);
            diagnostics.extend(result.diagnostics);
            values.extend(result.values);
        }
        diagnostics.sort_by_key(|(diagnostic, _)| diagnostic.position);
        source_line::attach_source_lines(text, &mut diagnostics);
        let diagnostics = diagnostics.into_iter().map(|(diagnostic, _)| diagnostic).collect();
        (FileReport { file: name.to_owned(), skip_reason: None, objects, diagnostics }, values)
    }

    /// Returns `None` for an empty document.
    fn read_document(&self, raw: &RawDocument<'_>) -> Option<DocumentResult<T>> {
        let mut document = match raw.parse().transpose()? {
            Ok(document) => document,
            Err(error) => return Some(self.report_syntax_error(raw, error)),
        };
        let is_encrypted = self.level == ValidationLevel::Full
            && placeholder::remove_sops_metadata(&mut document.value);
        let skip_reason = self.is_discovered.then(|| self.classify(&document.value)).flatten();
        let mut document_diagnostics = Vec::new();
        let objects = options_file::take_objects(&mut document, &mut document_diagnostics);
        let (line, has_duplicates) = (document.start.line, !document.duplicates.is_empty());
        let needs_sensitivity = has_duplicates || objects.len() > 1;
        let objects = map_in_order(objects, |object| {
            self.read_object(object, line, is_encrypted, needs_sensitivity)
        });
        let diagnostics = locate_diagnostics(&document, raw.text(), &objects, document_diagnostics);
        let (objects, values): (_, Vec<_>) =
            objects.into_iter().map(|object| (object.report, object.value)).unzip();
        let values = values.into_iter().flatten().collect();
        Some(DocumentResult { skip_reason, objects, diagnostics, values })
    }

    fn classify(&self, document: &Value) -> Option<SkipReason> {
        let is_manifest = || classify::resembles_manifest(self.registry, document);
        classify::classify_object(document)
            .or_else(|| (!is_manifest()).then_some(SkipReason::NotManifest))
    }

    fn report_syntax_error(&self, raw: &RawDocument<'_>, error: yaml::Error) -> DocumentResult<T> {
        let (text, line) = (raw.text(), error.position.line);
        let relative_line = (line + 1).saturating_sub(raw.start().line);
        let is_template = self.is_discovered && classify::is_template_error(text, relative_line);
        let skip_reason = match classify::resembles_manifest_text(text) {
            _ if is_template => Some(SkipReason::Template),
            true => None,
            false => Some(SkipReason::NotManifest),
        };
        let (objects, diagnostics, values) = Default::default();
        let mut result = DocumentResult { skip_reason, objects, diagnostics, values };
        if is_template {
            result.objects.push(ObjectReport { line, skip_reason, ..ObjectReport::default() });
            return result;
        }
        // A stray `---` can separate the values of a Secret from its kind.
        let is_public =
            skip_reason.is_none() && !mentions_secret(text) && !text.contains("stringData");
        let mut diagnostic = Diagnostic::error(Path::default(), error.message, "");
        (diagnostic.code, diagnostic.position) = (DiagnosticCode::Syntax, error.position);
        let visibility = if is_public { Visibility::All } else { Visibility::None };
        result.diagnostics.push((diagnostic, visibility));
        result
    }

    /// Searching an object for Secrets is left out unless a diagnostic or `needs_sensitivity`
    /// requires it.
    fn read_object(
        &self,
        object: InputObject,
        line: usize,
        is_encrypted: bool,
        needs_sensitivity: bool,
    ) -> ObjectResult<T> {
        let entry = self.find_kind(&object);
        let mut report = create_object_report(&object, entry.as_ref().ok().copied(), line);
        let is_unknown = matches!(entry, Err(KindFailure { is_skippable: true, .. }));
        report.skip_reason =
            self.find_skip_reason(&object.value, &report, is_encrypted, is_unknown);
        let (mut diagnostics, mut manifest) = (Vec::new(), None);
        match &entry {
            _ if report.skip_reason.is_some() => {}
            Ok(entry) => (diagnostics, manifest) = self.validate(entry, &object, is_encrypted),
            Err(failure) => diagnostics.push((*failure.diagnostic).clone()),
        }
        let is_sensitive = (needs_sensitivity || !diagnostics.is_empty())
            && (report.kind.is_empty()
                || report.kind.to_lowercase().starts_with("sec") && entry.is_err()
                || report.kind.ends_with("Secret")
                || contains_secret(&object.value));
        let is_valid =
            report.skip_reason.is_none() && !diagnostics.iter().any(Diagnostic::is_error);
        let manifest = manifest.unwrap_or(object.value);
        let value = entry.ok().filter(|_| is_valid).map(|entry| (self.map_object)(entry, manifest));
        ObjectResult { report, path: object.path, diagnostics, value, is_sensitive }
    }

    fn find_skip_reason(
        &self,
        object: &Value,
        report: &ObjectReport,
        is_encrypted: bool,
        is_unknown: bool,
    ) -> Option<SkipReason> {
        let has_ciphertext = |key: &&str| placeholder::contains_ciphertext(&object[key]);
        if is_encrypted && ["apiVersion", "kind"].iter().any(has_ciphertext) {
            return Some(SkipReason::Encrypted);
        }
        if self.skip_kinds.iter().any(|pattern| matches_kind(pattern, report)) {
            return Some(SkipReason::SkippedKind);
        }
        let reason = self.is_discovered.then(|| classify::classify_object(object)).flatten();
        reason.or((is_unknown && self.skips_unknown_kinds).then_some(SkipReason::UnknownKind))
    }

    fn find_kind(&self, object: &InputObject) -> Result<&KindEntry, KindFailure> {
        let InputObject { key, value, .. } = object;
        let get_text =
            |key: &str| value[key].as_str().ok_or_else(|| KindFailure::new_untyped(value, key));
        let (lookup, path) = match key {
            Some(key) if value.is_object() => {
                let api_version = find_option(value, "apiversion").and_then(Value::as_str);
                (self.registry.find_by_key(key, api_version), None)
            }
            _ => (
                self.registry.find_by_type(get_text("apiVersion")?, get_text("kind")?),
                Some("kind"),
            ),
        };
        lookup.map_err(|error| {
            let path = path.map(|key| Path::default().key(key)).unwrap_or_default();
            let diagnostic = Diagnostic::error(path, error.message, error.help);
            let diagnostic = diagnostic.with_code(DiagnosticCode::UnknownKind).into();
            KindFailure { diagnostic, is_skippable: error.is_skippable }
        })
    }

    /// Returns the diagnostics of `object`, and its manifest if it is written as options. Of
    /// several definitions of its kind, the one with the fewest errors applies.
    fn validate(
        &self,
        entry: &KindEntry,
        object: &InputObject,
        is_encrypted: bool,
    ) -> (Vec<Diagnostic>, Option<Value>) {
        let count_errors =
            |diagnostics: &[Diagnostic]| diagnostics.iter().filter(|it| it.is_error()).count();
        let validate_as = |entry| match object.key {
            Some(_) => self.validate_options(entry, &object.value, is_encrypted),
            None => (self.validate_manifest(entry, &object.value, is_encrypted), None),
        };
        let mut result = validate_as(entry);
        let mut alternatives = self.registry.list_alternatives(entry);
        while count_errors(&result.0) > 0
            && let Some(alternative) = alternatives.next()
        {
            result =
                std::cmp::min_by_key(result, validate_as(alternative), |it| count_errors(&it.0));
        }
        result
    }

    fn validate_manifest(
        &self,
        entry: &KindEntry,
        manifest: &Value,
        is_encrypted: bool,
    ) -> Vec<Diagnostic> {
        let mut diagnostics = validate_object(self.registry, entry, manifest, self.level);
        diagnostics
            .retain(|it| !(is_encrypted && placeholder::depends_on_ciphertext(it, manifest)));
        for diagnostic in &mut diagnostics {
            diagnostic.value_state = placeholder::get_value_state(manifest, &diagnostic.path);
            if self.is_discovered {
                placeholder::mark_variable(diagnostic, manifest);
            }
            if self.level == ValidationLevel::ServerRulesAsWarnings
                && diagnostic.code == DiagnosticCode::ServerRule
            {
                diagnostic.severity = diagnostic.severity.max(Severity::Warning);
            }
        }
        diagnostics
    }

    /// The paths of the diagnostics have the keys as `options` has them.
    fn validate_options(
        &self,
        entry: &KindEntry,
        options: &Value,
        is_encrypted: bool,
    ) -> (Vec<Diagnostic>, Option<Value>) {
        let shape = entry.get_shape();
        let (mut manifest, problems) = json_from_options(shape, options);
        let mut diagnostics = Vec::from_iter(problems.into_iter().map(convert_option_problem));
        let converted_count = diagnostics.len();
        for (key, expected) in [("apiVersion", &entry.api_version), ("kind", &entry.kind.kind)] {
            let actual = std::mem::replace(&mut manifest[key], expected.as_str().into());
            if !actual.is_null() && actual != **expected {
                let path = Path::default().key(key);
                diagnostics.push(Diagnostic::error(
                    path,
                    format!("expected {expected:?}"),
                    "remove it",
                ));
            }
        }
        diagnostics.extend(self.validate_manifest(entry, &manifest, is_encrypted));
        for diagnostic in &mut diagnostics[converted_count..] {
            diagnostic.path = option_path(shape, options, &diagnostic.path);
        }
        (diagnostics, Some(manifest))
    }
}

/// Every problem of the conversion concerns a key that selects no field of its own.
fn convert_option_problem(problem: Problem) -> Diagnostic {
    Diagnostic::from(problem).with_code(DiagnosticCode::UnknownField)
}

/// Why an object has no kind.
struct KindFailure {
    diagnostic: Box<Diagnostic>,
    is_skippable: bool,
}

impl KindFailure {
    /// `value` has no string under the type key `key`.
    fn new_untyped(value: &Value, key: &str) -> Self {
        let help = "a manifest has `apiVersion` and `kind`, and an options file has `kube_` keys";
        let has_type_key = ["apiVersion", "kind"].iter().any(|key| value.get(key).is_some());
        let (path, message) = match value {
            _ if has_type_key => (Path::default().key(key), "must be set to a string"),
            Value::Object(_) => (Path::default(), "this is not a manifest or an options file"),
            _ => (Path::default(), "this is not a manifest: expected an object"),
        };
        let diagnostic =
            Diagnostic::error(path, message, help).with_code(DiagnosticCode::NotManifest);
        Self { diagnostic: diagnostic.into(), is_skippable: false }
    }
}

fn create_object_report(
    object: &InputObject,
    entry: Option<&KindEntry>,
    line: usize,
) -> ObjectReport {
    let get_text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let metadata = &object.value["metadata"];
    let name = metadata.get("name").or_else(|| find_option(metadata, "generatename"));
    let (api_version, kind) = match entry.filter(|_| object.key.is_some()) {
        Some(entry) => (entry.api_version.clone(), entry.kind.kind.clone()),
        None => (get_text(&object.value["apiVersion"]), get_text(&object.value["kind"])),
    };
    let (name, namespace) =
        (name.map(get_text).unwrap_or_default(), get_text(&metadata["namespace"]));
    ObjectReport { api_version, kind, name, namespace, line, skip_reason: None }
}

/// `pattern` is `KIND`, `GROUP/KIND` or `API_VERSION/KIND`.
fn matches_kind(pattern: &str, object: &ObjectReport) -> bool {
    let (prefix, kind) = pattern.rsplit_once('/').unwrap_or((&object.api_version, pattern));
    let group = object.api_version.split_once('/').map(|(group, _)| group);
    !kind.is_empty()
        && kind.eq_ignore_ascii_case(&object.kind)
        && (prefix == object.api_version || Some(prefix) == group)
}
