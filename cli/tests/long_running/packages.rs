//! The output of `cargo package`.

use std::process::Command;

use kubesmith_tests::{cargo, get_repository_root, run, write};

use crate::support::install::install_and_run;

const PACKAGES: [&str; 9] = [
    "kubesmith-catalog",
    "kubesmith-runtime",
    "kubesmith-codegen",
    "kubesmith-base",
    "kubesmith-workloads",
    "kubesmith-cluster",
    "kubesmith",
    "kubesmith-validator",
    "kubesmith-cli",
];

#[test]
#[ignore = "builds the command again"]
fn packages_fit_size_limit_and_install() {
    let directory = tempfile::tempdir().unwrap();
    // Cargo would take the packages that it verified last time for the same ones.
    let mut package = cargo(&get_repository_root(), &["package", "--locked", "--allow-dirty"]);
    package.arg("--target-dir").arg(directory.path().join("target"));
    run(package.args(PACKAGES.map(|name| format!("--package={name}"))), "").assert_exit_code(0);
    let mut patches = "[patch.crates-io]\n".to_owned();
    let unpacked = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in PACKAGES {
        let archive = directory.path().join(format!("target/package/{}.crate", unpacked(name)));
        assert!(archive.metadata().unwrap().len() < 10_000_000, "{name}");
        run(Command::new("tar").arg("-xmf").arg(archive).current_dir(directory.path()), "")
            .assert_exit_code(0);
        patches += &format!("{name} = {{ path = {:?} }}\n", unpacked(name));
    }
    // The packages need each other, and are not published.
    write(directory.path().join(".cargo/config.toml"), patches);
    install_and_run(directory.path(), &["--path", &unpacked("kubesmith-cli")]);
}
