//! Selects the options at and under a path.

use anyhow::{Result, anyhow, bail};
use kubesmith_codegen::emit::reference::{OptionEntry, list_options};
use kubesmith_runtime::options::{find_closest_match, find_option};
use kubesmith_runtime::release::Release;
use kubesmith_runtime::shape::Shape;
use kubesmith_validator::KindEntry;

/// The option at `path` and its descendants, or all options of `kind` if `path` is empty.
pub struct Selection<'a> {
    pub kind: &'a KindEntry,
    pub path: Vec<&'static str>,
    pub options: Vec<OptionEntry<'a>>,
}

impl<'a> Selection<'a> {
    /// Resolves `segments`, and omits the options that `release` does not support.
    pub fn new<'s>(
        kind: &'a KindEntry,
        segments: impl IntoIterator<Item = &'s str>,
        release: Option<Release>,
    ) -> Result<Self> {
        let path = resolve_path(kind.get_shape(), segments, release)?;
        let mut options = list_options(kind.get_model(), &kind.id, kind.get_shape(), &path);
        let mut unsupported_depth = None;
        options.retain(|OptionEntry { row, .. }| {
            let is_unsupported =
                release.is_some_and(|release| row.unsupported_releases.contains(release));
            let depth = row.path.len();
            unsupported_depth = unsupported_depth
                .filter(|&ancestor| ancestor < depth)
                .or(is_unsupported.then_some(depth));
            unsupported_depth.is_none()
        });
        Ok(Self { kind, path, options })
    }

    /// Removes the options more than `depth` levels under `path`, and returns their number.
    pub fn truncate_depth(&mut self, depth: usize) -> usize {
        let original_count = self.options.len();
        self.options.retain(|option| option.row.path.len() - self.path.len() <= depth);
        original_count - self.options.len()
    }
}

/// Converts names in any case, with or without underscores, to exact option names.
fn resolve_path<'s>(
    root: &'static Shape,
    segments: impl IntoIterator<Item = &'s str>,
    release: Option<Release>,
) -> Result<Vec<&'static str>> {
    let (mut parent, mut path) = (Some(root), Vec::new());
    for segment in segments {
        let find_field = |shape: &'static Shape| {
            let index = shape.find_field_index(find_option(shape, segment).ok()?)?;
            Some((shape.fields.get(index)?, shape.field_docs.get(index)?))
        };
        let (field, doc) = parent.and_then(find_field).ok_or_else(|| {
            let candidates = parent.iter().flat_map(|shape| shape.field_docs).map(|doc| doc.option);
            let help = find_closest_match(segment, candidates)
                .map(|name| format!("\n  help: did you mean `{name}`?"));
            anyhow!(
                "unknown option `{}`{}",
                [&path[..], &[segment]].concat().join("."),
                help.unwrap_or_default()
            )
        })?;
        path.push(doc.option);
        if let Some(release) =
            release.filter(|release| field.unsupported_releases.contains(*release))
        {
            let lifecycle = field.unsupported_releases.describe_lifecycle();
            bail!("`{}` is absent from {release}\n  help: it was {lifecycle}", path.join("."));
        }
        parent = field.ty.innermost().shape();
    }
    Ok(path)
}
