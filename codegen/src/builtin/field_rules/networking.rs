//! Field rules of Services, endpoints and the networking API.

use kubesmith_runtime::shape::Constraint::*;
use kubesmith_runtime::shape::Format as F;

use super::*;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    (&[NonEmpty], "
        Service.spec Ingress.spec IngressClass.spec IPAddress.spec IPAddressSpec.parentRef ServiceCIDR.spec EndpointSlice.addressType
        HTTPIngressRuleValue.paths HTTPIngressPath.pathType IngressServiceBackend.port"),
    (&[NOT_EMPTY_IF_SET], "
        ServiceSpec.{internalTrafficPolicy,ipFamilyPolicy} NetworkPolicyPort.protocol discovery::v1::EndpointPort.protocol"),
    (&[Allowed(&["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"])], "ServiceSpec.type"),
    (LABELS, "ServiceSpec.selector"),
    (&[UniqueBy(&["name"]), UniqueBy(&["port", "protocol"])], "ServiceSpec.ports"),
    (&[DNS_LABEL], "ServicePort.name core::v1::EndpointPort.name EndpointAddress.hostname discovery::v1::Endpoint.hostname"),
    (&[POSITIVE, MAX_PORT], "ServicePort.port core::v1::EndpointPort.port NetworkPolicyPort.endPort"),
    (&[NON_NEGATIVE, MAX_PORT, Format(F::PortName)], "ServicePort.targetPort"),
    (&[NON_NEGATIVE, MAX_PORT], "ServiceSpec.healthCheckNodePort ServiceBackendPort.number"),
    (&[QUALIFIED_NAME], "ServicePort.appProtocol EndpointPort.appProtocol ServiceSpec.loadBalancerClass"),
    (&[Items(&[Format(F::EndpointIp)])], "ServiceSpec.externalIPs"),
    (&[MaxItems(2)], "ServiceSpec.clusterIPs NetworkPolicySpec.policyTypes"),
    (&[Unique, Items(&[NonEmpty])], "ServiceSpec.ipFamilies"),
    (&[POSITIVE, Maximum(86400.0)], "ClientIPConfig.timeoutSeconds"),
    (&[
        Since(33, &[Allowed(&["PreferClose", "PreferSameZone", "PreferSameNode"])]), Before(33, &[Allowed(&["PreferClose"])]),
    ], "ServiceSpec.trafficDistribution"),

    // Endpoints
    (&[AtLeastOneOf(&["addresses", "notReadyAddresses"])], "EndpointSubset"),
    (&[NonEmpty, Format(F::EndpointIp)], "EndpointAddress.ip"),
    (&[DNS_SUBDOMAIN], "
        EndpointAddress.nodeName discovery::v1::Endpoint.nodeName IngressSpec.ingressClassName IngressTLS.secretName
        IngressClassParametersReference.apiGroup ParentReference.group"),
    (&[MaxItems(1000)], "EndpointSlice.endpoints"),
    (&[MaxItems(20000)], "EndpointSlice.ports"),
    (&[NonEmpty, MaxItems(100)], "discovery::v1::Endpoint.addresses"),
    (&[MaxItems(8), UniqueBy(&["name"])], "EndpointHints.{forZones,forNodes}"),
    (&[LABEL_VALUE], "ForZone.name"),
    (&[NonEmpty, DNS_SUBDOMAIN], "ForNode.name"),

    // Ingresses
    (&[AtLeastOneOf(&["defaultBackend", "rules"])], "IngressSpec"),
    (&[Format(F::IngressHost)], "IngressRule.host"),
    (&[Items(&[Format(F::IngressHost)])], "IngressTLS.hosts"),
    (&[Format(F::AbsolutePath)], "HTTPIngressPath.path"),
    (&[ExactlyOneOf(&["service", "resource"])], "IngressBackend"),
    (&[
        Property("apiGroup", &[DNS_SUBDOMAIN]), Property("kind", &[NonEmpty, PATH_SEGMENT]), Property("name", &[NonEmpty, PATH_SEGMENT]),
    ], "IngressBackend.resource"),
    (&[NonEmpty, Since(34, &[DNS_LABEL]), Before(34, &[Format(F::Dns1035Label)])], "IngressServiceBackend.name"),
    (&[ExactlyOneOf(&["name", "number"])], "ServiceBackendPort"),
    (&[Format(F::PortName)], "ServiceBackendPort.name"),
    (&[NonEmpty, Format(F::DomainPrefixedPath), MaxBytes(250)], "IngressClassSpec.controller"),
    (&[NonEmpty, PATH_SEGMENT], "IngressClassParametersReference.{kind,name} ParentReference.{resource,name}"),
    (&[Allowed(&["Cluster", "Namespace"])], "IngressClassParametersReference.scope"),
    (&[DNS_LABEL], "IngressClassParametersReference.namespace"),

    // Network policies and address management
    (&[POSITIVE, MAX_PORT, Format(F::PortName)], "NetworkPolicyPort.port"),
    (&[Items(&[NonEmpty])], "NetworkPolicySpec.policyTypes"),
    (&[
        AtLeastOneOf(&["podSelector", "namespaceSelector", "ipBlock"]), AtMostOneOf(&["podSelector", "ipBlock"]),
        AtMostOneOf(&["namespaceSelector", "ipBlock"]),
    ], "NetworkPolicyPeer"),
    (&[NonEmpty, Format(F::Cidr)], "IPBlock.cidr"),
    (&[Items(&[Format(F::Cidr)])], "IPBlock.except"),
    (&[PATH_SEGMENT], "ParentReference.namespace"),
    (&[NonEmpty, MaxItems(2), Items(&[Format(F::CanonicalCidr)])], "ServiceCIDRSpec.cidrs"),
];
