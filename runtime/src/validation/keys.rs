//! A check without allocation that a short list has no missing or duplicate key.

use serde_json::Value;

use crate::reflect::{List, ValueRef};
use crate::shape::{ListType, Ty};

const MAX_ITEM_COUNT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Scalar<'a> {
    Integer(i64),
    Str(&'a str),
}

/// Whether the items of `list` are known to have complete and distinct keys. It compares only
/// the one key field that has no default, so `false` means that the full keys must be compared.
#[inline]
pub(super) fn has_distinct_keys(element: &Ty, list_type: ListType, list: &dyn List) -> bool {
    let key_name = match list_type {
        ListType::Keyed(names) => {
            let has_no_default =
                |name: &&&str| element.member(name).1.is_none_or(|f| f.default.is_empty());
            let mut names = names.iter().filter(has_no_default);
            let (Some(name), None) = (names.next(), names.next()) else { return false };
            Some(*name)
        }
        ListType::Set | ListType::Atomic => None,
    };
    let mut keys = [None; MAX_ITEM_COUNT];
    list.iter().enumerate().all(|(index, item)| {
        let key = get_scalar(item, key_name);
        let is_new = index < MAX_ITEM_COUNT && key.is_some() && !keys[..index].contains(&key);
        keys[index % MAX_ITEM_COUNT] = key;
        is_new
    })
}

/// The field `name` of `item`, or else `item` itself, if it is an integer or a string.
#[inline]
fn get_scalar<'a>(item: ValueRef<'a>, name: Option<&str>) -> Option<Scalar<'a>> {
    match (item, name) {
        (ValueRef::Object(object), Some(name)) => get_scalar(object.get_field(name)?, None),
        (ValueRef::Json(json), Some(name)) => get_scalar(ValueRef::Json(json.get(name)?), None),
        (ValueRef::Int(number), None) => Some(Scalar::Integer(number)),
        (ValueRef::Str(text), None) => Some(Scalar::Str(text)),
        (ValueRef::Json(Value::String(text)), None) => Some(Scalar::Str(text)),
        (ValueRef::Json(json), None) => json.as_i64().map(Scalar::Integer),
        _ => None,
    }
}
