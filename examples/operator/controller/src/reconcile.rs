//! Applies what a `Website` owns, and its status. It sends no write when nothing would change.

use std::sync::Arc;

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Service;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use k8s_openapi::jiff::Timestamp;
use kube::runtime::controller::Action;
use kube::{Api, Client, ResourceExt};
use kubesmith_kube::prelude::*;
use route_api::Route;

use crate::website::Website;

pub const FIELD_MANAGER: &str = "website-operator";

pub async fn reconcile_website(site: Arc<Website>, client: Arc<Client>) -> kube::Result<Action> {
    let (name, namespace) = (site.name_any(), site.namespace().unwrap_or_default());
    let client = Client::clone(&client);

    let deployments = Api::<Deployment>::namespaced(client.clone(), &namespace);
    let patch = Deployment::build_patch(&name, |d| {
        d.controlled_by(&site).spec(|s| {
            s.replicas(site.spec.replicas).selector(|s| s.add_match_label("site", &name)).template(
                |t| {
                    t.add_label("site", &name).spec(|p| {
                        p.add_container(|c| {
                            let resources = site.spec.resources.to_kubesmith();
                            c.name("web").image(&site.spec.image).set_resources(resources)
                        })
                    })
                },
            )
        })
    });
    let deployment = deployments.get_opt(&name).await?;
    deployments.apply_if_changed(&patch.field_manager(FIELD_MANAGER).force(), &deployment).await?;

    let services = Api::<Service>::namespaced(client.clone(), &namespace);
    let patch = Service::build_patch(&name, |s| {
        s.controlled_by(&site).spec(|s| s.add_selector("site", &name).add_port(|p| p.port(80)))
    });
    let service = services.get_opt(&name).await?;
    services.apply_if_changed(&patch.field_manager(FIELD_MANAGER).force(), &service).await?;

    let routes = Api::<Route>::namespaced(client.clone(), &namespace);
    let patch = Route::build_patch(&name, |r| {
        r.controlled_by(&site).spec(|s| s.host(&site.spec.host).add_backend(|b| b.name(&name)))
    });
    let route = routes.get_opt(&name).await?;
    routes.apply_if_changed(&patch.field_manager(FIELD_MANAGER).force(), &route).await?;

    let is_available = deployment
        .and_then(|deployment| deployment.status)
        .is_some_and(|status| status.conditions.is_condition_true("Available"));
    let mut status = site.status.clone().unwrap_or_default();
    if status.conditions.set_condition(create_ready_condition(&site, is_available)?) {
        let sites = Api::<Website>::namespaced(client, &namespace);
        sites.apply_status(&name, FIELD_MANAGER, &status).await?;
    }
    println!("reconciled {name} at version {}", site.resource_version().unwrap_or_default());
    Ok(Action::await_change())
}

fn create_ready_condition(site: &Website, is_available: bool) -> kube::Result<Condition> {
    let (status, reason) =
        if is_available { ("True", "Available") } else { ("False", "Progressing") };
    let condition = Condition::build_with(|c| {
        c.type_("Ready")
            .status(status)
            .reason(reason)
            .message("")
            .observed_generation(site.metadata.generation)
            .last_transition_time(Timestamp::now())
    });
    condition.map_err(|problems| kube::Error::Service(problems.into()))
}
