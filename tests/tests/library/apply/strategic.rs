//! `strategic_merge`, compared with `kubectl patch --local`.

use fastrand::Rng;
use kubesmith::apply::strategic_merge;
use kubesmith::core::v1::PodSpec;
use kubesmith::release::V1_34;
use kubesmith::shape::{Field, ListType, PatchStrategy, Ty};
use kubesmith::{Reflect, apps, batch, core, policy};
use kubesmith_tests::{assert_same, kubectl, parse_objects, run};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::{from_json, to_json};

const BASES_PER_PATCH: usize = 6;

fn patch_pod_spec(patch: Value) -> Result<Value, String> {
    let base: PodSpec = from_json(json!({
        "containers": [{ "name": "a", "image": "a:1", "args": ["x"] }, { "name": "b" }],
        "nodeSelector": { "disk": "ssd" },
        "volumes": [{ "name": "data", "emptyDir": {} }],
    }));
    strategic_merge(&base, &patch).map(|spec| to_json(&spec)).map_err(|error| error.to_string())
}

#[test]
fn strategic_merge_applies_directives() {
    let merged = patch_pod_spec(json!({
        "containers": [{ "name": "a", "image": "a:2", "args": null }, { "name": "b", "$patch": "delete" }],
        "nodeSelector": { "$patch": "replace", "zone": "a" },
        "volumes": [
            { "name": "data", "$retainKeys": ["name", "secret"], "secret": {} },
            { "name": "new", "$retainKeys": ["name"] },
        ],
    }));
    let expected = json!({
        "containers": [{ "name": "a", "image": "a:2" }],
        "nodeSelector": { "zone": "a" },
        "volumes": [{ "name": "data", "secret": {} }, { "name": "new" }],
    });
    assert_eq!(merged, Ok(expected));
}

#[test]
fn strategic_merge_reports_malformed_patches() {
    for (patch, expected) in [
        (json!([]), "a patch must be an object"),
        (json!({ "containers": [{ "image": "a" }] }), "containers[0].name: the list is keyed"),
        (json!({ "nodeSelector": { "$patch": "drop" } }), r#"nodeSelector["$patch"]: expected"#),
        (json!({ "affinity": { "$patch": 1 } }), r#"affinity["$patch"]: expected"#),
        (json!({ "$retainKeys": [], "hostname": "a" }), r#"["$retainKeys"]: must list "hostname""#),
        (
            json!({ "$setElementOrder/volumes": 1 }),
            r#"["$setElementOrder/volumes"]: expected a list"#,
        ),
        (
            json!({ "$setElementOrder/volumes": [{ "name": "a" }], "volumes": [{ "name": "b" }] }),
            "volumes: `$setElementOrder` must list",
        ),
        (json!({ "hostname": 1 }), "hostname: expected a string"),
    ] {
        let error = patch_pod_spec(patch).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

/// Generates values from so few keys and strings that a base and a patch overlap.
struct Generator {
    rng: Rng,
    /// Selects the fields without a patch strategy that a patch and its bases use.
    field_selector: usize,
    is_patch: bool,
}

fn leads_to_strategy(field: &Field) -> bool {
    !matches!(field.patch_strategy, PatchStrategy::Default)
        || matches!(field.name, "metadata" | "spec" | "status" | "template")
}

impl Generator {
    fn generate_value(&mut self, ty: &Ty, depth: usize) -> Option<Value> {
        Some(match ty {
            Ty::Bool => self.rng.bool().into(),
            Ty::Int32 | Ty::Int64 => self.rng.u8(1..5).into(),
            Ty::String | Ty::Enum(_) | Ty::Quantity => self.rng.u8(1..5).to_string().into(),
            Ty::List(element, _) => {
                let item_count = self.rng.usize(1..3);
                (0..item_count)
                    .map(|_| self.generate_value(element, depth + 1))
                    .collect::<Option<_>>()?
            }
            Ty::Map(element) => {
                let mut entries = Map::new();
                for _ in 0..self.rng.usize(..3) {
                    let is_null = self.is_patch && self.rng.u8(..4) == 0;
                    let value = if is_null {
                        Value::Null
                    } else {
                        self.generate_value(element, depth + 1)?
                    };
                    entries.insert(self.rng.char('a'..='c').into(), value);
                }
                self.add_object_directive(entries, &["a", "b", "c"], depth)
            }
            Ty::Object(_) => {
                let members = self.generate_fields(ty, depth);
                let names = Vec::from_iter(ty.shape()?.fields.iter().map(|field| field.name));
                self.add_object_directive(members, &names, depth)
            }
            _ => return None,
        })
    }

    fn generate_fields(&mut self, ty: &Ty, depth: usize) -> Map<String, Value> {
        let mut members = Map::new();
        for (index, field) in ty.shape().unwrap().fields.iter().enumerate() {
            let is_selected = (index + self.field_selector).is_multiple_of(4) && depth < 7;
            let is_used = (leads_to_strategy(field) || is_selected) && self.rng.u8(..4) != 0;
            if !is_used || field.unsupported_releases.contains(V1_34) {
                continue;
            }
            if self.is_patch && depth > 1 && self.rng.u8(..10) == 0 {
                members.insert(field.name.into(), Value::Null);
            } else if let PatchStrategy::Merge(list_type) = field.patch_strategy {
                self.insert_merged_list(&mut members, field, list_type, depth);
            } else if let Some(value) = self.generate_value(&field.ty, depth + 1) {
                members.insert(field.name.into(), value);
            }
        }
        members
    }

    fn add_object_directive(
        &mut self,
        mut members: Map<String, Value>,
        names: &[&str],
        depth: usize,
    ) -> Value {
        match self.rng.u8(..20) {
            _ if !self.is_patch || depth < 2 => {}
            0 => members.extend([("$patch".into(), "delete".into())]),
            1 => members.extend([("$patch".into(), "replace".into())]),
            2..5 => self.add_retain_keys(&mut members, names),
            _ => {}
        }
        members.into()
    }

    fn add_retain_keys(&mut self, members: &mut Map<String, Value>, names: &[&str]) {
        let retained = names.iter().filter(|name| members.contains_key(**name) || self.rng.bool());
        let retained = Value::from_iter(retained.copied());
        members.insert("$retainKeys".into(), retained);
    }

    fn insert_merged_list(
        &mut self,
        members: &mut Map<String, Value>,
        field: &Field,
        list_type: ListType,
        depth: usize,
    ) {
        let element = field.ty.element().unwrap();
        let mut order = Vec::from_iter((1..=4).map(|number| match list_type {
            ListType::Keyed([name]) if matches!(element.member(name).0, Ty::Int32) => {
                json!({ *name: number })
            }
            ListType::Keyed([name]) => json!({ *name: number.to_string() }),
            _ => number.to_string().into(),
        }));
        self.rng.shuffle(&mut order);
        order.truncate(self.rng.usize(1..=4));
        let mut keys = order.clone();
        keys.retain(|_| !self.is_patch || self.rng.u8(..3) != 0);
        if !self.is_patch && keys[0].is_object() && self.rng.u8(..8) == 0 {
            keys.push(keys[0].clone());
        }
        let mut items =
            Vec::from_iter(keys.into_iter().map(|key| self.generate_item(element, key, depth)));
        match self.rng.u8(..10) {
            _ if !self.is_patch => {}
            0..3 => members.extend([(format!("$setElementOrder/{}", field.name), order.into())]),
            3 if element.shape().is_some() => items.push(json!({ "$patch": "replace" })),
            3..7 if element.shape().is_none() => {
                members.insert(format!("$deleteFromPrimitiveList/{}", field.name), items.into());
                return;
            }
            _ => {}
        }
        if !items.is_empty() {
            members.insert(field.name.into(), items.into());
        }
    }

    fn generate_item(&mut self, element: &Ty, key: Value, depth: usize) -> Value {
        let Value::Object(mut key) = key else { return key };
        if self.is_patch && self.rng.u8(..5) == 0 {
            key.insert("$patch".into(), "delete".into());
            return key.into();
        }
        let mut members = self.generate_fields(element, depth + 2);
        members.extend(key);
        if self.is_patch && self.rng.u8(..5) == 0 {
            let names =
                Vec::from_iter(element.shape().unwrap().fields.iter().map(|field| field.name));
            self.add_retain_keys(&mut members, &names);
        }
        members.into()
    }
}

/// Removes the directives that kubectl leaves in values that it copies from the patch.
fn remove_leftover_directives(value: &mut Value) {
    if let Value::Object(members) = value {
        members.retain(|name, member| !name.starts_with('$') && member["$patch"] != "delete");
        members.values_mut().for_each(remove_leftover_directives);
    } else if let Value::Array(items) = value {
        items.retain(|item| item.get("$patch").is_none());
        items.iter_mut().for_each(remove_leftover_directives);
    }
}

fn compare_with_kubectl<T: Reflect + Serialize + DeserializeOwned>(patch_count: usize) {
    for seed in 0..patch_count {
        let rng = Rng::with_seed(seed as u64);
        let mut generator = Generator { rng, field_selector: seed, is_patch: true };
        let patch = generator.generate_value(&T::SHAPE.into(), 0).unwrap();
        generator.is_patch = false;
        let bases: [T; BASES_PER_PATCH] = std::array::from_fn(|_| {
            let mut base = generator.generate_value(&T::SHAPE.into(), 0).unwrap();
            base["metadata"]["name"] = "base".into();
            from_json(base)
        });
        let input = String::from_iter(bases.iter().map(|base| to_json(base).to_string() + "\n"));
        let arguments = [
            "patch",
            "--local",
            "-o=json",
            "--show-managed-fields",
            "-f",
            "-",
            "-p",
            &patch.to_string(),
        ];
        let outputs = parse_objects(&run(&mut kubectl(&arguments), &input).assert_exit_code(0));
        assert_eq!(outputs.len(), bases.len());
        for (base, mut expected) in bases.iter().zip(outputs) {
            remove_leftover_directives(&mut expected);
            let actual = to_json(&strategic_merge(base, &patch).unwrap());
            let case = format!("{} with seed {seed}", T::SHAPE.name);
            assert_same(&actual, &to_json(&from_json::<T>(expected)), case);
        }
    }
}

#[test]
#[ignore = "needs a server's kubectl"]
fn strategic_merge_agrees_with_kubectl() {
    compare_with_kubectl::<apps::v1::Deployment>(16);
    compare_with_kubectl::<core::v1::Pod>(16);
    compare_with_kubectl::<batch::v1::Job>(8);
    compare_with_kubectl::<core::v1::Service>(8);
    compare_with_kubectl::<core::v1::Node>(8);
    compare_with_kubectl::<core::v1::ServiceAccount>(4);
    compare_with_kubectl::<policy::v1::PodDisruptionBudget>(8);
}
