//! The `kubesmith` crate, used as a program would use it.

mod apply;
mod build_check;
mod builders;
mod downstream_crates;
mod fuzz_seeds;
mod kinds;
mod kube;
mod layers;
mod options;
mod properties;
mod releases;
mod scalars;
mod server_types;
mod validate;
mod wire;
mod yaml;
mod yaml_kubectl;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

#[track_caller]
fn from_json<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn lines<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
