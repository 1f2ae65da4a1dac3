//! Finds the fields of a struct by option name.

use std::collections::HashMap;

use super::Shape;

/// The options that a nested resource has in place of `apiVersion` and `kind`.
pub(crate) const TYPE_OPTIONS: [(&str, &str); 2] =
    [("api_version", "apiVersion"), ("kind", "kind")];

/// A key without its case and underscores, which is how options are matched.
#[doc(hidden)]
pub fn normalize_option_key(key: &str) -> String {
    key.chars().filter(|c| *c != '_').flat_map(char::to_lowercase).collect()
}

/// Finds a shape's fields by option name.
#[derive(Default)]
pub(crate) struct OptionIndex {
    exact: HashMap<&'static str, &'static str>,
    loose: HashMap<String, Vec<(&'static str, &'static str)>>,
}

impl OptionIndex {
    fn of(shape: &'static Shape) -> &'static Self {
        shape.index.options.get_or_init(|| {
            let fields = shape
                .field_docs
                .iter()
                .zip(shape.fields)
                .map(|(note, field)| (note.option, field.name));
            let mut index = Box::new(Self::default());
            for (option, name) in
                fields.chain(TYPE_OPTIONS.into_iter().filter(|_| shape.kind.is_some()))
            {
                index.exact.entry(option).or_insert(name);
                index.loose.entry(normalize_option_key(option)).or_default().push((option, name));
            }
            index
        })
    }
}

/// The wire name of the field that an option key means.
///
/// # Errors
///
/// Returns the options that an ambiguous `key` could mean, or none if it is unknown.
pub fn find_option(shape: &'static Shape, key: &str) -> Result<&'static str, Vec<&'static str>> {
    let index = OptionIndex::of(shape);
    if let Some(name) = index.exact.get(key) {
        return Ok(name);
    }
    match index.loose.get(&normalize_option_key(key)).map_or(&[][..], Vec::as_slice) {
        [(_, name)] => Ok(name),
        several => Err(several.iter().map(|(option, _)| *option).collect()),
    }
}
