//! Decoding, encoding, cloning and memory, compared with k8s-openapi.

use std::fs;

use anyhow::{Context, Result, ensure};
use k8s_openapi::api as baseline;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::WatchEvent as BaselineEvent;
use kubesmith::{List, WatchEvent, apps, core, rbac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::project::{capture_output, create_cargo_command};
use crate::report::{Report, Unit};
use crate::timing::compare;
use crate::{get_repository_root, get_workload_path};

const BASELINE: &str = "k8s-openapi";

type Pods = List<core::v1::Pod>;
type BaselinePods = k8s_openapi::List<baseline::core::v1::Pod>;

pub fn run(report: &Report) -> Result<()> {
    let read = |name: &str| anyhow::Ok(fs::read_to_string(get_workload_path(name)?)?);
    let without_managed_fields = read("pods-without-managed-fields.json")?;
    measure_list::<BaselinePods, Pods>(report, "`pods.json`", &read("pods.json")?)?;
    measure_list::<k8s_openapi::List<baseline::apps::v1::Deployment>, List<apps::v1::Deployment>>(
        report,
        "`deployments.json`",
        &read("deployments.json")?,
    )?;
    measure_list::<k8s_openapi::List<baseline::rbac::v1::ClusterRole>, List<rbac::v1::ClusterRole>>(
        report,
        "`clusterroles.json`",
        &read("clusterroles.json")?,
    )?;
    measure_decoding::<BaselinePods, Pods>(
        report,
        "pods without managed fields",
        &[without_managed_fields],
    )?;

    let small = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "settings", "namespace": "default" }, "data": { "mode": "fast" } });
    measure_decoding::<baseline::core::v1::ConfigMap, core::v1::ConfigMap>(
        report,
        "one small ConfigMap",
        &[small.to_string()],
    )?;

    let pods: Value = serde_json::from_str(&read("pods.json")?)?;
    let events = pods["items"]
        .as_array()
        .context("no items")?
        .iter()
        .map(|pod| format!(r#"{{"type":"MODIFIED","object":{pod}}}"#));
    measure_decoding::<BaselineEvent<baseline::core::v1::Pod>, WatchEvent<core::v1::Pod>>(
        report,
        "a watch stream of pods",
        &Vec::from_iter(events),
    )?;

    use serde::Deserialize;
    let times = compare(|| BaselinePods::deserialize(&pods), || Pods::deserialize(&pods));
    report.add_row("`from_value` of `pods.json`", BASELINE, Unit::Seconds, times);
    measure_heap(report)
}

fn measure_decoding<Baseline: DeserializeOwned, Kubesmith: DeserializeOwned>(
    report: &Report,
    name: &str,
    texts: &[String],
) -> Result<()> {
    fn read_all<T: DeserializeOwned>(texts: &[String]) -> bool {
        texts.iter().all(|text| std::hint::black_box(serde_json::from_str::<T>(text)).is_ok())
    }
    ensure!(read_all::<Baseline>(texts) && read_all::<Kubesmith>(texts), "{name} does not decode");
    let times = compare(|| read_all::<Baseline>(texts), || read_all::<Kubesmith>(texts));
    report.add_row(&format!("decode {name}"), BASELINE, Unit::Seconds, times);
    Ok(())
}

fn measure_list<Baseline, Kubesmith>(report: &Report, name: &str, text: &str) -> Result<()>
where
    Baseline: DeserializeOwned + Serialize + Clone,
    Kubesmith: DeserializeOwned + Serialize + Clone,
{
    measure_decoding::<Baseline, Kubesmith>(report, name, &[text.to_owned()])?;
    let (baseline, actual): (Baseline, Kubesmith) =
        (serde_json::from_str(text)?, serde_json::from_str(text)?);
    let times = compare(|| serde_json::to_vec(&baseline), || serde_json::to_vec(&actual));
    report.add_row(&format!("encode {name}"), BASELINE, Unit::Seconds, times);
    report.add_row(
        &format!("clone {name}"),
        BASELINE,
        Unit::Seconds,
        compare(|| baseline.clone(), || actual.clone()),
    );
    Ok(())
}

/// Counting allocations slows them, so the heap is measured by a program of its own.
fn measure_heap(report: &Report) -> Result<()> {
    let mut program = create_cargo_command(
        &get_repository_root().join("bench"),
        &["run", "--release", "--bin", "heap"],
    );
    let bytes: [f64; 2] =
        serde_json::from_str(&capture_output(program.arg(get_workload_path("pods.json")?))?)?;
    report.add_row("heap of `pods.json`", BASELINE, Unit::Bytes, bytes);
    macro_rules! sizes {
        ($($name:ident),*) => {$(
            let sizes = [size_of::<baseline::core::v1::$name>(), size_of::<core::v1::$name>()].map(|size| size as f64);
            report.add_row(concat!("size of `", stringify!($name), "`"), BASELINE, Unit::Bytes, sizes);
        )*};
    }
    sizes!(Pod, Container, Volume, EnvVar);
    Ok(())
}
