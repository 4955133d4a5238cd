//! Compiles the page's programs to WebAssembly.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use wasm_bindgen_cli_support::Bindgen;

use crate::{Outcome, watch};

const TARGET: &str = "wasm32-unknown-unknown";
const PROGRAMS: [&str; 2] = ["player", "computer"];
const CRATES: [&str; 10] =
    ["analysis", "bots", "browser", "i18n", "protocol", "records", "rules", "session", "table", "view"];

pub struct Rust {
    cargo: PathBuf,
    rustc: PathBuf,
}

/// An installation that has the target.
pub fn find_rust() -> Outcome<Option<Rust>> {
    println!("cargo::rerun-if-env-changed=VISAVIS_WASM_RUST");
    if let Some(bin) = env::var_os("VISAVIS_WASM_RUST").map(|prefix| Path::new(&prefix).join("bin")) {
        return Ok(Some(Rust { cargo: bin.join("cargo"), rustc: bin.join("rustc") }));
    }
    let rust = Rust { cargo: env::var("CARGO")?.into(), rustc: env::var("RUSTC")?.into() };
    let answer = Command::new(&rust.rustc).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let libraries = PathBuf::from(String::from_utf8(answer.stdout)?.trim());
    // rustup notes there that a target has been added.
    let components = libraries.ancestors().nth(2).map(|rustlib| rustlib.join("components"));
    if let Some(components) = components.filter(|path| path.exists()) {
        watch(&components);
    }
    if !libraries.is_dir() {
        println!("cargo::warning=the page for browsers is left out; it needs: rustup target add {TARGET}");
        return Ok(None);
    }
    Ok(Some(rust))
}

/// Gives the folder with the programs and their scripts.
pub fn build(rust: &Rust, root: &Path, out: &Path) -> Outcome<PathBuf> {
    for name in CRATES {
        watch(&root.join("crates").join(name).join("src"));
    }
    for path in ["assets/locales", "Cargo.lock", "Cargo.toml"] {
        watch(&root.join(path));
    }
    // Beside the programs, so that checking, testing and running share one build.
    let folder = out.ancestors().nth(3).ok_or("an unusual OUT_DIR")?.join("page");
    let mut cargo = Command::new(&rust.cargo);
    cargo.current_dir(root).env("RUSTC", &rust.rustc);
    cargo.args(["build", "--locked", "--package=visavis-browser", "--bins", "--features=browser", "--profile=page"]);
    cargo.args(["--target", TARGET, "--target-dir"]).arg(&folder);
    // These are meant for the outer build.
    for variable in [
        "CARGO_ENCODED_RUSTFLAGS",
        "RUSTFLAGS",
        "RUSTC_WORKSPACE_WRAPPER",
        "CARGO_BUILD_BUILD_DIR",
        "CARGO_CFG_CURVE25519_DALEK_BACKEND",
    ] {
        cargo.env_remove(variable);
    }
    if !cargo.status()?.success() {
        return Err("the page's WebAssembly could not be built".into());
    }
    let bound = folder.join("bound");
    for program in PROGRAMS {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(folder.join(TARGET).join("page").join(format!("{program}.wasm")));
        bindgen
            .web(true)?
            .typescript(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(&bound)?;
    }
    Ok(bound)
}
