//! The `Api` methods, against the server that `tools/with-apiserver` starts.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentStatus};
use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
use k8s_openapi::api::scheduling::v1::PriorityClass;
use kube::{Api, Client};
use kubesmith::apply::conflicts;
use kubesmith::scheduling::v1::PriorityClassPatch;
use kubesmith_kube::Patch;
use kubesmith_kube::prelude::*;

use crate::create_test_deployment;
use crate::route_api::routing_example_com::v1::{Route, RouteStatus};

/// Connects to the test server, and creates `namespace` as the client's default.
async fn create_client(namespace: &str) -> Client {
    let kubeconfig = std::env::var_os("KUBESMITH_TEST_SERVER");
    let kubeconfig = kubeconfig.expect("run this test under tools/with-apiserver");
    let kubeconfig = kube::config::Kubeconfig::read_from(kubeconfig).unwrap();
    let config = kube::Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await;
    let mut config = config.unwrap();
    namespace.clone_into(&mut config.default_namespace);
    let client = Client::try_from(config).unwrap();
    let patch = Namespace::build_patch(namespace, |n| n).field_manager("test");
    Api::<Namespace>::all(client.clone()).apply_patch(&patch).await.unwrap();
    client
}

#[track_caller]
fn assert_rejected<T>(result: kube::Result<T>, expected_message: &str) {
    match result.map(drop) {
        Err(kube::Error::BuildRequest(error)) => {
            assert!(error.to_string().contains(expected_message), "{error}");
        }
        other => panic!("expected an error before the request, got {other:?}"),
    }
}

#[tokio::test]
#[ignore = "needs a server"]
async fn apply_patch_sends_the_options_of_the_patch() {
    let api = Api::<ConfigMap>::default_namespaced(create_client("options").await);
    let create_patch = |value: &str| ConfigMap::build_patch("app", |c| c.add_data("key", value));

    api.apply_patch(&create_patch("a").field_manager("first").dry_run()).await.unwrap();
    assert_eq!(api.get_opt("app").await.unwrap(), None);

    // The server parses the body as YAML, in which these characters must be escaped.
    let value = "a\u{85}\u{7f}\u{2028}b";
    let live = api.apply_patch(&create_patch(value).field_manager("first")).await.unwrap();
    assert_eq!(live.data.unwrap()["key"], value);

    let conflicting_patch = create_patch("b").field_manager("second");
    let Err(kube::Error::Api(status)) = api.apply_patch(&conflicting_patch).await else {
        panic!("expected a conflict");
    };
    assert_eq!(conflicts(&status)[0].manager, "first");
    let live = api.apply_patch(&conflicting_patch.force()).await.unwrap();
    assert_eq!(live.data.unwrap()["key"], "b");
    assert_rejected(api.apply_patch(&create_patch("c")).await, "field manager");
}

#[tokio::test]
#[ignore = "needs a server"]
async fn apply_patch_checks_the_namespace() {
    let client = create_client("namespaces").await;
    let api = Api::<ConfigMap>::default_namespaced(client.clone());
    let patch = ConfigMap::build_patch("app", |c| c).field_manager("test");
    assert_rejected(api.apply_patch(&patch.clone().namespace("default")).await, "\"default\"");

    let all = Api::<ConfigMap>::all(client.clone());
    assert_rejected(all.apply_patch(&patch).await, "namespace");
    let owner = all.apply_patch(&patch.namespace("namespaces")).await.unwrap();
    assert_eq!(api.get("app").await.unwrap(), owner);

    // The garbage collector would delete an object whose owner is in another namespace.
    let owned = ConfigMap::build_patch("owned", |c| c.controlled_by(&owner)).field_manager("test");
    let other_api = Api::<ConfigMap>::namespaced(client, "default");
    assert_rejected(other_api.apply_patch(&owned).await, "namespace");
    api.apply_patch(&owned).await.unwrap();
}

#[tokio::test]
#[ignore = "needs a server"]
async fn apply_if_changed_skips_only_patches_without_effect() {
    let api = Api::<ConfigMap>::default_namespaced(create_client("changes").await);
    let patch = ConfigMap::build_patch("app", |c| c.add_data("a", "1").add_data("b", "2"));
    let patch = patch.field_manager("test");
    let live = api.apply_if_changed(&patch, None::<&ConfigMap>).await.unwrap().unwrap();
    assert_eq!(api.apply_if_changed(&patch, &live).await.unwrap(), None);
    let live = Arc::new(live);
    assert_eq!(api.apply_if_changed(&patch, &live).await.unwrap(), None);
    assert_eq!(api.apply_if_changed(&patch, Some(live.clone())).await.unwrap(), None);

    let other_object = patch.clone().edit(|c| c.name("other"));
    assert!(api.apply_if_changed(&other_object, &live).await.unwrap().is_some());
    let other_namespace = patch.clone().namespace("default");
    assert_rejected(api.apply_if_changed(&other_namespace, &live).await, "namespace");

    let removal = patch.edit(|c| c.remove_data("b"));
    let updated = api.apply_if_changed(&removal, live).await.unwrap().unwrap();
    assert_eq!(Vec::from_iter(updated.data.unwrap().into_keys()), ["a"]);
}

#[tokio::test]
#[ignore = "needs a server"]
async fn status_is_applied_to_the_subresource() {
    let client = create_client("status").await;
    let api = Api::<Deployment>::default_namespaced(client.clone());
    api.create(&Default::default(), &create_test_deployment("web")).await.unwrap();

    let patch = Deployment::build_patch("web", |d| d.status(|s| s.replicas(1)));
    let live = api.apply_patch(&patch.field_manager("first").status()).await.unwrap();
    assert_eq!(live.status.unwrap().replicas, Some(1));

    let status = DeploymentStatus { replicas: Some(2), ..Default::default() };
    let live = api.apply_status("web", "second", &status).await.unwrap();
    assert_eq!((live.spec.replicas, live.status.as_ref()), (Some(3), Some(&status)));
    let all = Api::<Deployment>::all(client);
    assert_rejected(all.apply_status("web", "second", &status).await, "namespace");
}

#[tokio::test]
#[ignore = "needs a server"]
async fn generated_kind_supports_apply_extract_and_conditions() {
    let api = Api::<Route>::default_namespaced(create_client("generated").await);
    let crd_path = "../examples/operator/route-api/crds/route.yaml";
    let mut kubectl = std::process::Command::new("kubectl");
    kubectl.env("KUBECONFIG", std::env::var_os("KUBESMITH_TEST_SERVER").unwrap());
    assert!(kubectl.args(["apply", "-f", crd_path]).output().unwrap().status.success());
    for _ in 0..600 {
        if api.list(&Default::default()).await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }

    let patch = Route::build_patch("web", |r| {
        r.add_label("app", "web").spec(|s| s.host("example.com").add_backend(|b| b.name("web")))
    });
    let patch = patch.namespace("generated").field_manager("test");
    let live = api.apply_patch(&patch).await.unwrap();
    assert_eq!(Patch::extract(&live, "test").unwrap(), patch);
    assert_eq!(api.apply_if_changed(&patch, &live).await.unwrap(), None);
    assert!(patch.edit(|r| r.remove_label("app")).would_change(&live));

    let mut status = RouteStatus::default();
    let condition = serde_json::json!({ "type": "Ready", "status": "True" });
    status.conditions = Some(vec![serde_json::from_value(condition).unwrap()]);
    let live = api.apply_status("web", "test", &status).await.unwrap();
    assert!(live.status.unwrap().conditions.is_condition_true("Ready"));
}

/// kubesmith's own types also work with kube's client, without this crate.
#[tokio::test]
#[ignore = "needs a server"]
async fn client_sends_the_request_of_a_patch() {
    let client = create_client("requests").await;
    let patch = PriorityClassPatch::new("high", |p| p.value(1000)).field_manager("ops");
    let applied: kubesmith::scheduling::v1::PriorityClass =
        client.request(patch.request().unwrap()).await.unwrap();
    let live = Api::<PriorityClass>::all(client).get("high").await.unwrap();
    assert_eq!(kubesmith::convert::<_, PriorityClass>(&applied).unwrap(), live);
    assert_eq!(applied, kubesmith::convert(&live).unwrap());
}
