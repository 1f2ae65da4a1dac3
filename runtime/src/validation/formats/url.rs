//! URLs, as Go's `net/url` parses them.

/// The components of a URL, still percent-encoded. An absent component is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Url<'a> {
    /// The scheme, in its original case.
    pub scheme: &'a str,
    /// The text before `@` in the authority.
    pub user_info: Option<&'a str>,
    /// The host with its port.
    pub host: &'a str,
    /// The path. A URL such as `mailto:a@b` has none.
    pub path: &'a str,
    /// The text after `?`.
    pub query: &'a str,
    /// The text after `#`.
    pub fragment: &'a str,
}

impl<'a> Url<'a> {
    /// Parses an absolute URL or an absolute path, in which `#` has no special meaning.
    pub fn parse_request_uri(text: &'a str) -> Option<Self> {
        Self::parse_reference(text, true).filter(|_| !text.is_empty())
    }

    /// Parses an absolute or relative URL.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
        let url = Self::parse_reference(text, false)?;
        decode_percent(fragment).map(|_| Self { fragment, ..url })
    }

    fn parse_reference(text: &'a str, is_request: bool) -> Option<Self> {
        if text.starts_with(':') || text.bytes().any(|byte| byte.is_ascii_control()) {
            return None;
        }
        let (scheme, rest) = text.split_once(':').filter(|p| is_scheme(p.0)).unwrap_or(("", text));
        let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut url = Self { scheme, query, ..Self::default() };
        if !path.starts_with('/') && text != "*" {
            if !scheme.is_empty() {
                return Some(url);
            }
            if is_request || path.split('/').next().is_some_and(|first| first.contains(':')) {
                return None;
            }
        }
        if let Some(rest) = path.strip_prefix("//")
            && (!scheme.is_empty() || !is_request && !rest.starts_with('/'))
        {
            let authority;
            (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            (url.user_info, url.host) = match authority.rsplit_once('@') {
                Some((user_info, host)) => (Some(user_info), host),
                None => (None, authority),
            };
        }
        let is_valid = is_host(url.host) && url.user_info.is_none_or(is_user_info);
        decode_percent(path).filter(|_| is_valid).map(|_| Self { path, ..url })
    }

    /// The host without brackets, and the port.
    pub fn split_host(&self) -> (&'a str, &'a str) {
        let with_port = self.host.rsplit_once(':').filter(|(_, port)| is_port(port));
        let (name, port) = with_port.unwrap_or((self.host, ""));
        (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
    }
}

/// Decodes the `%XX` escapes of `text`. The result is `None` if one is malformed.
pub fn decode_percent(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut decoded) = (text.bytes(), Vec::with_capacity(text.len()));
    while let Some(byte) = bytes.next() {
        let mut next_digit = || char::from(bytes.next()?).to_digit(16);
        decoded.push(if byte == b'%' { (next_digit()? * 16 + next_digit()?) as u8 } else { byte });
    }
    Some(decoded)
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
}

fn is_port(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_user_info(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-._:~!$&'()*+,;=%@".contains(c))
        && decode_percent(text).is_some()
}

fn is_host(text: &str) -> bool {
    let is_bracketed = text.starts_with('[');
    let has_valid_port = match is_bracketed {
        true => text.rsplit_once(']').is_some_and(|(_, rest)| {
            rest.is_empty() || rest.strip_prefix(':').is_some_and(is_port)
        }),
        false => text.rsplit_once(':').is_none_or(|(_, port)| is_port(port)),
    };
    let is_allowed = |c: char| !c.is_ascii() || !" #/?@\\^`{|}".contains(c);
    // Outside an IPv6 zone, only `%` and non-ASCII bytes may be escaped.
    let is_escape_allowed = |rest: &str| is_bracketed || rest.starts_with("25") || rest >= "8";
    has_valid_port
        && text.chars().all(is_allowed)
        && text.split('%').skip(1).all(is_escape_allowed)
        && decode_percent(text).is_some()
}
