//! A root module in a temporary directory, whose provider connects to the test server.

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use kubesmith_tests::{
    CommandOutput, get_repository_root, kubectl, list_files, parse_objects, read, run, write,
};
use serde_json::Value;

/// The provider as users usually declare it.
const PROVIDER: &str = r#"terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}

provider "kubernetes" {
  config_path = "kubeconfig"
}
"#;

pub struct Configuration(tempfile::TempDir);

impl Configuration {
    pub fn without_modules() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Creates a root with `main` and a copy of the built-in modules under `terraform/`.
    pub fn new(main: &str) -> Self {
        let (configuration, generated) =
            (Self::without_modules(), get_repository_root().join("generated"));
        for file in list_files(generated.join("terraform"), ".tf") {
            write(configuration.0.path().join(file.strip_prefix(&generated).unwrap()), read(&file));
        }
        let kubeconfig = run(&mut kubectl(&["config", "view", "--raw"]), "").assert_exit_code(0);
        write(configuration.get_path("kubeconfig"), kubeconfig);
        write(configuration.get_path("provider.tf"), PROVIDER);
        configuration.set_main(main);
        configuration
    }

    pub fn get_path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn set_main(&self, main: &str) {
        write(self.get_path("main.tf"), main);
        let plugins =
            std::env::var("KUBESMITH_TOFU_PLUGINS").expect("run this test under tools/with-tofu");
        self.run_tofu(&["init", "-plugin-dir", &plugins]).assert_exit_code(0);
    }

    /// A module that ignored the root's `provider` block would fail on this `KUBE_CONFIG_PATH`.
    pub fn run_tofu(&self, arguments: &[&str]) -> CommandOutput {
        run(
            Command::new("tofu")
                .args(arguments)
                .env("KUBE_CONFIG_PATH", self.get_path("missing-kubeconfig"))
                .env("TF_CLI_ARGS", "-no-color")
                .env_remove("TF_CLI_CONFIG_FILE")
                .current_dir(self.0.path()),
            "",
        )
    }

    /// Applies, and returns the standard output.
    #[track_caller]
    pub fn apply(&self) -> String {
        let output = self.run_tofu(&["apply", "-auto-approve"]);
        assert_eq!(output.code, Some(0), "{:.4000}", output.stderr);
        output.stdout
    }

    /// Like [`Self::apply`], and checks that the next plan is empty.
    #[track_caller]
    pub fn apply_and_plan(&self) -> String {
        let stdout = self.apply();
        self.run_tofu(&["plan", "-detailed-exitcode"]).assert_exit_code(0);
        stdout
    }
}

/// Serializes the tests that create cluster-scoped objects with an effect on other objects.
pub fn lock_cluster_state() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn get_object(namespace: &str, resource: &str) -> Value {
    parse_objects(
        &run(&mut kubectl(&["get", resource, "--namespace", namespace, "-o=json"]), "")
            .assert_exit_code(0),
    )
    .remove(0)
}
