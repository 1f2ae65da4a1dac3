//! `--json-schema`: the schema of an options file.

use std::collections::BTreeMap;

use kubesmith_codegen::model::select_preferred;
use kubesmith_runtime::json_schema::{OptionSchemas, require_option};
use kubesmith_validator::{KEY_ALIASES, KindEntry, KindRegistry, options_file};
use serde_json::{Value, json};

/// Describes the key of `selected_kind`, or else the keys of all kinds that are served.
pub fn create_json_schema(registry: &KindRegistry, selected_kind: Option<&KindEntry>) -> Value {
    let versions_by_key = match selected_kind {
        Some(entry) => BTreeMap::from([(entry.key.as_str(), vec![entry])]),
        None => BTreeMap::from_iter(registry.group_served_by_key()),
    };
    let mut schemas = OptionSchemas::default();
    let mut properties = json!({ "version": { "enum": [options_file::VERSION, options_file::VERSION.to_string()] } });
    for (key, versions) in versions_by_key {
        let default_id = select_preferred(&versions, |entry| &entry.kind).map(|entry| &entry.id);
        let version_schemas = versions.iter().map(|entry| {
            let schema = schemas.create_schema(&entry.get_shape().into());
            match Some(&entry.id) == default_id {
                true => schema,
                false => json!({ "allOf": [require_option("api_version"), schema] }),
            }
        });
        let object = json!({ "anyOf": Vec::from_iter(version_schemas) });
        properties[key] = json!({ "anyOf": [{ "type": "array", "items": object }, object] });
        for (alias, _) in KEY_ALIASES.iter().filter(|(_, target)| *target == key) {
            properties[alias] = properties[key].clone();
        }
    }
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "kubesmith options file",
        "type": "object",
        "properties": properties,
        "additionalProperties": selected_kind.is_some(),
        "definitions": schemas.into_definitions(),
    })
}
