//! What holds for seeded values of every kind.

use fastrand::Rng;
use kubesmith_tests::{assert_same, generate_arbitrary_value};
use serde_json::Value;

use crate::kinds::{self, Erased};

const SEEDS: u64 = 6;

/// Two values of each kind for each seed, as the types write them.
fn for_pairs(check: impl Fn(&Erased, [Value; 2], &str)) {
    for (index, kind) in (0..).zip(kinds::list_kinds()) {
        for seed in (0..SEEDS).map(|round| index * SEEDS + round) {
            let mut rng = Rng::with_seed(seed);
            let values = [(); 2].map(|()| generate_arbitrary_value(kind.shape, &mut rng));
            check(&kind, values, &format!("{} with seed {seed}", kind.shape.name));
        }
    }
}

#[test]
fn values_survive_json_yaml_and_options() {
    for_pairs(|kind, [value, _], what| {
        let typed = (kind.read)(&value.to_string()).unwrap();
        let written: Value = typed.json();
        assert_same(&written, &value, what);
        assert_eq!(typed.text(), typed.serialize_by_entry(), "{what}");
        assert_same(&typed.through_options(), &typed.json(), what);
        assert_same(&(kind.read_yaml)(&typed.yaml()).unwrap().json(), &typed.json(), what);
    });
}

#[test]
fn merge_is_idempotent_and_only_equal_values_have_no_diff() {
    for_pairs(|kind, [base, overlay], what| {
        let typed = (kind.read)(&base.to_string()).unwrap();
        assert_eq!(typed.merge_and_diff(&base), (typed.json(), 0), "{what}");
        assert!(typed.equals(&base), "{what}");

        let (once, differences) = typed.merge_and_diff(&overlay);
        assert_eq!(differences == 0, typed.equals(&overlay), "{what}");
        assert_same(
            &(kind.read)(&once.to_string()).unwrap().merge_and_diff(&overlay).0,
            &once,
            what,
        );
    });
}

#[test]
fn deepest_values_fit_default_thread_stack() {
    let work = || {
        let schema = (0..58).fold(r#"{"type":"string"}"#.to_owned(), |inner, _| {
            format!(r#"{{"properties":{{"a":{inner}}}}}"#)
        });
        let text =
            format!(r#"{{"spec":{{"versions":[{{"schema":{{"openAPIV3Schema":{schema}}}}}]}}}}"#);
        let crd: kubesmith::apiextensions::v1::CustomResourceDefinition =
            kubesmith::yaml::from_str(&text).unwrap();
        assert_eq!(crd.to_builder().build().unwrap_err().len(), 6);
        assert!(
            kinds::Typed::equals(&crd, &kinds::Typed::through_options(&crd))
                && format!("{crd:?}").contains("string")
        );
        assert!(crate::builders::web().build().is_ok());
        for_pairs(|kind, [value, _], _| assert!((kind.read)(&value.to_string()).is_ok()));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}
