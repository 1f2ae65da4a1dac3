//! Converts a JSON value to the CEL value that its schema gives it.

use kubesmith_runtime::ByteString;
use kubesmith_runtime::shape::{ConstrainedType, Constraint, Format, ListType, Ty};
use kubesmith_runtime::validation::formats::time::parse_schema_duration;
use serde_json::Value as Json;

use super::functions::parse_timestamp;
use super::value::{Key, ListKind, Outcome, Value};

pub(super) fn convert_json(json: &Json, schema: ConstrainedType) -> Outcome {
    Ok(match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            match (schema.ty.non_null(), number.as_i64()) {
                (Ty::Float, _) | (Ty::Any, None) => Value::Double(float),
                // kubectl sends `1.0` as `1`.
                (_, integer) => Value::Int(integer.unwrap_or(float as i64)),
            }
        }
        Json::String(text) => convert_string(text, schema).unwrap_or(Value::Opaque),
        Json::Array(items) => {
            let kind = match schema.ty.non_null() {
                Ty::List(_, ListType::Set) => ListKind::Set,
                Ty::List(_, ListType::Keyed(_)) => ListKind::Keyed,
                _ => ListKind::Ordered,
            };
            let element = schema.get_element();
            let items = items.iter().map(|item| convert_json(item, element));
            Value::create_list_of_kind(items.collect::<Outcome<_>>()?, kind)?
        }
        Json::Object(members) => {
            let entries = members.iter().map(|(name, member)| {
                Ok((
                    Key::String(name.as_str().into()),
                    convert_json(member, schema.get_member(name))?,
                ))
            });
            Value::create_map(entries.collect::<Outcome<_>>()?, schema.ty.shape().is_some())?
        }
    })
}

fn convert_string(text: &str, schema: ConstrainedType) -> Option<Value> {
    let format = schema.constraints.iter().find_map(|constraint| match constraint {
        Constraint::Format(format) if matches!(schema.ty.non_null(), Ty::String | Ty::Enum(_)) => {
            Some(*format)
        }
        _ => None,
    });
    match format {
        // The server decodes with the URL alphabet here, and so fails on `+` and `/`.
        Some(Format::Byte) if text.contains(['+', '/']) => None,
        Some(Format::Byte) => Some(Value::Bytes(ByteString::from_base64(text)?.0.into())),
        Some(Format::Date) => parse_timestamp(&format!("{text}T00:00:00Z")).map(Value::Timestamp),
        Some(Format::DateTime) => parse_timestamp(text).map(Value::Timestamp),
        Some(Format::Duration) => parse_schema_duration(text).map(Value::Duration),
        _ => Some(text.into()),
    }
}
