//! Writes new files to a staging directory, then renames them to their final paths.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{has_marker, read_contained_file};
use crate::{Error, Files, Result};

/// The name is fixed, so that a run finds and removes the directory of an interrupted one.
pub(super) const STAGING_DIRECTORY: &str = ".kubesmith-staging";

/// A directory of new files, which is removed on drop.
pub(super) struct StagingDirectory {
    path: PathBuf,
    /// The final path of each staged file. A staged file is named after its index here.
    destinations: Vec<PathBuf>,
}

impl StagingDirectory {
    /// Stages `files`, each a path relative to `root` with its text, and creates their directories.
    pub fn create(root: &Path, files: &[(&str, &str)]) -> Result<Self> {
        let destinations = files.iter().map(|(path, _)| root.join(path)).collect();
        let staging = Self { path: root.join(STAGING_DIRECTORY), destinations };
        let _ = fs::remove_dir_all(&staging.path);
        create_writable_directory(root)?;
        fs::create_dir(&staging.path).map_err(|error| create_error(&staging.path, &error))?;
        files.par_iter().enumerate().try_for_each(|(index, (_, text))| {
            fs::write(staging.get_staged_path(index), text)
                .map_err(|error| create_error(&staging.destinations[index], &error))
        })?;
        let directories = staging.destinations.iter().filter_map(|path| path.parent());
        BTreeSet::from_iter(directories).into_iter().try_for_each(create_writable_directory)?;
        Ok(staging)
    }

    /// Renames the staged files, in the order in which they were passed to [`Self::create`].
    pub fn commit(self) -> Result<()> {
        self.destinations.iter().enumerate().try_for_each(|(index, destination)| {
            fs::rename(self.get_staged_path(index), destination)
                .map_err(|error| create_error(destination, &error))
        })
    }

    fn get_staged_path(&self, index: usize) -> PathBuf {
        self.path.join(format!("{index}.tmp"))
    }
}

impl Drop for StagingDirectory {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// Creates `directory` if it is absent, and waits for an exclusive lock on it, so that two runs
/// do not interleave. Returns the lock, or `None` if the platform cannot lock a directory.
///
/// # Errors
///
/// Fails if `directory` cannot be created.
pub fn lock_directory(directory: &Path) -> Result<Option<File>> {
    fs::create_dir_all(directory).map_err(|error| create_error(directory, &error))?;
    Ok(File::open(directory).ok().filter(|handle| handle.lock().is_ok()))
}

/// Returns what interrupted runs left: the staging directory, and the files `.tmpXXXXXX` that
/// kubesmith 0.1.0 staged in the directories of `files` and `obsolete_files`.
pub(super) fn find_temporary_files(
    root: &Path,
    files: &Files,
    obsolete_files: &[String],
) -> Vec<String> {
    let paths = files.keys().chain(obsolete_files);
    let directories = paths.map(|path| &path[..path.rfind('/').map_or(0, |offset| offset + 1)]);
    let mut temporary_files = BTreeSet::new();
    for directory in BTreeSet::from_iter(directories) {
        let entries = fs::read_dir(root.join(directory)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let candidates = names.filter(|name| name.len() == 10 && name.starts_with(".tmp"));
        temporary_files.extend(candidates.map(|name| format!("{directory}{name}")).filter(
            |path| {
                read_contained_file(root, path)
                    .is_some_and(|text| text.is_empty() || has_marker(&text))
            },
        ));
    }
    if root.join(STAGING_DIRECTORY).is_dir() {
        temporary_files.insert(STAGING_DIRECTORY.to_owned());
    }
    temporary_files.into_iter().collect()
}

/// A read-only directory must be an error now: a rename that fails later leaves partial output.
fn create_writable_directory(directory: &Path) -> Result<()> {
    let metadata = fs::create_dir_all(directory).and_then(|()| directory.join(".").metadata());
    match metadata.map_err(|error| create_error(directory, &error))?.permissions().readonly() {
        true if cfg!(unix) => Err(create_error(directory, &ErrorKind::PermissionDenied.into())),
        _ => Ok(()),
    }
}

fn create_error(path: &Path, error: &io::Error) -> Error {
    Error::with_file(path.display(), error)
}
