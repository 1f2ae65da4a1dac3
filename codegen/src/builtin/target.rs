//! Resolves the `Type.field` targets of the tables of defaults and field rules.

use crate::model::{Field, Model, Struct, TypePath};
use crate::{Error, Result};

/// Calls `edit` with each field that `target` names. Its type is given by the end of its path.
///
/// # Errors
///
/// If `target` matches no field.
pub(super) fn edit_fields(
    model: &mut Model,
    target: &str,
    mut edit: impl FnMut(&mut Field),
) -> Result<()> {
    let (type_suffix, field_name) = target.split_once('.').unwrap_or((target, ""));
    let fields = find_structs(model, type_suffix).flat_map(|(_, structure)| &mut structure.fields);
    match fields.filter(|field| field.name == field_name).map(&mut edit).count() {
        0 => Err(Error::new(format!("the table row for `{target}` matches no field"))),
        _ => Ok(()),
    }
}

/// The structs whose path ends with the components `suffix`.
pub(super) fn find_structs<'a>(
    model: &'a mut Model,
    suffix: &str,
) -> impl Iterator<Item = (&'a TypePath, &'a mut Struct)> {
    let is_match = move |path: &TypePath| {
        path.0.strip_suffix(suffix).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
    };
    let definitions = model.types.iter_mut().filter(move |(path, _)| is_match(path));
    definitions.filter_map(|(path, definition)| Some((path, definition.as_struct_mut()?)))
}
