//! Field rules of configuration, access control, admission, API extensions and devices.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (&[Keys(&[Format(F::ConfigMapKey)])], "ConfigMap.{data,binaryData} Secret.{data,stringData}"),
    (&[UniqueBy(&["type"])], "LimitRangeSpec.limits"),
    (&[NonEmpty, QUALIFIED_NAME], "LimitRangeItem.type core::v1::Taint.key DeviceTaint.key"),
    (&[Values(&[POSITIVE])], "LimitRangeItem.maxLimitRequestRatio"),
    (&[Keys(&[Format(F::QuotaResourceName)]), Values(&[NON_NEGATIVE])], "ResourceQuotaSpec.hard"),
    (&[Items(&[NonEmpty])], "ResourceQuotaSpec.scopes"),
    (&[NonEmpty], "ScopedResourceSelectorRequirement.{scopeName,operator} core::v1::Taint.effect DeviceTaint.effect"),
    (&[LABEL_VALUE], "core::v1::Taint.value DeviceTaint.value DeviceToleration.value"),
    (&[UniqueBy(&["key", "effect"])], "NodeSpec.taints"),
    (&[Since(29, &[Deprecated("remove it")])], "NodeSpec.externalID"),
    (&[NonEmpty, DNS_LABEL], "RuntimeClass.handler"),
    (&[NOT_EMPTY_IF_SET], "PriorityClass.preemptionPolicy"),
    (&[POSITIVE], "LeaseSpec.leaseDurationSeconds"),
    (&[NON_NEGATIVE], "LeaseSpec.leaseTransitions"),
    (&[QUALIFIED_NAME], "LeaseSpec.strategy"),
    (&[NonEmpty], "events::v1::Event.eventTime events::v1::EventSeries.lastObservedTime"),
    (&[NonEmpty, Allowed(&["Normal", "Warning"])], "events::v1::Event.type"),
    (&[Minimum(2.0)], "events::v1::EventSeries.count"),

    // Access control
    (&[NonEmpty], "
        PolicyRule.verbs AggregationRule.clusterRoleSelectors rbac::v1::Subject.name TokenReview.spec TokenReviewSpec.token
        SelfSubjectRulesReviewSpec.namespace CertificateSigningRequestSpec.request"),
    (&[Items(&[Property("nonResourceURLs", &[Forbidden])])], "Role.rules"),
    (&[Allowed(&["rbac.authorization.k8s.io"])], "RoleRef.apiGroup"),
    (&[NonEmpty, Allowed(&["Role", "ClusterRole"])], "RoleRef.kind"),
    (&[Property("kind", &[Allowed(&["ClusterRole"])])], "ClusterRoleBinding.roleRef"),
    (&[NonEmpty, PATH_SEGMENT], "RoleRef.name"),
    (&[NonEmpty, Allowed(&["ServiceAccount", "User", "Group"])], "Subject.kind"),
    (&[ExactlyOneOf(&["resourceAttributes", "nonResourceAttributes"])], "SubjectAccessReviewSpec SelfSubjectAccessReviewSpec"),
    (&[AtLeastOneOf(&["user", "groups"])], "SubjectAccessReviewSpec"),
    (&[Property("nonResourceAttributes", &[Forbidden])], "LocalSubjectAccessReview.spec"),
    (&[ExactlyOneOf(&["requirements", "rawSelector"])], "FieldSelectorAttributes LabelSelectorAttributes"),
    (&[NonEmpty, Unique, Items(&[NonEmpty])], "CertificateSigningRequestSpec.usages ValidatingAdmissionPolicyBindingSpec.validationActions"),
    (&[Minimum(600.0)], "CertificateSigningRequestSpec.expirationSeconds"),
    (&[NonEmpty, DNS_SUBDOMAIN], "PodCertificateRequestSpec.{podName,serviceAccountName,nodeName}"),
    (&[NonEmpty, MaxBytes(128)], "PodCertificateRequestSpec.{podUID,serviceAccountUID,nodeUID}"),

    // Flow control
    (&[NonEmpty], "
        FlowSchema.spec PriorityLevelConfiguration.spec PolicyRulesWithSubjects.subjects UserSubject.name GroupSubject.name
        ServiceAccountSubject.name ResourcePolicyRule.{apiGroups,resources} LimitedPriorityLevelConfiguration.limitResponse"),
    (&[NON_NEGATIVE, Maximum(10000.0)], "FlowSchemaSpec.matchingPrecedence"),
    (&[NonEmpty, Allowed(&["ByUser", "ByNamespace"])], "FlowDistinguisherMethod.type"),
    (&[NonEmpty, DNS_SUBDOMAIN], "PriorityLevelConfigurationReference.name"),
    (&[AtLeastOneOf(&["resourceRules", "nonResourceRules"])], "PolicyRulesWithSubjects"),
    (&[NonEmpty, DNS_LABEL], "ServiceAccountSubject.namespace"),
    (&[
        NonEmpty, Items(&[Allowed(&["*", "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy"])]),
    ], "ResourcePolicyRule.verbs NonResourcePolicyRule.verbs"),
    (&[NonEmpty, Items(&[Format(F::NonResourceUrl)])], "NonResourcePolicyRule.nonResourceURLs"),
    (&[NonEmpty, Allowed(&["Limited", "Exempt"])], "PriorityLevelConfigurationSpec.type"),
    (&[NonEmpty, Allowed(&["Queue", "Reject"])], "LimitResponse.type"),
    (&[NON_NEGATIVE], "
        LimitedPriorityLevelConfiguration.{nominalConcurrencyShares,borrowingLimitPercent}
        ExemptPriorityLevelConfiguration.nominalConcurrencyShares QueuingConfiguration.{handSize,queueLengthLimit}"),
    (&[NON_NEGATIVE, Maximum(100.0)], "LimitedPriorityLevelConfiguration.lendablePercent ExemptPriorityLevelConfiguration.lendablePercent"),
    (&[NON_NEGATIVE, Maximum(10_000_000.0)], "QueuingConfiguration.queues"),

    // Webhooks
    (&[UniqueBy(&["name"])], "MutatingWebhookConfiguration.webhooks ValidatingWebhookConfiguration.webhooks"),
    (&[NonEmpty, Format(F::WebhookName)], "MutatingWebhook.name ValidatingWebhook.name"),
    (&[NonEmpty, Allowed(&["None", "NoneOnDryRun"])], "MutatingWebhook.sideEffects ValidatingWebhook.sideEffects"),
    (&[POSITIVE, Maximum(30.0)], "MutatingWebhook.timeoutSeconds ValidatingWebhook.timeoutSeconds"),
    (&[NOT_EMPTY_IF_SET], "
        MutatingWebhook.{failurePolicy,matchPolicy} ValidatingWebhook.{failurePolicy,matchPolicy} MatchResources.matchPolicy
        ValidatingAdmissionPolicySpec.failurePolicy"),
    (&[NonEmpty, Allowed(&["Never", "IfNeeded"])], "MutatingWebhook.reinvocationPolicy MutatingAdmissionPolicySpec.reinvocationPolicy"),
    (&[NonEmpty, Unique, Items(&[Format(F::Dns1035Label)])], "
        MutatingWebhook.admissionReviewVersions ValidatingWebhook.admissionReviewVersions"),
    (&[Unique, Items(&[Format(F::Dns1035Label)])], "WebhookConversion.conversionReviewVersions"),
    (&[ExactlyOneOf(&["service", "url"])], "WebhookClientConfig"),
    (&[Format(F::WebhookUrl)], "WebhookClientConfig.url"),
    (&[NonEmpty], "ServiceReference.{name,namespace} RuleWithOperations.apiGroups NamedRuleWithOperations.apiGroups"),
    (&[POSITIVE, MAX_PORT], "ServiceReference.port"),
    (&[Format(F::WebhookPath)], "admissionregistration::v1::ServiceReference.path apiextensions::v1::ServiceReference.path"),
    (&[NonEmpty, Items(&[NonEmpty])], "
        RuleWithOperations.{apiVersions,resources,operations} NamedRuleWithOperations.{apiVersions,resources,operations}"),
    (&[Allowed(&["*", "Cluster", "Namespaced"])], "RuleWithOperations.scope NamedRuleWithOperations.scope"),
    (&[MaxItems(64), UniqueBy(&["name"])], "
        MutatingWebhook.matchConditions ValidatingWebhook.matchConditions ValidatingAdmissionPolicySpec.matchConditions
        MutatingAdmissionPolicySpec.matchConditions"),
    (&[NonEmpty, QUALIFIED_NAME], "MatchCondition.name"),

    // Admission policies
    (&[NonEmpty], "
        ValidatingAdmissionPolicy.spec ValidatingAdmissionPolicyBinding.spec MutatingAdmissionPolicy.spec
        MutatingAdmissionPolicyBinding.spec MutatingAdmissionPolicySpec.mutations ParamKind.apiVersion"),
    (&[NonEmpty, Required(&["resourceRules"])], "ValidatingAdmissionPolicySpec.matchConstraints MutatingAdmissionPolicySpec.matchConstraints"),
    (&[Allowed(&["Fail", "Ignore"])], "MutatingAdmissionPolicySpec.failurePolicy"),
    (&[AtLeastOneOf(&["validations", "auditAnnotations"])], "ValidatingAdmissionPolicySpec"),
    (&[NonEmpty, Format(F::NonWhitespace)], "
        MatchCondition.expression Variable.expression Validation.expression AuditAnnotation.valueExpression
        ApplyConfiguration.expression JSONPatch.expression"),
    (&[Format(F::NonWhitespace)], "Validation.messageExpression"),
    (&[Format(F::SingleLine)], "Validation.message"),
    (&[Allowed(&["Forbidden", "Invalid", "RequestEntityTooLarge"])], "Validation.reason"),
    (&[NonEmpty, Format(F::CelIdentifier)], "Variable.name"),
    (&[MaxItems(20), UniqueBy(&["key"])], "ValidatingAdmissionPolicySpec.auditAnnotations"),
    (&[NonEmpty, LABEL_VALUE], "AuditAnnotation.key"),
    (&[NonEmpty, Format(F::KindName)], "ParamKind.kind CustomResourceDefinitionNames.kind"),
    (&[Unique, Items(&[PATH_SEGMENT])], "NamedRuleWithOperations.resourceNames"),
    (&[NonEmpty, Allowed(&["ApplyConfiguration", "JSONPatch"])], "Mutation.patchType"),
    (&[NonEmpty, DNS_SUBDOMAIN], "ValidatingAdmissionPolicyBindingSpec.policyName MutatingAdmissionPolicyBindingSpec.policyName"),
    (&[ExactlyOneOf(&["name", "selector"])], "ParamRef"),
    (&[PATH_SEGMENT], "ParamRef.name"),
    (&[NonEmpty, Allowed(&["Allow", "Deny"])], "ParamRef.parameterNotFoundAction"),

    // API extensions
    (&[NonEmpty], "
        APIService.spec CustomResourceDefinitionVersion.schema CustomResourceValidation.openAPIV3Schema
        CustomResourceColumnDefinition.name"),
    (&[DNS_SUBDOMAIN], "APIServiceSpec.group"),
    (&[NonEmpty, Format(F::Dns1035Label)], "APIServiceSpec.version CustomResourceDefinitionVersion.name CustomResourceDefinitionNames.plural"),
    (&[POSITIVE, Maximum(20000.0)], "APIServiceSpec.groupPriorityMinimum"),
    (&[POSITIVE, Maximum(1000.0)], "APIServiceSpec.versionPriority"),
    (&[NonEmpty, DNS_SUBDOMAIN], "CustomResourceDefinitionSpec.group"),
    (&[NonEmpty, Allowed(&["Cluster", "Namespaced"])], "CustomResourceDefinitionSpec.scope"),
    (&[NonEmpty, UniqueBy(&["name"])], "CustomResourceDefinitionSpec.versions"),
    (&[Format(F::Dns1035Label)], "CustomResourceDefinitionNames.singular"),
    (&[Format(F::KindName)], "CustomResourceDefinitionNames.listKind"),
    (&[Items(&[Format(F::Dns1035Label)])], "CustomResourceDefinitionNames.{shortNames,categories}"),
    (&[NOT_EMPTY_IF_SET, MaxBytes(256)], "CustomResourceDefinitionVersion.deprecationWarning"),
    (&[NonEmpty, Allowed(&["integer", "number", "string", "boolean", "date"])], "CustomResourceColumnDefinition.type"),
    (&[Allowed(&["int32", "int64", "float", "double", "byte", "date", "date-time", "password"])], "CustomResourceColumnDefinition.format"),
    (&[NonEmpty, Format(F::JsonPath)], "
        CustomResourceColumnDefinition.jsonPath SelectableField.jsonPath CustomResourceSubresourceScale.{specReplicasPath,statusReplicasPath}"),
    (&[MaxItems(8), UniqueBy(&["jsonPath"])], "CustomResourceDefinitionVersion.selectableFields"),
    (&[NonEmpty, Allowed(&["None", "Webhook"])], "CustomResourceConversion.strategy"),

    // Devices
    (&[NonEmpty], "
        DeviceSelector.cel DeviceClaimConfiguration.opaque DeviceClassConfiguration.opaque CounterSet.counters
        DeviceCounterConsumption.{counterSet,counters} CapacityRequestPolicyRange.min"),
    (&[MaxItems(32)], "
        DeviceClaim.{requests,constraints,config} DeviceClassSpec.{selectors,config} ExactDeviceRequest.selectors
        DeviceSubRequest.selectors DeviceConstraint.requests DeviceClaimConfiguration.requests"),
    (&[Unique], "DeviceConstraint.requests DeviceClaimConfiguration.requests"),
    (&[UniqueBy(&["name"])], "DeviceClaim.requests DeviceRequest.firstAvailable ResourceSliceSpec.{devices,sharedCounters}"),
    (&[NonEmpty, DNS_LABEL], "DeviceRequest.name DeviceSubRequest.name resource::v1::Device.name CounterSet.name"),
    (&[ExactlyOneOf(&["exactly", "firstAvailable"])], "DeviceRequest"),
    (&[MaxItems(8)], "DeviceRequest.firstAvailable"),
    (&[NonEmpty, DNS_SUBDOMAIN], "ExactDeviceRequest.deviceClassName DeviceSubRequest.deviceClassName"),
    (&[Allowed(&["ExactCount", "All"])], "ExactDeviceRequest.allocationMode DeviceSubRequest.allocationMode"),
    (&[NON_NEGATIVE], "ExactDeviceRequest.count DeviceSubRequest.count ResourcePool.generation"),
    (&[NonEmpty, Format(F::NonWhitespace), MaxBytes(10240)], "CELDeviceSelector.expression"),
    (&[AtLeastOneOf(&["matchAttribute", "distinctAttribute"])], "DeviceConstraint"),
    (&[NonEmpty, Format(F::DriverName)], "OpaqueDeviceConfiguration.driver ResourceSliceSpec.driver"),
    (&[Type("object")], "OpaqueDeviceConfiguration.parameters"),
    (&[QUALIFIED_NAME], "DeviceToleration.key"),
    (&[Format(F::ExtendedResourceName)], "DeviceClassSpec.extendedResourceName"),
    (&[NonEmpty, Format(F::PoolName)], "ResourcePool.name"),
    (&[POSITIVE], "ResourcePool.resourceSliceCount"),
    (&[ExactlyOneOf(&["nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection"])], "ResourceSliceSpec"),
    (&[Since(35, &[AtMostOneOf(&["devices", "sharedCounters"])])], "ResourceSliceSpec"),
    (&[DNS_SUBDOMAIN], "ResourceSliceSpec.nodeName resource::v1::Device.nodeName"),
    (&[Property("nodeSelectorTerms", &[MaxItems(1)])], "ResourceSliceSpec.nodeSelector"),
    (&[MaxItems(128)], "ResourceSliceSpec.devices"),
    (&[Keys(&[DNS_LABEL])], "CounterSet.counters DeviceCounterConsumption.counters"),
    (&[Keys(&[Format(F::AttributeName)])], "resource::v1::Device.{attributes,capacity}"),
    (&[ExactlyOneOf(&["bool", "int", "string", "version", "bools", "ints", "strings", "versions"])], "DeviceAttribute"),
    (&[MaxBytes(64)], "DeviceAttribute.string"),
    (&[Format(F::SemanticVersion), MaxBytes(64)], "DeviceAttribute.version"),
    (&[Since(35, &[MaxItems(16)]), Before(35, &[MaxItems(4)])], "resource::v1::Device.taints"),
    (&[UniqueBy(&["counterSet"])], "resource::v1::Device.consumesCounters"),
    (&[MaxItems(4), Unique, Items(&[QUALIFIED_NAME])], "resource::v1::Device.{bindingConditions,bindingFailureConditions}"),
    (&[AtMostOneOf(&["validValues", "validRange"])], "CapacityRequestPolicy"),
    (&[MaxItems(10), Unique], "CapacityRequestPolicy.validValues"),
    (&[Format(F::DriverName)], "DeviceTaintSelector.driver"),
    (&[Format(F::PoolName)], "DeviceTaintSelector.pool"),
    (&[DNS_LABEL], "DeviceTaintSelector.device"),
];
