//! Extracts the first sentence and the enum values from a description.

use std::collections::BTreeSet;

use super::markdown::sanitize_line;

const ENUM_HEADING: &str = "Possible enum values:";
const MAX_SUMMARY_LENGTH: usize = 240;

/// Returns `description` without the list of enum values that Kubernetes appends.
pub(crate) fn strip_enum_values(description: &str) -> &str {
    description.split(ENUM_HEADING).next().unwrap_or_default().trim()
}

/// Returns the entry for `value` in that list, or an empty string.
pub(crate) fn find_value_description<'a>(description: &'a str, value: &str) -> &'a str {
    let list = description.split_once(ENUM_HEADING).map_or("", |(_, list)| list);
    let item_prefix = format!(" - `{value:?}`");
    list.lines().find_map(|line| line.strip_prefix(&item_prefix)).unwrap_or_default().trim()
}

/// Returns the first sentence of `description`, on one line.
pub(crate) fn extract_summary(description: &str) -> String {
    let paragraph = description.trim_start().split("\n\n").next().unwrap_or_default();
    let ends_sentence = |(offset, _): &(usize, &str)| {
        paragraph[offset + 1..].starts_with(char::is_whitespace)
            && !["e.g", "i.e", "etc", " vs"]
                .iter()
                .any(|abbreviation| paragraph[..*offset].ends_with(abbreviation))
    };
    let end = paragraph
        .match_indices('.')
        .find(ends_sentence)
        .map_or(paragraph.len(), |(offset, _)| offset + 1);
    let sentence = sanitize_line(paragraph[..end].split("More info:").next().unwrap_or_default());
    if sentence.len() <= MAX_SUMMARY_LENGTH {
        return sentence;
    }
    let truncated = &sentence[..sentence.floor_char_boundary(MAX_SUMMARY_LENGTH)];
    format!("{}…", truncated.rsplit_once(' ').map_or(truncated, |(words, _)| words))
}

/// Words that do not distinguish one summary from another.
const STOP_WORDS: [&str; 14] = [
    "a", "an", "and", "be", "for", "in", "is", "name", "of", "optional", "or", "the", "this", "to",
];

/// Returns whether one of two summaries starts with the other, or at least 60% of their significant
/// words are in both.
pub(crate) fn is_rewording(first: &str, second: &str) -> bool {
    let [first, second] =
        [first, second].map(|text| text.trim_end_matches('.').to_ascii_lowercase());
    let [first_words, second_words] = [&first, &second].map(|text| {
        let words = text.split(|c: char| !c.is_alphanumeric());
        BTreeSet::from_iter(words.filter(|word| !word.is_empty() && !STOP_WORDS.contains(word)))
    });
    let common_count = first_words.intersection(&second_words).count();
    first.starts_with(&second)
        || second.starts_with(&first)
        || common_count * 10 >= (first_words.len() + second_words.len()) * 3
}
