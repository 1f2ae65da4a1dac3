//! Extracts the default that a description states.

use serde_json::Value;

use crate::model::Type;
use crate::text::markdown::sanitize_line;

const DEFAULT_PHRASES: [&str; 5] =
    ["defaults to ", "default to ", "default is ", "default value is ", "defaults is "];

/// Phrases that mean that the field is absent, and so do not make a default conditional.
const UNSET_PHRASES: [&str; 7] = [
    "if unset",
    "if unspecified",
    "if not specified",
    "if not set",
    "if omitted",
    "when not specified",
    "if this field is not specified",
];

/// Returns the default, if `description` states exactly one and it is unconditional.
pub(super) fn parse_documented_default(
    description: &str,
    ty: &Type,
    values: &[&str],
) -> Option<Value> {
    let text = sanitize_line(description);
    let lowercase = text.to_ascii_lowercase();
    let mut mentions = DEFAULT_PHRASES.iter().flat_map(|phrase| lowercase.match_indices(phrase));
    let (start, phrase) = mentions.next().filter(|_| mentions.next().is_none())?;

    let prefix = lowercase[..start].rsplit(". ").next().unwrap_or_default();
    let prefix =
        UNSET_PHRASES.iter().fold(prefix.to_owned(), |prefix, unset| prefix.replace(unset, ""));
    if prefix
        .split([' ', ','])
        .any(|word| matches!(word, "if" | "when" | "for" | "unless" | "which" | "doesn't" | "not"))
    {
        return None;
    }
    let rest = &text[start + phrase.len()..];
    let (word, is_quoted, tail) = match rest.chars().next()? {
        quote @ ('"' | '\'' | '`') => {
            rest[1..].split_once(quote).map(|(word, tail)| (word, true, tail))?
        }
        _ => {
            let word = rest.split([' ', ',', '(']).next()?.trim_end_matches('.');
            (word, false, &rest[word.len()..])
        }
    };
    is_unconditional(&tail.to_ascii_lowercase())
        .then(|| parse_typed_value(word, is_quoted, ty, values))?
}

fn is_unconditional(tail: &str) -> bool {
    let units = [" seconds", " second", " pod"];
    let tail = units.iter().find_map(|unit| tail.strip_prefix(unit)).unwrap_or(tail).trim_start();
    let unconditional_suffixes = [".", "(", "more info", "for backward", "which ", ", which "];
    tail.is_empty()
        || unconditional_suffixes.iter().chain(&UNSET_PHRASES).any(|start| tail.starts_with(start))
}

fn parse_typed_value(word: &str, is_quoted: bool, ty: &Type, values: &[&str]) -> Option<Value> {
    let is_name = word.starts_with(|c: char| c.is_ascii_uppercase() || c == '/');
    match ty {
        Type::Bool => word.parse::<bool>().ok().map(Value::from),
        Type::Int32 | Type::Int64 => {
            match word.strip_prefix('0').filter(|digits| digits.len() == 3) {
                Some(octal) => i64::from_str_radix(octal, 8).ok().map(Value::from),
                None => word.trim_end_matches('s').parse::<i64>().ok().map(Value::from),
            }
        }
        Type::IntOrString if word.strip_suffix('%').is_some_and(|n| n.parse::<u8>().is_ok()) => {
            Some(word.into())
        }
        Type::IntOrString => word.parse::<i64>().ok().map(Value::from),
        Type::Enum(_) => values.contains(&word).then(|| word.into()),
        Type::String => ((is_quoted || is_name) && !word.contains('`')).then(|| word.into()),
        _ => None,
    }
}
