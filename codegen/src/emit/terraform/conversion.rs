//! The locals that convert a module's variables to a manifest and validate them.
//!
//! HCL has neither functions nor recursion, so the traversal of the options is unrolled: one
//! flatten step per level, and then one assemble step per level in reverse order.

use super::Module;
use super::hcl::{format_key, format_object, quote_string};
use super::type_table::TypeTable;
use crate::model::{Flag, Scope};

const MEMBERS: &str = "{ for child in local.children_$NEXT[index] : child.name => local.output_$NEXT[child.id] if local.is_included[child.id] }";

const COPIES: &str = "{ for child in local.children_$NEXT[index] : child.copy_to => local.output_$NEXT[child.id] if can(child.copy_to) && local.is_included[child.id] }";

pub(super) fn render_conversion(module: &Module<'_>, table: &TypeTable<'_>) -> String {
    let depth = table.levels.len();
    let flatten_steps =
        (1..=depth + 1).map(|level| set_level(include_str!("flatten.tf.in"), level));
    let assemble_steps = (1..=depth).rev().map(|level| render_assemble_step(table, level));
    let list_locals = |prefix: &str, first: usize| {
        String::from_iter(
            (first..=first + depth).map(|level| format!("    local.{prefix}_{level},\n")),
        )
    };
    let include_if = |condition: bool, text: &str| if condition { text } else { "" }.to_owned();
    let namespace = match module.kind.scope {
        Scope::Namespace => r#"{ namespace = "default" }"#,
        _ => "{}",
    };
    let [api_version, kind] =
        [&module.kind.api_version(), &module.kind.kind].map(|it| quote_string(it));
    let replacements = [
        ("FLATTEN\n", String::from_iter(flatten_steps)),
        ("ASSEMBLE\n", String::from_iter(assemble_steps)),
        ("LEVELS\n", list_locals("level", 0)),
        ("CHILDREN\n", list_locals("children", 1)),
        ("LAST", (depth + 1).to_string()),
        ("SECRET\n", include_if(module.has_sensitive_variables(), include_str!("secret.tf.in"))),
        ("QUANTITIES\n", include_if(table.has_quantities, include_str!("quantities.tf.in"))),
        ("QUANTITY_VALUES", include_if(table.has_quantities, ", local.quantities")),
        ("QUANTITY_PROBLEMS\n", include_if(table.has_quantities, "    local.quantity_problems,\n")),
        ("NAMESPACE", namespace.to_owned()),
        ("ROOT", quote_string(&table.root)),
        ("OPTIONS", render_options(module)),
        ("IDENTITY", format!("{{ apiVersion = {api_version}, kind = {kind} }}")),
    ];
    fill_template(include_str!("conversion.tf.in"), &replacements)
}

/// Replaces each `$NAME` in one pass, so that text from a schema is never taken for a placeholder.
fn fill_template(template: &str, replacements: &[(&str, String)]) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match replacements.iter().find(|(name, _)| part.starts_with(name)) {
            Some((name, value)) => text.extend([value, &part[name.len()..]]),
            None => text.extend(["$", part]),
        }
    }
    text
}

fn render_options(module: &Module<'_>) -> String {
    let options = module.variables.iter().map(|variable| {
        let value = match (variable.field.has_flag(Flag::Sensitive), variable.field.name.as_str()) {
            (true, "stringData") => "null".to_owned(),
            (true, _) => "local.data".to_owned(),
            (false, _) => format!("var.{}", variable.name),
        };
        (format_key(&variable.field.option), value)
    });
    format_object(2, &Vec::from_iter(options))
}

fn render_assemble_step(table: &TypeTable<'_>, level: usize) -> String {
    let members = match table.has_copied_field(level) {
        true => format!("    merge(\n      {COPIES},\n      {MEMBERS},\n    ),"),
        false => format!("    {MEMBERS},"),
    };
    set_level(&include_str!("assemble.tf.in").replace("$MEMBERS", &members), level)
}

fn set_level(template: &str, level: usize) -> String {
    let levels = [("PREVIOUS", level - 1), ("LEVEL", level), ("NEXT", level + 1)];
    fill_template(template, &levels.map(|(name, number)| (name, number.to_string())))
}
