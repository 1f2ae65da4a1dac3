//! A quantity as a string, and the server's rules for parsing and canonicalizing it.

use std::fmt;

use super::amount::{Amount, Format};

/// An amount such as `500m` or `1.5Gi`, as the string that it was given.
///
/// `==` compares strings. To compare or add values, take the [`Amount`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Quantity(pub String);

impl Quantity {
    /// Returns the exact value, parsed as the server parses it.
    ///
    /// # Errors
    ///
    /// Fails if the string is malformed or has more than 37 significant digits.
    #[inline]
    pub fn amount(&self) -> Result<Amount, QuantityError> {
        self.0.parse()
    }

    /// Returns the representation that the server responds with: `1000m` becomes `1`.
    ///
    /// # Errors
    ///
    /// Fails as [`amount`](Self::amount) does.
    #[inline]
    pub fn canonical(&self) -> Result<Quantity, QuantityError> {
        let parsed = ParsedQuantity::parse(&self.0)?;
        match parsed.is_canonical() {
            true => Ok(self.0.trim().into()),
            false => parsed.to_amount().map(Quantity::from),
        }
    }

    /// Checks that the server would parse `text`, without computing the value.
    #[inline]
    pub(crate) fn check(text: &str) -> Result<(), QuantityError> {
        ParsedQuantity::parse(text).map(drop)
    }
}

impl std::str::FromStr for Amount {
    type Err = QuantityError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, QuantityError> {
        ParsedQuantity::parse(text)?.to_amount()
    }
}

impl From<Amount> for Quantity {
    #[inline]
    fn from(amount: Amount) -> Self {
        Self(amount.to_string())
    }
}

impl From<&str> for Quantity {
    #[inline]
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Display for Quantity {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The reason that a string is not a quantity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum QuantityError {
    /// The server would reject it.
    Malformed,
    /// It has more than 37 significant digits, which [`Amount`] cannot hold.
    TooManyDigits,
}

impl fmt::Display for QuantityError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "expected a quantity such as 500m, 2 or 1.5Gi",
            Self::TooManyDigits => "a quantity has at most 37 significant digits",
        })
    }
}

impl std::error::Error for QuantityError {}

/// The parts of a quantity's text.
struct ParsedQuantity<'a> {
    negative: bool,
    /// The digits before the point, without leading zeros, or `0`.
    integer: &'a str,
    fraction: &'a str,
    format: Format,
    /// A power of ten, or of 1024 in the binary format.
    power: i64,
}

impl<'a> ParsedQuantity<'a> {
    #[inline]
    fn parse(text: &'a str) -> Result<Self, QuantityError> {
        let split_digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let text = text.trim();
        let (integer, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (format, power) = Format::parse_suffix(suffix).ok_or(QuantityError::Malformed)?;
        let significant = integer.trim_start_matches('0');
        let parsed = Self {
            negative: text.starts_with('-'),
            integer: if significant.is_empty() { "0" } else { significant },
            fraction,
            format,
            power,
        };
        // The server reads `Mi` and `.` as zero, but only on its path for small numbers.
        let has_digits = !integer.is_empty() || !fraction.is_empty();
        match !text.is_empty() && (has_digits || parsed.fits_in_i64()) {
            true => Ok(parsed),
            false => Err(QuantityError::Malformed),
        }
    }

    /// Whether the server concludes from the digit count that the value fits in an `i64`.
    #[inline]
    fn fits_in_i64(&self) -> bool {
        let (integer, fraction) = (self.integer.len() as i64, self.fraction.len() as i64);
        match self.format {
            Format::Binary => fraction == 0 && integer + self.power * 3 <= 14,
            _ => integer + fraction <= 18 && self.power - fraction >= -9,
        }
    }

    /// Whether the server treats the string as canonical and returns it unchanged, as with `+1`.
    #[inline]
    fn is_canonical(&self) -> bool {
        self.fits_in_i64()
            && match self.format {
                Format::Binary => self.integer.parse::<u64>().is_ok_and(|integer| integer % 8 != 0),
                _ => {
                    (self.power - self.fraction.len() as i64) % 3 == 0
                        && self.integer != "0"
                        && ![self.integer, self.fraction].concat().ends_with("000")
                }
            }
    }

    #[inline]
    fn to_amount(&self) -> Result<Amount, QuantityError> {
        let digits = self.integer.bytes().chain(self.fraction.bytes()).map(|digit| digit - b'0');
        let digits = digits.rev().collect();
        Amount::new(self.negative, digits, self.fraction.len() as i64, self.format, self.power)
            .ok_or(QuantityError::TooManyDigits)
    }
}
