//! Quantities, defaults, YAML and schemas, against kube-apiserver and kubectl.

use fastrand::Rng;
use kubesmith::prelude::*;
use kubesmith::{Quantity, yaml};
use kubesmith_tests::{
    Server, generate_edge_case_string, get_repository_root, kubectl, parse_objects, run,
};
use serde_json::{Value, json};

use crate::to_json;

fn generate_quantity(rng: &mut Rng) -> String {
    let digits = |rng: &mut Rng| {
        String::from_iter(
            (0..[0, 1, 1, 2, 3, 4, 7, 12, 20][rng.usize(..9)])
                .map(|_| b"0001234567899"[rng.usize(..13)] as char),
        )
    };
    let sign = ["", "", "", "+", "-"][rng.usize(..5)];
    let fraction = if rng.bool() {
        format!(".{}", &digits(rng).chars().take(12).collect::<String>())
    } else {
        String::new()
    };
    let suffixes = [
        "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "K",
        "ki", "i", "e", "mi", "MB", "e1.5", " ",
    ];
    let suffix = match rng.u8(..4) {
        0 => format!(
            "{}{}{}",
            ["e", "E"][rng.usize(..2)],
            ["", "+", "-"][rng.usize(..3)],
            rng.u8(..25)
        ),
        _ => suffixes[rng.usize(..suffixes.len())].to_owned(),
    };
    let mut text = format!("{sign}{}{fraction}{suffix}", digits(rng));
    if rng.u8(..10) == 0 {
        text.insert(rng.usize(..=text.len()), b" .-+e_x"[rng.usize(..7)] as char);
    }
    text
}

#[test]
#[ignore = "needs a server"]
fn quantities_agree_with_the_server() {
    let server = Server::with_namespace("quantities");
    let (mut rng, mut valid, mut unwritable) = (Rng::with_seed(1), 0, 0);
    // A huge exponent keeps the server busy for minutes.
    let has_small_exponent = |text: &String| {
        text.split(['e', 'E'])
            .nth(1)
            .is_none_or(|exponent| exponent.bytes().filter(u8::is_ascii_digit).count() < 3)
    };
    for text in
        std::iter::repeat_with(|| generate_quantity(&mut rng)).filter(has_small_exponent).take(4000)
    {
        // The server neither rounds this field nor minds its sign.
        let capacity = json!({ "metadata": { "name": "a" }, "nodeTopology": {}, "storageClassName": "a", "maximumVolumeSize": text });
        let (status, response) = server.post(
            "/apis/storage.k8s.io/v1/namespaces/quantities/csistoragecapacities?dryRun=All",
            &capacity,
        );
        let actual = Quantity(text.clone()).canonical();
        assert_eq!(actual.is_ok(), status == 201, "{text:?}: {response}");
        let Ok(actual) = actual else { continue };
        // From 1000E up the server has no suffix and leaves it out, so it responds with another number.
        match actual.0.split_once('e') {
            Some((mantissa, exponent))
                if response["maximumVolumeSize"] == mantissa
                    && exponent.parse::<i32>().unwrap() > 18 =>
            {
                unwritable += 1
            }
            _ => assert_eq!(response["maximumVolumeSize"], actual.0, "{text:?}"),
        }
        valid += 1;
    }
    println!("{valid} of 4000 are valid, and the server cannot write {unwritable} of them");
    assert!((2000..3600).contains(&valid));
}

#[test]
#[ignore = "needs a server"]
fn kubectl_reads_what_we_write() {
    let mut rng = Rng::with_seed(2);
    let maps = Vec::from_iter((0..100).map(|number| {
        let data = Value::from_iter((0..30).map(|_| (generate_edge_case_string(&mut rng), generate_edge_case_string(&mut rng))));
        json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": format!("a{number}"), "namespace": "default" }, "data": data })
    }));
    let mut command =
        kubectl(&["create", "--dry-run=client", "--validate=false", "-o=json", "-f", "-"]);
    let read_back = run(&mut command, &yaml::to_string_all(&maps).unwrap()).assert_exit_code(0);
    kubesmith_tests::assert_same(
        &parse_objects(&read_back).into(),
        &maps.into(),
        "through kubectl",
    );
}

#[test]
#[ignore = "needs a server"]
fn our_types_fit_in_a_crd() {
    #[derive(schemars::JsonSchema, serde::Serialize)]
    struct Spec {
        deployment: kubesmith::apps::v1::Deployment,
        set: Option<kubesmith::apps::v1::StatefulSetSpec>,
        service: Option<kubesmith::core::v1::ServiceSpec>,
        recursive: Option<kubesmith::apiextensions::v1::JSONSchemaProps>,
        size: Quantity,
        policy: kubesmith::core::v1::PullPolicy,
    }
    let mut settings = schemars::generate::SchemaSettings::openapi3();
    settings.meta_schema = None;
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": { "spec": settings.into_generator().into_root_schema_for::<Spec>() } } });
    let versions = json!([{ "name": "v1", "served": true, "storage": true, "schema": schema }]);
    Server::install_crds([json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": { "name": "holders.schemars.example.com" },
        "spec": { "group": "schemars.example.com", "scope": "Cluster", "names": { "kind": "Holder", "plural": "holders" }, "versions": versions },
    })]);
    let deployment = crate::builders::web().build().unwrap();
    let spec = Spec {
        deployment,
        set: None,
        service: None,
        recursive: None,
        size: "1Gi".into(),
        policy: "Never".into(),
    };
    let holder = json!({ "apiVersion": "schemars.example.com/v1", "kind": "Holder", "metadata": { "name": "a" }, "spec": spec });
    let response = run(
        &mut kubectl(&["create", "--validate=strict", "--dry-run=server", "-o=json", "-f", "-"]),
        &holder.to_string(),
    )
    .assert_exit_code(0);
    assert!(!kubesmith::apply::would_change(
        &crate::from_json(parse_objects(&response)[0]["spec"]["deployment"].clone()),
        &spec.deployment
    ));
}

#[test]
#[ignore = "needs micromamba"]
fn a_server_of_2020_accepts_a_daemon_set_of_its_time() {
    let set = kubesmith::extensions::v1beta1::DaemonSet::builder().name("agent").spec(|s| {
        s.template(|t| {
            t.add_label("app", "agent")
                .spec(|p| p.add_container(|c| c.name("agent").image("agent:1")))
        })
    });
    let mut create = std::process::Command::new(get_repository_root().join("tools/with-apiserver"));
    create.args([
        "-v",
        "1.17.5",
        "kubectl",
        "create",
        "--raw",
        "/apis/extensions/v1beta1/namespaces/default/daemonsets",
        "-f",
        "-",
    ]);
    let response =
        run(&mut create, &to_json(&set.build().unwrap()).to_string()).assert_exit_code(0);
    let stored: kubesmith::extensions::v1beta1::DaemonSet =
        serde_json::from_str(&response).unwrap();
    assert_eq!(stored.spec.unwrap().template_generation, Some(1));
}
