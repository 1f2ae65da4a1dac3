//! serde's traits for [`FieldsV1`], which serde_json copies as text.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{Serialize, Serializer};

use super::map_key::MapKey;
use super::raw_json::{can_read, can_write, read_raw, write_raw};
use crate::scalar::FieldsV1;

/// The maximum nesting depth of a set, which is also that of serde_json.
const MAX_DEPTH: usize = 127;

/// Whether valid JSON is provably a compact set within `MAX_DEPTH`. Nearly every set from the server
/// is, and this loop, which compiles to vector code, is many times faster than parsing it.
///
/// It counts all that might open an object, and all that might close one. If there are two quotes
/// for each opening and the braces balance, nothing inside a key was counted.
fn is_compact_field_set(json: &str) -> bool {
    const CHUNK_SIZE: usize = 224;
    let (bytes, mut depth, mut unmatched_quote_count) = (json.as_bytes(), 1, 0);
    for start in (0..bytes.len()).step_by(CHUNK_SIZE) {
        let (mut quotes, mut opened, mut closed, mut needs_parser) = (0u8, 0u8, 0u8, false);
        for &[before, byte, y, z] in
            bytes[start..bytes.len().min(start + CHUNK_SIZE + 3)].array_windows()
        {
            let (is_escaped, is_quote) = (before == b'\\', byte == b'"');
            let might_end_key = is_quote & !is_escaped & (y == b':');
            quotes += u8::from(is_quote & !is_escaped);
            opened += u8::from(might_end_key);
            closed += u8::from((before == b'}') & !is_quote);
            // Other escapes, white space and serde_json's private keys are left to the parser.
            let is_rare = !is_quote & (is_escaped | (byte <= b'$'));
            needs_parser |= is_rare | (might_end_key & (z != b'{'));
        }
        depth += isize::from(opened);
        if needs_parser || depth > MAX_DEPTH as isize {
            return false;
        }
        depth -= isize::from(closed);
        unmatched_quote_count += isize::from(quotes) - 2 * isize::from(opened);
    }
    // No window starts in the last three bytes.
    let uncounted = 2 + isize::from(json.ends_with("}}}"));
    json.starts_with("{\"")
        && json.ends_with("}}")
        && depth == uncounted
        && unmatched_quote_count == 0
}

impl Serialize for FieldsV1 {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if can_write::<S>() {
            write_raw(self.as_str(), serializer)
        } else if serializer.is_human_readable() {
            serde_transcode::transcode(
                &mut serde_json::Deserializer::from_str(self.as_str()),
                serializer,
            )
        } else {
            // Binary formats need the length of each map first.
            self.to_value().map_err(serde::ser::Error::custom)?.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for FieldsV1 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !can_read::<D>() {
            return parse_field_set(deserializer);
        }
        match read_raw(deserializer)? {
            text if is_compact_field_set(&text) => Ok(Self(text)),
            text => parse_field_set(&mut serde_json::Deserializer::from_str(&text))
                .map_err(Error::custom),
        }
    }
}

fn parse_field_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<FieldsV1, D::Error> {
    let mut text = Vec::with_capacity(1024);
    CompactJsonWriter { text: &mut text, depth: 0 }.deserialize(deserializer)?;
    String::from_utf8(text).map(|text| FieldsV1(text.into())).map_err(Error::custom)
}

/// Writes a set, which is maps all the way down, as JSON without building a tree first.
struct CompactJsonWriter<'a> {
    text: &'a mut Vec<u8>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for CompactJsonWriter<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for CompactJsonWriter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a set of fields")
    }

    /// serde's default message would contain the value.
    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        Err(Error::custom("`fieldsV1` has a string where a set of fields is expected"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        if self.depth >= MAX_DEPTH {
            return Err(Error::custom("a set of fields exceeds the maximum depth of 127"));
        }
        self.text.push(b'{');
        while let Some(key) = access.next_key_seed(MapKey)? {
            if key.starts_with("$serde_json::private::") {
                return Err(Error::custom("serde_json cannot read this key of a set of fields"));
            }
            serde_json::to_writer(&mut *self.text, &key).map_err(Error::custom)?;
            self.text.push(b':');
            access.next_value_seed(CompactJsonWriter { text: self.text, depth: self.depth + 1 })?;
            self.text.push(b',');
        }
        self.text.pop_if(|last| *last == b',');
        self.text.push(b'}');
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn compact_field_set_parses_to_same_text() {
        let typical = r#"{"f:a":{".":{},"k:{\"name\":\"x\",\"port\":80}":{"f:b":{}}}}"#;
        assert!(is_compact_field_set(typical));

        // Every text of up to six of these pieces.
        let pieces = ["\"", "\":", "{", "}", ",", "\\", "\\\"", "1", "\":{}"];
        let mut accepted = 0;
        for length in 0..=6 {
            for number in 0..pieces.len().pow(length) {
                let piece = |digit| pieces[number / pieces.len().pow(digit) % pieces.len()];
                let json = format!("{{\"{}\":{{}}}}", String::from_iter((0..length).map(piece)));
                if is_compact_field_set(&json) && serde_json::from_str::<Value>(&json).is_ok() {
                    let parsed = parse_field_set(&mut serde_json::Deserializer::from_str(&json));
                    assert_eq!(parsed.unwrap().as_str(), json);
                    accepted += 1;
                }
            }
        }
        assert!(accepted > 100);
    }

    #[test]
    fn compact_field_set_check_is_independent_of_chunk_boundaries() {
        for padding in 200..250 {
            let key = "a".repeat(padding);
            let wrap = |tail: &str| format!(r#"{{"{key}":{{{tail}}},"z":{{}}}}"#);
            for valid in [r#""b":{}"#, r#""k:{\"a\":1}":{".":{}}"#] {
                assert!(is_compact_field_set(&wrap(valid)), "{padding} {valid}");
            }
            for invalid in [r#""b":1"#, r#""b":"c""#, r#""b" :{}"#, r#""b\\":[]"#, r#""b":[{}]"#] {
                assert!(!is_compact_field_set(&wrap(invalid)), "{padding} {invalid}");
            }
        }
    }
}
