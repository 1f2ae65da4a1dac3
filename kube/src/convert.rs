//! Conversion between kubesmith's structs and k8s-openapi's, through JSON text.
//!
//! It uses serde_json with the same writer and reader as kube does, so a program has one instantiation
//! of k8s-openapi's serde code, which is expensive to compile.

use kubesmith::__runtime::__private::deserialize_as_literal;
use kubesmith::release::{Release, unknown_to};
use kubesmith::serde_json::{self, Value};
use kubesmith::{Path, Problem, ProblemKind, Problems, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

/// The release of the selected version feature.
const SELECTED_RELEASE: Release = match u8::from_str_radix(env!("K8S_OPENAPI_MINOR_VERSION"), 10) {
    Ok(minor) => Release::new(minor),
    Err(_) => panic!("the build script sets the minor version"),
};

/// Converts `value`. Its required fields cannot be unset, so those that are zero count as left to
/// `Default`, as in a literal of kubesmith's struct.
pub(crate) fn to_kubesmith<K: Serialize, T: Reflect>(value: &K) -> Result<T, Problems> {
    let json = encode(value)?;
    let result = deserialize_as_literal(&mut serde_json::Deserializer::from_str(&json));
    // The message names the field. Its position in the intermediate text would mean nothing.
    result.map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        Problem::invalid(Path::default(), message).into()
    })
}

/// Converts `value`, and fails if that drops a field.
pub(crate) fn from_kubesmith<T: Reflect + Serialize, K: Serialize + DeserializeOwned>(
    value: &T,
) -> Result<K, Problems> {
    let json = encode(value)?;
    let converted = serde_json::from_str(&json).map_err(|error| describe_error(&json, &error))?;
    // The tables are a fast filter only. They also report enum values, which k8s-openapi keeps.
    if !unknown_to(value, SELECTED_RELEASE).is_empty() {
        reject_dropped_fields(&json, &encode(&converted)?)?;
    }
    Ok(converted)
}

fn encode<T: Serialize>(value: &T) -> Result<String, Problems> {
    Ok(serde_json::to_string(value)?)
}

/// Adds the path to an error of k8s-openapi's decoder, and omits the value, which may be a secret.
fn describe_error(json: &str, error: &serde_json::Error) -> Problems {
    // `json` is one line, and the column is that of the last byte that was read.
    let prefix = &json[..json.floor_char_boundary(error.column().saturating_sub(1))];
    let message = error.to_string();
    let problem = match message
        .strip_prefix("missing field `")
        .and_then(|rest| rest.split_once('`'))
    {
        Some((name, _)) => Problem::new(find_error_path(prefix).key(name), ProblemKind::Missing),
        // Without the `.`, a truncated number would still be valid.
        None => Problem::invalid(
            find_error_path(&format!("{prefix}.")),
            "k8s-openapi's type cannot represent this value",
        ),
    };
    problem.into()
}

/// Returns the path of the value within which `truncated_json` ends.
fn find_error_path(truncated_json: &str) -> Path {
    let mut deserializer = serde_json::Deserializer::from_str(truncated_json);
    let error = serde_path_to_error::deserialize::<_, Value>(&mut deserializer).err();
    let segments = error.iter().flat_map(|error| error.path());
    segments.fold(Path::default(), |path, segment| match segment {
        Segment::Map { key } => path.key(key),
        Segment::Seq { index } => path.index(*index),
        _ => path,
    })
}

fn reject_dropped_fields(original_json: &str, converted_json: &str) -> Result<(), Problems> {
    let original = serde_json::from_str(original_json)?;
    let converted = serde_json::from_str(converted_json)?;
    let mut problems = Vec::new();
    find_dropped_fields(&original, &converted, &Path::default(), &mut problems);
    Problems::into_result(problems)
}

fn find_dropped_fields(
    original: &Value,
    converted: &Value,
    path: &Path,
    problems: &mut Vec<Problem>,
) {
    match original {
        Value::Null => {}
        _ if converted.is_null() => {
            let message = format!(
                "k8s-openapi has no such field with its feature `v1_{}`",
                SELECTED_RELEASE.minor()
            );
            problems.push(Problem::new(path.clone(), ProblemKind::NotInRelease(message)));
        }
        Value::Object(members) => members.iter().for_each(|(key, member)| {
            find_dropped_fields(member, &converted[key], &path.key(key), problems);
        }),
        Value::Array(items) => items.iter().enumerate().for_each(|(index, item)| {
            find_dropped_fields(item, &converted[index], &path.index(index), problems);
        }),
        _ => {}
    }
}
