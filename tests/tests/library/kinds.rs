//! Every kind, with its Rust type erased.

use std::fmt::Debug;

use kubesmith::shape::Shape;
use kubesmith::{Builder, Reflect, apply, options, yaml};
use kubesmith_runtime::builder::{build, create_builder};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct Erased {
    pub shape: &'static Shape,
    /// Reads JSON text.
    pub read: fn(&str) -> serde_json::Result<Box<dyn Typed>>,
    pub read_yaml: fn(&str) -> Result<Box<dyn Typed>, yaml::Error>,
    /// How many problems `build()` reports when nothing is set.
    pub count_unset_problems: fn() -> usize,
}

pub trait Typed: Debug {
    fn text(&self) -> String;
    /// The same text, from a serializer that gets each key and value separately.
    fn serialize_by_entry(&self) -> String;
    fn yaml(&self) -> String;
    fn through_options(&self) -> Value;
    /// The value merged with another, and the differences between the two.
    fn merge_and_diff(&self, other: &Value) -> (Value, usize);
    fn equals(&self, other: &Value) -> bool;
    #[allow(dead_code, reason = "only the target `corpus` calls it")]
    fn list_unknown_fields(&self) -> Vec<String>;

    fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }
}

impl<T: Reflect + Debug + PartialEq + Serialize + DeserializeOwned> Typed for T {
    fn text(&self) -> String {
        serde_json::to_string(self).unwrap()
    }

    fn serialize_by_entry(&self) -> String {
        struct CustomFormatter;
        impl serde_json::ser::Formatter for CustomFormatter {}

        let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), CustomFormatter);
        self.serialize(&mut serializer).unwrap();
        String::from_utf8(serializer.into_inner()).unwrap()
    }

    fn yaml(&self) -> String {
        yaml::to_string(self).unwrap()
    }

    fn through_options(&self) -> Value {
        json!(options::from_options::<T>(&options::to_options(self)).unwrap())
    }

    fn merge_and_diff(&self, other: &Value) -> (Value, usize) {
        let other = T::deserialize(other).unwrap();
        (json!(apply::merge(self, &other).unwrap()), apply::diff(self, &other).len())
    }

    fn equals(&self, other: &Value) -> bool {
        *self == T::deserialize(other).unwrap()
    }

    fn list_unknown_fields(&self) -> Vec<String> {
        let problems = kubesmith::release::unknown_to(self, kubesmith::release::V1_17).into_iter();
        problems
            .filter(|problem| matches!(problem.kind, kubesmith::ProblemKind::UnknownField(_)))
            .map(|problem| problem.to_string())
            .collect()
    }
}

impl Erased {
    fn of<B: Builder<Target: Typed + DeserializeOwned>>() -> Self {
        Self {
            shape: B::Target::SHAPE,
            read: |text| Ok(Box::new(serde_json::from_str::<B::Target>(text)?)),
            read_yaml: |text| Ok(Box::new(yaml::from_str::<B::Target>(text)?)),
            count_unset_problems: || {
                build(B::Target::from(create_builder::<B>()))
                    .map_or_else(|problems| problems.len(), |_| 0)
            },
        }
    }
}

pub fn list_kinds() -> Vec<Erased> {
    let mut kinds: Vec<Erased> = include!(concat!(env!("OUT_DIR"), "/kinds.rs"));
    kinds.extend([
        Erased::of::<kubesmith::meta::v1::DeleteOptionsBuilder>(),
        Erased::of::<kubesmith::pkg::version::InfoBuilder>(),
    ]);
    kinds
}

/// The kind that an object names.
pub fn find_kind(object: &Value) -> Option<Erased> {
    list_kinds().into_iter().find(|erased| match erased.shape.kind {
        Some(kind) => object["apiVersion"] == kind.api_version && object["kind"] == kind.kind,
        None => object["kind"] == erased.shape.name,
    })
}
