//! Kubernetes' library `format`.

use kubesmith_runtime::shape::Format;
use kubesmith_runtime::validation::formats::matches_format;

use crate::crd::cel::value::{Outcome, Value};

pub(super) fn call_function(name: &str, arguments: &[Value]) -> Option<Outcome> {
    Some(match (name, arguments) {
        ("format.named", [Value::String(name)]) => {
            Value::create_optional(find_format(name).map(|_| Value::Format(name.clone())))
        }
        ("validate", [Value::Format(name), Value::String(text)]) => {
            // A name prefix may end with a hyphen, because a suffix is appended to it.
            let prefix =
                text.strip_suffix('-').filter(|_| name.ends_with("Prefix") && text.len() > 1);
            let text = prefix.map_or(text.to_string(), |prefix| {
                format!("{}a", &prefix[..prefix.floor_char_boundary(prefix.len() - 1)])
            });
            // The server's value is a list of its own messages.
            let is_valid = matches_format(find_format(name)?, &text);
            Value::create_optional((!is_valid).then_some(Value::Opaque))
        }
        (_, []) => {
            let name = name.strip_prefix("format.")?;
            Ok(find_format(name).map(|_| Value::Format(name.into()))?)
        }
        _ => return None,
    })
}

fn find_format(name: &str) -> Option<Format> {
    Some(match name {
        "dns1123Label" | "dns1123LabelPrefix" => Format::DnsLabel,
        "dns1123Subdomain" | "dns1123SubdomainPrefix" => Format::DnsSubdomain,
        "dns1035Label" | "dns1035LabelPrefix" => Format::Dns1035Label,
        "qualifiedName" => Format::QualifiedName,
        "labelValue" => Format::LabelValue,
        "uri" => Format::Uri,
        "uuid" => Format::Uuid,
        "byte" => Format::Byte,
        "date" => Format::Date,
        "datetime" => Format::DateTime,
        _ => return None,
    })
}
