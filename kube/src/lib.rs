//! [kubesmith](https://docs.rs/kubesmith)'s builders and server-side apply patches for the types
//! of k8s-openapi, and the methods of `kube::Api` that send those patches.
//!
//! ```no_run
//! # #[cfg(feature = "apps")]
//! # async fn scale(client: kube::Client) -> Result<(), Box<dyn std::error::Error>> {
//! use k8s_openapi::api::apps::v1::Deployment;
//! use kubesmith_kube::prelude::*;
//!
//! let api = kube::Api::<Deployment>::default_namespaced(client);
//! let patch = Deployment::build_patch("web", |d| d.spec(|s| s.replicas(5)));
//! let live: Deployment = api.apply_patch(&patch.field_manager("scaler")).await?;
//! let labeled: Deployment = live.edit_with(|d| d.add_label("tier", "front"))?;
//! # Ok(())
//! # }
//! ```
//!
//! | feature | adds |
//! |---|---|
//! | `core`, `apps`, … | the API group of that name |
//! | `prerelease` | alpha and beta versions |
//! | `legacy` | types that the newest release no longer has |
//! | `validate` | `validate()` on every kind |
//! | `yaml`, `options`, `schemars` | kubesmith's feature of that name |
//!
//! The first three rows are enabled by default. The application selects the version feature of
//! k8s-openapi; this crate enables none.

mod api;
#[cfg(not(compat_crate))]
mod conditions;
mod convert;
#[rustfmt::skip]
mod generated;
mod generated_kind;
mod has_builder;
mod live_object;
#[cfg(not(compat_crate))]
mod metadata_view;
mod to_kubesmith;
#[cfg(all(feature = "validate", not(compat_crate)))]
mod validate;

pub use api::ApiExt;
#[cfg(not(compat_crate))]
pub use conditions::ConditionsExt;
pub use has_builder::{Counterpart, HasBuilder};
pub use kubesmith;
#[doc(no_inline)]
pub use kubesmith::{Patch, Problem, Problems};
pub use live_object::LiveObject;
pub use to_kubesmith::ToKubesmith;
#[cfg(all(feature = "validate", not(compat_crate)))]
pub use validate::ValidateExt;

/// The traits of this crate and of kubesmith's prelude. They are imported without names, so none
/// conflicts with an item of kube.
pub mod prelude {
    // With the compatibility crate, kubesmith's own traits provide the methods of these two.
    #[cfg(not(compat_crate))]
    #[doc(no_inline)]
    pub use crate::ConditionsExt as _;
    #[cfg(all(feature = "validate", not(compat_crate)))]
    #[doc(no_inline)]
    pub use crate::ValidateExt as _;
    #[doc(no_inline)]
    pub use crate::{ApiExt as _, HasBuilder as _, ToKubesmith as _};
    #[doc(no_inline)]
    pub use kubesmith::prelude::*;
}

/// What the output of `kubesmith generate --kube` refers to. It changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use crate::generated_kind::*;
}

/// The examples of the manual's page are compiled and run.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
mod manual {}
