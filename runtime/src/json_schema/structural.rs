//! Structural schemas, as a CRD needs them.

use serde_json::{Map, Value, json};

use super::common::create_common_schema;
use crate::shape::{Field, Flags, ListType, Shape, Ty};

/// The pattern by which CRDs mark a quantity.
pub const QUANTITY_PATTERN: &str = r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$";

/// Returns the structural schema of a type: inline, and with Kubernetes' extensions.
///
/// Enums stay open and no default is given, so the server stores what the type writes.
pub fn create_structural_schema(ty: &Ty) -> Map<String, Value> {
    match SchemaBuilder::default().create_schema(ty) {
        Value::Object(schema) => schema,
        _ => Map::new(),
    }
}

#[derive(Default)]
struct SchemaBuilder {
    ancestors: Vec<*const Shape>,
}

impl SchemaBuilder {
    fn create_schema(&mut self, ty: &Ty) -> Value {
        let create_free_object =
            || json!({ "type": "object", "x-kubernetes-preserve-unknown-fields": true });
        let mut schema = match ty {
            Ty::Any => json!({ "x-kubernetes-preserve-unknown-fields": true }),
            Ty::IntOrString | Ty::Int64OrString => json!({ "x-kubernetes-int-or-string": true }),
            Ty::Quantity => {
                json!({ "x-kubernetes-int-or-string": true, "pattern": QUANTITY_PATTERN })
            }
            Ty::FieldSet => create_free_object(),
            // A structural schema cannot refer to itself.
            Ty::Object(shape) if self.ancestors.contains(&(shape.get() as *const Shape)) => {
                create_free_object()
            }
            Ty::Object(shape) => self.create_struct_schema(shape.get()),
            Ty::Nullable(inner) => self.create_schema(inner),
            other => create_common_schema(other, |element| self.create_schema(element)),
        };
        match ty {
            Ty::Nullable(_) => schema["nullable"] = true.into(),
            Ty::List(item, ListType::Set) if item.shape().is_none() => {
                schema["x-kubernetes-list-type"] = "set".into()
            }
            Ty::List(item, ListType::Keyed(keys)) => mark_list_keys(&mut schema, item, keys),
            _ => {}
        }
        schema
    }

    fn create_struct_schema(&mut self, shape: &'static Shape) -> Value {
        self.ancestors.push(shape);
        let mut properties = Map::new();
        for key in ["apiVersion", "kind"].into_iter().filter(|_| shape.kind.is_some()) {
            properties.insert(key.to_owned(), json!({ "type": "string" }));
        }
        for (field, doc) in shape.fields.iter().zip(shape.field_docs) {
            let mut schema = self.create_schema(&field.ty);
            if !doc.summary.is_empty() {
                schema["description"] = doc.summary.into();
            }
            if field.flags.intersects(Flags::ATOMIC) && schema["type"] == "object" {
                schema["x-kubernetes-map-type"] = "atomic".into();
            }
            properties.insert(field.name.to_owned(), schema);
        }
        self.ancestors.pop();
        let mut schema = json!({ "type": "object", "properties": properties });
        let required: Vec<&str> = shape
            .fields
            .iter()
            .filter(|field| field.flags.is_enforced())
            .map(|field| field.name)
            .collect();
        if !required.is_empty() {
            schema["required"] = required.into();
        }
        if shape.flags.intersects(Flags::ATOMIC) {
            schema["x-kubernetes-map-type"] = "atomic".into();
        }
        if shape.flags.intersects(Flags::PRESERVE_UNKNOWN_FIELDS) {
            schema["x-kubernetes-preserve-unknown-fields"] = true.into();
        }
        schema
    }
}

/// Marks a list as keyed if the server allows it: each key must be required or have a default.
fn mark_list_keys(schema: &mut Value, item: &Ty, keys: &[&str]) {
    let fields: Option<Vec<&Field>> = keys.iter().map(|key| item.member(key).1).collect();
    let are_valid_keys = |fields: &Vec<&Field>| {
        fields.iter().all(|field| field.flags.is_enforced() || !field.default.is_empty())
    };
    let Some(fields) =
        fields.filter(are_valid_keys).filter(|_| schema["items"]["properties"].is_object())
    else {
        return;
    };
    for field in fields.into_iter().filter(|field| !field.flags.is_enforced()) {
        schema["items"]["properties"][field.name]["default"] = field.default_value().into();
    }
    schema["x-kubernetes-list-type"] = "map".into();
    schema["x-kubernetes-list-map-keys"] = keys.into();
}
