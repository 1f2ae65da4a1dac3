//! Dates, times and durations.

use jiff::civil::Date;

use super::is_decimal;

const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;

/// Each unit's abbreviations, the prefix of its long names, and its length in nanoseconds.
const UNITS: [(&[&str], &str, i64); 8] = [
    (&["ns"], "nano", 1),
    (&["us", "\u{b5}s"], "micro", 1_000),
    (&["ms"], "milli", 1_000_000),
    (&["s"], "sec", NANOSECONDS_PER_SECOND),
    (&["m"], "min", 60 * NANOSECONDS_PER_SECOND),
    (&["h", "hr"], "hour", 3_600 * NANOSECONDS_PER_SECOND),
    (&["d"], "day", 86_400 * NANOSECONDS_PER_SECOND),
    (&["w", "wk"], "week", 604_800 * NANOSECONDS_PER_SECOND),
];

/// Whether `text` equals `layout` where `layout` has no `0`, and has a digit where it has one.
fn matches_layout(text: &str, layout: &str) -> bool {
    let is_match = |(actual, expected): (u8, u8)| match expected {
        b'0' => actual.is_ascii_digit(),
        _ => actual == expected,
    };
    text.len() == layout.len() && text.bytes().zip(layout.bytes()).all(is_match)
}

/// Parses a date of the form `2030-01-31`.
pub fn parse_date(text: &str) -> Option<Date> {
    matches_layout(text, "0000-00-00").then(|| text.parse().ok())?
}

/// The server ignores case, anything after a second `T`, the character before the fraction and
/// the range of the offset.
pub(super) fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    let date = parts.next().and_then(parse_date);
    let Some((clock, rest)) = date.and(parts.next()).and_then(|time| time.split_at_checked(8))
    else {
        return false;
    };
    let fraction = rest.strip_suffix(['Z', 'z']).or_else(|| {
        let (fraction, offset) = rest.split_at_checked(rest.len().checked_sub(5)?)?;
        fraction.strip_suffix(['+', '-']).filter(|_| matches_layout(offset, "00:00"))
    });
    let is_fraction =
        |text: &str| text.is_empty() || text.strip_prefix(|c| c != '\n').is_some_and(is_decimal);
    matches_layout(clock, "00:00:00")
        && clock.split(':').zip(["23", "59", "59"]).all(|(part, maximum)| part <= maximum)
        && fraction.is_some_and(is_fraction)
}

fn split_while(text: &str, is_included: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|symbol| !is_included(symbol)).unwrap_or(text.len()))
}

/// Parses a duration in Go's syntax, such as `-1h30.5m`, into nanoseconds.
pub fn parse_go_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest.len() <= 1 {
        return (rest == "0").then_some(0);
    }
    let mut total = 0i128;
    while !rest.is_empty() {
        let (number, tail) = split_while(rest, |c| c.is_ascii_digit() || c == '.');
        let (unit, tail) = split_while(tail, |c| !c.is_ascii_digit() && c != '.');
        let unit = if unit == "\u{3bc}s" { "us" } else { unit };
        let is_unit = |row: &&(&[&str], &str, i64)| unit != "hr" && row.0.contains(&unit);
        let scale = UNITS[..6].iter().find(is_unit)?.2;
        let (integer, fraction) = number.split_once('.').unwrap_or((number, ""));
        if integer.is_empty() && fraction.is_empty() || fraction.contains('.') {
            return None;
        }
        let integer = if integer.is_empty() { 0 } else { integer.parse::<u64>().ok()? };
        let fraction = &fraction[..fraction.len().min(18)];
        let fraction_scale = scale as f64 / 10f64.powi(fraction.len() as i32);
        let fraction = fraction.parse::<u64>().unwrap_or(0) as f64 * fraction_scale;
        total = total.checked_add(i128::from(integer) * i128::from(scale) + fraction as i128)?;
        rest = tail;
    }
    i64::try_from(if text.starts_with('-') { -total } else { total }).ok()
}

/// Parses a value of the format `duration` into nanoseconds. Besides Go's syntax, the server
/// accepts any text in which some number is followed by a unit, such as `3 days`.
pub fn parse_schema_duration(text: &str) -> Option<i64> {
    if let Some(duration) = parse_go_duration(text) {
        return Some(duration);
    }
    let (mut rest, mut total) = (text, None::<i64>);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (digits, tail) = split_while(&rest[start..], |c| c.is_ascii_digit());
        let tail = tail.trim_start_matches(|c: char| c.is_ascii_whitespace());
        let (unit, tail) = split_while(tail, |c| c.is_ascii_alphabetic() || c == '\u{b5}');
        rest = tail;
        if unit.is_empty() {
            continue;
        }
        let (count, unit) = (digits.parse::<i64>().ok()?, unit.to_ascii_lowercase());
        for (abbreviations, prefix, scale) in UNITS {
            if abbreviations.contains(&unit.as_str()) || unit.starts_with(prefix) {
                total = Some(total.unwrap_or(0).wrapping_add(count.wrapping_mul(scale)));
            }
        }
    }
    total
}
