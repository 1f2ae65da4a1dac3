//! The pod spec of each kind, and its effective resources.

use std::collections::BTreeMap;

use fastrand::Rng;
use kubesmith::core::v1::{Pod, PodSpec, PodTemplate, ReplicationController};
use kubesmith::prelude::*;
use kubesmith::{Amount, apps, batch};
use kubesmith_tests::Server;
use serde_json::{Value, json};

use crate::{from_json, lines};

#[test]
fn get_containers_finds_the_template_of_each_kind() {
    let pod = json!({ "spec": { "containers": [{ "name": "a" }] } });
    let workload = json!({ "spec": { "template": pod } });
    macro_rules! assert_finds_container {
        ($($ty:ty: $object:expr),*) => {$(
            assert_eq!(from_json::<$ty>($object.clone()).get_containers()[0].name, "a");
            let empty = <$ty>::default();
            assert!(empty.get_pod_spec().is_none() && empty.get_containers().is_empty());
        )*};
    }
    assert_finds_container!(
        Pod: pod,
        PodTemplate: workload["spec"],
        ReplicationController: workload,
        apps::v1::DaemonSet: workload,
        apps::v1::Deployment: workload,
        apps::v1::ReplicaSet: workload,
        apps::v1::StatefulSet: workload,
        batch::v1::Job: workload,
        batch::v1::CronJob: json!({ "spec": { "jobTemplate": workload } })
    );
}

#[test]
fn effective_resources_count_sidecars_and_overhead() {
    let requests = |cpu: &str| json!({ "requests": { "cpu": cpu } });
    let mut spec: PodSpec = from_json(json!({
        "initContainers": [
            { "name": "proxy", "restartPolicy": "Always", "resources": requests("100m") },
            { "name": "migrate", "resources": requests("2") },
            { "name": "logger", "restartPolicy": "Always", "resources": { "limits": { "memory": "1Gi" } } },
        ],
        "containers": [{ "name": "web", "resources": requests("1") }],
        "overhead": { "cpu": "250m", "memory": "128Mi" },
    }));
    assert_eq!(
        format!("{:?}", spec.get_effective_requests().unwrap()),
        r#"{"cpu": 2350m, "memory": 1152Mi}"#
    );
    assert_eq!(format!("{:?}", spec.get_effective_limits().unwrap()), r#"{"memory": 1152Mi}"#);

    spec.containers[0].resources = Some(from_json(requests("many")));
    assert_eq!(
        lines(spec.get_effective_requests().unwrap_err()),
        ["containers[0].resources.requests.cpu: expected a quantity such as 500m, 2 or 1.5Gi"]
    );
}

/// A quota on `cpu` and `memory` requires every container to have limits, unless the pod has them.
fn generate_pod_spec(rng: &mut Rng) -> Value {
    let has_pod_limits = rng.u8(..3) == 0;
    let mut spec = json!({ "initContainers": [], "containers": [] });
    for (list_name, min_count) in [("initContainers", 0), ("containers", 1)] {
        for index in 0..rng.usize(min_count..4) {
            let mut container = json!({ "name": format!("c{min_count}{index}"), "image": "a" });
            for name in ["cpu", "memory", "ephemeral-storage"] {
                if rng.bool() || !has_pod_limits && name != "ephemeral-storage" {
                    container["resources"]["limits"][name] = rng.u8(10..20).to_string().into();
                }
                if rng.u8(..3) == 0 {
                    container["resources"]["requests"][name] = rng.u8(1..10).to_string().into();
                }
            }
            if list_name == "initContainers" && rng.bool() {
                container["restartPolicy"] = "Always".into();
            }
            spec[list_name].as_array_mut().unwrap().push(container);
        }
    }
    if has_pod_limits {
        spec["resources"]["limits"] = json!({ "cpu": "200", "memory": "300" });
        if rng.bool() {
            spec["resources"]["requests"]["cpu"] = "150".into();
        }
    }
    if rng.bool() {
        spec["runtimeClassName"] = "with-overhead".into();
        spec["overhead"] = json!({ "cpu": "250m", "memory": "7" });
    }
    spec
}

/// Quota admission uses the scheduler's function, and its error message contains the result.
#[test]
#[ignore = "needs a server"]
fn effective_resources_agree_with_quota_admission() {
    let server = Server::with_namespace("quota");
    let overhead = json!({ "podFixed": { "cpu": "250m", "memory": "7" } });
    let class =
        json!({ "metadata": { "name": "with-overhead" }, "handler": "a", "overhead": overhead });
    assert_eq!(server.post("/apis/node.k8s.io/v1/runtimeclasses", &class).0, 201);
    let zeros: BTreeMap<String, &str> = ["cpu", "memory", "ephemeral-storage"]
        .into_iter()
        .flat_map(|name| [(format!("requests.{name}"), "0"), (format!("limits.{name}"), "0")])
        .collect();
    let quota = kubesmith::core::v1::ResourceQuotaPatch::new("zero", |q| {
        q.spec(|s| s.hard(zeros.clone())).status(|s| s.hard(zeros.clone()).used(zeros))
    });
    let quota = quota.namespace("quota").field_manager("test");
    server.send_expecting_success(quota.request().unwrap());
    server.send_expecting_success(quota.status().request().unwrap());

    let fetch_usage = |spec: &Value| {
        let pod = json!({ "metadata": { "name": "a" }, "spec": spec });
        let (_, response) = server.post("/api/v1/namespaces/quota/pods?dryRun=All", &pod);
        let usage =
            response["message"].as_str()?.split_once("requested: ")?.1.split_once(", used")?.0;
        let entries = usage.split(',').filter_map(|entry| entry.split_once('='));
        Some(BTreeMap::from_iter(
            entries.map(|(name, value)| (name.to_owned(), value.parse::<Amount>().unwrap())),
        ))
    };
    for seed in 0..100 {
        let spec = generate_pod_spec(&mut Rng::with_seed(seed));
        if seed == 0 {
            Server::wait_until("admission has the quota", || fetch_usage(&spec).is_some());
        }
        let typed: PodSpec = from_json(spec.clone());
        let lists = [
            ("requests", typed.get_effective_requests()),
            ("limits", typed.get_effective_limits()),
        ];
        let actual = lists.into_iter().flat_map(|(prefix, list)| {
            list.unwrap()
                .into_iter()
                .map(move |(name, amount)| (format!("{prefix}.{name}"), amount))
        });
        assert_eq!(Some(actual.collect()), fetch_usage(&spec), "{spec}");
    }
}
