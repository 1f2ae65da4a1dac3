//! The example controller as one writes it on k8s-openapi, to time its build.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Api, Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::finalizer::{self, Event};
use kube::runtime::watcher::Config;
use kube::{Client, CustomResource, CustomResourceExt, ResourceExt};
use kube::Resource;
use k8s_openapi::api::apps::v1::{Deployment, DeploymentSpec};
use k8s_openapi::api::core::v1::*;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, LabelSelector, ObjectMeta, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const MANAGER: &str = "website-controller";
const FINALIZER: &str = "example.com/take-offline";

/// A web server to run.
#[derive(CustomResource, Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[kube(group = "example.com", version = "v1", kind = "Website", namespaced, status = "WebsiteStatus")]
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
        .for_each(async |outcome| drop(outcome.inspect_err(|error| eprintln!("{error:?}"))))
        .await;
    Ok(())
}

async fn reconcile(site: Arc<Website>, client: Arc<Client>) -> Result<Action, finalizer::Error<kube::Error>> {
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

async fn deploy(site: &Website, sites: &Api<Website>, client: &Client, namespace: &str) -> kube::Result<()> {
    let (name, params) = (site.name_any(), PatchParams::apply(MANAGER).force());
    let labels = Some(std::collections::BTreeMap::from([("site".to_owned(), name.clone())]));
    let owner_references = site.controller_owner_ref(&()).map(|owner| vec![owner]);
    let metadata = ObjectMeta { name: Some(name.clone()), owner_references, ..Default::default() };
    let container = Container { name: "web".into(), image: Some(site.spec.image.clone()), resources: site.spec.resources.clone(), ..Default::default() };
    let template = PodTemplateSpec {
        metadata: Some(ObjectMeta { labels: labels.clone(), ..Default::default() }),
        spec: Some(PodSpec { containers: vec![container], ..Default::default() }),
    };
    let selector = LabelSelector { match_labels: labels.clone(), ..Default::default() };
    let spec = Some(DeploymentSpec { replicas: site.spec.replicas, selector, template, ..Default::default() });
    let deployment = Deployment { metadata: metadata.clone(), spec, status: None };
    let ports = Some(vec![ServicePort { port: 80, ..Default::default() }]);
    let spec = Some(ServiceSpec { selector: labels, ports, ..Default::default() });
    let service = Service { metadata, spec, status: None };
    let deployments = Api::<Deployment>::namespaced(client.clone(), namespace);
    let deployment = deployments.patch(&name, &params, &Patch::Apply(deployment)).await?;
    let services = Api::<Service>::namespaced(client.clone(), namespace);
    services.patch(&name, &params, &Patch::Apply(service)).await?;

    let conditions = deployment.status.and_then(|status| status.conditions).unwrap_or_default();
    let ready = conditions.iter().any(|condition| condition.type_ == "Available" && condition.status == "True");
    let (state, reason) = if ready { ("True", "Available") } else { ("False", "Progressing") };
    let mut status = site.status.clone().unwrap_or_default();
    if status.conditions.iter().all(|condition| condition.status != state) {
        status.conditions = vec![Condition {
            type_: "Ready".into(),
            status: state.into(),
            reason: reason.into(),
            message: String::new(),
            observed_generation: None,
            last_transition_time: Time(k8s_openapi::jiff::Timestamp::now()),
        }];
        let body = json!({ "apiVersion": "example.com/v1", "kind": "Website", "status": status });
        sites.patch_status(&name, &params, &Patch::Apply(body)).await?;
    }
    Ok(())
}

/// Stops the traffic before the garbage collector comes for the pods.
async fn take_offline(site: &Website, client: &Client, namespace: &str) -> kube::Result<()> {
    let services = Api::<Service>::namespaced(client.clone(), namespace);
    match services.delete(&site.name_any(), &Default::default()).await {
        Err(kube::Error::Api(status)) if status.code == 404 => Ok(()),
        outcome => outcome.map(drop),
    }
}
