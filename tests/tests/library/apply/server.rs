//! Patches, extract, merge and previews, against kube-apiserver.

use fastrand::Rng;
use kubesmith::Patchable;
use kubesmith::apply::{Conflict, conflicts, merge};
use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::core::v1::{ConfigMap, ConfigMapPatch, ContainerBuilder, SecretPatch};
use kubesmith::prelude::*;
use kubesmith::request::Endpoint;
use kubesmith::scheduling::v1::PriorityClassPatch;
use kubesmith::{Patch, core};
use kubesmith_tests::{Server, assert_same, generate_edge_case_string};

use crate::builders::web;
use crate::{from_json, lines, to_json};

#[track_caller]
fn apply<T: Patchable + serde::de::DeserializeOwned>(server: &Server, patch: &Patch<T>) -> T {
    from_json(server.send_expecting_success(patch.request().unwrap()))
}

fn fetch_conflicts<T: Patchable>(server: &Server, patch: &Patch<T>) -> Vec<Conflict> {
    let (status, response) = server.send(patch.request().unwrap());
    assert_eq!(status, 409, "{response}");
    conflicts(&response)
}

#[test]
#[ignore = "needs a server"]
fn two_managers_share_a_priority_class() {
    let server = Server::with_namespace("default");
    apply(
        &server,
        &PriorityClassPatch::new("shared", |p| p.value(1000).description("first"))
            .field_manager("a \"b\""),
    );
    let class = apply(
        &server,
        &PriorityClassPatch::new("shared", |p| p.add_label("team", "dev")).field_manager("dev"),
    );
    assert_eq!(
        (class.value, class.description.as_deref(), class.metadata.labels.unwrap().len()),
        (1000, Some("first"), 1)
    );

    let conflicting_patch =
        PriorityClassPatch::new("shared", |p| p.description("second")).field_manager("dev");
    assert_eq!(
        fetch_conflicts(&server, &conflicting_patch),
        [Conflict { field: ".description".into(), manager: "a \"b\"".into() }]
    );
    assert_eq!(
        apply(&server, &conflicting_patch.clone().force().dry_run()).description.unwrap(),
        "second"
    );
    assert_eq!(fetch_conflicts(&server, &conflicting_patch).len(), 1);
    assert_eq!(apply(&server, &conflicting_patch.force()).description.unwrap(), "second");
}

#[test]
#[ignore = "needs a server"]
fn two_managers_share_a_deployment() {
    let server = Server::with_namespace("managers");
    let patch = |manager: &str, body: Deployment| {
        DeploymentPatch::new("web", |_| body).namespace("managers").field_manager(manager)
    };
    let replicas = |count| Deployment::builder().spec(|s| s.replicas(count)).into();
    apply(&server, &patch("ops", web().spec(|s| s.replicas(2)).into()));
    let sidecar = patch(
        "mesh",
        Deployment::builder()
            .spec(|s| {
                s.template(|t| t.spec(|p| p.add_container(|c| c.name("proxy").image("proxy:1"))))
            })
            .into(),
    );
    let list_names = |web: Deployment| {
        lines(
            web.spec
                .unwrap()
                .template
                .spec
                .unwrap()
                .containers
                .iter()
                .map(|container| &container.name),
        )
    };
    assert_eq!(list_names(apply(&server, &sidecar)), ["web", "proxy"]);

    assert_eq!(
        fetch_conflicts(&server, &patch("scaler", replicas(5))),
        [Conflict { field: ".spec.replicas".into(), manager: "ops".into() }]
    );
    let live = apply(&server, &patch("scaler", replicas(5)).force());
    assert_eq!(DeploymentPatch::extract(&live, "scaler").unwrap(), patch("scaler", replicas(5)));
    assert_eq!(DeploymentPatch::extract(&live, "mesh").unwrap(), sidecar);
    assert_eq!(DeploymentPatch::extract(&live, "ops").unwrap(), patch("ops", web().into()));

    assert_eq!(
        lines(sidecar.clone().release().changes(&live)),
        ["spec.template.spec.containers[1]: {…} -> unset"]
    );
    assert_eq!(list_names(apply(&server, &sidecar.release())), ["web"]);

    let status =
        patch("controller", Deployment::builder().status(|s| s.replicas(1)).into()).status();
    assert!(status.would_change(&live));
    let live = apply(&server, &status);
    assert!(
        DeploymentPatch::extract_status(&live, "controller").unwrap() == status
            && !status.would_change(&live)
    );
}

#[test]
#[ignore = "needs a server"]
fn requests_create_get_list_and_delete() {
    let server = Server::with_namespace("requests");
    let maps = Endpoint::of::<ConfigMap>().namespace("requests");
    server.send_expecting_success(
        maps.create(&ConfigMap::builder().name("a").build().unwrap()).unwrap(),
    );
    let mut rng = Rng::with_seed(3);
    let patch = ConfigMapPatch::new("a", |m| {
        m.data((0..500).map(|key| (key.to_string(), generate_edge_case_string(&mut rng))))
    })
    .namespace("requests");
    apply(&server, &patch.clone().field_manager("me"));
    assert_same(
        &server.send_expecting_success(maps.get("a").unwrap())["data"],
        &to_json(&patch)["data"],
        "the data",
    );
    let count = || {
        from_json::<core::v1::ConfigMapList>(
            server.send_expecting_success(maps.list(&Default::default()).unwrap()),
        )
        .items
        .len()
    };
    assert_eq!(count(), 1);
    server.send_expecting_success(maps.delete("a").unwrap());
    assert_eq!(count(), 0);
    apply(
        &server,
        &kubesmith::rbac::v1::RolePatch::new("odd name?#", |r| r)
            .namespace("requests")
            .field_manager("me"),
    );
}

#[test]
#[ignore = "needs a server"]
fn secret_string_data_is_compared_and_never_erased() {
    let server = Server::with_namespace("secrets");
    let patch = |text: &str| {
        SecretPatch::new("a", |s| s.add_string_data("k", text))
            .namespace("secrets")
            .field_manager("me")
    };
    let live = apply(&server, &patch("one"));
    assert!(!patch("one").would_change(&live) && patch("two").would_change(&live));
    assert_eq!(apply(&server, &SecretPatch::extract(&live, "me").unwrap()).data, live.data);
}

fn choose_subset(rng: &mut Rng, names: &[&'static str]) -> Vec<&'static str> {
    let mut names = names.to_vec();
    rng.shuffle(&mut names);
    names.truncate(rng.usize(..=names.len()));
    names
}

fn generate_container(c: ContainerBuilder, rng: &mut Rng) -> ContainerBuilder {
    let c = c
        .image(format!("image:{}", rng.u8(..2)))
        .when(rng.bool(), |c| c.args(choose_subset(rng, &["x", "y", "z"])))
        .when(rng.bool(), |c| c.tty(rng.bool()));
    let c = c.for_each(choose_subset(rng, &["A", "B", "C", "D", "E"]), |c, name| {
        c.add_env(|e| e.name(name).value(["", "v"][rng.usize(..2)]))
    });
    let c = c.for_each(choose_subset(rng, &["1/TCP", "1/UDP", "2/TCP"]), |c, port| {
        c.add_port(|p| {
            p.container_port(port[..1].parse::<i32>().unwrap())
                .when(&port[2..] == "UDP" || rng.bool(), |p| p.protocol(&port[2..]))
        })
    });
    c.for_each(choose_subset(rng, &["cpu", "memory"]), |c, name| {
        c.resources(|r| r.add_limit(name, ["1", "1000m", "2"][rng.usize(..3)]))
    })
}

fn generate_deployment(rng: &mut Rng) -> Deployment {
    let with_metadata = web()
        .finalizers(choose_subset(rng, &["a.io/a", "a.io/b", "a.io/c"]))
        .labels(choose_subset(rng, &["a", "b"]).into_iter().map(|key| (key, "v")));
    let seeded = with_metadata.spec(|s| {
        s.template(|t| {
            t.spec(|p| {
                let p = p.for_each(choose_subset(rng, &["a", "b", "c"]), |p, name| {
                    p.add_container(|c| generate_container(c.name(name), rng))
                });
                let p = p.for_each(choose_subset(rng, &["a", "b"]), |p, key| {
                    p.add_node_selector(key, "v")
                });
                p.for_each(choose_subset(rng, &["a", "b"]), |p, key| {
                    p.add_toleration(|t| t.key(key).operator("Exists"))
                })
            })
        })
    });
    seeded.build().unwrap()
}

#[test]
#[ignore = "needs a server"]
fn merge_and_previews_agree_with_the_servers_apply() {
    let server = Server::with_namespace("merges");
    let content = |deployment: &Deployment| {
        to_json(&(&deployment.spec, &deployment.metadata.labels, &deployment.metadata.finalizers))
    };
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let patch = |name: &str, manager: &str, body: Deployment| {
            DeploymentPatch::new(format!("{name}{seed}"), |_| body)
                .namespace("merges")
                .field_manager(manager)
        };
        let base = patch("d", "first", generate_deployment(&mut rng));
        let live = apply(&server, &base);
        assert_eq!(lines(base.changes(&live)), [""; 0], "seed {seed}");

        let overlay = patch("d", "second", generate_deployment(&mut rng)).force().dry_run();
        let expected = apply(&server, &overlay);
        // The server fills in the defaults of what the overlay added, as it did for its own merge.
        let merged = merge(base.body(), overlay.body()).unwrap();
        assert_same(
            &content(&apply(&server, &patch("merged", "first", merged).dry_run())),
            &content(&expected),
            format!("seed {seed}"),
        );
        let has_value_change =
            overlay.changes(&live).iter().any(|change| change.before != change.after);
        assert_eq!(has_value_change, content(&expected) != content(&live), "seed {seed}");
    }
}
