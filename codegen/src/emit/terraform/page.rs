//! A module's README.

use indoc::formatdoc;

use super::hcl::{format_attributes, format_key, format_object, quote_string};
use super::{Module, VERSIONS, variables};
use crate::emit::{header, kind_path};
use crate::model::{Flag, Model, Scope, Type, TypeKind};
use crate::text::markdown::{escape, format_code_span};

/// Examples for the kinds for which the server requires more than their required options. Each starts
/// with a line `# API_VERSION KIND`, and gives the arguments of the module.
const EXAMPLES: &str = include_str!("examples.tf.in");

pub(super) fn render_page(module: &Module<'_>, resource: &str) -> String {
    let path = kind_path(module.id);
    let name = path.rsplit('/').next().unwrap_or_default();
    let nested = module
        .variables
        .iter()
        .filter(|variable| matches!(variable.field.ty.innermost(), Type::Object(_)));
    let links = nested.map(|variable| {
        format!(
            "[{}](../../../../options/{path}.md#{})",
            format_code_span(&variable.name),
            variable.field.option
        )
    });
    formatdoc! {r#"
        <!-- {header} -->

        # {kind}

        A module for one {kind} of {api_version}.

        ## Index

        - [Terraform](#terraform)
        - [Example Usage](#example-usage)
        - [Variables](#variables)
        - [Resource](#resource)
        - [Outputs](#outputs)

        ## Terraform

        ```hcl
        {VERSIONS}```

        ## Example Usage

        ```hcl
        module "{name}" {{
          source = "./terraform/{path}"

        {example}}}
        ```

        ## Variables

        The option table has the nested options of {links}.

        ```hcl
        {variables}```

        ## Resource

        ```hcl
        {resource}```

        ## Outputs

        ```hcl
        {outputs}```
        "#,
        header = header(module.model),
        kind = escape(&module.kind.kind),
        api_version = format_code_span(&module.kind.api_version()),
        example = render_example(module),
        links = Vec::from_iter(links).join(", "),
        variables = variables::render_variables(&module.variables),
        outputs = module.render_outputs(),
    }
}

fn render_example(module: &Module<'_>) -> String {
    let heading = format!("{}\n", module.kind);
    if let Some(arguments) = EXAMPLES.split("# ").find_map(|example| example.strip_prefix(&heading))
    {
        return arguments.trim_end().lines().map(|line| format!("  {line}\n")).collect();
    }
    let namespace =
        if module.kind.scope == Scope::Namespace { r#", namespace = "default""# } else { "" };
    let is_shown = |variable: &&variables::Variable<'_>| {
        variable.required
            || variable.field.has_flag(Flag::Required)
            || variable.field.name == "spec"
    };
    let arguments = module.variables.iter().filter(is_shown).map(|variable| {
        match variable.field.name.as_str() {
            "metadata" => (variable.name.clone(), format!(r#"{{ name = "example"{namespace} }}"#)),
            _ => {
                (variable.name.clone(), render_sample(module.model, &variable.field.ty, 2, &mut 0))
            }
        }
    });
    format_attributes(2, &Vec::from_iter(arguments))
}

/// Required options can branch, and contain themselves, so an example stops at this size.
const MAX_EXAMPLE_VALUES: usize = 200;

/// Returns the smallest value of `ty`, with only its required options. `value_count` counts those written so far.
fn render_sample(model: &Model, ty: &Type, indent: usize, value_count: &mut usize) -> String {
    *value_count += 1;
    let is_within_limits = indent < 16 && *value_count <= MAX_EXAMPLE_VALUES;
    match (ty.non_null(), ty.id().and_then(|id| model.get(id)).map(|definition| &definition.body)) {
        (Type::List(item, _), _) if is_within_limits => {
            format!("[{}]", render_sample(model, item, indent, value_count))
        }
        (Type::Object(_), Some(TypeKind::Struct(structure))) if is_within_limits => {
            let required = structure.fields.iter().filter(|field| field.has_flag(Flag::Required));
            let options = required.map(|field| {
                (
                    format_key(&field.option),
                    render_sample(model, &field.ty, indent + 2, value_count),
                )
            });
            format_object(indent, &Vec::from_iter(options))
        }
        (Type::Enum(_), Some(TypeKind::Enum(variants))) => {
            quote_string(variants.first().map_or("", |variant| &variant.value))
        }
        (Type::Bool, _) => "true".to_owned(),
        (
            Type::Int32
            | Type::Int64
            | Type::UInt64
            | Type::Float
            | Type::IntOrString
            | Type::Int64OrString
            | Type::Quantity,
            _,
        ) => "1".to_owned(),
        (Type::String, _) => quote_string("example"),
        _ => "{}".to_owned(),
    }
}
