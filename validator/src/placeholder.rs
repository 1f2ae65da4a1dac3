//! Values that a later step replaces: SOPS ciphertext, variables, and placeholders for patches.

use kubesmith_runtime::{Path, PathSegment};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, DiagnosticCode, Severity, ValueState};

/// Removes the `sops` key from `document`, and returns whether SOPS encrypted it.
pub(crate) fn remove_sops_metadata(document: &mut Value) -> bool {
    let is_encrypted = ["version", "mac"].iter().any(|key| document["sops"].get(key).is_some());
    if is_encrypted && let Some(members) = document.as_object_mut() {
        members.remove("sops");
    }
    is_encrypted
}

pub(crate) fn contains_ciphertext(value: &Value) -> bool {
    match value {
        Value::String(text) => text.starts_with("ENC[") && text.ends_with(']'),
        Value::Array(items) => items.iter().any(contains_ciphertext),
        Value::Object(members) => members.values().any(contains_ciphertext),
        _ => false,
    }
}

/// Returns whether `diagnostic` may disappear when `manifest` is decrypted.
pub(crate) fn depends_on_ciphertext(diagnostic: &Diagnostic, manifest: &Value) -> bool {
    // Keys are not encrypted, and one with such a character is what a server rule rejects.
    let is_unusual = |c: char| !c.is_ascii_alphanumeric() && !"-._/".contains(c);
    let is_about_key = diagnostic.code == DiagnosticCode::ServerRule
        && matches!(diagnostic.path.0.last(), Some(PathSegment::Key(key)) if key.contains(is_unusual));
    depends_on_value(diagnostic)
        && !is_about_key
        && find_value(manifest, &diagnostic.path).is_some_and(contains_ciphertext)
}

/// Marks `diagnostic` as not checked if its key or value in `manifest` contains a variable.
pub(crate) fn mark_variable(diagnostic: &mut Diagnostic, manifest: &Value) {
    // The syntaxes of Flux and envsubst, of Kustomize, and of template engines.
    let has_variable = |text: &str| ["${", "$(", "{{"].iter().any(|start| text.contains(start));
    let value = find_value(manifest, &diagnostic.path).and_then(Value::as_str);
    let is_variable_key =
        matches!(diagnostic.path.0.last(), Some(PathSegment::Key(key)) if has_variable(key));
    if depends_on_value(diagnostic) && (is_variable_key || value.is_some_and(has_variable)) {
        mark_unrendered(diagnostic, "the value has a variable, so validate it after substitution");
    }
}

pub(crate) fn mark_unrendered(diagnostic: &mut Diagnostic, help: &str) {
    diagnostic.severity = Severity::NotChecked;
    diagnostic.code = DiagnosticCode::Unrendered;
    diagnostic.help = help.to_owned();
}

fn depends_on_value(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.code, DiagnosticCode::InvalidValue | DiagnosticCode::ServerRule)
}

pub(crate) fn get_value_state(manifest: &Value, path: &Path) -> ValueState {
    match find_value(manifest, path).unwrap_or(&Value::Null) {
        Value::Null => ValueState::Unset,
        Value::String(text) if text.is_empty() => ValueState::Unset,
        Value::Object(members) if members.is_empty() => ValueState::Unset,
        Value::String(text) if is_placeholder(text) => ValueState::Placeholder,
        Value::Object(_) | Value::Array(_) => ValueState::Collection,
        _ => ValueState::Scalar,
    }
}

fn is_placeholder(text: &str) -> bool {
    let lower_case = text.to_lowercase();
    let words = ["placeholder", "replace", "change", "patch", "overlay", "override", "todo"];
    text.chars().all(|c| c.is_ascii_uppercase() || "_-".contains(c))
        || text.starts_with('<') && text.ends_with('>')
        || words.iter().any(|word| lower_case.contains(word))
}

fn find_value<'a>(root: &'a Value, path: &Path) -> Option<&'a Value> {
    path.0.iter().try_fold(root, |value, segment| match segment {
        PathSegment::Key(key) => value.get(key),
        PathSegment::Index(index) => value.get(index),
    })
}
