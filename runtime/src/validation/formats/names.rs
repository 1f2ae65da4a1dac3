//! The syntax of names in built-in kinds.

use std::borrow::Cow;

/// The names without a `/` that a ResourceQuota can limit, except those of huge pages.
const STANDARD_QUOTA_RESOURCES: &[&str] = &[
    "configmaps",
    "cpu",
    "ephemeral-storage",
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "memory",
    "persistentvolumeclaims",
    "pods",
    "replicationcontrollers",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
    "requests.storage",
    "resourcequotas",
    "secrets",
    "services",
    "services.loadbalancers",
    "services.nodeports",
];

const CEL_RESERVED_WORDS: &str = "as break const continue else false for function if import in let \
    loop namespace null package return true var void while";

fn is_lowercase_alphanumeric(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

/// Whether `bytes` is non-empty and consists of word bytes, with `separators` only between them.
#[inline]
fn is_word(bytes: &[u8], is_word_byte: impl Fn(u8) -> bool, separators: &[u8]) -> bool {
    bytes.first().is_some_and(|first| is_word_byte(*first))
        && bytes.last().is_some_and(|last| is_word_byte(*last))
        && bytes.iter().all(|byte| is_word_byte(*byte) || separators.contains(byte))
}

/// Whether `text` is non-empty and consists of ASCII letters, digits and `symbols`.
#[inline]
fn is_alphanumeric_or(text: &str, symbols: &[u8]) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || symbols.contains(&byte))
}

pub(crate) fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_word(text.as_bytes(), is_lowercase_alphanumeric, b"-")
}

pub(super) fn is_dns_1035_label(text: &str) -> bool {
    is_dns_label(text) && !text.starts_with(|first: char| first.is_ascii_digit())
}

/// The server does not limit the length of each label.
pub(crate) fn is_dns_subdomain(text: &str) -> bool {
    let mut labels = text.as_bytes().split(|byte| *byte == b'.');
    text.len() <= 253 && labels.all(|label| is_word(label, is_lowercase_alphanumeric, b"-"))
}

/// The string that the server validates in place of the name prefix `prefix`.
pub(crate) fn complete_name_prefix(prefix: &str) -> Cow<'_, str> {
    // The server replaces the last two bytes, not only the hyphen.
    let stem = prefix.strip_suffix('-').and_then(|rest| rest.get(..rest.len().checked_sub(1)?));
    stem.map_or(prefix.into(), |stem| format!("{stem}a").into())
}

pub(super) fn is_ingress_host(text: &str) -> bool {
    text.len() <= 253 && is_dns_subdomain(text.strip_prefix("*.").unwrap_or(text))
}

/// The part of a qualified name after its prefix.
pub(super) fn is_name_part(text: &str) -> bool {
    text.len() <= 63 && is_word(text.as_bytes(), |byte| byte.is_ascii_alphanumeric(), b"-_.")
}

pub(crate) fn is_qualified_name(text: &str) -> bool {
    match text.bytes().position(|byte| byte == b'/') {
        Some(index) => is_dns_subdomain(&text[..index]) && is_name_part(&text[index + 1..]),
        None => is_name_part(text),
    }
}

pub(super) fn is_annotation_key(text: &str) -> bool {
    is_qualified_name(text) || is_qualified_name(&text.to_lowercase())
}

pub(super) fn is_finalizer_name(text: &str) -> bool {
    text.contains('/') && is_qualified_name(text)
        || matches!(text, "kubernetes" | "orphan" | "foregroundDeletion")
}

pub(super) fn is_driver_name(text: &str) -> bool {
    text.len() <= 63 && (is_dns_subdomain(text) || is_dns_subdomain(&text.to_lowercase()))
}

pub(super) fn is_port_name(text: &str) -> bool {
    text.len() <= 15
        && is_dns_label(text)
        && text.bytes().any(|byte| byte.is_ascii_lowercase())
        && !text.as_bytes().windows(2).any(|pair| pair == b"--")
}

pub(super) fn is_data_key(text: &str) -> bool {
    text.len() <= 253 && is_alphanumeric_or(text, b"-_.") && text != "." && !text.starts_with("..")
}

pub(super) fn is_env_var_name(text: &str) -> bool {
    is_alphanumeric_or(text, b"-_.")
        && !text.starts_with(|first: char| first.is_ascii_digit())
        && text != "."
        && !text.starts_with("..")
}

pub(super) fn is_printable_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'=')
}

pub(super) fn is_http_header_name(text: &str) -> bool {
    is_alphanumeric_or(text, b"-")
}

fn is_c_identifier(text: &str) -> bool {
    is_alphanumeric_or(text, b"_") && !text.starts_with(|first: char| first.is_ascii_digit())
}

pub(super) fn is_cel_identifier(text: &str) -> bool {
    is_c_identifier(text) && CEL_RESERVED_WORDS.split(' ').all(|word| word != text)
}

/// The server does not check a name that has several slashes.
pub(super) fn is_attribute_name(text: &str) -> bool {
    let is_identifier = |name: &str| name.len() <= 32 && is_c_identifier(name);
    match text.split_once('/') {
        Some((domain, name)) => name.contains('/') || is_driver_name(domain) && is_identifier(name),
        None => is_identifier(text),
    }
}

pub(super) fn is_sysctl_name(text: &str) -> bool {
    let is_segment = |segment: &str| is_word(segment.as_bytes(), is_lowercase_alphanumeric, b"-_");
    text.len() <= 253 && text.split(['.', '/']).all(is_segment)
}

pub(super) fn is_domain_prefixed_path(text: &str) -> bool {
    text.split_once('/').is_some_and(|(domain, path)| {
        is_dns_subdomain(domain) && is_alphanumeric_or(path, b"/-._~%!$&'()*+,;=:")
    })
}

/// Two or more DNS labels.
pub(crate) fn is_fully_qualified_domain(text: &str) -> bool {
    text.len() <= 253 && text.contains('.') && text.split('.').all(is_dns_label)
}

pub(super) fn is_signer_name(text: &str) -> bool {
    let is_valid = |(domain, path): (&str, &str)| {
        is_fully_qualified_domain(domain) && path.split('.').all(is_dns_subdomain)
    };
    text.len() <= 571 && text.split_once('/').is_some_and(is_valid)
}

/// Whether Kubernetes itself defines the resource `name`.
pub(crate) fn is_native_resource_name(name: &str) -> bool {
    !name.as_bytes().contains(&b'/') || name.contains("kubernetes.io/")
}

/// A quota for the resource adds the prefix `requests.`, which must also leave a valid name.
pub(crate) fn is_extended_resource_name(text: &str) -> bool {
    !is_native_resource_name(text)
        && !text.starts_with("requests.")
        && is_qualified_name(text)
        && text.find('/').is_some_and(|prefix_length| prefix_length + "requests.".len() <= 253)
}

pub(super) fn is_container_resource_name(text: &str) -> bool {
    matches!(text, "cpu" | "memory" | "ephemeral-storage")
        || is_extended_resource_name(text)
        || is_qualified_name(text)
            && (text.starts_with("hugepages-") && !text.contains('/')
                || text.contains("kubernetes.io/"))
}

pub(crate) fn is_standard_quota_resource(text: &str) -> bool {
    STANDARD_QUOTA_RESOURCES.contains(&text)
        || text.strip_prefix("requests.").unwrap_or(text).starts_with("hugepages-")
}

pub(crate) fn is_quota_resource_name(text: &str) -> bool {
    is_qualified_name(text) && (text.contains('/') || is_standard_quota_resource(text))
}
