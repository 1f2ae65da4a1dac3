//! What the rules of all API areas share.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::hash::Hash;

use crate::reflect::ValueRef;
use crate::scalar::{Amount, ByteString};
use crate::shape::{Constraint, Format};
use crate::validation::node::Node;

/// Up to this many items, a linear search is faster than hashing and does not allocate.
const MAX_LINEAR_ITEM_COUNT: usize = 8;

impl<'a> Node<'a> {
    /// The string or its default, or `""`.
    pub(super) fn as_text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    /// The string in the field `name` or its default, or `""`.
    pub(super) fn get_text(self, name: &str) -> &'a str {
        self.get(name).as_text()
    }

    /// Whether the field `name` is set.
    pub(super) fn has(self, name: &str) -> bool {
        self.get_present(name).is_some_and(Node::is_set)
    }

    /// Whether the field `name` or its default is `true`.
    pub(super) fn is_true(self, name: &str) -> bool {
        self.get(name).as_bool() == Some(true)
    }

    /// Whether the list has the string `text`.
    pub(super) fn contains(self, text: &str) -> bool {
        self.items().any(|item| item.as_str() == Some(text))
    }

    /// Calls `validate` with the field `name` if it is present.
    #[inline]
    pub(super) fn with_field(self, name: &str, validate: impl FnOnce(Node<'a>)) {
        if let Some(field) = self.get_present(name) {
            validate(field);
        }
    }

    /// The quantity, rounded up to thousandths as the server rounds the entries of a resource list.
    pub(super) fn as_millis(self) -> Option<i128> {
        let to_millis = |amount: Amount| {
            let units = || amount.to_i64().map(|units| i128::from(units) * 1000);
            amount.to_millis().map(i128::from).or_else(units)
        };
        self.as_amount().and_then(to_millis)
    }

    /// Whether the document has no value here, not even null.
    pub(super) fn is_absent(self) -> bool {
        matches!(self.value, ValueRef::Absent)
    }

    /// The bytes of a base64 field, if it is well-formed.
    pub(super) fn as_bytes(self) -> Option<Cow<'a, [u8]>> {
        match self.value {
            ValueRef::Bytes(bytes) => Some(Cow::Borrowed(&bytes.0)),
            ValueRef::Str(text) => ByteString::from_base64(text).map(|bytes| Cow::Owned(bytes.0)),
            _ => None,
        }
    }

    /// The length of a base64 field after decoding.
    pub(super) fn count_decoded_bytes(self) -> usize {
        match self.value {
            ValueRef::Bytes(bytes) => bytes.0.len(),
            _ => {
                self.as_text().bytes().filter(|byte| !matches!(byte, b'=' | b'\n' | b'\r')).count()
                    * 3
                    / 4
            }
        }
    }

    /// Reports the value if it is set and does not have `format`.
    pub(super) fn check_format(self, format: Format) {
        self.check(&[Constraint::Format(format)]);
    }

    /// Reports the value if it is unset. `condition` completes "is required when".
    pub(super) fn require_when(self, condition: impl Display) {
        if !self.is_set() {
            self.report_error(format_args!("is required when {condition}"), "add it");
        }
    }

    /// Reports the value if it is set. `condition` completes "must not be set when".
    pub(super) fn forbid_when(self, condition: impl Display) {
        if self.is_set() {
            self.report_error(format_args!("must not be set when {condition}"), "remove it");
        }
    }

    /// Reports `message` unless `is_valid`.
    #[inline]
    pub(super) fn ensure(self, is_valid: bool, message: impl Display) {
        if !is_valid {
            self.report_error(message, "");
        }
    }

    /// Validates a union in which the field `discriminator` selects a member. Each item of
    /// `members` is a discriminator value and the field that is set for that value only.
    pub(super) fn check_discriminated_union(self, discriminator: &str, members: &[(&str, &str)]) {
        let selected = self.get_text(discriminator);
        for (value, name) in members {
            match selected == *value {
                true => self.get(name).require_when(format_args!("`{discriminator}` is `{value}`")),
                false => {
                    self.get(name).forbid_when(format_args!("`{discriminator}` is not `{value}`"))
                }
            }
        }
    }

    /// Reports a list that has `*` and other items.
    pub(super) fn check_exclusive_wildcard(self) {
        self.ensure(self.len() < 2 || !self.contains("*"), "must have no other item beside `*`");
    }

    /// Warns if the value is present and the target release is 1.`minor` or later.
    pub(super) fn warn_deprecated(self, minor: u8, help: &str) {
        if self.is_present() && self.is_since(minor) {
            self.report_warning("is deprecated", help);
        }
    }
}

/// Finds the items of a list by their field `name`, in constant time.
pub(super) struct NameIndex<'a> {
    list: Node<'a>,
    /// `None` for a short list.
    indexes: Option<HashMap<&'a str, usize>>,
}

impl<'a> NameIndex<'a> {
    pub(super) fn new(list: Node<'a>) -> Self {
        let is_long = list.get_item(MAX_LINEAR_ITEM_COUNT).is_present();
        let names = list.items().map(get_item_name).zip(0..);
        Self { list, indexes: is_long.then(|| names.collect()) }
    }

    pub(super) fn find(&self, name: &str) -> Option<Node<'a>> {
        match &self.indexes {
            Some(indexes) => indexes.get(name).map(|index| self.list.get_item(*index)),
            None => self.list.items().find(|item| get_item_name(*item) == name),
        }
    }
}

/// The `name` of a list item, or its `metadata.name` if the item is an object.
fn get_item_name(item: Node<'_>) -> &str {
    item.get("name").as_str().unwrap_or_else(|| item.get("metadata").get_text("name"))
}

/// A set that allocates only when it has many keys.
pub(super) struct SmallSet<K> {
    first_keys: [Option<K>; MAX_LINEAR_ITEM_COUNT],
    other_keys: Option<HashSet<K>>,
}

impl<K: Copy + Eq + Hash> SmallSet<K> {
    pub(super) fn new() -> Self {
        Self { first_keys: [None; MAX_LINEAR_ITEM_COUNT], other_keys: None }
    }

    /// Adds `key`, and returns whether it is new.
    pub(super) fn insert(&mut self, key: K) -> bool {
        match self.first_keys.iter_mut().find(|slot| slot.is_none_or(|known| known == key)) {
            Some(slot) => slot.replace(key).is_none(),
            None => self.other_keys.get_or_insert_default().insert(key),
        }
    }

    pub(super) fn contains(&self, key: K) -> bool {
        self.first_keys.contains(&Some(key))
            || self.other_keys.as_ref().is_some_and(|keys| keys.contains(&key))
    }
}

impl<K: Copy + Eq + Hash> FromIterator<K> for SmallSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = Self::new();
        for key in keys {
            set.insert(key);
        }
        set
    }
}

/// The init containers, then the regular containers.
pub(super) fn list_containers(spec: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    spec.get("initContainers").items().chain(spec.get("containers").items())
}
