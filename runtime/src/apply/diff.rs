//! The paths at which two values differ.

use std::fmt;

use serde_json::Value;

use super::location::{Comparison, Location};
use super::stored::{is_equivalent_to_absent, is_filled_by_server, is_quantity_equal};
use crate::list_key::match_items_by_key;
use crate::path::Path;
use crate::reflect::debug::is_sensitive_annotation;
use crate::reflect::view::zip_members;
use crate::reflect::{List, Reflect, ValueRef, erase};
use crate::shape::{ListType, Ty};

/// One difference. It prints a value only if that is a scalar and not sensitive.
#[derive(Clone, PartialEq)]
pub struct Change {
    /// Its location. A list index is the new one, or the old one for a removed item.
    pub path: Path,
    /// The old value, if there is one.
    pub before: Option<Value>,
    /// The new value, if there is one.
    pub after: Option<Value>,
    format: ChangeFormat,
}

#[derive(Clone, Copy, PartialEq)]
enum ChangeFormat {
    Values,
    Redacted,
    Description(&'static str),
}

impl Change {
    /// Creates a change whose values are unknown.
    #[inline]
    pub(crate) fn from_description(path: Path, description: &'static str) -> Self {
        Self { path, before: None, after: None, format: ChangeFormat::Description(description) }
    }
}

impl fmt::Display for Change {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let ChangeFormat::Description(description) = self.format {
            return write!(f, "{}: {description}", self.path);
        }
        let format_value = |value: &Option<Value>| match value {
            None => "unset".to_owned(),
            Some(_) if self.format == ChangeFormat::Redacted => "<redacted>".to_owned(),
            Some(Value::Array(_)) => "[…]".to_owned(),
            Some(Value::Object(_)) => "{…}".to_owned(),
            Some(scalar) => scalar.to_string(),
        };
        write!(f, "{}: {} -> {}", self.path, format_value(&self.before), format_value(&self.after))
    }
}

impl fmt::Debug for Change {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Returns every path at which `before` and `after` differ.
///
/// Items of keyed lists are matched by key, and a new order is a change of the list.
/// Quantities are compared by value.
pub fn diff<T: Reflect>(before: &T, after: &T) -> Vec<Change> {
    let (ty, mut differ) = (T::SHAPE.into(), Differ::default());
    differ.compare(&Location::at_root(&ty, Comparison::Exact), erase(before), erase(after));
    differ.changes
}

#[derive(Default)]
pub(super) struct Differ {
    pub changes: Vec<Change>,
}

impl Differ {
    #[inline]
    pub fn compare(&mut self, location: &Location<'_>, before: ValueRef<'_>, after: ValueRef<'_>) {
        if before.has_members() && after.has_members() {
            return zip_members(before, after, &mut |name, field, before, after| {
                let member = location.enter_member(name, field);
                // Both roots serialize their type keys, whether or not they were decoded with them.
                if !(location.is_root() && member.is_type_key()) {
                    self.compare(&member, before, after);
                }
            });
        }
        let is_accounted_for = match (before.as_list(), after.as_list()) {
            (Some(before), Some(after)) => self.compare_items(location, before, after),
            _ => is_equal(location, before.unwrap_json(), after.unwrap_json()),
        };
        if !is_accounted_for {
            self.record_change(location, before, after);
        }
    }

    /// Compares two lists by item, and returns whether that accounts for all their differences.
    #[inline]
    fn compare_items(
        &mut self,
        location: &Location<'_>,
        before: &dyn List,
        after: &dyn List,
    ) -> bool {
        let mut unmatched = Vec::from_iter(before.iter().map(Some));
        let matched_indexes = match location.ty.non_null() {
            Ty::List(element, list_type @ (ListType::Keyed(_) | ListType::Set)) => {
                match_items_by_key(element, *list_type, before, after)
            }
            _ if unmatched.len() == after.iter().count() => {
                (0..unmatched.len()).map(Some).collect()
            }
            _ => return false,
        };
        for (index, (item, matched_index)) in after.iter().zip(&matched_indexes).enumerate() {
            let old_item = matched_index.and_then(|index| unmatched[index].take());
            self.compare(
                &location.enter_item(index, ""),
                old_item.unwrap_or(ValueRef::Absent),
                item,
            );
        }
        for (index, old_item) in unmatched.into_iter().enumerate() {
            if let Some(old_item) = old_item {
                self.record_change(&location.enter_item(index, ""), old_item, ValueRef::Absent);
            }
        }
        matched_indexes.iter().flatten().is_sorted()
    }

    #[cold]
    #[inline]
    pub fn record_change(
        &mut self,
        location: &Location<'_>,
        before: ValueRef<'_>,
        after: ValueRef<'_>,
    ) {
        let is_object_copy = |value: ValueRef<'_>| {
            value.as_str().is_some_and(|value| is_sensitive_annotation(location.key, value))
        };
        let is_sensitive =
            location.is_sensitive() || is_object_copy(before) || is_object_copy(after);
        let to_json = |value: ValueRef<'_>| (!value.is_absent()).then(|| value.to_json());
        self.changes.push(Change {
            path: location.to_path(),
            before: to_json(before),
            after: to_json(after),
            format: if is_sensitive { ChangeFormat::Redacted } else { ChangeFormat::Values },
        });
    }
}

/// Compares two values that are not both objects and not both lists.
#[inline]
fn is_equal(location: &Location<'_>, before: ValueRef<'_>, after: ValueRef<'_>) -> bool {
    match (before, after) {
        _ if before == after => true,
        (ValueRef::Absent, _) => is_equivalent_to_absent(location, after),
        (_, ValueRef::Absent) => is_filled_by_server(location, before),
        _ => match (location.ty.non_null(), before.as_str(), after.as_str()) {
            (Ty::Quantity, Some(before), Some(after)) => is_quantity_equal(location, before, after),
            (_, Some(_), Some(_)) => false,
            // A typed value such as a time may face its JSON representation.
            _ => {
                before.to_json() == after.to_json()
                    || is_equivalent_to_absent(location, before)
                        && is_equivalent_to_absent(location, after)
            }
        },
    }
}
