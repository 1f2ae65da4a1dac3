//! The edits that builder methods make.

use std::collections::BTreeMap;
use std::mem;

use super::arg::{Arg, Value};
use super::field_slot::{FieldSlot, Wrapper};
use super::many::Many;
use super::traits::Builder;
use crate::path::Path;
use crate::problem::Problem;
use crate::reflect::{
    Extra, FieldValue, Object, Reflect, ValueRef, create_unset, reserve_initial_capacity,
};
use crate::scalar::Nullable;

/// Passes `value` to a builder closure, and returns the closure's result.
#[inline]
fn apply_closure<B: Builder, R: Value<B::Target>>(
    value: B::Target,
    f: impl FnOnce(B) -> R,
) -> B::Target {
    f(B::from_value(value)).into_value()
}

/// Changes a list or a map, which is created if absent.
#[inline]
fn update_collection<C: FieldValue>(
    mut slot: impl FieldSlot<Stored: Wrapper<C>>,
    change: impl FnOnce(&mut C),
) {
    slot.update(|mut collection| {
        change(&mut collection);
        collection
    });
}

#[doc(hidden)]
#[inline]
pub fn set<T>(mut slot: impl FieldSlot<Stored: Wrapper<T>>, value: impl Arg<T>) {
    slot.store(value.into_arg().map(Wrapper::wrap));
}

#[doc(hidden)]
#[inline]
pub fn set_null<T>(mut slot: impl FieldSlot<Stored = Nullable<T>>) {
    slot.store(Some(Nullable::Null));
}

#[doc(hidden)]
#[inline]
pub fn replace<C, M>(mut slot: impl FieldSlot<Stored: Wrapper<C>>, items: impl Many<C, M>) {
    slot.store(items.into_many().map(Wrapper::wrap));
}

#[doc(hidden)]
#[inline]
pub fn edit<B: Builder, R: Value<B::Target>>(
    mut slot: impl FieldSlot<Stored: Wrapper<B::Target>>,
    f: impl FnOnce(B) -> R,
) {
    slot.update(|value| apply_closure(value, f));
}

#[doc(hidden)]
#[inline]
pub fn push<T: FieldValue>(slot: impl FieldSlot<Stored: Wrapper<Vec<T>>>, item: impl Arg<T>) {
    if let Some(item) = item.into_arg() {
        update_collection(slot, |list| reserve_initial_capacity(list).push(item));
    }
}

#[doc(hidden)]
#[inline]
pub fn add<B: Builder, R: Value<B::Target>>(
    slot: impl FieldSlot<Stored: Wrapper<Vec<B::Target>>>,
    f: impl FnOnce(B) -> R,
) {
    push::<B::Target>(slot, Some(apply_closure(create_unset(), f)));
}

#[doc(hidden)]
#[inline]
pub fn insert<T: FieldValue>(
    slot: impl FieldSlot<Stored: Wrapper<BTreeMap<String, T>>>,
    key: impl Into<String>,
    value: impl Arg<T>,
) {
    let key = key.into();
    match value.into_arg() {
        Some(value) => update_collection(slot, |map| drop(map.insert(key, value))),
        None => remove(slot, &key),
    }
}

#[doc(hidden)]
#[inline]
pub fn remove<T>(mut slot: impl FieldSlot<Stored: Wrapper<BTreeMap<String, T>>>, key: &str) {
    if let Some(map) = slot.get_stored().and_then(Wrapper::get_mut) {
        map.remove(key);
    }
}

#[doc(hidden)]
pub fn edit_entry<B: Builder, R: Value<B::Target>>(
    slot: impl FieldSlot<Stored: Wrapper<BTreeMap<String, B::Target>>>,
    key: impl Into<String>,
    f: impl FnOnce(B) -> R,
) {
    update_collection(slot, |map| {
        let key = key.into();
        let edited = apply_closure(map.remove(&key).unwrap_or_else(create_unset), f);
        map.insert(key, edited);
    });
}

/// The field name and the value by which a builder finds an item of a list.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Key<'a> {
    String(&'static str, &'a str),
    Integer(&'static str, i64),
}

impl<'a> Key<'a> {
    #[inline]
    fn into_parts(self) -> (&'static str, ValueRef<'a>) {
        match self {
            Key::String(field, value) => (field, ValueRef::Str(value)),
            Key::Integer(field, value) => (field, ValueRef::Int(value)),
        }
    }

    #[inline]
    fn matches_item(self, item: &dyn Object) -> bool {
        let (field, value) = self.into_parts();
        item.get_field(field) == Some(value)
    }
}

/// A keyed list, independent of how it is stored.
pub trait KeyedList<T> {
    fn get_items_mut(&mut self) -> Option<&mut Vec<T>>;
}

impl<T, W: Wrapper<Vec<T>>> KeyedList<T> for Option<W> {
    fn get_items_mut(&mut self) -> Option<&mut Vec<T>> {
        self.as_mut()?.get_mut()
    }
}

impl<T> KeyedList<T> for Vec<T> {
    fn get_items_mut(&mut self) -> Option<&mut Vec<T>> {
        Some(self)
    }
}

impl<T> KeyedList<T> for Nullable<Vec<T>> {
    fn get_items_mut(&mut self) -> Option<&mut Vec<T>> {
        self.value_mut()
    }
}

#[doc(hidden)]
pub fn edit_item<B: Builder, R: Value<B::Target>>(
    (name, list): (&str, &mut impl KeyedList<B::Target>),
    extra: &mut Extra,
    key: Key<'_>,
    f: impl FnOnce(B) -> R,
) {
    let items = list.get_items_mut().into_iter().flatten();
    let mut matches = items.filter(|item| key.matches_item(item.as_object()));
    let match_count = match (matches.next(), matches.next()) {
        (Some(item), None) => return *item = apply_closure(mem::take(item), f),
        (None, _) => "no",
        (Some(_), Some(_)) => "more than one",
    };
    let (field, value) = key.into_parts();
    let message = format!("cannot edit: {match_count} item has {field} {value:?}");
    extra.defer_problem(Problem::from_builder(Path::default().key(name), message));
}

#[doc(hidden)]
pub fn remove_items<T: Reflect>(mut slot: impl FieldSlot<Stored: Wrapper<Vec<T>>>, key: Key<'_>) {
    if let Some(items) = slot.get_stored().and_then(Wrapper::get_mut) {
        items.retain(|item| !key.matches_item(item.as_object()));
    }
}
