//! Parses Go's regular expression syntax, which differs from Rust's in escapes, classes and
//! counted repetition. Captures are dropped, as nothing reads them.

use regex_syntax::hir::{Class, ClassUnicode, Hir, Look, Repetition};

use super::class::{create_class, find_perl_class, find_posix_class, find_unicode_class};
use super::{MAX_PATTERN_LENGTH, PatternError};

const MAX_GROUP_DEPTH: usize = 50;
/// Go's limit on a repetition count, and on the product of nested counts.
const MAX_REPEAT_COUNT: u32 = 1000;
/// Each Unicode class has up to 700 ranges to copy and to case fold.
const MAX_UNICODE_CLASS_COUNT: usize = 200;

type Result<T> = std::result::Result<T, PatternError>;

/// Parses `pattern`, and removes the characters outside `alphabet` from every class.
pub(super) fn parse_pattern(pattern: &str, alphabet: &ClassUnicode) -> Result<Hir> {
    if pattern.len() > MAX_PATTERN_LENGTH {
        return Err(PatternError::Limit("the length limit of 64 KiB"));
    }
    let mut parser =
        Parser { rest: pattern, alphabet, flags: Flags::default(), unicode_class_count: 0 };
    let expression = parser.parse_alternation(0)?;
    if parser.rest.is_empty() { Ok(expression.hir) } else { fail("unmatched `)`") }
}

fn fail<T>(reason: &'static str) -> Result<T> {
    Err(PatternError::Syntax(reason))
}

#[derive(Clone, Copy, Default)]
struct Flags {
    is_case_insensitive: bool,
    is_multi_line: bool,
    dot_matches_newline: bool,
    is_lazy: bool,
}

struct Expression {
    hir: Hir,
    /// The largest product of nested repetition counts in it.
    repeat_count: u32,
}

impl From<Hir> for Expression {
    fn from(hir: Hir) -> Self {
        Self { hir, repeat_count: 1 }
    }
}

fn combine(parts: Vec<Expression>, create_hir: fn(Vec<Hir>) -> Hir) -> Expression {
    let repeat_count = parts.iter().map(|part| part.repeat_count).max().unwrap_or(1);
    Expression { hir: create_hir(parts.into_iter().map(|part| part.hir).collect()), repeat_count }
}

struct Parser<'a> {
    rest: &'a str,
    alphabet: &'a ClassUnicode,
    flags: Flags,
    unicode_class_count: usize,
}

impl Parser<'_> {
    fn consume(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next_char(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn parse_alternation(&mut self, depth: usize) -> Result<Expression> {
        let mut branches = vec![self.parse_sequence(depth)?];
        while self.consume("|") {
            branches.push(self.parse_sequence(depth)?);
        }
        Ok(combine(branches, Hir::alternation))
    }

    fn parse_sequence(&mut self, depth: usize) -> Result<Expression> {
        let (mut parts, mut follows_repetition) = (Vec::<Expression>::new(), false);
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let counts = self.parse_repetition_counts();
            match counts {
                None => self.parse_atom(depth, &mut parts)?,
                Some(_) if follows_repetition => return fail("a repetition follows another"),
                Some((min, max)) => {
                    let Some(operand) = parts.pop() else {
                        return fail("a repetition has no operand");
                    };
                    let is_greedy = self.consume("?") == self.flags.is_lazy;
                    parts.push(repeat(operand, min, max, is_greedy)?);
                }
            }
            follows_repetition = counts.is_some();
        }
        Ok(combine(parts, Hir::concat))
    }

    /// Consumes a repetition operator. A `{` that starts none is a literal.
    fn parse_repetition_counts(&mut self) -> Option<(u32, Option<u32>)> {
        for (operator, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.consume(operator) {
                return Some(counts);
            }
        }
        let (min, rest) = split_count(self.rest.strip_prefix('{')?)?;
        let (max, rest) = match rest.strip_prefix(',') {
            Some(rest) => split_count(rest).map_or((None, rest), |(max, rest)| (Some(max), rest)),
            None => (Some(min), rest),
        };
        self.rest = rest.strip_prefix('}')?;
        Some((min, max))
    }

    /// Appends the next atom to `parts`. `(?i)` appends none, and `\Q…\E` any number.
    fn parse_atom(&mut self, depth: usize, parts: &mut Vec<Expression>) -> Result<()> {
        if self.consume("(") {
            parts.extend(self.parse_group(depth + 1)?);
        } else if self.consume("\\Q") {
            let (quoted, rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
            self.rest = rest;
            parts.extend(quoted.chars().map(|c| self.create_atom(self.create_range(c, c))));
        } else if let Some(look) = self.parse_assertion() {
            parts.push(Hir::look(look).into());
        } else {
            let class = self.parse_class_atom()?;
            parts.push(self.create_atom(class));
        }
        Ok(())
    }

    fn parse_assertion(&mut self) -> Option<Look> {
        let is_multi_line = self.flags.is_multi_line;
        let assertions = [
            ("^", if is_multi_line { Look::StartLF } else { Look::Start }),
            ("$", if is_multi_line { Look::EndLF } else { Look::End }),
            ("\\A", Look::Start),
            ("\\z", Look::End),
            ("\\b", Look::WordAscii),
            ("\\B", Look::WordAsciiNegate),
        ];
        assertions.into_iter().find(|(text, _)| self.consume(text)).map(|(_, look)| look)
    }

    fn parse_class_atom(&mut self) -> Result<ClassUnicode> {
        if self.consume(".") {
            let newline = if self.flags.dot_matches_newline { &[][..] } else { &[('\n', '\n')] };
            return Ok(negate_if(true, create_class(newline)));
        }
        if self.consume("[") {
            return self.parse_bracket_class();
        }
        match self.parse_escaped_class()? {
            Some(class) => Ok(class),
            None => self.parse_char().map(|literal| self.create_range(literal, literal)),
        }
    }

    fn create_atom(&self, mut class: ClassUnicode) -> Expression {
        class.intersect(self.alphabet);
        Hir::class(Class::Unicode(class)).into()
    }

    fn create_range(&self, first: char, last: char) -> ClassUnicode {
        self.fold_case(create_class(&[(first, last)]))
    }

    fn fold_case(&self, mut class: ClassUnicode) -> ClassUnicode {
        if self.flags.is_case_insensitive {
            class.case_fold_simple();
        }
        class
    }

    /// Parses what follows `(`. A group that only sets flags has no expression.
    fn parse_group(&mut self, depth: usize) -> Result<Option<Expression>> {
        if depth > MAX_GROUP_DEPTH {
            return Err(PatternError::Limit("the nesting limit of 50 groups"));
        }
        let outer_flags = self.flags;
        if self.consume("?P<") || self.consume("?<") {
            let is_word = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            match self.rest.split_once('>') {
                Some((name, rest)) if !name.is_empty() && is_word(name) => self.rest = rest,
                _ => return fail("invalid group name, or a lookbehind"),
            }
        } else if self.consume("?") && self.parse_flags()? == ')' {
            return Ok(None);
        }
        let expression = self.parse_alternation(depth)?;
        self.flags = outer_flags;
        if self.consume(")") { Ok(Some(expression)) } else { fail("missing `)`") }
    }

    /// Applies the flags after `(?`, and returns the `:` or `)` that ends them.
    fn parse_flags(&mut self) -> Result<char> {
        let mut is_enabled = true;
        loop {
            match self.next_char() {
                Some('i') => self.flags.is_case_insensitive = is_enabled,
                Some('m') => self.flags.is_multi_line = is_enabled,
                Some('s') => self.flags.dot_matches_newline = is_enabled,
                Some('U') => self.flags.is_lazy = is_enabled,
                Some('-') if is_enabled && !self.rest.starts_with([':', ')']) => is_enabled = false,
                Some(end @ (':' | ')')) => return Ok(end),
                _ => return fail("unknown flag, or a lookahead"),
            }
        }
    }

    /// Parses what follows `[`.
    fn parse_bracket_class(&mut self) -> Result<ClassUnicode> {
        let is_negated = self.consume("^");
        let mut ranges = Vec::new();
        // The first item may be `]`.
        loop {
            ranges.extend(self.parse_bracket_item()?.iter().copied());
            if self.consume("]") {
                return Ok(negate_if(is_negated, ClassUnicode::new(ranges)));
            }
        }
    }

    fn parse_bracket_item(&mut self) -> Result<ClassUnicode> {
        if let Some((name, rest)) = self.rest.strip_prefix("[:").and_then(|r| r.split_once(":]")) {
            self.rest = rest;
            let Some(class) = find_posix_class(name.strip_prefix('^').unwrap_or(name)) else {
                return fail("unknown character class");
            };
            return Ok(negate_if(name.starts_with('^'), self.fold_case(class)));
        }
        if let Some(class) = self.parse_escaped_class()? {
            return Ok(class);
        }
        let first = self.parse_char()?;
        let is_range = !self.rest.starts_with("-]") && self.consume("-");
        let last = if is_range { self.parse_char()? } else { first };
        if first <= last { Ok(self.create_range(first, last)) } else { fail("reversed range") }
    }

    /// Parses `\d`, `\pL`, `\p{Greek}` or a negation of one, if that is next.
    fn parse_escaped_class(&mut self) -> Result<Option<ClassUnicode>> {
        let Some(letter) = self.rest.strip_prefix('\\').and_then(|rest| rest.chars().next()) else {
            return Ok(None);
        };
        let is_negated = letter.is_ascii_uppercase();
        if let Some(class) = find_perl_class(letter.to_ascii_lowercase()) {
            self.rest = &self.rest[2..];
            return Ok(Some(negate_if(is_negated, self.fold_case(class))));
        }
        if !self.consume("\\p") && !self.consume("\\P") {
            return Ok(None);
        }
        self.unicode_class_count += 1;
        if self.unicode_class_count > MAX_UNICODE_CLASS_COUNT {
            return Err(PatternError::Limit("the limit of 200 Unicode classes"));
        }
        let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, rest) = braced.or(self.rest.split_at_checked(1)).unwrap_or_default();
        self.rest = rest;
        match find_unicode_class(name.strip_prefix('^').unwrap_or(name)) {
            Some(class) => {
                Ok(Some(negate_if(is_negated != name.starts_with('^'), self.fold_case(class))))
            }
            None => fail("unknown Unicode class"),
        }
    }

    /// Parses one literal or escaped character.
    fn parse_char(&mut self) -> Result<char> {
        match self.next_char() {
            Some('\\') => self.parse_escape().ok_or(PatternError::Syntax("invalid escape")),
            Some(literal) => Ok(literal),
            None => fail("missing `]`"),
        }
    }

    fn parse_escape(&mut self) -> Option<char> {
        let octal_length =
            self.rest.bytes().take(3).take_while(|b| matches!(b, b'0'..=b'7')).count();
        // A single digit other than 0 would be a backreference.
        if octal_length > 1 || self.rest.starts_with('0') {
            let (digits, rest) = self.rest.split_at(octal_length);
            self.rest = rest;
            return char::from_u32(u32::from_str_radix(digits, 8).ok()?);
        }
        Some(match self.next_char()? {
            'a' => '\x07',
            'f' => '\x0c',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            'x' => {
                let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let (digits, rest) = braced.or(self.rest.split_at_checked(2))?;
                self.rest = rest;
                let digits = Some(digits).filter(|digits| !digits.starts_with('+'))?;
                char::from_u32(u32::from_str_radix(digits, 16).ok()?)?
            }
            symbol if symbol.is_ascii() && !symbol.is_ascii_alphanumeric() => symbol,
            _ => return None,
        })
    }
}

fn negate_if(is_negated: bool, mut class: ClassUnicode) -> ClassUnicode {
    if is_negated {
        class.negate();
    }
    class
}

/// Splits a decimal number without leading zeros from the start of `text`.
fn split_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let is_valid = digits == "0" || digits.starts_with(|first| first != '0');
    is_valid.then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

fn repeat(operand: Expression, min: u32, max: Option<u32>, greedy: bool) -> Result<Expression> {
    let repeat_count = match max {
        Some(0) => 1,
        _ => operand.repeat_count.saturating_mul(max.unwrap_or(min).max(1)),
    };
    if repeat_count > MAX_REPEAT_COUNT || max.is_some_and(|max| max < min) {
        return fail("repetition counts are reversed, or their product exceeds 1000");
    }
    let repetition = Repetition { min, max, greedy, sub: Box::new(operand.hir) };
    Ok(Expression { hir: Hir::repetition(repetition), repeat_count })
}
