//! The exact numeric value of a quantity, and its arithmetic.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// The server rounds every quantity up to this power of ten.
const MIN_EXPONENT: i64 = -9;

/// One digit fewer than an `i128` holds, so that rounding up cannot overflow.
const MAX_DIGITS: usize = 37;

/// The family of suffixes that a quantity was written with, and is printed with again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Decimal,
    Binary,
    Exponent,
}

impl Format {
    /// Returns the format of `suffix`, and its power of ten or of 1024.
    #[inline]
    pub(super) fn parse_suffix(suffix: &str) -> Option<(Self, i64)> {
        let find_index =
            |suffixes: &[&str]| (0..).zip(suffixes).find(|(_, s)| **s == suffix).map(|s| s.0);
        if let Some(index) = find_index(&DECIMAL_SUFFIXES) {
            return Some((Self::Decimal, MIN_EXPONENT + index * 3));
        }
        if let Some(index) = find_index(&BINARY_SUFFIXES) {
            return Some((Self::Binary, index));
        }
        // The server truncates the exponent to 32 bits.
        let exponent: i64 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
        Some((Self::Exponent, (exponent as i32).into()))
    }
}

/// The exact value of a [`Quantity`](super::Quantity). It prints in the canonical form.
///
/// The operators and `sum()` are exact up to 37 significant digits. Beyond that they round their
/// operands away from zero, and the `checked_` methods return `None`.
///
/// ```
/// # use kubesmith_runtime::Amount;
/// let (half, gibi): (Amount, Amount) = ("512Mi".parse()?, "1Gi".parse()?);
/// assert!(half < gibi);
/// assert_eq!(half.checked_add(gibi).unwrap().to_string(), "1536Mi");
/// assert_eq!([half * 3, gibi].iter().sum::<Amount>().to_string(), "2560Mi");
/// # Ok::<(), kubesmith_runtime::QuantityError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Amount {
    /// Has no trailing zero, so that a value has one representation.
    mantissa: i128,
    exponent: i64,
    format: Format,
}

impl Amount {
    /// Zero.
    pub const ZERO: Self = Self { mantissa: 0, exponent: 0, format: Format::Decimal };

    /// The value of `digits`, least significant first, of which `decimals` follow the point.
    #[inline]
    pub(super) fn new(
        negative: bool,
        mut digits: Vec<u8>,
        decimals: i64,
        format: Format,
        power: i64,
    ) -> Option<Self> {
        let mut exponent = -decimals;
        match format {
            Format::Binary => (0..power).for_each(|_| multiply_by_1024(&mut digits)),
            _ => exponent += power,
        }
        let below_nano = (MIN_EXPONENT - exponent).clamp(0, digits.len() as i64) as usize;
        let (truncated, kept) = digits.split_at(below_nano);
        let round_up = truncated.iter().any(|digit| *digit != 0);
        // Rounding up turns trailing nines into zeros.
        let trailing = kept.iter().take_while(|d| **d == if round_up { 9 } else { 0 }).count();
        let length = kept.iter().rposition(|digit| *digit != 0).map_or(0, |last| last + 1);
        let significant = kept.get(trailing..length).unwrap_or_default();
        let exponent = exponent.max(MIN_EXPONENT) + trailing as i64;

        let magnitude = (significant.len() <= MAX_DIGITS).then(|| {
            let value = significant.iter().rev().fold(0, |sum, d| sum * 10 + i128::from(*d));
            Self::normalize(value + i128::from(round_up), exponent, format)
        });
        // The server caps binary quantities, and no others.
        let cap = Self::normalize(i64::MAX.into(), 0, format);
        let magnitude = match format {
            Format::Binary => magnitude.map_or(cap, |magnitude| magnitude.min(cap)),
            _ => magnitude?,
        };
        Some(if negative { -magnitude } else { magnitude })
    }

    #[inline]
    fn normalize(mut mantissa: i128, mut exponent: i64, format: Format) -> Self {
        if mantissa == 0 {
            return Self { format, ..Self::ZERO };
        }
        while mantissa % 10 == 0 {
            mantissa /= 10;
            exponent += 1;
        }
        Self { mantissa, exponent, format }
    }

    /// Returns the mantissa for `exponent`, which must not exceed `self.exponent`.
    #[inline]
    fn scale_to(self, exponent: i64) -> Option<i128> {
        self.mantissa.checked_mul(10i128.checked_pow((self.exponent - exponent).try_into().ok()?)?)
    }

    /// Returns the exact sum, or `None` if it has more than 37 significant digits. It has the
    /// format of `self`, unless that is zero.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        if self.mantissa == 0 || other.mantissa == 0 {
            return Some(if self.mantissa == 0 { other } else { self });
        }
        let exponent = self.exponent.min(other.exponent);
        let sum = self.scale_to(exponent)?.checked_add(other.scale_to(exponent)?)?;
        (sum.unsigned_abs() < 10u128.pow(MAX_DIGITS as u32))
            .then(|| Self::normalize(sum, exponent, self.format))
    }

    /// Returns the exact difference, or `None` if it has more than 37 significant digits.
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// Returns the exact product, or `None` if it has more than 37 significant digits.
    #[inline]
    pub fn checked_mul(self, factor: i64) -> Option<Self> {
        let factor = Self::from(factor);
        let mantissa = self.mantissa.checked_mul(factor.mantissa)?;
        let product = Self::normalize(mantissa, self.exponent + factor.exponent, self.format);
        (product.count_digits() <= MAX_DIGITS as i64).then_some(product)
    }

    /// Returns the number of digits in the mantissa.
    #[inline]
    fn count_digits(self) -> i64 {
        self.mantissa.unsigned_abs().checked_ilog10().map_or(0, |log| i64::from(log) + 1)
    }

    /// Returns the smallest exponent at which the mantissa has at most `digit_count` digits.
    #[inline]
    fn find_exponent_for_digits(self, digit_count: i64) -> i64 {
        self.exponent + self.count_digits() - digit_count
    }

    /// Returns the value rounded away from zero to an integer, such as bytes, if it is in range.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        self.round_up_to(0).scale_to(0)?.try_into().ok()
    }

    /// Returns the value in thousandths, such as millicores, rounded away from zero, if it is in range.
    #[inline]
    pub fn to_millis(self) -> Option<i64> {
        self.round_up_to(-3).scale_to(-3)?.try_into().ok()
    }

    /// Rounds away from zero to a multiple of 10 to the power of `exponent`.
    #[inline]
    pub(crate) fn round_up_to(self, exponent: i64) -> Self {
        if self.exponent >= exponent {
            return self;
        }
        let divisor =
            (exponent - self.exponent).try_into().ok().and_then(|n| 10i128.checked_pow(n));
        let quotient = divisor.map_or(0, |divisor| self.mantissa / divisor);
        Self::normalize(quotient + self.mantissa.signum(), exponent, self.format)
    }

    #[inline]
    fn write_binary(self, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
        let mut value = self.scale_to(0).filter(|value| value.abs() >= 1024)?;
        let mut power = 0;
        while value % 1024 == 0 && power + 1 < BINARY_SUFFIXES.len() {
            value /= 1024;
            power += 1;
        }
        Some(write!(f, "{value}{}", BINARY_SUFFIXES[power]))
    }
}

#[inline]
fn multiply_by_1024(digits: &mut Vec<u8>) {
    digits.extend([0; 4]);
    let mut carry = 0;
    for digit in digits {
        carry += u32::from(*digit) * 1024;
        *digit = (carry % 10) as u8;
        carry /= 10;
    }
}

impl Neg for Amount {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Add for Amount {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or_else(|| {
            let digit_count = MAX_DIGITS as i64 - 1;
            let [left, right] = [self, other].map(|it| it.find_exponent_for_digits(digit_count));
            let exponent = left.max(right);
            self.round_up_to(exponent) + other.round_up_to(exponent)
        })
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Amount {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<I: Into<i64>> Mul<I> for Amount {
    type Output = Self;

    #[inline]
    fn mul(self, factor: I) -> Self {
        let factor = factor.into();
        self.checked_mul(factor).unwrap_or_else(|| {
            let digit_count = MAX_DIGITS as i64 - Self::from(factor).count_digits();
            self.round_up_to(self.find_exponent_for_digits(digit_count)) * factor
        })
    }
}

impl Sum for Amount {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Amount> for Amount {
    #[inline]
    fn sum<I: Iterator<Item = &'a Self>>(amounts: I) -> Self {
        amounts.copied().sum()
    }
}

impl Default for Amount {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Amount {
    #[inline]
    fn from(value: i64) -> Self {
        Self::normalize(value.into(), 0, Format::Decimal)
    }
}

impl Ord for Amount {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_sign = self.mantissa.signum().cmp(&other.mantissa.signum());
        let exponent = self.exponent.min(other.exponent);
        // The side that overflows when scaled is the one further from zero.
        by_sign.then_with(|| match (self.scale_to(exponent), other.scale_to(exponent)) {
            (Some(left), Some(right)) => left.cmp(&right),
            (None, _) => self.mantissa.cmp(&0),
            (_, None) => 0.cmp(&other.mantissa),
        })
    }
}

impl PartialOrd for Amount {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Amount {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.mantissa, self.exponent) == (other.mantissa, other.exponent)
    }
}

impl Eq for Amount {}

impl fmt::Display for Amount {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.format == Format::Binary
            && let Some(written) = self.write_binary(f)
        {
            return written;
        }
        let zeros = self.exponent.rem_euclid(3);
        let exponent = self.exponent - zeros;
        write!(f, "{}{}", self.mantissa, &"00"[..zeros as usize])?;
        match DECIMAL_SUFFIXES.get(((exponent - MIN_EXPONENT) / 3) as usize) {
            Some(suffix) if self.format != Format::Exponent || exponent == 0 => f.write_str(suffix),
            _ => write!(f, "e{exponent}"),
        }
    }
}

impl fmt::Debug for Amount {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
