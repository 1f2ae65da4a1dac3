//! Functions on lists and sets.

use std::cmp::Ordering;

use super::require;
use crate::crd::cel::budget::Budget;
use crate::crd::cel::operators::{append_distinct, apply_binary, compare, contains_all, find_item};
use crate::crd::cel::value::{BYTES_PER_COST_UNIT, Outcome, Value, fail};

pub(super) fn call_function(
    name: &str,
    arguments: &[Value],
    budget: &mut Budget,
) -> Option<Outcome> {
    if let ("lists.range", [Value::Int(count @ 0..)]) = (name, arguments) {
        let create_range = |()| Value::create_list((0..*count).map(Value::Int).collect());
        return Some(budget.charge(count.unsigned_abs()).and_then(create_range));
    }
    let [Value::List(list), arguments @ ..] = arguments else { return None };
    let items = &list.items[..];
    let convert_index = |index: Option<usize>| index.map_or(Value::Int(-1), Value::from);
    Some(match (name, arguments) {
        ("isSorted", []) => is_sorted(items).map(Value::Bool),
        ("min", []) => find_extreme(items, Ordering::Less),
        ("max", []) => find_extreme(items, Ordering::Greater),
        ("sum", []) => compute_sum(items, budget)?,
        ("indexOf", [item]) => find_item(items, item, budget).map(convert_index),
        ("lastIndexOf", [item]) => find_item(items.iter().rev(), item, budget)
            .map(|offset| convert_index(offset.map(|offset| items.len() - 1 - offset))),
        ("join", []) => join_strings(items, "", budget)?,
        ("join", [Value::String(separator)]) => join_strings(items, separator, budget)?,
        ("first", []) => Value::create_optional(items.first().cloned()),
        ("last", []) => Value::create_optional(items.last().cloned()),
        ("reverse", []) => Value::create_list(items.iter().rev().cloned().collect()),
        ("sort", []) => sort_by_key(items.iter().map(|v| (v.clone(), v.clone())).collect(), budget),
        ("flatten", []) => Value::create_list(flatten_items(items, 1)),
        ("flatten", [Value::Int(depth @ 0..)]) => Value::create_list(flatten_items(items, *depth)),
        ("distinct", []) => {
            let mut distinct = Vec::new();
            append_distinct(&mut distinct, items, budget)
                .and_then(|()| Value::create_list(distinct))
        }
        ("slice", [Value::Int(start), Value::Int(end)]) => {
            let range = usize::try_from(*start).ok().zip(usize::try_from(*end).ok());
            match range.and_then(|(start, end)| items.get(start..end)) {
                Some(slice) => Value::create_list(slice.to_vec()),
                None => fail("a slice is out of range"),
            }
        }
        (_, [Value::List(other)]) => {
            compare_sets(name, items, &other.items, budget)?.map(Value::Bool)
        }
        _ => return None,
    })
}

fn compare_sets(
    name: &str,
    left: &[Value],
    right: &[Value],
    budget: &mut Budget,
) -> Option<Outcome<bool>> {
    Some(match name {
        "sets.contains" => contains_all(left, right, budget),
        "sets.equivalent" => contains_all(left, right, budget)
            .and_then(|is_superset| Ok(is_superset && contains_all(right, left, budget)?)),
        "sets.intersects" => right.iter().try_fold(false, |is_found, item| {
            Ok(is_found || find_item(left, item, budget)?.is_some())
        }),
        _ => return None,
    })
}

fn is_sorted(items: &[Value]) -> Outcome<bool> {
    let check_pair =
        |is_sorted, pair: &[Value]| Ok(is_sorted && compare(&pair[0], &pair[1])?.is_le());
    items.windows(2).try_fold(true, check_pair)
}

/// The first item that no other exceeds in the `direction`.
fn find_extreme(items: &[Value], direction: Ordering) -> Outcome {
    let mut extreme = items.first();
    for item in items {
        if extreme.map(|extreme| compare(item, extreme)).transpose()? == Some(direction) {
            extreme = Some(item);
        }
    }
    require(extreme.cloned(), "an empty list has no minimum or maximum")
}

/// The sum of an empty list depends on its static type, which is unknown here.
fn compute_sum(items: &[Value], budget: &mut Budget) -> Option<Outcome> {
    let (first, rest) = items.split_first()?;
    Some(rest.iter().try_fold(first.clone(), |sum, item| apply_binary("+", &sum, item, budget)))
}

fn join_strings(items: &[Value], separator: &str, budget: &mut Budget) -> Option<Outcome> {
    let parts = items.iter().map(|item| match item {
        Value::String(text) => Some(&**text),
        _ => None,
    });
    let parts = parts.collect::<Option<Vec<&str>>>()?;
    let cost = parts.len().saturating_mul(separator.len()) / BYTES_PER_COST_UNIT;
    Some(budget.charge(cost as u64).map(|()| parts.join(separator).into()))
}

fn flatten_items(items: &[Value], depth: i64) -> Vec<Value> {
    let flatten_item = |item: &Value| match item {
        Value::List(list) if depth > 0 => flatten_items(&list.items, depth - 1),
        _ => vec![item.clone()],
    };
    items.iter().flat_map(flatten_item).collect()
}

/// The list of the second value of each pair, in the order of the first.
pub(in crate::crd::cel) fn sort_by_key(
    mut pairs: Vec<(Value, Value)>,
    budget: &mut Budget,
) -> Outcome {
    let log_length = u64::from(pairs.len().checked_ilog2().unwrap_or(0));
    for (key, _) in &pairs {
        budget.charge(key.get_weight().saturating_mul(log_length))?;
        // The order is total only among keys of one type, and without NaN.
        compare(key, key)?;
        if std::mem::discriminant(key) != std::mem::discriminant(&pairs[0].0) {
            return fail("the items to sort have different types");
        }
    }
    pairs.sort_by(|a, b| compare(&a.0, &b.0).unwrap_or(Ordering::Equal));
    Value::create_list(pairs.into_iter().map(|(_, value)| value).collect())
}
