/// A value of a CRD's `nullable` field, where null is not the same as absent.
///
/// The field is an `Option<Nullable<T>>`, which has the three states absent, null and set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Nullable<T> {
    /// Written as `null`.
    #[default]
    Null,
    /// Written as the value.
    Value(T),
}

impl<T> Nullable<T> {
    /// The value, unless it is null.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Null => None,
            Self::Value(value) => Some(value),
        }
    }

    /// The value to change, unless it is null.
    pub fn value_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Null => None,
            Self::Value(value) => Some(value),
        }
    }

    /// The value, unless it is null.
    pub fn into_value(self) -> Option<T> {
        match self {
            Self::Null => None,
            Self::Value(value) => Some(value),
        }
    }

    /// The value, which `make` gives first if it is null.
    pub fn get_or_insert_with(&mut self, make: impl FnOnce() -> T) -> &mut T {
        if let Self::Null = self {
            *self = Self::Value(make());
        }
        match self {
            Self::Value(value) => value,
            Self::Null => unreachable!("it was just set"),
        }
    }
}

impl<T> From<T> for Nullable<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}
