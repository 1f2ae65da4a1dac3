use std::fmt;
use std::sync::Arc;

use serde_json::Value;

/// The set of fields that a manager owns, from `managedFields`.
///
/// These sets are nearly half of a typical object and are rarely looked at, so each is kept as
/// one buffer of JSON, which clones share. serde_json copies that buffer, and every other format
/// gets a tree.
#[derive(Clone, Default)]
pub struct FieldsV1(pub(crate) Arc<str>);

impl FieldsV1 {
    /// The set as JSON text.
    pub fn as_str(&self) -> &str {
        if self.0.is_empty() { "{}" } else { &self.0 }
    }

    /// Parses the set.
    ///
    /// # Errors
    ///
    /// Returns an error if the set was created from a value that is deeper than serde_json parses.
    #[inline]
    pub fn to_value(&self) -> serde_json::Result<Value> {
        serde_json::from_str(self.as_str())
    }
}

impl From<&Value> for FieldsV1 {
    #[inline]
    fn from(value: &Value) -> Self {
        Self(serde_json::to_string(value).unwrap_or_default().into())
    }
}

impl PartialEq for FieldsV1 {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
            || matches!((self.to_value(), other.to_value()), (Ok(a), Ok(b)) if a == b)
    }
}

impl fmt::Debug for FieldsV1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
