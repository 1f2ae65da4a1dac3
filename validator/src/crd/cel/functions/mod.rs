//! The functions of CEL and of Kubernetes' libraries.
//!
//! Each module matches on the name and the arguments, and returns `None` for what it lacks.

mod conversion;
mod formats;
mod lists;
mod network;
mod numbers;
mod strings;
mod time;

use super::budget::Budget;
use super::value::{Outcome, Value, fail, fail_unsupported};

pub(super) use lists::sort_by_key;
pub(super) use time::parse_timestamp;

pub(super) fn call_function(name: &str, arguments: &[Value], budget: &mut Budget) -> Outcome {
    if let Some(result) = call_constant_time_function(name, arguments) {
        return result;
    }
    budget.charge(arguments.iter().map(Value::get_weight).fold(0, u64::saturating_add))?;
    let result = strings::call_function(name, arguments, budget)
        .or_else(|| time::call_function(name, arguments))
        .or_else(|| lists::call_function(name, arguments, budget))
        .or_else(|| network::call_function(name, arguments))
        .or_else(|| numbers::call_function(name, arguments))
        .or_else(|| formats::call_function(name, arguments))
        .or_else(|| conversion::call_function(name, arguments));
    result.unwrap_or_else(|| match arguments {
        [Value::Int(_), ..] if accepts_string_receiver(name, arguments, budget) => {
            fail("an int-or-string value is an integer where the rule needs a string")
        }
        _ => fail_unsupported(&format!("the function `{name}` with these arguments")),
    })
}

/// Whether the function `name` would accept `arguments` if the first were a string.
fn accepts_string_receiver(name: &str, arguments: &[Value], budget: &mut Budget) -> bool {
    let arguments = [&[Value::from("")], &arguments[1..]].concat();
    strings::call_function(name, &arguments, budget).is_some()
        || numbers::call_function(name, &arguments).is_some()
}

fn call_constant_time_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    Some(Ok(match (name, arguments) {
        ("size", [Value::List(list)]) => list.items.len().into(),
        ("size", [Value::Map(map)]) => map.entries.len().into(),
        ("size", [Value::Bytes(bytes)]) => bytes.len().into(),
        ("dyn", [value]) => value.clone(),
        ("type", [value]) => Value::Type(conversion::get_type_name(value)?),
        ("optional.none", []) => Value::Optional(None),
        ("optional.of", [value]) => return Some(Value::create_optional(Some(value.clone()))),
        ("optional.ofNonZeroValue", [value]) => {
            let is_zero = conversion::is_zero(value)?;
            return Some(Value::create_optional((!is_zero).then(|| value.clone())));
        }
        ("hasValue", [Value::Optional(inner)]) => inner.is_some().into(),
        ("value", [Value::Optional(Some(inner))]) => Value::clone(inner),
        ("value", [Value::Optional(None)]) => return Some(fail("an optional has no value")),
        _ => return None,
    }))
}

/// `value`, or the server's failure for `reason` if there is none.
fn require(value: Option<Value>, reason: &'static str) -> Outcome {
    value.map_or(fail(reason), Ok)
}
