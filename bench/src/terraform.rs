//! A plan through the modules, beside one of bare `kubernetes_manifest` resources.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::project::{build_cli, capture_output, create_work_directory, measure_time};
use crate::report::{Report, Unit};
use crate::timing::sample_in_turns;
use crate::{get_corpus_path, get_repository_root};

const MODULES: [(&str, &str); 3] = [
    ("deployments", "apps/v1/deployment"),
    ("services", "core/v1/service"),
    ("serviceaccounts", "core/v1/service_account"),
];

pub fn run(report: &Report) -> Result<()> {
    let demo =
        get_corpus_path()?.join("manifests/microservices-demo/release-kubernetes-manifests.yaml");
    let mut manifests: Vec<Value> = kubesmith::yaml::from_str_all(&fs::read_to_string(&demo)?)?;
    manifests.iter_mut().for_each(|manifest| manifest["metadata"]["namespace"] = "default".into());
    let bare = Value::from_iter(
        manifests
            .iter()
            .enumerate()
            .map(|(index, manifest)| (format!("object{index}"), json!({ "manifest": manifest }))),
    );

    let options: Value = kubesmith::yaml::from_str(&capture_output(
        Command::new(build_cli()?).args(["convert", "--to=options"]).arg(demo),
    )?)?;
    let mut modules = json!({});
    for (plural, source) in MODULES {
        for (index, object) in
            options[format!("kube_{plural}")].as_array().context(plural)?.iter().enumerate()
        {
            let module = &mut modules[format!("{plural}{index}")];
            *module = object.clone();
            module["source"] = format!("../../../generated/terraform/{source}").into();
            module["metadata"]["namespace"] = "kube-public".into();
        }
    }
    let directories = [
        apply_configuration("tofu-bare", json!({ "resource": { "kubernetes_manifest": bare } }))?,
        apply_configuration("tofu-modules", json!({ "module": modules }))?,
    ];
    let times = sample_in_turns(3, |side| {
        measure_time(
            Command::new("tofu")
                .args(["plan", "-detailed-exitcode"])
                .current_dir(&directories[side]),
        )
    })?;
    report.add_row(
        &format!("second plan of {} objects", manifests.len()),
        "bare `kubernetes_manifest`",
        Unit::Seconds,
        times,
    );
    Ok(())
}

fn apply_configuration(name: &str, mut configuration: Value) -> Result<PathBuf> {
    let server =
        std::env::var("KUBESMITH_TEST_SERVER").context("run this under tools/with-apiserver")?;
    let plugins =
        std::env::var("KUBESMITH_TOFU_PLUGINS").context("run this under tools/with-tofu")?;
    fs::remove_dir_all(create_work_directory(name)?)?;
    let directory = create_work_directory(name)?;
    configuration["provider"] = json!({ "kubernetes": { "config_path": server } });
    // In this syntax a string is a template, and the demo has shell variables.
    fs::write(
        directory.join("main.tf.json"),
        configuration.to_string().replace("${", "$${").replace("%{", "%%{"),
    )?;
    fs::copy(
        get_repository_root().join("generated/terraform/core/v1/pod/versions.tf"),
        directory.join("versions.tf"),
    )?;
    capture_output(
        Command::new("tofu").args(["init", "-plugin-dir", &plugins]).current_dir(&directory),
    )?;
    capture_output(Command::new("tofu").args(["apply", "-auto-approve"]).current_dir(&directory))?;
    Ok(directory)
}
