//! `Deserialize` for every generated type. A program has one copy of it for each format.

mod scalar;
mod structs;

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::map_key::MapKey;
use crate::path::{Path, PathSegment};
use crate::problem::Problem;
use crate::reflect::erase_mut;
use crate::reflect::{FieldValue, List, MapMut, ValueMut, create_unset};
use crate::scalar::FieldsV1;
use crate::shape::presence::FROM_DEFAULT;
use scalar::{Scalar, describe_mismatch, describe_target};

/// Deserializes a value.
///
/// # Errors
///
/// Returns the deserializer's error, or one with the path of a value that has the wrong type.
#[inline(always)]
pub fn deserialize<'de, T: FieldValue, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let mut value = create_unset();
    deserialize_into(&mut erase_mut(&mut value), deserializer, 0)?;
    Ok(value)
}

/// Like [`deserialize`], but a required field that is zero counts as left to `Default`.
///
/// # Errors
///
/// Those of `deserialize`.
pub fn deserialize_as_literal<'de, T: FieldValue, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let mut value = create_unset();
    deserialize_into(&mut erase_mut(&mut value), deserializer, FROM_DEFAULT)?;
    Ok(value)
}

fn deserialize_into<'de, D: Deserializer<'de>>(
    target: &mut ValueMut<'_>,
    deserializer: D,
    initial_bits: u64,
) -> Result<(), D::Error> {
    let mut context = DecodeContext { initial_bits, ..DecodeContext::default() };
    let result = match target {
        // Given the keys, `#[serde(flatten)]` passes only those and removes them from its buffer.
        ValueMut::Object(_, shape) => {
            let (name, keys) = (shape.name, shape.get_keys());
            deserializer.deserialize_struct(name, keys, Seed { target, context: &mut context })
        }
        _ => Seed { target, context: &mut context }.deserialize(deserializer),
    };
    match result {
        // Decoding null as an unset struct would let an untagged enum select the wrong variant.
        Ok(()) if context.found_null && matches!(target, ValueMut::Object(..)) => {
            Err(Error::custom(describe_mismatch(target, "null")))
        }
        Ok(()) => Ok(()),
        Err(error) => Err(context.attach_error_path(error)),
    }
}

/// Decodes a struct from a JSON value.
pub(crate) fn from_json<T: FieldValue>(value: &Value) -> serde_json::Result<T> {
    deserialize(value)
}

/// Decoder state shared between frames. Inside the `Result`, it would not fit in a register.
#[derive(Default)]
struct DecodeContext {
    /// The bits to set in the `_extra` field of every struct.
    initial_bits: u64,
    /// The last value was a null that unsets its field. The caller resets this flag.
    found_null: bool,
    /// Whether the current struct is inside another one, other than a `List<T>`.
    is_nested: bool,
    /// The last key, if it cannot be borrowed from the input.
    key: String,
    /// The path of an error, innermost segment first.
    reversed_path: Vec<PathSegment>,
    /// False for an error of the format, which is returned unchanged so that `is_eof()` works.
    is_own_error: bool,
}

impl DecodeContext {
    #[cold]
    fn create_error<E: Error>(&mut self, message: String) -> E {
        self.is_own_error = true;
        E::custom(message)
    }

    #[cold]
    fn push_error_key<E>(&mut self, key: &str, error: E) -> E {
        self.reversed_path.push(PathSegment::Key(key.to_owned()));
        error
    }

    #[cold]
    fn attach_error_path<E: Error>(mut self, error: E) -> E {
        if !self.is_own_error || self.reversed_path.is_empty() {
            return error;
        }
        self.reversed_path.reverse();
        E::custom(Problem::invalid(Path(self.reversed_path), error.to_string()))
    }
}

/// Decodes one value into an unset target.
struct Seed<'a, 'b> {
    target: &'a mut ValueMut<'b>,
    context: &'a mut DecodeContext,
}

impl Seed<'_, '_> {
    #[inline(always)]
    fn store_scalar<E: Error>(self, scalar: Scalar<'_>) -> Result<(), E> {
        scalar.store(self.target).map_err(|message| self.context.create_error(message))
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.target {
            ValueMut::FieldSet(target) => decode_field_set(target, deserializer, self.context),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(describe_target(self.target))
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.store_scalar(Scalar::Bool(value))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<(), E> {
        self.store_scalar(Scalar::Number(&value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<(), E> {
        self.store_scalar(Scalar::Number(&value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<(), E> {
        match serde_json::Number::from_f64(value) {
            Some(number) => self.store_scalar(Scalar::Number(&number)),
            None => Err(self.context.create_error("a number must be finite".to_owned())),
        }
    }

    #[inline]
    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        self.store_scalar(Scalar::Str(text))
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        self.store_scalar(Scalar::Bytes(bytes))
    }

    /// The caller unsets a field. In a list or a map, null stays as Go's zero value.
    fn visit_unit<E: Error>(self) -> Result<(), E> {
        match self.target {
            ValueMut::Nullable(_) => return Ok(()),
            ValueMut::Quantity(text) => text.push('0'),
            _ => {}
        }
        self.context.found_null = true;
        Ok(())
    }

    fn visit_none<E: Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.deserialize(inner)
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        match self.target {
            ValueMut::List(list) => decode_list(*list, access, self.context),
            _ => self.visit_other_seq(access),
        }
    }

    #[inline]
    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        match self.target {
            ValueMut::Object(object, shape) => {
                structs::decode_struct(*object, shape, access, self.context)
            }
            ValueMut::Map(map) => decode_map(*map, access, self.context),
            _ => self.visit_other_map(access),
        }
    }
}

// These are separate from the visitor so that its common paths have small stack frames.
impl<'de> Seed<'_, '_> {
    #[inline(never)]
    fn visit_other_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        match self.target {
            ValueMut::Nullable(nullable) => {
                Seed { target: &mut nullable.get_or_insert(), context: self.context }
                    .visit_seq(access)
            }
            ValueMut::Json(value) => {
                **value = Value::deserialize(SeqAccessDeserializer::new(access))?;
                Ok(())
            }
            other => Err(self.context.create_error(describe_mismatch(other, "a list"))),
        }
    }

    #[inline(never)]
    fn visit_other_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        if let ValueMut::Nullable(nullable) = self.target {
            return Seed { target: &mut nullable.get_or_insert(), context: self.context }
                .visit_map(access);
        }
        let value = Value::deserialize(MapAccessDeserializer::new(access))?;
        scalar::store_map(value, self.target).map_err(|message| self.context.create_error(message))
    }
}

#[inline(never)]
fn decode_field_set<'de, D: Deserializer<'de>>(
    target: &mut FieldsV1,
    deserializer: D,
    context: &mut DecodeContext,
) -> Result<(), D::Error> {
    match Option::deserialize(deserializer)? {
        Some(set) => *target = set,
        None => context.found_null = true,
    }
    Ok(())
}

/// Adds an item to a list once the format has found that there is one.
struct NextItem<'a>(&'a mut dyn List, &'a mut DecodeContext);

impl<'de> DeserializeSeed<'de> for NextItem<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        Seed { target: &mut self.0.push_unset(), context: self.1 }.deserialize(deserializer)
    }
}

#[inline(never)]
fn decode_list<'de, A: SeqAccess<'de>>(
    list: &mut dyn List,
    mut access: A,
    context: &mut DecodeContext,
) -> Result<(), A::Error> {
    let mut index = 0;
    loop {
        match access.next_element_seed(NextItem(list, context)) {
            Ok(Some(())) => (index, context.found_null) = (index + 1, false),
            Ok(None) => return Ok(()),
            Err(error) => {
                context.reversed_path.push(PathSegment::Index(index));
                return Err(error);
            }
        }
    }
}

#[inline(never)]
fn decode_map<'de, A: MapAccess<'de>>(
    map: &mut dyn MapMut,
    mut access: A,
    context: &mut DecodeContext,
) -> Result<(), A::Error> {
    while let Some(key) = access.next_key_seed(MapKey)? {
        let target = &mut map.insert_unset(String::from(&*key));
        access
            .next_value_seed(Seed { target, context })
            .map_err(|error| context.push_error_key(&key, error))?;
        context.found_null = false;
    }
    Ok(())
}
