//! Each job on a small input and on ten times that input.

use std::fs;
use std::process::Command;

use anyhow::Result;
use kubesmith::apply::{diff, merge, would_change};
use kubesmith::core::v1::{Pod, PodPatch};
use kubesmith::{AnyResource, options, yaml};
use serde_json::{Value, json};

use crate::command::write_inputs;
use crate::inputs::{generate_crd, generate_manifests};
use crate::project::{build_cli, create_work_directory, measure_time};
use crate::report::Report;
use crate::timing::{compare, sample_in_turns};

const SIZES: [usize; 2] = [1000, 10_000];

/// A Pod with a keyed list of this length, all of which one manager owns.
pub fn generate_pod(length: usize, value: &str) -> Result<Pod> {
    let names = || (0..length).map(|index| format!("SETTING_{index}"));
    let env = Vec::from_iter(names().map(|name| json!({ "name": name, "value": value })));
    let owned = Value::from_iter(names().map(|name| {
        (format!("k:{}", json!({ "name": name })), json!({ ".": {}, "f:name": {}, "f:value": {} }))
    }));
    let fields = json!({ "f:spec": { "f:containers": { "k:{\"name\":\"app\"}": { "f:name": {}, "f:env": owned } } } });
    let managed =
        json!([{ "manager": "me", "operation": "Apply", "apiVersion": "v1", "fieldsV1": fields }]);
    Ok(serde_json::from_value(
        json!({ "metadata": { "name": "a", "managedFields": managed }, "spec": { "containers": [{ "name": "app", "env": env }] } }),
    )?)
}

pub fn run(report: &Report) -> Result<()> {
    measure_keyed_lists(report, [10, 100], "100")?;
    measure_keyed_lists(report, SIZES, "10,000")?;
    let texts = [generate_manifests(SIZES[0])?, generate_manifests(SIZES[1])?];
    let read = |text: &str| yaml::from_str_all::<AnyResource>(text);
    report.add_growth_row(
        "read YAML, 10,000 objects",
        compare(|| read(&texts[0]), || read(&texts[1])),
    );
    measure_commands(report)
}

fn measure_keyed_lists(report: &Report, [small, large]: [usize; 2], label: &str) -> Result<()> {
    let pairs = [
        (generate_pod(small, "a")?, generate_pod(small, "b")?),
        (generate_pod(large, "a")?, generate_pod(large, "b")?),
    ];
    type Job = fn(&Pod, &Pod) -> bool;
    let jobs: [(&str, Job); 7] = [
        ("merge", |a, b| merge(a, b).is_ok()),
        ("diff", |a, b| diff(a, b).is_empty()),
        ("`would_change`", would_change),
        ("extract and check a patch", |a, _| {
            PodPatch::extract(a, "me").is_ok_and(|patch| patch.check().is_ok())
        }),
        ("to options and back", |a, _| {
            options::from_options::<Pod>(&options::to_options(a)).is_ok()
        }),
        ("`to_value` and `from_value`", |a, _| {
            serde_json::to_value(a).and_then(serde_json::from_value::<Pod>).is_ok()
        }),
        ("write YAML", |a, _| yaml::to_string(a).is_ok()),
    ];
    for (name, job) in jobs {
        report.add_growth_row(
            &format!("{name}, {label} keyed items"),
            compare(|| job(&pairs[0].0, &pairs[0].1), || job(&pairs[1].0, &pairs[1].1)),
        );
    }
    Ok(())
}

fn measure_commands(report: &Report) -> Result<()> {
    let kubesmith = build_cli()?;
    let inputs = [write_inputs(&kubesmith, SIZES[0])?, write_inputs(&kubesmith, SIZES[1])?];
    for target in ["--to=options", "--to=rust", "--to=terraform"] {
        let times = sample_in_turns(3, |side| {
            measure_time(Command::new(&kubesmith).args(["convert", target]).arg(&inputs[side][0]))
        })?;
        report.add_growth_row(&format!("`convert {target}`, 10,000 objects"), times);
    }
    for size in SIZES {
        fs::write(
            create_work_directory(&format!("wide-{size}"))?.join("crd.json"),
            generate_crd(size).to_string(),
        )?;
    }
    for (name, arguments) in [
        ("generate", &["generate", "--emit=rust,options,terraform", "--out=out"][..]),
        ("generate --emit html", &["generate", "--emit=html", "--out=site"]),
        ("explain", &["explain", "wide", "--crds"]),
    ] {
        let times = sample_in_turns(3, |side| {
            measure_time(
                Command::new(&kubesmith)
                    .args(arguments)
                    .arg("crd.json")
                    .current_dir(create_work_directory(&format!("wide-{}", SIZES[side]))?),
            )
        })?;
        report.add_growth_row(&format!("`{name}`, a CRD of 10,000 fields"), times);
    }
    Ok(())
}
