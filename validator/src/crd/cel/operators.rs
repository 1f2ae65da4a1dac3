//! Equality, ordering, arithmetic and indexing.

use std::cmp::Ordering;

use super::budget::Budget;
use super::value::{Key, List, ListKind, Map, Outcome, Value, fail, fail_unsupported};

/// The years 1 to 9999, in seconds since the Unix epoch.
const TIMESTAMP_RANGE: std::ops::Range<i128> = -62_135_596_800..253_402_300_800;

pub(super) fn apply_binary(
    operator: &str,
    left: &Value,
    right: &Value,
    budget: &mut Budget,
) -> Outcome {
    let is_ordered: fn(Ordering) -> bool = match operator {
        "==" => return is_equal(left, right, budget).map(Value::Bool),
        "!=" => return is_equal(left, right, budget).map(|is_equal| Value::Bool(!is_equal)),
        "in" => return is_member(left, right, budget).map(Value::Bool),
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return apply_arithmetic(operator, left, right, budget),
    };
    budget.charge(left.get_weight().min(right.get_weight()))?;
    compare(left, right).map(|order| Value::Bool(is_ordered(order)))
}

/// Fails because no overload accepts the `operands`, which only a dynamic type allows.
pub(super) fn fail_overload<T>(operands: &[&Value]) -> Outcome<T> {
    match operands.iter().any(|operand| matches!(operand, Value::Opaque)) {
        true => fail_unsupported("the use of this value"),
        false => fail("an operand has the wrong type"),
    }
}

pub(super) fn compare(left: &Value, right: &Value) -> Outcome<Ordering> {
    use Value as V;
    let to_float = |value: &Value| match value {
        V::Int(number) => Some(*number as f64),
        V::Uint(number) => Some(*number as f64),
        V::Double(number) => Some(*number),
        _ => None,
    };
    Ok(match (left, right) {
        (V::Bool(a), V::Bool(b)) => a.cmp(b),
        (V::Int(a), V::Int(b)) | (V::Duration(a), V::Duration(b)) => a.cmp(b),
        (V::Uint(a), V::Uint(b)) => a.cmp(b),
        (V::Int(a), V::Uint(b)) => i128::from(*a).cmp(&i128::from(*b)),
        (V::Uint(a), V::Int(b)) => i128::from(*a).cmp(&i128::from(*b)),
        (V::String(a), V::String(b)) => a.cmp(b),
        (V::Bytes(a), V::Bytes(b)) => a.cmp(b),
        (V::Timestamp(a), V::Timestamp(b)) => a.cmp(b),
        _ => match to_float(left).zip(to_float(right)) {
            Some((a, b)) => return a.partial_cmp(&b).map_or(fail("NaN cannot be ordered"), Ok),
            None => return fail_overload(&[left, right]),
        },
    })
}

pub(super) fn is_equal(left: &Value, right: &Value, budget: &mut Budget) -> Outcome<bool> {
    use Value as V;
    budget.charge(1)?;
    Ok(match (left, right) {
        (V::Opaque, _) | (_, V::Opaque) => return fail_overload(&[left, right]),
        (V::List(a), V::List(b)) => is_equal_list(a, b, budget)?,
        (V::Map(a), V::Map(b)) => is_equal_map(a, b, budget)?,
        (V::Optional(Some(a)), V::Optional(Some(b))) => is_equal(a, b, budget)?,
        (V::Null, V::Null) | (V::Optional(None), V::Optional(None)) => true,
        (V::Type(a), V::Type(b)) => a == b,
        (V::Ip(a), V::Ip(b)) => a == b,
        (V::Cidr(a, a_length), V::Cidr(b, b_length)) => (a, a_length) == (b, b_length),
        (V::Quantity(a, _), V::Quantity(b, _)) => a == b,
        (V::Format(a), V::Format(b)) => a == b,
        (V::Url(_), V::Url(_)) => return fail_unsupported("equality of URLs"),
        _ => {
            budget.charge(left.get_weight().min(right.get_weight()) - 1)?;
            match (left, right) {
                (V::Semver(a), V::Semver(b)) => a.cmp_precedence(b).is_eq(),
                _ => compare(left, right).is_ok_and(Ordering::is_eq),
            }
        }
    })
}

/// The left operand decides whether the order of the items matters.
fn is_equal_list(left: &List, right: &List, budget: &mut Budget) -> Outcome<bool> {
    if left.items.len() != right.items.len() {
        return Ok(false);
    }
    for (a, b) in left.items.iter().zip(&right.items) {
        if is_equal(a, b, budget)? {
            continue;
        }
        if left.kind == ListKind::Ordered || !contains_all(&left.items, &right.items, budget)? {
            return Ok(false);
        }
        return match contains_all(&right.items, &left.items, budget)? {
            true => Ok(true),
            false => fail_unsupported("equality of a set and a list with duplicates"),
        };
    }
    Ok(true)
}

fn is_equal_map(left: &Map, right: &Map, budget: &mut Budget) -> Outcome<bool> {
    if left.entries.len() != right.entries.len() {
        return Ok(false);
    }
    for ((a_key, a), (b_key, b)) in left.entries.iter().zip(&right.entries) {
        let [a_key, b_key] = [a_key, b_key].map(|key| Value::from(key.clone()));
        if !is_equal(&a_key, &b_key, budget)? || !is_equal(a, b, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The position in `items` of the first one that equals `expected`.
pub(super) fn find_item<'a>(
    items: impl IntoIterator<Item = &'a Value>,
    expected: &Value,
    budget: &mut Budget,
) -> Outcome<Option<usize>> {
    for (index, item) in items.into_iter().enumerate() {
        if is_equal(item, expected, budget)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

pub(super) fn contains_all(
    items: &[Value],
    subset: &[Value],
    budget: &mut Budget,
) -> Outcome<bool> {
    for expected in subset {
        if find_item(items, expected, budget)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Appends each of `candidates` that `items` does not contain yet.
pub(super) fn append_distinct(
    items: &mut Vec<Value>,
    candidates: &[Value],
    budget: &mut Budget,
) -> Outcome<()> {
    for candidate in candidates {
        if find_item(&*items, candidate, budget)?.is_none() {
            items.push(candidate.clone());
        }
    }
    Ok(())
}

fn is_member(element: &Value, container: &Value, budget: &mut Budget) -> Outcome<bool> {
    match container {
        Value::List(list) => Ok(find_item(&list.items, element, budget)?.is_some()),
        _ => Ok(find_member(container, element, budget)?.is_some()),
    }
}

/// The item or entry of `container` at `key`.
pub(super) fn find_member(
    container: &Value,
    key: &Value,
    budget: &mut Budget,
) -> Outcome<Option<Value>> {
    budget.charge(key.get_weight())?;
    let member = match (container, key) {
        (Value::List(list), Value::Int(index)) => {
            usize::try_from(*index).ok().and_then(|index| list.items.get(index))
        }
        (Value::List(_), _) => return fail_unsupported("a list index that is not an int"),
        (Value::Map(map), Value::String(name)) if map.is_object => {
            let name =
                if name.contains("__") { unescape_property(name).into() } else { name.clone() };
            map.entries.get(&Key::String(name)).filter(|member| !matches!(member, Value::Null))
        }
        (Value::Map(map), _) => map.entries.get(&key.to_key()?),
        _ => return fail_overload(&[container]),
    };
    Ok(member.cloned())
}

fn apply_arithmetic(operator: &str, left: &Value, right: &Value, budget: &mut Budget) -> Outcome {
    use Value as V;
    let result = match (left, operator, right) {
        (V::Int(i64::MIN), "%", V::Int(-1)) => None,
        (V::Int(a), _, V::Int(b)) => compute_integer(operator, *a, *b).map(V::Int),
        (V::Uint(a), _, V::Uint(b)) => compute_integer(operator, *a, *b).map(V::Uint),
        (V::Double(a), "+", V::Double(b)) => Some(V::Double(a + b)),
        (V::Double(a), "-", V::Double(b)) => Some(V::Double(a - b)),
        (V::Double(a), "*", V::Double(b)) => Some(V::Double(a * b)),
        (V::Double(a), "/", V::Double(b)) => Some(V::Double(a / b)),
        (V::Duration(a), "+" | "-", V::Duration(b)) => {
            compute_integer(operator, *a, *b).map(V::Duration)
        }
        (V::Timestamp(a), "-", V::Timestamp(b)) => (a - b).try_into().ok().map(V::Duration),
        (V::Timestamp(a), "-", V::Duration(b)) => create_timestamp(a - i128::from(*b)),
        (V::Timestamp(a), "+", V::Duration(b)) | (V::Duration(b), "+", V::Timestamp(a)) => {
            create_timestamp(a + i128::from(*b))
        }
        (_, "+", _) => return concatenate(left, right, budget),
        _ => return fail_overload(&[left, right]),
    };
    result.map_or(fail("overflow or division by zero"), Ok)
}

fn compute_integer<T: Into<i128> + TryFrom<i128>>(operator: &str, left: T, right: T) -> Option<T> {
    let (left, right): (i128, i128) = (left.into(), right.into());
    let result = match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        _ => left.checked_rem(right),
    };
    result?.try_into().ok()
}

/// The timestamp of `nanoseconds` since the Unix epoch, if it is in CEL's range.
pub(super) fn create_timestamp(nanoseconds: i128) -> Option<Value> {
    let seconds = nanoseconds.div_euclid(1_000_000_000);
    TIMESTAMP_RANGE.contains(&seconds).then_some(Value::Timestamp(nanoseconds))
}

fn concatenate(left: &Value, right: &Value, budget: &mut Budget) -> Outcome {
    budget.charge(left.get_weight().saturating_add(right.get_weight()))?;
    match (left, right) {
        (Value::String(a), Value::String(b)) => Ok([&**a, b].concat().into()),
        (Value::Bytes(a), Value::Bytes(b)) => Ok(Value::Bytes([&**a, b].concat().into())),
        (Value::List(a), Value::List(b)) => {
            let mut items = a.items.clone();
            match a.kind {
                ListKind::Ordered => items.extend_from_slice(&b.items),
                ListKind::Set => append_distinct(&mut items, &b.items, budget)?,
                ListKind::Keyed => return fail_unsupported("`+` on a list of type `map`"),
            }
            Value::create_list_of_kind(items, a.kind)
        }
        _ => fail_overload(&[left, right]),
    }
}

/// The property that a rule names as `escaped`: `a__dash__b` is `a-b`, and `__in__` is `in`.
fn unescape_property(escaped: &str) -> String {
    let (mut name, mut rest) = (String::new(), escaped);
    while let Some((before, tail)) = rest.split_once("__") {
        let word =
            tail.split_once("__").filter(|(word, _)| !word.is_empty() && !word.contains('_'));
        let (replacement, after) = match word {
            Some(("underscores", after)) => ("__", after),
            Some(("dot", after)) => (".", after),
            Some(("dash", after)) => ("-", after),
            Some(("slash", after)) => ("/", after),
            Some(reserved_word) => reserved_word,
            None => ("_", &rest[before.len() + 1..]),
        };
        name.extend([before, replacement]);
        rest = after;
    }
    name + rest
}
