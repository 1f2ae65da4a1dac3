//! Kubernetes releases, and sets of them.

use std::fmt;

/// A minor release of Kubernetes, such as 1.34.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(u8);

impl Release {
    /// Release 1.`minor`. Tables have no data for a release outside [`Releases::KNOWN`].
    #[doc(hidden)]
    pub const fn new(minor: u8) -> Self {
        Self(minor)
    }

    /// The number after `1.`.
    pub const fn minor(self) -> u8 {
        self.0
    }

    /// Parses `1.29`, `v1.29` or `1.29.4-eks`.
    #[doc(hidden)]
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix('v').unwrap_or(text).strip_prefix("1.")?;
        let minor = rest.split(['.', '+', '-']).next()?.parse().ok()?;
        (u32::from(minor) < u64::BITS).then_some(Self(minor))
    }

    const fn bit(self) -> u64 {
        1u64.unbounded_shl(self.0 as u32)
    }
}

impl fmt::Display for Release {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

impl fmt::Debug for Release {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of releases.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Releases(u64);

impl Releases {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Every release that has a document in `schemas/`. The range has no gaps.
    #[doc(hidden)]
    pub const KNOWN: Self = Self((1 << 38) - (1 << 17));

    /// The set of these minor numbers.
    pub const fn of(mut minors: &[u8]) -> Self {
        let mut bits = 0;
        while let [minor, rest @ ..] = minors {
            bits |= Release(*minor).bit();
            minors = rest;
        }
        Self(bits)
    }

    /// Whether the set has this release.
    pub const fn contains(self, release: Release) -> bool {
        self.0 & release.bit() != 0
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The union of both sets.
    #[must_use]
    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The releases, oldest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Release> {
        (0..64).map(Release).filter(move |release| self.contains(*release))
    }

    /// For the releases that do not support a kind or a field, returns text such as
    /// `added in 1.19, removed in 1.22`. The text is empty if this set is.
    ///
    /// Not every schema lists enum values, so the result is not valid for those.
    #[inline]
    pub fn describe_lifecycle(self) -> String {
        let successors = Self::KNOWN.iter().skip(1);
        let events = Self::KNOWN.iter().zip(successors).filter_map(|(previous, release)| {
            match (self.contains(previous), self.contains(release)) {
                (true, false) => Some(format!("added in {release}")),
                (false, true) => Some(format!("removed in {release}")),
                _ => None,
            }
        });
        Vec::from_iter(events).join(", ")
    }

    /// The release of this set that `text` names, such as `1.29` or `v1.29.4`.
    #[inline]
    pub fn find(self, text: &str) -> Option<Release> {
        Release::parse(text).filter(|release| self.contains(*release))
    }
}

impl FromIterator<Release> for Releases {
    fn from_iter<I: IntoIterator<Item = Release>>(releases: I) -> Self {
        Self(releases.into_iter().fold(0, |bits, release| bits | release.bit()))
    }
}

impl fmt::Display for Releases {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only consecutive releases are printed as a range.
        let releases: Vec<Release> = self.iter().collect();
        let format_run = |run: &[Release]| match run {
            [first, _, .., last] => vec![format!("{first} to {last}")],
            short_run => short_run.iter().map(Release::to_string).collect(),
        };
        let names: Vec<String> =
            releases.chunk_by(|a, b| a.0 + 1 == b.0).flat_map(format_run).collect();
        f.write_str(&names.join(", "))
    }
}
