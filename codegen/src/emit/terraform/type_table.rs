//! A kind's types as HCL data, which the module's conversion interprets.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use kubesmith_runtime::defaulting::omit_empty::{EmptyValue, is_omitted_by_server};
use kubesmith_runtime::options::normalize_option_key;
use kubesmith_runtime::shape::Flags;

use super::defaults::{FieldDefaults, ServerDefaults};
use super::hcl::{format_attributes, format_key, format_object, quote_string};
use crate::model::{Constraint, Field, Flag, Model, Struct, Type, TypeKind, TypePath};
use crate::text::names::Names;

/// The maximum nesting of options in a recursive type. HCL has no recursion.
const MAX_DEPTH: usize = 40;

const TABLE_COMMENT: &str = "\
# Options are listed in lower case without underscores, which is how they are matched.
# `other` is the type of any key or item that is not listed.
# `omit` is a value that the server omits or replaces, which the provider would report as a failed apply.
# `copy_to` is a field that defaults to this one. It is sent too, or the provider would keep its old value.";

/// A reference to a type of the table, or a leaf type.
#[derive(Clone)]
struct TypeRef {
    node_kind: &'static str,
    name: String,
    /// The allowed values of an `enum` leaf.
    values: Vec<String>,
}

impl TypeRef {
    fn new(node_kind: &'static str, name: &str) -> Self {
        Self { node_kind, name: name.to_owned(), values: Vec::new() }
    }

    fn from_enum_values<'a>(values: impl Iterator<Item = &'a String>) -> Self {
        Self {
            values: values.map(|value| quote_string(value)).collect(),
            ..Self::new("leaf", "enum")
        }
    }
}

impl fmt::Display for TypeRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node_kind = {:?}, type = {}", self.node_kind, quote_string(&self.name))?;
        match self.values.is_empty() {
            true => Ok(()),
            false => write!(f, ", values = [{}]", self.values.join(", ")),
        }
    }
}

/// One type of the table.
struct Entry {
    hcl: String,
    children: Vec<TypeRef>,
    has_copied_field: bool,
}

pub(super) struct TypeTable<'a> {
    model: &'a Model,
    defaults: &'a ServerDefaults,
    structs: HashMap<&'a TypePath, TypeRef>,
    /// The structs that have a name and no entry yet.
    pending: Vec<(String, &'a TypePath, &'a Struct)>,
    names: Names,
    entries: BTreeMap<String, Entry>,
    pub root: String,
    /// The names of the types at each level of nesting. Level 0 has only the root.
    pub levels: Vec<BTreeSet<String>>,
    pub has_quantities: bool,
}

impl<'a> TypeTable<'a> {
    pub fn new(model: &'a Model, id: &'a TypePath, defaults: &'a ServerDefaults) -> Self {
        let (structs, pending, names, entries, root, levels, has_quantities) = Default::default();
        let mut table = Self {
            model,
            defaults,
            structs,
            pending,
            names,
            entries,
            root,
            levels,
            has_quantities,
        };
        table.root = table.add_struct(id).name;
        while let Some((name, id, structure)) = table.pending.pop() {
            let entry = table.build_entry(id, structure, name == table.root);
            table.entries.insert(name, entry);
        }
        table.levels = table.compute_levels();
        table
    }

    /// Returns whether a type at `level` has a field with `copy_to`.
    pub fn has_copied_field(&self, level: usize) -> bool {
        self.levels.get(level).into_iter().flatten().any(|name| self.entries[name].has_copied_field)
    }

    pub fn render_locals(&self) -> String {
        let entries =
            self.entries.iter().map(|(name, entry)| (format_key(name), entry.hcl.clone()));
        let types = ("types".to_owned(), format_object(2, &Vec::from_iter(entries)));
        format!("{TABLE_COMMENT}\nlocals {{\n{}}}\n", format_attributes(2, &[types]))
    }

    fn compute_levels(&self) -> Vec<BTreeSet<String>> {
        let get_next_level = |level: &BTreeSet<String>| {
            let children = level.iter().flat_map(|name| &self.entries[name].children);
            let names = children.filter(|it| it.node_kind != "leaf").map(|it| it.name.clone());
            Some(BTreeSet::from_iter(names)).filter(|level| !level.is_empty())
        };
        let root_level = BTreeSet::from([self.root.clone()]);
        std::iter::successors(Some(root_level), get_next_level).take(MAX_DEPTH).collect()
    }

    fn add_type(&mut self, ty: &'a Type, constraints: &[Constraint]) -> TypeRef {
        let leaf_name = match ty.non_null() {
            Type::Object(id) => return self.add_struct(id),
            Type::List(item, _) => return self.add_collection("list", item, constraints),
            Type::Map(value) => return self.add_collection("map", value, &[]),
            Type::Enum(id) => match self.model.get(id).map(|definition| &definition.body) {
                Some(TypeKind::Enum(variants)) => {
                    return TypeRef::from_enum_values(
                        variants.iter().map(|variant| &variant.value),
                    );
                }
                _ => "value",
            },
            Type::String => match find_allowed_values(constraints) {
                Some(values) => return TypeRef::from_enum_values(values.iter()),
                None => "value",
            },
            Type::Quantity => {
                self.has_quantities = true;
                "quantity"
            }
            Type::Time => "time",
            Type::MicroTime => "micro_time",
            Type::Bytes => "bytes",
            _ => "value",
        };
        TypeRef::new("leaf", leaf_name)
    }

    fn add_collection(
        &mut self,
        node_kind: &'static str,
        element: &'a Type,
        constraints: &[Constraint],
    ) -> TypeRef {
        let item_constraints = constraints.iter().find_map(|constraint| match constraint {
            Constraint::Items(nested) => Some(nested.as_slice()),
            _ => None,
        });
        let mut element = self.add_type(element, item_constraints.unwrap_or_default());
        match (element.node_kind, element.name.as_str(), node_kind) {
            // The server rounds the quantities of a resource list to thousandths.
            ("leaf", "quantity", "map") => element = TypeRef::new("leaf", "resource"),
            ("leaf", "quantity", _) => {}
            // A collection of other scalars is one leaf, so that it may be unknown until apply.
            ("leaf", "enum", "list") => return element,
            ("leaf", ..) => return TypeRef::new("leaf", "value"),
            _ => {}
        }
        let name = format!("{node_kind}({})", element.name);
        let hcl = format!("{{ other = {{ {element} }} }}");
        let entry = Entry { hcl, children: vec![element], has_copied_field: false };
        self.entries.insert(name.clone(), entry);
        TypeRef::new(node_kind, &name)
    }

    fn add_struct(&mut self, id: &'a TypePath) -> TypeRef {
        let Some(structure) = self.model.get_struct(id) else {
            return TypeRef::new("leaf", "value");
        };
        let create_reference = || {
            let name = self.names.allocate_name([id.name().to_owned()]);
            self.pending.push((name.clone(), id, structure));
            TypeRef::new("object", &name)
        };
        self.structs.entry(id).or_insert_with(create_reference).clone()
    }

    fn build_entry(&mut self, id: &TypePath, structure: &'a Struct, is_root: bool) -> Entry {
        let (mut options, mut children, mut has_copied_field) = (Vec::new(), Vec::new(), false);
        for (field, lookup_key) in structure.fields.iter().zip(list_lookup_keys(structure)) {
            let defaults = self.defaults.get_field_defaults(id, &field.name);
            let child = self.add_type(&field.ty, &field.constraints);
            let mut row = format!("name = {}, {child}", quote_string(&field.name));
            row.extend(
                find_omitted_value(structure, field, defaults).map(|it| format!(", omit = {it}")),
            );
            row.extend(defaults.copy_target.map(|target| format!(", copy_to = {target:?}")));
            has_copied_field |= defaults.copy_target.is_some();
            options.push((format_key(&lookup_key), format!("{{ {row} }}")));
            children.push(child);
        }
        if structure.kind.is_some() && !is_root {
            let leaf = TypeRef::new("leaf", "value");
            options.extend(["apiVersion", "kind"].map(|name| {
                (normalize_option_key(name), format!("{{ name = {name:?}, {leaf} }}"))
            }));
        }
        let is_open = structure.flags.contains(&Flag::PreserveUnknownFields);
        let other = TypeRef::new("leaf", if is_open { "value" } else { "unknown" });
        let attributes = [
            ("other", format!("{{ {other} }}")),
            ("required", format_required_options(structure)),
            ("options", format_object(6, &options)),
        ];
        let hcl = format_object(4, &attributes.map(|(key, value)| (key.to_owned(), value)));
        Entry { hcl, children, has_copied_field }
    }
}

fn find_allowed_values(constraints: &[Constraint]) -> Option<&[String]> {
    constraints.iter().find_map(|constraint| match constraint {
        Constraint::Allowed(values) => Some(values.as_slice()),
        _ => None,
    })
}

/// Returns the key of each field. Options that differ only in underscores are not normalized.
fn list_lookup_keys(structure: &Struct) -> Vec<String> {
    let normalize = |field: &Field| normalize_option_key(&field.option);
    let mut counts = HashMap::<String, usize>::new();
    structure.fields.iter().for_each(|field| *counts.entry(normalize(field)).or_default() += 1);
    let select_key = |field: &Field| match counts[&normalize(field)] {
        1 => normalize(field),
        _ => field.option.clone(),
    };
    structure.fields.iter().map(select_key).collect()
}

/// Returns an object that maps each required option to the name of its field.
fn format_required_options(structure: &Struct) -> String {
    let fields = structure.fields.iter().filter(|field| field.collect_flags().is_enforced());
    let pairs = fields.map(|it| format!("{} = {}", format_key(&it.option), quote_string(&it.name)));
    match Vec::from_iter(pairs).join(", ").as_str() {
        "" => "{}".to_owned(),
        pairs => format!("{{ {pairs} }}"),
    }
}

/// Returns the empty value of `field` as HCL, if the server omits it or replaces it with a default.
fn find_omitted_value(
    structure: &Struct,
    field: &Field,
    defaults: FieldDefaults,
) -> Option<&'static str> {
    let (empty_value, hcl) = match field.ty {
        Type::String | Type::Enum(_) => (EmptyValue::Scalar, r#""""#),
        Type::Bool => (EmptyValue::Scalar, "false"),
        Type::Int32 | Type::Int64 | Type::Float | Type::IntOrString => (EmptyValue::Scalar, "0"),
        Type::Bytes => (EmptyValue::Collection, r#""""#),
        Type::List(..) => (EmptyValue::Collection, "[]"),
        Type::Map(_) => (EmptyValue::Collection, "{}"),
        _ => return None,
    };
    let struct_flags =
        if structure.flags.contains(&Flag::Custom) { Flags::CUSTOM } else { Flags::NONE };
    let is_omitted = is_omitted_by_server(empty_value, field.collect_flags(), struct_flags);
    (is_omitted || defaults.is_zero_replaced).then_some(hcl)
}
