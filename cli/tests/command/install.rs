//! The command as users install it.

use crate::support::install::install_and_run;

#[test]
#[ignore = "builds the command again"]
fn cli_installs_from_git_url() {
    let url = kubesmith_tests::get_working_tree_url();
    install_and_run(
        tempfile::tempdir().unwrap().path(),
        &["--locked", "--git", &url, "kubesmith-cli"],
    );
}
