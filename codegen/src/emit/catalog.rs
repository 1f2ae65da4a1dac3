//! The crate `kubesmith-catalog`, which publishes the built-in model as text.

use indoc::formatdoc;

use super::header;
use crate::model::{Catalog, Model};
use crate::{Error, Files, Result};

pub(super) fn generate_files(model: &Model, license: &str) -> Result<Files> {
    let header = header(model);
    let text =
        Catalog::render_text(model, &header).map_err(|error| Error::new(error.to_string()))?;
    let descriptions =
        model.render_descriptions(&header).map_err(|error| Error::new(error.to_string()))?;
    Ok(Files::from([
        ("src/descriptions.txt".to_owned(), descriptions),
        ("Cargo.toml".to_owned(), render_manifest(&header)),
        ("LICENSE".to_owned(), license.to_owned()),
        ("src/kubernetes.txt".to_owned(), text),
        ("src/lib.rs".to_owned(), format!("// {header}\n\n{}", render_crate_root())),
    ]))
}

fn render_manifest(header: &str) -> String {
    formatdoc! {r#"
        # {header}

        [package]
        name = "kubesmith-catalog"
        description = "The model of Kubernetes' built-in types, as data for kubesmith-codegen"
        version.workspace = true
        edition.workspace = true
        rust-version.workspace = true
        license.workspace = true
        include = ["/src/**", "/LICENSE"]

        [lib]
        test = false
        doctest = false

        [lints]
        workspace = true
    "#}
}

fn render_crate_root() -> String {
    formatdoc! {r#"
        //! The model of Kubernetes' built-in types. Use it through `kubesmith-codegen`.
        #![no_std]

        /// One line per kind and per type. The format can change with any version.
        pub static TEXT: &str = include_str!("kubernetes.txt");

        /// The full descriptions, one line per type.
        pub static DESCRIPTIONS: &str = include_str!("descriptions.txt");
    "#}
}
