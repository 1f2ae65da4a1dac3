//! Compares the model with the source of k8s-openapi, under each of its version features.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use kubesmith_runtime::release::Release;

use super::{MINOR_VERSIONS, emit_k8s_openapi_path, list_shared_structs};
use crate::Source;
use crate::builtin::{self, fixups};
use crate::model::{Field, Model, Storage, Struct, Type};

/// The structs of k8s-openapi that kubesmith represents as a scalar or as a JSON value.
const SCALAR_STRUCTS: [&str; 6] =
    ["FieldsV1", "JSON", "MicroTime", "Quantity", "RawExtension", "Time"];

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    let read = |path| Source::read_all(&get_repository_root().join(path)).unwrap();
    let (releases, supplements) = (read("schemas/kubernetes"), read("schemas/supplements"));
    builtin::model(&releases, &supplements, fixups::KUBERNETES).unwrap()
});

/// The structs of k8s-openapi by minor version and path. A tuple struct has no fields.
static UPSTREAM: LazyLock<BTreeMap<u8, BTreeMap<String, Vec<UpstreamField>>>> =
    LazyLock::new(|| {
        let directory = find_upstream_sources();
        MINOR_VERSIONS
            .map(|minor| (minor, read_structs(&directory.join(format!("v1_{minor}")))))
            .collect()
    });

struct UpstreamField {
    wire_name: String,
    ident: String,
    /// Without module paths, such as `Option<Vec<Container>>`.
    rust_type: String,
    /// The path of the struct in the type, if it has one.
    struct_path: Option<String>,
}

fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn find_upstream_sources() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]);
    let output = cargo.current_dir(get_repository_root().join("kube")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let package = packages.find(|package| package["name"] == "k8s-openapi").unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("src")
}

/// k8s-openapi has one type per file, and one field per line.
fn read_structs(directory: &Path) -> BTreeMap<String, Vec<UpstreamField>> {
    let entries = walkdir::WalkDir::new(directory).min_depth(2).into_iter().map(Result::unwrap);
    let structs = entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let source = std::fs::read_to_string(entry.path()).unwrap();
        let name = source.split_once("\npub struct ")?.1.split([' ', '(']).next()?;
        let module = entry.path().parent()?.strip_prefix(directory).ok()?.iter();
        let path = module.filter_map(|segment| segment.to_str()).chain([name]);
        let fields = source.lines().filter_map(|line| parse_field(line, &source));
        (!SCALAR_STRUCTS.contains(&name))
            .then(|| (Vec::from_iter(path).join("::"), fields.collect()))
    });
    structs.collect()
}

fn parse_field(line: &str, source: &str) -> Option<UpstreamField> {
    let (ident, rust_type) = line.strip_prefix("    pub ")?.strip_suffix(',')?.split_once(": ")?;
    let (before_key, _) = source.split_once(&format!("\" => Field::Key_{ident},"))?;
    let words = rust_type.split_inclusive(['<', ' ']);
    Some(UpstreamField {
        wire_name: before_key.rsplit('"').next()?.to_owned(),
        ident: ident.to_owned(),
        rust_type: words.filter_map(|word| word.rsplit("::").next()).collect(),
        struct_path: rust_type.split_once("crate::").map(|(_, path)| path.replace('>', "")),
    })
}

/// Returns the structs that `kubesmith-kube` has impls for, by their paths in k8s-openapi.
fn list_expected_structs(minor: u8) -> BTreeMap<String, (&'static str, &'static Struct)> {
    let structs = list_shared_structs(&MODEL).into_iter();
    structs
        .filter(|shared| shared.minor_versions.contains(&minor))
        .map(|shared| {
            let upstream_path = emit_k8s_openapi_path(shared.path).to_string().replace(' ', "");
            (upstream_path, (&*shared.path.0, shared.definition.as_struct().unwrap()))
        })
        .collect()
}

#[test]
fn shared_structs_are_those_of_k8s_openapi() {
    for (minor, upstream) in &*UPSTREAM {
        let actual = BTreeSet::from_iter(list_expected_structs(*minor).into_keys());
        let expected = BTreeSet::from_iter(upstream.keys().cloned());
        let differences = Vec::from_iter(actual.symmetric_difference(&expected));
        assert!(expected.len() > 600 && differences.is_empty(), "v1_{minor}: {differences:#?}");
    }
}

/// `kubesmith-kube` looks for dropped fields only if the tables report an unsupported one.
#[test]
fn k8s_openapi_has_every_field_that_the_tables_support() {
    let mut missing_fields = BTreeSet::new();
    for (minor, upstream) in &*UPSTREAM {
        let structs = list_expected_structs(*minor).into_iter();
        let mut pending = Vec::from_iter(structs.map(|(path, (_, actual))| (path, actual)));
        let mut visited = BTreeSet::new();
        while let Some((path, actual)) = pending.pop() {
            let Some(upstream_fields) = upstream.get(&path) else { continue };
            if !visited.insert((path.clone(), std::ptr::from_ref(actual))) {
                continue;
            }
            let release = Release::new(*minor);
            for field in actual.fields.iter().filter(|f| !f.unsupported_releases.contains(release))
            {
                let Some(found) = upstream_fields.iter().find(|f| f.wire_name == field.name) else {
                    missing_fields.insert(format!("v1_{minor}: {path}.{}", field.name));
                    continue;
                };
                let nested = field.ty.id().and_then(|id| MODEL.get_struct(id));
                pending.extend(found.struct_path.clone().zip(nested));
            }
        }
    }
    assert!(missing_fields.is_empty(), "{missing_fields:#?}");
}

/// Formats a type as k8s-openapi would: enums are strings.
fn format_type(ty: &Type) -> String {
    match ty {
        Type::Any => "Value".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Int32 => "i32".to_owned(),
        Type::Int64 => "i64".to_owned(),
        Type::Float => "f64".to_owned(),
        Type::Bytes => "ByteString".to_owned(),
        Type::FieldSet => "FieldsV1".to_owned(),
        Type::Enum(_) => "String".to_owned(),
        Type::Object(id) => id.name().to_owned(),
        Type::List(item, _) => format!("Vec<{}>", format_type(item)),
        Type::Map(value) => format!("BTreeMap<String, {}>", format_type(value)),
        other => format!("{other:?}"),
    }
}

/// Returns both declarations, if they differ in more than the manual's general rules explain.
fn compare_field(upstream: &UpstreamField, actual: Option<&Field>) -> Option<(String, String)> {
    let expected = format!("{}: {}", upstream.ident, upstream.rust_type);
    let Some(actual) = actual else { return Some((expected, "no such field".to_owned())) };
    let declaration = match actual.storage {
        Storage::NonOptional(_) => format!("{}: {}", actual.ident, format_type(&actual.ty)),
        _ => format!("{}: Option<{}>", actual.ident, format_type(&actual.ty)),
    };
    let json_types = [
        "RawExtension",
        "JSONSchemaPropsOrArray",
        "JSONSchemaPropsOrBool",
        "JSONSchemaPropsOrStringArray",
    ];
    let normalized = json_types.iter().fold(expected.clone(), |s, name| s.replace(name, "Value"));
    let normalized =
        normalized.replace("<JSON>", "<Value>").replace("Box<JSONSchemaProps>", "JSONSchemaProps");
    (normalized != declaration).then(|| (expected, format!("`{declaration}`")))
}

#[test]
fn manual_lists_the_differences_from_k8s_openapi() {
    let mut rows = BTreeMap::<_, Vec<u8>>::new();
    for (minor, upstream) in &*UPSTREAM {
        for (upstream_path, (path, actual)) in list_expected_structs(*minor) {
            let fields = &upstream[&upstream_path];
            let differences =
                fields.iter().filter_map(|f| compare_field(f, actual.field(&f.wire_name)));
            let tuple_struct = fields.is_empty().then(|| ("(Value)".into(), "a struct".into()));
            for (expected, actual) in differences.chain(tuple_struct) {
                rows.entry((path, expected, actual)).or_default().push(*minor);
            }
        }
    }
    let mut page = String::from(indoc::indoc! {"
        <!-- Generated from k8s-openapi's source: run `UPDATE_EXPECT=1 cargo test -p kubesmith-codegen --lib`. -->

        # Fields that differ from k8s-openapi

        These are all the fields whose name, optionality or type in k8s-openapi 0.29 differs from that in
        kubesmith and the [compatibility crate](compat.md), apart from the general rules on that page.
        kubesmith takes each field's type from 1.34, and k8s-openapi from the selected version.

        | struct | k8s-openapi | kubesmith | version features |
        |---|---|---|---|
    "});
    for ((path, expected, actual), minors) in rows {
        let versions = match minors.len() == MINOR_VERSIONS.len() {
            true => "all".to_owned(),
            false => Vec::from_iter(minors.iter().map(|minor| format!("1.{minor}"))).join(", "),
        };
        page += &format!("| `{path}` | `{expected}` | {actual} | {versions} |\n");
    }
    let path = get_repository_root().join("docs/compat-differences.md");
    expect_test::expect_file![path].assert_eq(&page);
}
