//! Names the anonymous types of one module. A type's name is true for every use of the type.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::signature::LoweringMode;
use crate::model::{Type, TypeDefinition, TypePath};
use crate::text::names::{self, Numbering};

/// Names that are ambiguous alone, or that Rust's prelude has. They get a parent's name as prefix.
const GENERIC_NAMES: [&str; 24] = [
    "BTreeMap", "Box", "Clone", "Config", "Debug", "Default", "From", "Into", "Item", "Kind",
    "Metadata", "Mode", "Name", "Option", "Ref", "Result", "Self", "Spec", "Status", "String",
    "Template", "Type", "Value", "Vec",
];

/// A type's name is part of a file name, whose length is limited.
const MAX_TYPE_NAME_LENGTH: usize = 120;

/// A type that has no name in its document.
pub(super) struct AnonymousType {
    /// Its fields refer to other anonymous types by [`create_provisional_id`].
    pub definition: TypeDefinition,
    /// The path of each use: the name of a named schema, then the properties down to the type.
    pub uses: Vec<Vec<String>>,
}

/// The type names of one module. Each also reserves the name of its builder.
#[derive(Default)]
pub(super) struct TypeScope {
    reserved_names: HashSet<String>,
    numbering: Numbering,
}

impl TypeScope {
    /// Reserves `name` if it is free, and returns whether it was.
    pub fn try_reserve(&mut self, name: &str) -> bool {
        reserve_with_builder(&mut self.reserved_names, name)
    }

    /// Reserves the first free candidate, or else the last one with a number.
    pub fn allocate_name(&mut self, candidates: impl IntoIterator<Item = String>) -> String {
        let append_number = |name: &str, attempt| format!("{name}{}", attempt + 1);
        self.numbering.allocate_name(candidates, append_number, |name| {
            reserve_with_builder(&mut self.reserved_names, name)
        })
    }
}

fn reserve_with_builder(reserved_names: &mut HashSet<String>, name: &str) -> bool {
    let names = [name.to_owned(), format!("{name}Builder")];
    let is_free = names.iter().all(|name| !reserved_names.contains(name));
    if is_free {
        reserved_names.extend(names);
    }
    is_free
}

/// Returns the id by which fields refer to the anonymous type at `index` until it has a name.
pub(super) fn create_provisional_id(index: usize) -> TypePath {
    TypePath(format!("#{index}"))
}

/// Returns the name that the type at `path` gets unless another type has it.
pub(super) fn get_shortest_name(path: &[String]) -> String {
    list_candidates(path).next().unwrap_or_default()
}

/// Names `anonymous_types`, and replaces the provisional ids in them and in `named_types`. Returns
/// the definitions, each after those that it refers to.
pub(super) fn name_types(
    module: &str,
    named_types: &mut [(TypePath, TypeDefinition)],
    anonymous_types: &[AnonymousType],
    mode: LoweringMode,
) -> Vec<(TypePath, TypeDefinition)> {
    let mut scope = TypeScope::default();
    for name in named_types.iter().map(|(id, _)| id.name()) {
        scope.try_reserve(name);
        scope.reserved_names.extend([format!("{name}Patch"), format!("{name}List")]);
    }
    let shared_names = allocate_shared_names(&mut scope, anonymous_types, mode);
    let mut instantiator = Instantiator {
        module,
        anonymous_types,
        shared_names,
        scope,
        ids: HashMap::new(),
        definitions: Vec::new(),
    };
    for (id, definition) in named_types {
        instantiator.resolve_references(id.name(), definition);
    }
    instantiator.definitions
}

/// Gives each type the shortest free name that is a candidate for all of its uses, if there is one.
/// Of two types with the same candidate, the one nearer the root gets it.
fn allocate_shared_names(
    scope: &mut TypeScope,
    types: &[AnonymousType],
    mode: LoweringMode,
) -> Vec<Option<String>> {
    let paths = Vec::from_iter(types.iter().map(AnonymousType::select_primary_path));
    let mut order = Vec::from_iter(0..types.len());
    order
        .sort_by_key(|&index| (paths[index].len(), Reverse(types[index].uses.len()), paths[index]));
    let mut shared_names = vec![None; types.len()];
    for index in order {
        let mut candidates = list_candidates(paths[index]);
        shared_names[index] = match mode {
            LoweringMode::Tables => Some(scope.allocate_name(candidates)),
            LoweringMode::Rust => {
                let mut others =
                    Vec::from_iter(types[index].uses.iter().map(|path| list_candidates(path)));
                let is_common = |name: &String| {
                    others.iter_mut().all(|other| other.next().as_ref() == Some(name))
                };
                candidates.by_ref().take_while(is_common).find(|name| scope.try_reserve(name))
            }
        };
    }
    shared_names
}

impl AnonymousType {
    fn select_primary_path(&self) -> &[String] {
        self.uses.iter().min_by_key(|path| (path.len(), *path)).map_or(&[], Vec::as_slice)
    }
}

/// Creates the definitions. A type without a shared name gets one copy per struct that uses it.
struct Instantiator<'a> {
    module: &'a str,
    anonymous_types: &'a [AnonymousType],
    shared_names: Vec<Option<String>>,
    scope: TypeScope,
    /// The id of each definition, by the index of its type and the name of its owner if it is a copy.
    ids: HashMap<(usize, Option<String>), TypePath>,
    definitions: Vec<(TypePath, TypeDefinition)>,
}

impl Instantiator<'_> {
    fn resolve_references(&mut self, name: &str, definition: &mut TypeDefinition) {
        let fields = definition.as_struct_mut().into_iter().flat_map(|it| &mut it.fields);
        for field in fields {
            if let Type::Enum(id) | Type::Object(id) = field.ty.innermost_mut()
                && let Some(index) = id.0.strip_prefix('#').and_then(|index| index.parse().ok())
            {
                *id = self.instantiate_type(index, name);
            }
        }
    }

    fn instantiate_type(&mut self, index: usize, owner_name: &str) -> TypePath {
        let key = (index, self.shared_names[index].is_none().then(|| owner_name.to_owned()));
        if let Some(id) = self.ids.get(&key) {
            return id.clone();
        }
        let anonymous_type = &self.anonymous_types[index];
        let name = self.shared_names[index].clone().unwrap_or_else(|| {
            let property = anonymous_type.select_primary_path().last().map_or("", String::as_str);
            let name = owner_name.trim_end_matches('_').to_owned() + &convert_property(property);
            self.scope.allocate_name([truncate_name(name)])
        });
        let mut definition = anonymous_type.definition.clone();
        self.resolve_references(&name, &mut definition);
        let id = TypePath::new(self.module, &name);
        self.definitions.push((id.clone(), definition));
        self.ids.insert(key, id.clone());
        id
    }
}

/// Returns names of increasing length, from that of the last property up to the whole `path`.
fn list_candidates(path: &[String]) -> impl Iterator<Item = String> {
    // `spec` is on the path to nearly every type, so it distinguishes none.
    let significant_segments = path
        .iter()
        .enumerate()
        .filter(move |(depth, name)| *name != "spec" || depth + 1 == path.len());
    let words = significant_segments.rev().map(|(depth, name)| match depth {
        0 => name.trim_end_matches('_').to_owned(),
        _ => convert_property(name),
    });
    let candidates = words.scan(String::new(), |name, word| {
        name.insert_str(0, &word);
        Some(truncate_name(name.clone()))
    });
    candidates.filter(|name| name.len() > 1 && !GENERIC_NAMES.contains(&name.as_str()))
}

/// Converts a property's name to PascalCase, and to the singular if it has the prefix `*`.
fn convert_property(name: &str) -> String {
    match name.strip_prefix('*') {
        Some(plural) => names::to_pascal_case(&names::singularize(&names::to_snake_case(plural))),
        None => names::to_pascal_case(name),
    }
}

/// Truncates `name`, which is ASCII, to [`MAX_TYPE_NAME_LENGTH`].
pub(super) fn truncate_name(mut name: String) -> String {
    name.truncate(MAX_TYPE_NAME_LENGTH);
    name
}
