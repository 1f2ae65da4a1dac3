//! Gives each group, version, kind and document a module name of its own.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::naming::truncate_name;
use crate::model::{Kind, TypePath};
use crate::text::names::{self, Names};

/// A longer name does not fit in a file name.
const MAX_MODULE_NAME_LENGTH: usize = 200;

/// The module paths of one model. Distinct originals that convert to the same name, such as the
/// groups `a.b.io` and `a-b.io`, get the suffixes `_`, `_2` and so on, in alphabetical order.
pub(super) struct ModuleNames {
    /// The path of each module, by its group, version and kind, or a prefix of those.
    paths: HashMap<Vec<String>, String>,
    top_level_names: Names,
}

impl ModuleNames {
    pub fn new<'a>(kinds: impl Iterator<Item = &'a Kind>) -> Self {
        let keys = BTreeSet::from_iter(kinds.map(create_key));
        let mut paths = HashMap::from([(Vec::new(), "self".to_owned())]);
        let mut scopes = BTreeMap::<&[String], Names>::new();
        for key in &keys {
            for (depth, original) in key.iter().enumerate() {
                if !paths.contains_key(&key[..=depth]) {
                    let original =
                        if depth == 0 && original.is_empty() { "core" } else { original };
                    let scope = scopes.entry(&key[..depth]).or_default();
                    let name = scope.allocate_name([to_module_name(original)]);
                    paths.insert(
                        key[..=depth].to_vec(),
                        format!("{}::{name}", paths[&key[..depth]]),
                    );
                }
            }
        }
        Self { paths, top_level_names: scopes.remove(&[][..]).unwrap_or_default() }
    }

    /// Returns the module of the version of `kind`, which was passed to [`Self::new`].
    pub fn get_version_module(&self, kind: &Kind) -> &str {
        &self.paths[&create_key(kind)[..2]]
    }

    /// Returns the path of the type of `kind`, which was passed to [`Self::new`].
    pub fn get_kind_id(&self, kind: &Kind) -> TypePath {
        let name = truncate_name(names::to_type_name(&kind.kind));
        TypePath::new(&self.paths[&create_key(kind)[..]], &name)
    }

    /// Allocates the top-level module of an OpenAPI document with this `title`.
    pub fn allocate_document_module(&mut self, title: &str) -> String {
        let name = to_module_name(if title.is_empty() { "api" } else { title });
        format!("self::{}", self.top_level_names.allocate_name([name]))
    }
}

fn create_key(kind: &Kind) -> [String; 3] {
    [kind.group.clone(), kind.version.clone(), kind.kind.clone()]
}

fn to_module_name(text: &str) -> String {
    let mut name = names::to_snake_case(text);
    name.truncate(MAX_MODULE_NAME_LENGTH);
    // `rt` is the runtime in generated code, and Windows reserves the others for devices.
    let is_port = ["com", "lpt"].iter().any(|prefix| {
        name.len() == 4 && name.strip_prefix(prefix).is_some_and(|n| n.parse::<u8>().is_ok())
    });
    match is_port || matches!(name.as_str(), "rt" | "con" | "prn" | "aux" | "nul") {
        true => name + "_",
        false => names::escape_identifier(&name),
    }
}
