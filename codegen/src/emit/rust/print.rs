//! Formats token streams as source files.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::text::markdown;
use crate::{Error, Result};

/// The start of a macro call that is emitted as a function call, so that it gets formatted.
const CONSTRAINTS_PREFIX: &str = "const CONSTRAINTS: &[rt::Constraint] = rt::gate_constraints(";

/// Parses `tokens` as a file and formats it with prettyplease.
///
/// # Errors
///
/// Returns an error if `tokens` is not valid Rust.
pub(crate) fn format_tokens(tokens: TokenStream) -> Result<String> {
    Ok(separate_items(&format_without_spacing(tokens)?))
}

/// As [`format_tokens`], but inserts no empty lines, which could change a multi-line literal.
pub(crate) fn format_without_spacing(tokens: TokenStream) -> Result<String> {
    let file = syn::parse2(tokens)
        .map_err(|error| Error::new(format!("the generator produced invalid Rust: {error}")))?;
    Ok(prettyplease::unparse(&file))
}

/// Formats `tokens` below the comment `header`.
pub(crate) fn render_file(header: &str, tokens: TokenStream) -> Result<String> {
    let comment = String::from_iter(header.lines().map(|line| format!("// {line}\n")));
    Ok(format!("{comment}\n{}", format_tokens(tokens)?))
}

/// Tokenizes a template that is plain Rust.
pub(crate) fn parse_template(template: &str) -> Result<TokenStream> {
    template.parse().map_err(|error| Error::new(format!("invalid Rust template: {error}")))
}

/// Inserts the empty lines that prettyplease omits between items and between methods.
fn separate_items(source: &str) -> String {
    let mut output = String::with_capacity(source.len() + source.len() / 32);
    let mut previous = "";
    for line in source.lines() {
        if starts_paragraph(previous, line) {
            output.push('\n');
        }
        match line.trim_start().starts_with(CONSTRAINTS_PREFIX) {
            true => output.push_str(&line.replacen('(', "!(", 1)),
            false => output.push_str(line),
        }
        output.push('\n');
        previous = line;
    }
    output
}

fn starts_paragraph(previous: &str, line: &str) -> bool {
    let starts_item = |line: &str| {
        ["///", "#[", "fn ", "impl", "pub fn ", "rt::impl_"]
            .iter()
            .any(|prefix| line.starts_with(prefix))
    };
    if previous.trim_start().starts_with("///") {
        return false;
    }
    match (previous.strip_prefix("    "), line.strip_prefix("    ")) {
        (Some(previous), Some(line)) => {
            let follows_item = !previous.starts_with(' ') && previous.ends_with(['}', ';']);
            follows_item && starts_item(line) || previous == "};" && line.starts_with("const ")
        }
        (None, None) if previous.starts_with("//!") => !line.starts_with("//!"),
        (None, None) if previous.starts_with("#![") => previous.ends_with(']'),
        (None, None) => previous.ends_with('}') || previous.ends_with(';') && starts_item(line),
        _ => false,
    }
}

/// Returns the attribute that keeps `cargo fmt` from changing a file. Stable Rust does not accept
/// `#![rustfmt::skip]`.
pub(crate) fn emit_rustfmt_skip() -> TokenStream {
    quote!(#![cfg_attr(rustfmt, rustfmt::skip)])
}

/// Returns the identifier `name`, which must come from [`crate::text::names`].
pub(crate) fn to_ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// Returns the path whose segments `path` separates with `::`.
pub(crate) fn emit_path(path: &str) -> TokenStream {
    let segments = path.split("::").map(to_ident);
    quote!(#(#segments)::*)
}

/// Returns an integer literal without a type suffix.
pub(crate) fn emit_integer(value: u8) -> Literal {
    Literal::u8_unsuffixed(value)
}

/// Returns a doc comment with these Markdown paragraphs.
pub(crate) fn emit_docs(paragraphs: impl IntoIterator<Item = impl AsRef<str>>) -> TokenStream {
    let mut tokens = TokenStream::new();
    for (index, paragraph) in paragraphs.into_iter().enumerate() {
        let separator = (index > 0).then_some("");
        for line in separator.into_iter().chain(paragraph.as_ref().lines()) {
            let line = format!(" {line}");
            tokens.extend(quote!(#[doc = #line]));
        }
    }
    tokens
}

/// Converts a schema's `description` to Markdown, or returns `fallback` if it is empty.
pub(super) fn convert_description(description: &str, fallback: impl FnOnce() -> String) -> String {
    let mut lines = Vec::from_iter(description.trim().lines().map(markdown::escape));
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    if lines.iter().all(String::is_empty) { fallback() } else { lines.join("\n") }
}
