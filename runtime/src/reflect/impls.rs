//! The reflection traits for scalars, collections and boxes.

use std::collections::BTreeMap;

use serde_json::Value;

use super::value::{
    FieldMutVisitor, FieldValue, FieldVisitor, Header, List, Map, MapMut, NullableMut, Object,
    Reflect, ValueMut, ValueRef,
};
use crate::scalar::{ByteString, FieldsV1, IntOrString, MicroTime, Nullable, Quantity, Time};
use crate::shape::Shape;

macro_rules! impl_field_value {
    ($($([$($generics:tt)*])? for $ty:ty: |$this:ident| $as_ref:expr, $as_mut:expr;)*) => {$(
        impl $(<$($generics)*>)? FieldValue for $ty {
            #[inline]
            fn create_empty(_: bool) -> Self {
                Self::default()
            }

            #[inline]
            fn as_value_ref(&self) -> ValueRef<'_> {
                let $this = self;
                $as_ref
            }

            #[inline]
            fn as_value_mut(&mut self) -> ValueMut<'_> {
                let $this = self;
                $as_mut
            }
        }
    )*};
}

impl_field_value! {
    for bool: |value| ValueRef::Bool(*value), ValueMut::Bool(value);
    for i32: |value| ValueRef::Int((*value).into()), ValueMut::Int32(value);
    for i64: |value| ValueRef::Int(*value), ValueMut::Int64(value);
    for u64: |value| erase_unsigned(*value), ValueMut::UInt64(value);
    for f64: |value| ValueRef::Float(*value), ValueMut::Float(value);
    for String: |value| ValueRef::Str(value), ValueMut::String(value);
    for ByteString: |value| ValueRef::Bytes(value), ValueMut::Bytes(&mut value.0);
    for Quantity: |value| ValueRef::Quantity(value), ValueMut::Quantity(&mut value.0);
    for IntOrString: |value| erase_int_or_string(value), ValueMut::IntOrString(value);
    for IntOrString<i64>: |value| erase_int_or_string(value), ValueMut::Int64OrString(value);
    for Time: |value| ValueRef::Time(*value), ValueMut::Time(&mut value.0);
    for MicroTime: |value| ValueRef::MicroTime(value), ValueMut::Time(&mut value.0);
    for FieldsV1: |value| ValueRef::FieldSet(value), ValueMut::FieldSet(value);
    for Value: |value| ValueRef::Json(value), ValueMut::Json(value);
    [T: FieldValue] for Vec<T>: |list| ValueRef::List(list), ValueMut::List(list);
    [T: FieldValue] for BTreeMap<String, T>: |map| ValueRef::Map(map), ValueMut::Map(map);
}

#[inline]
fn erase_unsigned(value: u64) -> ValueRef<'static> {
    i64::try_from(value).map_or(ValueRef::LargeInt(value), ValueRef::Int)
}

#[inline]
fn erase_int_or_string<I: Copy + Into<i64>>(value: &IntOrString<I>) -> ValueRef<'_> {
    match value {
        IntOrString::Int(number) => ValueRef::Int((*number).into()),
        IntOrString::String(string) => ValueRef::Str(string),
    }
}

impl<T: Reflect> FieldValue for T {
    #[inline]
    fn create_empty(is_unset: bool) -> Self {
        Reflect::create_empty(is_unset)
    }

    #[inline]
    fn as_value_ref(&self) -> ValueRef<'_> {
        ValueRef::Object(self.as_object())
    }

    #[inline]
    fn as_value_mut(&mut self) -> ValueMut<'_> {
        ValueMut::Object(self.as_object_mut(), T::SHAPE)
    }
}

impl<T: Reflect> Reflect for Box<T> {
    const SHAPE: &'static Shape = T::SHAPE;

    #[inline]
    fn create_empty(is_unset: bool) -> Self {
        Box::new(Reflect::create_empty(is_unset))
    }

    #[inline(always)]
    fn as_object(&self) -> &dyn Object {
        &**self
    }

    #[inline(always)]
    fn as_object_mut(&mut self) -> &mut dyn Object {
        &mut **self
    }
}

impl<T: Object> Object for Box<T> {
    #[inline]
    fn get_header(&self) -> Header<'_> {
        (**self).get_header()
    }

    #[inline]
    fn visit_fields<'a>(&'a self, visit: &mut FieldVisitor<'a, '_>) {
        (**self).visit_fields(visit);
    }

    #[inline]
    fn visit_fields_mut(&mut self, visit: &mut FieldMutVisitor<'_>) {
        (**self).visit_fields_mut(visit);
    }
}

impl<T: FieldValue> FieldValue for Nullable<T> {
    #[inline]
    fn create_empty(_: bool) -> Self {
        Nullable::Null
    }

    #[inline]
    fn as_value_ref(&self) -> ValueRef<'_> {
        self.value().map_or(ValueRef::Null, T::as_value_ref)
    }

    #[inline]
    fn as_value_mut(&mut self) -> ValueMut<'_> {
        ValueMut::Nullable(self)
    }
}

impl<T: FieldValue> NullableMut for Nullable<T> {
    #[inline]
    fn get_or_insert(&mut self) -> ValueMut<'_> {
        self.get_or_insert_with(|| T::create_empty(true)).as_value_mut()
    }
}

impl<T: FieldValue> List for Vec<T> {
    #[inline]
    fn get_item(&self, index: usize) -> ValueRef<'_> {
        let items: &[T] = self;
        if index < items.len() { items[index].as_value_ref() } else { ValueRef::Absent }
    }

    #[inline]
    fn push_unset(&mut self) -> ValueMut<'_> {
        reserve_initial_capacity(self).push_mut(T::create_empty(true)).as_value_mut()
    }
}

/// Returns how many items fit in 256 bytes, from 1 to 6. Reallocation is slow, but so is the
/// capacity of 4 that `push` would allocate, because most lists of large structs have one item.
const fn compute_initial_capacity(item_size: usize) -> usize {
    match 256usize.checked_div(item_size) {
        Some(0) | None => 1,
        Some(item_count @ ..6) => item_count,
        Some(_) => 6,
    }
}

/// Allocates the initial capacity for `T` if `list` has zero capacity.
#[inline(always)]
pub(crate) fn reserve_initial_capacity<T>(list: &mut Vec<T>) -> &mut Vec<T> {
    if list.capacity() == 0 {
        *list = Vec::with_capacity(const { compute_initial_capacity(size_of::<T>()) });
    }
    list
}

macro_rules! impl_map {
    ($([$($generics:tt)*] $ty:ty),*) => {$(
        impl<$($generics)*> Map for $ty {
            #[inline]
            fn len(&self) -> usize {
                <$ty>::len(self)
            }

            #[inline]
            fn get_value(&self, key: &str) -> ValueRef<'_> {
                match self.get(key) {
                    Some(value) => value.as_value_ref(),
                    None => ValueRef::Absent,
                }
            }

            #[inline]
            fn for_each_entry<'a>(&'a self, visit: &mut dyn FnMut(&'a str, ValueRef<'a>)) {
                for (key, value) in self {
                    visit(key, value.as_value_ref());
                }
            }
        }
    )*};
}

impl_map!([T: FieldValue] BTreeMap<String, T>, [] serde_json::Map<String, Value>);

impl MapMut for serde_json::Map<String, Value> {
    #[inline]
    fn insert_unset(&mut self, key: String) -> ValueMut<'_> {
        let value = self.entry(key).or_insert(Value::Null);
        *value = Value::Null;
        ValueMut::Json(value)
    }
}

impl<T: FieldValue> MapMut for BTreeMap<String, T> {
    #[inline]
    fn insert_unset(&mut self, key: String) -> ValueMut<'_> {
        self.entry(key).insert_entry(T::create_empty(true)).into_mut().as_value_mut()
    }
}
