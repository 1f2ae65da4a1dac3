//! Finds the positions of a document's diagnostics, and decides whose source lines may be shown.

use std::collections::HashMap;

use kubesmith_runtime::Path;
use kubesmith_runtime::yaml::Document;

use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::report::ObjectReport;
use crate::source_line::Visibility;

/// The result of validating one object. Its diagnostics have no positions yet.
pub(crate) struct ObjectResult<T> {
    pub report: ObjectReport,
    pub path: Path,
    pub diagnostics: Vec<Diagnostic>,
    pub value: Option<T>,
    pub is_sensitive: bool,
}

/// Returns all diagnostics of `document`, with their positions and object indexes.
pub(crate) fn locate_diagnostics<T>(
    document: &Document<'_>,
    text: &str,
    objects: &[ObjectResult<T>],
    document_diagnostics: Vec<Diagnostic>,
) -> Vec<(Diagnostic, Visibility)> {
    let mut paths = Vec::from_iter(document_diagnostics.iter().map(|it| it.path.clone()));
    let mut diagnostics = document_diagnostics;
    for (index, object) in objects.iter().enumerate() {
        for diagnostic in &object.diagnostics {
            paths.push(object.path.join(&diagnostic.path));
            diagnostics.push(Diagnostic { object_index: Some(index), ..diagnostic.clone() });
        }
    }
    if !paths.is_empty() {
        let positions = document.locate(&paths);
        diagnostics.iter_mut().zip(positions).for_each(|(it, position)| it.position = position);
    }
    diagnostics.extend(report_duplicate_keys(document, objects));
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let has_secret = objects.iter().any(|object| object.is_sensitive);
    // A Secret may be an alias of another object's value.
    let default_visibility = match has_secret {
        true if text.contains('&') => Visibility::None,
        true => Visibility::BlockLines,
        false => Visibility::All,
    };
    let get_visibility = |diagnostic: &Diagnostic| match diagnostic.object_index {
        Some(index) if !objects[index].is_sensitive => default_visibility,
        _ => Visibility::None,
    };
    let visibilities = Vec::from_iter(diagnostics.iter().map(get_visibility));
    diagnostics.into_iter().zip(visibilities).collect()
}

/// Reports the keys that are written twice, except in skipped objects.
fn report_duplicate_keys<T>(
    document: &Document<'_>,
    objects: &[ObjectResult<T>],
) -> Vec<Diagnostic> {
    if document.duplicates.is_empty() {
        return Vec::new();
    }
    let indexes: HashMap<_, _> =
        objects.iter().enumerate().map(|(index, object)| (&object.path.0[..], index)).collect();
    let diagnostics = document.duplicates.iter().filter_map(|duplicate| {
        let segments = &duplicate.path.0;
        let object_index =
            (0..segments.len()).find_map(|length| indexes.get(&segments[..length]).copied());
        if object_index.is_some_and(|index| objects[index].report.skip_reason.is_some()) {
            return None;
        }
        let help = "only the last value would count; remove one";
        let diagnostic =
            Diagnostic::error(duplicate.path.clone(), "the key is written twice", help);
        let (code, position) = (DiagnosticCode::DuplicateKey, duplicate.position);
        Some(Diagnostic { code, position, object_index, ..diagnostic })
    });
    diagnostics.collect()
}
