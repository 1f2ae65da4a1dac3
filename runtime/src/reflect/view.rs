//! Reads structs, maps and JSON objects through one interface, and likewise lists and JSON arrays.

use serde_json::Value;

use super::value::{List, Map, Object, ValueRef};
use crate::shape::Field;

impl<'a> ValueRef<'a> {
    #[inline]
    pub(crate) fn is_absent(self) -> bool {
        matches!(self, ValueRef::Absent)
    }

    /// Converts a JSON value to the variant that a typed value of its JSON type has.
    #[inline]
    pub(crate) fn unwrap_json(self) -> Self {
        let ValueRef::Json(json) = self else { return self };
        match json {
            Value::Null => ValueRef::Null,
            Value::Bool(value) => ValueRef::Bool(*value),
            Value::Number(number) => number.as_i64().map_or(self, ValueRef::Int),
            Value::String(value) => ValueRef::Str(value),
            Value::Array(items) => ValueRef::List(items),
            Value::Object(members) => ValueRef::Map(members),
        }
    }

    #[inline]
    pub(crate) fn to_json(self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// Returns the string of a string, an enum or a quantity.
    #[inline]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        match self.unwrap_json() {
            ValueRef::Str(value) => Some(value),
            ValueRef::Quantity(quantity) => Some(&quantity.0),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_list(self) -> Option<&'a dyn List> {
        match self.unwrap_json() {
            ValueRef::List(list) => Some(list),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn as_map(self) -> Option<&'a dyn Map> {
        match self.unwrap_json() {
            ValueRef::Map(map) => Some(map),
            _ => None,
        }
    }

    /// Iterates over the items of a list. Any other value has none.
    #[inline]
    pub(crate) fn iter_items(self) -> impl Iterator<Item = ValueRef<'a>> {
        self.as_list().into_iter().flat_map(|list| list.iter())
    }

    /// Whether the value serializes as a JSON object.
    #[inline]
    pub(crate) fn has_members(self) -> bool {
        matches!(self, ValueRef::Object(_) | ValueRef::Map(_) | ValueRef::Json(Value::Object(_)))
    }

    /// Returns the field or map value with this wire name, or `Absent`.
    #[inline]
    pub(crate) fn get_member(self, name: &str) -> Self {
        match self.unwrap_json() {
            ValueRef::Map(map) => map.get_value(name),
            ValueRef::Object(object) => object.get_field(name).unwrap_or_else(|| {
                let mut members = iter_undeclared_members(object);
                members.find(|(key, _)| *key == name).map_or(ValueRef::Absent, |(_, value)| value)
            }),
            _ => ValueRef::Absent,
        }
    }

    /// Calls `visit` with each field or map entry. Any other value has none.
    #[inline]
    pub(crate) fn for_each_member(self, visit: &mut dyn FnMut(&'a str, ValueRef<'a>)) {
        match self.unwrap_json() {
            ValueRef::Map(map) => map.for_each_entry(visit),
            ValueRef::Object(object) => {
                object.for_each_field(|field, value| visit(field.name, value));
                iter_undeclared_members(object).for_each(|(name, value)| visit(name, value));
            }
            _ => {}
        }
    }
}

/// Iterates over the nested type keys and the unknown fields of a struct.
#[inline]
fn iter_undeclared_members(object: &dyn Object) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
    let header = object.get_header();
    let type_keys = header.get_type_keys(false).into_iter().flatten();
    let unknown_fields = header.extra.get_unknown_fields().into_iter().flatten();
    let unknown_fields = unknown_fields.map(|(name, value)| (name.as_str(), ValueRef::Json(value)));
    type_keys.map(|(name, value)| (name, ValueRef::Str(value))).chain(unknown_fields)
}

/// A stack of the fields of the structs that [`zip_fields`] is visiting, with their indexes.
pub(crate) type FieldStack<'a> = Vec<(usize, ValueRef<'a>)>;

/// Calls `visit` with the index and both values of each field that either struct serializes. Both
/// structs must have the same type. `visit` gets `stack` back, to reuse it for nested structs.
#[inline]
pub(crate) fn zip_fields<'a>(
    left: Option<&'a dyn Object>,
    right: &'a dyn Object,
    stack: &mut FieldStack<'a>,
    mut visit: impl FnMut(&mut FieldStack<'a>, usize, &ValueRef<'a>, &ValueRef<'a>),
) {
    let start = stack.len();
    if let Some(left) = left {
        left.visit_fields(&mut |index, value| stack.push((index, value)));
    }
    let (mut cursor, end) = (start, stack.len());
    right.visit_fields(&mut |index, right_value| {
        while cursor < end && stack[cursor].0 <= index {
            let (left_index, left_value) = stack[cursor];
            cursor += 1;
            if left_index == index {
                return visit(stack, index, &left_value, &right_value);
            }
            visit(stack, left_index, &left_value, &ValueRef::Absent);
        }
        visit(stack, index, &ValueRef::Absent, &right_value);
    });
    for stack_index in cursor..end {
        let (index, left_value) = stack[stack_index];
        visit(stack, index, &left_value, &ValueRef::Absent);
    }
    stack.truncate(start);
}

/// The callback of [`zip_members`]. It gets the member's name, its field if that is known without
/// a lookup, and both values.
pub(crate) type MemberPairVisitor<'a, 'f> =
    dyn FnMut(&'a str, Option<&'static Field>, ValueRef<'a>, ValueRef<'a>) + 'f;

/// Calls `visit` for each field or map key that either value has.
#[inline]
pub(crate) fn zip_members<'a>(
    left: ValueRef<'a>,
    right: ValueRef<'a>,
    visit: &mut MemberPairVisitor<'a, '_>,
) {
    let (ValueRef::Object(left), ValueRef::Object(right)) = (left, right) else {
        return zip_by_name(left, right, visit);
    };
    let (left_header, right_header) = (left.get_header(), right.get_header());
    let fields = right_header.shape.fields;
    zip_fields(Some(left), right, &mut Vec::with_capacity(16), |_, index, left, right| {
        visit(fields[index].name, Some(&fields[index]), *left, *right);
    });
    let type_keys = left_header.get_type_keys(false).into_iter();
    for (left, right) in type_keys.zip(right_header.get_type_keys(false)) {
        if let Some((name, _)) = left.or(right) {
            let get_value = |entry: Option<(_, &'static str)>| {
                entry.map_or(ValueRef::Absent, |(_, value)| ValueRef::Str(value))
            };
            visit(name, None, get_value(left), get_value(right));
        }
    }
    let [left, right] = [left_header, right_header].map(|header| {
        header.extra.get_unknown_fields().map_or(ValueRef::Absent, |fields| ValueRef::Map(fields))
    });
    zip_by_name(left, right, visit);
}

#[inline]
fn zip_by_name<'a>(left: ValueRef<'a>, right: ValueRef<'a>, visit: &mut MemberPairVisitor<'a, '_>) {
    let mut shared_count = 0;
    left.for_each_member(&mut |name, left_value| {
        let right_value = right.get_member(name);
        shared_count += usize::from(!right_value.is_absent());
        visit(name, None, left_value, right_value);
    });
    if right.as_map().is_none_or(|map| map.len() > shared_count) {
        right.for_each_member(&mut |name, right_value| {
            if left.get_member(name).is_absent() {
                visit(name, None, ValueRef::Absent, right_value);
            }
        });
    }
}
