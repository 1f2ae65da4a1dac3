//! The top level of an options file: its version, and objects under `kube_` keys.

use kubesmith_runtime::Path;
use kubesmith_runtime::options::{json_to_options, normalize_option_key};
use kubesmith_runtime::yaml::{self, Document};
use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::registry::KindRegistry;
use crate::schema::KindEntry;

/// The version of the format. A file that names none has version 1.
pub const VERSION: u64 = 1;

/// An object as its document contains it.
pub(crate) struct InputObject {
    pub path: Path,
    /// Its `kube_` key, if the document is an options file.
    pub key: Option<String>,
    pub value: Value,
}

/// Returns whether `document` is an options file. `version` identifies one only if it is the sole
/// key, as in the output of `convert` for an input without objects.
pub(crate) fn is_options_file(document: &Value) -> bool {
    let Some(members) = document.as_object() else { return false };
    let has_type_key = members.contains_key("apiVersion") || members.contains_key("kind");
    let is_empty_file = members.len() == 1 && members.contains_key("version");
    !has_type_key && (is_empty_file || members.keys().any(|key| key.starts_with("kube_")))
}

/// Returns the member of `options` whose key is `name` in any case and with any underscores.
pub(crate) fn find_option<'a>(options: &'a Value, name: &str) -> Option<&'a Value> {
    let mut members = options.as_object()?.iter();
    members.find(|(key, _)| normalize_option_key(key) == name).map(|(_, value)| value)
}

/// Takes the objects out of a manifest or an options file, in input order.
pub(crate) fn take_objects(
    document: &mut Document<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<InputObject> {
    if !is_options_file(&document.value) {
        let objects = document.take_objects().into_iter();
        return objects.map(|(path, value)| InputObject { path, key: None, value }).collect();
    }
    let Value::Object(mut members) = document.value.take() else { return Vec::new() };
    if let Some(diagnostic) = members.remove("version").as_ref().and_then(check_version) {
        diagnostics.push(diagnostic);
        return Vec::new();
    }
    let mut objects = Vec::new();
    for (key, value) in document.key_order.iter().filter_map(|key| members.remove_entry(key)) {
        let path = Path::default().key(&key);
        let create_object = |path, value| InputObject { path, key: Some(key.clone()), value };
        match value {
            _ if !key.starts_with("kube_") => {
                let help = "the top level of an options file has only `version` and `kube_` keys";
                let diagnostic = Diagnostic::error(path, "unknown option", help);
                diagnostics.push(diagnostic.with_code(DiagnosticCode::UnknownField));
            }
            Value::Null => {}
            Value::Array(items) => objects.extend(
                (0..).zip(items).map(|(index, item)| create_object(path.index(index), item)),
            ),
            object => objects.push(create_object(path, object)),
        }
    }
    objects
}

fn check_version(version: &Value) -> Option<Diagnostic> {
    let number = version.as_u64().or_else(|| version.as_str()?.parse().ok());
    (number != Some(VERSION)).then(|| {
        Diagnostic::error(
            Path::default().key("version"),
            format!("this kubesmith reads version {VERSION} of the options file, not {version}"),
            "upgrade kubesmith, or correct the version",
        )
    })
}

/// Converts `manifest`, an object of the kind `entry`, to options.
pub fn convert_to_options(registry: &KindRegistry, entry: &KindEntry, manifest: Value) -> Value {
    let mut options = json_to_options(entry.get_shape(), manifest);
    // With other CRDs or a later release, a key may select another version, unless this one is
    // stable and built in.
    let is_stable = !entry.id.is_custom() && entry.kind.version[1..].parse::<u8>().is_ok();
    let is_default = || registry.find_by_key(&entry.key, None).is_ok_and(|it| it.id == entry.id);
    if !(is_stable && is_default()) {
        options["api_version"] = entry.api_version.as_str().into();
    }
    options
}

/// Formats an options file from pairs of a key and options. Keys are ordered by first occurrence.
///
/// # Errors
///
/// Fails if a value cannot be written as YAML.
pub fn format_file(objects: Vec<(String, Value)>) -> serde_json::Result<String> {
    let mut groups: Vec<(String, Vec<Value>)> = Vec::new();
    for (key, options) in objects {
        match groups.iter_mut().find(|(group_key, _)| *group_key == key) {
            Some((_, group)) => group.push(options),
            None => groups.push((key, vec![options])),
        }
    }
    let mut text = format!("version: {VERSION}\n");
    for (key, group) in groups {
        text.push('\n');
        text += &yaml::to_string(&Map::from_iter([(key, group.into())]))?;
    }
    Ok(text)
}

/// Formats an options file as JSON, from pairs of a key and options.
pub fn format_json_file(objects: Vec<(String, Value)>) -> String {
    let mut file = Map::from_iter([("version".to_owned(), VERSION.into())]);
    for (key, options) in objects {
        if let Value::Array(group) = file.entry(key).or_insert(Value::Array(Vec::new())) {
            group.push(options);
        }
    }
    format!("{:#}\n", Value::Object(file))
}
