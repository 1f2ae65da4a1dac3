//! String functions and regular expressions. Indexes count characters, not bytes.

use kubesmith_runtime::validation::pattern::{PatternError, find_matches, is_match};

use super::require;
use crate::crd::cel::budget::Budget;
use crate::crd::cel::value::{BYTES_PER_COST_UNIT, Failure, Outcome, Value};

const INDEX_ERROR: &str = "a string index is out of range";

pub(super) fn call_function(
    name: &str,
    arguments: &[Value],
    budget: &mut Budget,
) -> Option<Outcome> {
    use Value::{Int, String as Str};
    let [Str(text), arguments @ ..] = arguments else { return None };
    Some(match (name, arguments) {
        ("size", []) => Ok(text.chars().count().into()),
        ("contains", [Str(part)]) => Ok(text.contains(&**part).into()),
        ("startsWith", [Str(part)]) => Ok(text.starts_with(&**part).into()),
        ("endsWith", [Str(part)]) => Ok(text.ends_with(&**part).into()),
        ("lowerAscii", []) => Ok(text.to_ascii_lowercase().into()),
        ("upperAscii", []) => Ok(text.to_ascii_uppercase().into()),
        ("trim", []) => Ok(text.trim().into()),
        ("charAt", [Int(index)]) => {
            let rest = skip_chars(text, *index);
            require(rest.map(|rest| String::from_iter(rest.chars().next()).into()), INDEX_ERROR)
        }
        ("substring", [Int(start)]) => {
            require(skip_chars(text, *start).map(Value::from), INDEX_ERROR)
        }
        ("substring", [Int(start), Int(end)]) => {
            let prefix = skip_chars(text, *end).map(|rest| &text[..text.len() - rest.len()]);
            require(
                prefix.and_then(|prefix| skip_chars(prefix, *start)).map(Value::from),
                INDEX_ERROR,
            )
        }
        ("indexOf", [Str(part)]) => Ok(count_chars_before(text, text.find(&**part))),
        ("lastIndexOf", [Str(part)]) => Ok(count_chars_before(text, text.rfind(&**part))),
        // Releases differ in what they do with an offset at or past the end.
        ("indexOf", [Str(part), Int(start)]) => {
            let rest = skip_chars(text, *start).filter(|rest| !rest.is_empty())?;
            Ok(count_chars_before(text, rest.find(&**part).map(|i| text.len() - rest.len() + i)))
        }
        ("lastIndexOf", [Str(part), Int(last)]) => {
            let rest = skip_chars(text, *last).filter(|rest| !rest.is_empty())?;
            let end = text.floor_char_boundary(text.len() - rest.len() + part.len());
            Ok(count_chars_before(text, text[..end].rfind(&**part)))
        }
        ("replace", [Str(old), Str(new), rest @ ..]) => {
            replace_text(text, old, new, parse_limit(rest)?, budget)
        }
        ("split", [Str(separator), rest @ ..]) => {
            split_text(text, separator, parse_limit(rest)?, budget)
        }
        ("matches", [Str(pattern)]) => {
            is_match(pattern, text, &budget.pattern_remainder).map(Value::Bool).map_err(Into::into)
        }
        ("find", [Str(pattern)]) => match find_matches(pattern, text, 1, &budget.pattern_remainder)
        {
            Ok(matches) => Ok(matches.first().copied().unwrap_or_default().into()),
            Err(error) => Err(error.into()),
        },
        ("findAll", [Str(pattern), rest @ ..]) => {
            match find_matches(pattern, text, parse_limit(rest)?, &budget.pattern_remainder) {
                Ok(matches) => Value::create_list(matches.into_iter().map(Value::from).collect()),
                Err(error) => Err(error.into()),
            }
        }
        _ => return None,
    })
}

impl From<PatternError> for Failure {
    fn from(error: PatternError) -> Self {
        Self::Unsupported(error.to_string().into())
    }
}

/// The optional last argument that limits a count. A negative one is no limit.
fn parse_limit(arguments: &[Value]) -> Option<usize> {
    match arguments {
        [] => Some(usize::MAX),
        [Value::Int(limit)] => Some(usize::try_from(*limit).unwrap_or(usize::MAX)),
        _ => None,
    }
}

/// `text` without its first `count` characters, if it has that many.
fn skip_chars(text: &str, count: i64) -> Option<&str> {
    let mut offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    offsets.nth(count.try_into().ok()?).map(|offset| &text[offset..])
}

/// The character index of the byte `offset`, or -1 if there is none.
fn count_chars_before(text: &str, offset: Option<usize>) -> Value {
    offset.map_or(Value::Int(-1), |offset| text[..offset].chars().count().into())
}

fn replace_text(text: &str, old: &str, new: &str, limit: usize, budget: &mut Budget) -> Outcome {
    let match_count = text.matches(old).take(limit).count();
    budget.charge(match_count.saturating_mul(1 + new.len() / BYTES_PER_COST_UNIT) as u64)?;
    Ok(text.replacen(old, new, limit).into())
}

/// An empty `separator` splits between characters, as in Go.
fn split_text(text: &str, separator: &str, limit: usize, budget: &mut Budget) -> Outcome {
    budget.charge(text.matches(separator).count() as u64)?;
    let parts: Vec<&str> = match separator {
        "" => text.splitn(limit.saturating_add(1), "").filter(|part| !part.is_empty()).collect(),
        _ => text.splitn(limit, separator).collect(),
    };
    Value::create_list(parts.into_iter().take(limit).map(Value::from).collect())
}
