//! One module per subcommand.

pub mod completions;
pub mod convert;
pub mod docs;
pub mod explain;
pub mod generate;
pub mod render;
pub mod validate;
