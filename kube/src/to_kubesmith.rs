//! Conversion of k8s-openapi's values into arguments for setters, `merge` and `diff`.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, Time};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kubesmith::__runtime::__private::{create_unset, defer_problems};
use kubesmith::Path;

use crate::has_builder::HasBuilder;

/// A struct or scalar of k8s-openapi, or an `Option`, list or map of one.
pub trait ToKubesmith {
    /// The same type with kubesmith's struct or scalar.
    type Output;

    /// Returns a copy of this value in kubesmith's types.
    ///
    /// A struct for which [`HasBuilder::try_to_kubesmith`] fails becomes an empty one that carries
    /// the error: `build()` and patches report it.
    fn to_kubesmith(&self) -> Self::Output;
}

impl<K: HasBuilder> ToKubesmith for K {
    type Output = K::Kubesmith;

    fn to_kubesmith(&self) -> Self::Output {
        self.try_to_kubesmith().unwrap_or_else(|problems| {
            let mut value = create_unset();
            defer_problems(&mut value, &Path::default(), problems);
            value
        })
    }
}

macro_rules! impl_to_kubesmith {
    ($([$($generics:tt)*] $from:ty => $to:ty: |$value:ident| $conversion:expr;)*) => {$(
        impl<$($generics)*> ToKubesmith for $from {
            type Output = $to;

            fn to_kubesmith(&self) -> $to {
                let $value = self;
                $conversion
            }
        }
    )*};
}

impl_to_kubesmith! {
    [T: ToKubesmith] Option<T> => Option<T::Output>: |option| option.as_ref().map(T::to_kubesmith);
    [T: ToKubesmith] [T] => Vec<T::Output>: |items| items.iter().map(T::to_kubesmith).collect();
    [T: ToKubesmith] Vec<T> => Vec<T::Output>: |items| items.as_slice().to_kubesmith();
    [T: ToKubesmith] BTreeMap<String, T> => BTreeMap<String, T::Output>: |entries| {
        entries.iter().map(|(key, value)| (key.clone(), value.to_kubesmith())).collect()
    };
    [] k8s_openapi::ByteString => kubesmith::ByteString: |bytes| kubesmith::ByteString(bytes.0.clone());
    [] Quantity => kubesmith::Quantity: |quantity| kubesmith::Quantity(quantity.0.clone());
    [] Time => kubesmith::Time: |time| kubesmith::Time(time.0);
    [] MicroTime => kubesmith::MicroTime: |time| kubesmith::MicroTime(time.0);
    [] IntOrString => kubesmith::IntOrString: |value| match value {
        IntOrString::Int(number) => kubesmith::IntOrString::Int(*number),
        IntOrString::String(text) => kubesmith::IntOrString::String(text.clone()),
    };
}
