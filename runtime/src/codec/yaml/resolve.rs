//! The type and value of a scalar: YAML 1.1, as kubectl's Go library resolves it.

use std::borrow::Cow;

use super::error::{SyntaxError, SyntaxResult};
use super::node::{Content, Key, MERGE_KEY, Node};
use crate::scalar::ByteString;

/// A tag, reduced to its effect on a scalar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    Null,
    Bool,
    Int,
    Float,
    Binary,
    /// `!!merge` or a lone `!`, either of which keeps `<<` a merge key.
    Merge,
    /// `!!str`, and every tag that kubectl does not know.
    String,
}

impl Tag {
    /// Classifies a tag as it is written, such as `!!int` or `!<tag:yaml.org,2002:int>`.
    pub(super) fn from_text(text: &str) -> Self {
        let strip_verbatim = || text.strip_prefix("!<tag:yaml.org,2002:")?.strip_suffix('>');
        match text.strip_prefix("!!").or_else(strip_verbatim) {
            Some("null") => Self::Null,
            Some("bool") => Self::Bool,
            Some("int") => Self::Int,
            Some("float") => Self::Float,
            Some("binary") => Self::Binary,
            Some("merge") => Self::Merge,
            None if text == "!" => Self::Merge,
            _ => Self::String,
        }
    }
}

pub(super) fn resolve_tagged(text: Cow<'_, str>, tag: Tag) -> Result<Content<'_>, &'static str> {
    match (tag, resolve_plain(&text)) {
        (Tag::Merge, Some(Content::MergeKey)) => Ok(Content::MergeKey),
        (Tag::Merge | Tag::String, _) => Ok(Content::String(text)),
        (Tag::Binary, _) => decode_binary(&text).ok_or("`!!binary` takes base64"),
        (Tag::Float, Some(Content::Integer(value))) => Ok(Content::Float(value as f64)),
        (Tag::Null, Some(content @ Content::Null))
        | (Tag::Bool, Some(content @ Content::Bool(_)))
        | (Tag::Int, Some(content @ (Content::Integer(_) | Content::LargeInteger(_))))
        | (Tag::Float, Some(content @ Content::Float(_))) => Ok(content),
        _ => Err("the value does not match its tag"),
    }
}

/// Go replaces each byte that is not UTF-8 when it writes JSON.
fn decode_binary(base64: &str) -> Option<Content<'static>> {
    let mut text = String::new();
    for chunk in ByteString::from_base64(base64)?.0.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Some(Content::String(text.into()))
}

/// Returns the value of an unquoted, untagged scalar, or `None` if it is a string.
#[inline]
pub(super) fn resolve_plain(text: &str) -> Option<Content<'static>> {
    match text.as_bytes() {
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => resolve_number(text),
        _ if text.len() > "false".len() => None,
        _ => resolve_keyword(text),
    }
}

fn resolve_keyword(text: &str) -> Option<Content<'static>> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Content::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Content::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Content::Bool(false)
        }
        MERGE_KEY => Content::MergeKey,
        _ => return None,
    })
}

fn resolve_number(text: &str) -> Option<Content<'static>> {
    if matches!(text, ".nan" | ".NaN" | ".NAN") {
        return Some(Content::Float(f64::NAN));
    }
    if matches!(strip_sign(text), ".inf" | ".Inf" | ".INF") {
        return Some(Content::Float(f64::INFINITY.copysign(get_sign(text).into())));
    }
    if !text.contains('_') {
        return parse_integer(text).or_else(|| parse_float(text));
    }
    // After a leading dot, an underscore must be between two digits. Elsewhere it is ignored.
    let is_misplaced = |&[before, byte, after]: &[u8; 3]| {
        byte == b'_' && !(before.is_ascii_digit() && after.is_ascii_digit())
    };
    if text.starts_with('.')
        && (text.ends_with('_') || text.as_bytes().array_windows().any(is_misplaced))
    {
        return None;
    }
    let digits = text.replace('_', "");
    parse_integer(&digits).or_else(|| parse_float(&digits))
}

pub(super) fn strip_sign(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn get_sign(text: &str) -> i8 {
    if text.starts_with('-') { -1 } else { 1 }
}

fn parse_integer(text: &str) -> Option<Content<'static>> {
    // Go's library also takes a sign after this one prefix.
    if let Some(signed) = text.strip_prefix("0b").filter(|rest| rest.starts_with(['+', '-'])) {
        return i64::from_str_radix(signed, 2).ok().map(Content::Integer);
    }
    let unsigned = strip_sign(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    match i64::try_from(i128::from(magnitude) * i128::from(get_sign(text))) {
        Ok(value) => Some(Content::Integer(value)),
        Err(_) => (unsigned.len() == text.len()).then_some(Content::LargeInteger(magnitude)),
    }
}

fn parse_float(text: &str) -> Option<Content<'static>> {
    if !text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E')) {
        return None;
    }
    text.parse().ok().filter(|value: &f64| value.is_finite()).map(Content::Float)
}

/// Converts a node to a JSON key: `on` becomes `"true"`, and `0x10` becomes `"16"`.
#[inline]
pub(super) fn resolve_key(Node { offset, content }: Node<'_>) -> SyntaxResult<Key<'_>> {
    let is_merge = matches!(content, Content::MergeKey);
    let text = match content {
        Content::String(text) => text,
        other => format_key(&other).map_err(|message| SyntaxError::new(offset, message))?.into(),
    };
    Ok(Key { text, offset, is_merge })
}

fn format_key(content: &Content<'_>) -> Result<String, &'static str> {
    match content {
        Content::String(text) => Ok(text.to_string()),
        Content::MergeKey => Ok(MERGE_KEY.to_owned()),
        Content::Bool(value) => Ok(value.to_string()),
        Content::Integer(value) => Ok(value.to_string()),
        Content::Float(value) => Ok(format_float_key(*value as f32)),
        Content::LargeInteger(_) => Err("an integer key must be below 2^63; put it in quotes"),
        Content::Null => Err("a key cannot be null"),
        Content::Sequence(_) | Content::Mapping(_) => Err("a key cannot be a list or a map"),
    }
}

/// kubectl rounds a float key to 32 bits and prints it in Go's `%g` format.
fn format_float_key(value: f32) -> String {
    let scientific = format!("{value:e}");
    match scientific.split_once('e').map(|(mantissa, exponent)| (mantissa, exponent.parse::<i32>()))
    {
        Some((mantissa, Ok(exponent))) if !(-4..6).contains(&exponent) => {
            format!("{mantissa}e{exponent:+03}")
        }
        Some(_) => value.to_string(),
        None if value.is_nan() => ".nan".to_owned(),
        None => scientific.replace("inf", ".inf"),
    }
}
