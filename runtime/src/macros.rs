//! Trait implementations that are the same for every generated type. Each body is one call, because
//! users compile all of them.

/// Implements `Default`, `Debug`, serde's traits and `JsonSchema` for a struct.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_struct_traits {
    ($name:ident) => {
        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                $crate::Reflect::create_empty(false)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline(always)]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::format_debug(self, f)
            }
        }

        $crate::impl_serde!([] $name);
        $crate::impl_json_schema!($name, $crate::shape::Ty::object(<Self as $crate::Reflect>::SHAPE));
    };
}

/// Implements `Builder`, `Debug` and the conversion to its struct for a builder.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_builder_traits {
    ($builder:ident, $name:ident $(, $presence:ident)?) => {
        impl $crate::builder::Builder for $builder {
            type Target = $name;

            #[inline]
            fn from_value(value: $name) -> Self {
                Self { value $(, $presence: $crate::Extra::default())? }
            }

            #[inline]
            fn get_value_mut(&mut self) -> &mut $name {
                &mut self.value
            }

            $(fn get_presence_mut(&mut self) -> ::core::option::Option<&mut $crate::Extra> {
                ::core::option::Option::Some(&mut self.$presence)
            })?
        }

        impl ::core::fmt::Debug for $builder {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::format_debug(&self.value, f)
            }
        }

        impl ::core::convert::From<$builder> for $name {
            #[inline]
            fn from(builder: $builder) -> Self {
                builder.value
            }
        }
    };
}

/// Implements serde's traits for a `FieldValue`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_serde {
    ([$($generics:tt)*] $name:ty) => {
        impl<$($generics)*> $crate::__private::serde::Serialize for $name {
            #[inline(always)]
            fn serialize<__S: $crate::__private::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::__private::serialize(self, serializer)
            }
        }

        impl<'de, $($generics)*> $crate::__private::serde::Deserialize<'de> for $name {
            #[inline(always)]
            fn deserialize<__D: $crate::__private::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }
    };
}

/// Implements the traits of an enum through its `as_str` and `From<&str>`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_enum_traits {
    ($name:ident) => {
        impl $crate::__private::EnumMut for $name {
            #[inline]
            fn set_str(&mut self, value: &str) {
                *self = Self::from(value);
            }
        }

        impl $crate::__private::FieldValue for $name {
            #[inline]
            fn create_empty(_: bool) -> Self {
                Self::Other(::std::string::String::new())
            }

            #[inline]
            fn as_value_ref(&self) -> $crate::__private::ValueRef<'_> {
                $crate::__private::ValueRef::Str(self.as_str())
            }

            #[inline]
            fn as_value_mut(&mut self) -> $crate::__private::ValueMut<'_> {
                $crate::__private::ValueMut::Enum(self)
            }
        }

        impl ::core::default::Default for $name {
            /// Returns the empty string, so that no value is selected by accident.
            #[inline]
            fn default() -> Self {
                Self::from("")
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::convert::AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(self.as_str(), f)
            }
        }

        impl<__T: ::core::convert::AsRef<str> + ?::core::marker::Sized> ::core::cmp::PartialEq<__T> for $name {
            #[inline]
            fn eq(&self, other: &__T) -> bool {
                $crate::__private::is_str_equal(self.as_str(), other.as_ref())
            }
        }

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                ::core::hash::Hash::hash(self.as_str(), state)
            }
        }

        $crate::impl_serde!([] $name);
        $crate::impl_json_schema!($name, $crate::shape::Ty::String);
    };
}

/// Implements `JsonSchema` with the feature `schemars`. A user's crate cannot test that feature.
#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_json_schema {
    ($name:ty, $ty:expr) => {
        impl $crate::__private::schemars::JsonSchema for $name {
            #[inline]
            fn inline_schema() -> bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                ::std::borrow::Cow::Borrowed(::core::any::type_name::<Self>())
            }

            #[inline]
            fn json_schema(
                _: &mut $crate::__private::schemars::SchemaGenerator,
            ) -> $crate::__private::schemars::Schema {
                ::core::convert::From::from($crate::json_schema::create_structural_schema(&$ty))
            }
        }
    };
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_json_schema {
    ($($ignored:tt)*) => {};
}

/// Expands to the constraints of a struct, which a feature reads.
#[cfg(any(feature = "options", feature = "validate"))]
#[doc(hidden)]
#[macro_export]
macro_rules! gate_constraints {
    ($constraints:expr $(,)?) => {
        $constraints
    };
}

/// Expands to an empty list, so that the compiler does not even parse the constraints.
#[cfg(not(any(feature = "options", feature = "validate")))]
#[doc(hidden)]
#[macro_export]
macro_rules! gate_constraints {
    ($($constraints:tt)*) => {
        &[]
    };
}
