//! The garbage collector's rules for the owner references that `controlled_by` adds.

use crate::path::Path;
use crate::problem::Problem;
use crate::reflect::{Extra, Object, OwnerRecord, ValueRef};

const OWNER_REFERENCES: &str = "ownerReferences";

/// Checks the references that `controlled_by` added against the finished `object`.
#[inline]
pub(crate) fn validate_owners(object: ValueRef<'_>) -> Option<Problem> {
    let ValueRef::Object(object) = object else { return None };
    let Some(ValueRef::Object(metadata)) = object.get_field("metadata") else { return None };
    let extras = [metadata.get_extra(), object.get_extra()];
    let mut records = extras.into_iter().flat_map(Extra::get_owner_records);
    let message = records.find_map(|record| find_owner_error(object, metadata, record))?;
    Some(Problem::from_builder(Path::default().key("metadata").key(OWNER_REFERENCES), message))
}

#[inline]
fn find_owner_error(
    object: &dyn Object,
    metadata: &dyn Object,
    owner: &OwnerRecord,
) -> Option<String> {
    let metadata = ValueRef::Object(metadata);
    let iter_references = || metadata.get_member(OWNER_REFERENCES).iter_items();
    // A reference that was removed or replaced since needs no check.
    iter_references().find(|reference| reference.get_member("uid").as_str() == Some(&owner.uid))?;

    let mut controllers = iter_references()
        .filter(|reference| reference.get_member("controller") == ValueRef::Bool(true));
    if let (Some(first), Some(_)) = (controllers.next(), controllers.next()) {
        let name = first.get_member("name").as_str().unwrap_or_default();
        return Some(format!("{name:?} is the controller already"));
    }
    let owner_namespace =
        Some(owner.namespace.as_str()).filter(|namespace| !namespace.is_empty())?;
    if let Some(kind) = object.get_shape().kind.filter(|kind| !kind.namespaced) {
        let kind = kind.kind;
        return Some(format!(
            "{kind} is cluster-scoped, but the owner is in namespace {owner_namespace:?}"
        ));
    }
    let namespace =
        metadata.get_member("namespace").as_str().filter(|namespace| !namespace.is_empty())?;
    (namespace != owner_namespace)
        .then(|| format!("the owner is in namespace {owner_namespace:?}, not in {namespace:?}"))
}
