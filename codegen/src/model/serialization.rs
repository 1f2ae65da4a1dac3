//! Serde helpers that keep the catalog small.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Writes a set of releases as a list of minor numbers.
pub mod minors {
    use kubesmith_runtime::release::Releases;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(releases: &Releases, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(releases.iter().map(|release| release.minor()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Releases, D::Error> {
        Vec::<u8>::deserialize(deserializer).map(|minors| Releases::of(&minors))
    }
}
