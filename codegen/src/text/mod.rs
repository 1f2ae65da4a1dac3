//! Converts text from a schema to identifiers, summaries and escaped Markdown.

pub(crate) mod description;
pub mod markdown;
pub mod names;
pub mod prose;
