//! Builders that keep the presence bits of their struct.
//!
//! With the compatibility crate, some structs have no `_extra` field. A required field then counts
//! as unset while it is zero, which cannot work for a boolean. So the builder of such a struct
//! records which fields were set, and an unset boolean is an error when the builder is finished.

use std::any::Any;

use super::arg::Value;
use super::edit::push;
use super::field_slot::{FieldSlot, Wrapper};
use super::traits::{Builder, check_built_value, create_builder};
use crate::path::Path;
use crate::problem::{Problem, ProblemKind, Problems};
use crate::reflect::Reflect;
use crate::shape::{Field, Ty};

/// Implements `build()`.
#[doc(hidden)]
pub fn build_with_presence<B: Builder>(mut builder: B) -> Result<B::Target, Problems> {
    let unset_booleans = list_unset_booleans(&mut builder, &Path::default());
    let value = builder.into();
    let problems = check_built_value(&value).err().into_iter().flatten();
    Problems::into_result(problems.chain(unset_booleans).collect()).map(|()| value)
}

/// Adds an item to the list `name`, and returns the problems that its parent must store.
#[doc(hidden)]
pub fn add_with_presence<B: Builder, R: Value<B::Target> + 'static>(
    name: &str,
    mut slot: impl FieldSlot<Stored: Wrapper<Vec<B::Target>>>,
    f: impl FnOnce(B) -> R,
) -> Vec<Problem> {
    let index = slot.get_stored().and_then(Wrapper::get_mut).map_or(0, |items| items.len());
    let mut result = f(create_builder());
    let problems = match (&mut result as &mut dyn Any).downcast_mut::<B>() {
        Some(builder) => list_unset_booleans(builder, &Path::default().key(name).index(index)),
        None => Vec::new(),
    };
    push::<B::Target>(slot, Some(result.into_value()));
    problems
}

fn list_unset_booleans<B: Builder>(builder: &mut B, path: &Path) -> Vec<Problem> {
    let Some(presence) = builder.get_presence_mut() else { return Vec::new() };
    let is_unset_boolean = |field: &&Field| {
        matches!(field.ty, Ty::Bool) && field.presence_bit.is_some_and(|bit| presence.is_unset(bit))
    };
    let fields = B::Target::SHAPE.fields.iter().filter(is_unset_boolean);
    fields.map(|field| Problem::new(path.key(field.name), ProblemKind::Missing)).collect()
}
