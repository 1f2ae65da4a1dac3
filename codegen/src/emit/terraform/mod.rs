//! A Terraform module over `kubernetes_manifest` for every stable kind that users create.

#[cfg(feature = "catalog")]
mod call;
mod computed_fields;
mod conversion;
mod defaults;
mod hcl;
mod immutable_fields;
#[cfg(feature = "catalog")]
mod literal;
mod page;
mod type_table;
mod variables;

use indoc::formatdoc;
use rayon::prelude::*;

use super::{header, kind_path, prefix_paths};
use crate::Files;
use crate::model::{FeatureGate, Kind, Model, Scope, Struct, TypePath};
use crate::text::markdown::{escape, format_code_span, format_table_row};
#[cfg(feature = "catalog")]
pub use call::render_module_calls;
use defaults::ServerDefaults;
use immutable_fields::ImmutableFields;
use type_table::TypeTable;
use variables::Variable;

const VERSIONS: &str = r#"terraform {
  required_version = ">= 1.9"

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = ">= 3.1"
    }
  }
}
"#;

const SENSITIVE_OBJECT: &str = "\n  # The provider's copy of the object would show the data in every plan.\n  object = sensitive(null)\n";

/// Returns the modules and their index.
pub fn generate_files(model: &Model) -> Files {
    let modules = Vec::from_iter(model.kinds().filter_map(|(id, _)| Module::new(model, id)));
    let defaults = ServerDefaults::probe(model, modules.iter().map(|module| module.id));
    let module_files = modules.par_iter().flat_map_iter(|module| {
        Vec::from_iter(prefix_paths(&kind_path(module.id), module.generate_files(&defaults)))
    });
    let mut files: Files = module_files.collect();
    let mut index = format!(
        "<!-- {} -->\n\n# Terraform modules\n\n| Kind | API version |\n|---|---|\n",
        header(model)
    );
    for Module { id, kind, .. } in &modules {
        index += &format_table_row(&[
            &format!("[{}]({}/README.md)", escape(&kind.kind), kind_path(id)),
            &format_code_span(&kind.api_version()),
        ]);
    }
    files.insert("README.md".to_owned(), index);
    files
}

struct Module<'a> {
    model: &'a Model,
    id: &'a TypePath,
    kind: &'a Kind,
    structure: &'a Struct,
    variables: Vec<Variable<'a>>,
}

impl<'a> Module<'a> {
    /// Returns `None` if the type `id` has no module.
    fn new(model: &'a Model, id: &'a TypePath) -> Option<Self> {
        let definition = model.get(id).filter(|it| it.gate == FeatureGate::Always)?;
        let structure = definition.as_struct()?;
        // The provider applies, reads and deletes, which a review or a binding does not allow.
        let kind = structure.kind.as_ref().filter(|kind| kind.creatable && kind.patchable)?;
        Some(Self { model, id, kind, structure, variables: variables::list_variables(structure) })
    }

    fn generate_files(&self, defaults: &ServerDefaults) -> Files {
        let type_table = TypeTable::new(self.model, self.id, defaults);
        let immutable_fields = ImmutableFields::find(self);
        let resource = self.render_resource(immutable_fields.as_ref());
        let mut configuration = vec![
            ("versions.tf", VERSIONS.to_owned()),
            ("variables.tf", variables::render_variables(&self.variables)),
            ("main.tf", resource.clone()),
            ("outputs.tf", self.render_outputs()),
            ("schema.tf", type_table.render_locals()),
            ("conversion.tf", conversion::render_conversion(self, &type_table)),
            ("computed_fields.tf", computed_fields::render_locals(self, defaults)),
        ];
        configuration
            .extend(immutable_fields.map(|it| ("immutable_fields.tf", it.render_resource())));
        let mut files: Files = configuration
            .into_iter()
            .map(|(name, text)| (name.to_owned(), format!("# {}\n\n{text}", header(self.model))))
            .collect();
        files.insert("README.md".to_owned(), page::render_page(self, &resource));
        files
    }

    fn has_sensitive_variables(&self) -> bool {
        self.variables.iter().any(|variable| variable.sensitive)
    }

    /// Returns whether this is the module of one of the built-in `kinds`.
    fn is_builtin_kind(&self, kinds: &[&str]) -> bool {
        !self.id.is_custom() && kinds.contains(&self.kind.kind.as_str())
    }

    fn render_resource(&self, immutable_fields: Option<&ImmutableFields>) -> String {
        let object = if self.has_sensitive_variables() { SENSITIVE_OBJECT } else { "" };
        include_str!("resource.tf.in")
            .replace("$MANIFEST", computed_fields::select_manifest_local(self))
            .replace("$OBJECT\n", object)
            .replace("$PRECONDITION\n", computed_fields::select_precondition(self))
            .replace("$REPLACE\n", immutable_fields.map_or("", ImmutableFields::render_trigger))
    }

    fn render_outputs(&self) -> String {
        let sensitive = if self.has_sensitive_variables() { "\n  sensitive   = true" } else { "" };
        let (description, id) = match self.kind.scope {
            Scope::Namespace => {
                ("namespace and name", r#""${local.metadata.namespace}/${local.metadata.name}""#)
            }
            _ => ("name", "local.metadata.name"),
        };
        formatdoc! {r#"
            output "id" {{
              description = "The object's {description}."
              value       = {id}
              depends_on  = [kubernetes_manifest.this]
            }}

            output "this" {{
              description = "The resource. Its `object` is the object that the server stores."
              value       = kubernetes_manifest.this{sensitive}
            }}

            output "manifest" {{
              description = "The manifest that is built from the variables."
              value       = local.manifest{sensitive}
            }}
        "#}
    }
}
