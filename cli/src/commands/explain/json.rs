//! Options as JSON.

use kubesmith_codegen::emit::reference::OptionEntry;
use kubesmith_validator::KindEntry;
use serde_json::{Value, json};

pub fn format_options<'a>(
    options: impl Iterator<Item = (&'a KindEntry, &'a OptionEntry<'a>)>,
) -> String {
    format!("{:#}\n", Value::from_iter(options.map(|(kind, option)| convert_option(kind, option))))
}

fn convert_option(kind: &KindEntry, option: &OptionEntry<'_>) -> Value {
    let row = &option.row;
    json!({
        "api_version": kind.api_version,
        "kind": kind.kind.kind,
        "name": row.name(),
        "path": row.path,
        "field": option.field.name,
        "type": row.type_name,
        "required": row.required,
        "default": row.default.and_then(|json| serde_json::from_str::<Value>(json).ok()),
        "description": option.get_digest(),
        "full_description": option.description,
        "allowed": row.allowed,
        "constraints": row.constraints,
        "absent_from": Vec::from_iter(row.unsupported_releases.iter().map(|release| release.to_string())),
        "same_as": row.reference_path,
    })
}
