//! Matches regular expressions in Go's syntax, within a cost budget.
//!
//! A pattern is compiled for the characters that the text can contain, which keeps repetitions
//! of large Unicode classes small. The automaton for ASCII text is cached.

mod class;
mod parser;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;

use regex_automata::Input;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::pikevm::PikeVM;
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

/// The budget of all patterns of one object. One unit is one automaton state on one byte.
pub const DEFAULT_PATTERN_BUDGET: u64 = 20_000_000;

const MAX_PATTERN_LENGTH: usize = 64 * 1024;
const MAX_AUTOMATON_BYTES: usize = 4 << 20;
const MAX_CACHED_PATTERN_COUNT: usize = 512;
/// The cost of compiling one automaton state.
const STATE_COST: u64 = 50;
/// The cost of a search in which the lazy DFA fills its cache.
const DFA_OVERFLOW_COST: u64 = 2_000_000;

/// Why a pattern was not evaluated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PatternError {
    /// Go rejects the pattern for this reason.
    Syntax(&'static str),
    /// The pattern exceeds this limit.
    Limit(&'static str),
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(reason) => write!(f, "the pattern is not valid in Go's syntax: {reason}"),
            Self::Limit(limit) => write!(f, "the pattern exceeds {limit}"),
        }
    }
}

impl std::error::Error for PatternError {}

/// Whether `pattern` matches anywhere in `text`. The cost is subtracted from `budget`.
///
/// # Errors
///
/// Fails if `pattern` is invalid or too large, or if the search costs more than `budget`.
pub fn is_match(pattern: &str, text: &str, budget: &Cell<u64>) -> Result<bool, PatternError> {
    with_matcher(pattern, text, budget, |matcher| matcher.is_match(text, budget))
}

/// The first `limit` matches of `pattern` in `text`. The cost is subtracted from `budget`.
///
/// # Errors
///
/// Fails if `pattern` is invalid or too large, or if the search costs more than `budget`.
pub fn find_matches<'a>(
    pattern: &str,
    text: &'a str,
    limit: usize,
    budget: &Cell<u64>,
) -> Result<Vec<&'a str>, PatternError> {
    with_matcher(pattern, text, budget, |matcher| {
        let vm = matcher.create_vm()?;
        let (mut cache, mut found, mut offset) = (vm.create_cache(), Vec::new(), 0);
        let mut matches = vm.find_iter(&mut cache, text);
        while found.len() < limit {
            // Each search may scan all of the remaining text.
            charge(budget, matcher.get_state_count() * (1 + text.len() - offset) as u64)?;
            let Some(next) = matches.next() else { break };
            found.extend(text.get(next.range()));
            offset = next.end();
        }
        Ok(found)
    })
}

/// Calls `search` with the automaton of `pattern` for the characters of `text`.
fn with_matcher<T>(
    pattern: &str,
    text: &str,
    budget: &Cell<u64>,
    search: impl FnOnce(&mut Matcher) -> Result<T, PatternError>,
) -> Result<T, PatternError> {
    thread_local! {
        static MATCHERS: RefCell<HashMap<String, Result<Matcher, PatternError>>> =
            RefCell::default();
    }
    if !text.is_ascii() {
        charge(budget, pattern.len() as u64 * STATE_COST + text.len() as u64)?;
        let alphabet = ClassUnicode::new(text.chars().map(|c| ClassUnicodeRange::new(c, c)));
        let mut matcher = Matcher::compile(pattern, &alphabet)?;
        charge(budget, matcher.get_state_count() * STATE_COST)?;
        return search(&mut matcher);
    }
    MATCHERS.with_borrow_mut(|matchers| {
        if let Some(matcher) = matchers.get_mut(pattern) {
            return search(matcher.as_mut().map_err(|error| *error)?);
        }
        if matchers.len() >= MAX_CACHED_PATTERN_COUNT {
            matchers.clear();
        }
        charge(budget, pattern.len() as u64 * STATE_COST)?;
        let matcher = Matcher::compile(pattern, &class::create_class(&[('\0', '\x7f')]));
        let matcher = matchers.entry(pattern.to_owned()).or_insert(matcher);
        let matcher = matcher.as_mut().map_err(|error| *error)?;
        charge(budget, matcher.get_state_count() * STATE_COST)?;
        search(matcher)
    })
}

/// Checks the syntax of `pattern`.
///
/// # Errors
///
/// Fails if `pattern` is invalid or too large.
pub fn check_syntax(pattern: &str) -> Result<(), PatternError> {
    parser::parse_pattern(pattern, &ClassUnicode::empty()).map(drop)
}

fn charge(budget: &Cell<u64>, cost: u64) -> Result<(), PatternError> {
    let remaining = budget.get().checked_sub(cost);
    remaining.map(|remaining| budget.set(remaining)).ok_or(PatternError::Limit("the cost budget"))
}

struct Matcher {
    dfa: DFA,
    cache: Cache,
}

impl Matcher {
    fn compile(pattern: &str, alphabet: &ClassUnicode) -> Result<Self, PatternError> {
        const SIZE_ERROR: PatternError = PatternError::Limit("the compiled size limit of 4 MiB");
        let config = thompson::Config::new()
            .which_captures(WhichCaptures::Implicit)
            .nfa_size_limit(Some(MAX_AUTOMATON_BYTES));
        let hir = parser::parse_pattern(pattern, alphabet)?;
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(&hir);
        // The DFA reports an error instead of clearing a full cache, which bounds its work.
        let config =
            DFA::config().minimum_cache_clear_count(Some(0)).skip_cache_capacity_check(true);
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa.map_err(|_| SIZE_ERROR)?);
        let dfa = dfa.map_err(|_| SIZE_ERROR)?;
        Ok(Self { cache: dfa.create_cache(), dfa })
    }

    fn get_state_count(&self) -> u64 {
        self.dfa.get_nfa().states().len() as u64
    }

    fn is_match(&mut self, text: &str, budget: &Cell<u64>) -> Result<bool, PatternError> {
        charge(budget, text.len() as u64)?;
        let input = Input::new(text).earliest(true);
        if let Ok(found) = self.dfa.try_search_fwd(&mut self.cache, &input) {
            return Ok(found.is_some());
        }
        self.cache.reset(&self.dfa);
        budget.set(budget.get().saturating_sub(DFA_OVERFLOW_COST));
        charge(budget, self.get_state_count() * text.len() as u64)?;
        let vm = self.create_vm()?;
        Ok(vm.is_match(&mut vm.create_cache(), input))
    }

    fn create_vm(&self) -> Result<PikeVM, PatternError> {
        let vm = PikeVM::new_from_nfa(self.dfa.get_nfa().clone());
        vm.map_err(|_| PatternError::Limit("the limits of the matcher"))
    }
}
