use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::civil::DateTime;
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

/// Go's zero time, the start of year 1.
const ZERO: Timestamp = Timestamp::constant(-62_135_596_800, 0);

/// The conventional value for "never". jiff's range ends a day earlier, so its maximum represents it.
const NEVER: DateTime = DateTime::constant(9999, 12, 31, 23, 59, 59, 0);

macro_rules! time {
    ($(#[$doc:meta])* $name:ident, $digits:literal) => {
        $(#[$doc])*
        ///
        /// Times are equal when they are written the same. The default is Go's zero time, which
        /// is written as null.
        #[derive(Clone, Copy)]
        pub struct $name(pub Timestamp);

        impl $name {
            /// The time on this machine's clock.
            #[inline]
            pub fn now() -> Self {
                let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
                let elapsed = SignedDuration::try_from(elapsed).unwrap_or_default();
                Self(Timestamp::from_duration(elapsed).unwrap_or_default())
            }

            /// Whether this is Go's zero time.
            #[inline]
            pub fn is_zero(&self) -> bool {
                self.0 == ZERO
            }

            pub(crate) fn format(&self) -> TimeBuffer {
                TimeBuffer::new(self.0, $digits)
            }

            #[inline]
            fn get_ticks(&self) -> i128 {
                self.0.as_nanosecond().div_euclid(10i128.pow(9 - $digits))
            }
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self(ZERO)
            }
        }

        impl From<Timestamp> for $name {
            fn from(timestamp: Timestamp) -> Self {
                Self(timestamp)
            }
        }

        impl FromStr for $name {
            type Err = TimeError;

            fn from_str(text: &str) -> Result<Self, TimeError> {
                parse_rfc3339(text.as_bytes()).map(Self).ok_or(TimeError)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.format().as_str())
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.get_ticks().cmp(&other.get_ticks())
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0 || self.get_ticks() == other.get_ticks()
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.get_ticks().hash(state);
            }
        }
    };
}

time!(
    /// A time, written in UTC and cut to the second.
    Time, 0
);
time!(
    /// A time, written in UTC and cut to the microsecond.
    MicroTime, 6
);

/// Text that is not an RFC 3339 time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeError;

impl fmt::Display for TimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected a time such as 2024-03-01T10:00:00Z")
    }
}

impl std::error::Error for TimeError {}

/// Parses RFC 3339 as Go does. jiff's parser accepts forms that the server rejects.
fn parse_rfc3339(text: &[u8]) -> Option<Timestamp> {
    let (head, rest) = text.split_first_chunk::<19>()?;
    let [_, _, _, _, b'-', _, _, b'-', _, _, b'T', _, _, b':', _, _, b':', _, _] = head else {
        return None;
    };
    let (nanos, zone) = match rest {
        [b'.' | b',', rest @ ..] => {
            let (digits, zone) = rest.split_at(rest.iter().position(|b| !b.is_ascii_digit())?);
            let significant = digits.get(..digits.len().clamp(1, 9))?;
            (parse_digits(significant)? * 10i32.pow(9 - significant.len() as u32), zone)
        }
        zone => (0, zone),
    };
    let offset = match *zone {
        [b'Z'] => 0,
        [sign @ (b'+' | b'-'), h0, h1, b':', m0, m1] => {
            let hours = parse_digits(&[h0, h1]).filter(|hours| *hours <= 24)?;
            let minutes = parse_digits(&[m0, m1]).filter(|minutes| *minutes <= 60)?;
            (hours * 3600 + minutes * 60) * if sign == b'-' { -1 } else { 1 }
        }
        _ => return None,
    };
    let parse_two_digits =
        |datetime: usize| parse_digits(&head[datetime..datetime + 2]).map(|value| value as i8);
    let year = parse_digits(&head[..4])? as i16;
    let civil = DateTime::new(
        year,
        parse_two_digits(5)?,
        parse_two_digits(8)?,
        parse_two_digits(11)?,
        parse_two_digits(14)?,
        parse_two_digits(17)?,
        nanos,
    )
    .ok()?;
    let timestamp = Offset::from_seconds(offset).ok()?.to_timestamp(civil).ok();
    let in_range =
        |timestamp: &Timestamp| year > 0 || Offset::UTC.to_datetime(*timestamp).year() >= 0;
    timestamp.filter(in_range).or((civil == NEVER && offset == 0).then_some(Timestamp::MAX))
}

fn parse_digits(digits: &[u8]) -> Option<i32> {
    let add = |sum, digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + i32::from(digit - b'0'));
    digits.iter().try_fold(0, add)
}

/// A time as it is written, held on the stack because a Pod writes a dozen.
pub(crate) struct TimeBuffer {
    bytes: [u8; 27],
    length: usize,
}

impl TimeBuffer {
    fn new(timestamp: Timestamp, fraction_digits: usize) -> Self {
        let datetime =
            if timestamp == Timestamp::MAX { NEVER } else { Offset::UTC.to_datetime(timestamp) };
        let mut bytes = *b"0000-00-00T00:00:00.000000Z";
        let mut write_digits = |range: std::ops::Range<usize>, mut value: i32| {
            for byte in bytes[range].iter_mut().rev() {
                *byte = b'0' + (value % 10) as u8;
                value /= 10;
            }
        };
        write_digits(0..4, datetime.year().max(0).into());
        let parts = [
            datetime.month(),
            datetime.day(),
            datetime.hour(),
            datetime.minute(),
            datetime.second(),
        ];
        for (start, value) in (5..).step_by(3).zip(parts) {
            write_digits(start..start + 2, value.into());
        }
        write_digits(20..26, datetime.subsec_nanosecond() / 1000);
        let length = if fraction_digits == 0 { 20 } else { bytes.len() };
        bytes[length - 1] = b'Z';
        Self { bytes, length }
    }

    pub(crate) fn as_str(&self) -> &str {
        std::str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}
