//! A module's variables: the kind's top-level options, and the settings of the apply.

use super::hcl::{format_attributes, quote_string};
use crate::model::{Field, Flag, Struct, Type};
use crate::text::names::{self, Names};

/// The names that Terraform reserves in a `module` block, and those of the settings.
const RESERVED: [&str; 13] = [
    "count",
    "depends_on",
    "for_each",
    "lifecycle",
    "locals",
    "providers",
    "source",
    "version",
    "computed_fields",
    "field_manager",
    "force_conflicts",
    "timeouts",
    "wait",
];

const SETTINGS: &str = r#"variable "field_manager" {
  description = "(optional) - The name under which the fields are applied."
  type        = string
  default     = "Terraform"
  nullable    = false
}

variable "force_conflicts" {
  description = "(optional) - Whether to take fields from other managers, where a conflict is otherwise an error."
  type        = bool
  default     = false
  nullable    = false
}

variable "computed_fields" {
  description = "(optional) - More paths whose values a webhook or a controller amends, with Kubernetes' field names."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "timeouts" {
  description = "(optional) - The timeout of each operation, including its wait, such as 30s or 10m."
  type = object({
    create = optional(string)
    update = optional(string)
    delete = optional(string)
  })
  default = null
}

variable "wait" {
  description = "(optional) - What to wait for after an apply: a rollout, fields that match patterns, or conditions by type."
  type = object({
    rollout    = optional(bool, false)
    fields     = optional(map(string), {})
    conditions = optional(map(string), {})
  })
  default = null
}
"#;

pub(super) struct Variable<'a> {
    pub name: String,
    pub field: &'a Field,
    pub required: bool,
    pub sensitive: bool,
}

pub(super) fn list_variables(structure: &Struct) -> Vec<Variable<'_>> {
    let mut used_names = Names::with_reserved(&RESERVED);
    // The provider rejects a `status`, even where the server would store it.
    let options = structure
        .fields
        .iter()
        .filter(|field| !field.has_flag(Flag::ReadOnly) && field.name != "status");
    let variables = options.map(|field| {
        let is_number = field.option.starts_with(|c: char| c.is_ascii_digit());
        Variable {
            name: used_names.allocate_name([if is_number {
                names::escape_identifier(&field.option)
            } else {
                field.option.clone()
            }]),
            field,
            required: field.collect_flags().is_enforced() || field.name == "metadata",
            sensitive: field.has_flag(Flag::Sensitive),
        }
    });
    variables.collect()
}

pub(super) fn render_variables(variables: &[Variable<'_>]) -> String {
    let blocks = variables.iter().map(|variable| {
        let requirement = if variable.required { "required" } else { "optional" };
        let summary = if variable.field.summary.is_empty() {
            &variable.field.name
        } else {
            &variable.field.summary
        };
        let mut pairs = vec![
            ("description", quote_string(&format!("({requirement}) - {summary}"))),
            ("type", format_type_constraint(&variable.field.ty)),
        ];
        pairs.extend((!variable.required).then(|| ("default", "null".to_owned())));
        pairs.extend(variable.sensitive.then(|| ("sensitive", "true".to_owned())));
        let pairs = Vec::from_iter(pairs.into_iter().map(|(key, value)| (key.to_owned(), value)));
        format!(
            "variable {} {{\n{}}}\n\n",
            quote_string(&variable.name),
            format_attributes(2, &pairs)
        )
    });
    String::from_iter(blocks) + SETTINGS
}

/// A typed object drops an attribute that it does not know and turns `80` into `"80"`, so
/// a type that contains an object or an int-or-string is `any`.
fn format_type_constraint(ty: &Type) -> String {
    let wrap = |collection: &str, element: &Type| match format_type_constraint(element).as_str() {
        "any" => "any".to_owned(),
        element => format!("{collection}({element})"),
    };
    match ty {
        Type::Bool => "bool".to_owned(),
        Type::Int32 | Type::Int64 | Type::UInt64 | Type::Float => "number".to_owned(),
        Type::String
        | Type::Enum(_)
        | Type::Bytes
        | Type::Quantity
        | Type::Time
        | Type::MicroTime => "string".to_owned(),
        Type::List(item, _) => wrap("list", item),
        Type::Map(value) => wrap("map", value),
        Type::Nullable(inner) => format_type_constraint(inner),
        Type::Any | Type::IntOrString | Type::Int64OrString | Type::FieldSet | Type::Object(_) => {
            "any".to_owned()
        }
    }
}
