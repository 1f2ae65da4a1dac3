//! A field that a builder edits, independent of how it is stored.

use std::mem;

use crate::reflect::{Extra, FieldValue, Reflect, create_unset};
use crate::scalar::Nullable;

/// A `T` that may be boxed, nullable or both.
pub trait Wrapper<T>: FieldValue {
    fn wrap(value: T) -> Self;
    /// Returns the value, or an unset one for null.
    fn into_inner(self) -> T;
    fn get_mut(&mut self) -> Option<&mut T>;
}

macro_rules! impl_wrapper {
    ($([$bound:path] $wrapper:ty: |$this:ident| $wrap:expr, $into_inner:expr, $get_mut:expr;)*) => {$(
        impl<T: $bound> Wrapper<T> for $wrapper {
            #[inline]
            fn wrap($this: T) -> Self {
                $wrap
            }

            #[inline]
            fn into_inner(self) -> T {
                let $this = self;
                $into_inner
            }

            #[inline]
            fn get_mut(&mut self) -> Option<&mut T> {
                let $this = self;
                $get_mut
            }
        }
    )*};
}

impl_wrapper! {
    [FieldValue] T: |value| value, value, Some(value);
    [Reflect] Box<T>: |value| Box::new(value), *value, Some(value);
    [FieldValue] Nullable<T>: |value| Nullable::Value(value),
        value.into_value().unwrap_or_else(create_unset), value.value_mut();
    [Reflect] Nullable<Box<T>>: |value| Nullable::Value(Box::new(value)),
        value.into_value().map_or_else(create_unset, |boxed| *boxed),
        value.value_mut().map(|boxed| &mut **boxed);
}

/// A field that can be set and unset.
pub trait FieldSlot {
    type Stored: FieldValue;

    /// Returns the value, if the field is set.
    fn get_stored(&mut self) -> Option<&mut Self::Stored>;

    /// Sets the field to `value`, or unsets it.
    fn store(&mut self, value: Option<Self::Stored>);

    /// Replaces the value, or an unset one, with the result of `change`.
    fn update<T: FieldValue>(&mut self, change: impl FnOnce(T) -> T)
    where
        Self::Stored: Wrapper<T>;
}

impl<W: FieldValue> FieldSlot for &mut Option<W> {
    type Stored = W;

    #[inline]
    fn get_stored(&mut self) -> Option<&mut W> {
        self.as_mut()
    }

    #[inline]
    fn store(&mut self, value: Option<W>) {
        **self = value;
    }

    #[inline]
    fn update<T: FieldValue>(&mut self, change: impl FnOnce(T) -> T)
    where
        W: Wrapper<T>,
    {
        let current = self.take().map_or_else(create_unset, W::into_inner);
        **self = Some(W::wrap(change(current)));
    }
}

/// A field that is not an `Option`, with its presence bit.
#[doc(hidden)]
pub struct NonOptional<'a, W> {
    pub value: &'a mut W,
    pub extra: &'a mut Extra,
    pub presence_bit: u8,
}

impl<W: FieldValue> FieldSlot for NonOptional<'_, W> {
    type Stored = W;

    #[inline]
    fn get_stored(&mut self) -> Option<&mut W> {
        if self.extra.is_unset(self.presence_bit) && self.value.as_value_ref().is_zero() {
            return None;
        }
        self.extra.set_presence(self.presence_bit, true);
        Some(self.value)
    }

    #[inline]
    fn store(&mut self, value: Option<W>) {
        self.extra.set_presence(self.presence_bit, value.is_some());
        if self.extra.is_default_zero(self.presence_bit)
            && value.as_ref().is_some_and(|value| value.as_value_ref().is_zero())
        {
            self.extra.mark_explicit_zero(self.presence_bit);
        }
        *self.value = value.unwrap_or_else(create_unset);
    }

    #[inline]
    fn update<T: FieldValue>(&mut self, change: impl FnOnce(T) -> T)
    where
        W: Wrapper<T>,
    {
        // An unset field can contain a `Default`, whose own fields would count as set.
        let current = self.get_stored().map(|value| mem::replace(value, create_unset()));
        *self.value = W::wrap(change(current.map_or_else(create_unset, W::into_inner)));
        self.extra.set_presence(self.presence_bit, true);
    }
}
