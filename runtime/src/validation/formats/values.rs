//! The syntax of paths, addresses and other values in built-in kinds.

use std::net::IpAddr;

use super::is_decimal;
use super::names::is_dns_subdomain;
use super::network::{parse_cidr, parse_ip};
use super::url::Url;

pub(super) fn has_parent_component(path: &str) -> bool {
    path.split('/').any(|component| component == "..")
}

pub(super) fn is_descending_path(path: &str) -> bool {
    !path.starts_with('/') && !has_parent_component(path)
}

/// The number in a string such as `25%`, saturated to `i64`.
pub(crate) fn parse_percent(text: &str) -> Option<i64> {
    let digits = text.strip_suffix('%').filter(|digits| is_decimal(digits))?;
    Some(digits.parse().unwrap_or(i64::MAX))
}

pub(super) fn is_canonical_ip(text: &str) -> bool {
    parse_ip(text).is_some_and(|address| address.to_canonical().to_string() == text)
}

pub(super) fn is_canonical_cidr(text: &str) -> bool {
    parse_cidr(text).is_some_and(|(address, length)| {
        format!("{}/{length}", address.to_canonical()) == text
            && get_left_aligned_bits(address).unbounded_shl(length.into()) == 0
    })
}

/// The bits of `address`, starting at the most significant bit of the result.
pub(crate) fn get_left_aligned_bits(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => u128::from(address.to_bits()) << 96,
        IpAddr::V6(address) => address.to_bits(),
    }
}

pub(super) fn is_endpoint_ip(text: &str) -> bool {
    let Some(address) = parse_ip(text).map(|address| address.to_canonical()) else { return false };
    let is_link_local = match address {
        IpAddr::V4(address) => matches!(address.octets(), [169, 254, ..] | [224, 0, 0, _]),
        IpAddr::V6(address) => {
            address.is_unicast_link_local() || address.segments()[0] & 0xff0f == 0xff02
        }
    };
    !(address.is_unspecified() || address.is_loopback() || is_link_local)
}

pub(super) fn is_non_resource_url(text: &str) -> bool {
    text == "*"
        || text.starts_with('/')
            && !text.contains("//")
            && !text.strip_suffix("/*").unwrap_or(text).contains([' ', '*'])
}

pub(super) fn is_webhook_path(text: &str) -> bool {
    let are_segments_valid =
        |rest: &str| rest.strip_suffix('/').unwrap_or(rest).split('/').all(is_dns_subdomain);
    matches!(text, "" | "/") || text.strip_prefix('/').is_some_and(are_segments_valid)
}

pub(super) fn is_webhook_url(text: &str) -> bool {
    Url::parse(text).is_some_and(|url| {
        url.scheme.eq_ignore_ascii_case("https")
            && !url.host.is_empty()
            && url.user_info.is_none()
            && url.query.is_empty()
            && url.fragment.is_empty()
    })
}

pub(super) fn is_iscsi_name(text: &str) -> bool {
    // The server accepts any character between `eui` or `naa` and the identifier.
    let has_identifier = |length: usize| {
        text.chars().count() == 4 + length
            && text.chars().skip(4).all(|character| character.is_ascii_alphanumeric())
    };
    match text.get(..3) {
        Some("eui") => has_identifier(16),
        Some("naa") => has_identifier(32),
        // The server's pattern is not anchored, so it could match at a later `iqn.`.
        Some("iqn") if text[3..].contains("iqn.") => true,
        Some("iqn") => {
            let parts = text.strip_prefix("iqn.").and_then(|rest| rest.split_once(':'));
            parts.is_some_and(|(authority, name)| {
                is_iscsi_authority(authority)
                    && !name.is_empty()
                    && !name.contains(|c: char| c.is_ascii_whitespace() || ",;*&$|".contains(c))
            })
        }
        _ => false,
    }
}

/// A date and a reversed domain, such as `2030-01.com.example`.
fn is_iscsi_authority(text: &str) -> bool {
    let is_date = |date: &str| {
        date.split_once('-').is_some_and(|(year, month)| {
            (year.len(), month.len()) == (4, 2) && is_decimal(year) && is_decimal(month)
        })
    };
    let is_domain_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-.".contains(&byte);
    text.split_once('.').is_some_and(|(date, domain)| {
        is_date(date) && !domain.is_empty() && domain.bytes().all(is_domain_byte)
    })
}

pub(super) fn is_semantic_version(text: &str) -> bool {
    let is_number = |part: &str| is_decimal(part) && (part == "0" || !part.starts_with('0'));
    let is_identifier = |part: &str| {
        !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let (text, build) = text.split_once('+').unwrap_or((text, "0"));
    let (core, prerelease) = text.split_once('-').unwrap_or((text, "0"));
    core.split('.').count() == 3
        && core.split('.').all(is_number)
        && prerelease
            .split('.')
            .all(|part| is_number(part) || is_identifier(part) && !is_decimal(part))
        && build.split('.').all(is_identifier)
}

pub(super) fn is_windows_user_name(text: &str) -> bool {
    let (domain, user) = text.split_once('\\').map_or((None, text), |(d, user)| (Some(d), user));
    let is_netbios_name = |domain: &str| {
        (1..=15).contains(&domain.chars().count())
            && !domain.starts_with('.')
            && !domain.contains(|character| r#"/:*?"<>|"#.contains(character))
    };
    let is_dns_name = |domain: &str| {
        let is_label = |label: &str| super::names::is_dns_label(&label.to_ascii_lowercase());
        domain.len() < 256 && domain.split('.').all(is_label)
    };
    !text.contains(|character: char| character.is_ascii_control())
        && domain.is_none_or(|domain| is_netbios_name(domain) || is_dns_name(domain))
        && user.len() <= 104
        && !user.trim_matches(['.', ' ']).is_empty()
        && !user.contains(|character| r#""/\:;|=,+*?<>@[]"#.contains(character))
}
