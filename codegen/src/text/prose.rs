//! Reflows a schema's description, and selects the sentences that a table must not omit.

use super::markdown::sanitize_line;

/// Leading sentences are kept until the text has this many bytes.
const MIN_LEAD_LENGTH: usize = 60;

/// Sentences that state a restriction are kept until the text has this many bytes.
const MAX_DIGEST_LENGTH: usize = 360;

/// A longer sentence is truncated.
const MAX_SENTENCE_LENGTH: usize = 300;

/// Returns `description` without control characters, and with each hard-wrapped paragraph on one
/// line. Empty lines, list items, indented lines and fenced code keep their line breaks.
pub fn reflow_description(description: &str) -> String {
    let mut text = String::with_capacity(description.len());
    let (mut is_in_fence, mut can_join, mut has_empty_line) = (false, false, false);
    for raw_line in description.lines() {
        let line = sanitize_line(raw_line);
        if line.is_empty() {
            has_empty_line = true;
            continue;
        }
        let indent = raw_line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let is_fence = line.starts_with("```");
        let starts_line = is_in_fence || is_fence || indent > 1 || is_list_item(&line);
        if !text.is_empty() {
            text.push_str(match (has_empty_line, can_join && !starts_line) {
                (true, _) => "\n\n",
                (false, true) => " ",
                (false, false) => "\n",
            });
            text.extend(std::iter::repeat_n(' ', if starts_line { indent } else { 0 }));
        }
        text.push_str(&line);
        is_in_fence ^= is_fence;
        (can_join, has_empty_line) = (!is_fence, false);
    }
    text
}

fn is_list_item(line: &str) -> bool {
    let after_number = line.trim_start_matches(|character: char| character.is_ascii_digit());
    line.starts_with("- ")
        || line.starts_with("* ")
        || (after_number.len() < line.len()
            && (after_number.starts_with(". ") || after_number.starts_with(") ")))
}

/// Returns the start of `description` on one line, followed by its sentences on deprecation,
/// immutability and restrictions.
pub fn extract_digest(description: &str) -> String {
    let mut digest = String::new();
    let mut is_in_lead = true;
    for (index, paragraph) in description.trim_start().split("\n\n").enumerate() {
        // The sentence after a deprecation usually names the replacement.
        let mut follows_deprecation = false;
        for sentence in split_sentences(&sanitize_line(paragraph)) {
            let importance = classify_sentence(sentence);
            is_in_lead &= index == 0 && digest.len() < MIN_LEAD_LENGTH;
            let is_kept = is_in_lead
                || follows_deprecation
                || match importance {
                    Importance::Deprecation | Importance::Immutability => true,
                    Importance::Restriction => digest.len() + sentence.len() <= MAX_DIGEST_LENGTH,
                    Importance::Detail => false,
                };
            follows_deprecation = importance == Importance::Deprecation;
            if is_kept {
                append_sentence(&mut digest, sentence);
            }
        }
    }
    digest
}

/// Splits one line at periods, and drops the references that start with `More info:`.
fn split_sentences(line: &str) -> impl Iterator<Item = &str> {
    let is_abbreviation = |offset: usize| {
        ["e.g", "i.e", "etc", " vs"].iter().any(|word| line[..offset].ends_with(word))
    };
    let periods = line.match_indices('.').map(|(offset, _)| offset);
    let ends = periods
        .filter(move |&offset| line[offset + 1..].starts_with(' ') && !is_abbreviation(offset));
    let sentences = ends
        .map(|offset| offset + 1)
        .chain([line.len()])
        .scan(0, |start, end| Some(&line[std::mem::replace(start, end)..end]));
    sentences.flat_map(remove_reference).filter(|sentence| !sentence.is_empty())
}

/// Returns the text before and after `More info: URL`, which often lacks a final period.
fn remove_reference(sentence: &str) -> [&str; 2] {
    let (before, reference) = sentence.split_once("More info:").unwrap_or((sentence, ""));
    [before.trim(), reference.trim().split_once(' ').map_or("", |(_, after)| after)]
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Importance {
    Detail,
    Restriction,
    Immutability,
    Deprecation,
}

fn classify_sentence(sentence: &str) -> Importance {
    let lowercase = sentence.to_ascii_lowercase();
    let mut is_negated = false;
    let words = lowercase.split(|character: char| !character.is_ascii_alphabetic());
    let classify_word = |word: &str| match word {
        "deprecated" | "deprecation" => Importance::Deprecation,
        "immutable" => Importance::Immutability,
        "updated" | "changed" | "modified" if is_negated => Importance::Immutability,
        "cannot" | "not" => {
            is_negated = true;
            if word == "not" { Importance::Detail } else { Importance::Restriction }
        }
        "must" | "required" | "requires" | "exclusive" | "forbidden" | "ignored" | "alpha"
        | "beta" => Importance::Restriction,
        _ => {
            is_negated &= word == "be";
            Importance::Detail
        }
    };
    words.map(classify_word).max().unwrap_or(Importance::Detail)
}

/// Appends `sentence` to `text`, after a period if `text` does not end in punctuation.
fn append_sentence(text: &mut String, sentence: &str) {
    terminate_sentence(text);
    if !text.is_empty() {
        text.push(' ');
    }
    if sentence.len() <= MAX_SENTENCE_LENGTH {
        return text.push_str(sentence);
    }
    let prefix = &sentence[..sentence.floor_char_boundary(MAX_SENTENCE_LENGTH)];
    text.extend([prefix.rsplit_once(' ').map_or(prefix, |(words, _)| words), "…"]);
}

/// Appends a period to `text`, unless it is empty or ends in punctuation.
pub fn terminate_sentence(text: &mut String) {
    if !text.is_empty() && !text.ends_with(['.', ':', ';', '!', '?', '…']) {
        text.push('.');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reflow_description_joins_only_wrapped_lines() {
        let description = "One\ntwo\u{1b}.\n\n\nItems:\n- a\nb\n1. c\n```\nx:\n  y\nz\n```\nEnd";
        assert_eq!(
            reflow_description(description),
            "One two .\n\nItems:\n- a b\n1. c\n```\nx:\n  y\nz\n```\nEnd"
        );
    }

    #[test]
    fn extract_digest_keeps_lead_and_restrictions() {
        let filler = "It has many details, e.g. this one, that a table does not need.";
        let description = format!(
            "Short. {filler} {filler} Must be positive. More info: https://a.b/c Cannot be updated\n\n{filler} DEPRECATED. Use b. {filler}"
        );
        let expected =
            format!("Short. {filler} Must be positive. Cannot be updated. DEPRECATED. Use b.");
        assert_eq!(extract_digest(&description), expected);
    }
}
