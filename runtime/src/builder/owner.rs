//! Controller owner references.

use serde::Serialize;
use serde_json::{Value, json};

use super::metadata::HasMetadata;
use super::traits::Builder;
use crate::apply::merge::merge_typed;
use crate::codec::decode::from_json;
use crate::codec::encode::to_json;
use crate::path::Path;
use crate::problem::Problem;
use crate::reflect::{Object, OwnerRecord, Reflect};

const OWNER_REFERENCES: &str = "ownerReferences";

/// Sets the controller of an object.
pub trait ControlledBy: Builder<Target: HasMetadata> {
    /// Adds an owner reference that makes `owner` the controller, so that the object is deleted
    /// with it. The owner is any object read from the server, of any Rust type. A reference with
    /// the same group, kind and name is replaced, because its owner was recreated.
    ///
    /// `build()` and the patch's check fail if the owner has no UID, or if the finished object has
    /// a second controller, is in another namespace, or is cluster-scoped while the owner is not.
    #[must_use]
    fn controlled_by(mut self, owner: &impl Serialize) -> Self {
        let value = self.get_value_mut();
        let result = serde_json::to_value(owner)
            .map_err(|error| error.to_string())
            .and_then(|owner| set_controller(value.object_meta(), &owner));
        // k8s-openapi's `ObjectMeta` has no `_extra` field, so the object's own is the fallback.
        let path = Path::default().key(OWNER_REFERENCES);
        if value.object_meta().as_object().get_extra().is_placeholder() {
            store_result(
                value.as_object_mut(),
                result,
                Path::default().key("metadata").join(&path),
            );
        } else {
            store_result(value.object_meta().as_object_mut(), result, path);
        }
        self
    }
}

impl<B: Builder<Target: HasMetadata>> ControlledBy for B {}

#[inline]
fn store_result(object: &mut dyn Object, result: Result<OwnerRecord, String>, path: Path) {
    object.with_fields_mut(|fields| match (&mut fields.extra, result) {
        (Some(extra), Ok(record)) => extra.record_owner(record),
        (Some(extra), Err(message)) => extra.defer_problem(Problem::from_builder(path, message)),
        (None, _) => {}
    });
}

fn set_controller<M: Reflect>(metadata: &mut M, owner: &Value) -> Result<OwnerRecord, String> {
    let reference = create_controller_reference(owner)?;
    let record = OwnerRecord {
        uid: reference["uid"].as_str().unwrap_or_default().to_owned(),
        namespace: owner["metadata"]["namespace"].as_str().unwrap_or_default().to_owned(),
    };
    let references = upsert_reference(to_json(metadata)[OWNER_REFERENCES].take(), reference);
    let overlay =
        from_json(&json!({ OWNER_REFERENCES: references })).map_err(|it| it.to_string())?;
    if let Some(index) = M::SHAPE.find_field_index(OWNER_REFERENCES) {
        metadata.as_object_mut().with_fields_mut(|fields| fields.clear_field(index));
    }
    *metadata = merge_typed(metadata, &overlay);
    Ok(record)
}

#[inline]
fn create_controller_reference(owner: &Value) -> Result<Value, String> {
    let metadata = &owner["metadata"];
    let mut reference = json!({ "controller": true, "blockOwnerDeletion": true });
    for (name, source) in
        [("apiVersion", owner), ("kind", owner), ("name", metadata), ("uid", metadata)]
    {
        let value = source[name].as_str().filter(|value| !value.is_empty());
        let describe_missing = || format!("the owner has no {name}; read it from the server first");
        reference[name] = value.ok_or_else(describe_missing)?.into();
    }
    Ok(reference)
}

/// Replaces the references to the same owner with `reference`, or appends it.
#[inline]
fn upsert_reference(references: Value, reference: Value) -> Vec<Value> {
    fn get_group(reference: &Value) -> Option<&str> {
        reference["apiVersion"].as_str()?.split_once('/').map(|(group, _)| group)
    }
    let is_same_owner = |other: &Value| {
        other["uid"] == reference["uid"]
            || get_group(other) == get_group(&reference)
                && (&other["kind"], &other["name"]) == (&reference["kind"], &reference["name"])
    };
    let mut references = if let Value::Array(items) = references { items } else { Vec::new() };
    let index = references.iter().position(is_same_owner);
    references.retain(|other| !is_same_owner(other));
    references.insert(index.unwrap_or(references.len()), reference);
    references
}
