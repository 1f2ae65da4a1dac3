//! Passes a JSON value through serde_json as text.
//!
//! Its `RawValue` does that too, but scans what it reads twice. So this module implements that
//! type's protocol. The protocol is private, so it is probed once before use: if serde_json
//! changes it or renames its types, callers take their general path.

use std::any::type_name;
use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::{SerializeStruct, Serializer};

const TOKEN: &str = "$serde_json::private::RawValue";

static IS_RAW_VALUE_SUPPORTED: LazyLock<bool> = LazyLock::new(|| {
    let (sample, mut written) = ("[ 1 ]", Vec::new());
    write_raw(sample, &mut serde_json::Serializer::new(&mut written)).is_ok()
        && written == sample.as_bytes()
        && read_raw(&mut serde_json::Deserializer::from_str(sample))
            .is_ok_and(|text| *text == *sample)
});

/// Whether `S` is serde_json's compact serializer. Any other formatter is in the type name, after a
/// comma.
#[inline]
pub(super) fn can_write<S>() -> bool {
    let name = type_name::<S>();
    // The compiler evaluates this comparison, but not the search.
    let is_vec_writer = name == type_name::<&mut serde_json::Serializer<&mut Vec<u8>>>();
    (is_vec_writer || name.starts_with("&mut serde_json::ser::Serializer<") && !name.contains(','))
        && *IS_RAW_VALUE_SUPPORTED
}

/// Whether `D` is serde_json's text deserializer.
#[inline]
pub(super) fn can_read<D>() -> bool {
    type_name::<D>().starts_with("&mut serde_json::de::Deserializer<") && *IS_RAW_VALUE_SUPPORTED
}

/// Writes `json`, which must be one valid value.
#[inline]
pub(super) fn write_raw<S: Serializer>(json: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let mut raw = serializer.serialize_struct(TOKEN, 1)?;
    raw.serialize_field(TOKEN, json)?;
    raw.end()
}

/// Reads the text of one value. serde_json checks its syntax, but not its depth.
pub(super) fn read_raw<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<str>, D::Error> {
    deserializer.deserialize_newtype_struct(TOKEN, RawText)
}

struct RawText;

impl<'de> Visitor<'de> for RawText {
    type Value = Arc<str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Arc<str>, A::Error> {
        access.next_key::<IgnoredAny>()?.ok_or_else(|| Error::missing_field(TOKEN))?;
        access.next_value_seed(self)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Arc<str>, E> {
        Ok(text.into())
    }
}

impl<'de> DeserializeSeed<'de> for RawText {
    type Value = Arc<str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Arc<str>, D::Error> {
        deserializer.deserialize_str(self)
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};

    use serde::Serialize;
    use serde_json::de::{SliceRead, StrRead};
    use serde_json::ser::{Formatter, PrettyFormatter};
    use serde_json::{Deserializer, Serializer};

    use super::*;

    #[test]
    fn raw_protocol_matches_serde_json_types() {
        assert!(can_read::<&mut Deserializer<StrRead<'_>>>());
        assert!(can_read::<&mut Deserializer<SliceRead<'_>>>());
        assert!(can_write::<&mut Serializer<&mut Vec<u8>>>());
        assert!(!can_write::<&mut Serializer<&mut Vec<u8>, PrettyFormatter<'_>>>());
        assert!(!can_read::<&serde_json::Value>());
    }

    #[test]
    fn custom_formatter_receives_every_key() {
        struct UppercaseFormatter;

        impl Formatter for UppercaseFormatter {
            fn write_string_fragment<W: Write + ?Sized>(
                &mut self,
                out: &mut W,
                text: &str,
            ) -> io::Result<()> {
                out.write_all(text.to_uppercase().as_bytes())
            }
        }

        let set: crate::FieldsV1 = serde_json::from_str(r#"{"f:a":{}}"#).unwrap();
        let mut serializer = Serializer::with_formatter(Vec::new(), UppercaseFormatter);
        set.serialize(&mut serializer).unwrap();
        assert_eq!(serializer.into_inner(), br#"{"F:A":{}}"#);
    }
}
