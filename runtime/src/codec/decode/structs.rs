//! Decodes the keys of a struct: its fields, its type keys and its unknown fields.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use super::{DecodeContext, Seed};
use crate::reflect::{EnumMut, Extra, FieldAccess, FieldMut, Object, ValueMut};
use crate::shape::field_index::Entry;
use crate::shape::presence::{DECODED_KIND, FIELD_BITS};
use crate::shape::{Flags, Kind, Shape};

/// Decodes a map into `object`, in which nothing is set.
#[inline]
pub(super) fn decode_struct<'de, A: MapAccess<'de>>(
    object: &mut dyn Object,
    shape: &'static Shape,
    mut access: A,
    context: &mut DecodeContext,
) -> Result<(), A::Error> {
    let is_list = shape.flags.intersects(Flags::LIST);
    let kind = if is_list { object.get_header().kind } else { shape.kind };
    // The items of a `List<T>` are documents of their own.
    let is_nested = context.is_nested;
    context.is_nested = is_nested || !is_list;
    let mut error = None;
    object.visit_fields_mut(&mut |fields, extra| {
        let mut decoder = StructDecoder { shape, kind, is_nested, extra };
        if let Err(found) = decoder.decode_entries(fields, &mut access, context) {
            error = Some(found);
        }
    });
    context.is_nested = is_nested;
    error.map_or(Ok(()), Err)
}

struct StructDecoder<'a> {
    shape: &'static Shape,
    kind: Option<&'static Kind>,
    is_nested: bool,
    extra: Option<&'a mut Extra>,
}

impl StructDecoder<'_> {
    #[inline(always)]
    fn decode_entries<'de, A: MapAccess<'de>>(
        &mut self,
        fields: &mut [&mut dyn FieldMut],
        access: &mut A,
        context: &mut DecodeContext,
    ) -> Result<(), A::Error> {
        let names = self.shape.get_name_table();
        let mut decoded_bits = context.initial_bits;
        while let Some(borrowed_key) = access.next_key_seed(FieldName(&mut context.key))? {
            let (index, entry) = match borrowed_key.and_then(|key| names.find_in_first_bucket(key))
            {
                Some(found) => found,
                None => {
                    let key = borrowed_key.unwrap_or(&context.key);
                    let Some(found) = names.find(key) else {
                        self.decode_unknown_field(key.to_owned(), access, context)?;
                        continue;
                    };
                    found
                }
            };
            let Some(field) = fields.get_mut(index) else {
                decoded_bits |= (self.decode_type_key(entry, access, context))
                    .map_err(|error| context.push_error_key(entry.name, error))?;
                continue;
            };
            // A non-optional field is unset already, unless its key is repeated: the last value counts.
            let is_unset = entry.mask & FIELD_BITS & !decoded_bits != 0;
            decoded_bits |= entry.mask;
            let target = &mut field.access(if is_unset {
                FieldAccess::GetOrInsert
            } else {
                FieldAccess::Reset
            });
            (access.next_value_seed(Seed { target, context }))
                .map_err(|error| context.push_error_key(entry.name, error))?;
            if context.found_null {
                context.found_null = false;
                field.access(FieldAccess::Clear);
                decoded_bits &= !entry.mask;
            }
        }
        if let Some(extra) = &mut self.extra {
            extra.mark_decoded_fields(decoded_bits);
        }
        Ok(())
    }

    /// Decodes `apiVersion` or `kind`, and returns its bit if it has the struct's own value.
    #[inline(never)]
    fn decode_type_key<'de, A: MapAccess<'de>>(
        &mut self,
        entry: &Entry,
        access: &mut A,
        context: &mut DecodeContext,
    ) -> Result<u64, A::Error> {
        let is_kind = entry.mask == DECODED_KIND;
        let expected =
            self.kind.map_or("", |kind| if is_kind { kind.kind } else { kind.api_version });
        let mut matcher = StringMatcher { expected, is_match: false, actual: String::new() };
        access.next_value_seed(Seed { target: &mut ValueMut::Enum(&mut matcher), context })?;
        context.found_null = false;
        match matcher.actual {
            _ if matcher.is_match => return Ok(entry.mask),
            actual if actual.is_empty() => Ok(()),
            actual if self.accepts_type_key(is_kind, &actual) => {
                self.insert_unknown_field(entry.name.to_owned(), actual.into())
            }
            actual => Err(format!("expected {expected:?}, found {actual:?}")),
        }
        .map(|()| 0)
        .map_err(|message| context.create_error(message))
    }

    /// Whether `value` is valid as a `kind` or an `apiVersion` that is not the struct's own.
    #[cold]
    fn accepts_type_key(&self, is_kind: bool, value: &str) -> bool {
        // The server ignores the type keys of a nested object, and kubectl prints `v1` `List`.
        self.is_nested
            || self.shape.flags.intersects(Flags::ANY_API_VERSION) && !is_kind
            || self.shape.flags.intersects(Flags::LIST)
                && value == if is_kind { "List" } else { "v1" }
    }

    #[inline(never)]
    fn decode_unknown_field<'de, A: MapAccess<'de>>(
        &mut self,
        key: String,
        access: &mut A,
        context: &mut DecodeContext,
    ) -> Result<(), A::Error> {
        let value = access.next_value()?;
        self.insert_unknown_field(key, value).map_err(|message| context.create_error(message))
    }

    #[inline]
    fn insert_unknown_field(&mut self, key: String, value: Value) -> Result<(), String> {
        match &mut self.extra {
            Some(extra) => extra.insert_unknown_field(key, value),
            None if self.shape.flags.intersects(Flags::DENY_UNKNOWN_FIELDS) => {
                return Err(format!("unknown field {key:?} in {}", self.shape.name));
            }
            None => {}
        }
        Ok(())
    }
}

/// Compares a decoded string with `expected`, and copies it only if it differs.
struct StringMatcher {
    expected: &'static str,
    is_match: bool,
    actual: String,
}

impl EnumMut for StringMatcher {
    fn set_str(&mut self, value: &str) {
        self.is_match = value == self.expected;
        if !self.is_match {
            self.actual = value.to_owned();
        }
    }
}

/// Returns a key that can be borrowed from the input, and copies any other into the buffer.
struct FieldName<'a>(&'a mut String);

impl<'de> DeserializeSeed<'de> for FieldName<'_> {
    type Value = Option<&'de str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for FieldName<'_> {
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field name")
    }

    #[inline]
    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(Some(name))
    }

    #[inline(never)]
    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        name.clone_into(self.0);
        Ok(None)
    }
}
