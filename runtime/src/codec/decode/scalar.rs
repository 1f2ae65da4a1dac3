//! Which scalars each type accepts. Messages never repeat a value, as it may be a secret.

use serde_json::{Number, Value};

use crate::codec::encode::to_exact_integer;
use crate::reflect::ValueMut;
use crate::scalar::{ByteString, IntOrString, Time};

#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    Bool(bool),
    Number(&'a Number),
    Str(&'a str),
    Bytes(&'a [u8]),
}

impl Scalar<'_> {
    /// Stores the most common scalars inline, and all others through a call.
    #[inline(always)]
    pub(super) fn store(self, target: &mut ValueMut<'_>) -> Result<(), String> {
        match (self, target) {
            (Self::Str(text), ValueMut::String(to) | ValueMut::Quantity(to)) => {
                **to = text.to_owned()
            }
            (Self::Str(text), ValueMut::Enum(target)) => target.set_str(text),
            (Self::Bool(value), ValueMut::Bool(target)) => **target = value,
            (Self::Number(number), ValueMut::Int32(target)) => **target = convert_integer(number)?,
            (_, target) => return self.store_converted(target),
        }
        Ok(())
    }

    fn store_converted(self, target: &mut ValueMut<'_>) -> Result<(), String> {
        use Scalar::{Bool, Bytes, Number, Str};
        match (self, target) {
            (_, ValueMut::Nullable(nullable)) => return self.store(&mut nullable.get_or_insert()),
            (Bool(value), ValueMut::Json(target)) => **target = value.into(),
            (Number(number), ValueMut::Int64(target)) => **target = convert_integer(number)?,
            (Number(number), ValueMut::UInt64(target)) => **target = convert_unsigned(number)?,
            (Number(number), ValueMut::Float(target)) => {
                **target = number.as_f64().unwrap_or(f64::MAX)
            }
            (Number(number), ValueMut::IntOrString(to)) => {
                **to = IntOrString::Int(convert_integer(number)?)
            }
            (Number(number), ValueMut::Int64OrString(to)) => {
                **to = IntOrString::Int(convert_integer(number)?)
            }
            (Number(number), ValueMut::Quantity(target)) => {
                **target =
                    convert_integer::<i64>(number).map_or(number.to_string(), |n| n.to_string());
            }
            (Number(number), ValueMut::Json(target)) => **target = number.clone().into(),
            (Str(text), ValueMut::IntOrString(target)) => **target = text.into(),
            (Str(text), ValueMut::Int64OrString(target)) => **target = text.into(),
            (Str(text), ValueMut::Json(target)) => **target = text.into(),
            (Str(text), ValueMut::Time(target)) => {
                **target = text.parse::<Time>().map_err(|error| error.to_string())?.0;
            }
            (Str(text), ValueMut::Bytes(target)) => {
                **target = ByteString::from_base64(text).ok_or("expected base64")?.0;
            }
            (Bytes(bytes), ValueMut::Bytes(target)) => **target = bytes.to_vec(),
            (scalar, target) => return Err(scalar.describe_mismatch(target)),
        }
        Ok(())
    }

    #[cold]
    fn describe_mismatch(self, target: &ValueMut<'_>) -> String {
        let found = match self {
            Scalar::Bool(_) => "a boolean",
            Scalar::Number(_) => "a number",
            Scalar::Str(_) => "a string",
            Scalar::Bytes(_) => "bytes",
        };
        let message = describe_mismatch(target, found);
        match (self, target) {
            (Scalar::Bool(_) | Scalar::Number(_), ValueMut::String(_) | ValueMut::Enum(_)) => {
                message + "; " + crate::problem::QUOTING_HELP
            }
            _ => message,
        }
    }
}

/// Stores a decoded map in a target that is neither a struct nor a map.
pub(super) fn store_map(value: Value, target: &mut ValueMut<'_>) -> Result<(), String> {
    match (value, target) {
        (value, ValueMut::Json(target)) => **target = value,
        // With its feature `arbitrary_precision`, serde_json passes numbers as maps.
        (Value::Number(number), target) => Scalar::Number(&number).store(target)?,
        (_, target) => return Err(describe_mismatch(target, "an object")),
    }
    Ok(())
}

fn convert_integer<T: TryFrom<i64>>(number: &Number) -> Result<T, String> {
    let value = number.as_i64().or_else(|| to_exact_integer(number.as_f64()?));
    let in_range = value.and_then(|value| T::try_from(value).ok());
    in_range.ok_or_else(|| {
        let max = i64::MAX >> (64 - size_of::<T>() * 8);
        format!("expected an integer in the range {}..={max}", -max - 1)
    })
}

fn convert_unsigned(number: &Number) -> Result<u64, String> {
    let value = number.as_u64().or_else(|| convert_integer(number).ok());
    value.ok_or_else(|| format!("expected an integer in the range 0..={}", u64::MAX))
}

#[cold]
pub(super) fn describe_mismatch(target: &ValueMut<'_>, found: &str) -> String {
    format!("expected {}, found {found}", describe_target(target))
}

pub(super) fn describe_target(target: &ValueMut<'_>) -> &'static str {
    match target {
        ValueMut::Bool(_) => "a boolean",
        ValueMut::Int32(_) | ValueMut::Int64(_) | ValueMut::UInt64(_) => "an integer",
        ValueMut::Float(_) => "a number",
        ValueMut::String(_) | ValueMut::Enum(_) => "a string",
        ValueMut::Bytes(_) => "a base64 string",
        ValueMut::Quantity(_) => "a quantity",
        ValueMut::IntOrString(_) | ValueMut::Int64OrString(_) => "an integer or a string",
        ValueMut::Time(_) => "a time",
        ValueMut::Json(_) | ValueMut::Nullable(_) | ValueMut::Cleared => "a JSON value",
        ValueMut::FieldSet(_) | ValueMut::Object(..) | ValueMut::Map(_) => "an object",
        ValueMut::List(_) => "a list",
    }
}
