//! Rules of ConfigMaps, Secrets and ServiceAccounts.

use std::borrow::Cow;

use serde_json::Value;

use crate::validation::node::Node;

const MAX_DATA_BYTES: usize = 1024 * 1024;

pub(super) fn validate_config_map(config_map: Node<'_>) {
    let (data, binary_data) = (config_map.get("data"), config_map.get("binaryData"));
    let mut byte_count = 0;
    data.for_each_entry(|_, value| byte_count += value.as_text().len());
    binary_data.for_each_entry(|key, value| {
        byte_count += value.count_decoded_bytes();
        value.ensure(data.get(key).is_absent(), "is also a key of `data`");
    });
    validate_data_size(data, byte_count);
}

fn validate_data_size(data: Node<'_>, byte_count: usize) {
    data.ensure(
        byte_count <= MAX_DATA_BYTES,
        format_args!("must have at most {MAX_DATA_BYTES} bytes, and has {byte_count}"),
    );
}

pub(super) fn validate_secret(secret: Node<'_>) {
    let (data, string_data) = (secret.get("data"), secret.get("stringData"));
    let mut byte_count = 0;
    string_data.for_each_entry(|_, value| byte_count += value.as_text().len());
    data.for_each_entry(|key, value| {
        byte_count +=
            if string_data.get(key).is_absent() { value.count_decoded_bytes() } else { 0 };
    });
    validate_data_size(data, byte_count);

    // An entry of `stringData` replaces that of `data`.
    let get_entry = |key: &str| {
        Some(string_data.get(key)).filter(|entry| !entry.is_absent()).unwrap_or(data.get(key))
    };
    let secret_type = secret.get_text("type");
    let require_key = |key: &str| {
        if get_entry(key).is_absent() {
            data.get(key).require_when(format_args!("`type` is `{secret_type}`"));
        }
    };
    match secret_type.strip_prefix("kubernetes.io/").unwrap_or_default() {
        "service-account-token" => {
            let name =
                secret.get("metadata").get("annotations").get("kubernetes.io/service-account.name");
            name.ensure(!name.is_empty(), "must name a ServiceAccount in a Secret of this type");
        }
        "basic-auth" if get_entry("password").is_absent() => require_key("username"),
        "ssh-auth" => {
            let key = get_entry("ssh-privatekey");
            key.ensure(!key.is_empty(), "must be set and not empty in a Secret of this type");
        }
        "tls" => ["tls.crt", "tls.key"].into_iter().for_each(require_key),
        name @ ("dockercfg" | "dockerconfigjson") => {
            let key = if name == "dockercfg" { ".dockercfg" } else { ".dockerconfigjson" };
            require_key(key);
            let entry = get_entry(key);
            let bytes = match string_data.get(key).as_str() {
                Some(text) => Some(Cow::Borrowed(text.as_bytes())),
                None => entry.as_bytes(),
            };
            entry.ensure(
                bytes.is_none_or(|bytes| is_json_object(&bytes)),
                "must contain a JSON object",
            );
        }
        _ => {}
    }
}

/// Go also decodes null into a map, and replaces invalid UTF-8.
fn is_json_object(bytes: &[u8]) -> bool {
    matches!(
        serde_json::from_str(&String::from_utf8_lossy(bytes)),
        Ok(Value::Object(_) | Value::Null)
    )
}

pub(super) fn validate_service_account(account: Node<'_>) {
    let annotation =
        account.get("metadata").get("annotations").get("kubernetes.io/enforce-mountable-secrets");
    annotation.warn_deprecated(32, "use separate namespaces to isolate Secrets");
}
