//! The `kubesmith` command.

use std::path::PathBuf;
use std::process::Command;

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kubesmith"));
    command.args(arguments).current_dir(kubesmith_tests::get_case_path(""));
    command
}

/// The command with `--crds` for each of these files.
pub fn command_with_crds(arguments: &[&str], crds: &[PathBuf]) -> Command {
    let mut command = command(arguments);
    command.args(crds.iter().flat_map(|crd| ["--crds".as_ref(), crd.as_os_str()]));
    command
}
