//! Eight everyday operations on nine kinds, compared with k8s-openapi.

use std::fs;

use anyhow::{Context, Result};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions as baseline_apiextensions;
use k8s_openapi::{DeepMerge, api as baseline};
use kubesmith::{Reflect, apiextensions, apps, core, discovery, yaml};
use serde_json::Value;

use crate::get_workload_path;
use crate::inputs::{
    generate_endpoint_slice, generate_event, generate_large_secret, generate_node,
    read_corpus_objects,
};
use crate::operations::{Comparison, Object};
use crate::report::Report;
use crate::timing::compare;

pub fn run(report: &Report) -> Result<()> {
    let pods: Value = serde_json::from_slice(&fs::read(get_workload_path("pods.json")?)?)?;
    let manifests = read_corpus_objects("manifests")?;
    let select = |api_version: &str, kind: &str| {
        let is_match =
            |object: &&Value| object["apiVersion"] == api_version && object["kind"] == kind;
        Vec::from_iter(manifests.iter().filter(is_match).cloned())
    };
    let generate =
        |count: usize, generate: fn(usize) -> Value| Vec::from_iter((0..count).map(generate));
    macro_rules! measure {
        ($($name:literal: $module:ident::$kind:ident, $objects:expr;)*) => {
            vec![$(measure_kind::<baseline::$module::v1::$kind, $module::v1::$kind>(report, $name, $objects)?),*]
        };
    }
    let mut ratios = measure! {
        "Pods": core::Pod, pods["items"].as_array().context("no items")?.clone();
        "Deployments": apps::Deployment, select("apps/v1", "Deployment");
        "Services": core::Service, select("v1", "Service");
        "ConfigMaps": core::ConfigMap, select("v1", "ConfigMap");
    };
    let mut crds = read_corpus_objects("crds/cert-manager")?;
    crds.retain(|object| object["kind"] == "CustomResourceDefinition");
    ratios.push(measure_kind::<
        baseline_apiextensions::v1::CustomResourceDefinition,
        apiextensions::v1::CustomResourceDefinition,
    >(report, "CRDs", crds)?);
    print_summary(&ratios.concat());
    ratios.extend(measure! {
        "Nodes": core::Node, generate(50, generate_node);
        "Events": core::Event, generate(500, generate_event);
        "EndpointSlices": discovery::EndpointSlice, generate(50, generate_endpoint_slice);
        "large Secrets": core::Secret, generate(4, generate_large_secret);
    });
    print_summary(&ratios.concat());
    Ok(())
}

fn print_summary(ratios: &[f64]) {
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("| geometric mean of {} rows | | | | {mean:.2}× |", ratios.len());
}

/// Returns the ratio of each operation. Objects that either side rejects are left out.
fn measure_kind<B: Object + DeepMerge, K: Object + Reflect>(
    report: &Report,
    input_name: &str,
    mut objects: Vec<Value>,
) -> Result<Vec<f64>> {
    objects.retain(|object| {
        let json = object.to_string();
        serde_json::from_slice::<B>(json.as_bytes()).is_ok()
            && serde_json::from_slice::<K>(json.as_bytes()).is_ok()
    });
    let json = serde_json::to_vec(&objects)?;
    let mut comparison = Comparison::<B, K>::new(report, ["k8s-openapi", input_name], &json)?;
    comparison.measure_standard_traits();

    let Comparison { baseline, kubesmith, .. } = &comparison;
    let copies = (baseline.clone(), kubesmith.clone());
    let merge_baseline = |(base, overrides): (&B, &B)| {
        let mut merged = base.clone();
        merged.merge_from(overrides.clone());
        merged
    };
    let merge = |(base, overrides)| kubesmith::apply::merge::<K>(base, overrides).unwrap();
    let documents: Vec<String> = kubesmith.iter().map(yaml::to_string).collect::<Result<_, _>>()?;
    let rows = [
        (
            "merge",
            compare(
                || Vec::from_iter(baseline.iter().zip(&copies.0).map(merge_baseline)),
                || Vec::from_iter(kubesmith.iter().zip(&copies.1).map(merge)),
            ),
        ),
        (
            "read YAML",
            compare(
                || {
                    Vec::from_iter(
                        documents.iter().map(|text| serde_saphyr::from_str::<B>(text).unwrap()),
                    )
                },
                || Vec::from_iter(documents.iter().map(|text| yaml::from_str::<K>(text).unwrap())),
            ),
        ),
        (
            "write YAML",
            compare(
                || {
                    Vec::from_iter(
                        baseline.iter().map(|object| serde_saphyr::to_string(object).unwrap()),
                    )
                },
                || Vec::from_iter(kubesmith.iter().map(|object| yaml::to_string(object).unwrap())),
            ),
        ),
    ];
    for (operation, samples) in rows {
        comparison.add_row(operation, samples);
    }
    Ok(comparison.ratios)
}
