use std::collections::BTreeMap;

use fastrand::Rng;
use kubesmith::core::v1::{ConfigMap, Pod};
use kubesmith::{AnyResource, yaml};
use kubesmith_tests::{
    TempCrate, generate_edge_case_string, get_case_path, list_files, parse_objects,
    path_dependency, read, write,
};
use serde_json::{Value, json};

fn get_error(text: &str) -> String {
    yaml::from_str_all::<Value>(text).unwrap_err().to_string()
}

#[test]
fn from_str_all_matches_recorded_kubectl_output() {
    for name in [
        "bare-scalar-in-string-field",
        "base64-line-breaks",
        "duplicate-keys",
        "multi-doc-and-list",
        "octal-modes",
        "yaml11-booleans",
    ] {
        let mut expected =
            parse_objects(&read(get_case_path(&format!("wire/{name}.kubectl.json"))));
        for object in &mut expected {
            object["metadata"].as_object_mut().unwrap().remove("namespace");
        }
        let text = read(get_case_path(&format!("wire/{name}.yaml")));
        for variant in [
            text.clone(),
            text.replace('\n', "\r\n"),
            format!("\u{feff}# note\n---\n{text}\n---\n"),
        ] {
            assert_eq!(parse_objects(&variant), expected, "{name}");
        }
        assert_eq!(parse_objects(&yaml::to_string_all(&expected).unwrap()), expected, "{name}");
    }
}

#[test]
fn from_str_all_reads_files_that_other_parsers_reject() {
    let expected = [
        ("/1/metadata/name", "b"),
        ("/0/data/k", "v"),
        ("/0/spec/containers/0/args/2", "-"),
        ("/0/data/k", "it's"),
        ("/0/metadata/name", "a"),
    ];
    let files = list_files(get_case_path("yaml"), ".yaml");
    assert_eq!(files.len(), expected.len());
    for (file, (pointer, value)) in files.iter().zip(expected) {
        let objects =
            Value::from(parse_objects(&yaml::decode_text(std::fs::read(file).unwrap()).unwrap()));
        assert_eq!(objects.pointer(pointer), Some(&json!(value)), "{}", file.display());
    }
}

#[test]
fn decode_text_reads_utf16_and_locates_invalid_bytes() {
    let big_endian = Vec::from_iter("\u{feff}a: 🦀".encode_utf16().flat_map(u16::to_be_bytes));
    assert_eq!(yaml::decode_text(big_endian.clone()).unwrap(), "a: 🦀");
    for (bytes, expected) in [
        (&big_endian[..big_endian.len() - 1], "line 1, column 4: the input is not valid UTF-16"),
        (b"a: 1\nb: caf\xE9", "line 2, column 7: the input is not valid UTF-8; save it as UTF-8"),
        (b"\xFF\xFE\0\0a\0\0\0", "line 1, column 1: the input is UTF-32; save it as UTF-8"),
    ] {
        assert_eq!(yaml::decode_text(bytes.to_vec()).unwrap_err().to_string(), expected);
    }
}

#[test]
fn decode_error_has_position_and_path() {
    let text =
        format!("kind: Pod\n---\n{}", read(get_case_path("wire/bare-scalar-in-string-field.yaml")));
    let expected = "line 12, column 26: spec.containers[0].env[0].value: expected a string, found a boolean; put it in quotes";
    assert_eq!(yaml::from_str_all::<Pod>(&text).unwrap_err().to_string(), expected);
    for (text, line, column) in [
        ("kind: List\nitems:\n- {}\n- data:\n    a: 1\n", 5, 5),
        ("{}\n{\n\"data\": 1}", 3, 1),
        ("{} {\"é\": \"\\ud83d\\ude00\", \"data\": 1}", 1, 26),
        ("a: 1\r\n\r\ndata: 1\r\n", 3, 1),
    ] {
        let error = yaml::from_str_all::<ConfigMap>(text).unwrap_err();
        assert_eq!(error.position, yaml::Position { line, column }, "{text}");
    }
}

#[test]
fn syntax_error_has_position_and_cause() {
    for (text, position, cause) in [
        ("a: 1\nb: [\n", "2, column 4", "bracket is not closed"),
        ("a: 'b\n", "1, column 4", "quote is not closed"),
        ("a:\n\tb: 1", "2, column 1", "tab"),
        ("a: b: c", "1, column 5", "contains `: `"),
        ("a:\n    b: 1\n  c: 2", "3, column 3", "indentation"),
        ("a:\u{a0}1\nb: 2", "2, column 2", "no-break space"),
        ("```yaml\na: 1", "1, column 1", "fence"),
        ("// note\n{\n\"a\": 1}", "3, column 4", "`//`"),
        ("a: {{ .Values.a }}", "1, column 5", "render it first"),
        ("a: 1\n{{- if .b }}\nb: 1", "2, column 1", "render it first"),
        ("a: .inf", "1, column 4", "quotes"),
        ("---a: 1", "1, column 4", "must follow `---`"),
        ("  a: 1\nb: 2", "2, column 1", "the document ended"),
        ("{}\n{}\n{\"a\" 1}\n{}", "3, column 6", "the rest of the input was not read"),
    ] {
        let error = get_error(text);
        assert!(
            error.starts_with(&format!("line {position}: ")) && error.contains(cause),
            "{error}"
        );
    }
}

/// kubectl rejects or discards these, but options files of format 1 may have them.
#[test]
fn standard_syntax_that_kubectl_lacks_is_accepted() {
    for (text, expected) in [
        ("%YAML 1.2\n---\na: 1", json!([{ "a": 1 }])),
        ("# b\n%TAG ! tag:example.com,2000:\n---\na: 1", json!([{ "a": 1 }])),
        ("--- {a: 1}\n--- !!map\nb: 2", json!([{ "a": 1 }, { "b": 2 }])),
        ("a: 1\r---\rb: 2\r", json!([{ "a": 1 }, { "b": 2 }])),
        ("a: \"b\\/c\"", json!([{ "a": "b/c" }])),
        ("a: 1\r\n... # end\r\nb: 2\n...\n", json!([{ "a": 1 }, { "b": 2 }])),
    ] {
        assert_eq!(Value::from(yaml::from_str_all::<Value>(text).unwrap()), expected, "{text}");
    }
}

#[test]
fn long_plain_scalar_ends_at_every_offset() {
    for length in 1..300 {
        let scalar = &"aZ+/09".repeat(50)[..length];
        for template in ["k: X", "k: X\n", "k: X # c\n", "{k: X}", "k: X\r\n"] {
            let text = template.replace('X', scalar) + &" ".repeat(length % 2 * 70);
            assert_eq!(yaml::from_str::<Value>(&text).unwrap(), json!({ "k": scalar }), "{text}");
        }
    }
}

#[test]
fn from_str_requires_exactly_one_document() {
    assert_eq!(yaml::from_str::<Value>("a: 1\n---\nb: 2").unwrap_err().position.line, 3);
    assert_eq!(yaml::from_str::<Value>("# nothing").unwrap_err().message, "there is no document");
}

#[test]
fn documents_continues_after_syntax_error() {
    let text = "a: [\n---\nb: 1\nb: 2\n---c\n---\n\n---\nd: 'e\n---\nf: 1";
    let lines = yaml::documents(text).map(|result| match result {
        Ok(document) => {
            Ok((document.start.line, document.duplicates.first().map(|key| key.position.line)))
        }
        Err(error) => Err(error.position.line),
    });
    assert_eq!(Vec::from_iter(lines), [Err(1), Ok((3, Some(4))), Err(5), Err(9), Ok((11, None))]);
}

#[test]
fn split_documents_parse_on_other_threads() {
    let parse_line =
        |raw: yaml::RawDocument<'_>| raw.parse().unwrap().map(|document| document.start.line);
    let lines = std::thread::scope(|scope| {
        let documents = yaml::split_documents("{}\n---\n# a\n---\n\nb: 1\n");
        let threads = Vec::from_iter(documents.map(|raw| scope.spawn(move || parse_line(raw))));
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    });
    assert_eq!(lines, [Some(1), None, Some(6)]);
}

#[test]
fn from_str_supports_serde_data_model() {
    #[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
    enum Choice {
        Unit,
        Tuple(u8, Option<char>),
    }
    let expected =
        BTreeMap::from([("a".to_owned(), Choice::Unit), ("b".to_owned(), Choice::Tuple(1, None))]);
    let text = "a: Unit\nb:\n  Tuple:\n  - 1\n  - null\n";
    assert_eq!(yaml::to_string(&expected).unwrap(), text);
    assert_eq!(yaml::from_str::<BTreeMap<String, Choice>>(text).unwrap(), expected);
    assert_eq!(yaml::from_str::<BTreeMap<u16, bool>>("0x50: on").unwrap(), [(80, true)].into());
}

#[test]
fn typed_list_items_inherit_kind() {
    let items: Vec<AnyResource> =
        yaml::from_str_all("apiVersion: v1\nkind: PodList\nitems: [{metadata: {name: a}}]")
            .unwrap();
    assert!(items[0].is::<Pod>());
}

#[test]
fn input_past_limit_is_rejected() {
    let create_alias_bomb = |level_count: usize| {
        (1..level_count).fold("a0: &a0 [x, x]\n".to_owned(), |text, level| {
            format!("{text}a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)
        })
    };
    assert!(get_error(&create_alias_bomb(30)).contains("aliases expand to more than 256 MiB"));
    let aliases = format!("---\na: &a {}\nb: [{}]\n", "x".repeat(1 << 16), "*a,".repeat(1 << 11));
    let results = Vec::from_iter(yaml::documents(&aliases.repeat(3)).map(|result| result.is_ok()));
    assert_eq!(results, [true, true, false], "documents share one budget");

    let alias_chain = (1..200).fold("a0: &a0 []\n".to_owned(), |text, level| {
        format!("{text}a{level}: &a{level} [*a{}]\n", level - 1)
    });
    for text in [
        alias_chain,
        "[".repeat(128) + &"]".repeat(128),
        "[a: ".repeat(64) + &"]".repeat(64),
        "- ".repeat(100_000),
        "? ".repeat(100_000),
        "{\"a\":".repeat(100_000),
        "{\"a\":".repeat(128) + "1" + &"}".repeat(128),
    ] {
        let error = get_error(&text);
        assert!(error.contains("nested deeper than 127"), "{error}");
    }
    assert_eq!(parse_objects(&("[".repeat(127) + &"]".repeat(127))).len(), 1);
    assert!(get_error(&" ".repeat(yaml::MAX_BYTES + 1)).contains("longer than 256 MiB"));
    assert!(parse_objects(&format!("a: 1{}", "0".repeat(100_000)))[0]["a"].is_string());
}

#[test]
fn to_string_orders_keys_and_quotes_strings() {
    let long = "word ".repeat(40) + "end";
    let map: ConfigMap = crate::from_json(
        json!({ "metadata": { "labels": { "on": "1.10" }, "name": "a" }, "data": { "long": long, "script": "one\ntwo\n" } }),
    );
    let expected = format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  labels:\n    \"on\": \"1.10\"\ndata:\n  long: {long}\n  script: |\n    one\n    two\n"
    );
    assert_eq!(yaml::to_string(&map).unwrap(), expected);
    for text in [
        "12:30",
        "2024-01-31",
        "2024-01-31T10:00:00Z",
        "10.0.0.1",
        "=",
        "tRue",
        "1e999",
        "a: b",
        "-",
    ] {
        assert_eq!(yaml::to_string(text).unwrap(), format!("\"{text}\"\n"));
    }
    for text in ["nginx:1.27", "100m", "10.0.0.0/8", "--port=80", "a#b", "80:8080", "é"] {
        assert_eq!(yaml::to_string(text).unwrap(), format!("{text}\n"));
    }
}

#[test]
fn to_string_round_trips_edge_case_strings() {
    let mut rng = Rng::with_seed(3);
    let fixed =
        ["\n", "\n\n", " \n", "\n a", "\ta\n", "a\n\n", "a\n \n", "---a", "...", &"k".repeat(1025)];
    let generated = (0..3000).map(|_| generate_edge_case_string(&mut rng));
    for text in generated.chain(fixed.map(str::to_owned)) {
        let values =
            [json!(text), json!({ &text: [[text, {}], { &text: text, "z": [] }], "z": text })];
        let written = yaml::to_string_all(&values).unwrap();
        assert_eq!(parse_objects(&written), values, "{written}");
    }
}

#[test]
fn floats_survive_json_and_yaml() {
    let mut rng = Rng::with_seed(4);
    let floats =
        (0..2000).map(|index| if index % 2 == 0 { rng.f64() } else { f64::from_bits(rng.u64(..)) });
    for expected in floats.chain([0.9993004896572399]).filter(|float| float.is_finite()) {
        let text = format!("{{\"maximum\": {expected:?}}}");
        let typed: kubesmith::apiextensions::v1::JSONSchemaProps =
            serde_json::from_str(&text).unwrap();
        assert_eq!(typed.maximum, Some(expected));
        for text in [yaml::to_string(&typed).unwrap(), text] {
            assert_eq!(parse_objects(&text)[0]["maximum"].as_f64(), Some(expected), "{text}");
        }
    }
}

#[test]
fn library_works_with_each_serde_json_feature() {
    let dependency = path_dependency(&["apps-deployment", "builders", "options", "yaml"]);
    let program = TempCrate::new(&format!("{dependency}\nserde_json = \"1\""));
    write(program.path("src/main.rs"), include_str!("../../programs/serde_json_features.rs"));
    for (feature, expected) in [
        ("arbitrary_precision", "{\"a\":1.50,\"b\":1}\n"),
        ("preserve_order", "{\"b\":1,\"a\":1.5}\n"),
    ] {
        assert_eq!(
            program.cargo(&["run", "--features", &format!("serde_json/{feature}")]),
            expected
        );
    }
}
