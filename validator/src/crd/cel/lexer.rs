//! Splits a CEL expression into tokens.

use super::value::{Failure, Outcome, Value};

/// Longer operators come first.
const OPERATORS: [&str; 24] = [
    "&&", "||", "==", "!=", "<=", ">=", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",",
    "(", ")", "[", "]", "{", "}",
];

#[derive(Clone)]
pub(super) enum Token<'a> {
    Identifier(&'a str),
    Operator(&'static str),
    /// An integer without its sign, which may exceed `i64::MAX` by one.
    Integer(u64),
    Literal(Value),
}

pub(super) fn create_syntax_error() -> Failure {
    Failure::Unsupported("its syntax is invalid or not supported".into())
}

pub(super) fn split_tokens(mut rest: &str) -> Outcome<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_whitespace());
        if rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, next_line)| next_line);
        } else if rest.is_empty() {
            return Ok(tokens);
        } else {
            let (token, tail) = split_token(rest).ok_or_else(create_syntax_error)?;
            tokens.push(token);
            rest = tail;
        }
    }
}

fn split_while(text: &str, is_included: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|byte| is_included(*byte)).count())
}

fn split_digits(text: &str) -> (&str, &str) {
    split_while(text, |byte| byte.is_ascii_digit())
}

fn split_token(text: &str) -> Option<(Token<'_>, &str)> {
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return split_number(text);
    }
    let (word, rest) = split_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let prefix = if rest.starts_with(['"', '\'']) { word.to_ascii_lowercase() } else { "-".into() };
    if matches!(prefix.as_str(), "" | "r" | "b" | "br") {
        let is_bytes = prefix.contains('b');
        let (bytes, rest) = split_quoted(rest, prefix.contains('r'), is_bytes)?;
        let value = match is_bytes {
            true => Value::Bytes(bytes.into()),
            false => String::from_utf8(bytes).ok()?.into(),
        };
        return Some((Token::Literal(value), rest));
    }
    if !word.is_empty() {
        return Some((Token::Identifier(word), rest));
    }
    OPERATORS.iter().find_map(|name| Some((Token::Operator(name), text.strip_prefix(name)?)))
}

fn split_number(text: &str) -> Option<(Token<'_>, &str)> {
    let (magnitude, rest) = if let Some(hexadecimal) = text.strip_prefix("0x") {
        let (digits, rest) = split_while(hexadecimal, |byte| byte.is_ascii_hexdigit());
        (u64::from_str_radix(digits, 16).ok()?, rest)
    } else {
        let (digits, after_digits) = split_digits(text);
        let skip_digits = |text| Some(split_digits(text)).filter(|p| !p.0.is_empty()).map(|p| p.1);
        let rest = after_digits.strip_prefix('.').and_then(skip_digits).unwrap_or(after_digits);
        let exponent =
            rest.strip_prefix(['e', 'E']).map(|e| e.strip_prefix(['+', '-']).unwrap_or(e));
        let rest = exponent.and_then(skip_digits).unwrap_or(rest);
        if rest.len() < after_digits.len() {
            let number = text[..text.len() - rest.len()].parse().ok()?;
            return Some((Token::Literal(Value::Double(number)), rest));
        }
        (digits.parse().ok()?, rest)
    };
    Some(match rest.strip_prefix(['u', 'U']) {
        Some(rest) => (Token::Literal(Value::Uint(magnitude)), rest),
        None => (Token::Integer(magnitude), rest),
    })
}

/// Splits off the contents of the string or bytes literal whose opening quote starts `text`.
fn split_quoted(text: &str, is_raw: bool, is_bytes: bool) -> Option<(Vec<u8>, &str)> {
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))?;
    let (mut rest, mut contents) = (&text[quote.len()..], Vec::new());
    while !rest.starts_with(quote) {
        let symbol = rest.chars().next()?;
        rest = &rest[symbol.len_utf8()..];
        let mut code = u32::from(symbol);
        let is_escape = symbol == '\\' && !is_raw;
        if is_escape {
            (code, rest) = split_escape(rest)?;
        }
        match is_escape && is_bytes {
            true => contents.push(code.try_into().ok()?),
            false => contents.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    Some((contents, &rest[quote.len()..]))
}

/// Splits off the escape sequence that follows a backslash, as a code point or a byte.
fn split_escape(text: &str) -> Option<(u32, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let ((digits, rest), radix) = match letter {
        "x" | "X" => (rest.split_at_checked(2)?, 16),
        "u" => (rest.split_at_checked(4)?, 16),
        "U" => (rest.split_at_checked(8)?, 16),
        "0" | "1" | "2" | "3" => (text.split_at_checked(3)?, 8),
        _ => {
            let index = "abfnrtv\\'\"`?".find(letter)?;
            return Some((b"\x07\x08\x0c\n\r\t\x0b\\'\"`?"[index].into(), rest));
        }
    };
    Some((u32::from_str_radix(digits, radix).ok()?, rest))
}
