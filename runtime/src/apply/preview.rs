//! Predicts, without the server, what an apply would change.
//!
//! An apply changes nothing if each value that it sets is stored already, and its field manager
//! owns exactly the fields that it sets. One traversal of the body checks both.

use std::cell::OnceCell;

use serde_json::{Map, Value};

use super::diff::{Change, Differ};
use super::field_set::{FieldSet, ManagedFieldsEntry, OwnedFields};
use super::location::{Comparison, Location};
use super::options::ApplyOptions;
use super::stored::{is_equivalent_to_absent, is_restored_by_defaulting};
use crate::defaulting::fill_value;
use crate::list_key::{compute_item_key, is_atomic, match_items_by_key};
use crate::path::Path;
use crate::reflect::view::zip_members;
use crate::reflect::{List, Reflect, ValueRef, erase};
use crate::scalar::ByteString;
use crate::shape::{Flags, ListType, Shape, Ty};

const EMPTY_LIST: &Vec<Value> = &Vec::new();

/// Returns whether a field that is set in `desired` has another value in `live`.
///
/// Server defaults, empty values that the server omits, and quantities with the same canonical
/// form are not changes. If the tables cannot determine the result, it is true.
///
/// This function has no field manager, so it cannot detect a field that an apply would remove.
/// To decide whether to skip an apply, call `Patch::would_change`.
pub fn would_change<T: Reflect>(live: &T, desired: &T) -> bool {
    let options = ApplyOptions::default();
    let mut preview = Preview::new(erase(live), &options);
    preview.visit_root(T::SHAPE, erase(desired), None);
    !preview.differ.changes.is_empty()
}

/// Returns what applying `body` with `options` would change in `live`, for a kind that has a
/// table but no Rust type. See `Patch::changes`.
#[inline]
pub fn preview_json(
    shape: &'static Shape,
    live: &Value,
    body: &Value,
    options: &ApplyOptions,
) -> Vec<Change> {
    preview_apply(shape, ValueRef::Json(live), ValueRef::Json(body), options)
}

/// Returns the changed values. If there is none but the apply may still have an effect, it returns
/// one change of `metadata.managedFields` with the reason.
#[inline]
pub(crate) fn preview_apply(
    shape: &'static Shape,
    live: ValueRef<'_>,
    body: ValueRef<'_>,
    options: &ApplyOptions,
) -> Vec<Change> {
    let field_set = find_field_set(shape, live, options);
    let mut preview = Preview::new(live, options);
    preview.visit_root(shape, body, field_set.as_ref().ok().map(FieldSet::get_root));
    let mut changes = preview.differ.changes;
    if let Some(reason) = field_set.err().or(preview.other_effect).filter(|_| changes.is_empty()) {
        let path = Path::default().key("metadata").key("managedFields");
        changes.push(Change::from_description(path, reason));
    }
    changes
}

/// Returns the fields that the manager of `options` owns, or the reason that they are unknown.
#[inline]
fn find_field_set<'a>(
    shape: &Shape,
    live: ValueRef<'a>,
    options: &ApplyOptions,
) -> Result<FieldSet<'a>, &'static str> {
    if options.field_manager.as_deref().is_none_or(str::is_empty) {
        return Err("fields may be removed, because the patch has no field manager");
    }
    let mut entries = ManagedFieldsEntry::list_all(live)
        .ok_or("fields may be removed, because the object has no managed fields")?;
    match entries.find(|entry| entry.matches(options)) {
        None => Ok(FieldSet::default()),
        Some(entry)
            if shape.kind.is_some_and(|kind| kind.api_version != entry.get_api_version()) =>
        {
            Err("fields may be removed, because the manager applied another API version")
        }
        Some(entry) => {
            entry.parse_field_set().ok_or("fields may be removed, because `fieldsV1` is malformed")
        }
    }
}

/// The owned paths below a value, or `None` if ownership is not checked there.
type Ownership<'a> = Option<OwnedFields<'a>>;

struct Preview<'a> {
    live_root: ValueRef<'a>,
    options: &'a ApplyOptions,
    differ: Differ,
    /// Why the apply must be sent even if no value changes.
    other_effect: Option<&'static str>,
    /// The field sets of the other managers, parsed on first use.
    other_field_sets: OnceCell<Vec<FieldSet<'a>>>,
}

impl<'a> Preview<'a> {
    #[inline]
    fn new(live_root: ValueRef<'a>, options: &'a ApplyOptions) -> Self {
        let (differ, other_field_sets) = Default::default();
        Self { live_root, options, differ, other_effect: None, other_field_sets }
    }

    #[inline]
    fn visit_root(&mut self, shape: &'static Shape, desired: ValueRef<'_>, owned: Ownership<'_>) {
        let is_custom = shape.flags.intersects(Flags::CUSTOM);
        let comparison = if is_custom { Comparison::Custom } else { Comparison::BuiltIn };
        let ty = shape.into();
        let root = Location::at_root(&ty, comparison);
        if self.options.status && !root.enter_member("status", None).has_flag(Flags::READ_ONLY) {
            self.other_effect = Some("unknown, because the kind has no status subresource");
        }
        self.visit(&root, self.live_root, desired, owned);
    }

    /// Compares a value of the body with its counterpart in the live object.
    #[inline]
    fn visit(
        &mut self,
        location: &Location<'_>,
        live: ValueRef<'_>,
        desired: ValueRef<'_>,
        owned: Ownership<'_>,
    ) {
        if live.is_absent() {
            if !is_equivalent_to_absent(location, desired) {
                return self.differ.record_change(location, live, desired);
            }
            if desired.has_members() {
                self.check_conflict(location, owned);
            }
        }
        let is_granular = !is_atomic(location.ty, location.field);
        let has_owned_children = owned.is_some_and(|owned| !owned.is_empty());
        // A CRD that embeds a built-in type may declare other list and map types than that type's
        // table has, so the recorded ownership takes precedence.
        if desired.has_members()
            && (live.has_members() || live.is_absent())
            && (is_granular || has_owned_children)
        {
            return self.visit_members(location, live, desired, owned);
        }
        if let (Some(items), Ty::List(..)) = (desired.as_list(), location.ty.non_null())
            && is_granular
            && !(owned.is_some_and(OwnedFields::is_leaf)
                && location.comparison == Comparison::Custom)
        {
            return self.visit_items(location, live, items, owned);
        }
        if has_owned_children {
            self.mark_ownership_change();
        }
        if live != desired {
            self.check_conflict(location, owned);
            self.compare_atomic(location, live, desired);
        }
    }

    #[inline]
    fn compare_atomic(
        &mut self,
        location: &Location<'_>,
        live: ValueRef<'_>,
        desired: ValueRef<'_>,
    ) {
        let is_container = desired.has_members() || desired.as_list().is_some();
        if is_container && location.comparison == Comparison::BuiltIn {
            let mut defaulted = desired.to_json();
            fill_value(&mut defaulted, location.ty, None);
            self.differ.compare(location, live, ValueRef::Json(&defaulted));
        } else {
            self.differ.compare(location, live, desired);
        }
    }

    #[inline]
    fn visit_members(
        &mut self,
        location: &Location<'_>,
        live: ValueRef<'_>,
        desired: ValueRef<'_>,
        owned: Ownership<'_>,
    ) {
        if matches!(desired, ValueRef::Object(it) if !it.get_extra().get_deferred_problems().is_empty())
        {
            self.other_effect = Some("unknown, because the patch is invalid");
        }
        let mut retained_count = 0;
        zip_members(live, desired, &mut |name, field, live_value, desired_value| {
            if desired_value.is_absent() {
                return;
            }
            // The server records `{}` as a leaf, and any other object through its members.
            if owned.is_some_and(OwnedFields::is_leaf) {
                self.mark_ownership_change();
            }
            let member = location.enter_member(name, field);
            let child = owned.and_then(|owned| owned.find_child(name));
            retained_count += usize::from(child.is_some());
            if !self.is_ignored(&member) {
                let is_tracked = owned.is_some() && !is_identity(&member);
                let child = is_tracked.then(|| self.acquire(&member, desired_value, child));
                self.visit_member(&member, live, live_value, desired_value, child);
            }
        });
        for (name, child) in
            owned.filter(|owned| owned.len() > retained_count).unwrap_or_default().iter()
        {
            if desired.get_member(name).is_absent() {
                let member = location.enter_member(name, None);
                let is_restored = is_restored_by_defaulting(&member, live);
                let live_value = if is_restored { ValueRef::Absent } else { live.get_member(name) };
                self.relinquish(&member, live_value, child);
            }
        }
    }

    #[inline]
    fn visit_member(
        &mut self,
        location: &Location<'_>,
        live_parent: ValueRef<'_>,
        live: ValueRef<'_>,
        desired: ValueRef<'_>,
        owned: Ownership<'_>,
    ) {
        if location.has_flag(Flags::SENSITIVE) && location.key == "stringData" {
            let stored = select_stored_strings(live_parent.get_member("data"), desired);
            return self.visit(location, ValueRef::Map(&stored), desired, owned);
        }
        // The server discards such a value, and then applies the field's default.
        let is_defaulted = !live.is_absent()
            && is_atomic(location.ty, location.field)
            && is_equivalent_to_absent(location, desired)
            && live != desired
            && is_restored_by_defaulting(location, live_parent);
        if is_defaulted {
            self.check_conflict(location, owned);
        } else {
            self.visit(location, live, desired, owned);
        }
    }

    #[inline]
    fn visit_items(
        &mut self,
        location: &Location<'_>,
        live: ValueRef<'_>,
        desired: &dyn List,
        owned: Ownership<'_>,
    ) {
        let Ty::List(element, list_type) = *location.ty.non_null() else { return };
        let format_key = |item| compute_item_key(element, list_type, item).text;
        let live_items = live.as_list().unwrap_or(EMPTY_LIST);
        let matched_indexes = match_items_by_key(element, list_type, live_items, desired);
        let mut keys = Vec::with_capacity(matched_indexes.len());
        for (index, (item, matched_index)) in desired.iter().zip(&matched_indexes).enumerate() {
            let key = format_key(item);
            let item_location = location.enter_item(index, &key);
            let child = owned.and_then(|owned| owned.find_child(&key));
            if owned.is_some() && child.is_none() {
                self.mark_ownership_change();
            }
            let live_item =
                matched_index.map_or(ValueRef::Absent, |index| live_items.get_item(index));
            self.visit(&item_location, live_item, item, child);
            keys.push(key);
        }
        if !matched_indexes.iter().flatten().is_sorted() {
            self.differ.record_change(location, live, ValueRef::List(desired));
        }
        keys.sort_unstable();
        self.visit_unmatched_items(location, live_items, &matched_indexes, &keys, owned);
    }

    /// Finds the live items that the apply removes. `desired_keys` is sorted.
    #[inline]
    fn visit_unmatched_items(
        &mut self,
        location: &Location<'_>,
        live_items: &dyn List,
        matched_indexes: &[Option<usize>],
        desired_keys: &[String],
        owned: Ownership<'_>,
    ) {
        let Ty::List(element, list_type) = *location.ty.non_null() else { return };
        if owned.is_some_and(|owned| owned.len() != desired_keys.len()) {
            self.mark_ownership_change();
        }
        let mut unmatched = Vec::from_iter(live_items.iter().map(Some));
        matched_indexes.iter().flatten().for_each(|index| unmatched[*index] = None);
        for (index, item) in unmatched.into_iter().enumerate() {
            let Some(item) = item else { continue };
            let key = compute_item_key(element, list_type, item).text;
            let item_location = location.enter_item(index, &key);
            if desired_keys.binary_search(&key).is_ok() {
                // An applied item replaces all live items that have its key.
                self.differ.record_change(&item_location, item, ValueRef::Absent);
            } else if let Some(child) = owned.and_then(|owned| owned.find_child(&key)) {
                self.relinquish(&item_location, item, child);
            }
        }
    }

    /// Returns the owned paths below a member of the body. `recorded` is `None` if the manager owns
    /// nothing there yet.
    #[inline]
    fn acquire<'o>(
        &mut self,
        location: &Location<'_>,
        desired: ValueRef<'_>,
        recorded: Option<OwnedFields<'o>>,
    ) -> OwnedFields<'o> {
        recorded.unwrap_or_else(|| {
            // The server records a granular value only through its children, or if it is `{}`.
            let mut has_children =
                matches!(location.ty.non_null(), Ty::List(..)) && desired.as_list().is_some();
            desired.for_each_member(&mut |_, _| has_children = true);
            if !has_children || is_atomic(location.ty, location.field) {
                self.mark_ownership_change();
            }
            OwnedFields::default()
        })
    }

    /// Handles an owned value that the body omits: the server removes it unless it is shared.
    #[inline]
    fn relinquish(&mut self, location: &Location<'_>, live: ValueRef<'_>, owned: OwnedFields<'_>) {
        self.mark_ownership_change();
        match (live.unwrap_json(), location.ty.non_null()) {
            (ValueRef::Absent, _) => {}
            _ if !self.is_shared(location) => {
                self.differ.record_change(location, live, ValueRef::Absent)
            }
            (ValueRef::List(_), Ty::List(_, ListType::Keyed(_) | ListType::Set)) => {
                self.visit_items(location, live, EMPTY_LIST, Some(owned));
            }
            _ => self.visit_members(location, live, ValueRef::Absent, Some(owned)),
        }
    }

    /// Handles a value that is sent in another form than it is stored in. The server compares them
    /// before it normalizes the value, so the apply conflicts with any other owner.
    #[inline]
    fn check_conflict(&mut self, location: &Location<'_>, owned: Ownership<'_>) {
        if owned.is_some() && self.is_shared(location) {
            self.mark_ownership_change();
        }
    }

    /// Whether another manager owns the value at `location`, or a part of it.
    #[inline]
    fn is_shared(&self, location: &Location<'_>) -> bool {
        let other_field_sets = self.other_field_sets.get_or_init(|| {
            let entries = ManagedFieldsEntry::list_all(self.live_root).into_iter().flatten();
            let other_entries = entries.filter(|entry| !entry.matches(self.options));
            other_entries.filter_map(ManagedFieldsEntry::parse_field_set).collect()
        });
        other_field_sets.iter().any(|set| find_owned(set, location).is_some())
    }

    #[inline]
    fn mark_ownership_change(&mut self) {
        self.other_effect = Some("the fields that the manager owns change");
    }

    /// Whether the endpoint that receives the apply discards the member at `location`.
    #[inline]
    fn is_ignored(&self, location: &Location<'_>) -> bool {
        if !location.parent.is_some_and(Location::is_root) {
            return false;
        }
        // A status endpoint records the ownership of metadata, and some of them store it.
        let is_status = location.key == "status" && location.has_flag(Flags::READ_ONLY);
        location.is_type_key() || location.key != "metadata" && is_status != self.options.status
    }
}

/// Whether the member at `location` identifies the object, so that no manager owns it.
#[inline]
fn is_identity(location: &Location<'_>) -> bool {
    location.parent.is_some_and(|parent| parent.is_root_member("metadata"))
        && (matches!(location.key, "name" | "namespace") || location.has_flag(Flags::READ_ONLY))
}

#[inline]
fn find_owned<'s>(set: &'s FieldSet<'_>, location: &Location<'_>) -> Option<OwnedFields<'s>> {
    match location.parent {
        Some(parent) => find_owned(set, parent)?.find_child(location.key),
        None => Some(set.get_root()),
    }
}

/// Returns the entries of a Secret's `data` that `string_data` would overwrite, as strings. A value
/// that is not UTF-8 is null.
#[inline]
fn select_stored_strings(data: ValueRef<'_>, string_data: ValueRef<'_>) -> Map<String, Value> {
    let mut stored = Map::new();
    string_data.for_each_member(&mut |key, _| {
        let bytes = match data.get_member(key) {
            ValueRef::Bytes(bytes) => Some(bytes.clone()),
            base64 => base64.as_str().and_then(ByteString::from_base64),
        };
        if let Some(bytes) = bytes {
            stored.insert(key.to_owned(), String::from_utf8(bytes.0).ok().into());
        }
    });
    stored
}
