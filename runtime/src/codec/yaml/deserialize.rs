//! Deserializes directly from a syntax tree, without building a `serde_json::Value`.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde_json::Error;

use super::node::{Content, Entry, MERGE_KEY, Node};

/// A key, which is lent to the visitor for as long as the tree lives.
type KeyDeserializer<'de> = serde::de::value::BorrowedStrDeserializer<'de, Error>;

fn access_entries<'de, 'a>(
    entries: &'de [Entry<'a>],
) -> MapDeserializer<'de, impl Iterator<Item = (KeyDeserializer<'de>, &'de Node<'a>)>, Error> {
    MapDeserializer::new(
        entries.iter().map(|entry| (KeyDeserializer::new(&entry.key.text), &entry.value)),
    )
}

impl<'de> IntoDeserializer<'de, Error> for &'de Node<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.content {
            Content::Null => visitor.visit_unit(),
            Content::Bool(value) => visitor.visit_bool(*value),
            Content::Integer(value @ 0..) => visitor.visit_u64(value.unsigned_abs()),
            Content::Integer(value) => visitor.visit_i64(*value),
            Content::LargeInteger(value) => visitor.visit_u64(*value),
            Content::Float(value) => visitor.visit_f64(*value),
            Content::String(text) => visitor.visit_borrowed_str(text),
            Content::MergeKey => visitor.visit_borrowed_str(MERGE_KEY),
            Content::Sequence(items) => SeqDeserializer::new(items.iter()).deserialize_any(visitor),
            Content::Mapping(entries) => access_entries(entries).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.content {
            Content::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &str,
        _variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.content {
            Content::String(variant) => visitor.visit_enum(KeyDeserializer::new(variant)),
            Content::Mapping(entries) if entries.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(access_entries(entries)))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}
