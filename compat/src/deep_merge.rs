//! k8s-openapi's `DeepMerge`. All structs share one implementation over their shape tables.

use kubesmith::shape::{Field, Flags, ListType, PatchStrategy, Ty};
use kubesmith::{Json, Reflect, serde_json};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::merge_strategies::list;

/// Merges one value into another, by the rules of k8s-openapi.
///
/// Structs are merged field by field, maps by key, and lists as their schema says. `None` changes
/// nothing, and any other scalar replaces the current one. Unlike in `kubesmith::apply::merge`,
/// that includes a required field that a literal left to `Default`.
pub trait DeepMerge {
    /// Merges `other` into `self`.
    fn merge_from(&mut self, other: Self);
}

macro_rules! impl_replacing_merge {
    ($($ty:ty),*) => {$(
        impl DeepMerge for $ty {
            fn merge_from(&mut self, other: Self) {
                *self = other;
            }
        }
    )*};
}

impl_replacing_merge!(bool, i32, i64, f64, String, jiff::Timestamp, kubesmith::ByteString);
impl_replacing_merge!(kubesmith::IntOrString, kubesmith::Quantity);
impl_replacing_merge!(kubesmith::MicroTime, kubesmith::Time);

impl<T: DeepMerge> DeepMerge for Box<T> {
    fn merge_from(&mut self, other: Self) {
        T::merge_from(self, *other);
    }
}

impl<T: DeepMerge> DeepMerge for Option<T> {
    fn merge_from(&mut self, other: Self) {
        match (self.as_mut(), other) {
            (Some(current), Some(other)) => current.merge_from(other),
            (None, other) => *self = other,
            (Some(_), None) => {}
        }
    }
}

impl DeepMerge for Json {
    /// Applies `other` as a JSON merge patch, in which null removes a key.
    fn merge_from(&mut self, other: Self) {
        merge_json(&Ty::Any, None, self, other);
    }
}

impl DeepMerge for kubesmith::FieldsV1 {
    fn merge_from(&mut self, other: Self) {
        merge_as_json(&Ty::Any, self, other);
    }
}

pub(crate) fn merge_struct<T: Reflect + Serialize + DeserializeOwned>(current: &mut T, other: T) {
    merge_as_json(&T::SHAPE.into(), current, other);
}

fn merge_as_json<T: Serialize + DeserializeOwned>(ty: &Ty, current: &mut T, other: T) {
    let merged = serde_json::to_value(&*current).and_then(|mut merged| {
        merge_json(ty, None, &mut merged, serde_json::to_value(&other)?);
        serde_json::from_value(merged)
    });
    // Only a `FieldsV1` that is no JSON object, or exceeds the nesting limit, fails to convert.
    *current = merged.unwrap_or(other);
}

fn merge_json(ty: &Ty, field: Option<&Field>, current: &mut Json, other: Json) {
    let is_atomic_map = matches!(ty, Ty::Map(_))
        && field.is_some_and(|field| field.flags.intersects(Flags::ATOMIC));
    match (current, other) {
        (Json::Object(members), Json::Object(other_members)) if !is_atomic_map => {
            for (key, other) in other_members {
                let (ty, field) = ty.member(&key);
                match other {
                    Json::Null => drop(members.remove(&key)),
                    _ => merge_json(ty, field, members.entry(key).or_insert(Json::Null), other),
                }
            }
        }
        (Json::Array(items), Json::Array(other_items)) => merge_list(ty, field, items, other_items),
        (current, other) => *current = other,
    }
}

fn merge_list(ty: &Ty, field: Option<&Field>, items: &mut Vec<Json>, other_items: Vec<Json>) {
    let Ty::List(item_type, list_type) = ty else { return *items = other_items };
    // k8s-openapi prefers the key of a strategic merge patch to those of server-side apply.
    let list_type = match field.map(|field| field.patch_strategy) {
        Some(PatchStrategy::Merge(list_type)) => list_type,
        _ => *list_type,
    };
    match list_type {
        // The schema calls this list atomic, but k8s-openapi merges it by name.
        _ if field.is_some_and(|field| field.name == "volumeClaimTemplates") => {
            let has_same_name = |a: &Json, b: &Json| a["metadata"]["name"] == b["metadata"]["name"];
            merge_keyed_list(item_type, has_same_name, items, other_items);
        }
        ListType::Keyed(keys) => {
            let has_same_key = |a: &Json, b: &Json| keys.iter().all(|key| a[key] == b[key]);
            merge_keyed_list(item_type, has_same_key, items, other_items);
        }
        ListType::Set => list::set(items, other_items),
        ListType::Atomic => *items = other_items,
    }
}

fn merge_keyed_list(
    item_type: &Ty,
    has_same_key: impl Fn(&Json, &Json) -> bool,
    items: &mut Vec<Json>,
    other_items: Vec<Json>,
) {
    for other in other_items {
        match items.iter_mut().find(|item| has_same_key(item, &other)) {
            Some(item) => merge_json(item_type, None, item, other),
            None => items.push(other),
        }
    }
}
