//! `kubesmith generate`, and the library behind it.

mod inputs;
mod library;
mod output_directory;
mod sharing;

use std::path::Path;

use kubesmith_codegen::{Generator, Output};
use kubesmith_tests::{CommandOutput, list_files, read};

use crate::kubesmith;

fn run_generate(output_directory: &Path, flags: &[&str], input: &str) -> CommandOutput {
    let arguments = ["generate", "-", "--out", output_directory.to_str().unwrap()];
    kubesmith(&[&arguments, flags].concat(), input)
}

/// Returns the relative path and the text of every file under `directory`.
fn read_tree(directory: &Path) -> Vec<(String, String)> {
    list_files(directory, "")
        .into_iter()
        .map(|path| (path.strip_prefix(directory).unwrap().display().to_string(), read(&path)))
        .collect()
}

/// Generates Rust from `input`, and concatenates the files whose path starts with `prefix`.
fn generate_rust(input: impl ToString, prefix: &str) -> String {
    let generator = Generator::new().add_text("input", input.to_string());
    let generated = generator.outputs([Output::Rust]).generate().unwrap();
    generated
        .get_files()
        .filter(|(path, _)| path.starts_with(prefix))
        .map(|(_, text)| text)
        .collect()
}

#[track_caller]
fn assert_contains(text: &str, expected_parts: &[&str]) {
    let declarations = text.lines().filter(|line| !line.contains("fn ") && line.contains("pub "));
    let declarations = Vec::from_iter(declarations).join("\n");
    for expected in expected_parts {
        let shown = if declarations.is_empty() { text } else { &declarations };
        assert!(text.contains(expected), "expected {expected:?} in:\n{shown}");
    }
}
