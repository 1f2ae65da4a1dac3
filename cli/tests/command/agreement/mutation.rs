//! Mutations of the seeds that keep the type of each value.

use std::collections::HashMap;

use fastrand::Rng;
use kubesmith_runtime::shape::{Shape, Ty};
use serde_json::{Value, json};

use super::seeds::{Location, Seed};
use crate::support::agreement::{Sample, remove_pointer};

const MALFORMED_STRINGS: &[&str] = &[
    "Not Valid!",
    " ",
    "*",
    ".",
    "..",
    "../up",
    "/root",
    "1",
    "8080",
    "150%",
    "-lead",
    "trail-",
    "a.b",
    "a_b",
    "a--b",
    "a/b",
    "a/b/c",
    "a=b",
    "a:b",
    "é",
    "two\nlines",
    "None",
    "127.0.0.1",
    "010.0.0.1",
    "10.0.0.1/8",
    "fd00::1",
    "http://example.com",
];
const INTEGERS: &[i64] =
    &[-1, 0, 1, 2, 9, 31, 101, 256, 512, 4000, 65_535, 65_536, 200_000, i32::MAX as i64];
const QUANTITIES: &[&str] = &["-1", "0", "1m", "1500m", "3", "3Mi", "100Ti"];
/// The samples are read as YAML, which limits a key to 1024 characters.
const LENGTHS: &[usize] = &[16, 53, 63, 64, 65, 129, 253, 254, 300, 1000];

pub struct Mutator<'a> {
    seeds: &'a [Seed],
    /// The values that the seeds have in each field of each struct.
    donors: HashMap<(*const Shape, &'static str), Vec<&'a Value>>,
    rng: Rng,
}

impl<'a> Mutator<'a> {
    pub fn new(seeds: &'a [Seed], rng: Rng) -> Self {
        let mut donors = HashMap::<_, Vec<_>>::new();
        for seed in seeds {
            for location in seed.list_locations() {
                let Some((shape, field)) = location.field.filter(|_| is_mutable(&location)) else {
                    continue;
                };
                let values = donors.entry((std::ptr::from_ref(shape), field.name)).or_default();
                values.extend(seed.object.pointer(&location.pointer));
            }
        }
        Self { seeds, donors, rng }
    }

    /// Up to `count` samples, drawn without replacement from all pairs of a value and a mutation.
    pub fn create_samples(&mut self, count: usize) -> Vec<Sample> {
        const MUTATIONS: [&str; 9] = [
            "removed",
            "empty",
            "too long",
            "wrong case",
            "malformed",
            "out of range",
            "duplicated",
            "other value",
            "added field",
        ];
        let locations = Vec::from_iter(self.seeds.iter().flat_map(|seed| {
            seed.list_locations()
                .into_iter()
                .filter(is_mutable)
                .map(move |location| (seed, location))
        }));
        let mut candidates =
            Vec::from_iter(locations.iter().flat_map(|pair| MUTATIONS.map(|name| (pair, name))));
        self.rng.shuffle(&mut candidates);
        let samples = candidates.into_iter().filter_map(|((seed, location), mutation)| {
            let mut object = seed.object.clone();
            if mutation == "removed" {
                remove_pointer(&mut object, &location.pointer)?;
            } else {
                let value = object.pointer_mut(&location.pointer)?;
                *value = self.mutate(mutation, value, location).filter(|mutant| mutant != value)?;
            }
            Some(Sample { mutation, origin: format!("{} {}", seed.name, location.pointer), object })
        });
        samples.take(count).collect()
    }

    /// The replacement for `value`, if `mutation` applies to it.
    fn mutate(&mut self, mutation: &str, value: &Value, location: &Location) -> Option<Value> {
        let (rng, ty) = (&mut self.rng, location.ty.non_null());
        Some(match (mutation, value, ty) {
            ("other value", Value::Bool(flag), _) => json!(!flag),
            ("other value", _, Ty::Enum(variants)) => json!(rng.choice(*variants)?.value),
            ("other value", ..) => {
                let (shape, field) = location.field?;
                (*rng.choice(&self.donors[&(std::ptr::from_ref(shape), field.name)])?).clone()
            }
            ("out of range", _, Ty::Quantity) => json!(rng.choice(QUANTITIES)?),
            ("out of range", Value::Number(_), _) | ("out of range", _, Ty::IntOrString) => {
                json!(rng.choice(INTEGERS)?)
            }
            (_, _, Ty::Quantity | Ty::Time | Ty::MicroTime) => return None,
            ("empty", Value::String(_), _) => json!(""),
            ("empty", Value::Number(_), _) => json!(0),
            ("empty", Value::Array(_), _) => json!([]),
            ("empty", Value::Object(_), _) => json!({}),
            (_, _, Ty::Bytes) => return None,
            ("duplicated", Value::Array(items), _) => {
                Value::from_iter(items.iter().chain(rng.choice(items)).cloned())
            }
            // This makes two members of a union, or a field that contradicts another.
            ("added field", Value::Object(members), _) => {
                let shape = ty.shape()?;
                let get_donors = |name| self.donors.get(&(std::ptr::from_ref(shape), name));
                let names = shape.fields.iter().map(|field| field.name);
                let unset =
                    names.filter(|name| !members.contains_key(*name) && get_donors(name).is_some());
                let name = rng.choice(Vec::from_iter(unset))?;
                let mut mutant = value.clone();
                mutant[name] = (*rng.choice(get_donors(name)?)?).clone();
                mutant
            }
            (_, Value::Object(entries), Ty::Map(_)) => {
                let (mut entries, key) = (entries.clone(), rng.choice(entries.keys())?);
                let entry = entries.remove(key)?;
                entries.insert(mutate_string(mutation, key, rng)?, entry);
                entries.into()
            }
            (_, Value::String(text), _) => json!(mutate_string(mutation, text, rng)?),
            ("malformed", _, Ty::IntOrString) => json!(rng.choice(MALFORMED_STRINGS)?),
            _ => return None,
        })
    }
}

/// The namespace is part of the request's URL.
fn is_mutable(location: &Location) -> bool {
    location.pointer != "/metadata/namespace"
}

fn mutate_string(mutation: &str, text: &str, rng: &mut Rng) -> Option<String> {
    Some(match mutation {
        "too long" => format!("{text:x<0$}", *rng.choice(LENGTHS)?),
        "wrong case" if text.contains(char::is_uppercase) => text.to_lowercase(),
        "wrong case" => text.to_uppercase(),
        "malformed" => (*rng.choice(MALFORMED_STRINGS)?).to_owned(),
        _ => return None,
    })
}
