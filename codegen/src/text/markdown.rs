//! Escapes plain text as Markdown, for rustdoc and for tables.

/// Escapes all Markdown syntax in `line`, except single-backtick code spans and HTTP URLs.
pub fn escape(line: &str) -> String {
    let line = sanitize_line(line);
    let mut escaped = String::with_capacity(line.len() + 8);
    let mut rest = line.as_str();
    if rest.starts_with(['#', '/', '!'])
        || !rest.is_empty() && rest.chars().all(|c| "-=+| ".contains(c))
    {
        escaped.push('\\');
    } else if let Some(item) = rest.strip_prefix("* ") {
        (escaped, rest) = ("- ".to_owned(), item);
    }
    while let Some(start) = rest.find(['`', '\\', '*', '_', '[', ']', '<', '>', '~', '&', ':']) {
        let (plain, tail) = rest.split_at(start);
        escaped += plain;
        rest = &tail[escape_special_token(tail, &mut escaped)..];
    }
    escaped + rest
}

/// Appends the token at the start of `text` to `out`, and returns its length in bytes.
fn escape_special_token(text: &str, out: &mut String) -> usize {
    let (first, rest) = text.split_at(1);
    let is_word = |c: char| c.is_alphanumeric();
    let scheme = ["https", "http"].into_iter().find(|scheme| out.ends_with(scheme));
    match (first, scheme, rest.find('`')) {
        (":", Some(scheme), _) if rest.starts_with("//") => {
            let end =
                text.find([' ', '<', '>', '"', '`', '|', '\\', '[', ']']).unwrap_or(text.len());
            let url = text[..end].trim_end_matches(['.', ',', ';', ')', '\'']);
            out.insert(out.len() - scheme.len(), '<');
            *out += &format!("{url}>");
            return url.len();
        }
        ("`", _, Some(end @ 1..)) if !out.ends_with('`') && !rest[end + 1..].starts_with('`') => {
            *out += &text[..end + 2];
            return end + 2;
        }
        (":", ..) => {}
        ("_", ..) if out.ends_with(is_word) && rest.starts_with(is_word) => {}
        _ => out.push('\\'),
    }
    *out += first;
    1
}

/// Replaces each run of whitespace, control and invisible formatting characters with one space.
pub fn sanitize_line(text: &str) -> String {
    let is_separator = |c: char| {
        c.is_whitespace()
            || c.is_control()
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{ad}' | '\u{feff}')
    };
    let mut line = String::with_capacity(text.len());
    for word in text.split(is_separator).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    line
}

/// Formats `text` as a code span.
pub fn format_code_span(text: &str) -> String {
    let text = sanitize_line(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{}{padding}{fence}", if text.is_empty() { "\"\"" } else { &text })
}

/// Formats a table row from `cells`, which are already Markdown.
pub fn format_table_row(cells: &[&str]) -> String {
    let mut row = String::with_capacity(cells.iter().map(|cell| cell.len() + 3).sum::<usize>() + 2);
    for cell in cells {
        row += if cell.is_empty() { "|" } else { "| " };
        match cell.contains('|') {
            true => row += &cell.replace('|', "\\|"),
            false => row += cell,
        }
        row.push(' ');
    }
    row + "|\n"
}
