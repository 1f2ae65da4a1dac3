//! Finds a struct's fields by name, which decoding does for every key.

use std::sync::OnceLock;

use super::presence::{DECODED_API_VERSION, DECODED_KIND};
use super::{Field, Shape};

/// Hash tables of a shape's fields, built on first use so that they cost no compile time.
#[derive(Default)]
pub struct Index {
    names: OnceLock<(Vec<u32>, Vec<Entry>)>,
    keys: OnceLock<Vec<&'static str>>,
    json_keys: OnceLock<Vec<Box<str>>>,
    #[cfg(feature = "validate")]
    pub(crate) constraint_triggers: OnceLock<Vec<u64>>,
    #[cfg(feature = "options")]
    pub(crate) options: OnceLock<Box<super::option_index::OptionIndex>>,
}

impl Index {
    /// An index that is not built yet.
    pub const fn new() -> Self {
        Self {
            names: OnceLock::new(),
            keys: OnceLock::new(),
            json_keys: OnceLock::new(),
            #[cfg(feature = "validate")]
            constraint_triggers: OnceLock::new(),
            #[cfg(feature = "options")]
            options: OnceLock::new(),
        }
    }
}

impl Shape {
    /// Returns the wire names of the fields, then `apiVersion` and `kind` if the struct has them.
    #[inline]
    pub(crate) fn get_keys(&self) -> &[&'static str] {
        let collect_keys =
            || self.get_name_table().entries.iter().map(|entry| entry.name).collect();
        self.index.keys.get_or_init(collect_keys)
    }

    /// Returns the wire name of each field as a JSON string, followed by a colon.
    #[inline]
    pub(crate) fn get_json_keys(&self) -> &[Box<str>] {
        let format_key = |field: &Field| format!("{}:", serde_json::Value::from(field.name)).into();
        self.index.json_keys.get_or_init(|| self.fields.iter().map(format_key).collect())
    }

    #[inline]
    pub(crate) fn get_name_table(&self) -> FieldNameTable<'_> {
        let (buckets, entries) = self.index.names.get_or_init(|| build_name_table(self));
        FieldNameTable { buckets, entries }
    }
}

/// An open-addressed table, never more than a quarter full.
#[derive(Clone, Copy)]
pub(crate) struct FieldNameTable<'a> {
    /// Indexes into `entries`, or `VACANT`.
    buckets: &'a [u32],
    /// The fields in their order, then `apiVersion` and `kind` if the struct has them.
    entries: &'a [Entry],
}

const VACANT: u32 = u32::MAX;

pub(crate) struct Entry {
    pub(crate) name: &'static str,
    fingerprint: NameFingerprint,
    /// The key's bit in the `_extra` field, or 0.
    pub(crate) mask: u64,
}

fn build_name_table(shape: &Shape) -> (Vec<u32>, Vec<Entry>) {
    let size = ((shape.fields.len() + 2) * 4).next_power_of_two();
    let (mut buckets, mut entries) = (vec![VACANT; size], Vec::new());
    let mut insert = |name: &'static str, mask| {
        let mut bucket = hash_name(name);
        while buckets[bucket % size] != VACANT {
            bucket += 1;
        }
        buckets[bucket % size] = entries.len() as u32;
        entries.push(Entry { name, fingerprint: NameFingerprint::from_name(name), mask });
    };
    for field in shape.fields {
        insert(field.name, field.presence_bit.map_or(0, |bit| 1 << bit));
    }
    if shape.kind.is_some() {
        insert("apiVersion", DECODED_API_VERSION);
        insert("kind", DECODED_KIND);
    }
    (buckets, entries)
}

impl<'a> FieldNameTable<'a> {
    /// Returns the index and the entry of a key.
    #[inline(never)]
    pub(crate) fn find(&self, name: &str) -> Option<(usize, &'a Entry)> {
        let mut bucket = hash_name(name);
        loop {
            let (index, entry) = self.get_bucket(bucket)?;
            if entry.name == name {
                return Some((index, entry));
            }
            bucket += 1;
        }
    }

    /// Returns the result of `find` if the name is short and in its first bucket, as nearly all are.
    #[inline(always)]
    pub(crate) fn find_in_first_bucket(&self, name: &str) -> Option<(usize, &'a Entry)> {
        let fingerprint = NameFingerprint::from_name(name);
        let (index, entry) = self.get_bucket(fingerprint.hash().swap_bytes() as usize)?;
        let is_match = entry.fingerprint == fingerprint
            && entry.name.len() == name.len()
            && name.len() <= NameFingerprint::BYTES;
        if is_match { Some((index, entry)) } else { None }
    }

    #[inline(always)]
    fn get_bucket(&self, bucket: usize) -> Option<(usize, &'a Entry)> {
        let index = self.buckets[bucket & (self.buckets.len() - 1)] as usize;
        Some((index, self.entries.get(index)?))
    }
}

/// The first, middle and last bytes of a name. With its length, they identify most names.
#[derive(Clone, Copy, PartialEq)]
struct NameFingerprint(u64, u64, u64);

impl NameFingerprint {
    const BYTES: usize = 24;

    #[inline(always)]
    fn from_name(name: &str) -> Self {
        let name = name.as_bytes();
        if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
            let middle = name[(name.len() - 8) / 2..].first_chunk().unwrap_or(first);
            return Self(
                u64::from_le_bytes(*first),
                u64::from_le_bytes(*middle),
                u64::from_le_bytes(*last),
            );
        }
        if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
            return Self(u32::from_le_bytes(*first).into(), 0, u32::from_le_bytes(*last).into());
        }
        match *name {
            [first, .., last] => Self(u16::from_le_bytes([first, name[1]]).into(), 0, last.into()),
            [only] => Self(only.into(), 0, 0),
            [] => Self(0, 0, 0),
        }
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self.2, self.0.wrapping_add(self.1))
    }
}

#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[inline]
fn hash_name(name: &str) -> usize {
    let mut hash = NameFingerprint::from_name(name).hash();
    if name.len() > NameFingerprint::BYTES {
        for word in name.as_bytes().as_chunks().0 {
            hash = mix(hash, u64::from_le_bytes(*word));
        }
    }
    hash.swap_bytes() as usize
}

#[cfg(test)]
mod tests {
    use crate::shape::{Field, Shape, Ty};

    #[test]
    fn find_distinguishes_names_with_equal_fingerprints() {
        let mut names = Vec::from_iter((0..40).map(|length| "a".repeat(length)));
        for length in 1..40 {
            names.extend(
                (0..length)
                    .map(|offset| "a".repeat(offset) + "b" + &"a".repeat(length - offset - 1)),
            );
        }
        let fields =
            Vec::from_iter(names.iter().map(|name| Field::new(name.clone().leak(), Ty::String)));
        let shape = Shape::new("", fields.leak());
        for (index, name) in names.iter().enumerate() {
            assert_eq!(shape.find_field_index(name), Some(index), "{name}");
            assert!(
                shape
                    .get_name_table()
                    .find_in_first_bucket(name)
                    .is_none_or(|(offset, _)| offset == index),
                "{name}"
            );
            let unknown = name.replace('a', "\0") + "\0";
            assert_eq!(shape.find_field_index(&unknown), None, "{name}");
            assert!(shape.get_name_table().find_in_first_bucket(&unknown).is_none(), "{name}");
        }
    }
}
