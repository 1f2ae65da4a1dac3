//! `validate` on one stream in parallel, on one small file, and on large directories.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use crate::inputs::generate_deployment;
use crate::project::{build_cli, create_work_directory, measure_time, measure_time_and_memory};
use crate::report::{Report, Unit};
use crate::timing::sample_in_turns;

pub fn run(report: &Report) -> Result<()> {
    let kubesmith = build_cli()?;
    let create_command = |input: &Path| {
        let mut command = Command::new(&kubesmith);
        command.arg("validate").arg(input);
        command
    };

    let stream = write_stream(5000)?;
    let times = sample_in_turns(9, |side| {
        measure_time(create_command(&stream).env("RAYON_NUM_THREADS", ["1", "2"][side]))
    })?;
    let measure = "`validate`, 5,000 Deployments and Services in one file, two threads";
    report.add_row(measure, "one thread", Unit::Seconds, times);

    let small_file = write_stream(1)?;
    let times = sample_in_turns(51, |side| match side {
        0 => measure_time(Command::new(&kubesmith).arg("--version")),
        _ => measure_time(&mut create_command(&small_file)),
    })?;
    report.add_row("`validate`, one small file", "`--version`", Unit::Seconds, times);

    let directories = [write_directory(1000)?, write_directory(10_000)?];
    let times = sample_in_turns(5, |side| measure_time(&mut create_command(&directories[side])))?;
    report.add_growth_row("`validate`, 10,000 files", times);
    let memory = sample_in_turns(3, |side| {
        Ok(measure_time_and_memory(&create_command(&directories[side]))?[1])
    })?;
    report.add_row("peak memory of `validate`, 10,000 files", "1,000 files", Unit::Bytes, memory);
    Ok(())
}

/// Returns a YAML stream in which Deployments and Services alternate.
fn generate_manifests(object_count: usize) -> Result<String> {
    let generate_object = |index: usize| match index % 2 {
        0 => generate_deployment(index),
        _ => json!({
            "apiVersion": "v1",
            "kind": "Service",
            "metadata": { "name": format!("web-{index}") },
            "spec": { "selector": { "app": "web" }, "ports": [{ "name": "http", "port": 80 }] },
        }),
    };
    Ok(kubesmith::yaml::to_string_all((0..object_count).map(generate_object))?)
}

fn write_stream(object_count: usize) -> Result<PathBuf> {
    let file = create_work_directory(&format!("stream-{object_count}"))?.join("manifests.yaml");
    fs::write(&file, generate_manifests(object_count)?)?;
    Ok(file)
}

/// Writes files of two objects each, 100 per subdirectory.
fn write_directory(file_count: usize) -> Result<PathBuf> {
    let directory = create_work_directory(&format!("repository-{file_count}"))?;
    let text = generate_manifests(2)?;
    for index in 0..file_count {
        let subdirectory = directory.join((index / 100).to_string());
        fs::create_dir_all(&subdirectory)?;
        fs::write(subdirectory.join(format!("{index}.yaml")), &text)?;
    }
    Ok(directory)
}
