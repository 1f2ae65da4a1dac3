//! `build()` reports each problem, however it entered the builder.

use kubesmith::apiextensions::v1::JSONSchemaProps;
use kubesmith::core::v1::{
    Container, ContainerBuilder, EmptyDirVolumeSource, Pod, PodSpec, PodSpecBuilder,
    ResourceRequirements,
};
use kubesmith::prelude::*;
use kubesmith::rbac::v1::{RoleBinding, RoleRef};
use kubesmith::shape::Flags;

use crate::builders::web;
use crate::{kinds, lines};

#[test]
fn build_reports_single_invalid_field() {
    let create_unnamed_container = || Container::from(Container::builder());
    let malformed =
        || ResourceRequirements::from(ResourceRequirements::builder().add_limit("cpu", "x"));
    let in_web = |p: PodSpecBuilder, f: &dyn Fn(ContainerBuilder) -> ContainerBuilder| {
        p.edit_container("web", f)
    };
    let edits: [(&str, &dyn Fn(PodSpecBuilder) -> PodSpecBuilder); 14] = [
        ("containers", &|p| p.containers(None)),
        ("containers", &|p| p.edit_container("db", |c| c)),
        ("containers[0].name", &|p| p.containers([create_unnamed_container()])),
        ("containers[0].name", &|p| p.edit_container("web", |c| c.name(None))),
        ("containers[0].name", &|p| p.edit_container("web", |_| create_unnamed_container())),
        ("containers[1].name", &|p| p.add_container(|c| c)),
        ("containers[1].name", &|p| p.add_container(|_| create_unnamed_container())),
        ("containers[1].name", &|p| p.add_container(|_| create_unnamed_container().to_builder())),
        ("containers[1].name", &|p| p.add_container(|c| c).add_container(|c| c.name("b"))),
        ("overhead.cpu", &|p| p.add_overhead("cpu", "x").add_overhead("memory", "1")),
        ("overhead.cpu", &|p| p.overhead([("cpu", "x")])),
        ("containers[0].resources.limits.cpu", &|p| in_web(p, &|c| c.set_resources(malformed()))),
        ("containers[0].resources.limits.cpu", &|p| {
            in_web(p, &|c| c.set_resources(malformed()).resources(|r| r.add_request("cpu", "1")))
        }),
        ("resources.limits.cpu", &|p| {
            p.merge(&PodSpec::builder().set_resources(malformed()).into())
        }),
    ];
    for (path, edit) in edits {
        let problems = web().spec(|s| s.template(|t| t.spec(edit))).build().unwrap_err();
        let paths = lines(problems.into_iter().map(|problem| problem.path));
        assert_eq!(paths, [format!("spec.template.spec.{path}")]);
    }
    assert!(web().set_spec(None).build().is_err());
    assert!(web().spec(|s| s.set_selector(None)).build().is_err());
    assert!(web().controlled_by(&Pod::default()).build().is_err());
    assert!(EmptyDirVolumeSource::builder().size_limit("x").build().is_err());
    assert!(JSONSchemaProps::builder().maximum(f64::NAN).build().is_err());
    assert!(
        JSONSchemaProps::builder().edit_property("a", |a| a.maximum(f64::NAN)).build().is_err()
    );
}

#[test]
fn assigned_zero_is_serialized_only_through_a_setter() {
    use kubesmith::core::v1::ContainerStatus;

    let mut status = ContainerStatus::from(ContainerStatus::builder());
    (status.ready, status.restart_count) = (false, 0);
    assert_eq!(crate::to_json(&status), serde_json::json!({}));
    let status = ContainerStatus::from(status.to_builder().ready(false).restart_count(0));
    assert_eq!(crate::to_json(&status), serde_json::json!({ "ready": false, "restartCount": 0 }));
}

#[test]
fn build_accepts_corrected_value() {
    let corrected = PodSpec::builder().add_overhead("cpu", "x").add_container(|c| c);
    assert!(corrected.add_overhead("cpu", "1").containers([]).build().is_ok());
}

#[test]
fn build_of_unset_kind_reports_only_required_fields() {
    for kind in kinds::list_kinds() {
        let required =
            kind.shape.fields.iter().filter(|field| field.flags.intersects(Flags::REQUIRED));
        assert_eq!((kind.count_unset_problems)(), required.count(), "{}", kind.shape.name);
    }
}

#[test]
fn edit_of_unset_field_ignores_assigned_default() {
    let mut binding = RoleBinding::from(RoleBinding::builder());
    binding.role_ref = RoleRef::default();
    let problems = binding.to_builder().role_ref(|r| r.name("a")).build().unwrap_err();
    assert_eq!(lines(problems), ["roleRef.kind: required field is not set"]);
}
