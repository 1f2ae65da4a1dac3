//! Merges the subschemas of `allOf` into one schema.

use std::borrow::Cow;

use kubesmith_runtime::PathRef;

use super::classify::infer_type;
use super::{Dialect, Lowerer, MAX_DEPTH, MAX_SCHEMA_COUNT};
use crate::load::Schema;
use crate::{Error, Result};

impl<D: Dialect> Lowerer<'_, D> {
    /// Merges `schema` with its `allOf`. In a CRD, `allOf` only validates and adds no property.
    pub(super) fn merge_all_of<'s>(
        &mut self,
        schema: &'s Schema,
        path: &PathRef<'_>,
        depth: usize,
    ) -> Result<Cow<'s, Schema>> {
        if schema.all_of.is_empty() || self.api.is_none() {
            return Ok(Cow::Borrowed(schema));
        }
        self.schema_count += schema.all_of.len();
        let create_error = |message| Err(Error::with_path(path.path().key("allOf"), message));
        if depth > MAX_DEPTH {
            return create_error(format!(
                "`allOf` includes itself, or exceeds the maximum depth of {MAX_DEPTH}"
            ));
        }
        if self.schema_count > MAX_SCHEMA_COUNT {
            return create_error(format!(
                "`allOf` expands to more than {MAX_SCHEMA_COUNT} schemas"
            ));
        }
        let mut merged = Schema { all_of: Vec::new(), ..schema.clone() };
        for part in &schema.all_of {
            let part = match &part.reference {
                // The catalog has no schemas to merge, so the struct keeps those fields as JSON.
                Some(reference) if self.find_external_type(reference).is_some() => {
                    merged.types = vec!["object".to_owned()];
                    merged.extensions.preserve_unknown = true;
                    continue;
                }
                Some(reference) => self.resolve_reference(reference, path)?.1,
                None => part,
            };
            merge_schema(&mut merged, self.merge_all_of(part, path, depth + 1)?.into_owned());
        }
        Ok(Cow::Owned(merged))
    }
}

fn merge_schema(merged: &mut Schema, part: Schema) {
    for (name, property) in part.properties {
        // A later part may only narrow or describe a property.
        let is_typed = |existing: &Schema| {
            existing.reference.is_some()
                || !existing.all_of.is_empty()
                || infer_type(existing).is_some()
        };
        if !merged.properties.get(&name).is_some_and(|existing| is_typed(existing)) {
            merged.properties.insert(name, property);
        }
    }
    merged.extensions.preserve_unknown |= part.extensions.preserve_unknown;
    merged.required.extend(part.required);
    merged.items = merged.items.take().or(part.items);
    merged.format = merged.format.take().or(part.format);
    merged.description = merged.description.take().or(part.description);
    merged.additional_properties =
        merged.additional_properties.take().or(part.additional_properties);
    if merged.types.is_empty() {
        merged.types = part.types;
    }
    if merged.values.is_empty() {
        merged.values = part.values;
    }
}
