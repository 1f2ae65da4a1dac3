//! The requests of `Endpoint`, and the server's responses to them.

use kubesmith::apply::ApplyOptions;
use kubesmith::apps::v1::Deployment;
use kubesmith::authentication::v1::TokenRequest;
use kubesmith::autoscaling::v1::Scale;
use kubesmith::core::v1::{ConfigMap, ConfigMapPatch, Pod, ServiceAccount};
use kubesmith::meta::v1::Status;
use kubesmith::policy::v1::Eviction;
use kubesmith::prelude::*;
use kubesmith::request::{DeleteOptions, Endpoint, ListOptions, ResourceVersionMatch};
use kubesmith_tests::{Server, kubectl, parse_objects, run};

use crate::builders::web;

#[test]
fn list_encodes_its_options() {
    let format_uri = |options| {
        let request = Endpoint::of::<Pod>().list(&options);
        request.map_or_else(|error| error.to_string(), |request| request.uri().to_string())
    };
    let selector = ListOptions { label_selector: Some("a=b,c".into()), ..Default::default() };
    assert_eq!(format_uri(selector), "/api/v1/pods?labelSelector=a%3Db%2Cc");
    let watch = ListOptions { watch: true, ..Default::default() };
    assert_eq!(
        format_uri(ListOptions { allow_watch_bookmarks: true, timeout_seconds: Some(5), ..watch }),
        "/api/v1/pods?timeoutSeconds=5&watch=true&allowWatchBookmarks=true"
    );
    assert_eq!(
        format_uri(ListOptions { send_initial_events: true, ..Default::default() }),
        "`send_initial_events` requires `watch`"
    );
}

#[test]
fn endpoint_rejects_paths_of_other_resources() {
    let pods = Endpoint::of::<Pod>().namespace("n");
    assert!(["", "..", "a/log"].iter().all(|name| pods.delete(name).is_err()));
    assert_eq!(
        pods.get_subresource::<Status>("a").unwrap_err().to_string(),
        "Status is not a subresource"
    );
}

#[test]
fn dry_run_patch_fails_to_serialize() {
    let patch = ConfigMapPatch::new("a", |m| m).namespace("n").field_manager("me").dry_run();
    let error = serde_json::to_string(&patch).unwrap_err().to_string();
    assert!(error.starts_with("a dry-run patch cannot be serialized"), "{error}");
    assert!(patch.request().unwrap().uri().to_string().ends_with("&dryRun=All"));
}

#[test]
#[ignore = "needs a server"]
fn subresource_requests_reach_their_parent() {
    let server = Server::with_namespace("subresources");
    let send = |request: Result<_, _>| server.send_expecting_success(request.unwrap());

    let deployments = Endpoint::of::<Deployment>().namespace("subresources");
    send(deployments.create(&web().build().unwrap()));
    let scale = Scale::builder().name("web").spec(|s| s.replicas(7)).build().unwrap();
    let options =
        ApplyOptions { field_manager: Some("me".into()), force: true, ..Default::default() };
    send(deployments.apply_subresource("web", &scale, &options));
    assert_eq!(send(deployments.get_subresource::<Scale>("web"))["spec"]["replicas"], 7);

    let accounts = Endpoint::of::<ServiceAccount>().namespace("subresources");
    send(accounts.create(&ServiceAccount::builder().name("web").build().unwrap()));
    let token = TokenRequest::builder().spec(|s| s.add_audience("a")).build().unwrap();
    assert!(send(accounts.create_subresource("web", &token))["status"]["token"].is_string());

    let pods = Endpoint::of::<Pod>().namespace("subresources");
    let pod = Pod::builder().name("web").spec(|s| s.add_container(|c| c.name("a").image("a")));
    send(pods.create(&pod.build().unwrap()));
    send(pods.create_subresource("web", &Eviction::builder().name("web").build().unwrap()));
    assert_eq!(server.send(pods.get("web").unwrap()).0, 404);
}

#[test]
#[ignore = "needs a server"]
fn delete_honors_preconditions_and_dry_run() {
    let server = Server::with_namespace("deletes");
    let maps = Endpoint::of::<ConfigMap>().namespace("deletes");
    let request = maps.create(&ConfigMap::builder().name("a").build().unwrap()).unwrap();
    let live: ConfigMap = crate::from_json(server.send_expecting_success(request));
    let delete = |options| server.send(maps.delete_with("a", &options).unwrap()).0;

    assert_eq!(delete(DeleteOptions { uid: Some("other".into()), ..Default::default() }), 409);
    assert_eq!(
        delete(DeleteOptions { resource_version: Some("1".into()), ..Default::default() }),
        409
    );
    assert_eq!(delete(DeleteOptions { dry_run: true, ..Default::default() }), 200);
    assert_eq!(server.send(maps.get("a").unwrap()).0, 200);
    let (uid, resource_version) = (live.metadata.uid, live.metadata.resource_version);
    assert_eq!(delete(DeleteOptions { uid, resource_version, ..Default::default() }), 200);
    assert_eq!(server.send(maps.get("a").unwrap()).0, 404);
}

#[test]
#[ignore = "needs a server"]
fn list_honors_version_match_and_initial_events() {
    let server = Server::with_namespace("watches");
    let maps = Endpoint::of::<ConfigMap>().namespace("watches");
    let [first, _] = ["a", "b"].map(|name| {
        let request = maps.create(&ConfigMap::builder().name(name).build().unwrap()).unwrap();
        crate::from_json::<ConfigMap>(server.send_expecting_success(request))
    });
    let exact = ListOptions {
        resource_version: first.metadata.resource_version,
        resource_version_match: Some(ResourceVersionMatch::Exact),
        ..Default::default()
    };
    let list = server.send_expecting_success(maps.list(&exact).unwrap());
    assert_eq!(list["items"].as_array().unwrap().len(), 1);

    let watch = ListOptions {
        watch: true,
        send_initial_events: true,
        timeout_seconds: Some(2),
        ..Default::default()
    };
    let uri = maps.list(&watch).unwrap().uri().to_string();
    let events = parse_objects(&run(&mut kubectl(&["get", "--raw", &uri]), "").assert_exit_code(0));
    // The server accepts the parameters, but with etcd before 3.4.31 it cannot send the events.
    let message = events[0]["object"]["message"].as_str().unwrap_or_default();
    let event_types = Vec::from_iter(events.iter().take(3).map(|event| &event["type"]));
    assert!(
        event_types == ["ADDED", "ADDED", "BOOKMARK"] || message.contains("RequestWatchProgress"),
        "{events:?}"
    );
}
