//! Conversions between the standard types.

use super::require;
use crate::crd::cel::value::{Outcome, Value};

pub(super) fn call_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    use Value as V;
    let [argument] = arguments else { return None };
    let converted = match (name, argument) {
        _ if get_type_name(argument) == Some(name) => Some(argument.clone()),
        ("int", V::Uint(number)) => i64::try_from(*number).ok().map(V::Int),
        ("int", V::Double(number)) => {
            (number.abs() < 2f64.powi(63)).then_some(V::Int(*number as i64))
        }
        ("int", V::String(text)) => text.parse().ok().map(V::Int),
        ("int", V::Timestamp(time)) => Some(V::Int(time.div_euclid(1_000_000_000) as i64)),
        ("int", V::Duration(nanoseconds)) => Some(V::Int(*nanoseconds)),
        ("uint", V::Int(number)) => u64::try_from(*number).ok().map(V::Uint),
        ("uint", V::Double(number)) => {
            (0.0..2f64.powi(64)).contains(number).then_some(V::Uint(*number as u64))
        }
        ("uint", V::String(text)) => {
            text.parse().ok().filter(|_| !text.starts_with('+')).map(V::Uint)
        }
        ("double", V::Int(number)) => Some(V::Double(*number as f64)),
        ("double", V::Uint(number)) => Some(V::Double(*number as f64)),
        // Go also reads hexadecimal floats and digit separators, and rejects numbers beyond the range.
        ("double", V::String(text))
            if !["0x", "0X", "_"].iter().any(|part| text.contains(part)) =>
        {
            let is_in_range = |number: &f64| number.is_finite() || text.contains(['n', 'N']);
            text.parse().ok().filter(is_in_range).map(V::Double)
        }
        ("bool", V::String(text)) => match &**text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(V::Bool(true)),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(V::Bool(false)),
            _ => None,
        },
        ("bytes", V::String(text)) => Some(V::Bytes(text.as_bytes().into())),
        ("string", V::Bytes(bytes)) => str::from_utf8(bytes).ok().map(V::from),
        ("string", _) => Some(format_value(argument)?.into()),
        _ => return None,
    };
    Some(require(converted, "a conversion fails"))
}

/// The text of `value`. Go writes other doubles with an exponent, and timestamps with their offset.
fn format_value(value: &Value) -> Option<String> {
    Some(match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) if *number == 0.0 || (1e-4..1e6).contains(&number.abs()) => {
            number.to_string()
        }
        Value::Duration(nanoseconds) if nanoseconds % 1_000_000_000 == 0 => {
            format!("{}s", nanoseconds / 1_000_000_000)
        }
        Value::Ip(address) => address.to_string(),
        Value::Cidr(address, length) => format!("{address}/{length}"),
        _ => return None,
    })
}

/// The name of the type of `value`, if that is a standard type.
pub(super) fn get_type_name(value: &Value) -> Option<&'static str> {
    Some(match value {
        Value::Null => "null_type",
        Value::Bool(_) => "bool",
        Value::Int(_) => "int",
        Value::Uint(_) => "uint",
        Value::Double(_) => "double",
        Value::String(_) => "string",
        Value::Bytes(_) => "bytes",
        Value::Timestamp(_) => "google.protobuf.Timestamp",
        Value::Duration(_) => "google.protobuf.Duration",
        Value::List(_) => "list",
        Value::Map(_) => "map",
        Value::Optional(_) => "optional_type",
        Value::Type(_) => "type",
        _ => return None,
    })
}

/// Whether a scalar `value` is the zero of its type.
pub(super) fn is_zero(value: &Value) -> Option<bool> {
    Some(match value {
        Value::Null => true,
        Value::Bool(value) => !value,
        Value::Int(number) | Value::Duration(number) => *number == 0,
        Value::Uint(number) => *number == 0,
        Value::Double(number) => *number == 0.0,
        Value::String(text) => text.is_empty(),
        Value::Bytes(bytes) => bytes.is_empty(),
        _ => return None,
    })
}
