//! The draft-07 schemas of options.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use super::common::create_common_schema;
use crate::options::{find_option, get_enum_values, is_option, normalize_option_key};
use crate::shape::{Field, FieldDoc, Flags, Shape, Ty};

/// Collects schemas in which each struct is defined once.
#[derive(Default)]
pub struct OptionSchemas {
    names: HashMap<*const Shape, String>,
    /// The structs that have a name and no definition yet.
    pending: Vec<(String, &'static Shape)>,
}

impl OptionSchemas {
    /// Returns the schema of a type's options. It refers to [`into_definitions`](Self::into_definitions).
    pub fn create_schema(&mut self, ty: &Ty) -> Value {
        match ty {
            Ty::Any => json!({}),
            Ty::FieldSet => json!({ "type": "object" }),
            Ty::Quantity => json!({ "type": ["string", "number"] }),
            Ty::IntOrString | Ty::Int64OrString => json!({ "type": ["integer", "string"] }),
            Ty::Enum(_) => json!({ "type": "string", "enum": get_enum_values(ty) }),
            Ty::Nullable(inner) => {
                json!({ "anyOf": [self.create_schema(inner), { "type": "null" }] })
            }
            Ty::Object(shape) => {
                json!({ "allOf": [{ "$ref": format!("#/definitions/{}", self.allocate_name(shape.get())) }] })
            }
            other => create_common_schema(other, |element| self.create_schema(element)),
        }
    }

    /// Returns the value for the key `definitions`.
    pub fn into_definitions(mut self) -> Map<String, Value> {
        let mut definitions = Map::new();
        while let Some((name, shape)) = self.pending.pop() {
            let definition = self.define_struct(&name, shape);
            definitions.insert(name, definition);
        }
        definitions
    }

    fn allocate_name(&mut self, shape: &'static Shape) -> &str {
        let number = self.names.len();
        self.names.entry(shape).or_insert_with(|| {
            let name = format!("{}_{number}", shape.name);
            self.pending.push((name.clone(), shape));
            name
        })
    }

    fn define_struct(&mut self, name: &str, shape: &'static Shape) -> Value {
        let (mut properties, mut requirements) = (Map::new(), Vec::new());
        if let Some(kind) = shape.kind {
            properties.insert("api_version".into(), json!({ "const": kind.api_version }));
            properties.insert("kind".into(), json!({ "const": kind.kind }));
        }
        for (field, doc) in shape.fields.iter().zip(shape.field_docs) {
            properties.insert(doc.option.to_owned(), self.define_field(field, doc));
            requirements.extend(field.flags.is_enforced().then(|| require_option(doc.option)));
        }
        // A key that starts with `=` is copied to the manifest.
        let mut patterns = Map::from_iter([("^=".to_owned(), json!({}))]);
        for option in
            properties.keys().filter(|option| find_option(shape, &format!("_{option}")).is_ok())
        {
            // Without the lookahead an exact name would be validated twice, at every level.
            let pattern = format!("^(?!{option}$){}", create_name_pattern(option));
            patterns.insert(
                pattern,
                json!({ "$ref": format!("#/definitions/{name}/properties/{option}") }),
            );
        }
        let mut schema = json!({
            "type": "object",
            "properties": properties,
            "patternProperties": patterns,
            "additionalProperties": shape.flags.intersects(Flags::PRESERVE_UNKNOWN_FIELDS),
        });
        if !requirements.is_empty() {
            schema["allOf"] = requirements.into();
        }
        schema
    }

    fn define_field(&mut self, field: &Field, doc: &FieldDoc) -> Value {
        // A converted manifest may have fields that the server sets, so those are accepted.
        let mut schema = if is_option(field) {
            self.create_schema(&field.ty)
        } else {
            json!({ "doNotSuggest": true })
        };
        schema["description"] = doc.summary.into();
        if let Some(default) =
            field.default_value().filter(|_| field.ty.innermost().shape().is_none())
        {
            schema["default"] = default;
        }
        schema
    }
}

/// Returns a schema that requires `option`, in any case and with any underscores.
pub fn require_option(option: &str) -> Value {
    let lacks_option = json!({ "propertyNames": { "not": { "pattern": format!("^{}", create_name_pattern(option)) } } });
    json!({ "anyOf": [{ "required": [option] }, { "not": lacks_option }] })
}

/// Returns a pattern that matches the rest of a key that normalizes to the same text as `option`.
fn create_name_pattern(option: &str) -> String {
    let mut pattern = "_*".to_owned();
    for character in normalize_option_key(option).chars() {
        pattern.extend(['[', character, character.to_ascii_uppercase(), ']', '_', '*']);
    }
    pattern + "$"
}
