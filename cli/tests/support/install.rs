//! Installs the command with Cargo.

use std::path::Path;
use std::process::Command;

use kubesmith_tests::{cargo, get_case_path, read, run};

pub fn install_and_run(directory: &Path, source: &[&str]) {
    run(cargo(directory, &["install", "--debug", "--force", "--root=."]).args(source), "")
        .assert_exit_code(0);
    let mut generate = Command::new(directory.join("bin/kubesmith"));
    run(
        generate.args(["generate", "-", "--out=out"]).current_dir(directory),
        &read(get_case_path("crd/no-spec.yaml")),
    )
    .assert_exit_code(0);
    assert!(
        read(directory.join("out/options/example_com/v1/profile.md")).contains("metadata . labels")
    );
}
