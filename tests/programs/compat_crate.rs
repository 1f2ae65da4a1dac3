//! Assertions for a program that uses the compatibility crate. It prints `done` if all pass.

#[path = "k8s_openapi_api.rs"]
mod k8s_openapi_api;
#[path = "../../examples/operator/route-api/src/generated/mod.rs"]
mod route_api;

use futures::{StreamExt, TryStreamExt};
use kube::api::{Api, Patch, PatchParams, WatchEvent};
use kubesmith::Problems;
use kubesmith::apiextensions::v1::*;
use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::events::v1::{Event, EventSeries};
use kubesmith::meta::v1::{LabelSelector, LabelSelectorRequirement};
use kubesmith_kube::prelude::*;
use route_api::routing_example_com::v1::Route;
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
pub async fn main() -> anyhow::Result<()> {
    k8s_openapi_api::main();
    check_structs_without_extra();
    check_kubesmith_kube()?;
    check_verbs().await?;
    k8s_openapi::k8s_if_1_34! { println!("done"); }
    Ok(())
}

#[track_caller]
fn assert_error_paths<T>(result: Result<T, Problems>, expected: &[&str]) {
    let paths = result.err().into_iter().flatten().map(|problem| problem.path.to_string());
    assert_eq!(Vec::from_iter(paths), expected);
}

fn check_structs_without_extra() {
    let version = || CustomResourceDefinitionVersion::builder().name("v1");
    assert_error_paths(version().build(), &["served", "storage"]);
    assert_error_paths(version().served(false).storage(None).build(), &["storage"]);
    let complete = version().served(false).storage(false).build().unwrap();
    assert_eq!(json!(complete), json!({ "name": "v1", "served": false, "storage": false }));
    assert_error_paths(complete.to_builder().build(), &[]);
    assert_error_paths(version().merge(&complete).build(), &[]);

    let patch = CustomResourceDefinitionPatch::new("things.example.com", |c| {
        c.spec(|s| s.add_version(|_| complete).add_version(|v| v.name("v2").served(true)))
    });
    assert_error_paths(patch.check(), &["spec.versions[1].storage"]);

    assert_error_paths(LabelSelectorRequirement::builder().build(), &["key", "operator"]);
    assert_error_paths(EventSeries::builder().build(), &["count", "lastObservedTime"]);
    assert_error_paths(SelectableField::builder().build(), &["jsonPath"]);
    let column = CustomResourceColumnDefinition::builder().name("a");
    assert_eq!(json!(CustomResourceColumnDefinition::from(column.clone())), json!({ "name": "a" }));
    assert_error_paths(column.build(), &["jsonPath", "type"]);
    let scale = CustomResourceSubresourceScale::builder();
    assert_error_paths(scale.build(), &["specReplicasPath", "statusReplicasPath"]);
    let event = Event::builder().event_time(kubesmith::MicroTime::now());
    let event = event.controlled_by(&Deployment::default());
    assert_error_paths(event.build(), &["metadata.ownerReferences"]);

    // A selector that loses a misspelled key would match everything.
    assert!(serde_json::from_value::<LabelSelector>(json!({ "matchLabel": { "a": "b" } })).is_err());
}

/// A library that depends on `kubesmith-kube` must work in such a program.
fn check_kubesmith_kube() -> anyhow::Result<()> {
    let route = Route::build_with(|r| r.metadata(|m| m.name("web")).spec(|s| s.host("a")))?;
    assert_eq!(kube::ResourceExt::name_any(&route), "web");
    let selector = LabelSelector::build_with(|s| s.add_match_label("a", "b"))?;
    assert_eq!(selector.edit_with(|s| s)?, selector.to_kubesmith());
    Ok(())
}

async fn check_verbs() -> anyhow::Result<()> {
    let api = Api::<Deployment>::namespaced(kube::Client::try_default().await?, "verbs");
    let version = api.list(&Default::default()).await?.metadata.resource_version.unwrap_or_default();
    let mut events = api.watch(&Default::default(), &version).await?.boxed();
    let web = Deployment::builder().name("web").spec(|s| {
        s.selector(|s| s.add_match_label("app", "web"))
            .template(|t| t.add_label("app", "web").spec(|p| p.add_container(|c| c.name("web").image("nginx"))))
    });
    let created = api.create(&Default::default(), &web.build()?).await?;
    let added = loop {
        match events.try_next().await? {
            Some(WatchEvent::Bookmark(_)) => {}
            Some(WatchEvent::Added(added)) => break added,
            other => anyhow::bail!("expected the new Deployment, not {other:?}"),
        }
    };
    assert_eq!(added, created);
    assert_eq!(api.get("web").await?, created);
    assert_eq!(api.list(&Default::default()).await?.items, [created]);

    let patch = DeploymentPatch::new("web", |d| d.add_label("tier", "front"));
    let applied = api.patch("web", &PatchParams::apply("verbs"), &Patch::Apply(patch)).await?;
    assert_eq!(kube::ResourceExt::labels(&applied)["tier"], "front");
    let patch = Deployment::build_patch("web", |d| d.add_label("zone", "a")).field_manager("other");
    let applied = api.apply_patch(&patch).await?;
    assert_eq!(api.apply_if_changed(&patch, &applied).await?, None);
    let scale = api.patch_scale("web", &Default::default(), &Patch::Merge(json!({ "spec": { "replicas": 4 } }))).await?;
    assert_eq!(scale.spec.and_then(|spec| spec.replicas), Some(4));
    api.delete("web", &Default::default()).await?;
    assert!(api.get_opt("web").await?.is_none());
    Ok(())
}
