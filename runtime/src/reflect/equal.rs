//! Equality: two values are equal when they serialize to the same document.
//!
//! A generated `PartialEq` compares the fields directly, and calls these functions for what field
//! values do not show: presence bits, unknown fields and the type keys of nested resources.

use super::access::{erase, erase_struct};
use super::extra::Extra;
use super::value::{FieldValue, Object, Reflect, ValueRef};

/// Whether two structs with equal field values also have equal `_extra` fields.
#[inline(always)]
pub fn is_extra_equal<T: Reflect>(left: (&T, &Extra), right: (&T, &Extra)) -> bool {
    left.1.is_trivially_equal(right.1)
        || is_header_equal(erase_struct(left.0), erase_struct(right.0), true)
}

/// Whether neither struct serializes the non-optional field `name`. Two unset structs can differ in
/// their presence bits.
#[inline(always)]
pub fn is_unset_in_both<T: Reflect>(left: &T, right: &T, name: &str) -> bool {
    erase_struct(left).get_field(name).is_none() && erase_struct(right).get_field(name).is_none()
}

/// Compares two fields that contain resources, whose type keys `==` ignores.
#[inline]
pub fn is_nested_equal<T: FieldValue>(left: Option<&T>, right: Option<&T>) -> bool {
    left.map(erase) == right.map(erase)
}

/// Whether two structs serialize the same keys, and the same values for those that are not fields.
fn is_header_equal(left: &dyn Object, right: &dyn Object, is_root: bool) -> bool {
    let collect_presence_bits = |object: &dyn Object| {
        let mut bits = 0u64;
        object.for_each_field(|field, _| bits |= field.presence_bit.map_or(0, |bit| 1 << bit));
        bits
    };
    let (left_header, right_header) = (left.get_header(), right.get_header());
    left_header.extra.get_unknown_fields() == right_header.extra.get_unknown_fields()
        && left_header.get_type_keys(is_root) == right_header.get_type_keys(is_root)
        && collect_presence_bits(left) == collect_presence_bits(right)
}

#[inline]
fn is_object_equal(left: &dyn Object, right: &dyn Object) -> bool {
    let mut left_fields = Vec::new();
    left.visit_fields(&mut |index, value| left_fields.push((index, value)));
    let (mut remaining, mut is_equal) = (left_fields.iter(), true);
    right.visit_fields(&mut |index, value| {
        is_equal =
            is_equal && remaining.next().is_some_and(|left| left.0 == index && left.1 == value);
    });
    is_equal && remaining.next().is_none() && is_header_equal(left, right, false)
}

impl PartialEq for ValueRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (ValueRef::Absent, ValueRef::Absent) | (ValueRef::Null, ValueRef::Null) => true,
            (ValueRef::Bool(a), ValueRef::Bool(b)) => a == b,
            (ValueRef::Int(a), ValueRef::Int(b)) => a == b,
            (ValueRef::LargeInt(a), ValueRef::LargeInt(b)) => a == b,
            (ValueRef::Float(a), ValueRef::Float(b)) => a == b,
            (ValueRef::Str(a), ValueRef::Str(b)) => a == b,
            (ValueRef::Bytes(a), ValueRef::Bytes(b)) => a == b,
            (ValueRef::Quantity(a), ValueRef::Quantity(b)) => a == b,
            (ValueRef::Time(a), ValueRef::Time(b)) => a == b,
            (ValueRef::MicroTime(a), ValueRef::MicroTime(b)) => a == b,
            (ValueRef::FieldSet(a), ValueRef::FieldSet(b)) => a == b,
            (ValueRef::Json(a), ValueRef::Json(b)) => a == b,
            (ValueRef::Object(a), ValueRef::Object(b)) => is_object_equal(a, b),
            (ValueRef::List(a), ValueRef::List(b)) => a.iter().eq(b.iter()),
            (ValueRef::Map(a), ValueRef::Map(b)) => a.collect_entries() == b.collect_entries(),
            _ => false,
        }
    }
}

/// Compares the strings of two enum values. Those of the same variant have the same address.
#[inline]
pub fn is_str_equal(left: &str, right: &str) -> bool {
    std::ptr::eq(left, right) || left == right
}
