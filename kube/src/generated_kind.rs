//! What the output of `kubesmith generate --kube` refers to. It changes without notice.

pub use k8s_openapi;
pub use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use kubesmith::__runtime::__private::defer_problems;
use kubesmith::meta::v1 as native;
use kubesmith::{Path, Value};
#[cfg(compat_crate)]
pub use std::convert::{identity as view_metadata, identity as view_metadata_mut};

#[cfg(compat_crate)]
pub use self::ObjectMeta as MetadataView;
use crate::has_builder::HasBuilder;
#[cfg(not(compat_crate))]
pub use crate::metadata_view::{MetadataView, view_metadata, view_metadata_mut};

/// Implements a builder's `metadata` method. An error is stored for `build()`.
pub fn edit_metadata<K, R: Value<native::ObjectMeta>>(
    value: &mut K,
    edit: impl FnOnce(native::ObjectMetaBuilder) -> R,
) where
    K: k8s_openapi::Metadata<Ty = ObjectMeta> + kubesmith::Reflect,
{
    match value.metadata().edit_with(edit) {
        Ok(metadata) => *value.metadata_mut() = metadata,
        Err(problems) => defer_problems(value, &Path::default().key("metadata"), problems),
    }
}

/// Makes a generated kind a kube resource, and gives it the methods of `HasBuilder`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_kube_resource {
    ($name:ident, $builder:ident, $scope:ident $(, $listable:ident)?) => {
        impl $crate::HasBuilder for $name {
            type Kubesmith = Self;
            type Builder = $builder;

            fn try_to_kubesmith(&self) -> ::core::result::Result<Self, $crate::Problems> {
                ::core::result::Result::Ok(::core::clone::Clone::clone(self))
            }

            fn from_kubesmith(value: Self) -> ::core::result::Result<Self, $crate::Problems> {
                ::core::result::Result::Ok(value)
            }
        }

        $crate::impl_k8s_openapi_traits!($name, $scope $(, $listable)?);
    };
}

/// Forwards k8s-openapi's traits to kubesmith's. The inherent items keep `Kind::KIND` and
/// `value.metadata()` unambiguous when the traits of both crates are in scope.
#[cfg(not(compat_crate))]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_k8s_openapi_traits {
    ($name:ident, $scope:ident $(, $listable:ident)?) => {
        $crate::impl_k8s_openapi_traits!(
            @constants $name, Resource [API_VERSION, GROUP, KIND, VERSION, URL_PATH_SEGMENT]
            type Scope = $crate::__private::k8s_openapi::$scope;
        );
        $($crate::impl_k8s_openapi_traits!(@constants $name, $listable [LIST_KIND]);)?

        impl $crate::__private::k8s_openapi::Metadata for $name {
            type Ty = $crate::__private::ObjectMeta;

            fn metadata(&self) -> &Self::Ty {
                &self.metadata
            }

            fn metadata_mut(&mut self) -> &mut Self::Ty {
                &mut self.metadata
            }
        }

        #[doc(hidden)]
        impl $name {
            pub fn metadata(&self) -> &$crate::__private::ObjectMeta {
                &self.metadata
            }

            pub fn metadata_mut(&mut self) -> &mut $crate::__private::ObjectMeta {
                &mut self.metadata
            }
        }
    };
    (@constants $name:ident, $trait:ident [$($constant:ident),*] $($item:item)*) => {
        impl $crate::__private::k8s_openapi::$trait for $name {
            $(const $constant: &'static str = Self::$constant;)*
            $($item)*
        }

        #[doc(hidden)]
        impl $name {
            $(pub const $constant: &'static str = <Self as $crate::kubesmith::$trait>::$constant;)*
        }
    };
}

/// The compatibility crate re-exports kubesmith's traits, which the kind implements already.
#[cfg(compat_crate)]
#[doc(hidden)]
#[macro_export]
macro_rules! impl_k8s_openapi_traits {
    ($($ignored:tt)*) => {};
}
