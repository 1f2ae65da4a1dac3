//! Options: an object with snake_case keys, and the table that documents them.

mod constraints;
mod convert;
mod rows;
mod suggest;

use serde_json::Value;

use crate::problem::Problems;
use crate::reflect::Reflect;

pub use crate::shape::option_index::{find_option, normalize_option_key};
pub use convert::{json_from_options, json_to_options, option_path};
pub use rows::{Row, build_rows, format_type_name, get_enum_values, is_option};
pub use suggest::find_closest_match;

/// Returns the option table of `T`: one row for every path, sorted.
pub fn rows<T: Reflect>() -> Vec<Row> {
    build_rows(T::SHAPE, &[])
}

/// Returns `value` with snake_case keys, and without its `apiVersion` and `kind`.
///
/// Keys of maps are data and are not renamed. An unknown field is kept, with `=` in front if it
/// could otherwise be mistaken for a misspelled option.
pub fn to_options<T: Reflect>(value: &T) -> Value {
    json_to_options(T::SHAPE, crate::codec::encode::to_json(value))
}

/// Decodes `options`, whose keys are matched without regard to case and underscores.
///
/// # Errors
///
/// Returns every unknown or ambiguous key, or else every value of the wrong type.
pub fn from_options<T: Reflect>(options: &Value) -> Result<T, Problems> {
    let (json, problems) = json_from_options(T::SHAPE, options);
    Problems::into_result(problems)?;
    let validation = crate::validation::ValidationOptions { values: true, ..Default::default() };
    crate::codec::decode::from_json(&json).map_err(|error| {
        let mut problems = crate::validation::validate_json(&json, T::SHAPE, validation);
        for problem in &mut problems {
            problem.path = option_path(T::SHAPE, options, &problem.path);
        }
        Problems::into_result(problems).err().unwrap_or_else(|| error.into())
    })
}
