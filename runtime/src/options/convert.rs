//! Renames the keys of a JSON value, from manifest to options and back.

use serde_json::{Map, Value};

use super::find_closest_match;
use crate::path::{Path, PathRef, PathSegment};
use crate::problem::Problem;
use crate::shape::option_index::{TYPE_OPTIONS, find_option, normalize_option_key};
use crate::shape::{Flags, Shape, Ty};

/// The prefix of a key that is copied to the manifest without renaming.
const VERBATIM_PREFIX: char = '=';

/// Returns the option for the manifest's `key`.
fn to_option_key(shape: &'static Shape, key: String) -> String {
    if let Some(doc) = shape.find_field_index(&key).and_then(|index| shape.field_docs.get(index)) {
        return doc.option.to_owned();
    }
    if shape.is_type_key(&key) {
        return if key == "kind" { key } else { TYPE_OPTIONS[0].0.to_owned() };
    }
    let resolves_to_itself = !key.starts_with(VERBATIM_PREFIX)
        && resolve_field_name(shape, &key).is_ok_and(|name| name == key);
    if resolves_to_itself { key } else { format!("{VERBATIM_PREFIX}{key}") }
}

fn resolve_field_name<'a>(shape: &'static Shape, key: &'a str) -> Result<&'a str, Problem> {
    if let Some(verbatim) = key.strip_prefix(VERBATIM_PREFIX) {
        return Ok(verbatim);
    }
    let format_choices = |options: Vec<&str>| {
        options.iter().map(|option| format!("`{option}`")).collect::<Vec<_>>().join(" or ")
    };
    let candidates = match find_option(shape, key) {
        Ok(name) => return Ok(name),
        Err(candidates) => candidates,
    };
    let (message, help) = if !candidates.is_empty() {
        ("ambiguous option", format!("write {}", format_choices(candidates)))
    } else if shape.flags.intersects(Flags::PRESERVE_UNKNOWN_FIELDS) {
        return Ok(key);
    } else if shape
        .field(&normalize_option_key(key))
        .is_some_and(|field| field.flags.intersects(Flags::SENSITIVE))
    {
        (
            "ambiguous option",
            "it could be plain text or base64; write `string_data` or `data_base64`".to_owned(),
        )
    } else {
        match find_closest_match(key, shape.field_docs.iter().map(|doc| doc.option)) {
            Some(option) => ("unknown option", format!("did you mean `{option}`?")),
            None => ("unknown option", String::new()),
        }
    };
    Err(Problem::invalid(Path::default(), message).with_help(help))
}

/// Converts `manifest` to options, without its `apiVersion` and `kind`.
pub fn json_to_options(shape: &'static Shape, mut manifest: Value) -> Value {
    if let Some(members) = manifest.as_object_mut() {
        members.retain(|key, _| !shape.is_type_key(key));
    }
    rename_to_options(&shape.into(), manifest)
}

fn rename_to_options(ty: &Ty, value: Value) -> Value {
    match (value, ty.shape(), ty.element()) {
        (Value::Object(members), Some(shape), _) => members
            .into_iter()
            .map(|(key, value)| {
                let value = rename_to_options(ty.member(&key).0, value);
                (to_option_key(shape, key), value)
            })
            .collect(),
        (Value::Object(entries), _, Some(element)) => entries
            .into_iter()
            .map(|(key, value)| (key, rename_to_options(element, value)))
            .collect(),
        (Value::Array(items), _, Some(element)) => {
            items.into_iter().map(|item| rename_to_options(element, item)).collect()
        }
        (other, _, _) => other,
    }
}

/// Converts `options` to a manifest, and reports each key that matches no field. Values are not checked.
pub fn json_from_options(shape: &'static Shape, options: &Value) -> (Value, Vec<Problem>) {
    let mut problems = Vec::new();
    (rename_to_fields(&shape.into(), options, &PathRef::Root, &mut problems), problems)
}

fn rename_to_fields(
    ty: &Ty,
    value: &Value,
    path: &PathRef<'_>,
    problems: &mut Vec<Problem>,
) -> Value {
    match (value, ty.non_null()) {
        (Value::Object(members), Ty::Object(shape)) => {
            let mut renamed = Map::new();
            for (key, value) in members {
                let path = PathRef::Key(path, key);
                let problem = match resolve_field_name(shape.get(), key) {
                    Ok(name) => {
                        let value = rename_to_fields(ty.member(name).0, value, &path, problems);
                        let previous = renamed.insert(name.to_owned(), value);
                        previous.map(|_| {
                            Problem::invalid(Path::default(), "duplicate option")
                                .with_help("another key selects the same field")
                        })
                    }
                    Err(problem) => Some(problem),
                };
                problems.extend(problem.map(|problem| Problem { path: path.path(), ..problem }));
            }
            Value::Object(renamed)
        }
        (Value::Object(entries), Ty::Map(element)) => entries
            .iter()
            .map(|(key, value)| {
                (key, rename_to_fields(element, value, &PathRef::Key(path, key), problems))
            })
            .collect(),
        (Value::Array(items), Ty::List(element, _)) => (0..)
            .zip(items)
            .map(|(index, item)| {
                rename_to_fields(element, item, &PathRef::Index(path, index), problems)
            })
            .collect(),
        _ => value.clone(),
    }
}

/// Converts a path into a manifest to the path into the `options` that it came from, with their keys.
pub fn option_path(shape: &'static Shape, mut options: &Value, path: &Path) -> Path {
    let mut ty = Ty::from(shape);
    let convert_segment = |segment: &PathSegment| match segment {
        PathSegment::Index(index) => {
            (ty, options) = (*ty.element().unwrap_or(&Ty::Any), &options[index]);
            segment.clone()
        }
        PathSegment::Key(name) => {
            let key = ty.shape().map_or(name.clone(), |shape| {
                let canonical = to_option_key(shape, name.clone());
                let mut keys = options.as_object().into_iter().flat_map(Map::keys);
                match options.get(&canonical) {
                    Some(_) => canonical,
                    None => keys
                        .find(|key| resolves_to_field(shape, key, name))
                        .cloned()
                        .unwrap_or(canonical),
                }
            });
            (ty, options) = (*ty.member(name).0, &options[&key]);
            PathSegment::Key(key)
        }
    };
    Path(path.0.iter().map(convert_segment).collect())
}

fn resolves_to_field(shape: &'static Shape, key: &str, name: &str) -> bool {
    key.strip_prefix(VERBATIM_PREFIX).or(find_option(shape, key).ok()).unwrap_or(key) == name
}
