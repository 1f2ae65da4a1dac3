//! Go regular expressions. The first line is the pattern, and the rest is the text to match.

use std::cell::Cell;

use kubesmith_runtime::validation::pattern::{check_syntax, is_match};

pub fn check_input(text: &str) {
    let (pattern, subject) = text.split_once('\n').unwrap_or((text, ""));
    if is_match(pattern, subject, &Cell::new(100_000)).is_ok() {
        assert!(check_syntax(pattern).is_ok());
    }
}
