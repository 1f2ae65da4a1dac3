//! Requests to the API server, for any HTTP client. Their URIs are paths: the client adds the host.

use http::Method;
use http::header::{ACCEPT, CONTENT_TYPE};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

use crate::apply::ApplyOptions;
use crate::path::Path;
use crate::problem::{Problem, Problems};
use crate::resource::{Resource, ResourceScope, SubResourceScope};

/// A request with a buffered body. Its `Debug` output includes the body, as bytes.
pub type Request = http::Request<Vec<u8>>;

const JSON_MEDIA_TYPE: &str = "application/json";
const APPLY_MEDIA_TYPE: &str = "application/apply-patch+yaml";
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The collection of one kind, optionally in one namespace.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Endpoint {
    api_version: String,
    plural: String,
    namespaced: bool,
    namespace: String,
}

/// The query parameters of a list or watch request.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ListOptions {
    /// A label selector, such as `app=web,tier!=cache`.
    pub label_selector: Option<String>,
    /// A field selector, such as `spec.nodeName=a`.
    pub field_selector: Option<String>,
    /// The maximum number of objects in one response.
    pub limit: Option<u32>,
    /// The `continue` token in the metadata of the previous response.
    pub continue_: Option<String>,
    /// The resource version to list at or to watch from.
    pub resource_version: Option<String>,
    /// How the server interprets `resource_version`.
    pub resource_version_match: Option<ResourceVersionMatch>,
    /// The number of seconds after which the server ends the request.
    pub timeout_seconds: Option<u32>,
    /// Streams changes, one `WatchEvent` per line.
    pub watch: bool,
    /// Lets a watch send bookmark events, which contain only the current resource version.
    pub allow_watch_bookmarks: bool,
    /// Starts a watch with one event per existing object, followed by a bookmark. It implies
    /// `allow_watch_bookmarks`, and `resource_version_match` defaults to `NotOlderThan`.
    pub send_initial_events: bool,
}

/// How the server interprets [`ListOptions::resource_version`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResourceVersionMatch {
    /// The response is at exactly that version.
    Exact,
    /// The response is at that version or a later one.
    NotOlderThan,
}

/// The parameters of a delete request.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DeleteOptions {
    /// A precondition: the server responds with 409 if the object has another UID.
    pub uid: Option<String>,
    /// A precondition: the server responds with 409 if the object has another resource version.
    pub resource_version: Option<String>,
    /// Runs validation and admission, and deletes nothing.
    pub dry_run: bool,
    /// Overrides the object's termination grace period.
    pub grace_period_seconds: Option<u32>,
    /// What happens to the objects that the deleted object owns.
    pub propagation_policy: PropagationPolicy,
}

/// What the garbage collector does with the dependents of a deleted object.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PropagationPolicy {
    /// Deletes them after the object. This is kubectl's default.
    #[default]
    Background,
    /// Deletes them before the object.
    Foreground,
    /// Keeps them.
    Orphan,
}

impl ResourceVersionMatch {
    fn as_str(self) -> &'static str {
        match self {
            Self::Exact => "Exact",
            Self::NotOlderThan => "NotOlderThan",
        }
    }
}

impl PropagationPolicy {
    fn as_str(self) -> &'static str {
        match self {
            Self::Background => "Background",
            Self::Foreground => "Foreground",
            Self::Orphan => "Orphan",
        }
    }
}

impl Endpoint {
    /// Returns the endpoint of `T`.
    ///
    /// A kind without a collection, such as `Scale` or `Eviction`, fails to compile. Use
    /// [`get_subresource`](Self::get_subresource) or
    /// [`create_subresource`](Self::create_subresource) on the endpoint of its parent.
    pub fn of<T: Resource>() -> Self {
        const {
            assert!(
                T::Scope::HAS_COLLECTION,
                "this kind has no collection URL; for a subresource, call `get_subresource`, \
                 `create_subresource` or `apply_subresource` on the endpoint of its parent kind"
            );
        }
        Self::new(T::API_VERSION, T::URL_PATH_SEGMENT, T::Scope::NAMESPACED)
    }

    /// Returns the endpoint of a kind that is known only at run time.
    pub fn new(api_version: &str, plural: &str, namespaced: bool) -> Self {
        let (api_version, plural) = (api_version.to_owned(), plural.to_owned());
        Self { api_version, plural, namespaced, namespace: String::new() }
    }

    /// Selects a namespace. A namespaced kind needs one for every request but [`list`](Self::list).
    pub fn namespace(self, namespace: impl Into<String>) -> Self {
        Self { namespace: namespace.into(), ..self }
    }

    /// Reads the object `name`.
    ///
    /// # Errors
    ///
    /// Fails if `name` or a required namespace is not a valid path segment.
    pub fn get(&self, name: &str) -> Result<Request, Problems> {
        build_request(Method::GET, self.format_object_path(name)?, &[], None)
    }

    /// Lists or watches the objects of the namespace, or of all namespaces if none is selected.
    ///
    /// # Errors
    ///
    /// Fails if the namespace is not a valid path segment, or if `send_initial_events` is set
    /// without `watch`.
    pub fn list(&self, options: &ListOptions) -> Result<Request, Problems> {
        if options.send_initial_events && !options.watch {
            return Err(create_error("`send_initial_events` requires `watch`"));
        }
        let implied_match =
            options.send_initial_events.then_some(ResourceVersionMatch::NotOlderThan);
        let version_match = options.resource_version_match.or(implied_match);
        let allows_bookmarks = options.allow_watch_bookmarks || options.send_initial_events;
        let limit = options.limit.map(|limit| limit.to_string());
        let timeout = options.timeout_seconds.map(|seconds| seconds.to_string());
        let query = [
            ("labelSelector", options.label_selector.as_deref()),
            ("fieldSelector", options.field_selector.as_deref()),
            ("limit", limit.as_deref()),
            ("continue", options.continue_.as_deref()),
            ("resourceVersion", options.resource_version.as_deref()),
            ("resourceVersionMatch", version_match.map(ResourceVersionMatch::as_str)),
            ("timeoutSeconds", timeout.as_deref()),
            ("watch", options.watch.then_some("true")),
            ("allowWatchBookmarks", allows_bookmarks.then_some("true")),
            ("sendInitialEvents", options.send_initial_events.then_some("true")),
        ];
        let path = self.format_collection_path(self.namespaced && !self.namespace.is_empty())?;
        build_request(Method::GET, path, &query, None)
    }

    /// Creates `object`, with strict field validation: the server rejects an unknown field.
    ///
    /// # Errors
    ///
    /// Fails if a required namespace is not a valid path segment, or `object` fails to serialize.
    pub fn create(&self, object: &impl Serialize) -> Result<Request, Problems> {
        build_create_request(self.format_collection_path(self.namespaced)?, object)
    }

    /// Deletes the object `name`, and its dependents in the background, as kubectl does.
    ///
    /// # Errors
    ///
    /// Fails if `name` or a required namespace is not a valid path segment.
    pub fn delete(&self, name: &str) -> Result<Request, Problems> {
        self.delete_with(name, &DeleteOptions::default())
    }

    /// Deletes the object `name` with preconditions, a dry run or another propagation policy.
    ///
    /// # Errors
    ///
    /// Fails if `name` or a required namespace is not a valid path segment.
    pub fn delete_with(&self, name: &str, options: &DeleteOptions) -> Result<Request, Problems> {
        let path = self.format_object_path(name)?;
        let policy = options.propagation_policy.as_str();
        if *options == DeleteOptions::default() {
            return build_request(
                Method::DELETE,
                path,
                &[("propagationPolicy", Some(policy))],
                None,
            );
        }
        // Preconditions have no query parameter, and the server ignores the query if there is a body.
        let body = json!({
            "apiVersion": "v1",
            "kind": "DeleteOptions",
            "dryRun": options.dry_run.then_some(["All"]),
            "gracePeriodSeconds": options.grace_period_seconds,
            "preconditions": { "uid": options.uid, "resourceVersion": options.resource_version },
            "propagationPolicy": policy,
        });
        build_request(
            Method::DELETE,
            path,
            &[],
            Some((JSON_MEDIA_TYPE, serde_json::to_vec(&body)?)),
        )
    }

    /// Applies `body` to the object `name` with server-side apply.
    ///
    /// # Errors
    ///
    /// Fails if `options` has no field manager, `name` or a required namespace is not a valid
    /// path segment, or `body` fails to serialize.
    pub fn apply(
        &self,
        name: &str,
        body: &impl Serialize,
        options: &ApplyOptions,
    ) -> Result<Request, Problems> {
        let subresource = if options.status { "/status" } else { "" };
        build_apply_request(self.format_object_path(name)? + subresource, body, options)
    }

    /// Reads the subresource `S` of the object `name`, such as the `Scale` of a Deployment.
    ///
    /// # Errors
    ///
    /// Fails if `name` or a required namespace is not a valid path segment, or `S` has no URL.
    pub fn get_subresource<S: Resource<Scope = SubResourceScope>>(
        &self,
        name: &str,
    ) -> Result<Request, Problems> {
        build_request(Method::GET, self.format_subresource_path::<S>(name)?, &[], None)
    }

    /// Posts `body` to its subresource of the object `name`, such as the `Eviction` of a Pod.
    ///
    /// # Errors
    ///
    /// Fails as [`get_subresource`](Self::get_subresource) does, or if `body` fails to serialize.
    pub fn create_subresource<S: Resource<Scope = SubResourceScope> + Serialize>(
        &self,
        name: &str,
        body: &S,
    ) -> Result<Request, Problems> {
        build_create_request(self.format_subresource_path::<S>(name)?, body)
    }

    /// Applies `body` to its subresource of the object `name`. `options.status` is ignored.
    ///
    /// # Errors
    ///
    /// Fails as [`apply`](Self::apply) does, or if `S` has no URL.
    pub fn apply_subresource<S: Resource<Scope = SubResourceScope> + Serialize>(
        &self,
        name: &str,
        body: &S,
        options: &ApplyOptions,
    ) -> Result<Request, Problems> {
        build_apply_request(self.format_subresource_path::<S>(name)?, body, options)
    }

    fn format_subresource_path<S: Resource>(&self, name: &str) -> Result<String, Problems> {
        if S::URL_PATH_SEGMENT.is_empty() {
            return Err(create_error(format!("{} is not a subresource", S::KIND)));
        }
        Ok(self.format_object_path(name)? + &encode_segment("subresource", S::URL_PATH_SEGMENT)?)
    }

    fn format_object_path(&self, name: &str) -> Result<String, Problems> {
        Ok(self.format_collection_path(self.namespaced)? + &encode_segment("name", name)?)
    }

    fn format_collection_path(&self, includes_namespace: bool) -> Result<String, Problems> {
        let mut path = match self.api_version.split_once('/') {
            Some((group, version)) => {
                let group = encode_segment("group", group)?;
                format!("/apis{group}{}", encode_segment("version", version)?)
            }
            None => format!("/api{}", encode_segment("version", &self.api_version)?),
        };
        if includes_namespace {
            path = format!("{path}/namespaces{}", encode_segment("namespace", &self.namespace)?);
        }
        Ok(path + &encode_segment("plural", &self.plural)?)
    }
}

fn build_create_request(path: String, body: &impl Serialize) -> Result<Request, Problems> {
    let body = (JSON_MEDIA_TYPE, serde_json::to_vec(body)?);
    build_request(Method::POST, path, &[("fieldValidation", Some("Strict"))], Some(body))
}

fn build_apply_request(
    path: String,
    body: &impl Serialize,
    options: &ApplyOptions,
) -> Result<Request, Problems> {
    let manager = options.field_manager.as_deref().filter(|manager| !manager.is_empty());
    let manager = manager.ok_or_else(|| create_error("an apply needs a field manager"))?;
    let query = [
        ("fieldManager", Some(manager)),
        ("force", options.force.then_some("true")),
        ("dryRun", options.dry_run.then_some("All")),
    ];
    let body = escape_for_yaml(&serde_json::to_string(body)?);
    build_request(Method::PATCH, path, &query, Some((APPLY_MEDIA_TYPE, body.into_bytes())))
}

/// The server parses an apply body as YAML, which rejects or folds some characters that JSON allows.
fn escape_for_yaml(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                escaped.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// Percent-encodes one path segment. The server decodes `%2F` before routing, so a `value` that
/// could address another resource is rejected.
fn encode_segment(parameter: &str, value: &str) -> Result<String, Problems> {
    match value {
        "" => Err(create_error(format!("the request needs a {parameter}"))),
        _ if matches!(value, "." | "..") || value.contains('/') => Err(create_error(format!(
            r#"invalid `{parameter}` {value:?}: it must not be "." or "..", or contain "/""#
        ))),
        _ => Ok(format!("/{}", utf8_percent_encode(value, RESERVED))),
    }
}

fn create_error(message: impl Into<String>) -> Problems {
    Problem::invalid(Path::default(), message).into()
}

fn build_request(
    method: Method,
    mut uri: String,
    query: &[(&str, Option<&str>)],
    body: Option<(&str, Vec<u8>)>,
) -> Result<Request, Problems> {
    for (key, value) in query.iter().filter_map(|(key, value)| Some((key, (*value)?))) {
        let separator = if uri.contains('?') { '&' } else { '?' };
        uri = format!("{uri}{separator}{key}={}", utf8_percent_encode(value, RESERVED));
    }
    let builder = http::Request::builder().method(method).uri(uri).header(ACCEPT, JSON_MEDIA_TYPE);
    match body {
        Some((content_type, body)) => builder.header(CONTENT_TYPE, content_type).body(body),
        None => builder.body(Vec::new()),
    }
    .map_err(|error| create_error(error.to_string()))
}
