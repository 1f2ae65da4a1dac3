//! The named character classes of Go's regular expressions.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// The class of the inclusive `ranges`.
pub(super) fn create_class(ranges: &[(char, char)]) -> ClassUnicode {
    ClassUnicode::new(ranges.iter().map(|&(first, last)| ClassUnicodeRange::new(first, last)))
}

/// The class of `\d`, `\s` or `\w`, which are ASCII in Go. `letter` is in lower case.
pub(super) fn find_perl_class(letter: char) -> Option<ClassUnicode> {
    match letter {
        'd' => find_posix_class("digit"),
        'w' => find_posix_class("word"),
        's' => Some(create_class(&[('\t', '\n'), ('\x0c', '\r'), (' ', ' ')])),
        _ => None,
    }
}

/// The class of `[:name:]`.
pub(super) fn find_posix_class(name: &str) -> Option<ClassUnicode> {
    Some(create_class(match name {
        "alnum" => &[('0', '9'), ('A', 'Z'), ('a', 'z')],
        "alpha" => &[('A', 'Z'), ('a', 'z')],
        "ascii" => &[('\0', '\x7f')],
        "blank" => &[('\t', '\t'), (' ', ' ')],
        "cntrl" => &[('\0', '\x1f'), ('\x7f', '\x7f')],
        "digit" => &[('0', '9')],
        "graph" => &[('!', '~')],
        "lower" => &[('a', 'z')],
        "print" => &[(' ', '~')],
        "punct" => &[('!', '/'), (':', '@'), ('[', '`'), ('{', '~')],
        "space" => &[('\t', '\r'), (' ', ' ')],
        "upper" => &[('A', 'Z')],
        "word" => &[('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')],
        "xdigit" => &[('0', '9'), ('A', 'F'), ('a', 'f')],
        _ => return None,
    }))
}

/// The class of `\p{name}`: a general category or a script.
pub(super) fn find_unicode_class(name: &str) -> Option<ClassUnicode> {
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphabetic() || c == '_') {
        return None;
    }
    match regex_syntax::parse(&format!("\\p{{{name}}}")).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        HirKind::Literal(literal) => {
            let only = str::from_utf8(&literal.0).ok()?.chars().next()?;
            Some(create_class(&[(only, only)]))
        }
        _ => None,
    }
}
