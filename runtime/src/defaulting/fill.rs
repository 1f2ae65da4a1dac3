//! Writes the defaults of the shape tables into a JSON value.

use serde_json::{Map, Value};

use super::computed::apply_computed_defaults;
use super::custom::apply_custom_defaults;
use super::object::ObjectMut;
use crate::release::Release;
use crate::shape::{ConstrainedType, Field, Flags, Shape, Ty};

/// Sets the fields that the server sets when it decodes `value`: the static defaults of the shape
/// tables, and the defaults that it computes from other fields.
///
/// Fields that `release` does not support stay unset. Changes made by admission plugins and by
/// allocation, such as a Service's cluster IP or a Job's selector, are not defaults.
#[inline]
pub fn apply_defaults(value: &mut Value, shape: &'static Shape, release: Option<Release>) {
    match shape.flags.intersects(Flags::CUSTOM) {
        true => apply_custom_defaults(value, ConstrainedType::from_shape(shape)),
        false => fill_value(value, &shape.into(), release),
    }
}

/// Applies the defaults to a value of any type.
#[inline]
pub(crate) fn fill_value(value: &mut Value, ty: &Ty, release: Option<Release>) {
    match (value, ty.non_null()) {
        (Value::Object(members), Ty::Object(shape)) => fill_struct(members, shape.get(), release),
        (Value::Object(entries), Ty::Map(element)) => {
            entries.values_mut().for_each(|entry| fill_value(entry, element, release));
        }
        (Value::Array(items), Ty::List(element, _)) => {
            items.iter_mut().for_each(|item| fill_value(item, element, release));
        }
        _ => {}
    }
}

#[inline]
fn fill_struct(members: &mut Map<String, Value>, shape: &'static Shape, release: Option<Release>) {
    let mut object = ObjectMut { members, shape, release };
    apply_computed_defaults(&mut object);
    for field in shape.fields.iter().filter(|field| !field.flags.intersects(Flags::READ_ONLY)) {
        if !field.default.is_empty() && !field.flags.intersects(Flags::IMPLIED_DEFAULT) {
            object.fill_default(field.name);
        }
        match object.members.get_mut(field.name) {
            Some(member) if !member.is_null() => fill_value(member, &field.ty, release),
            _ => fill_inline_struct(&mut object, field),
        }
    }
}

/// A Go struct field that is not a pointer always exists, so its own fields get their defaults.
#[inline]
fn fill_inline_struct(object: &mut ObjectMut<'_>, field: &Field) {
    let is_inline = field.flags.intersects(Flags::ALWAYS_SERIALIZED);
    if let Some(shape) = field.ty.shape().filter(|_| is_inline) {
        let mut members = Map::new();
        fill_struct(&mut members, shape, object.release);
        if !members.is_empty() {
            object.fill(field.name, members);
        }
    }
}
