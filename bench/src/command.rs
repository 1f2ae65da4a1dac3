//! `render` and `validate` compared with other tools and with only parsing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::inputs::generate_manifests;
use crate::project::{
    build_cli, capture_output, create_work_directory, measure_time, measure_time_and_memory,
};
use crate::report::{Report, Unit};
use crate::timing::sample_in_turns;

/// Writes the same objects as manifests and as options, where deploy-config-generator looks for them.
pub fn write_inputs(kubesmith: &Path, count: usize) -> Result<[PathBuf; 2]> {
    let directory = create_work_directory(&format!("objects-{count}/deploy"))?;
    let files = [directory.with_file_name("manifests.yaml"), directory.join("config.yml")];
    fs::write(&files[0], generate_manifests(count)?)?;
    fs::write(
        &files[1],
        capture_output(Command::new(kubesmith).args(["convert", "--to=options"]).arg(&files[0]))?,
    )?;
    Ok(files)
}

pub fn run(report: &Report) -> Result<()> {
    let kubesmith = build_cli()?;
    let run_cli =
        |verb: &str, file: &Path| measure_time(Command::new(&kubesmith).arg(verb).arg(file));
    for (count, label, rounds) in [(1, "one object", 10), (1000, "1,000 objects", 2)] {
        let [manifests, options] = write_inputs(&kubesmith, count)?;
        let (service, output_directory) =
            (manifests.with_file_name(""), create_work_directory("rendered")?);
        let render = sample_in_turns(rounds, |side| match side {
            0 => measure_time(
                Command::new("deploy-config-generator")
                    .arg("--output-dir")
                    .arg(&output_directory)
                    .arg(&service),
            ),
            _ => run_cli("render", &options),
        })?;
        report.add_row(
            &format!("`render`, {label}"),
            "deploy-config-generator",
            Unit::Seconds,
            render,
        );
        let validate = sample_in_turns(rounds.min(3), |side| match side {
            0 => measure_time(
                Command::new("kubernetes-validate").args(["--strict", "--quiet"]).arg(&manifests),
            ),
            _ => run_cli("validate", &manifests),
        })?;
        report.add_row(
            &format!("`validate`, {label}"),
            "kubernetes-validate",
            Unit::Seconds,
            validate,
        );
    }

    let ([manifest, _], site) =
        (write_inputs(&kubesmith, 1)?, create_work_directory("docs")?.join("site"));
    let [start, convert, docs] = sample_in_turns(7, |side| {
        let _ = fs::remove_dir_all(&site);
        let mut command = Command::new(&kubesmith);
        measure_time(match side {
            0 => command.arg("--version"),
            1 => command.args(["convert", "--to=terraform"]).arg(&manifest),
            _ => command.args(["docs", "--out"]).arg(&site),
        })
    })?;
    for (measure, samples) in
        [("`convert --to terraform`, one object", convert), ("`docs`, all built-in kinds", docs)]
    {
        report.add_row(measure, "`--version`", Unit::Seconds, [start.clone(), samples]);
    }

    let [manifests, options] = write_inputs(&kubesmith, 10_000)?;
    for (verb, file) in [("render", &options), ("validate", &manifests)] {
        let times = sample_in_turns(5, |side| {
            if side == 0 { measure_parsing(file) } else { run_cli(verb, file) }
        })?;
        report.add_row(
            &format!("`{verb}`, 10,000 objects"),
            "only parsing the YAML",
            Unit::Seconds,
            times,
        );
    }

    let memory = sample_in_turns(1, |side| {
        let (count, text) = ([100, 1000][side], crate::inputs::generate_manifests(10)?);
        let directory = create_work_directory(&format!("files-{count}"))?;
        (0..count)
            .try_for_each(|index| fs::write(directory.join(format!("{index}.yaml")), &text))?;
        Ok(measure_time_and_memory(Command::new(&kubesmith).arg("validate").arg(directory))?[1])
    })?;
    report.add_row("memory of `validate`, 1,000 files", "100 files", Unit::Bytes, memory);
    Ok(())
}

/// Reads a file into JSON values with the library's reader, on one thread.
fn measure_parsing(file: &Path) -> Result<f64> {
    let start = Instant::now();
    for document in kubesmith::yaml::documents(&fs::read_to_string(file)?) {
        std::hint::black_box(document?);
    }
    Ok(start.elapsed().as_secs_f64())
}
