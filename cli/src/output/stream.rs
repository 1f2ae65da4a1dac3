//! Standard output and standard error.

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::styling::AnsiColor;

use super::escape::escape_controls;

/// Writes data to standard output, with its control characters escaped.
pub fn print(text: &str) -> Result<()> {
    ignore_broken_pipe(io::stdout().write_all(escape_controls(text).as_bytes()))
}

/// Writes `text` to standard output, and strips its colors unless that is a terminal. The caller
/// escapes text from inputs.
pub fn print_styled(text: &str) -> Result<()> {
    ignore_broken_pipe(anstream::stdout().write_all(text.as_bytes()))
}

/// Writes `text` to standard error, and strips its colors unless that is a terminal. The caller
/// escapes text from inputs.
pub fn eprint_styled(text: &str) -> Result<()> {
    ignore_broken_pipe(anstream::stderr().write_all(text.as_bytes()))
}

/// Reports the error that ends a command.
pub fn print_error(error: &anyhow::Error) {
    let style = AnsiColor::BrightRed.on_default().bold();
    let message = format!("{error:#}");
    // A failure to write to standard error cannot be reported.
    let _ = eprint_styled(&format!("{style}error{style:#}: {}\n", escape_controls(&message)));
}

/// A pipe that its reader closed, as `head` does, does not change the exit status.
fn ignore_broken_pipe(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
