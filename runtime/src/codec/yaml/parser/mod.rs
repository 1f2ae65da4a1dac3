//! A recursive descent parser for one YAML document, in the dialect that kubectl accepts.
//!
//! That dialect is neither YAML 1.1 nor 1.2, and the Rust parsers reject parts of it, such as
//! `"it\'s"`, `[-, x]` and a comment directly after a quote. Keys are scalars, as in JSON.

mod block;
mod flow;
mod state;

use super::error::SyntaxResult;
use super::limits::AliasBudget;
use super::node::Node;
use super::scanner::Scanner;
use state::Parser;

/// Parses the text of one document, which may start with its `---` line.
pub(super) fn parse_yaml<'a>(text: &'a str, budget: &AliasBudget) -> SyntaxResult<Node<'a>> {
    let mut parser = Parser::new(skip_document_start(text)?, budget);
    let root = parser.parse_block_node(-1, false)?;
    check_document_end(parser.scanner)?;
    Ok(root)
}

fn skip_document_start(text: &str) -> SyntaxResult<Scanner<'_>> {
    let mut scanner = Scanner::new(text)?;
    if text.starts_with("---") {
        let mut after_line = scanner;
        let rest = after_line.scan_rest_of_line()["---".len()..].trim_start();
        if rest.is_empty() || rest.starts_with('#') {
            scanner = after_line;
        } else if !scanner.is_at_marker("---") {
            scanner.offset = "---".len();
            return Err(scanner.create_error("a space or a line break must follow `---`"));
        }
    }
    // Concatenated files have a byte-order mark at the start of any document.
    if let Some(rest) =
        text[scanner.offset..].trim_start_matches(['\r', '\n']).strip_prefix('\u{feff}')
    {
        scanner.offset = text.len() - rest.len();
        scanner.line_offset = scanner.offset;
    }
    scanner.skip_to_token()?;
    if scanner.is_at_marker("---") {
        scanner.offset += "---".len();
        scanner.is_block_allowed = false;
    }
    Ok(scanner)
}

/// kubectl discards whatever follows the first node of a document. Here that is an error, unless
/// it is only markers and directives.
fn check_document_end(mut scanner: Scanner<'_>) -> SyntaxResult<()> {
    loop {
        scanner.skip_to_token()?;
        if scanner.is_at_end() {
            return Ok(());
        } else if scanner.is_at_marker("%YAML") || scanner.is_at_marker("%TAG") {
            scanner.scan_rest_of_line();
        } else if scanner.is_at_marker("...") || scanner.is_at_marker("---") {
            scanner.offset += "...".len();
            scanner.is_block_allowed = false;
        } else {
            return Err(state::create_token_error(
                &scanner,
                "the document ended before this text; check the indentation, or put `---` before it",
            ));
        }
    }
}
