use std::collections::{BTreeMap, HashMap};

use kubesmith::apps::v1::{Deployment, DeploymentBuilder};
use kubesmith::core::v1::{
    Container, PodCondition, PodConditionBuilder, PodPhase, PodStatus, PullPolicy, Secret,
    ServicePort,
};
use kubesmith::prelude::*;
use serde_json::json;

use crate::{from_json, lines, to_json};

pub fn web() -> DeploymentBuilder {
    Deployment::builder().name("web").spec(|s| {
        s.selector(|s| s.add_match_label("app", "web")).template(|t| {
            t.add_label("app", "web").spec(|p| {
                p.add_container(|c| {
                    c.name("web").image("nginx:1.27").add_port(|p| p.container_port(80))
                })
            })
        })
    })
}

#[test]
fn every_kotlin_overload_has_its_counterpart() {
    let ready = |c: PodConditionBuilder| c.type_("Ready").status("True");
    let condition = ready(PodCondition::builder()).build().unwrap();
    let one = json!({ "conditions": [{ "type": "Ready", "status": "True" }] });
    let status = PodStatus::builder;
    let lambdas: [fn(PodConditionBuilder) -> PodConditionBuilder; 1] = [ready];
    for (form, builder) in [
        ("list", status().conditions(vec![condition.clone()])),
        ("nullable list", status().conditions(Some(vec![condition.clone()]))),
        ("vararg", status().conditions([&condition])),
        ("lambda", status().add_condition(ready)),
        (
            "vararg of lambdas",
            status()
                .add_condition(|c| c.type_("Gone"))
                .add_condition(ready)
                .remove_condition("Gone"),
        ),
        ("list of lambdas", status().for_each(lambdas, |s, lambda| s.add_condition(lambda))),
        ("value in a lambda", status().add_condition(|_| condition.clone())),
    ] {
        assert_eq!(to_json(&builder.build().unwrap()), one, "{form}");
    }
    let scalars = status()
        .host_ip("10.0.0.1")
        .message(Some("m".to_owned()))
        .phase(PodPhase::Running)
        .qos_class("Burstable")
        .reason("r")
        .reason(None);
    let expected = json!({ "hostIP": "10.0.0.1", "message": "m", "phase": "Running", "qosClass": "Burstable", "hostIPs": [], "podIPs": [{ "ip": "::1" }] });
    assert_eq!(
        to_json(
            &scalars
                .host_ips([])
                .add_pod_ip(|ip| ip.ip("::1"))
                .conditions([condition])
                .conditions(None)
                .build()
                .unwrap()
        ),
        expected
    );
}

#[test]
fn setters_take_what_a_caller_has_at_hand() {
    let (owned, maybe) = ("x".to_owned(), Some("y"));
    let borrowed = &BTreeMap::from([("cpu", 2)]);
    let container = Container::builder()
        .name(&owned)
        .image(&maybe)
        .image_pull_policy(PullPolicy::Never)
        .args(["a", "b"].iter().map(|text| text.to_uppercase()))
        .command(&[owned.clone(), owned.clone()][..])
        .add_command("z")
        .when(false, |c| c.tty(true))
        .when_some(maybe, |c, directory| c.working_dir(directory))
        .resources(|r| {
            r.limits(HashMap::from([("cpu", "1")])).requests(borrowed).remove_limit("cpu")
        });
    let expected = json!({
        "name": "x", "image": "y", "imagePullPolicy": "Never", "args": ["A", "B"], "command": ["x", "x", "z"],
        "workingDir": "y", "resources": { "limits": {}, "requests": { "cpu": "2" } },
    });
    assert_eq!(to_json(&container.build().unwrap()), expected);
    assert_eq!(
        to_json(&Secret::from(Secret::builder().add_data("k", "hello")))["data"]["k"],
        "aGVsbG8="
    );
    let ports = [ServicePort::builder().target_port(80), ServicePort::builder().target_port("80")];
    assert_eq!(
        ports.map(|port| to_json(&ServicePort::from(port))["targetPort"].clone()),
        [json!(80), json!("80")]
    );
}

#[test]
fn build_names_every_problem_by_its_path() {
    let built = Deployment::builder().spec(|s| {
        s.template(|t| {
            t.spec(|p| {
                p.add_container(|c| c.add_port(|p| p).resources(|r| r.add_limit("cpu", "1 core")))
                    .edit_container("db", |c| c)
            })
        })
    });
    let expected = [
        "spec.selector: required field is not set",
        "spec.template.spec.containers: cannot edit: no item has name \"db\"",
        "spec.template.spec.containers[0].name: required field is not set",
        "spec.template.spec.containers[0].ports[0].containerPort: required field is not set",
        "spec.template.spec.containers[0].resources.limits.cpu: expected a quantity such as 500m, 2 or 1.5Gi",
    ];
    assert_eq!(lines(built.clone().build().unwrap_err()), expected);
    assert_eq!(
        lines(built.merge(&Deployment::default()).build().unwrap_err()).len(),
        expected.len()
    );
}

#[test]
fn keyed_items_are_edited_and_removed_by_key() {
    let in_container = |edit: fn(
        kubesmith::core::v1::ContainerBuilder,
    ) -> kubesmith::core::v1::ContainerBuilder| {
        let built =
            web().spec(|s| s.template(|t| t.spec(|p| p.edit_container("web", edit)))).build();
        built.map(|web| to_json(&web)["spec"]["template"]["spec"]["containers"][0]["ports"].clone())
    };
    assert_eq!(
        in_container(|c| c.edit_port(80, |p| p.name("http"))).unwrap(),
        json!([{ "containerPort": 80, "name": "http" }])
    );
    assert_eq!(in_container(|c| c.remove_port(80)).unwrap(), json!([]));
    let ambiguous =
        in_container(|c| c.add_port(|p| p.container_port(80).protocol("UDP")).edit_port(80, |p| p));
    assert!(
        ambiguous.unwrap_err().to_string().ends_with("more than one item has containerPort 80")
    );
}

#[test]
fn only_what_was_set_is_written() {
    assert_eq!(to_json(&Container::default()), json!({ "name": "" }));
    assert_eq!(to_json(&Container::from(Container::builder())), json!({}));
    assert_eq!(to_json(&Container::from(Container::builder().name(""))), json!({ "name": "" }));
    assert_eq!(to_json(&Container::from(Container::builder().name("a").name(None))), json!({}));
    assert_ne!(Container::default(), Container::from(Container::builder()));

    // A required struct that was never set stays unset inside, whichever way it is then changed.
    let mut role: kubesmith::rbac::v1::RoleBinding = from_json(json!({}));
    assert_eq!(
        to_json(&role.to_builder().role_ref(|r| r.name("a")).build().map_err(lines).unwrap_err()),
        json!(["roleRef.kind: required field is not set"])
    );
    role.role_ref.name = "a".into();
    assert_eq!(to_json(&role)["roleRef"], json!({ "name": "a" }));
}
