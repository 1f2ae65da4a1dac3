//! An operator for `Website`s, on kube and the real k8s-openapi.
//!
//! To install the CRDs, run `kubectl apply -f route-api/crds` and
//! `cargo run -- crd | kubectl apply -f -`. `cargo run` starts the operator.

mod reconcile;
mod website;

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Service;
use kube::runtime::controller::{Action, Controller};
use kube::runtime::watcher::Config;
use kube::{Api, Client, CustomResourceExt};
use kube_lease_manager::LeaseManagerBuilder;
use route_api::Route;

use crate::reconcile::{FIELD_MANAGER, reconcile_website};
use crate::website::Website;

const RETRY_DELAY: Duration = Duration::from_secs(1);

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    if std::env::args().nth(1).as_deref() == Some("crd") {
        println!("{}", serde_json::to_string_pretty(&Website::crd())?);
        return Ok(());
    }
    let client = Client::try_default().await?;

    // Only the replica that holds the lease reconciles.
    let lease = LeaseManagerBuilder::new(client.clone(), FIELD_MANAGER).build().await?;
    let (mut is_leader, _renewal_task) = lease.watch().await;
    is_leader.wait_for(|is_leader| *is_leader).await?;
    let lease_lost = async move { drop(is_leader.wait_for(|is_leader| !is_leader).await) };

    Controller::new(Api::<Website>::all(client.clone()), Config::default())
        .owns(Api::<Deployment>::all(client.clone()), Config::default())
        .owns(Api::<Service>::all(client.clone()), Config::default())
        .owns(Api::<Route>::all(client.clone()), Config::default())
        .graceful_shutdown_on(lease_lost)
        .run(reconcile_website, |_, _, _| Action::requeue(RETRY_DELAY), Arc::new(client))
        .for_each(async |result| drop(result.inspect_err(|error| eprintln!("{error:?}"))))
        .await;
    Ok(())
}
