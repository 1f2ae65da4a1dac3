//! Which values apply merges, and the keys that identify the items of a keyed list or a set.

use std::collections::HashMap;

use crate::reflect::{List, ValueRef};
use crate::shape::{Field, Flags, ListType, Ty};

pub(crate) struct ItemKey {
    /// The key as `managedFields` writes it: a JSON object of the key fields in alphabetical order,
    /// or the JSON value of a set's item.
    pub(crate) text: String,
    /// A key field that is unset and has no default.
    pub(crate) missing: Option<&'static str>,
}

#[inline]
pub(crate) fn compute_item_key(element: &Ty, list_type: ListType, item: ValueRef<'_>) -> ItemKey {
    let (mut json, mut missing) = (Vec::with_capacity(64), None);
    match list_type {
        ListType::Keyed(names) if names.is_sorted() => {
            missing = write_key_fields(&mut json, element, names, item);
        }
        ListType::Keyed(names) => {
            let mut names = names.to_vec();
            names.sort_unstable();
            missing = write_key_fields(&mut json, element, &names, item);
        }
        ListType::Set | ListType::Atomic => write_json(&mut json, item),
    }
    ItemKey { text: String::from_utf8(json).unwrap_or_default(), missing }
}

/// Writes the key fields of `item` as a JSON object, and returns the first one that has no value.
#[inline]
fn write_key_fields(
    json: &mut Vec<u8>,
    element: &Ty,
    names: &[&'static str],
    item: ValueRef<'_>,
) -> Option<&'static str> {
    let mut missing = None;
    json.push(b'{');
    for &name in names {
        let value = item.get_member(name).unwrap_json();
        let default = matches!(value, ValueRef::Absent | ValueRef::Null)
            .then(|| element.member(name).1.map_or("", |field| field.default));
        if default == Some("") {
            missing = missing.or(Some(name));
            continue;
        }
        write_json(json, ValueRef::Str(name));
        json.push(b':');
        match default {
            Some(default) => json.extend(default.as_bytes()),
            None => write_json(json, value),
        }
        json.push(b',');
    }
    json.pop_if(|last| *last == b',');
    json.push(b'}');
    missing
}

#[inline]
fn write_json(json: &mut Vec<u8>, value: ValueRef<'_>) {
    // Writing to a `Vec` fails only for a malformed field set, which is never a key.
    let _ = serde_json::to_writer(json, &value);
}

/// Returns how many leading items of both lists have identical keys. It does not allocate.
#[inline]
pub(crate) fn count_aligned_items(
    element: &Ty,
    list_type: ListType,
    left: &dyn List,
    right: &dyn List,
) -> usize {
    let shape = element.shape();
    let is_aligned = |(left, right): &(ValueRef<'_>, ValueRef<'_>)| match (left, right, list_type) {
        (ValueRef::Object(left), ValueRef::Object(right), ListType::Keyed(names)) => {
            names.iter().all(|name| match shape.and_then(|shape| shape.find_field_index(name)) {
                Some(index) => left.get_field_by_index(index) == right.get_field_by_index(index),
                None => false,
            })
        }
        (.., ListType::Keyed(names)) => {
            names.iter().all(|name| left.get_member(name) == right.get_member(name))
        }
        _ => left == right,
    };
    left.iter().zip(right.iter()).take_while(is_aligned).count()
}

/// Returns, for each item of `right`, the index of the item of `left` with the same key. Items
/// that repeat a key are matched in order.
#[inline]
pub(crate) fn match_items_by_key(
    element: &Ty,
    list_type: ListType,
    left: &dyn List,
    right: &dyn List,
) -> Vec<Option<usize>> {
    let aligned_count = count_aligned_items(element, list_type, left, right);
    let mut matched_indexes = Vec::from_iter((0..aligned_count).map(Some));
    if right.get_item(aligned_count).is_absent() {
        return matched_indexes;
    }
    let format_key = |item| compute_item_key(element, list_type, item).text;
    let mut left_indexes = HashMap::<String, Vec<usize>>::new();
    for index in (aligned_count..left.iter().count()).rev() {
        left_indexes.entry(format_key(left.get_item(index))).or_default().push(index);
    }
    let remaining_items = right.iter().skip(aligned_count);
    matched_indexes
        .extend(remaining_items.map(|item| left_indexes.get_mut(&format_key(item))?.pop()));
    matched_indexes
}

/// Whether apply replaces a value of type `ty` in `field` instead of merging it.
#[inline]
pub(crate) fn is_atomic(ty: &Ty, field: Option<&Field>) -> bool {
    field.is_some_and(|field| field.flags.intersects(Flags::ATOMIC))
        || match ty.non_null() {
            Ty::Object(shape) => shape.get().flags.intersects(Flags::ATOMIC),
            Ty::Map(_) | Ty::Any => false,
            Ty::List(_, list_type) => matches!(list_type, ListType::Atomic),
            _ => true,
        }
}
