//! Strategic merge patch, the format of `kubectl patch` and of kustomize overlays.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::codec::decode::from_json;
use crate::codec::encode::to_json;
use crate::list_key::compute_item_key;
use crate::path::PathRef;
use crate::problem::{Problem, Problems};
use crate::reflect::{Reflect, ValueRef};
use crate::shape::{Flags, ListType, PatchStrategy, Ty};

const PATCH: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const SET_ELEMENT_ORDER: &str = "$setElementOrder/";
const DELETE_FROM_PRIMITIVE_LIST: &str = "$deleteFromPrimitiveList/";

/// Returns `base` with a strategic merge patch applied, as `kubectl patch` applies it.
///
/// `null` removes a field. The directives are `$patch: delete`, `$patch: replace`, `$retainKeys`,
/// `$setElementOrder/FIELD` and `$deleteFromPrimitiveList/FIELD`. A list of a built-in type merges
/// by its patch merge key, and a list of a custom resource by its `x-kubernetes-list-type`.
///
/// # Errors
///
/// Fails with the path if `patch` is not an object, a directive is malformed, a list item lacks
/// its merge key, or a value has the wrong type.
pub fn strategic_merge<T: Reflect>(base: &T, patch: &impl Serialize) -> Result<T, Problems> {
    let mut merged = to_json(base);
    match (&mut merged, serde_json::to_value(patch)?) {
        (Value::Object(target), Value::Object(patch)) => {
            merge_object(&T::SHAPE.into(), target, patch, &PathRef::Root)?;
        }
        _ => return Err(create_problem(&PathRef::Root, "a patch must be an object").into()),
    }
    Ok(from_json(&merged)?)
}

#[inline]
fn merge_object(
    ty: &Ty,
    target: &mut Map<String, Value>,
    mut patch: Map<String, Value>,
    path: &PathRef<'_>,
) -> Result<(), Problem> {
    if let Some(directive) = Directive::parse(patch.get(PATCH), path)? {
        *target = if directive == Directive::Replace { patch } else { Map::new() };
        strip_member_directives(target);
        return Ok(());
    }
    if let Some(keys) = patch.remove(RETAIN_KEYS) {
        retain_keys(target, &keys, &patch, &PathRef::Key(path, RETAIN_KEYS))?;
    }
    let (directives, mut members): (Map<_, _>, Map<_, _>) =
        patch.into_iter().partition(|(key, _)| is_list_directive(key));

    for (name, order) in list_directives(&directives, SET_ELEMENT_ORDER, path)? {
        let list = ListMerger::new(ty, name, path);
        list.merge_with_order(target, members.remove(name), order)?;
    }
    for (name, value) in members {
        merge_member(ty, target, &name, value, path)?;
    }
    for (name, values) in list_directives(&directives, DELETE_FROM_PRIMITIVE_LIST, path)? {
        if let Some(Value::Array(items)) = target.get_mut(name) {
            let deleted: HashSet<&Value> = values.iter().collect();
            items.retain(|item| !deleted.contains(item));
        }
    }
    Ok(())
}

#[inline]
fn merge_member(
    parent_ty: &Ty,
    target: &mut Map<String, Value>,
    name: &str,
    patch: Value,
    parent_path: &PathRef<'_>,
) -> Result<(), Problem> {
    let (ty, field) = parent_ty.member(name);
    let path = PathRef::Key(parent_path, name);
    match (target.get_mut(name), patch) {
        (_, Value::Null) => drop(target.remove(name)),
        (Some(Value::Object(members)), Value::Object(patch)) => {
            if !field.is_some_and(|field| matches!(field.patch_strategy, PatchStrategy::Replace)) {
                merge_object(ty, members, patch, &path)?;
            } else if Directive::parse(patch.get(PATCH), &path)? == Some(Directive::Delete) {
                target.remove(name);
            } else {
                *members = patch;
                strip_member_directives(members);
            }
        }
        (Some(Value::Array(items)), Value::Array(patch)) => {
            let list = ListMerger::new(parent_ty, name, parent_path);
            *items = list.merge(std::mem::take(items), patch)?;
        }
        (_, mut patch) => {
            remove_nulls(&mut patch);
            if prepare_added_value(&mut patch, &path)? {
                target.insert(name.to_owned(), patch);
            } else {
                target.remove(name);
            }
        }
    }
    Ok(())
}

#[inline]
fn retain_keys(
    target: &mut Map<String, Value>,
    keys: &Value,
    patch: &Map<String, Value>,
    path: &PathRef<'_>,
) -> Result<(), Problem> {
    let keys: HashSet<&str> = keys
        .as_array()
        .and_then(|keys| keys.iter().map(Value::as_str).collect())
        .ok_or_else(|| create_problem(path, "expected a list of field names"))?;
    for (name, value) in patch {
        if !value.is_null() && !is_list_directive(name) && !keys.contains(name.as_str()) {
            return Err(create_problem(path, format!("must list {name:?}, which the patch sets")));
        }
    }
    target.retain(|name, _| keys.contains(name.as_str()));
    Ok(())
}

/// The value of a `$patch` key.
#[derive(Clone, Copy, PartialEq)]
enum Directive {
    Delete,
    Replace,
}

impl Directive {
    #[inline]
    fn parse(value: Option<&Value>, object_path: &PathRef<'_>) -> Result<Option<Self>, Problem> {
        match value.map(Value::as_str) {
            None => Ok(None),
            Some(Some("delete")) => Ok(Some(Self::Delete)),
            Some(Some("replace")) => Ok(Some(Self::Replace)),
            Some(_) => {
                let path = PathRef::Key(object_path, PATCH);
                Err(create_problem(&path, r#"expected "delete" or "replace""#))
            }
        }
    }
}

#[inline]
fn is_list_directive(key: &str) -> bool {
    key.starts_with(SET_ELEMENT_ORDER) || key.starts_with(DELETE_FROM_PRIMITIVE_LIST)
}

/// Returns the field name and the items of each directive that starts with `prefix`.
#[inline]
fn list_directives<'a>(
    directives: &'a Map<String, Value>,
    prefix: &str,
    path: &PathRef<'_>,
) -> Result<Vec<(&'a str, &'a [Value])>, Problem> {
    let parse = |(key, value): (&'a String, &'a Value)| {
        let name = key.strip_prefix(prefix)?;
        Some(match value {
            Value::Array(items) => Ok((name, items.as_slice())),
            _ => Err(create_problem(&PathRef::Key(path, key), "expected a list")),
        })
    };
    directives.iter().filter_map(parse).collect()
}

#[inline]
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => members.retain(|_, member| {
            remove_nulls(member);
            !member.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

/// Removes the directives of a value that has no counterpart in the base, and returns
/// whether to keep it. kubectl discards such an object if it has any `$patch` key.
#[inline]
fn prepare_added_value(value: &mut Value, path: &PathRef<'_>) -> Result<bool, Problem> {
    if Directive::parse(value.get(PATCH), path)?.is_some() {
        return Ok(false);
    }
    match value {
        Value::Object(members) => {
            for (name, mut member) in std::mem::take(members) {
                let is_field = name != RETAIN_KEYS && !is_list_directive(&name);
                if is_field && prepare_added_value(&mut member, &PathRef::Key(path, &name))? {
                    members.insert(name, member);
                }
            }
        }
        Value::Array(items) => {
            for (index, mut item) in std::mem::take(items).into_iter().enumerate() {
                if prepare_added_value(&mut item, &PathRef::Index(path, index))? {
                    items.push(item);
                }
            }
        }
        _ => {}
    }
    Ok(true)
}

/// Removes the directives of a value that is used without merging. kubectl leaves them in its
/// output, where they would be unknown fields.
#[inline]
fn strip_directives(value: &mut Value) {
    match value {
        Value::Object(members) => strip_member_directives(members),
        Value::Array(items) => strip_item_directives(items),
        _ => {}
    }
}

#[inline]
fn strip_member_directives(members: &mut Map<String, Value>) {
    members.retain(|name, member| {
        let is_deleted = member[PATCH] == "delete";
        strip_directives(member);
        !is_deleted && name != PATCH && name != RETAIN_KEYS && !is_list_directive(name)
    });
}

#[inline]
fn strip_item_directives(items: &mut Vec<Value>) {
    items.retain(|item| item.get(PATCH).is_none());
    items.iter_mut().for_each(strip_directives);
}

#[inline]
fn create_problem(path: &PathRef<'_>, message: impl Into<String>) -> Problem {
    Problem::invalid(path.path(), message)
}

/// A list item with its merge key.
type KeyedItem = (String, Value);

/// The index of the first item with each merge key.
type KeyIndexes = HashMap<String, usize>;

/// Merges the list in one field.
struct ListMerger<'a> {
    name: &'a str,
    element: &'static Ty,
    list_type: ListType,
    path: PathRef<'a>,
}

/// The items of a merged list, before they are ordered.
struct MergedItems {
    items: Vec<KeyedItem>,
    /// The keys of the items that were not appended.
    base_indexes: KeyIndexes,
    patch_indexes: KeyIndexes,
    /// The keys of the appended items that take the array slot of a deleted item in kubectl.
    reused_slot_keys: Vec<String>,
}

impl<'a> ListMerger<'a> {
    #[inline]
    fn new(parent_ty: &Ty, name: &'a str, parent_path: &'a PathRef<'a>) -> Self {
        let (ty, field) = parent_ty.member(name);
        let is_custom = parent_ty.shape().is_none_or(|shape| shape.flags.intersects(Flags::CUSTOM));
        let list_type = match (field.map(|field| field.patch_strategy), ty.non_null()) {
            (Some(PatchStrategy::Merge(list_type)), _) => list_type,
            (_, Ty::List(_, list_type)) if is_custom => *list_type,
            _ => ListType::Atomic,
        };
        let element = ty.element().unwrap_or(&Ty::Any);
        Self { name, element, list_type, path: PathRef::Key(parent_path, name) }
    }

    #[inline]
    fn merge(&self, base: Vec<Value>, mut patch: Vec<Value>) -> Result<Vec<Value>, Problem> {
        if matches!(self.list_type, ListType::Atomic) {
            strip_item_directives(&mut patch);
            return Ok(patch);
        }
        let merged = self.merge_items(base, patch)?;
        Ok(order_items(merged.items, &merged.patch_indexes, &merged.base_indexes))
    }

    /// Merges `patch` into the list in `target`, and orders the result by `$setElementOrder`.
    #[inline]
    fn merge_with_order(
        &self,
        target: &mut Map<String, Value>,
        patch: Option<Value>,
        order: &[Value],
    ) -> Result<(), Problem> {
        let order_keys =
            order.iter().enumerate().map(|(index, item)| self.require_key(item, index));
        let order_indexes = index_keys(order_keys.collect::<Result<Vec<_>, _>>()?);
        let (base, patch) = match (target.remove(self.name), patch) {
            (None, None) => return Ok(()),
            (None, Some(mut patch)) => {
                prepare_added_value(&mut patch, &self.path)?;
                (Vec::new(), self.require_list(Some(patch))?)
            }
            (base, patch) => (self.require_list(base)?, self.require_list(patch)?),
        };
        self.check_order(&patch, &order_indexes)?;
        let mut base_indexes = index_keys(base.iter().map(|item| self.format_key(item)));
        let items = if matches!(self.list_type, ListType::Atomic) && !patch.is_empty() {
            self.attach_keys(self.merge(base, patch)?)
        } else {
            // kubectl compares with the base array after editing it in place.
            let merged = self.merge_items(base, patch)?;
            let first_index = merged.items.len();
            base_indexes = merged.base_indexes;
            base_indexes.extend(merged.reused_slot_keys.into_iter().zip(first_index..));
            merged.items
        };
        target
            .insert(self.name.to_owned(), order_items(items, &order_indexes, &base_indexes).into());
        Ok(())
    }

    #[inline]
    fn require_list(&self, list: Option<Value>) -> Result<Vec<Value>, Problem> {
        match list {
            None => Ok(Vec::new()),
            Some(Value::Array(items)) => Ok(items),
            Some(_) => Err(create_problem(&self.path, "`$setElementOrder` requires a list")),
        }
    }

    /// Checks that the items of `patch` are a subsequence of a non-empty `$setElementOrder`.
    #[inline]
    fn check_order(&self, patch: &[Value], order_indexes: &KeyIndexes) -> Result<(), Problem> {
        let items = patch.iter().filter(|item| item.get(PATCH).is_none());
        let indexes: Option<Vec<_>> =
            items.map(|item| order_indexes.get(&self.format_key(item))).collect();
        if order_indexes.is_empty() || indexes.is_some_and(|indexes| indexes.is_sorted()) {
            return Ok(());
        }
        Err(create_problem(
            &self.path,
            "`$setElementOrder` must list these items in the same order",
        ))
    }

    #[inline]
    fn merge_items(&self, base: Vec<Value>, patch: Vec<Value>) -> Result<MergedItems, Problem> {
        let mut items = self.attach_keys(base);
        let base_count = items.len();
        let patch = self.apply_item_directives(&mut items, patch)?;
        let deleted_count = base_count.saturating_sub(items.len());
        if matches!(self.list_type, ListType::Set) {
            let mut seen_keys = HashSet::new();
            items.retain(|(key, _)| seen_keys.insert(key.clone()));
        }
        let base_indexes = index_keys(items.iter().map(|(key, _)| key.clone()));
        let patch_indexes = index_keys(patch.iter().map(|(_, (key, _))| key.clone()));
        let (mut indexes, retained_count) = (base_indexes.clone(), items.len());
        for (patch_index, (key, mut item)) in patch {
            let Some(&index) = indexes.get(&key) else {
                strip_directives(&mut item);
                indexes.insert(key.clone(), items.len());
                items.push((key, item));
                continue;
            };
            if let (Value::Object(target), Value::Object(item)) = (&mut items[index].1, item) {
                merge_object(self.element, target, item, &PathRef::Index(&self.path, patch_index))?;
            }
        }
        let appended_keys = items[retained_count..].iter().map(|(key, _)| key.clone());
        let reused_slot_keys = appended_keys.take(deleted_count).collect();
        Ok(MergedItems { items, base_indexes, patch_indexes, reused_slot_keys })
    }

    /// Applies the `$patch` items of `patch` to `items`, and returns the items that remain to be
    /// merged, each with its index in `patch`.
    #[inline]
    fn apply_item_directives(
        &self,
        items: &mut Vec<KeyedItem>,
        patch: Vec<Value>,
    ) -> Result<Vec<(usize, KeyedItem)>, Problem> {
        let (mut remaining, mut deleted_keys, mut replaces) = (Vec::new(), HashSet::new(), false);
        for (index, item) in patch.into_iter().enumerate() {
            match Directive::parse(item.get(PATCH), &PathRef::Index(&self.path, index))? {
                Some(Directive::Replace) => replaces = true,
                Some(Directive::Delete) => _ = deleted_keys.insert(self.require_key(&item, index)?),
                None => remaining.push((index, (self.require_key(&item, index)?, item))),
            }
        }
        if replaces {
            *items = remaining.drain(..).map(|(_, item)| item).collect();
            items.iter_mut().for_each(|(_, item)| strip_directives(item));
        } else {
            items.retain(|(key, _)| !deleted_keys.contains(key));
        }
        Ok(remaining)
    }

    #[inline]
    fn attach_keys(&self, items: Vec<Value>) -> Vec<KeyedItem> {
        items.into_iter().map(|item| (self.format_key(&item), item)).collect()
    }

    #[inline]
    fn format_key(&self, item: &Value) -> String {
        compute_item_key(self.element, self.list_type, ValueRef::Json(item)).text
    }

    #[inline]
    fn require_key(&self, item: &Value, index: usize) -> Result<String, Problem> {
        let key = compute_item_key(self.element, self.list_type, ValueRef::Json(item));
        let Some(name) = key.missing else { return Ok(key.text) };
        let path = PathRef::Index(&self.path, index).path().key(name);
        Err(Problem::new(path, crate::ProblemKind::MissingKey))
    }
}

#[inline]
fn index_keys(keys: impl IntoIterator<Item = String>) -> KeyIndexes {
    let mut indexes = KeyIndexes::new();
    for (index, key) in keys.into_iter().enumerate() {
        indexes.entry(key).or_insert(index);
    }
    indexes
}

/// Sorts the items that the patch names by `patch_indexes` and the others by `base_indexes`, then
/// interleaves them: an unnamed item goes first only if it preceded the named one in the base.
#[inline]
fn order_items(
    items: Vec<KeyedItem>,
    patch_indexes: &KeyIndexes,
    base_indexes: &KeyIndexes,
) -> Vec<Value> {
    let mut ordered = Vec::with_capacity(items.len());
    let (mut named, mut unnamed): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|(key, _)| patch_indexes.contains_key(key));
    named.sort_by_cached_key(|(key, _)| patch_indexes.get(key).copied());
    unnamed.sort_by_cached_key(|(key, _)| base_indexes.get(key).copied().unwrap_or(usize::MAX));
    let mut unnamed = unnamed.into_iter().peekable();
    for (key, item) in named {
        let precedes = |(other_key, _): &KeyedItem| {
            base_indexes.get(other_key).zip(base_indexes.get(&key)).is_some_and(|(a, b)| a < b)
        };
        while let Some((_, other)) = unnamed.next_if(precedes) {
            ordered.push(other);
        }
        ordered.push(item);
    }
    ordered.extend(unnamed.map(|(_, item)| item));
    ordered
}
