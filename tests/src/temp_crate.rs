//! Crates outside the checkout, as a user would have them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::{get_repository_root, read, write};

/// `kubesmith` as it is in the working tree.
pub fn path_dependency(features: &[&str]) -> String {
    format!(
        "kubesmith = {{ path = {:?}, default-features = false, features = {features:?} }}",
        get_repository_root().join("generated")
    )
}

/// Returns a git source, for the inside of a dependency's braces, that has the working tree.
pub fn git_dependency() -> String {
    format!("git = {:?}", get_working_tree_url())
}

/// Returns the URL of a git repository whose only commit has the working tree.
pub fn get_working_tree_url() -> String {
    static REPOSITORY: LazyLock<PathBuf> = LazyLock::new(commit_working_tree);
    format!("file://{}", REPOSITORY.display())
}

/// Commits the working tree to a repository below `target`, and returns its path. The commit's hash
/// depends only on the files, so cargo reuses its builds.
fn commit_working_tree() -> PathBuf {
    let git_directory = get_repository_root().join("target/working-tree.git");
    let run_git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=kubesmith", "-c", "user.email=", "-c", "commit.gpgSign=false"])
            .args(arguments)
            .current_dir(get_repository_root())
            .env_remove("GIT_INDEX_FILE")
            .env("GIT_DIR", &git_directory)
            .env("GIT_WORK_TREE", get_repository_root())
            .envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "@0 +0000")));
        crate::run(&mut git, "").assert_exit_code(0).trim().to_owned()
    };
    std::fs::create_dir_all(&git_directory).unwrap();
    run_git(&["init", "--quiet"]);
    run_git(&["add", "--all"]);
    let commit = run_git(&["commit-tree", "-m", "Working tree", &run_git(&["write-tree"])]);
    run_git(&["update-ref", "HEAD", &commit]);
    git_directory
}

/// Cargo in a directory. All such builds share one target directory, so each dependency is built once.
pub fn cargo(directory: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .arg("--quiet")
        .args(arguments)
        .current_dir(directory)
        .env("CARGO_TARGET_DIR", get_repository_root().join("target/outside"));
    cargo
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0")
        .env("RUSTDOCFLAGS", "-D warnings");
    cargo
}

/// A crate in a temporary directory.
pub struct TempCrate {
    directory: tempfile::TempDir,
    /// They share a target directory, in which each would overwrite the others' program.
    _lock: MutexGuard<'static, ()>,
}

impl TempCrate {
    /// `manifest` is what follows `[dependencies]`.
    pub fn new(manifest: &str) -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        let scratch = Self {
            _lock: LOCK.lock().unwrap_or_else(PoisonError::into_inner),
            directory: tempfile::tempdir().unwrap(),
        };
        write(
            scratch.path("Cargo.toml"),
            format!(
                "[package]\nname = \"scratch\"\nedition = \"2024\"\n[dependencies]\n{manifest}\n"
            ),
        );
        scratch
    }

    /// With the third-party dependencies of the package `example` and the versions of the operator
    /// example's lock file, so that they are compiled once. `manifest` follows those dependencies.
    pub fn with_example_dependencies(example: &str, manifest: &str) -> Self {
        let examples = get_repository_root().join("examples");
        let example_manifest = read(examples.join(example).join("Cargo.toml"));
        let lines = example_manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
        let dependencies = lines
            .take_while(|line| !line.is_empty())
            .filter(|line| !line.contains("path =") && !line.contains("workspace ="));
        let temp_crate =
            Self::new(&format!("{}\n{manifest}", Vec::from_iter(dependencies).join("\n")));
        write(temp_crate.path("Cargo.lock"), read(examples.join("operator/Cargo.lock")));
        temp_crate
    }

    /// With the dependencies of `examples/in-place` and `kubesmith-kube`, from the last commit.
    pub fn with_compat_crate() -> Self {
        let git = git_dependency();
        let manifest = format!(
            "kubesmith = {{ {git} }}\nkubesmith-kube = {{ {git} }}\n\
             [patch.crates-io]\nk8s-openapi = {{ {git} }}"
        );
        Self::with_example_dependencies("in-place", &manifest)
    }

    /// A path in the crate.
    pub fn path(&self, path: &str) -> PathBuf {
        self.directory.path().join(path)
    }

    /// Runs cargo, which must succeed, and returns its output.
    #[track_caller]
    pub fn cargo(&self, arguments: &[&str]) -> String {
        crate::run(&mut cargo(self.directory.path(), arguments), "").assert_exit_code(0)
    }
}
