//! A controller for `Website`s. Each owns a Deployment and a Service.
//!
//! `cargo run -- crd | kubectl apply -f -` installs the CRD, and `cargo run` starts the controller.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Api, Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::finalizer::{self, Event};
use kube::runtime::watcher::Config;
use kube::{Client, CustomResource, CustomResourceExt, ResourceExt};
use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::core::v1::{ResourceRequirements, Service, ServicePatch};
use kubesmith::meta::v1::Condition;
use kubesmith::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const MANAGER: &str = "website-controller";
const FINALIZER: &str = "example.com/take-offline";

/// A web server to run.
#[derive(CustomResource, Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[kube(
    group = "example.com",
    version = "v1",
    kind = "Website",
    namespaced,
    status = "WebsiteStatus"
)]
struct WebsiteSpec {
    image: String,
    replicas: Option<i32>,
    resources: Option<ResourceRequirements>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
struct WebsiteStatus {
    conditions: Vec<Condition>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    if std::env::args().nth(1).as_deref() == Some("crd") {
        println!("{}", serde_json::to_string_pretty(&Website::crd())?);
        return Ok(());
    }
    let client = Client::try_default().await?;
    Controller::new(Api::<Website>::all(client.clone()), Config::default())
        .owns(Api::<Deployment>::all(client.clone()), Config::default())
        .owns(Api::<Service>::all(client.clone()), Config::default())
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(1)), Arc::new(client))
        .for_each(async |result| drop(result.inspect_err(|error| eprintln!("{error:?}"))))
        .await;
    Ok(())
}

async fn reconcile(
    site: Arc<Website>,
    client: Arc<Client>,
) -> Result<Action, finalizer::Error<kube::Error>> {
    let namespace = site.namespace().unwrap_or_default();
    let sites = Api::namespaced((*client).clone(), &namespace);
    finalizer::finalizer(&sites, FINALIZER, site, |event| async {
        match event {
            Event::Apply(site) => deploy(&site, &sites, &client, &namespace).await?,
            Event::Cleanup(site) => take_offline(&site, &client, &namespace).await?,
        }
        Ok(Action::await_change())
    })
    .await
}

async fn deploy(
    site: &Website,
    sites: &Api<Website>,
    client: &Client,
    namespace: &str,
) -> kube::Result<()> {
    let (name, params) = (site.name_any(), PatchParams::apply(MANAGER).force());
    let deployment = DeploymentPatch::new(&name, |d| {
        d.controlled_by(site).spec(|s| {
            s.replicas(site.spec.replicas).selector(|s| s.add_match_label("site", &name)).template(
                |t| {
                    t.add_label("site", &name).spec(|p| {
                        p.add_container(|c| {
                            c.name("web")
                                .image(&site.spec.image)
                                .set_resources(&site.spec.resources)
                        })
                    })
                },
            )
        })
    });
    let service = ServicePatch::new(&name, |s| {
        s.controlled_by(site).spec(|s| s.add_selector("site", &name).add_port(|p| p.port(80)))
    });
    let deployments = Api::<Deployment>::namespaced(client.clone(), namespace);
    let deployment = deployments.patch(&name, &params, &Patch::Apply(deployment)).await?;
    let services = Api::<Service>::namespaced(client.clone(), namespace);
    services.patch(&name, &params, &Patch::Apply(service)).await?;

    let is_ready =
        deployment.status.is_some_and(|status| status.conditions.is_condition_true("Available"));
    let (state, reason) = if is_ready { ("True", "Available") } else { ("False", "Progressing") };
    let mut status = site.status.clone().unwrap_or_default();
    if status
        .conditions
        .set_condition(Condition::builder().type_("Ready").status(state).reason(reason).message(""))
    {
        let body = json!({ "apiVersion": "example.com/v1", "kind": "Website", "status": status });
        sites.patch_status(&name, &params, &Patch::Apply(body)).await?;
    }
    Ok(())
}

/// Deletes the Service, so that traffic stops before the garbage collector deletes the pods.
async fn take_offline(site: &Website, client: &Client, namespace: &str) -> kube::Result<()> {
    let services = Api::<Service>::namespaced(client.clone(), namespace);
    match services.delete(&site.name_any(), &Default::default()).await {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(()),
        result => result.map(drop),
    }
}
