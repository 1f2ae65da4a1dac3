//! Suggests a correction for a misspelled name.

/// Returns the candidate that `word` is most likely a misspelling of.
pub fn find_closest_match<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let max_distance = word.len().div_ceil(3);
    let similar = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= max_distance);
    let scored = similar
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    scored.filter(|(distance, _)| *distance <= max_distance).min().map(|(_, candidate)| candidate)
}
