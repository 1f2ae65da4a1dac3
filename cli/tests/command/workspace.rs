//! A temporary directory in which the CLI runs.

use std::path::PathBuf;

use kubesmith_tests::{CommandOutput, run, write};
use serde_json::Value;
use tempfile::TempDir;

pub const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n";

/// Has one error, at `dta` on line 4.
pub const INVALID_CONFIG_MAP: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\ndta: {}\n";

pub struct Workspace(TempDir);

impl Workspace {
    /// Creates a directory from pairs of a relative path and its text.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| write(workspace.get_path(path), text));
        workspace
    }

    pub fn get_path(&self, relative_path: &str) -> PathBuf {
        self.0.path().join(relative_path)
    }

    pub fn run(&self, arguments: &[&str]) -> CommandOutput {
        run(crate::command(arguments).current_dir(self.0.path()), "")
    }

    /// Returns the JSON report of `validate`, which must exit with `expected_code`.
    #[track_caller]
    pub fn validate(&self, arguments: &[&str], expected_code: i32) -> Value {
        let output = self.run(&[&["validate", "-o=json"], arguments].concat());
        serde_json::from_str(&output.assert_exit_code(expected_code)).unwrap()
    }
}

/// Formats each element of the JSON array `items` as its values under `keys`, joined by spaces.
pub fn format_items(items: &Value, keys: &[&str]) -> Vec<String> {
    let format_value = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let format_item =
        |item: &Value| Vec::from_iter(keys.iter().map(|key| format_value(&item[key]))).join(" ");
    items.as_array().unwrap().iter().map(format_item).collect()
}
