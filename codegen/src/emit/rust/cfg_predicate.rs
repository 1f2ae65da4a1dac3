//! The `cfg` predicate under which a type or a module exists.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::{FeatureGate, TypeDefinition, TypePath};

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::emit) struct CfgPredicate<'a> {
    /// One of these must be enabled, unless the set is empty.
    features: BTreeSet<&'a str>,
    gate: FeatureGate,
}

impl<'a> CfgPredicate<'a> {
    pub fn from_definition(definition: &'a TypeDefinition) -> Self {
        let features = definition.features.iter().map(String::as_str).collect();
        Self { features, gate: definition.gate }
    }

    /// Returns a predicate that is true whenever one of the two is.
    pub fn or(&self, other: &Self) -> Self {
        Self { features: &self.features | &other.features, gate: self.gate.or(other.gate) }
    }

    /// Returns the part of the predicate that `outer`, that of the enclosing module, does not imply.
    pub fn relative_to(&self, outer: &Self) -> Self {
        let is_implied = self.features == outer.features;
        Self {
            features: if is_implied { BTreeSet::new() } else { self.features.clone() },
            gate: if self.gate == outer.gate { FeatureGate::Always } else { self.gate },
        }
    }

    pub fn emit_attributes(&self) -> TokenStream {
        let mut attributes = emit_any_feature(&Vec::from_iter(self.features.iter().copied()));
        attributes.extend(emit_any_feature(self.get_gate_features()));
        attributes
    }

    /// Returns a sentence that names the features which enable `kind`, if it needs any.
    pub fn describe_features(&self, kind: &TypePath) -> Option<String> {
        let kind_feature = kind.kind_feature();
        let alternatives = [
            kind.feature().into_iter().chain(self.features.get(&*kind_feature).copied()).collect(),
            self.get_gate_features().to_vec(),
        ];
        let requirements = Vec::from_iter(
            (alternatives.iter().filter(|features| !features.is_empty()))
                .map(|features| format!("the feature `{}`", features.join("` or `"))),
        );
        (!requirements.is_empty()).then(|| format!("It needs {}.", requirements.join(", and ")))
    }

    fn get_gate_features(&self) -> &'static [&'static str] {
        match self.gate {
            FeatureGate::Always => &[],
            FeatureGate::Either => &["prerelease", "legacy"],
            FeatureGate::Prerelease => &["prerelease"],
            FeatureGate::Legacy => &["legacy"],
        }
    }
}

fn emit_any_feature(features: &[&str]) -> TokenStream {
    match features {
        [] => TokenStream::new(),
        [feature] => quote!(#[cfg(feature = #feature)]),
        _ => quote!(#[cfg(any(#(feature = #features),*))]),
    }
}
