//! Compiles all of the corpus' CRDs and manifests.

use kubesmith_tests::{assert_same, get_corpus_path, list_files, write};

use crate::support::convert::{assert_options_round_trip, assert_rust_round_trip};
use crate::support::corpus::{list_corpus_projects, list_distinct_crds, list_manifest_files};
use crate::support::generated_code::{
    check_and_round_trip, create_round_trip_calls, create_user_crate, generate, list_valid_objects,
    normalize_like_builtin_types,
};

#[test]
#[ignore = "needs the corpus"]
fn generated_corpus_compiles_and_round_trips() {
    let temp_crate = create_user_crate();
    let (mut library, mut all) = ("//! A crate.\n".to_owned(), Vec::new());
    for (number, (directory, crds)) in list_corpus_projects().into_iter().enumerate() {
        let kinds = generate(&temp_crate, &format!("project{number}"), &crds);
        library += &format!("/// Generated types.\npub mod project{number};\n");
        let examples = Some(directory.join("examples"))
            .filter(|examples| examples.exists())
            .map(|examples| list_files(examples, ".yaml"));
        all.extend(create_round_trip_calls(
            &kinds,
            list_valid_objects(&examples.unwrap_or_default(), &crds),
        ));
    }
    generate(&temp_crate, "openapi", &[get_corpus_path("openapi")]);
    write(temp_crate.path("src/lib.rs"), library + "/// Generated types.\npub mod openapi;\n");
    let pet = serde_json::json!({ "name": "a", "photoUrls": [], "status": "sold", "tags": [{ "id": 1 }], "more": 2 });
    all.push((
        format!(
            "    echo::<scratch::openapi::swagger_petstore_open_api_3_0::Pet>({:?});\n",
            pet.to_string()
        ),
        pet,
    ));
    println!("{} examples", all.len());
    assert!(all.len() > 200);
    for (written, (_, original)) in check_and_round_trip(&temp_crate, &all).iter().zip(all) {
        assert_same(written, &normalize_like_builtin_types(original, written), &written["kind"]);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn convert_round_trips_valid_manifests() {
    let crds = list_distinct_crds();
    let manifests = list_valid_objects(&list_manifest_files(), &crds);
    println!("{} valid objects", manifests.len());
    assert!(manifests.len() > 900);
    assert_options_round_trip(&manifests, &crds);
    assert_rust_round_trip(&manifests, &crds);
}
