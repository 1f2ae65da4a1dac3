//! Converts arbitrary text to unique identifiers.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: [&str; 52] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate",
    "do", "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl",
    "in", "let", "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref",
    "return", "self", "static", "struct", "super", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield", "Self",
];

/// Words that end in `s` and are not plurals.
const SINGULAR_WORDS: [&str; 16] = [
    "alias",
    "aws",
    "cors",
    "dns",
    "ecs",
    "https",
    "jwks",
    "kubernetes",
    "mtls",
    "nfs",
    "os",
    "qos",
    "series",
    "sts",
    "tls",
    "has",
];

/// Converts `name` to snake_case. The result is never empty, and contains only `a-z`, `0-9` and `_`.
pub fn to_snake_case(name: &str) -> String {
    normalize_acronyms(&transliterate(name)).to_snake_case()
}

/// Converts `name` to PascalCase. The result is an identifier unless it is `Self`.
pub fn to_pascal_case(name: &str) -> String {
    let signed = match name.strip_prefix('-') {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("minus {number}")
        }
        _ => name.replace('+', " plus "),
    };
    let mut pascal_case = String::new();
    for word in to_snake_case(&signed).split('_') {
        // `1.2` and `12` must remain distinct.
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            match pascal_case.chars().last() {
                None => pascal_case.push('V'),
                Some(last) if last.is_ascii_digit() => pascal_case.push('_'),
                Some(_) => {}
            }
        }
        pascal_case += &word.to_upper_camel_case();
    }
    pascal_case
}

/// Returns `name` if it is a valid PascalCase identifier, and otherwise converts it to one.
pub fn to_type_name(name: &str) -> String {
    let is_valid = name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_alphanumeric());
    let name = if is_valid { name.to_owned() } else { to_pascal_case(name) };
    // Builder methods have type parameters of one letter.
    if name.len() == 1 { name + "_" } else { escape_identifier(&name) }
}

/// Escapes `name` if it is a keyword or starts with a digit.
pub fn escape_identifier(name: &str) -> String {
    match name.starts_with(|c: char| c.is_ascii_digit()) {
        true => format!("_{name}"),
        false if KEYWORDS.contains(&name) => format!("{name}_"),
        false => name.to_owned(),
    }
}

/// Converts `name` to ASCII. If that has no letter or digit, each symbol is replaced with its name.
fn transliterate(name: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(name, " ");
    if ascii.contains(|c: char| c.is_ascii_alphanumeric()) {
        return ascii;
    }
    let words: Vec<&str> = ascii.chars().map(get_symbol_name).collect();
    if words.is_empty() { "empty".to_owned() } else { words.join(" ") }
}

fn get_symbol_name(symbol: char) -> &'static str {
    match symbol {
        '=' => "equal",
        '!' => "not",
        '~' => "tilde",
        '<' => "less",
        '>' => "greater",
        '*' => "star",
        '-' => "dash",
        '_' => "underscore",
        '.' => "dot",
        '/' => "slash",
        '\\' => "backslash",
        '"' | '\'' => "quote",
        ' ' => "space",
        _ => "symbol",
    }
}

/// Changes the case of acronyms that heck would split: `podCIDRs`, `enableIPv6`, `openAPIV3Schema`, `sizeGiB`.
fn normalize_acronyms(name: &str) -> String {
    let bytes = name.as_bytes();
    let get_byte = |index: usize| bytes.get(index).copied().unwrap_or(b' ');
    let mut normalized = String::with_capacity(name.len() + 1);
    for (index, &byte) in bytes.iter().enumerate() {
        let (second_last, last, next) =
            (get_byte(index.wrapping_sub(2)), get_byte(index.wrapping_sub(1)), get_byte(index + 1));
        let follows_acronym = second_last.is_ascii_uppercase() && last.is_ascii_uppercase();
        match byte {
            b's' if follows_acronym && !next.is_ascii_lowercase() => normalized += "S",
            b'v' if follows_acronym && next.is_ascii_digit() => normalized += "V",
            b'V' if follows_acronym && next.is_ascii_digit() && last != b'P' => normalized += "_V",
            b'B' if last == b'i'
                && b"KMGT".contains(&second_last)
                && !next.is_ascii_lowercase() =>
            {
                normalized += "b"
            }
            _ => normalized.push(byte.into()),
        }
        if byte == b's' && follows_acronym && next.is_ascii_uppercase() {
            normalized.push('_');
        }
    }
    normalized
}

/// Returns the singular of `name` if it is a regular plural in snake_case, and otherwise `name`.
pub fn singularize(name: &str) -> String {
    let word = name.rsplit('_').next().unwrap_or(name);
    let has_suffix = |suffixes: &[&str]| suffixes.iter().any(|suffix| word.ends_with(suffix));
    if word.len() < 3
        || !word.ends_with('s')
        || SINGULAR_WORDS.contains(&word)
        || has_suffix(&["ss", "us", "sis", "dis"])
    {
        name.to_owned()
    } else if has_suffix(&["ies"]) && !has_suffix(&["cookies"]) {
        format!("{}y", &name[..name.len() - 3])
    } else if has_suffix(&["sses", "xes", "ches", "shes", "tuses", "aliases"])
        && !has_suffix(&["caches"])
    {
        name[..name.len() - 2].to_owned()
    } else {
        name[..name.len() - 1].to_owned()
    }
}

/// Finds free names. It stores the attempt count of each name, so collisions take linear time.
#[derive(Default)]
pub(crate) struct Numbering(HashMap<String, usize>);

impl Numbering {
    /// Returns the first candidate that `try_reserve` accepts, or else the last one with a number.
    pub fn allocate_name(
        &mut self,
        candidates: impl IntoIterator<Item = String>,
        append_number: impl Fn(&str, usize) -> String,
        mut try_reserve: impl FnMut(&str) -> bool,
    ) -> String {
        let mut last = String::new();
        for candidate in candidates {
            if try_reserve(&candidate) {
                return candidate;
            }
            last = candidate;
        }
        let attempt_count = self.0.entry(last.clone()).or_default();
        loop {
            *attempt_count += 1;
            let name = append_number(&last, *attempt_count);
            if try_reserve(&name) {
                return name;
            }
        }
    }
}

/// The reserved names of one namespace.
#[derive(Default)]
pub struct Names {
    reserved_names: HashSet<String>,
    numbering: Numbering,
}

impl Names {
    /// Creates a namespace in which `names` are reserved.
    pub fn with_reserved(names: &[&str]) -> Self {
        Self {
            reserved_names: names.iter().map(|name| (*name).to_owned()).collect(),
            ..Self::default()
        }
    }

    /// Returns whether `name` is reserved.
    pub fn has(&self, name: &str) -> bool {
        self.reserved_names.contains(name)
    }

    /// Reserves the first candidate that is free, or else the last with `_`, `_2`, `_3` and so on.
    pub fn allocate_name(&mut self, candidates: impl IntoIterator<Item = String>) -> String {
        let append_number = |name: &str, number| match (name.trim_end_matches('_'), number) {
            (stem, 1) => format!("{stem}_"),
            (stem, _) => format!("{stem}_{number}"),
        };
        self.numbering.allocate_name(candidates, append_number, |name| {
            self.reserved_names.insert(name.to_owned())
        })
    }
}

/// Resolves collisions in `requested`, which pairs each original with its converted name. The result
/// is independent of their order: an unchanged name has priority, then the alphabetically first.
pub fn deduplicate_names(requested: &[(&str, String)], reserved: &[&str]) -> Vec<String> {
    let mut order: Vec<usize> = (0..requested.len()).collect();
    order.sort_by_key(|&index| (requested[index].0 != requested[index].1, requested[index].0));
    let (mut reserved_names, mut names) =
        (Names::with_reserved(reserved), vec![String::new(); requested.len()]);
    for index in order {
        names[index] = reserved_names.allocate_name([requested[index].1.clone()]);
    }
    names
}
