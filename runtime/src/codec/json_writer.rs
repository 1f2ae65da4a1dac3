//! Writes compact JSON for serde_json to copy, which is faster than passing it each key and value.
//!
//! Only structure and plain strings are written here. serde_json formats every other value.

use serde::Serialize;

use crate::reflect::{Object, ValueRef};

/// Most objects fit, and allocators serve this size from their fastest cache.
const INITIAL_CAPACITY: usize = 1024;

/// Returns the JSON of a struct that is the root of a document.
pub(super) fn write_document(object: &dyn Object) -> serde_json::Result<Vec<u8>> {
    let mut writer = JsonWriter { output: Vec::with_capacity(INITIAL_CAPACITY), error: None };
    writer.write_struct(object, true);
    writer.error.map_or(Ok(writer.output), Err)
}

struct JsonWriter {
    output: Vec<u8>,
    error: Option<serde_json::Error>,
}

impl JsonWriter {
    #[inline(always)]
    fn write_value(&mut self, value: &ValueRef<'_>) {
        match *value {
            ValueRef::Str(string) => self.write_string(string),
            ValueRef::Object(object) => self.write_struct(object, false),
            _ => self.write_other_value(value),
        }
    }

    fn write_other_value(&mut self, value: &ValueRef<'_>) {
        match *value {
            ValueRef::List(list) => {
                self.output.push(b'[');
                for index in 0.. {
                    match &list.get_item(index) {
                        ValueRef::Absent => break,
                        item => self.write_value(item),
                    }
                    self.output.push(b',');
                }
                self.close_collection(b']');
            }
            ValueRef::Map(map) => {
                self.output.push(b'{');
                map.for_each_entry(&mut |key, value| self.write_entry(key, &value));
                self.close_collection(b'}');
            }
            ValueRef::Bytes(bytes) => self.write_string(&bytes.to_base64()),
            _ => self.write_with_serde(value),
        }
    }

    fn write_struct(&mut self, object: &dyn Object, is_root: bool) {
        let header = object.get_header();
        self.output.push(b'{');
        if header.kind.is_some() {
            for (key, value) in header.get_type_keys(is_root).into_iter().flatten() {
                self.write_entry(key, &ValueRef::Str(value));
            }
        }
        let keys = header.shape.get_json_keys();
        object.visit_fields(&mut |index, value| {
            self.output.extend_from_slice(keys[index].as_bytes());
            self.write_value(&value);
            self.output.push(b',');
        });
        if let Some(unknown_fields) = header.extra.get_unknown_fields() {
            unknown_fields
                .iter()
                .for_each(|(key, value)| self.write_entry(key, &ValueRef::Json(value)));
        }
        self.close_collection(b'}');
    }

    fn write_entry(&mut self, key: &str, value: &ValueRef<'_>) {
        self.write_string(key);
        self.output.push(b':');
        self.write_value(value);
        self.output.push(b',');
    }

    /// Replaces the comma after the last member, if there is one, with `bracket`.
    #[inline]
    fn close_collection(&mut self, bracket: u8) {
        self.output.pop_if(|last| *last == b',');
        self.output.push(bracket);
    }

    fn write_string(&mut self, string: &str) {
        if needs_escapes(string.as_bytes()) {
            return self.write_with_serde(&ValueRef::Str(string));
        }
        self.output.reserve(string.len() + 2);
        self.output.push(b'"');
        self.output.extend_from_slice(string.as_bytes());
        self.output.push(b'"');
    }

    fn write_with_serde(&mut self, value: &ValueRef<'_>) {
        if let Err(error) = value.serialize(&mut serde_json::Serializer::new(&mut self.output)) {
            self.error.get_or_insert(error);
        }
    }
}

/// Whether `bytes` has a control character, a quote or a backslash. It tests eight bytes at once.
#[inline]
fn needs_escapes(bytes: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    let has_escape = |chunk: &[u8; 8]| {
        let word = u64::from_le_bytes(*chunk);
        let find_bytes_below = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word;
        let find_bytes = |byte: u8| find_bytes_below(word ^ (ONES * u64::from(byte)), 1);
        (find_bytes_below(word, 0x20) | find_bytes(b'"') | find_bytes(b'\\')) & (ONES << 7) != 0
    };
    match bytes.last_chunk() {
        Some(last) => has_escape(last) || bytes.as_chunks().0.iter().any(has_escape),
        None => bytes.iter().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn needs_escapes_agrees_with_serde_json_at_every_offset() {
        for character in (0..=0x2ff).filter_map(char::from_u32) {
            for (prefix_length, suffix_length) in (0..18).flat_map(|n| [(n, 0), (n, 3), (n, 9)]) {
                let text = format!(
                    "{}{character}{}",
                    "a".repeat(prefix_length),
                    "!".repeat(suffix_length)
                );
                let is_escaped = serde_json::to_string(&text).unwrap().len() > text.len() + 2;
                assert_eq!(needs_escapes(text.as_bytes()), is_escaped, "{text:?}");
            }
        }
    }
}
