//! Decides which existing files a run may overwrite and remove.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{
    ChangedFile, GENERATED_MARKER, format_1, get_first_line, has_marker, read_contained_file,
    read_optional_file, reject_symbolic_links,
};
use crate::{Error, Files, Result};

/// The file in an output directory that lists the files generated for that directory.
pub(super) const FILE_LIST_NAME: &str = ".kubesmith-files";

/// The second line of that file. Format 1 has no list.
const FORMAT_LINE: &str = "format 2";

/// The files under an output directory that a run may overwrite and remove.
#[derive(Clone, Copy)]
pub enum Ownership<'a> {
    /// All files in these subdirectories.
    Directories(&'a [&'a str]),
    /// The files that earlier runs generated for the same directory, if they still have the
    /// marker. An obsolete file is removed only if the predicate accepts its path.
    Marked(&'a (dyn Fn(&str) -> bool + Sync)),
}

pub(super) struct Inventory {
    pub obsolete_files: Vec<String>,
    /// The new text of the file list, if it differs from the one on disk.
    pub file_list: Option<String>,
}

impl Ownership<'_> {
    pub(super) fn create_inventory(
        self,
        root: &Path,
        files: &Files,
        changed_files: &[ChangedFile<'_>],
    ) -> Result<Inventory> {
        let is_in_scope = match self {
            Self::Marked(is_in_scope) => is_in_scope,
            Self::Directories(directories) => {
                let mut obsolete_files = list_visible_files(root, directories)?;
                obsolete_files.retain(|path| !files.contains_key(path));
                return Ok(Inventory { obsolete_files, file_list: None });
            }
        };
        reject_symbolic_links(root, FILE_LIST_NAME)?;
        let old_list = read_optional_file(&root.join(FILE_LIST_NAME))?;
        let owned_files = match &old_list {
            Some(text) => parse_file_list(root, text)?,
            None => format_1::find_owned_files(root),
        };
        check_overwrites(root, changed_files, &owned_files)?;

        let (mut obsolete_files, retained_files): (Vec<_>, Vec<_>) = owned_files
            .into_iter()
            .filter(|path| !files.contains_key(path))
            .partition(|path| is_in_scope(path));
        obsolete_files
            .retain(|path| read_contained_file(root, path).is_some_and(|text| has_marker(&text)));
        let new_list = render_file_list(files.keys().chain(&retained_files).collect());
        let file_list = Some(new_list).filter(|text| Some(text) != old_list.as_ref());
        Ok(Inventory { obsolete_files, file_list })
    }
}

fn render_file_list(paths: BTreeSet<&String>) -> String {
    let header = format!(
        "# {GENERATED_MARKER}. Commit this list: a later run removes only files that are in it."
    );
    let lines =
        [header.as_str(), FORMAT_LINE].into_iter().chain(paths.into_iter().map(AsRef::as_ref));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Lines that are not paths, such as conflict markers, match no file and so have no effect.
fn parse_file_list(directory: &Path, text: &str) -> Result<BTreeSet<String>> {
    if !has_marker(text) || text.lines().nth(1) != Some(FORMAT_LINE) {
        let message = format!(
            "expected `{FORMAT_LINE}` in line 2: upgrade kubesmith, or delete this file if it is damaged"
        );
        return Err(Error::with_file(directory.join(FILE_LIST_NAME).display(), &message));
    }
    Ok(text
        .lines()
        .skip(2)
        .filter(|line| !line.contains(' ') && line.contains('.'))
        .map(String::from)
        .collect())
}

/// A file that is not in `owned_files` may be overwritten only if it has the same header as its
/// replacement and no other output directory lists it. That is the case when the list was deleted.
fn check_overwrites(
    root: &Path,
    changed_files: &[ChangedFile<'_>],
    owned_files: &BTreeSet<String>,
) -> Result<()> {
    let mut file_lists = HashMap::new();
    for ChangedFile { path, old_text, new_text } in changed_files {
        let Some(old_text) = old_text else { continue };
        let (is_owned, file) = (owned_files.contains(*path), root.join(path));
        let create_error = |message: String| Err(Error::with_file(file.display(), &message));
        if !has_marker(old_text)
            || !is_owned && get_first_line(old_text) != get_first_line(new_text)
        {
            return create_error(
                "kubesmith did not write this file here, so it will not overwrite it".to_owned(),
            );
        }
        if !is_owned && let Some(owner) = find_owner(&file, &mut file_lists) {
            return create_error(format!(
                "this file belongs to the output directory {}, so kubesmith will not overwrite it",
                owner.display()
            ));
        }
    }
    Ok(())
}

/// Returns the ancestor of `file` whose file list contains it. `file_lists` is a cache.
fn find_owner(file: &Path, file_lists: &mut HashMap<PathBuf, BTreeSet<String>>) -> Option<PathBuf> {
    let file = file.canonicalize().ok()?;
    let is_owner = |directory: &&Path| {
        let paths = file_lists.entry(directory.to_path_buf()).or_insert_with(|| {
            let text = read_contained_file(directory, FILE_LIST_NAME);
            text.and_then(|text| parse_file_list(directory, &text).ok()).unwrap_or_default()
        });
        paths.contains(&format_relative_path(directory, &file))
    };
    file.ancestors().skip(1).find(is_owner).map(Path::to_path_buf)
}

/// Lists the files under `directories`. Names that start with a dot belong to other tools, as
/// `.terraform` does, and are skipped.
fn list_visible_files(root: &Path, directories: &[&str]) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for directory in directories.iter().map(|name| root.join(name)).filter(|path| path.is_dir()) {
        let entries = WalkDir::new(&directory)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        for entry in entries {
            let entry = entry.map_err(|error| Error::with_file(directory.display(), &error))?;
            if entry.file_type().is_file() {
                paths.push(format_relative_path(root, entry.path()));
            }
        }
    }
    Ok(paths)
}

fn format_relative_path(root: &Path, path: &Path) -> String {
    let components = path.strip_prefix(root).unwrap_or(path).iter();
    Vec::from_iter(components.map(|component| component.to_string_lossy())).join("/")
}
