//! Decides whether a string has a [`Format`], exactly as the server does.

mod cron;
mod email;
mod identifier;
pub(super) mod names;
pub mod network;
pub mod time;
pub mod url;
pub(super) mod values;

use crate::shape::Format;

/// Whether `text` has `format`.
pub fn matches_format(format: Format, text: &str) -> bool {
    match format {
        Format::BsonObjectId => text.len() == 24 && identifier::is_hexadecimal(text),
        Format::Byte => identifier::is_base64(text),
        Format::Cidr => network::parse_cidr(text).is_some(),
        Format::CreditCard => identifier::is_credit_card(text),
        Format::Date => time::parse_date(text).is_some(),
        Format::DateTime => time::is_date_time(text),
        Format::Duration => time::parse_schema_duration(text).is_some(),
        Format::Email => email::is_email_address(text),
        Format::HexColor => identifier::is_hex_color(text),
        Format::Hostname => network::is_hostname(text),
        Format::Ipv4 => text.contains('.') && network::parse_ip(text).is_some(),
        Format::Ipv6 => text.parse::<std::net::Ipv6Addr>().is_ok(),
        Format::Isbn => identifier::is_isbn10(text) || identifier::is_isbn13(text),
        Format::Isbn10 => identifier::is_isbn10(text),
        Format::Isbn13 => identifier::is_isbn13(text),
        Format::Mac => network::is_mac_address(text),
        Format::RgbColor => identifier::is_rgb_color(text),
        Format::Ssn => identifier::is_social_security_number(text),
        Format::Uri => url::Url::parse_request_uri(text).is_some(),
        Format::Uuid => identifier::is_uuid(text, None),
        Format::Uuid3 => identifier::is_uuid(text, Some(b'3')),
        Format::Uuid4 => identifier::is_uuid(text, Some(b'4')),
        Format::Uuid5 => identifier::is_uuid(text, Some(b'5')),

        Format::AbsolutePath => text.starts_with('/'),
        Format::AnnotationKey => names::is_annotation_key(text),
        Format::AttributeName => names::is_attribute_name(text),
        Format::CanonicalCidr => values::is_canonical_cidr(text),
        Format::CanonicalIp => values::is_canonical_ip(text),
        Format::CelIdentifier => names::is_cel_identifier(text),
        Format::ConfigMapKey => names::is_data_key(text),
        Format::ContainerResourceName => names::is_container_resource_name(text),
        Format::CronSchedule => cron::is_schedule(text),
        Format::DescendingPath => values::is_descending_path(text),
        Format::Dns1035Label => names::is_dns_1035_label(text),
        Format::DnsLabel => names::is_dns_label(text),
        Format::DnsSubdomain => names::is_dns_subdomain(text),
        Format::DomainPrefixedPath => names::is_domain_prefixed_path(text),
        Format::DriverName => names::is_driver_name(text),
        Format::EndpointIp => values::is_endpoint_ip(text),
        Format::EnvVarName => names::is_env_var_name(text),
        Format::ExtendedResourceName => names::is_extended_resource_name(text),
        Format::FinalizerName => names::is_finalizer_name(text),
        Format::HostPortList => text.split(',').all(|pair| pair.contains(':')),
        Format::HttpHeaderName => names::is_http_header_name(text),
        Format::IngressHost => names::is_ingress_host(text),
        Format::IpAddress => network::parse_ip(text).is_some(),
        Format::IscsiName => values::is_iscsi_name(text),
        Format::JsonPath => text.starts_with('.'),
        Format::KindName => names::is_dns_1035_label(&text.to_lowercase()),
        Format::LabelValue => text.is_empty() || names::is_name_part(text),
        Format::NamePrefix => names::is_dns_subdomain(&names::complete_name_prefix(text)),
        Format::NonResourceUrl => values::is_non_resource_url(text),
        Format::NonWhitespace => !text.trim().is_empty(),
        Format::PathSegment => !matches!(text, "." | "..") && !text.contains(['/', '%']),
        Format::PathWithoutParent => !values::has_parent_component(text),
        Format::Percent => values::parse_percent(text).is_some(),
        Format::PercentOfTotal => values::parse_percent(text).is_some_and(|value| value <= 100),
        Format::PoolName => text.len() <= 253 && text.split('/').all(names::is_dns_subdomain),
        Format::PortName => names::is_port_name(text),
        Format::PrintableName => names::is_printable_name(text),
        Format::ProjectedPath => values::is_descending_path(text) && !text.starts_with(".."),
        Format::QualifiedName => names::is_qualified_name(text),
        Format::QuotaResourceName => names::is_quota_resource_name(text),
        Format::SemanticVersion => values::is_semantic_version(text),
        Format::SignerName => names::is_signer_name(text),
        Format::SingleLine => !text.trim().is_empty() && !text.trim().contains(['\n', '\r']),
        Format::SysctlName => names::is_sysctl_name(text),
        Format::TimeZone => cron::is_time_zone(text),
        Format::WebhookName => names::is_dns_subdomain(text) && text.split('.').count() >= 3,
        Format::WebhookPath => values::is_webhook_path(text),
        Format::WebhookUrl => values::is_webhook_url(text),
        Format::WindowsUserName => values::is_windows_user_name(text),
    }
}

/// Whether `text` is one or more decimal digits.
fn is_decimal(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
