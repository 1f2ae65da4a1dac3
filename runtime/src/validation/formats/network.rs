//! IP addresses, CIDR blocks, MAC addresses and host names.

use std::cell::Cell;
use std::net::{IpAddr, Ipv4Addr};

use super::identifier::is_hexadecimal;
use super::is_decimal;
use crate::validation::pattern::{DEFAULT_PATTERN_BUDGET, is_match};

/// Parses an IP address. Unlike Rust's parser, it allows leading zeros, as the server does.
pub fn parse_ip(text: &str) -> Option<IpAddr> {
    if !text.contains(':') {
        return parse_ipv4(text).map(IpAddr::V4);
    }
    text.parse().ok().or_else(|| {
        let normalize_group = |group: &str| match parse_ipv4(group) {
            Some(address) => address.to_string(),
            None if is_hexadecimal(group) => format!("{:0>1}", group.trim_start_matches('0')),
            None => group.to_owned(),
        };
        Vec::from_iter(text.split(':').map(normalize_group)).join(":").parse().ok()
    })
}

fn parse_ipv4(text: &str) -> Option<Ipv4Addr> {
    let (mut parts, mut octets) = (text.split('.'), [0; 4]);
    for octet in &mut octets {
        *octet = parts.next().filter(|part| is_decimal(part))?.parse().ok()?;
    }
    parts.next().is_none().then(|| octets.into())
}

/// Parses a CIDR block into its address and prefix length. Leading zeros are allowed.
pub fn parse_cidr(text: &str) -> Option<(IpAddr, u8)> {
    let (address, length) = text.split_once('/').filter(|(_, length)| is_decimal(length))?;
    let (address, length) = (parse_ip(address)?, length.parse().ok()?);
    (length <= if address.is_ipv4() { 32 } else { 128 }).then_some((address, length))
}

/// An address of 6, 8 or 20 octets, with one kind of separator.
pub(super) fn is_mac_address(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, group_length)| {
        let is_group = |group: &str| group.len() == group_length && is_hexadecimal(group);
        matches!(text.split(separator).count() * group_length / 2, 6 | 8 | 20)
            && text.split(separator).all(is_group)
    })
}

/// Labels consist of digits, letters and symbols of any script. A name of one label may have a
/// hyphen only as its second character. The last of several labels has only letters.
pub(super) fn is_hostname(text: &str) -> bool {
    const SINGLE_LABEL: &str = r"^[\d\pL\pS]-?[\d\pL\pS]*$";
    const SEVERAL_LABELS: &str = r"^([\d\pL\pS](-*[\d\pL\pS])*\.)+\pL\pL+$";
    let pattern = if text.contains('.') { SEVERAL_LABELS } else { SINGLE_LABEL };
    text.len() <= 255
        && text.split('.').all(|label| label.len() <= 63)
        && is_match(pattern, text, &Cell::new(DEFAULT_PATTERN_BUDGET)) != Ok(false)
}
