//! The loaders and every emitter.

use kubesmith_codegen::custom::{self, Inputs, LoweringMode};
use kubesmith_codegen::model::Catalog;
use kubesmith_codegen::{Source, builtin, emit, load};

pub fn check_input(text: &str) {
    let create_source = || Source { name: "input".to_owned(), text: text.to_owned() };
    let _ = (
        load::import::import_documents(&[create_source()]),
        builtin::model(&[create_source()], &[], &[]),
    );
    let Ok(inputs) = Inputs::load(vec![create_source()]) else { return };
    for mode in [LoweringMode::Rust, LoweringMode::Tables] {
        let Ok(custom::LoweredModel { model, .. }) =
            custom::build_model(&inputs, Catalog::get_builtin().unwrap(), mode)
        else {
            return;
        };
        for files in [
            emit::rust::generate_files(&model).unwrap(),
            emit::options::generate_files(&model),
            emit::terraform::generate_files(&model),
        ] {
            assert!(
                files
                    .keys()
                    .all(|path| path.split('/').all(|part| !matches!(part, "" | "." | "..")))
            );
        }
    }
}
