//! Kubernetes' libraries for quantities and semantic versions.

use std::rc::Rc;

use kubesmith_runtime::{Amount, Quantity};
use semver::Version;

use super::require;
use crate::crd::cel::value::{Outcome, Value, fail};

const VERSION_ERROR: &str = "a string is not a semantic version";

pub(super) fn call_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    use Value as V;
    Some(match (name, arguments) {
        ("isQuantity", [V::String(text)]) => Ok(parse_quantity(text)?.is_ok().into()),
        ("quantity", [V::String(text)]) => parse_quantity(text)?,
        ("isSemver", [V::String(text), rest @ ..]) => Ok(parse_version(text, rest)?.is_ok().into()),
        ("semver", [V::String(text), rest @ ..]) => parse_version(text, rest)?,
        ("major", [V::Semver(version)]) => Ok(V::Int(version.major as i64)),
        ("minor", [V::Semver(version)]) => Ok(V::Int(version.minor as i64)),
        ("patch", [V::Semver(version)]) => Ok(V::Int(version.patch as i64)),
        ("isGreaterThan" | "isLessThan" | "compareTo", [left, right]) => {
            let order = match (left, right) {
                (V::Quantity(a, _), V::Quantity(b, _)) => a.cmp(b),
                (V::Semver(a), V::Semver(b)) => a.cmp_precedence(b),
                _ => return None,
            };
            Ok(match name {
                "isGreaterThan" => order.is_gt().into(),
                "isLessThan" => order.is_lt().into(),
                _ => V::Int(order as i64),
            })
        }
        (_, [V::Quantity(amount, is_integer), rest @ ..]) => {
            call_quantity_method(name, **amount, *is_integer, rest)?
        }
        _ => return None,
    })
}

/// The result is `None` where the server's parser is more lenient than [`Quantity`], or where it
/// caps or rounds the value.
fn parse_quantity(text: &str) -> Option<Outcome> {
    let is_quantity_char = |c: char| c.is_ascii_digit() || "+-.eEinumkKMGTP".contains(c);
    if text.is_empty() || !text.chars().all(is_quantity_char) {
        return Some(fail("a string is not a quantity"));
    }
    let Ok(amount) = Quantity(text.to_owned()).amount() else {
        let has_number = text.starts_with(|c: char| c.is_ascii_digit()) && text.len() < 20;
        return (has_number && !text.contains(['e', 'E']))
            .then(|| fail("a string is not a quantity"));
    };
    let is_small = amount.to_i64()?.unsigned_abs() < 1 << 40;
    let is_integer = is_small && !text.contains(['.', 'e', 'E', 'm', 'u', 'n']) && text.len() <= 5
        || text.len() <= 18 && text.parse::<i64>().is_ok();
    Some(Ok(Value::Quantity(Rc::new(amount), is_integer)))
}

fn call_quantity_method(
    name: &str,
    amount: Amount,
    is_integer: bool,
    arguments: &[Value],
) -> Option<Outcome> {
    let is_fractional = Amount::from(amount.to_i64()?) != amount;
    let operand = match arguments {
        [Value::Quantity(other, _)] => Some(**other),
        [Value::Int(other)] => Some(Amount::from(*other)),
        _ => None,
    };
    Some(Ok(match (name, operand) {
        ("sign", None) => Value::Int(amount.cmp(&Amount::from(0)) as i64),
        ("isInteger", None) if is_integer || is_fractional => is_integer.into(),
        ("asInteger", None) if is_integer => Value::Int(amount.to_i64()?),
        ("asInteger", None) if is_fractional => return Some(fail("a quantity is not an integer")),
        ("asApproximateFloat", None) if is_integer => Value::Double(amount.to_i64()? as f64),
        ("add", Some(other)) => Value::Quantity(Rc::new(amount.checked_add(other)?), false),
        ("sub", Some(other)) => Value::Quantity(Rc::new(amount.checked_sub(other)?), false),
        _ => return None,
    }))
}

/// `options` is the optional argument that enables normalization.
fn parse_version(text: &str, options: &[Value]) -> Option<Outcome> {
    let version = match options {
        [] | [Value::Bool(false)] => Version::parse(text),
        [Value::Bool(true)] => Version::parse(&normalize_version(text)),
        _ => return None,
    };
    Some(require(version.ok().map(|version| Value::Semver(Rc::new(version))), VERSION_ERROR))
}

/// Removes a leading `v` and leading zeros, and adds a missing minor or patch number.
fn normalize_version(text: &str) -> String {
    let normalize_part = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() <= 1 => part.to_owned(),
        rest if rest.starts_with(|c: char| c.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(normalize_part);
    let mut parts = Vec::from_iter(parts);
    parts.resize(3, "0".to_owned());
    parts.join(".")
}
