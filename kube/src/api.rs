//! Server-side apply through `kube::Api`.

use std::any::TypeId;

use kube_client::core::{NamespaceResourceScope, Resource, request};
use kube_client::{Api, Error, Result};
use kubesmith::__runtime::__private::ObjectMetadata;
use kubesmith::apply::ApplyOptions;
use kubesmith::request::{Endpoint, Request};
use kubesmith::serde_json::{self, json};
use kubesmith::{Builder, Patch, Patchable, Problems};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::has_builder::HasBuilder;
use crate::live_object::LiveObject;

/// The server-side apply methods of `kube::Api<K>`.
///
/// An error that is detected before the request is sent is `kube::Error::BuildRequest`.
pub trait ApiExt<K> {
    /// Sends `patch` with its own field manager, force and dry-run options and subresource, and
    /// returns the resulting object.
    ///
    /// A patch without a namespace is sent to the namespace of the `Api`. With `Api::all`, a
    /// patch for a namespaced kind must have one.
    ///
    /// # Errors
    ///
    /// Fails if `patch` has no field manager, fails [`Patch::check`] or has a namespace that
    /// differs from that of the `Api`, or if the request fails.
    fn apply_patch(&self, patch: &Patch<K::Kubesmith>) -> impl Future<Output = Result<K>> + Send
    where
        K: HasBuilder<Kubesmith: Patchable>;

    /// Like [`apply_patch`](Self::apply_patch), but returns `None` and sends no request if
    /// [`Patch::would_change`] is false for `live`.
    ///
    /// `live` is a reference to the current object or an `Arc` of it. If it is an `Option`,
    /// `None` means that the object does not exist, and the patch is sent.
    ///
    /// # Errors
    ///
    /// Those of `apply_patch`. An invalid patch is an error even if it would change nothing.
    fn apply_if_changed(
        &self,
        patch: &Patch<K::Kubesmith>,
        live: impl LiveObject<K>,
    ) -> impl Future<Output = Result<Option<K>>> + Send
    where
        K: HasBuilder<Kubesmith: Patchable>;

    /// Applies `status` to the `status` subresource of the object `name`, as the field manager
    /// `manager`, and returns the resulting object.
    ///
    /// The apply is forced, because a controller is the authority on the status that it reports.
    /// Status fields that `manager` applied earlier and now omits are removed.
    ///
    /// # Errors
    ///
    /// Fails if `name` or `manager` is empty, if the kind is namespaced and the `Api` has no
    /// namespace, if `status` cannot be serialized, or if the request fails.
    fn apply_status(
        &self,
        name: &str,
        manager: &str,
        status: &impl Serialize,
    ) -> impl Future<Output = Result<K>> + Send
    where
        K: Resource<DynamicType: Default, Scope: 'static>;
}

impl<K: Resource + Clone + DeserializeOwned> ApiExt<K> for Api<K> {
    fn apply_patch(&self, patch: &Patch<K::Kubesmith>) -> impl Future<Output = Result<K>> + Send
    where
        K: HasBuilder<Kubesmith: Patchable>,
    {
        let patch = resolve_namespace(patch, self.namespace());
        send_request(self, patch.and_then(|patch| patch.request().map_err(convert_problems)))
    }

    fn apply_if_changed(
        &self,
        patch: &Patch<K::Kubesmith>,
        live: impl LiveObject<K>,
    ) -> impl Future<Output = Result<Option<K>>> + Send
    where
        K: HasBuilder<Kubesmith: Patchable>,
    {
        let request = resolve_namespace(patch, self.namespace()).and_then(|patch| {
            let request = patch.request().map_err(convert_problems)?;
            let live = live.get_object().and_then(|live| live.try_to_kubesmith().ok());
            Ok(live.is_none_or(|live| patch.would_change(&live)).then_some(request))
        });
        let response = request.transpose().map(|request| send_request(self, request));
        async move {
            match response {
                Some(response) => response.await.map(Some),
                None => Ok(None),
            }
        }
    }

    fn apply_status(
        &self,
        name: &str,
        manager: &str,
        status: &impl Serialize,
    ) -> impl Future<Output = Result<K>> + Send
    where
        K: Resource<DynamicType: Default, Scope: 'static>,
    {
        let dynamic_type = K::DynamicType::default();
        let (api_version, kind) = (K::api_version(&dynamic_type), K::kind(&dynamic_type));
        let is_namespaced = self.namespace().is_some()
            || TypeId::of::<K::Scope>() == TypeId::of::<NamespaceResourceScope>();
        let endpoint = Endpoint::new(&api_version, &K::plural(&dynamic_type), is_namespaced)
            .namespace(self.namespace().unwrap_or_default());
        let options = ApplyOptions {
            field_manager: Some(manager.to_owned()),
            force: true,
            status: true,
            ..ApplyOptions::default()
        };
        let request = serde_json::to_value(status).map_err(Problems::from).and_then(|status| {
            let metadata = json!({ "name": name });
            let body = json!({
                "apiVersion": api_version, "kind": kind, "metadata": metadata, "status": status
            });
            endpoint.apply(name, &body, &options)
        });
        send_request(self, request.map_err(convert_problems))
    }
}

/// Returns a copy of `patch` in `api_namespace`, so that the check of its owner reference sees
/// the namespace that the object is created in.
fn resolve_namespace<T: Patchable + Clone>(
    patch: &Patch<T>,
    api_namespace: Option<&str>,
) -> Result<Patch<T>> {
    let mut result = Ok(());
    let patch = patch.clone().edit(|mut builder| {
        let metadata = builder.get_value_mut().object_meta();
        result = merge_namespace(metadata.fields().namespace, api_namespace);
        builder
    });
    result.map(|()| patch)
}

fn merge_namespace(namespace: &mut Option<String>, api_namespace: Option<&str>) -> Result<()> {
    match (namespace.as_deref(), api_namespace) {
        (None | Some(""), Some(api_namespace)) => *namespace = Some(api_namespace.to_owned()),
        (Some(namespace), Some(api_namespace)) if namespace != api_namespace => {
            return Err(create_error(format!(
                "metadata.namespace: the patch is for namespace {namespace:?}, \
                 but the Api is for namespace {api_namespace:?}"
            )));
        }
        _ => {}
    }
    Ok(())
}

fn send_request<K: Clone + DeserializeOwned + Resource>(
    api: &Api<K>,
    request: Result<Request>,
) -> impl Future<Output = Result<K>> + Send + use<K> {
    let client = api.clone().into_client();
    async move {
        let mut request = request?;
        // kube's tracing layer takes the name of the span from this extension.
        request.extensions_mut().insert("patch");
        client.request(request).await
    }
}

fn convert_problems(problems: Problems) -> Error {
    create_error(problems.to_string())
}

fn create_error(message: String) -> Error {
    Error::BuildRequest(request::Error::Validation(message))
}
