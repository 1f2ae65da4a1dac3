//! Flattens a shape into its option table.

use std::collections::HashMap;

use super::constraints::FieldConstraints;
use crate::release::Releases;
use crate::shape::{Constraint, Field, Flags, Shape, Ty};

/// One option of a kind.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Row {
    /// The snake_case names from the root of the object to this option.
    pub path: Vec<&'static str>,
    /// Such as `str` or `list (of dict)`.
    pub type_name: String,
    /// Whether it must be set wherever its parent is.
    pub required: bool,
    /// Its value when it is absent, as JSON, if that is a constant.
    pub default: Option<&'static str>,
    /// The first sentence of its description.
    pub description: &'static str,
    /// Its allowed values, if they are known.
    pub allowed: Vec<&'static str>,
    /// Its other constraints, such as `at least 1, at most 65535`. Built-in types have them only
    /// with the feature `validate`.
    pub constraints: String,
    /// The releases that support its parent and not this option.
    pub unsupported_releases: Releases,
    /// The path of the row that lists this row's children. It is set where a type contains itself,
    /// and once a table has more than 20,000 rows. An empty path is the object itself.
    pub reference_path: Option<Vec<&'static str>>,
}

impl Row {
    /// The path as the table prints it, such as `spec . replicas`.
    pub fn name(&self) -> String {
        self.path.join(" . ")
    }
}

/// Mutually recursive types have exponentially many paths, so each is expanded once past this count.
const MAX_EXPANDED_ROWS: usize = 20_000;

/// No document that is nested deeper can be read.
const MAX_DEPTH: usize = 128;

/// Returns the row at `path` and all rows under it, sorted. `path` has exact option names.
///
/// An empty `path` selects the whole table of `root`, and an unknown one selects nothing.
pub fn build_rows(root: &'static Shape, path: &[&'static str]) -> Vec<Row> {
    let mut scope =
        Some(Scope { shape: root, path: Vec::new(), inherited: Vec::new(), is_in_job: false });
    let mut table = TableBuilder::default();
    for option in path {
        let find_field = |scope: Scope| {
            let index = scope.shape.field_docs.iter().position(|doc| doc.option == *option)?;
            Some(scope.enter_field(index))
        };
        let Some((row, child_scope)) = scope.and_then(find_field) else { return Vec::new() };
        (table.rows, scope) = (vec![row], child_scope);
    }
    if let Some(scope) = scope {
        table.expand_scope(&scope);
    }
    table.rows
}

/// Returns whether users set this field, as opposed to the server.
pub fn is_option(field: &Field) -> bool {
    !field.flags.intersects(Flags::READ_ONLY)
}

/// A struct at one path.
struct Scope {
    shape: &'static Shape,
    path: Vec<&'static str>,
    /// The constraints that ancestors put on this struct's fields.
    inherited: Vec<Constraint>,
    is_in_job: bool,
}

impl Scope {
    /// Returns the row of the field at `index`, and the scope of the struct that it contains.
    fn enter_field(&self, index: usize) -> (Row, Option<Scope>) {
        let (field, doc) = (&self.shape.fields[index], &self.shape.field_docs[index]);
        let constraints = FieldConstraints::collect(self.shape, field, &self.inherited);
        let is_root_metadata =
            self.path.is_empty() && self.shape.kind.is_some() && field.name == "metadata";
        // A pod's default, `Always`, is invalid in a Job.
        let has_invalid_default =
            self.is_in_job && self.shape.name == "PodSpec" && field.name == "restartPolicy";
        let row = Row {
            path: [&self.path[..], &[doc.option]].concat(),
            type_name: format_type_name(&field.ty),
            required: field.flags.intersects(Flags::REQUIRED) || is_root_metadata,
            default: Some(field.default)
                .filter(|default| !default.is_empty() && !has_invalid_default),
            description: doc.summary,
            allowed: constraints.allowed.map_or_else(|| get_enum_values(&field.ty), <[_]>::to_vec),
            constraints: constraints.phrases.join(", "),
            unsupported_releases: field.unsupported_releases,
            reference_path: None,
        };
        let child_scope = field.ty.innermost().shape().map(|shape| Scope {
            shape,
            path: row.path.clone(),
            inherited: constraints.inherited_by_children,
            is_in_job: self.is_in_job
                || (shape.name == "JobSpec" && !shape.flags.intersects(Flags::CUSTOM)),
        });
        (row, child_scope)
    }
}

#[derive(Default)]
struct TableBuilder {
    rows: Vec<Row>,
    ancestors: Vec<(*const Shape, Vec<&'static str>)>,
    first_paths: HashMap<*const Shape, Vec<&'static str>>,
}

impl TableBuilder {
    fn expand_scope(&mut self, scope: &Scope) {
        let shape = scope.shape;
        self.ancestors.push((shape, scope.path.clone()));
        self.first_paths.entry(shape).or_insert_with(|| scope.path.clone());
        let mut indexes = Vec::from_iter(
            (0..shape.field_docs.len()).filter(|&index| is_option(&shape.fields[index])),
        );
        indexes.sort_by_key(|&index| shape.field_docs[index].option);
        for index in indexes {
            let (mut row, child_scope) = scope.enter_field(index);
            row.reference_path =
                child_scope.as_ref().and_then(|child| self.find_reference_path(child.shape));
            let is_expanded = row.reference_path.is_none() && scope.path.len() < MAX_DEPTH;
            self.rows.push(row);
            if let Some(child_scope) = child_scope.filter(|_| is_expanded) {
                self.expand_scope(&child_scope);
            }
        }
        self.ancestors.pop();
    }

    fn find_reference_path(&self, shape: *const Shape) -> Option<Vec<&'static str>> {
        let ancestor =
            self.ancestors.iter().find(|(ancestor, _)| *ancestor == shape).map(|(_, path)| path);
        ancestor
            .or(self.first_paths.get(&shape).filter(|_| self.rows.len() > MAX_EXPANDED_ROWS))
            .cloned()
    }
}

/// Returns the values of the enum that `ty` is or contains.
pub fn get_enum_values(ty: &Ty) -> Vec<&'static str> {
    match ty.innermost() {
        Ty::Enum(variants) => variants.iter().map(|variant| variant.value).collect(),
        _ => Vec::new(),
    }
}

/// Formats a type as the option tables name it.
pub fn format_type_name(ty: &Ty) -> String {
    match ty {
        Ty::Any => "any".into(),
        Ty::Bool => "bool".into(),
        Ty::Int32 | Ty::Int64 | Ty::UInt64 => "int".into(),
        Ty::Float => "float".into(),
        Ty::String | Ty::Enum(_) | Ty::Bytes | Ty::Quantity | Ty::Time | Ty::MicroTime => {
            "str".into()
        }
        Ty::IntOrString | Ty::Int64OrString => "int or str".into(),
        Ty::Map(value) if value.innermost().shape().is_some() => {
            format!("dict (of {})", format_type_name(value))
        }
        Ty::Object(_) | Ty::FieldSet | Ty::Map(_) => "dict".into(),
        Ty::List(item, _) => format!("list (of {})", format_type_name(item)),
        Ty::Nullable(inner) => format!("{} or null", format_type_name(inner)),
    }
}
