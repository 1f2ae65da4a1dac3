//! `Patch::would_change` compared with decoding, and the growth of it and of `strategic_merge`.

use std::fs;

use anyhow::{Context, Result, ensure};
use kubesmith::apply::strategic_merge;
use kubesmith::apps::v1::{Deployment, DeploymentPatch};
use kubesmith::core::v1::{Pod, PodPatch};
use serde_json::{Value, json};

use crate::get_workload_path;
use crate::report::{Report, Unit};
use crate::scaling::generate_pod;
use crate::timing::compare;

pub fn run(report: &Report) -> Result<()> {
    measure_would_change(report)?;
    measure_growth(report)
}

/// Measures the no-op case, in which the whole body is compared.
fn measure_would_change(report: &Report) -> Result<()> {
    let mut list: Value =
        serde_json::from_slice(&fs::read(get_workload_path("deployments.json")?)?)?;
    // The objects were recorded after a client-side apply, whose field set has the same format.
    for item in list["items"].as_array_mut().context("no items")? {
        let entry = &mut item["metadata"]["managedFields"][0];
        entry["manager"] = "me".into();
        entry["operation"] = "Apply".into();
    }
    let json = serde_json::to_vec(&list["items"])?;
    let live: Vec<Deployment> = serde_json::from_slice(&json)?;
    let patches = live.iter().map(|live| DeploymentPatch::extract(live, "me"));
    let patches = patches.collect::<Result<Vec<_>, _>>()?;
    let count_changed =
        || patches.iter().zip(&live).filter(|(patch, live)| patch.would_change(live)).count();
    ensure!(count_changed() == 0, "an extracted patch would change its object");
    let samples = compare(|| serde_json::from_slice::<Vec<Deployment>>(&json), count_changed);
    report.add_row("`Patch::would_change` Deployments", "decoding them", Unit::Seconds, samples);
    Ok(())
}

fn measure_growth(report: &Report) -> Result<()> {
    let create_inputs = |item_count: usize| -> Result<(Pod, PodPatch, Value)> {
        let pod = generate_pod(item_count, "a")?;
        let apply_patch = PodPatch::extract(&pod, "me")?;
        // Half of the items exist, and their order is reversed.
        let indexes = (item_count / 2..item_count * 3 / 2).rev();
        let env = Vec::from_iter(
            indexes.map(|index| json!({ "name": format!("SETTING_{index}"), "value": "b" })),
        );
        Ok((pod, apply_patch, json!({ "spec": { "containers": [{ "name": "app", "env": env }] } })))
    };
    let (small, large) = (create_inputs(1000)?, create_inputs(10_000)?);
    report.add_growth_row(
        "`Patch::would_change`, 10,000 keyed items",
        compare(|| small.1.would_change(&small.0), || large.1.would_change(&large.0)),
    );
    report.add_growth_row(
        "`strategic_merge`, 10,000 keyed items",
        compare(|| strategic_merge(&small.0, &small.2), || strategic_merge(&large.0, &large.2)),
    );
    Ok(())
}
