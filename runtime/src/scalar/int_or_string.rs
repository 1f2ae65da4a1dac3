use std::fmt;

/// A number or a name, such as a port, or a number or a percentage. `80` and `"80"` differ.
///
/// Built-in types hold 32 bits, and types from CRDs 64.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum IntOrString<I = i32> {
    /// Written as a number.
    Int(I),
    /// Written as a string.
    String(String),
}

impl<I: Default> Default for IntOrString<I> {
    fn default() -> Self {
        Self::Int(I::default())
    }
}

impl<I: From<i32>> From<i32> for IntOrString<I> {
    fn from(number: i32) -> Self {
        Self::Int(number.into())
    }
}

impl<I> From<&str> for IntOrString<I> {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl<I: fmt::Display> fmt::Display for IntOrString<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => number.fmt(f),
            Self::String(text) => text.fmt(f),
        }
    }
}
