//! The compatibility crate for k8s-openapi 0.29: kubesmith's types under its paths, so that kube
//! runs on them. Select it with `[patch.crates-io]`; see `docs/compat.md`.

mod deep_merge;
#[path = "generated/deep_merge_impls.rs"]
#[rustfmt::skip]
mod deep_merge_impls;
mod list;
pub mod merge_strategies;
mod patch;
#[path = "generated/version_macros.rs"]
#[rustfmt::skip]
mod version_macros;
mod watch_event;

pub use deep_merge::DeepMerge;
#[cfg(feature = "schemars")]
pub use kubesmith::__runtime::__private::schemars;
pub use kubesmith::{
    ByteString, ClusterResourceScope, ListableResource, Metadata, NamespaceResourceScope, Resource,
    ResourceScope, SubResourceScope, jiff, serde_json,
};
pub use list::List;
pub use serde;

/// The API groups.
#[path = "generated/api.rs"]
#[rustfmt::skip]
pub mod api;

/// Declares a JSON value under the name of a tuple struct of k8s-openapi, with its constructor.
macro_rules! json_newtype {
    ($name:ident) => {
        /// Any JSON value.
        pub type $name = kubesmith::Json;

        /// Returns `value`. In k8s-openapi, this is the constructor of a tuple struct.
        #[allow(non_snake_case)]
        pub fn $name(value: kubesmith::Json) -> $name {
            value
        }
    };
}

/// CRDs.
pub mod apiextensions_apiserver {
    pub mod pkg {
        pub mod apis {
            pub mod apiextensions {
                pub mod v1 {
                    pub use kubesmith::apiextensions::v1::*;
                    pub use kubesmith::{
                        Json as JSONSchemaPropsOrArray, Json as JSONSchemaPropsOrBool,
                        Json as JSONSchemaPropsOrStringArray,
                    };

                    json_newtype!(JSON);

                    /// `#[derive(CustomResource)]` calls this constructor, always with `{}`.
                    #[allow(non_snake_case)]
                    pub fn CustomResourceSubresourceStatus(
                        value: kubesmith::Json,
                    ) -> CustomResourceSubresourceStatus {
                        kubesmith::serde_json::from_value(value).unwrap_or_default()
                    }
                }
            }
        }
    }
}

/// Aggregated APIs.
pub mod kube_aggregator {
    pub mod pkg {
        pub mod apis {
            pub use kubesmith::apiregistration;
        }
    }
}

/// Metadata and scalars.
pub mod apimachinery {
    pub mod pkg {
        pub use kubesmith::pkg::version;

        pub mod api {
            pub mod resource {
                pub use kubesmith::Quantity;
            }
        }

        pub mod apis {
            pub mod meta {
                pub mod v1 {
                    pub use kubesmith::meta::v1::*;

                    pub use crate::patch::Patch;
                    pub use crate::watch_event::WatchEvent;
                }
            }
        }

        pub mod runtime {
            json_newtype!(RawExtension);
        }

        pub mod util {
            pub mod intstr {
                pub use kubesmith::IntOrString;
            }
        }
    }
}

/// Returns `T::API_VERSION`.
pub fn api_version<T: Resource>(_: &T) -> &'static str {
    T::API_VERSION
}

/// Returns `T::GROUP`.
pub fn group<T: Resource>(_: &T) -> &'static str {
    T::GROUP
}

/// Returns `T::KIND`.
pub fn kind<T: Resource>(_: &T) -> &'static str {
    T::KIND
}

/// Returns `T::VERSION`.
pub fn version<T: Resource>(_: &T) -> &'static str {
    T::VERSION
}
