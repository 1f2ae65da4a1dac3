//! The repository's tasks: `cargo xtask --help`.

mod codegen;
mod schemas;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

/// The tasks of the kubesmith repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// The repository to work on, instead of this one.
    #[arg(long, global = true, value_name = "DIR")]
    root: Option<PathBuf>,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Generates the crate, the option tables and the Terraform modules from `schemas/`.
    Codegen {
        /// Writes nothing, lists what is out of date, and fails if anything is.
        #[arg(long)]
        check: bool,
    },
    /// Manages `schemas/`.
    #[command(subcommand)]
    Schemas(schemas::Task),
    /// Compares kubesmith with other tools, and prints a table of ratios.
    Bench {
        /// The suites to run; all if none is named. docs/performance.md lists them.
        suites: Vec<String>,
    },
}

/// Parses the process's arguments and runs the task that they name.
pub fn run_task() -> ExitCode {
    let arguments = Arguments::parse();
    let root =
        arguments.root.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""));
    let outcome = match arguments.task {
        Task::Codegen { check: true } => codegen::check_files(&root),
        Task::Codegen { check: false } => codegen::write_files(&root),
        Task::Schemas(task) => schemas::run_task(&root, task),
        Task::Bench { suites } => run_benchmarks(&root, &suites),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run_benchmarks(root: &Path, suites: &[String]) -> Result<ExitCode> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--release", "--"]).args(suites).current_dir(root.join("bench"));
    Ok(if cargo.status()?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
