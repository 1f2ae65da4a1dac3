//! Running commands, and the temporary crates whose builds are timed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::get_repository_root;

pub fn create_cargo_command(directory: &Path, arguments: &[&str]) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--quiet").args(arguments).current_dir(directory).env_remove("CARGO_TARGET_DIR");
    cargo
}

/// Returns the standard output of a command, which must succeed.
pub fn capture_output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Returns the seconds that a command takes. It must succeed.
pub fn measure_time(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    capture_output(command.stdout(Stdio::null()))?;
    Ok(start.elapsed().as_secs_f64())
}

/// Returns the seconds and the peak memory of a command and its children. It needs GNU time.
pub fn measure_time_and_memory(command: &Command) -> Result<[f64; 2]> {
    let file = create_work_directory("time")?.join("kilobytes");
    let mut timed = Command::new("time");
    timed
        .args(["--format=%M", "--output"])
        .arg(&file)
        .arg(command.get_program())
        .args(command.get_args());
    timed
        .current_dir(command.get_current_dir().unwrap_or(Path::new(".")))
        .env_remove("CARGO_TARGET_DIR");
    Ok([measure_time(&mut timed)?, fs::read_to_string(file)?.trim().parse::<f64>()? * 1024.0])
}

/// Returns a directory that persists between runs.
pub fn create_work_directory(name: &str) -> Result<PathBuf> {
    let directory = get_repository_root().join("target/bench").join(name);
    fs::create_dir_all(&directory)?;
    Ok(directory)
}

/// Builds the CLI for release and returns its path.
pub fn build_cli() -> Result<PathBuf> {
    capture_output(&mut create_cargo_command(
        &get_repository_root(),
        &["build", "--release", "--package", "kubesmith-cli"],
    ))?;
    Ok(get_repository_root().join("target/release/kubesmith"))
}

/// The repository's last commit as a dependency. Cargo builds a path dependency incrementally and
/// with lints, and the baseline, like any crate from a registry, without.
pub fn format_git_source() -> String {
    format!("git = \"file://{}\"", get_repository_root().display())
}

/// Returns the manifest line for kubesmith with only `features`.
pub fn format_dependency(features: &[&str]) -> String {
    let source = format_git_source();
    format!("kubesmith = {{ {source}, default-features = false, features = {features:?} }}")
}

const CONFIG: &str = ".cargo/config.toml";

/// A crate called `program`.
pub struct Project(pub PathBuf);

impl Project {
    /// `manifest` is what follows `[dependencies]`.
    pub fn new(name: &str, manifest: &str, main: &str) -> Result<Self> {
        let project = Self(create_work_directory(name)?);
        let package =
            "[package]\nname = \"program\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
        for directory in ["src", ".cargo"] {
            fs::create_dir_all(project.0.join(directory))?;
        }
        fs::write(project.0.join("Cargo.toml"), format!("{package}\n{manifest}\n"))?;
        fs::write(project.0.join(CONFIG), "")?;
        project.write_main(main)?;
        capture_output(&mut project.create_command(&["update"]))?;
        capture_output(&mut project.create_command(&["fetch"]))?;
        Ok(project)
    }

    /// Takes our crates as packages, which is how the baseline is distributed. Of a git dependency, cargo walks
    /// the whole checkout on every run.
    pub fn use_packages(self) -> Result<Self> {
        capture_output(&mut self.create_command(&["vendor"]))?;
        for package in fs::read_dir(self.0.join("vendor"))? {
            let package = package?;
            if !package.file_name().to_string_lossy().starts_with("kubesmith") {
                fs::remove_dir_all(package.path())?;
            }
        }
        let config = format!(
            "source.checkout = {{ {}, replace-with = \"packages\" }}\nsource.packages.directory = \"vendor\"\n",
            format_git_source()
        );
        fs::write(self.0.join(CONFIG), config)?;
        Ok(self)
    }

    pub fn write_main(&self, text: &str) -> Result<()> {
        Ok(fs::write(self.0.join("src/main.rs"), text)?)
    }

    pub fn create_command(&self, arguments: &[&str]) -> Command {
        create_cargo_command(&self.0, arguments)
    }

    pub fn build(&self, profile: &str) -> Result<f64> {
        measure_time(&mut self.create_command(&["build", "--profile", profile]))
    }

    /// Returns the seconds of a build of all packages, third-party ones included.
    pub fn measure_clean_build(&self, profile: &str) -> Result<f64> {
        self.clean(profile, &[])?;
        self.build(profile)
    }

    /// Deletes the builds of some packages, or of all if none is named.
    pub fn clean(&self, profile: &str, packages: &[&str]) -> Result<()> {
        let mut clean = self.create_command(&["clean", "--profile", profile]);
        capture_output(clean.args(packages.iter().flat_map(|package| ["--package", package])))
            .map(drop)
    }
}
