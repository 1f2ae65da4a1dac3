//! Printing, reports and exit statuses.

mod escape;
pub mod report;
mod stream;

pub use escape::escape_line;
pub use stream::{eprint_styled, print, print_error, print_styled};

/// The result of a command that ran to completion.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Success,
    /// The input is invalid, or the output is out of date.
    Failure,
}

/// Formats `count` with the singular or plural of `noun`.
pub fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
