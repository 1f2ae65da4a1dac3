//! What a setter accepts for one value.

use std::borrow::Cow;

use jiff::Timestamp;

use crate::reflect::{FieldValue, OpenEnum};
use crate::scalar::{Amount, ByteString, IntOrString, MicroTime, Quantity, Time};

/// A value for a field of type `T`, or `None` to unset it.
///
/// It is `T`, `&T`, `Option<T>`, a string where `T` serializes as one, or a reference to an
/// `Option` of any of these.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot set a field of type `{T}`",
    note = "an `Option` of another type than `{T}`, such as `Option<&str>`, is passed by reference: `&option`"
)]
pub trait Arg<T> {
    /// The value, if there is one.
    fn into_arg(self) -> Option<T>;
}

/// A closure that edits a struct: `FnOnce(B) -> R`, where `B` is the struct's builder and `R` a
/// [`Value`].
#[diagnostic::on_unimplemented(
    message = "this method takes a closure that edits a `{B}`, not `{Self}`",
    label = "expected a closure such as `|builder| builder`",
    note = "to assign a value or an `Option`, call the method with the prefix `set_`: `set_resources(value)` for `resources`, `set_spec(value)` for `spec`",
    note = "to add a finished value to a list, return it from the closure: `|_| value`"
)]
pub trait Edit<B, R>: FnOnce(B) -> R {}

#[diagnostic::do_not_recommend]
impl<B, R, F: FnOnce(B) -> R> Edit<B, R> for F {}

/// What a closure may return for a field of type `T`: its builder, or a finished `T`.
#[diagnostic::on_unimplemented(
    message = "the closure must return its builder or a `{T}`, not `{Self}`",
    note = "a `;` after the last call makes a closure return `()`"
)]
pub trait Value<T> {
    // The supertrait `Into<T>` would cost compile time in every method that takes a closure.
    #[doc(hidden)]
    fn into_value(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T, U: Into<T>> Value<T> for U {
    #[inline(always)]
    fn into_value(self) -> T {
        self.into()
    }
}

/// A type other than `String` that a string can set.
#[doc(hidden)]
pub trait FromStrValue: for<'a> From<&'a str> {}

impl<T: OpenEnum + for<'a> From<&'a str>> FromStrValue for T {}
impl FromStrValue for Quantity {}
impl FromStrValue for ByteString {}
impl FromStrValue for serde_json::Value {}
impl<I> FromStrValue for IntOrString<I> {}

// A second impl for an option by value would leave the type of `None` open.
impl<T: FieldValue> Arg<T> for Option<T> {
    #[inline]
    fn into_arg(self) -> Option<T> {
        self
    }
}

impl<T: FieldValue, U: Arg<T> + Clone> Arg<T> for &Option<U> {
    #[inline]
    fn into_arg(self) -> Option<T> {
        self.clone()?.into_arg()
    }
}

macro_rules! impl_arg {
    ($(impl[$($generics:tt)*] $from:ty => $to:ty: |$it:ident| $value:expr;)*) => {$(
        impl<$($generics)*> Arg<$to> for $from {
            #[inline]
            fn into_arg(self) -> Option<$to> {
                let $it = self;
                Some($value)
            }
        }
    )*};
}

impl_arg! {
    impl[T: FieldValue] T => T: |value| value;
    impl[T: FieldValue + Clone] &T => T: |value| value.clone();
    impl[] &str => String: |string| string.to_owned();
    impl[] &&str => String: |string| (*string).to_owned();
    impl[] Cow<'_, str> => String: |string| string.into_owned();
    impl[T: FromStrValue] &str => T: |string| string.into();
    impl[T: FromStrValue] String => T: |string| string.as_str().into();
    impl[T: FromStrValue] &String => T: |string| string.as_str().into();
    impl[] i32 => IntOrString: |number| IntOrString::Int(number);
    impl[] i64 => IntOrString<i64>: |number| IntOrString::Int(number);
    impl[] i64 => Quantity: |number| Quantity(number.to_string());
    impl[] Amount => Quantity: |amount| amount.into();
    impl[] Vec<u8> => ByteString: |bytes| ByteString(bytes);
    impl[] &[u8] => ByteString: |bytes| ByteString(bytes.to_vec());
    impl[const N: usize] &[u8; N] => ByteString: |bytes| ByteString(bytes.to_vec());
    impl[] Timestamp => Time: |timestamp| Time(timestamp);
    impl[] Timestamp => MicroTime: |timestamp| MicroTime(timestamp);
}
