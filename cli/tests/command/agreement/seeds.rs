//! The valid objects in `tests/cases/seeds`, with the type of each value in them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kubesmith_runtime::release::Release;
use kubesmith_runtime::shape::{Field, Flags, Shape, Ty};
use kubesmith_tests::{get_case_path, list_files, parse_objects, read};
use kubesmith_validator::KindRegistry;
use serde_json::Value;

use crate::support::agreement::{Sample, find_errors, remove_pointer};

pub struct Seed {
    /// Such as `Pod/containers`.
    pub name: String,
    pub object: Value,
    pub shape: &'static Shape,
    pub release: Option<Release>,
}

/// A value in a seed.
pub struct Location {
    pub pointer: String,
    pub ty: Ty,
    /// The struct and its field, unless the value is a list item or a map entry.
    pub field: Option<(&'static Shape, &'static Field)>,
}

impl Location {
    pub fn is_required(&self) -> bool {
        self.field.is_some_and(|(_, field)| field.flags.intersects(Flags::REQUIRED))
    }

    pub fn has_default(&self) -> bool {
        self.field.is_some_and(|(_, field)| !field.default.is_empty())
    }
}

impl Seed {
    /// Every value that a user sets, parents before children.
    pub fn list_locations(&self) -> Vec<Location> {
        let mut locations = Vec::new();
        collect_locations(&self.object, &self.shape.into(), "", &mut locations);
        locations
    }
}

fn collect_locations(value: &Value, ty: &Ty, pointer: &str, locations: &mut Vec<Location>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        _ => Vec::new(),
    };
    for (key, child) in children {
        let (child_type, field) = ty.member(&key);
        if ty.shape().is_some()
            && field.is_none_or(|field| field.flags.intersects(Flags::READ_ONLY))
        {
            continue;
        }
        let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
        locations.push(Location {
            pointer: pointer.clone(),
            ty: *child_type,
            field: ty.shape().zip(field),
        });
        collect_locations(child, child_type, &pointer, locations);
    }
}

/// The seeds of the kinds that `release` serves, without the fields that it does not support.
pub fn load_seeds(release: &str) -> Vec<Seed> {
    let registry = KindRegistry::new(Some(release), Default::default()).unwrap();
    let files = list_files(get_case_path("seeds"), ".yaml");
    let mut seeds = Vec::new();
    for object in files.iter().flat_map(|path| parse_objects(&read(path))) {
        let [api_version, kind] = ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap());
        let entry = registry.find_by_type(api_version, kind).expect(kind);
        if !registry.is_served(&entry.kind) {
            continue;
        }
        let name = format!("{kind}/{}", object["metadata"]["name"].as_str().unwrap_or_default());
        let release = registry.get_target_release();
        let mut seed = Seed { name, shape: registry.get_shape(entry), release, object };
        for location in seed.list_locations() {
            if location.field.is_some_and(|(_, field)| !is_supported(field, release)) {
                remove_pointer(&mut seed.object, &location.pointer);
            }
        }
        seeds.push(seed);
    }
    seeds
}

pub fn is_supported(field: &Field, release: Option<Release>) -> bool {
    release.is_none_or(|release| !field.unsupported_releases.contains(release))
}

#[test]
fn validate_accepts_seeds() {
    let to_sample =
        |seed: Seed| Sample { mutation: "none", origin: seed.name, object: seed.object };
    let samples = Vec::from_iter(load_seeds("1.34").into_iter().map(to_sample));
    for (sample, errors) in samples.iter().zip(find_errors(&samples, "1.34", &[])) {
        assert!(errors.is_empty(), "{}: {errors:?}", sample.origin);
    }
}

/// The fields that no valid object has when it is created.
const UNSETTABLE_FIELDS: &[&str] = &[
    "Event.deprecatedCount",
    "Event.deprecatedFirstTimestamp",
    "Event.deprecatedLastTimestamp",
    "Event.deprecatedSource",
    "JSONSchemaProps.$ref",
    "JSONSchemaProps.$schema",
    "JSONSchemaProps.additionalItems",
    "JSONSchemaProps.definitions",
    "JSONSchemaProps.dependencies",
    "JSONSchemaProps.id",
    "JSONSchemaProps.patternProperties",
    "PodSpec.ephemeralContainers",
    // Only the server's own object `exempt` has it.
    "PriorityLevelConfigurationSpec.exempt",
];

#[test]
fn seeds_cover_every_stable_kind_and_field() {
    let seeds = load_seeds("1.34");
    let registry = KindRegistry::new(Some("1.34"), Default::default()).unwrap();
    let seeded_kinds = HashSet::<_>::from_iter(seeds.iter().map(|seed| {
        (seed.object["apiVersion"].as_str().unwrap(), seed.object["kind"].as_str().unwrap())
    }));
    for entry in registry.list_creatable().filter(|entry| registry.is_served(&entry.kind)) {
        let is_stable = matches!(entry.kind.version.as_str(), "v1" | "v2");
        // A Binding needs an existing pod.
        let is_covered = seeded_kinds.contains(&(&entry.api_version, &entry.kind.kind))
            || entry.kind.kind == "Binding";
        assert!(is_covered || !is_stable, "no seed has the kind {}", entry.kind);
    }

    let mut fields_by_shape = BTreeMap::<*const Shape, (&Shape, BTreeSet<&str>)>::new();
    for location in seeds.iter().flat_map(Seed::list_locations) {
        if let Some((shape, field)) = location.field {
            fields_by_shape.entry(shape).or_insert((shape, BTreeSet::new())).1.insert(field.name);
        }
    }
    let mut unset_fields = Vec::new();
    for (shape, set_names) in fields_by_shape.values() {
        let is_settable = |field: &&Field| {
            is_supported(field, seeds[0].release) && !field.flags.intersects(Flags::READ_ONLY)
        };
        let fields =
            shape.fields.iter().filter(is_settable).filter(|field| !set_names.contains(field.name));
        unset_fields.extend(fields.map(|field| format!("{}.{}", shape.name, field.name)));
    }
    unset_fields.sort();
    assert_eq!(unset_fields, UNSETTABLE_FIELDS);
}
