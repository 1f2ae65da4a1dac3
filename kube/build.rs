//! Passes the selected version of k8s-openapi to the compiler.
//!
//! | cfg | is set |
//! |---|---|
//! | `k8s_openapi = "1.N"` | if k8s-openapi has the types of release 1.N |
//! | `compat_crate` | if k8s-openapi is kubesmith's compatibility crate, which has those of every release |

use std::env;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(k8s_openapi, values(any()))");
    println!("cargo::rustc-check-cfg=cfg(compat_crate)");

    // The format is 0x00_MM_NN_00, with the major and the minor version.
    let version = find_metadata("VERSION").ok_or("k8s-openapi did not report its version")?;
    let [_, _, minor, _] = version.parse::<u32>()?.to_be_bytes();
    println!("cargo::rustc-env=K8S_OPENAPI_MINOR_VERSION={minor}");

    let compat_releases = find_metadata("KUBESMITH_RELEASES");
    if compat_releases.is_some() {
        println!("cargo::rustc-cfg=compat_crate");
    }
    for release in compat_releases.unwrap_or_else(|| format!("1.{minor}")).split(',') {
        println!("cargo::rustc-cfg=k8s_openapi={release:?}");
    }
    Ok(())
}

/// Returns the value that k8s-openapi's build script published under `key`.
fn find_metadata(key: &str) -> Option<String> {
    env::vars_os().find_map(|(name, value)| {
        let name = name.to_str()?.strip_prefix("DEP_K8S_OPENAPI_")?;
        name.ends_with(key).then(|| value.into_string().ok())?
    })
}
