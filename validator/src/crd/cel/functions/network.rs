//! Kubernetes' libraries for URLs, IP addresses and CIDR blocks.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use kubesmith_runtime::validation::formats::url::{Url, decode_percent};

use super::require;
use crate::crd::cel::value::{Key, Outcome, Value};

const IP_ERROR: &str = "a string is not an IP address";
const CIDR_ERROR: &str = "a string is not a CIDR block";

pub(super) fn call_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    use Value as V;
    Some(match (name, arguments) {
        ("isURL", [V::String(text)]) => Ok(Url::parse_request_uri(text).is_some().into()),
        ("url", [V::String(text)]) => {
            let url = Url::parse_request_uri(text).and(Url::parse(text));
            require(url.map(|_| V::Url(text.clone())), "a string is not a URL")
        }
        (_, [V::Url(text)]) => get_url_component(name, Url::parse(text)?)?,
        ("isIP", [V::String(text)]) => Ok(parse_ip(text).is_some().into()),
        ("ip", [V::String(text)]) => require(parse_ip(text).map(V::Ip), IP_ERROR),
        ("ip.isCanonical", [V::String(text)]) => {
            require(parse_ip(text).map(|ip| (ip.to_string() == **text).into()), IP_ERROR)
        }
        ("family", [V::Ip(address)]) => Ok(V::Int(if address.is_ipv4() { 4 } else { 6 })),
        (_, [V::Ip(address)]) => Ok(classify_address(name, *address)?.into()),
        ("isCIDR", [V::String(text)]) => Ok(parse_cidr(text).is_some().into()),
        ("cidr", [V::String(text)]) => require(parse_cidr(text), CIDR_ERROR),
        (_, [V::Cidr(address, length), rest @ ..]) => {
            call_cidr_method(name, *address, *length, rest)?
        }
        _ => return None,
    })
}

fn get_url_component(name: &str, url: Url<'_>) -> Option<Outcome> {
    Some(Ok(match name {
        "getScheme" => url.scheme.to_ascii_lowercase().into(),
        "getHost" => decode_text(url.host)?.into(),
        "getHostname" => decode_text(url.split_host().0)?.into(),
        "getPort" => url.split_host().1.into(),
        "getEscapedPath" => escape_path(url.path)?.into(),
        "getQuery" => return parse_query(url.query),
        _ => return None,
    }))
}

fn decode_text(text: &str) -> Option<String> {
    String::from_utf8(decode_percent(text)?).ok()
}

/// Go keeps a path that is a valid encoding, and otherwise encodes the decoded path.
fn escape_path(path: &str) -> Option<String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~$&+,/:;=@".contains(&byte);
    if path.bytes().all(|byte| is_plain(byte) || b"!'()*[]%".contains(&byte)) {
        return Some(path.to_owned());
    }
    let escape_byte = |byte: u8| match is_plain(byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    Some(decode_percent(path)?.into_iter().map(escape_byte).collect())
}

/// Go skips the parameters that have a semicolon or a malformed escape.
fn parse_query(query: &str) -> Option<Outcome> {
    let mut parameters = BTreeMap::<Key, Vec<Value>>::new();
    let is_valid = |pair: &&str| !pair.is_empty() && !pair.contains(';');
    for pair in query.replace('+', " ").split('&').filter(is_valid) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        if decode_percent(pair).is_some() {
            let name = Key::String(decode_text(name)?.into());
            parameters.entry(name).or_default().push(decode_text(value)?.into());
        }
    }
    let entries = parameters.into_iter().map(|(name, list)| Ok((name, Value::create_list(list)?)));
    Some(entries.collect::<Outcome<_>>().and_then(|entries| Value::create_map(entries, false)))
}

/// The library rejects leading zeros, zones and IPv4-mapped addresses.
fn parse_ip(text: &str) -> Option<IpAddr> {
    text.parse().ok().filter(|address: &IpAddr| address.to_canonical() == *address)
}

fn parse_cidr(text: &str) -> Option<Value> {
    let (address, digits) = text.split_once('/')?;
    let (address, length) = (parse_ip(address)?, digits.parse::<u8>().ok()?);
    let is_valid =
        length.to_string() == digits && length <= if address.is_ipv4() { 32 } else { 128 };
    is_valid.then_some(Value::Cidr(address, length))
}

fn classify_address(name: &str, address: IpAddr) -> Option<bool> {
    let (is_link_local, is_link_local_multicast) = match address {
        IpAddr::V4(v4) => (v4.is_link_local(), v4.octets()[..3] == [224, 0, 0]),
        IpAddr::V6(v6) => (v6.is_unicast_link_local(), v6.segments()[0] & 0xff0f == 0xff02),
    };
    let is_special = address.is_unspecified() || address.is_loopback() || address.is_multicast();
    Some(match name {
        "isUnspecified" => address.is_unspecified(),
        "isLoopback" => address.is_loopback(),
        "isLinkLocalUnicast" => is_link_local,
        "isLinkLocalMulticast" => is_link_local_multicast,
        "isGlobalUnicast" => !is_special && !is_link_local && address != Ipv4Addr::BROADCAST,
        _ => return None,
    })
}

fn call_cidr_method(
    name: &str,
    network: IpAddr,
    length: u8,
    arguments: &[Value],
) -> Option<Outcome> {
    let contains = |other: IpAddr| {
        other.is_ipv4() == network.is_ipv4() && mask(other, length) == mask(network, length)
    };
    Some(Ok(match (name, arguments) {
        ("ip", []) => Value::Ip(network),
        ("prefixLength", []) => Value::Int(length.into()),
        ("masked", []) => Value::Cidr(mask(network, length), length),
        ("containsIP", [Value::Ip(other)]) => contains(*other).into(),
        ("containsIP", [Value::String(text)]) => {
            return Some(require(parse_ip(text).map(|other| contains(other).into()), IP_ERROR));
        }
        ("containsCIDR", [Value::Cidr(other, other_length)]) => {
            (length <= *other_length && contains(*other)).into()
        }
        ("containsCIDR", [Value::String(text)]) => match parse_cidr(text) {
            Some(other) => return call_cidr_method(name, network, length, &[other]),
            None => return Some(require(None, CIDR_ERROR)),
        },
        _ => return None,
    }))
}

/// Clears all but the first `length` bits of `address`.
fn mask(address: IpAddr, length: u8) -> IpAddr {
    let length = u32::from(length);
    match address {
        IpAddr::V4(v4) => Ipv4Addr::from(v4.to_bits() & !u32::MAX.unbounded_shr(length)).into(),
        IpAddr::V6(v6) => Ipv6Addr::from(v6.to_bits() & !u128::MAX.unbounded_shr(length)).into(),
    }
}
