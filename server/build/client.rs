//! Compiles `frontend` to WebAssembly with a nested cargo.

use std::{env, fs, path::Path, process::Command};

use crate::{Asset, Result, ordering};

const TARGET: &str = "wasm32-unknown-unknown";
pub const SOURCES: [&str; 9] = [
    "app",
    "frontend",
    "crates/api",
    "crates/client",
    "crates/combat/src",
    "crates/terms",
    "crates/wire/src",
    "Cargo.toml",
    "Cargo.lock",
];

/// Without the target a debug build has no client, so that tests run on a stock toolchain.
pub fn build(root: &Path, out: &Path, release: bool) -> Result<Vec<Asset>> {
    if !has_target()? {
        let remedy = format!("Run `rustup target add {TARGET}`, or build with scripts/cargo.");
        if release {
            return Err(format!("The client needs Rust's {TARGET} target. {remedy}").into());
        }
        println!("cargo::warning=Built without the client, so pages are not live. {remedy}");
        return Ok(Vec::new());
    }
    // Linting runs nothing, and the client is linted on its own.
    if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.contains("clippy")) {
        return Ok(Vec::new());
    }

    // OUT_DIR is PROFILE/build/PACKAGE/out. The outer cargo has locked PROFILE, but not a folder in it.
    let folder =
        out.ancestors().nth(3).ok_or("OUT_DIR is not inside a target folder")?.join("client");
    let (profile, profile_folder) = if release { ("client", "client") } else { ("dev", "debug") };
    // Hydration dies unless both sides agree on this, and `cargo install --git` reads no .cargo/config.toml.
    let erased = env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some();
    let status = Command::new(env::var("CARGO")?)
        .current_dir(root)
        .args([
            "build",
            "--locked",
            "--package",
            "emberwake-frontend",
            "--target",
            TARGET,
            "--profile",
            profile,
        ])
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env("CARGO_ENCODED_RUSTFLAGS", if erased { "--cfg=erase_components" } else { "" })
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err("The client did not compile.".into());
    }

    let bound = out.join("client");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(folder.join(TARGET).join(profile_folder).join("emberwake_frontend.wasm"))
        .out_name("client")
        .web(true)?
        .omit_default_module_path(false)
        .demangle(!release)
        .remove_name_section(release)
        .remove_producers_section(true)
        .generate(&bound)?;
    let (script, wasm) =
        (fs::read(bound.join("client.js"))?, fs::read(bound.join("client_bg.wasm"))?);
    // A debug build keeps its functions' names, which go by their order.
    let wasm = if release { ordering::like_beside_like(&wasm)? } else { wasm };
    Ok(vec![("client.js".to_owned(), script), ("client_bg.wasm".to_owned(), wasm)])
}

fn has_target() -> Result<bool> {
    let printed = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    Ok(Path::new(String::from_utf8(printed.stdout)?.trim()).is_dir())
}
