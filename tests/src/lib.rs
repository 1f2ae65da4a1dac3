//! What the tests of all packages share. Every helper panics on failure.

mod arbitrary;
mod server;
mod temp_crate;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub use arbitrary::{generate_arbitrary_value, generate_edge_case_string};
pub use server::{Server, kubectl};
pub use temp_crate::{TempCrate, cargo, get_working_tree_url, git_dependency, path_dependency};

/// The manual's examples are compiled and run.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal),*) => {$(#[doc = include_str!($path)] mod $name {})*};
    }
    pages!(
        readme: "../../README.md",
        types: "../../docs/types.md",
        builders: "../../docs/builders.md",
        releases: "../../docs/releases.md",
        yaml: "../../docs/yaml.md",
        validation: "../../docs/validation.md",
        apply: "../../docs/apply.md",
        compat: "../../docs/compat.md",
        options: "../../docs/options.md"
    );
}

/// The root of the repository.
pub fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

/// A file or directory of `tests/cases`.
pub fn get_case_path(path: &str) -> PathBuf {
    get_repository_root().join("tests/cases").join(path)
}

/// A path relative to the corpus, which is not part of the repository.
pub fn get_corpus_path(path: &str) -> PathBuf {
    let corpus = std::env::var_os("KUBESMITH_CORPUS")
        .expect("KUBESMITH_CORPUS must name the corpus directory");
    get_repository_root()
        .join(corpus)
        .join(path)
        .canonicalize()
        .unwrap_or_else(|error| panic!("{path} in the corpus: {error}"))
}

/// The text of a file.
pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

/// Writes a file, and makes its directory.
pub fn write(path: impl AsRef<Path>, text: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

/// The value of a JSON file.
pub fn read_json(path: impl AsRef<Path>) -> Value {
    serde_json::from_str(&read(path)).unwrap()
}

/// The objects of a YAML or JSON stream.
pub fn parse_objects(text: &str) -> Vec<Value> {
    kubesmith_runtime::yaml::from_str_all(text).unwrap()
}

/// The files under a directory whose names end so, sorted. There must be some.
pub fn list_files(directory: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(&directory)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files: Vec<PathBuf> =
        all.filter(|path| path.is_file() && path.to_string_lossy().ends_with(ending)).collect();
    assert!(!files.is_empty(), "no {ending} in {}", directory.as_ref().display());
    files
}

/// The fenced blocks of one language in a Markdown file.
pub fn read_code_blocks(path: impl AsRef<Path>, language: &str) -> Vec<String> {
    let text = read(get_repository_root().join(path));
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

/// A value without the keys whose value is null, which the types read as unset.
pub fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        scalar => scalar,
    }
}

/// The JSON pointer of every value in a document, with the value.
pub fn list_pointers(value: &Value) -> Vec<(String, &Value)> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (key.replace('~', "~0").replace('/', "~1"), value))
            .collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(step, child)| {
        list_pointers(child).into_iter().map(move |(rest, value)| (format!("/{step}{rest}"), value))
    });
    [(String::new(), value)].into_iter().chain(below).collect()
}

/// Fails with the first place at which two documents differ.
#[track_caller]
pub fn assert_same(actual: &Value, expected: &Value, label: impl std::fmt::Display) {
    if actual == expected {
        return;
    }
    let all = list_pointers(actual)
        .into_iter()
        .chain(list_pointers(expected))
        .map(|(pointer, _)| pointer);
    let differing = all.filter(|pointer| actual.pointer(pointer) != expected.pointer(pointer));
    if let Some(pointer) = differing.max_by_key(|pointer| pointer.matches('/').count()) {
        panic!(
            "{label}: at {pointer:?} is {:?}, expected {:?}",
            actual.pointer(&pointer),
            expected.pointer(&pointer)
        );
    }
}

/// How a command ended.
pub struct CommandOutput {
    /// Its exit status.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

impl CommandOutput {
    /// The standard output of a command that must have ended with this status.
    #[track_caller]
    pub fn assert_exit_code(self, code: i32) -> String {
        assert_eq!(
            self.code,
            Some(code),
            "{}\n{}",
            &self.stdout[..self.stdout.floor_char_boundary(6000)],
            &self.stderr[..self.stderr.floor_char_boundary(6000)]
        );
        self.stdout
    }
}

/// Runs a command with this text as its standard input.
pub fn run(command: &mut Command, input: &str) -> CommandOutput {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), input);
    let Output { status, stdout, stderr } = command
        .stdin(file.reopen().unwrap())
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    CommandOutput {
        code: status.code(),
        stdout: String::from_utf8(stdout).unwrap(),
        stderr: String::from_utf8_lossy(&stderr).into_owned(),
    }
}

/// Calls `check_input` with each UTF-8 file that `fuzz/run` starts from.
pub fn replay_fuzz_seeds(check_input: fn(&str)) {
    let seeds = list_files(get_repository_root().join("fuzz/seeds"), "");
    for path in seeds.into_iter().chain(list_files(get_case_path(""), "")) {
        if let Ok(text) = std::fs::read_to_string(&path) {
            let result = std::panic::catch_unwind(|| check_input(&text));
            assert!(result.is_ok(), "the check panicked on {}", path.display());
        }
    }
}
