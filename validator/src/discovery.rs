//! Expands directories into files, and decides from paths which files to skip.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use kubesmith_codegen::{Error, Result, WalkMode, find_data_files, walk_data_files};

use crate::input::Input;
use crate::kustomization::{self, KustomizationIndex};
use crate::report::SkipReason;

/// Glob patterns that select files to skip in directories.
#[derive(Clone)]
pub struct Exclusion {
    matcher: Gitignore,
    base_directory: PathBuf,
}

impl Exclusion {
    /// Compiles `patterns`, which have the syntax of `.gitignore`. A pattern with a slash is
    /// relative to `base_directory`.
    ///
    /// # Errors
    ///
    /// Fails if a pattern is malformed, or `base_directory` does not exist.
    pub fn new(base_directory: &Path, patterns: &[String]) -> Result<Self> {
        let create_error =
            |error: ignore::Error| Error::new(format!("invalid exclude pattern: {error}"));
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
            builder.add_line(None, anchored.as_ref().unwrap_or(pattern)).map_err(create_error)?;
        }
        Ok(Self {
            matcher: builder.build().map_err(create_error)?,
            base_directory: base_directory
                .canonicalize()
                .map_err(|error| Error::with_file(base_directory.display(), &error))?,
        })
    }

    fn matches_file(&self, absolute_path: &Path) -> bool {
        absolute_path.strip_prefix(&self.base_directory).is_ok_and(|relative_path| {
            self.matcher.matched_path_or_any_parents(relative_path, false).is_ignore()
        })
    }
}

/// One element of the expanded inputs.
pub(crate) enum FileEntry {
    /// The user named it, so it is never skipped.
    Named(Input),
    /// A directory contains it, so its content decides.
    Discovered(PathBuf),
    Skipped(PathBuf, SkipReason),
    Failed(Box<Error>),
}

/// The files of all inputs, in order.
#[derive(Default)]
pub(crate) struct FileList {
    pub entries: Vec<FileEntry>,
    pub kustomizations: KustomizationIndex,
}

impl FileList {
    /// Lists `inputs`, and treats each file of a directory as if the user had named it.
    pub fn list_all(inputs: &[Input]) -> Self {
        Self::expand(inputs, |list, directory| {
            match find_data_files(directory, WalkMode::Schemas) {
                Ok(files) => {
                    list.entries.extend(files.into_iter().map(Input::Path).map(FileEntry::Named))
                }
                Err(error) => list.entries.push(FileEntry::Failed(error.into())),
            }
        })
    }

    /// Lists `inputs`, and treats each directory as a part of a repository.
    pub fn discover(inputs: &[Input], exclusions: &[Exclusion]) -> Self {
        let mut list =
            Self::expand(inputs, |list, directory| list.add_directory(directory, exclusions));
        if !list.kustomizations.is_empty() {
            list.skip_kustomize_files();
        }
        list
    }

    fn expand(inputs: &[Input], add_directory: impl Fn(&mut Self, &Path)) -> Self {
        let mut list = Self::default();
        for input in inputs {
            match input {
                Input::Path(path) if path.is_dir() => add_directory(&mut list, path),
                // Files are read twice, which a pipe does not allow.
                Input::Path(path) if !path.is_file() => list.entries.push(match input.read() {
                    Ok(source) => FileEntry::Named(Input::Text(source)),
                    Err(error) => FileEntry::Failed(error.into()),
                }),
                _ => list.entries.push(FileEntry::Named(input.clone())),
            }
        }
        list
    }

    fn add_directory(&mut self, directory: &Path, exclusions: &[Exclusion]) {
        let canonical_directory = directory.canonicalize().unwrap_or_else(|_| directory.to_owned());
        let is_excluded = |file: &Path| {
            let get_path =
                || canonical_directory.join(file.strip_prefix(directory).unwrap_or(file));
            exclusions.iter().any(|exclusion| exclusion.matches_file(&get_path()))
        };
        let listing = walk_data_files(directory, WalkMode::Repository);
        self.add_kustomizations(&canonical_directory, &listing.files);
        self.entries.reserve(listing.files.len());
        self.entries.extend(listing.files.into_iter().map(|file| match is_excluded(&file) {
            true => FileEntry::Skipped(file, SkipReason::Excluded),
            false => FileEntry::Discovered(file),
        }));
        let ignored = listing.ignored.into_iter();
        self.entries.extend(ignored.map(|path| FileEntry::Skipped(path, SkipReason::Gitignore)));
        self.entries.extend(listing.errors.into_iter().map(|error| {
            match error.file.as_ref().map(PathBuf::from).filter(|file| is_excluded(file)) {
                Some(file) => FileEntry::Skipped(file, SkipReason::Excluded),
                None => FileEntry::Failed(error.into()),
            }
        }));
    }

    /// Reads the kustomizations beside `files`, and those above `directory`, which may list patches
    /// in it.
    fn add_kustomizations(&mut self, directory: &Path, files: &[PathBuf]) {
        let parents = files.iter().filter_map(|file| file.parent());
        for directory in HashSet::<&Path>::from_iter(parents.chain(directory.ancestors())) {
            for name in kustomization::FILE_NAMES {
                self.kustomizations.add_file(&directory.join(name));
            }
        }
    }

    fn skip_kustomize_files(&mut self) {
        for entry in &mut self.entries {
            let FileEntry::Discovered(file) = entry else { continue };
            let reason = match file.canonicalize() {
                Ok(file) if self.kustomizations.is_kustomization(&file) => {
                    SkipReason::Kustomization
                }
                Ok(file) if self.kustomizations.is_patch(&file) => SkipReason::Patch,
                _ => continue,
            };
            *entry = FileEntry::Skipped(std::mem::take(file), reason);
        }
    }
}
