//! Finds the YAML and JSON files of a directory tree.

use std::collections::{HashSet, VecDeque};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::{DirEntry, WalkBuilder};

use crate::{Error, Result};

/// Selects the entries that a directory walk skips.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WalkMode {
    /// Skips names that start with a dot. `.gitignore` has no effect, because downloaded schemas
    /// are often not under version control.
    Schemas,
    /// Skips `.git` and the entries that a `.gitignore` excludes. Reads other dot directories.
    Repository,
}

/// Returns the YAML and JSON files under the directory `path`, sorted, or else `path` itself.
///
/// # Errors
///
/// Returns the first error of [`walk_data_files`]. Also fails if the directory has no such file.
pub fn find_data_files(path: &Path, mode: WalkMode) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    match walk_data_files(path, mode) {
        DirectoryListing { mut errors, .. } if !errors.is_empty() => Err(errors.swap_remove(0)),
        DirectoryListing { files, .. } if files.is_empty() => {
            Err(Error::new(format!("there is no .yaml, .yml or .json file in {}", path.display())))
        }
        DirectoryListing { files, .. } => Ok(files),
    }
}

/// The result of [`walk_data_files`].
#[derive(Debug)]
pub struct DirectoryListing {
    /// The YAML and JSON files, sorted.
    pub files: Vec<PathBuf>,
    /// The directories, YAML files and JSON files that a `.gitignore` excludes, sorted.
    pub ignored: Vec<PathBuf>,
    /// One error for each dangling symbolic link and each unreadable directory.
    pub errors: Vec<Error>,
}

/// Lists the YAML and JSON files under `directory`.
///
/// Symbolic links are followed. Each directory is read once, through a path without links if it
/// has one, so a cycle of links terminates.
pub fn walk_data_files(directory: &Path, mode: WalkMode) -> DirectoryListing {
    let (mut files, mut directories, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let visited = VisitedDirectories::default();
    let mut roots = VecDeque::from([directory.to_owned()]);
    while let Some(root) = roots.pop_front() {
        if !visited.insert(&root) {
            continue;
        }
        for entry in create_walk(&root, mode, visited.clone()) {
            let entry = entry.map_err(|error| Error::with_file(root.display(), &error));
            match entry.and_then(classify_entry) {
                Ok(Entry::DataFile(file)) => files.push(file),
                Ok(Entry::LinkedDirectory(link)) => roots.push_back(link),
                Ok(Entry::Directory(path)) => directories.push(path),
                Ok(Entry::Other) => {}
                Err(error) => errors.push(error),
            }
        }
    }
    files.sort();
    directories.sort();
    let ignored =
        if mode == WalkMode::Repository { find_ignored(&directories, &files) } else { Vec::new() };
    DirectoryListing { files, ignored, errors }
}

/// Returns the children of `directories` that the walk omitted, which `ignore` does not report.
fn find_ignored(directories: &[PathBuf], files: &[PathBuf]) -> Vec<PathBuf> {
    let children = directories.iter().flat_map(std::fs::read_dir).flatten().flatten();
    let mut ignored = Vec::from_iter(children.filter_map(|child| {
        let (path, file_type) = (child.path(), child.file_type().ok()?);
        let visited = match file_type.is_dir() {
            true if child.file_name() != ".git" => directories,
            false if file_type.is_file() && has_data_extension(&path) => files,
            _ => return None,
        };
        visited.binary_search(&path).is_err().then_some(path)
    }));
    ignored.sort();
    ignored
}

fn has_data_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"].iter().any(|expected| extension.eq_ignore_ascii_case(expected))
}

/// A set of canonical paths, shared with the walk's filter.
#[derive(Clone, Default)]
struct VisitedDirectories(Arc<Mutex<HashSet<PathBuf>>>);

impl VisitedDirectories {
    /// Adds `directory`, and returns whether it was absent.
    fn insert(&self, directory: &Path) -> bool {
        let canonical = directory.canonicalize().unwrap_or_else(|_| directory.to_owned());
        self.0.lock().is_ok_and(|mut visited| visited.insert(canonical))
    }
}

/// The walk does not follow links: it would report a dangling one before it applies `.gitignore`.
fn create_walk(root: &Path, mode: WalkMode, visited: VisitedDirectories) -> ignore::Walk {
    let uses_gitignore = mode == WalkMode::Repository;
    let is_in_repository = uses_gitignore
        && root
            .canonicalize()
            .is_ok_and(|root| root.ancestors().any(|directory| directory.join(".git").exists()));
    WalkBuilder::new(root)
        .standard_filters(false)
        .git_ignore(uses_gitignore)
        // The `.gitignore` files of ancestors apply only up to the root of a repository.
        .parents(is_in_repository)
        .require_git(is_in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            let is_directory = entry.file_type().is_some_and(|file_type| file_type.is_dir());
            !is_excluded(entry, mode) && (!is_directory || visited.insert(entry.path()))
        })
        .build()
}

fn is_excluded(entry: &DirEntry, mode: WalkMode) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    match mode {
        WalkMode::Schemas => name.starts_with(b"."),
        // Emacs locks an open file with a dangling link named `.#FILE`.
        WalkMode::Repository => name == b".git" || name.starts_with(b".#"),
    }
}

enum Entry {
    DataFile(PathBuf),
    Directory(PathBuf),
    LinkedDirectory(PathBuf),
    Other,
}

fn classify_entry(entry: DirEntry) -> Result<Entry> {
    let file_type = entry.file_type().filter(|file_type| entry.depth() > 0 && !file_type.is_dir());
    let Some(mut file_type) = file_type else { return Ok(Entry::Directory(entry.into_path())) };
    let path = entry.into_path();
    if file_type.is_symlink() {
        file_type = path.metadata().map_err(|error| create_link_error(&path, &error))?.file_type();
        if file_type.is_dir() {
            return Ok(Entry::LinkedDirectory(path));
        }
    }
    let is_data_file = file_type.is_file() && has_data_extension(&path);
    Ok(if is_data_file { Entry::DataFile(path) } else { Entry::Other })
}

fn create_link_error(link: &Path, error: &std::io::Error) -> Error {
    let message = match error.kind() {
        ErrorKind::NotFound => "dangling symbolic link: its target does not exist".to_owned(),
        _ => format!("cannot follow the symbolic link: {error}"),
    };
    Error::with_file(link.display(), &message)
}
