//! `Serialize` for every generated type. A program has one copy of it for each format.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::json_writer::write_document;
use super::raw_json::{can_write, write_raw};
use crate::reflect::{FieldValue, List, Map, Object, Reflect, ValueRef, erase};

/// Serializes `value` as the root of a document, where a resource writes its `apiVersion` and `kind`.
///
/// # Errors
///
/// Returns the serializer's error.
#[inline(always)]
pub fn serialize<T: FieldValue, S: Serializer>(
    value: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    RootValue(erase(value)).serialize(serializer)
}

/// Returns the document that a struct serializes to.
#[inline]
pub(crate) fn to_json<T: Reflect>(value: &T) -> Value {
    // The only error is a `FieldsV1` that was constructed deeper than any that can be decoded.
    serde_json::to_value(RootValue(erase(value))).unwrap_or_default()
}

struct RootValue<'a>(ValueRef<'a>);

impl Serialize for RootValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            ValueRef::Object(object) if can_write::<S>() => {
                let json = write_document(object).map_err(S::Error::custom)?;
                write_raw(str::from_utf8(&json).map_err(S::Error::custom)?, serializer)
            }
            ValueRef::Object(object) => serialize_struct(object, true, serializer),
            other => other.serialize(serializer),
        }
    }
}

impl Serialize for dyn Object + '_ {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_struct(self, false, serializer)
    }
}

impl Serialize for ValueRef<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            ValueRef::Str(value) => serializer.serialize_str(value),
            ValueRef::Absent | ValueRef::Null => serializer.serialize_unit(),
            ValueRef::Bool(value) => serializer.serialize_bool(value),
            ValueRef::Int(value) => serializer.serialize_i64(value),
            ValueRef::LargeInt(value) => serializer.serialize_u64(value),
            ValueRef::Float(value) => match to_exact_integer(value) {
                Some(integer) => serializer.serialize_i64(integer),
                None => serializer.serialize_f64(value),
            },
            ValueRef::Bytes(bytes) => serializer.serialize_str(&bytes.to_base64()),
            ValueRef::Quantity(quantity) => serializer.serialize_str(&quantity.0),
            ValueRef::Time(time) if time.is_zero() => serializer.serialize_unit(),
            ValueRef::Time(time) => serializer.serialize_str(time.format().as_str()),
            ValueRef::MicroTime(time) if time.is_zero() => serializer.serialize_unit(),
            ValueRef::MicroTime(time) => serializer.serialize_str(time.format().as_str()),
            ValueRef::FieldSet(set) => set.serialize(serializer),
            ValueRef::Json(value) => value.serialize(serializer),
            ValueRef::Object(object) => serialize_struct(object, false, serializer),
            ValueRef::List(list) => serialize_list(list, serializer),
            ValueRef::Map(map) => serialize_map(map, serializer),
        }
    }
}

/// Returns the integer that equals `value`, because Go writes `2` and not `2.0`.
#[inline]
pub(crate) fn to_exact_integer(value: f64) -> Option<i64> {
    let is_exact = value.fract() == 0.0 && value.abs() < 2f64.powi(63);
    is_exact.then_some(value as i64)
}

fn serialize_struct<S: Serializer>(
    object: &dyn Object,
    is_root: bool,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let header = object.get_header();
    let iterate_type_keys = || header.get_type_keys(is_root).into_iter().flatten();
    // Binary formats write the length first. Text formats do not need the additional traversal.
    let entry_count = (!serializer.is_human_readable()).then(|| {
        let unknown_count = header.extra.get_unknown_fields().map_or(0, |map| map.len());
        let mut count = iterate_type_keys().count() + unknown_count;
        object.visit_fields(&mut |_, _| count += 1);
        count
    });
    let mut map = serializer.serialize_map(entry_count)?;
    if header.kind.is_some() {
        iterate_type_keys().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
    }
    let (fields, mut error) = (header.shape.fields, None);
    object.visit_fields(&mut |index, value| {
        serialize_entry(&mut map, fields[index].name, &value, &mut error);
    });
    if let Some(error) = error {
        return Err(error);
    }
    if let Some(unknown_fields) = header.extra.get_unknown_fields() {
        unknown_fields.iter().try_for_each(|(key, value)| map.serialize_entry(key, value))?;
    }
    map.end()
}

/// Serializes one entry from a visitor, which cannot return early. `error` keeps the first error.
#[inline(always)]
fn serialize_entry<M: SerializeMap>(
    map: &mut M,
    key: &str,
    value: &ValueRef<'_>,
    error: &mut Option<M::Error>,
) {
    if error.is_some() {
        return;
    }
    // Most values are strings or structs, which skip the match over all variants.
    let result = match *value {
        ValueRef::Str(string) => map.serialize_entry(key, string),
        ValueRef::Object(object) => map.serialize_entry(key, object),
        _ => map.serialize_entry(key, value),
    };
    if let Err(first_error) = result {
        *error = Some(first_error);
    }
}

fn serialize_list<S: Serializer>(list: &dyn List, serializer: S) -> Result<S::Ok, S::Error> {
    let item_count = (!serializer.is_human_readable()).then(|| list.iter().count());
    let mut sequence = serializer.serialize_seq(item_count)?;
    for index in 0.. {
        match list.get_item(index) {
            ValueRef::Absent => break,
            ValueRef::Str(string) => sequence.serialize_element(string)?,
            ValueRef::Object(object) => sequence.serialize_element(object)?,
            other => sequence.serialize_element(&other)?,
        }
    }
    sequence.end()
}

fn serialize_map<S: Serializer>(entries: &dyn Map, serializer: S) -> Result<S::Ok, S::Error> {
    let (mut map, mut error) = (serializer.serialize_map(Some(entries.len()))?, None);
    entries.for_each_entry(&mut |key, value| serialize_entry(&mut map, key, &value, &mut error));
    error.map_or_else(|| map.end(), Err)
}
