//! Compares `Patch::would_change` and `Patch::changes` with what the server's apply does.

use std::collections::BTreeSet;

use fastrand::Rng;
use kubesmith::apply::{ApplyOptions, Change, preview_json};
use kubesmith::request::Endpoint;
use kubesmith::shape::{Flags, Shape};
use kubesmith::{AnyResource, Patch, Patchable, Reflect};
use kubesmith_codegen::Source;
use kubesmith_codegen::custom::{Inputs, LoweringMode, build_model};
use kubesmith_codegen::model::{Catalog, Tables};
use kubesmith_tests::{Server, get_case_path, list_files, parse_objects, read};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::edits::{edit_randomly, remove_random_value};
use crate::{from_json, lines};

/// Returns the changes of a body through the typed `Patch`, given the live object and the options.
type TypedPreview = fn(&Value, &Value, &ApplyOptions) -> Vec<Change>;

fn preview_typed<T: Patchable + DeserializeOwned>(
    live: &Value,
    body: &Value,
    options: &ApplyOptions,
) -> Vec<Change> {
    let mut patch = Patch::<T>::new(body["metadata"]["name"].as_str().unwrap(), |_| {
        from_json::<T>(body.clone())
    });
    if let Some(manager) = &options.field_manager {
        patch = patch.field_manager(manager);
    }
    if options.status {
        patch = patch.status();
    }
    let live = from_json(live.clone());
    let changes = patch.changes(&live);
    assert_eq!(patch.would_change(&live), !changes.is_empty());
    changes
}

fn find_typed_preview(shape: &Shape) -> Option<TypedPreview> {
    macro_rules! return_if_kind {
        ($($group:ident::$version:ident::$name:ident),*) => {
            $(if std::ptr::eq(shape, kubesmith::$group::$version::$name::SHAPE) {
                return Some(preview_typed::<kubesmith::$group::$version::$name>);
            })*
        };
    }
    return_if_kind!(
        apps::v1::Deployment,
        apps::v1::StatefulSet,
        apps::v1::DaemonSet,
        batch::v1::CronJob,
        core::v1::Service,
        core::v1::ConfigMap,
        core::v1::Secret,
        core::v1::ServiceAccount,
        core::v1::LimitRange,
        core::v1::Node,
        coordination::v1::Lease,
        networking::v1::NetworkPolicy,
        networking::v1::Ingress,
        rbac::v1::RoleBinding,
        autoscaling::v2::HorizontalPodAutoscaler,
        policy::v1::PodDisruptionBudget,
        admissionregistration::v1::ValidatingWebhookConfiguration
    );
    None
}

#[derive(Debug, Default)]
struct Counts {
    /// Edited bodies that the server accepted.
    edits: usize,
    /// Accepted applies, including the repetitions of an unedited body.
    applies: usize,
    /// Applies that changed a value or its ownership.
    writes: usize,
    /// Writes that changed only ownership.
    ownership_writes: usize,
    /// Applies that changed only the resource version, the generation or a manager's timestamp.
    version_increments: usize,
    /// Applies without a write for which `would_change` was true.
    needless_with_manager: usize,
    needless_without_manager: usize,
}

#[derive(Default)]
struct Report {
    counts: Counts,
    misses: Vec<String>,
    needless_changes: BTreeSet<String>,
}

impl Report {
    fn print_and_assert(&self, max_needless_percent: usize) {
        let counts = &self.counts;
        println!("{counts:#?}\nneedless changes: {:#?}", self.needless_changes);
        assert!(
            self.misses.is_empty(),
            "{} misses:\n{}",
            self.misses.len(),
            self.misses.join("\n")
        );
        let no_op_count = counts.applies - counts.writes;
        assert!(counts.writes * 4 > counts.applies && no_op_count * 4 > counts.applies);
        assert!(counts.needless_with_manager * 100 <= no_op_count * max_needless_percent);
    }
}

/// One object on the server, which several managers apply to.
struct Subject<'a> {
    server: &'a Server,
    shape: &'static Shape,
    endpoint: Endpoint,
    original: Value,
    live: Value,
}

fn create_options(manager: &str, status: bool) -> ApplyOptions {
    ApplyOptions { field_manager: Some(manager.into()), force: true, status, dry_run: false }
}

fn remove_metadata(object: &Value, names: &[&str]) -> Value {
    let mut object = object.clone();
    object["metadata"].as_object_mut().unwrap().retain(|name, _| !names.contains(&name.as_str()));
    object
}

/// Returns the values of `object` and the field set of each manager, without versions and times.
fn split_ownership(object: &Value) -> (Value, BTreeSet<String>) {
    let entries = object["metadata"]["managedFields"].as_array().into_iter().flatten();
    let field_sets =
        entries.map(|it| json!([it["manager"], it["subresource"], it["fieldsV1"]]).to_string());
    (
        remove_metadata(object, &["generation", "managedFields", "resourceVersion"]),
        field_sets.collect(),
    )
}

impl<'a> Subject<'a> {
    fn create(
        server: &'a Server,
        shape: &'static Shape,
        namespace: &str,
        mut original: Value,
    ) -> Option<Self> {
        server.post("/api/v1/namespaces", &json!({ "metadata": { "name": namespace } }));
        let kind = shape.kind.unwrap();
        if kind.namespaced {
            original["metadata"]["namespace"] = namespace.into();
        }
        let endpoint =
            Endpoint::new(kind.api_version, kind.plural, kind.namespaced).namespace(namespace);
        let mut subject = Self { server, shape, endpoint, original, live: Value::Null };
        subject.live = subject.send_apply(&subject.original, &create_options("first", false))?;
        Some(subject)
    }

    fn send_apply(&self, body: &Value, options: &ApplyOptions) -> Option<Value> {
        let name = self.original["metadata"]["name"].as_str()?;
        let (status, response) =
            self.server.send(self.endpoint.apply(name, body, options).unwrap());
        (status < 300).then_some(response)
    }

    /// Returns the result of the JSON interface, after checking that the typed one agrees.
    fn preview(&self, live: &Value, body: &Value, options: &ApplyOptions) -> Vec<String> {
        let changes = lines(preview_json(self.shape, live, body, options));
        if let Some(preview_typed) = find_typed_preview(self.shape) {
            let typed_changes = lines(preview_typed(live, body, options));
            assert_eq!(
                typed_changes.is_empty(),
                changes.is_empty(),
                "{typed_changes:?} {changes:?}\n{body}"
            );
        }
        changes
    }

    /// Applies `body`, compares the outcome with the previews, and returns whether it was accepted.
    fn check_apply(&mut self, body: &Value, options: &ApplyOptions, report: &mut Report) -> bool {
        let Some(response) = self.send_apply(body, options) else { return false };
        let live = std::mem::replace(&mut self.live, response);
        let with_manager = self.preview(&live, body, options);
        let without_manager =
            self.preview(&live, body, &ApplyOptions { field_manager: None, ..*options });
        let without_managed_fields =
            self.preview(&remove_metadata(&live, &["managedFields"]), body, options);

        let counts = &mut report.counts;
        counts.applies += 1;
        let (before, after) = (split_ownership(&live), split_ownership(&self.live));
        if before == after {
            let [old, new] = [&live, &self.live].map(|it| &it["metadata"]["resourceVersion"]);
            counts.version_increments += usize::from(old != new);
            counts.needless_with_manager += usize::from(!with_manager.is_empty());
            counts.needless_without_manager += usize::from(!without_manager.is_empty());
            let kind = self.shape.name;
            report
                .needless_changes
                .extend(with_manager.first().map(|change| format!("{kind} {change}")));
            return true;
        }
        counts.writes += 1;
        counts.ownership_writes += usize::from(before.0 == after.0);
        if [with_manager, without_manager, without_managed_fields].iter().any(Vec::is_empty) {
            report
                .misses
                .push(json!({ "body": body, "before": live, "after": self.live }).to_string());
        }
        true
    }

    /// Applies edits of three bodies, of which two have the same fields and one has the status.
    fn check_edits(&mut self, edit_count: usize, rng: &mut Rng, report: &mut Report) {
        let has_status =
            self.shape.field("status").is_some_and(|it| it.flags.intersects(Flags::READ_ONLY))
                && self.original.get("status").is_some();
        let mut status = self.original.clone();
        status
            .as_object_mut()
            .unwrap()
            .retain(|name, _| matches!(&**name, "apiVersion" | "kind" | "status"));
        status["metadata"] = json!({ "name": self.original["metadata"]["name"] });
        let originals = [self.original.clone(), self.original.clone(), status];
        let options = [
            create_options("first", false),
            create_options("second", false),
            create_options("first", true),
        ];
        let mut bodies = originals.clone();
        let target_count = report.counts.edits + edit_count;
        for _ in 0..edit_count * 8 {
            let index = match rng.u8(..20) {
                0..3 => 1,
                3..7 if has_status => 2,
                _ => 0,
            };
            let mut body = bodies[index].clone();
            if index == 1 {
                (0..rng.u8(..12)).for_each(|_| remove_random_value(&mut body, rng));
            }
            edit_randomly(&mut body, self.shape, [&originals[index], &self.live], rng);
            if body == bodies[index] || !self.check_apply(&body, &options[index], report) {
                continue;
            }
            bodies[index] = body;
            report.counts.edits += 1;
            if rng.bool() {
                let index = if rng.bool() { index } else { 0 };
                self.check_apply(&bodies[index], &options[index], report);
            }
            if report.counts.edits == target_count {
                break;
            }
        }
    }
}

fn install_custom_kinds() -> Vec<&'static Shape> {
    let source = Source::read(&get_case_path("apply/crds.yaml")).unwrap();
    Server::install_crds(parse_objects(&source.text));
    let inputs = Inputs::load(vec![source]).unwrap();
    // These are the tables of generated types, which reuse built-in types.
    let model =
        build_model(&inputs, Catalog::get_builtin().unwrap(), LoweringMode::Rust).unwrap().model;
    let mut tables = Tables::default();
    model.kinds().map(|(path, _)| tables.shape(&model, path)).collect()
}

fn find_builtin_shape(object: &Value) -> Option<&'static Shape> {
    AnyResource::new(object).unwrap().shape()
}

#[test]
#[ignore = "needs a server"]
fn would_change_misses_no_write_of_seeded_edits() {
    let server = Server::with_namespace("previews");
    let custom_shapes = install_custom_kinds();
    let mut report = Report::default();
    for (seed, object) in (0..).zip(parse_objects(&read(get_case_path("apply/objects.yaml")))) {
        let custom_shape = custom_shapes.iter().copied().find(|shape| object["kind"] == shape.name);
        let shape = custom_shape.or_else(|| find_builtin_shape(&object)).unwrap();
        let mut subject = Subject::create(&server, shape, "previews", object).expect(shape.name);
        let changes =
            subject.preview(&subject.live, &subject.original, &create_options("first", false));
        assert_eq!(changes, [""; 0], "{}", shape.name);
        subject.check_edits(125, &mut Rng::with_seed(seed), &mut report);
    }
    report.print_and_assert(10);
    assert!(report.counts.edits >= 2000);
}

/// The seeds set every field. Cluster-scoped ones are skipped, as they would affect other tests.
#[test]
#[ignore = "needs a server"]
fn would_change_misses_no_write_of_seed_objects() {
    let server = Server::with_namespace("previews");
    let files = list_files(get_case_path("seeds"), ".yaml")
        .into_iter()
        .filter(|path| !path.ends_with("reviews.yaml"));
    let mut report = Report::default();
    for (seed, object) in (0..).zip(files.flat_map(|path| parse_objects(&read(path)))) {
        let shape = find_builtin_shape(&object).filter(|shape| shape.kind.unwrap().namespaced);
        let namespace = format!("previews-{seed}");
        if let Some(mut subject) =
            shape.and_then(|shape| Subject::create(&server, shape, &namespace, object))
        {
            subject.check_edits(8, &mut Rng::with_seed(seed), &mut report);
        }
    }
    report.print_and_assert(20);
    assert!(report.counts.edits >= 150);
}
