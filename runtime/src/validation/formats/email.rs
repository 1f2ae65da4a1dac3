//! Email addresses, as Go's `net/mail` parses them.

const WHITESPACE: [char; 2] = [' ', '\t'];

/// Accepts `a@b` and `Name <a@b>`. Text with a comment, a group or a domain literal needs only
/// an `@`, which accepts more than the server does.
pub(super) fn is_email_address(text: &str) -> bool {
    if text.contains(['(', ':', '[']) {
        return text.contains('@');
    }
    let text = text.trim_matches(WHITESPACE);
    let bracketed = || skip_display_name(text)?.strip_prefix('<')?.strip_suffix('>');
    is_address(text) || bracketed().is_some_and(is_address)
}

fn is_address(text: &str) -> bool {
    let text = text.trim_start_matches(WHITESPACE);
    let domain = match text.strip_prefix('"') {
        Some(quoted) if quoted.starts_with('"') => None,
        Some(quoted) => skip_quoted_string(quoted).and_then(|rest| rest.strip_prefix('@')),
        None => text.split_once('@').filter(|(local, _)| is_dot_atom(local)).map(|parts| parts.1),
    };
    domain.is_some_and(|domain| is_dot_atom(domain.trim_start_matches(WHITESPACE)))
}

fn is_visible(symbol: char) -> bool {
    symbol.is_ascii_graphic() || !symbol.is_ascii()
}

fn is_atom_char(symbol: char) -> bool {
    is_visible(symbol) && !"()<>[]:;@\\,\"".contains(symbol)
}

fn is_dot_atom(text: &str) -> bool {
    text.split('.').all(|atom| !atom.is_empty() && atom.chars().all(is_atom_char))
}

/// The text after the closing quote. `text` starts after the opening quote.
fn skip_quoted_string(text: &str) -> Option<&str> {
    let mut symbols = text.chars();
    loop {
        let symbol = match symbols.next()? {
            '"' => return Some(symbols.as_str()),
            '\\' => symbols.next()?,
            other => other,
        };
        if !is_visible(symbol) && !WHITESPACE.contains(&symbol) {
            return None;
        }
    }
}

/// The text after any number of atoms and quoted strings.
fn skip_display_name(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start_matches(|c| is_atom_char(c) || WHITESPACE.contains(&c));
        match text.strip_prefix('"') {
            Some(quoted) => text = skip_quoted_string(quoted)?,
            None => return Some(text),
        }
    }
}
