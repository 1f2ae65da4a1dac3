//! Timestamps and durations.

use kubesmith_runtime::jiff::Timestamp;
use kubesmith_runtime::jiff::civil::DateTime;
use kubesmith_runtime::jiff::tz::Offset;
use kubesmith_runtime::shape::Format;
use kubesmith_runtime::validation::formats::matches_format;
use kubesmith_runtime::validation::formats::time::parse_go_duration;

use super::require;
use crate::crd::cel::operators::create_timestamp;
use crate::crd::cel::value::{Outcome, Value, fail};

pub(super) fn call_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    use Value as V;
    Some(match (name, arguments) {
        ("duration", [same @ V::Duration(_)]) | ("timestamp", [same @ V::Timestamp(_)]) => {
            Ok(same.clone())
        }
        ("duration", [V::String(text)]) => {
            require(parse_go_duration(text).map(V::Duration), "a string is not a duration")
        }
        ("timestamp", [V::String(text)]) if !is_timestamp_syntax(text) => {
            fail("a string is not a timestamp")
        }
        ("timestamp", [V::String(text)]) => Ok(create_timestamp(parse_timestamp(text)?)?),
        ("timestamp", [V::Int(seconds)]) => {
            require(create_timestamp(i128::from(*seconds) * 1_000_000_000), "timestamp overflow")
        }
        (_, [V::Duration(nanoseconds)]) => Ok(V::Int(nanoseconds / get_duration_unit(name)?)),
        (_, [V::Timestamp(time)]) => Ok(get_component(name, *time, Offset::UTC)?),
        (_, [V::Timestamp(time), V::String(zone)]) => {
            Ok(get_component(name, *time, parse_offset(zone)?)?)
        }
        _ => return None,
    })
}

/// Whether Go might parse `text`. It also accepts an hour of one digit.
fn is_timestamp_syntax(text: &str) -> bool {
    let padded = text.replacen('T', "T0", 1);
    !text.contains(['t', 'z'])
        && [text, &padded].iter().any(|t| matches_format(Format::DateTime, t))
}

/// Parses an RFC 3339 time into nanoseconds since the Unix epoch.
pub(in crate::crd::cel) fn parse_timestamp(text: &str) -> Option<i128> {
    text.parse::<Timestamp>().ok().map(Timestamp::as_nanosecond)
}

/// The nanoseconds in the unit that the accessor `name` of a duration counts.
fn get_duration_unit(name: &str) -> Option<i64> {
    Some(match name {
        "getHours" => 3_600_000_000_000,
        "getMinutes" => 60_000_000_000,
        "getSeconds" => 1_000_000_000,
        "getMilliseconds" => 1_000_000,
        _ => return None,
    })
}

/// Parses `UTC` or an offset such as `-08:00`. Named zones need the server's zone database.
fn parse_offset(zone: &str) -> Option<Offset> {
    if zone == "UTC" {
        return Some(Offset::UTC);
    }
    let (hours, minutes) = zone.split_once(':')?;
    let minute_count = i32::from(hours.parse::<i8>().ok()?.unsigned_abs()) * 60
        + i32::from(minutes.parse::<u8>().ok()?);
    Offset::from_seconds(minute_count * if zone.starts_with('-') { -60 } else { 60 }).ok()
}

fn get_component(name: &str, nanoseconds: i128, offset: Offset) -> Option<Value> {
    let time: DateTime = offset.to_datetime(Timestamp::from_nanosecond(nanoseconds).ok()?);
    Some(Value::Int(match name {
        "getFullYear" => time.year().into(),
        "getMonth" => i64::from(time.month()) - 1,
        "getDayOfYear" => i64::from(time.day_of_year()) - 1,
        "getDayOfMonth" => i64::from(time.day()) - 1,
        "getDate" => time.day().into(),
        "getDayOfWeek" => time.weekday().to_sunday_zero_offset().into(),
        "getHours" => time.hour().into(),
        "getMinutes" => time.minute().into(),
        "getSeconds" => time.second().into(),
        "getMilliseconds" => time.millisecond().into(),
        _ => return None,
    }))
}
