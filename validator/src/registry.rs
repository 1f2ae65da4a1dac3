//! Looks up kinds: the built-in ones, and those of the user's schemas.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use kubesmith_codegen::custom::Inputs;
use kubesmith_codegen::model::{Catalog, Kind, Model, select_preferred};
use kubesmith_codegen::{Error, Result};
use kubesmith_runtime::options::find_closest_match;
use kubesmith_runtime::release::Release;
use kubesmith_runtime::shape::Shape;

use crate::input::Input;
use crate::schema::{DeferredKind, InputCrd, KindEntry, SchemaSet, SchemaSources};

/// deploy-config-generator's keys that are not plurals, each with the key that it represents.
pub const KEY_ALIASES: [(&str, &str); 3] = [
    ("kube_pdbs", "kube_poddisruptionbudgets"),
    ("kube_pvcs", "kube_persistentvolumeclaims"),
    ("kube_pvs", "kube_persistentvolumes"),
];

const CUSTOM_KIND_HELP: &str = "for a custom kind, pass its CRD with --crds";

/// The kinds that have a schema. Cloning is cheap.
#[derive(Clone)]
pub struct KindRegistry {
    /// The selected release, if any.
    pub release: Option<Release>,
    catalog: &'static Catalog,
    custom_schemas: Arc<SchemaSet>,
    /// The three collections are in order of precedence.
    entries: Arc<[KindEntry]>,
    input_kinds: Arc<[DeferredKind]>,
    catalog_kinds: Arc<[DeferredKind]>,
}

/// Why a lookup selected no kind.
#[derive(Debug, Clone)]
pub struct KindLookupError {
    /// What is wrong.
    pub message: String,
    /// How to correct it.
    pub help: String,
    /// Whether this may be a custom kind without a schema, and not a mistake.
    pub is_skippable: bool,
}

type Lookup<'a> = Result<&'a KindEntry, KindLookupError>;

impl KindRegistry {
    /// Creates a registry of the built-in kinds and those of `crds`: CRDs, OpenAPI documents, or
    /// directories of `GROUP/KIND_VERSION.json` schemas.
    ///
    /// # Errors
    ///
    /// Fails if `release` is unknown, or if an element of `crds` is unreadable, invalid or has no
    /// schema.
    pub fn new(release: Option<&str>, crds: &[Input]) -> Result<Self> {
        let catalog = Catalog::get_builtin()?;
        let releases = catalog.releases();
        let find_release = |text: &str| {
            let message =
                || format!("there is no schema for release {text}; kubesmith has {releases}");
            releases.find(text).ok_or_else(|| Error::new(message()))
        };
        let release = release.map(find_release).transpose()?;
        let sources = SchemaSources::read(crds)?;
        let custom_schemas = SchemaSet::load(sources.documents, release)?;
        let builtin_schemas = SchemaSet::load(Vec::new(), release)?;
        let builtin_entries =
            catalog.kinds().iter().map(|(id, kind)| KindEntry::new(id, kind, &builtin_schemas));
        Ok(Self {
            release,
            catalog,
            entries: custom_schemas.create_entries().chain(builtin_entries).collect(),
            custom_schemas,
            input_kinds: Arc::default(),
            catalog_kinds: sources.catalog_kinds.into(),
        })
    }

    /// Returns a registry that also has the kinds of `crds`.
    pub(crate) fn with_input_crds(&self, crds: Vec<InputCrd>) -> Self {
        let input_kinds = crds.into_iter().flat_map(InputCrd::into_kinds).collect();
        Self { input_kinds, ..self.clone() }
    }

    /// Returns the CRDs and OpenAPI documents that [`new`](Self::new) loaded.
    pub fn get_custom_inputs(&self) -> &Inputs {
        &self.custom_schemas.inputs
    }

    /// Returns the model of those CRDs and OpenAPI documents.
    pub fn get_custom_model(&self) -> &Model {
        &self.custom_schemas.model
    }

    /// Returns the shape table of `entry`.
    pub fn get_shape(&self, entry: &KindEntry) -> &'static Shape {
        entry.get_shape()
    }

    /// Returns the selected release, or else the newest.
    pub fn get_target_release(&self) -> Option<Release> {
        self.release.or(self.catalog.releases().iter().next_back())
    }

    /// Returns whether the target release serves `kind`.
    pub fn is_served(&self, kind: &Kind) -> bool {
        self.get_target_release().is_none_or(|release| !kind.unsupported_releases.contains(release))
    }

    /// Returns the kind that the target release serves instead of `kind`.
    pub fn find_successor(&self, kind: &Kind) -> Option<&Kind> {
        let kinds = self.entries.iter().map(|entry| &entry.kind);
        kind.find_successor(kinds.filter(|kind| self.is_served(kind)))
    }

    /// Iterates over the kinds that an options file can contain.
    pub fn list_creatable(&self) -> impl Iterator<Item = &KindEntry> {
        self.entries.iter().filter(|entry| entry.kind.creatable)
    }

    /// Groups the creatable kinds that the target release serves by their options key.
    pub fn group_served_by_key(&self) -> HashMap<&str, Vec<&KindEntry>> {
        let mut groups = HashMap::<&str, Vec<&KindEntry>>::new();
        for entry in self.list_creatable().filter(|entry| self.is_served(&entry.kind)) {
            groups.entry(&entry.key).or_default().push(entry);
        }
        groups
    }

    /// Finds the kind of a manifest.
    ///
    /// # Errors
    ///
    /// Fails if the kind has no schema, or its schema cannot be loaded.
    pub fn find_by_type(&self, api_version: &str, kind: &str) -> Lookup<'_> {
        let has_type =
            |entry: &&KindEntry| entry.kind.kind == kind && entry.api_version == api_version;
        if let Some(entry) = self.entries.iter().find(has_type) {
            return Ok(entry);
        }
        match self.list_deferred().find(|deferred| deferred.has_type(api_version, kind)) {
            Some(deferred) => self.load(deferred),
            None => Err(KindLookupError {
                message: format!("no schema for kind {kind:?} of {api_version:?}"),
                help: self.suggest_type(api_version, kind),
                is_skippable: !self.is_builtin_type(api_version, kind),
            }),
        }
    }

    /// Iterates over the other definitions of `entry` among the inputs. A repository may have one
    /// version of a CRD per cluster.
    pub(crate) fn list_alternatives<'a>(
        &'a self,
        entry: &'a KindEntry,
    ) -> impl Iterator<Item = &'a KindEntry> {
        let is_explicit = self.entries.as_ptr_range().contains(&std::ptr::from_ref(entry));
        let candidates = if is_explicit { &[] } else { &self.input_kinds[..] };
        candidates
            .iter()
            .filter(|deferred| deferred.has_type(&entry.api_version, &entry.kind.kind))
            .filter_map(|deferred| self.load(deferred).ok())
            .filter(move |alternative| !std::ptr::eq(*alternative, entry))
    }

    /// Finds the kind under `key` of an options file.
    ///
    /// # Errors
    ///
    /// Fails if no kind matches, or if several groups do and `api_version` is `None`.
    pub fn find_by_key(&self, key: &str, api_version: Option<&str>) -> Lookup<'_> {
        let canonical_key =
            KEY_ALIASES.iter().find(|(alias, _)| *alias == key).map_or(key, |(_, key)| key);
        let mut versions =
            Vec::from_iter(self.list_creatable().filter(|entry| entry.key == canonical_key));
        if !versions.iter().any(|entry| api_version.is_none_or(|name| name == entry.api_version)) {
            for deferred in self.input_kinds.iter().filter(|it| it.kind.options_key() == key) {
                versions.push(self.load(deferred)?);
            }
        }
        let list_keys = || self.list_creatable().map(|entry| entry.key.clone()).collect();
        self.select_version(key, &versions, api_version, list_keys).map_err(|mut error| {
            error.is_skippable &= !self.is_builtin_key(key, api_version);
            error
        })
    }

    /// Finds a kind by its name, plural or options key, in any case.
    ///
    /// # Errors
    ///
    /// Fails if no kind matches, or if several groups do and `api_version` is `None`.
    pub fn find_by_name(&self, name: &str, api_version: Option<&str>) -> Lookup<'_> {
        let normalize =
            |text: &str| text.trim_start_matches("kube_").replace(['_', '-'], "").to_lowercase();
        let alias = KEY_ALIASES.iter().find(|(alias, _)| normalize(alias) == normalize(name));
        let requested = normalize(alias.map_or(name, |(_, key)| key));
        let is_requested = |name: &String| normalize(name) == requested;
        let mut versions = Vec::from_iter(
            self.entries.iter().filter(|it| is_requested(&it.kind.kind) || is_requested(&it.key)),
        );
        if versions.is_empty() {
            versions.extend(
                self.entries.iter().filter(|it| it.kind.short_names.iter().any(is_requested)),
            );
        }
        if !versions.iter().any(|entry| api_version.is_none_or(|name| name == entry.api_version)) {
            for deferred in self.list_deferred().filter(|it| is_requested(&it.kind.kind)) {
                versions.push(self.load(deferred)?);
            }
        }
        if api_version.is_none() && versions.iter().any(|entry| entry.kind.creatable) {
            versions.retain(|entry| entry.kind.creatable);
        }
        self.select_version(name, &versions, api_version, || {
            self.entries.iter().map(|entry| entry.kind.kind.to_lowercase()).collect()
        })
    }

    fn list_deferred(&self) -> impl Iterator<Item = &DeferredKind> {
        self.input_kinds.iter().chain(&*self.catalog_kinds)
    }

    fn load<'a>(&self, deferred: &'a DeferredKind) -> Lookup<'a> {
        deferred.load(self.release).map_err(|error| KindLookupError {
            message: format!("cannot load the schema of {}: {}", deferred.kind, error.message),
            help: format!("correct {}", error.file.as_deref().unwrap_or("the schema")),
            is_skippable: false,
        })
    }

    fn list_builtin_kinds(&self) -> impl Iterator<Item = &'static Kind> {
        self.catalog.kinds().iter().map(|(_, kind)| kind)
    }

    /// Returns whether a manifest with these type keys is meant for a built-in group.
    ///
    /// The group of a CRD contains a dot. Other tools also use versions without one, such as
    /// `v1alpha1` and `skaffold/v4`, so there the kind decides.
    pub(crate) fn is_builtin_type(&self, api_version: &str, kind: &str) -> bool {
        let group = api_version.split_once('/').map_or(api_version, |(group, _)| group);
        let is_builtin_group = |builtin: &Kind| builtin.group.eq_ignore_ascii_case(group);
        api_version == "v1"
            || self.list_builtin_kinds().any(is_builtin_group)
            || !group.contains('.')
                && self.list_builtin_kinds().any(|builtin| builtin.kind.eq_ignore_ascii_case(kind))
    }

    /// Returns whether an options key that selects no kind is meant for a built-in group.
    fn is_builtin_key(&self, key: &str, api_version: Option<&str>) -> bool {
        let plurals = self.list_builtin_kinds().map(|kind| kind.plural.as_str());
        match api_version {
            Some(api_version) => self.is_builtin_type(api_version, ""),
            None => find_closest_match(key.trim_start_matches("kube_"), plurals).is_some(),
        }
    }

    fn suggest_type(&self, api_version: &str, kind: &str) -> String {
        let siblings = self.entries.iter().filter(|entry| entry.api_version == api_version);
        if let Some(kind) = find_closest_match(kind, siblings.map(|it| it.kind.kind.as_str())) {
            return format!("did you mean `{kind}`?");
        }
        let versions = self.entries.iter().filter(|entry| entry.kind.kind == kind);
        match self.select_preferred_version(versions) {
            Some(entry) => {
                format!("did you mean `apiVersion: {}`? Or, {CUSTOM_KIND_HELP}", entry.api_version)
            }
            None => CUSTOM_KIND_HELP.to_owned(),
        }
    }

    fn select_preferred_version<'a>(
        &self,
        versions: impl Iterator<Item = &'a KindEntry> + Clone,
    ) -> Option<&'a KindEntry> {
        let served = versions.clone().filter(|entry| self.is_served(&entry.kind));
        select_preferred(served, |entry| &entry.kind)
            .or_else(|| select_preferred(versions, |entry| &entry.kind))
    }

    fn select_version<'a>(
        &self,
        name: &str,
        versions: &[&'a KindEntry],
        api_version: Option<&str>,
        list_names: impl Fn() -> Vec<String>,
    ) -> Lookup<'a> {
        let Some(preferred) = self.select_preferred_version(versions.iter().copied()) else {
            let names = list_names();
            let help = find_closest_match(name, names.iter().map(String::as_str))
                .map_or(CUSTOM_KIND_HELP.to_owned(), |name| format!("did you mean `{name}`?"));
            let message = format!("no kind is called {name:?}");
            return Err(KindLookupError { message, help, is_skippable: true });
        };
        let served = || versions.iter().filter(|entry| self.is_served(&entry.kind));
        let format_choices = || {
            let has_served = served().next().is_some();
            let choices = versions.iter().filter(|it| !has_served || self.is_served(&it.kind));
            Vec::from_iter(choices.map(|entry| format!("`{}`", entry.api_version))).join(", ")
        };
        if let Some(requested) = api_version {
            let entry = versions.iter().copied().find(|entry| entry.api_version == requested);
            return entry.ok_or_else(|| KindLookupError {
                message: format!("no schema for {name} of {requested:?}"),
                help: format!("choose from {}", format_choices()),
                is_skippable: true,
            });
        }
        if BTreeSet::from_iter(served().map(|entry| &entry.kind.group)).len() > 1 {
            return Err(KindLookupError {
                message: format!("more than one group has {name}"),
                help: format!("give the API version: {}", format_choices()),
                is_skippable: false,
            });
        }
        Ok(preferred)
    }
}
