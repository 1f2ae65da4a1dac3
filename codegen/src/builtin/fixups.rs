//! What the schemas get wrong or leave out, as rows of a table.

use kubesmith_runtime::release::Releases;

use super::merge::fill_unlisted_releases;
use crate::model::{
    Field, Flag, Model, Storage, Type, TypeDefinition, TypeKind, TypePath, Variant,
};
use crate::{Error, Result};

/// One change, why it is made, and where. A target that it does not change is an error.
pub struct Fixup {
    reason: &'static str,
    change: Change,
    /// `Type` or `Type.field`. A type is given by the end of its path, and `*` is any type.
    targets: &'static [&'static str],
}

#[derive(Clone, Copy)]
enum Change {
    Mark(Flag),
    /// Applies a table that names its own targets.
    Table(fn(&mut Model) -> Result<()>),
    OptionName(&'static str),
    Store(Storage),
    Text,
    LiteralInKube,
    /// Unboxes every field that has the target as its type.
    NoBox,
    /// Adds a value to an enum. Every release that lists the enum's values omits it.
    Value(&'static str),
}

const fn row(reason: &'static str, change: Change, targets: &'static [&'static str]) -> Fixup {
    Fixup { reason, change, targets }
}

/// The fixups for Kubernetes' API.
#[rustfmt::skip]
pub const KUBERNETES: &[Fixup] = &[
    row("kube builds it with a struct literal that names every field", Change::LiteralInKube, &[
        "LabelSelector", "LabelSelectorRequirement", "core::v1::ObjectReference", "events::v1::Event", "events::v1::EventSeries",
        "v1::CustomResourceColumnDefinition", "v1::CustomResourceDefinitionVersion", "v1::CustomResourceSubresourceScale",
        "v1::CustomResourceSubresources", "v1::CustomResourceValidation", "v1::SelectableField",
    ]),
    row("a selector that loses a misspelled key matches everything", Change::Mark(Flag::DenyUnknownFields), &[
        "LabelSelector", "LabelSelectorRequirement",
    ]),
    row("kube fills such fields without a box", Change::NoBox, &[
        "core::v1::ObjectReference", "events::v1::EventSeries", "v1::CustomResourceSubresourceScale",
        "v1::CustomResourceSubresources", "v1::CustomResourceValidation",
    ]),
    row("kube fills it without a box", Change::Store(Storage::Optional), &["v1::CustomResourceValidation.openAPIV3Schema"]),
    row("kube compares it as an `Option<String>`", Change::Text, &["ServiceSpec.type"]),
    row("kube sets it with `Some`, and the server sends null", Change::Store(Storage::Optional), &["events::v1::Event.eventTime"]),
    row("kube sets it as a plain `String`", Change::Store(Storage::NonOptional(0)), &["core::v1::LocalObjectReference.name"]),

    row("aggregated API servers send it with their own `apiVersion`", Change::Mark(Flag::AnyApiVersion), &[
        "meta::v1::APIGroup", "meta::v1::APIGroupList", "meta::v1::APIResourceList", "meta::v1::APIVersions",
        "meta::v1::DeleteOptions", "meta::v1::Status",
    ]),
    row("it contains a secret", Change::Mark(Flag::Sensitive), &[
        "Secret.data", "Secret.stringData", "TokenRequestStatus.token", "TokenReviewSpec.token",
    ]),
    row("other tools take `data` as plain text, and Kubernetes as base64", Change::OptionName("data_base64"), &["Secret.data"]),
    row("only the server sets it", Change::Mark(Flag::ReadOnly), &[
        "ObjectMeta.creationTimestamp", "ObjectMeta.deletionGracePeriodSeconds", "ObjectMeta.deletionTimestamp",
        "ObjectMeta.generation", "ObjectMeta.managedFields", "ObjectMeta.resourceVersion", "ObjectMeta.selfLink",
        "ObjectMeta.uid", "ObjectMeta.clusterName", "CertificateSigningRequestSpec.extra",
        "CertificateSigningRequestSpec.groups", "CertificateSigningRequestSpec.uid", "CertificateSigningRequestSpec.username",
    ]),

    row("it came by 1.36, whose published document has no enums", Change::Value("Lt"), &["core::v1::TolerationOperator"]),
    row("it came by 1.36, whose published document has no enums", Change::Value("Gt"), &["core::v1::TolerationOperator"]),
    row("it came in 1.37, whose published document has no enums", Change::Value("Recreate"), &["apps::v1::StatefulSetUpdateStrategyType"]),
    row("it came by 1.36, whose published document has no enums", Change::Value("None"), &["DeviceTaintEffect"]),

    row("the schemas state few defaults", Change::Table(super::defaults::apply), &[]),
    row("the schemas state no bounds or formats", Change::Table(super::field_rules::apply), &[]),
    row("the server works it out from the kind beside it", Change::Mark(Flag::ComputedDefault), &["rbac::v1::Subject.apiGroup", "rbac::v1::RoleRef.apiGroup"]),

    row("the server drops or does not check what a manifest has there", Change::Mark(Flag::NotEnforced), &["*.status", "ObjectMeta.managedFields"]),
    row("the server accepts an object without it", Change::Mark(Flag::NotEnforced), &[
        "RoleRef.apiGroup", "ResourceClaimTemplate.spec", "ResourceClaimTemplateSpec.spec", "ResourceClaim.spec", "DeviceClass.spec",
        "EndpointSlice.endpoints", "PriorityClass.value", "ControllerRevision.revision", "TokenRequestSpec.audiences",
        "CSIDriver.spec", "CSINode.spec", "CSINodeSpec.drivers", "CustomResourceDefinitionVersion.served",
        "CustomResourceDefinitionVersion.storage", "HTTPHeader.value", "LimitRangeSpec.limits",
        "NetworkPolicySpec.podSelector", "PreferredSchedulingTerm.preference", "ResourcePool.generation",
        "SleepAction.seconds", "StatefulSetSpec.serviceName", "Sysctl.value", "core::v1::Event.involvedObject",
        "TypedLocalObjectReference.kind", "TypedLocalObjectReference.name", "Counter.value", "DeviceCapacity.value", "ForZone.name",
        "ISCSIVolumeSource.lun", "ISCSIPersistentVolumeSource.lun", "ScaleIOVolumeSource.secretRef",
        "ScaleIOPersistentVolumeSource.secretRef", "storage::v1::TokenRequest.audience", "PodFailurePolicy.rules",
        "PodFailurePolicyRule.onPodConditions", "ProjectedVolumeSource.sources",
        "APIServiceSpec.service", "WebhookConversion.conversionReviewVersions", "GroupResource.group",
    ]),
];

pub(super) fn apply(model: &mut Model, fixups: &[Fixup]) -> Result<()> {
    for Fixup { reason, change, targets } in fixups {
        if let Change::Table(apply_table) = change {
            apply_table(model)?;
        }
        for target in *targets {
            let (type_name, field_name) = target.split_once('.').unzip();
            let suffix = format!("::{}", type_name.unwrap_or(target));
            let is_target =
                |id: &TypePath| type_name == Some("*") || format!("::{id}").ends_with(&suffix);
            let mut changed = false;
            for (id, definition) in &mut model.types {
                changed |= match (change, field_name) {
                    (Change::NoBox, _) => unbox(definition, is_target),
                    _ if !is_target(id) => false,
                    (_, Some(name)) => list_fields(definition)
                        .find(|field| field.name == name)
                        .is_some_and(|field| change_field(field, *change)),
                    (_, None) => change_type(definition, *change, model.releases),
                };
            }
            if !changed {
                return Err(Error::new(format!(
                    "the fixup of `{target}` changes nothing; its reason was: {reason}"
                )));
            }
        }
    }
    Ok(())
}

fn list_fields(definition: &mut TypeDefinition) -> impl Iterator<Item = &mut Field> {
    definition.as_struct_mut().into_iter().flat_map(|structure| &mut structure.fields)
}

fn replace_value<T: PartialEq>(target: &mut T, value: T) -> bool {
    let changed = *target != value;
    *target = value;
    changed
}

fn unbox(definition: &mut TypeDefinition, is_target: impl Fn(&TypePath) -> bool) -> bool {
    let boxed = list_fields(definition)
        .filter(|field| field.storage == Storage::Boxed && field.ty.id().is_some_and(&is_target));
    boxed.map(|field| field.storage = Storage::Optional).count() > 0
}

fn change_field(field: &mut Field, change: Change) -> bool {
    match change {
        Change::Mark(flag) => field.flags.insert(flag),
        Change::Table(_) => false,
        Change::OptionName(name) => replace_value(&mut field.option, name.to_owned()),
        Change::Store(storage) => replace_value(&mut field.storage, storage),
        Change::Text => replace_value(&mut field.ty, Type::String),
        Change::LiteralInKube | Change::NoBox | Change::Value(_) => false,
    }
}

fn change_type(definition: &mut TypeDefinition, change: Change, releases: Releases) -> bool {
    match (&mut definition.body, change) {
        (TypeKind::Struct(structure), Change::Mark(flag)) => structure.flags.insert(flag),
        (TypeKind::Struct(structure), Change::LiteralInKube) => {
            replace_value(&mut structure.literal_in_kube, true)
        }
        (TypeKind::Enum(variants), Change::Value(value))
            if variants.iter().all(|variant| variant.value != value) =>
        {
            let listing_releases: Releases = releases
                .iter()
                .filter(|release| !definition.unsupported_releases.contains(*release))
                .collect();
            variants.push(Variant {
                value: value.to_owned(),
                unsupported_releases: fill_unlisted_releases(listing_releases, listing_releases),
                ..Variant::default()
            });
            true
        }
        _ => false,
    }
}
