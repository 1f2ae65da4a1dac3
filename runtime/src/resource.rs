//! The traits of a resource. They have the names and members of k8s-openapi's, which kube requires.

/// A type with a group, version and kind.
pub trait Resource {
    /// Such as `apps/v1`.
    const API_VERSION: &'static str;
    /// Such as `apps`, and empty for the core group.
    const GROUP: &'static str;
    /// Such as `Deployment`.
    const KIND: &'static str;
    /// Such as `v1`.
    const VERSION: &'static str;
    /// The plural, such as `deployments`, or the name of the subresource. It is empty for a
    /// kind that has no URL.
    const URL_PATH_SEGMENT: &'static str;
    /// The scope of its objects.
    type Scope: ResourceScope;
}

/// A resource that can be listed.
pub trait ListableResource: Resource {
    /// Such as `DeploymentList`.
    const LIST_KIND: &'static str;
}

/// A resource with metadata.
pub trait Metadata: Resource {
    /// `ObjectMeta` or `ListMeta`.
    type Ty;

    /// Returns the metadata.
    fn metadata(&self) -> &Self::Ty;

    /// Returns the metadata mutably.
    fn metadata_mut(&mut self) -> &mut Self::Ty;
}

/// The scope of a resource: cluster, namespace or subresource.
pub trait ResourceScope {
    /// Whether each object is in a namespace.
    const NAMESPACED: bool = false;
    /// Whether the kind has a collection URL of its own.
    const HAS_COLLECTION: bool = true;
}

/// The scope of a resource whose objects have no namespace.
pub struct ClusterResourceScope {}

impl ResourceScope for ClusterResourceScope {}

/// The scope of a resource whose objects are in a namespace.
pub struct NamespaceResourceScope {}

impl ResourceScope for NamespaceResourceScope {
    const NAMESPACED: bool = true;
}

/// The scope of a kind that has no collection of its own, such as `Scale`.
pub struct SubResourceScope {}

impl ResourceScope for SubResourceScope {
    const HAS_COLLECTION: bool = false;
}
