//! Merges two values as server-side apply does.
//!
//! One traversal reads both values and writes the result into an unset value, as decoding does.
//! Copying is the case in which the base is absent.

use serde_json::Value;

use crate::list_key::{count_aligned_items, is_atomic, match_items_by_key};
use crate::reflect::view::{FieldStack, zip_fields, zip_members};
use crate::reflect::{
    FieldsMut, List, MapMut, Object, Reflect, ValueMut, ValueRef, create_unset, erase, erase_mut,
};
use crate::scalar::IntOrString;
use crate::shape::presence::FROM_DEFAULT;
use crate::shape::{Field, ListType, Ty};

/// Returns `base` with everything that is set in `overrides`, as server-side apply merges them.
///
/// Structs and maps merge by key, keyed lists by item, and sets by value. An atomic value is
/// replaced. Nothing is removed. A non-optional field that a struct literal left to `Default` is
/// not an override; a zero that was decoded or passed to a builder is.
///
/// # Errors
///
/// This function does not fail.
pub fn merge<T: Reflect>(base: &T, overrides: &T) -> serde_json::Result<T> {
    Ok(merge_typed(base, overrides))
}

#[inline]
pub(crate) fn merge_typed<T: Reflect>(base: &T, overrides: &T) -> T {
    let mut merged = create_unset();
    // A larger capacity would miss the allocator's fastest cache.
    let (ty, stack) = (T::SHAPE.into(), &mut Vec::with_capacity(32));
    merge_into(erase_mut(&mut merged), &ty, None, &erase(base), &erase(overrides), stack);
    merged
}

/// Writes the merge of `base` and `overlay`, of which one may be absent, into the unset `target`.
/// The most common scalars are stored inline.
#[inline(always)]
fn merge_into<'a>(
    mut target: ValueMut<'_>,
    ty: &Ty,
    field: Option<&Field>,
    base: &ValueRef<'a>,
    overlay: &ValueRef<'a>,
    stack: &mut FieldStack<'a>,
) {
    match (&mut target, if overlay.is_absent() { base } else { overlay }) {
        (ValueMut::String(target), ValueRef::Str(value)) => **target = (*value).to_owned(),
        (ValueMut::Enum(target), ValueRef::Str(value)) => target.set_str(value),
        (ValueMut::Int32(target), ValueRef::Int(value)) => **target = *value as i32,
        (ValueMut::Bool(target), ValueRef::Bool(value)) => **target = *value,
        (ValueMut::Time(target), ValueRef::Time(value)) => **target = value.0,
        _ => merge_other_value(target, ty, field, base, overlay, stack),
    }
}

#[inline]
fn merge_other_value<'a>(
    target: ValueMut<'_>,
    ty: &Ty,
    field: Option<&Field>,
    base: &ValueRef<'a>,
    overlay: &ValueRef<'a>,
    stack: &mut FieldStack<'a>,
) {
    let (base, overlay) = match overlay {
        ValueRef::Absent => (&ValueRef::Absent, base),
        _ if is_atomic(ty, field) => (&ValueRef::Absent, overlay),
        _ => (base, overlay),
    };
    match (target, overlay) {
        (ValueMut::Object(target, _), &ValueRef::Object(overlay)) => {
            let base = if let ValueRef::Object(base) = *base { Some(base) } else { None };
            target.with_fields_mut(|fields| merge_struct(fields, base, overlay, stack));
        }
        (ValueMut::List(target), &ValueRef::List(overlay)) => {
            merge_list(target, ty, base.as_list(), overlay, stack);
        }
        (ValueMut::Map(target), _) => merge_map(target, ty, *base, *overlay, stack),
        (ValueMut::Json(target), _) if base.has_members() && overlay.has_members() => {
            let mut members = serde_json::Map::new();
            merge_map(&mut members, ty, *base, *overlay, stack);
            *target = Value::Object(members);
        }
        (ValueMut::Nullable(_), ValueRef::Null) => {}
        (ValueMut::Nullable(target), _) => {
            merge_into(target.get_or_insert(), ty, field, base, overlay, stack);
        }
        (target, _) => copy_scalar(target, *overlay),
    }
}

#[inline]
fn merge_struct<'a>(
    target: &mut FieldsMut<'_, '_>,
    base: Option<&'a dyn Object>,
    overlay: &'a dyn Object,
    stack: &mut FieldStack<'a>,
) {
    // The presence bits of the zeros that stay "left to `Default`", so that the result can be an
    // override in turn.
    let mut default_zero_bits = 0;
    let sources = [base.map(|base| base.get_extra()), Some(overlay.get_extra())];
    let has_literal = sources.iter().flatten().any(|extra| extra.intersects(FROM_DEFAULT));
    let fields = target.shape.fields;
    zip_fields(base, overlay, stack, |stack, index, base_value, mut overlay_value| {
        let field = &fields[index];
        if has_literal && let Some(bit) = field.presence_bit {
            if base.is_some() && overlay.is_left_to_default(field, *overlay_value) {
                overlay_value = &ValueRef::Absent;
            }
            let is_default_zero = match (base, overlay_value) {
                (Some(_), ValueRef::Absent) if base_value.is_absent() => return,
                (Some(base), ValueRef::Absent) => base.is_left_to_default(field, *base_value),
                _ => base.is_none() && overlay.is_left_to_default(field, *overlay_value),
            };
            default_zero_bits |= u64::from(is_default_zero) << bit;
        }
        let target = target.get_or_insert_field(index);
        merge_into(target, &field.ty, Some(field), base_value, overlay_value, stack);
    });

    let Some(extra) = &mut target.extra else { return };
    sources.into_iter().flatten().for_each(|source| extra.extend_from(source));
    extra.mark_default_zeros(default_zero_bits);
    let [base_fields, overlay_fields] = sources.map(|source| source?.get_unknown_fields());
    if base_fields.is_some() || overlay_fields.is_some() {
        let [base_fields, overlay_fields] = [base_fields, overlay_fields]
            .map(|fields| fields.map_or(ValueRef::Absent, |fields| ValueRef::Map(fields)));
        merge_map(extra.get_unknown_fields_mut(), &Ty::Any, base_fields, overlay_fields, stack);
    }
}

#[inline]
fn merge_map<'a>(
    target: &mut dyn MapMut,
    ty: &Ty,
    base: ValueRef<'a>,
    overlay: ValueRef<'a>,
    stack: &mut FieldStack<'a>,
) {
    let element = ty.element().unwrap_or(&Ty::Any);
    zip_members(base, overlay, &mut |key, _, base_value, overlay_value| {
        let target = target.insert_unset(key.to_owned());
        merge_into(target, element, None, &base_value, &overlay_value, stack);
    });
}

/// `overlay` determines the order of its own items. An item that only `base` has stays before the
/// shared item that it preceded, and before new items.
#[inline]
fn merge_list<'a>(
    target: &mut dyn List,
    ty: &Ty,
    base: Option<&'a dyn List>,
    overlay: &'a dyn List,
    stack: &mut FieldStack<'a>,
) {
    let element = ty.element().unwrap_or(&Ty::Any);
    let mut push = |base_item, overlay_item| {
        merge_into(target.push_unset(), element, None, &base_item, &overlay_item, stack);
    };
    let (Some(base), Ty::List(_, list_type @ (ListType::Keyed(_) | ListType::Set))) =
        (base, ty.non_null())
    else {
        return overlay.iter().for_each(|item| push(ValueRef::Absent, item));
    };
    let aligned_count = count_aligned_items(element, *list_type, base, overlay);
    if base.get_item(aligned_count).is_absent() {
        return overlay
            .iter()
            .enumerate()
            .for_each(|(index, item)| push(base.get_item(index), item));
    }
    let matched_indexes = match_items_by_key(element, *list_type, base, overlay);
    let mut is_pending = vec![true; base.iter().count()];
    matched_indexes.iter().flatten().for_each(|index| is_pending[*index] = false);

    let mut remaining_matches = matched_indexes.iter().flatten().copied().peekable();
    let mut cursor = 0;
    for (item, matched_index) in overlay.iter().zip(&matched_indexes) {
        let next_match = remaining_matches.peek().copied().filter(|index| *index >= cursor);
        let end = next_match.unwrap_or(is_pending.len());
        for index in (cursor..end).filter(|index| is_pending[*index]) {
            push(base.get_item(index), ValueRef::Absent);
        }
        cursor = end;
        if matched_index.is_some() {
            remaining_matches.next();
        }
        push(matched_index.map_or(ValueRef::Absent, |index| base.get_item(index)), item);
    }
    for index in (cursor..is_pending.len()).filter(|index| is_pending[*index]) {
        push(base.get_item(index), ValueRef::Absent);
    }
}

/// Copies `source`, which was read from a value of the same Rust type as `target`.
#[inline]
fn copy_scalar(target: ValueMut<'_>, source: ValueRef<'_>) {
    match (target, source) {
        (ValueMut::Int64(target), ValueRef::Int(value)) => *target = value,
        (ValueMut::UInt64(target), ValueRef::Int(value)) => *target = value as u64,
        (ValueMut::UInt64(target), ValueRef::LargeInt(value)) => *target = value,
        (ValueMut::Float(target), ValueRef::Float(value)) => *target = value,
        (ValueMut::Bytes(target), ValueRef::Bytes(value)) => target.clone_from(&value.0),
        (ValueMut::Quantity(target), ValueRef::Quantity(value)) => target.clone_from(&value.0),
        (ValueMut::IntOrString(target), ValueRef::Int(value)) => {
            *target = IntOrString::Int(value as i32);
        }
        (ValueMut::IntOrString(target), ValueRef::Str(value)) => *target = value.into(),
        (ValueMut::Int64OrString(target), ValueRef::Int(value)) => {
            *target = IntOrString::Int(value)
        }
        (ValueMut::Int64OrString(target), ValueRef::Str(value)) => *target = value.into(),
        (ValueMut::Time(target), ValueRef::MicroTime(value)) => *target = value.0,
        (ValueMut::FieldSet(target), ValueRef::FieldSet(value)) => target.clone_from(value),
        // k8s-openapi's `ObjectMeta` has its field sets as JSON.
        (ValueMut::FieldSet(target), ValueRef::Json(value)) => *target = value.into(),
        (ValueMut::Json(target), ValueRef::Json(value)) => target.clone_from(value),
        _ => {
            debug_assert!(false, "`copy_scalar` lacks a pair of `ValueMut` and `ValueRef` variants")
        }
    }
}
