//! Imports a release from its kube-apiserver.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use kubesmith_codegen::Source;
use kubesmith_codegen::load::import::{GVK_EXTENSION, import_documents};
use kubesmith_runtime::release::Release;
use serde_json::{Value, json};

use super::go_binary;

const PUBLICATION_TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// Starts kube-apiserver `version` and returns the document that [`export_document`] prints.
pub fn import_release(root: &Path, version: &str) -> Result<Value> {
    let mut command = Command::new(root.join("tools/with-apiserver"));
    command.args(["-v", version]).arg(std::env::current_exe()?).args(["schemas", "export"]);
    let output =
        command.stderr(Stdio::inherit()).output().context("cannot run tools/with-apiserver")?;
    ensure!(output.status.success(), "cannot read the schemas of kube-apiserver {version}");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Returns the document of the server that `tools/with-apiserver` started.
pub fn export_document() -> Result<Value> {
    let binary_path = std::env::var_os("KUBESMITH_APISERVER_BINARY")
        .context("KUBESMITH_APISERVER_BINARY is unset: run this under tools/with-apiserver")?;
    let mut document = import_documents(&fetch_documents()?)?;
    let schemas = &mut document["components"]["schemas"];
    add_short_names(schemas)?;
    let binary = std::fs::read(&binary_path)
        .with_context(|| format!("cannot read {}", binary_path.display()))?;
    add_go_fields(schemas, &go_binary::read_structs(binary)?)?;
    Ok(document)
}

/// Releases before 1.24 serve no stable OpenAPI v3, and that of 1.24 and 1.25 omits
/// `apiregistration.k8s.io`, so the Swagger document is always included.
fn fetch_documents() -> Result<Vec<Source>> {
    let groups = ["apps/v1", "apiextensions.k8s.io/v1", "apiregistration.k8s.io/v1"];
    let text = fetch_when_ready("/openapi/v2", &groups)?;
    let mut sources = vec![Source { name: "/openapi/v2".to_owned(), text }];
    let version: Value = serde_json::from_str(&fetch_path("/version")?)?;
    let release = version["gitVersion"].as_str().and_then(Release::parse);
    let v3_groups = match release.context("/version has no valid `gitVersion`")?.minor() {
        ..24 => return Ok(sources),
        24 | 25 => &groups[..2],
        _ => &groups[..],
    };
    let index: Value = serde_json::from_str(&fetch_when_ready("/openapi/v3", v3_groups)?)?;
    for path in index["paths"].as_object().context("/openapi/v3 lists no paths")?.keys() {
        let name = format!("/openapi/v3/{path}");
        sources.push(Source { text: fetch_path(&name)?, name });
    }
    Ok(sources)
}

/// The server publishes the groups of its delegate servers some time after it starts to respond.
fn fetch_when_ready(path: &str, groups: &[&str]) -> Result<String> {
    let start = Instant::now();
    loop {
        match fetch_path(path) {
            Ok(text) if groups.iter().all(|group| text.contains(group)) => return Ok(text),
            result if start.elapsed() > PUBLICATION_TIMEOUT => {
                result?;
                bail!("timed out after {PUBLICATION_TIMEOUT:?} waiting for {groups:?} in {path}")
            }
            _ => std::thread::sleep(POLL_INTERVAL),
        }
    }
}

fn fetch_path(path: &str) -> Result<String> {
    run_kubectl(&["get", "--raw", path])
}

fn run_kubectl(arguments: &[&str]) -> Result<String> {
    let output = Command::new("kubectl").args(arguments).stdin(Stdio::null()).output()?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "kubectl {}: {stderr}", arguments.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}

/// Records the short names from discovery on the schema of every version of each kind.
fn add_short_names(schemas: &mut Value) -> Result<()> {
    let cache = tempfile::tempdir()?;
    let cache_option = format!("--cache-dir={}", cache.path().display());
    for line in run_kubectl(&["api-resources", "--no-headers", &cache_option])?.lines() {
        let [_, short_names, api_version, _, kind] = Vec::from_iter(line.split_whitespace())[..]
        else {
            continue;
        };
        let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
        for schema in schemas.as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
            let gvk = &schema[GVK_EXTENSION][0];
            if gvk["group"] == group && gvk["kind"] == kind {
                schema["x-short-names"] = Value::from_iter(short_names.split(','));
            }
        }
    }
    Ok(())
}

fn add_go_fields(schemas: &mut Value, structs: &go_binary::GoStructs) -> Result<()> {
    for (schema_name, schema) in schemas.as_object_mut().into_iter().flatten() {
        let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
        for (name, property) in properties.into_iter().flatten() {
            let field = structs.get(schema_name).and_then(|fields| fields.get(name));
            let field = field
                .with_context(|| format!("the binary has no Go field for {schema_name}.{name}"))?;
            // OpenAPI 3.0 ignores the siblings of a `$ref`.
            if property.get("$ref").is_some() {
                *property = json!({ "allOf": [property.take()] });
            }
            property["x-go-field"] = serde_json::to_value(field)?;
        }
    }
    Ok(())
}
