//! A user's crate, which depends on the last commit by a git URL.

use kubesmith_tests::{TempCrate, git_dependency, kubectl, read_code_blocks, run, write};

#[test]
#[ignore = "needs a server"]
fn the_readmes_example_builds_outside_and_the_server_accepts_its_output() {
    let scratch =
        TempCrate::new(&format!("kubesmith = {{ {}, features = [\"yaml\"] }}", git_dependency()));
    write(scratch.path("src/main.rs"), &read_code_blocks("README.md", "rust")[0]);
    let created = run(
        &mut kubectl(&["create", "--validate=strict", "--dry-run=server", "-o=name", "-f", "-"]),
        &scratch.cargo(&["run", "--release"]),
    );
    assert_eq!(created.assert_exit_code(0), "deployment.apps/web\n");
}
