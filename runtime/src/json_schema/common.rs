//! What both dialects of schema have in common.

use serde_json::{Value, json};

use crate::shape::Ty;

/// Returns the schema of a scalar or a collection. `create_element` returns that of an element.
pub(super) fn create_common_schema(ty: &Ty, create_element: impl FnOnce(&Ty) -> Value) -> Value {
    match ty {
        Ty::Bool => json!({ "type": "boolean" }),
        Ty::Int32 => json!({ "type": "integer", "format": "int32" }),
        Ty::Int64 => json!({ "type": "integer", "format": "int64" }),
        Ty::UInt64 => json!({ "type": "integer", "format": "uint64", "minimum": 0 }),
        Ty::Float => json!({ "type": "number" }),
        Ty::Bytes => json!({ "type": "string", "format": "byte" }),
        Ty::Time | Ty::MicroTime => json!({ "type": "string", "format": "date-time" }),
        Ty::List(item, _) => json!({ "type": "array", "items": create_element(item) }),
        Ty::Map(value) => {
            json!({ "type": "object", "additionalProperties": create_element(value) })
        }
        _ => json!({ "type": "string" }),
    }
}
