//! Builds the page's two WebAssembly programs, and lists all its files for embedding.
//!
//! `VISAVIS_WASM_RUST` names another Rust installation to build them with.

use std::{
    env,
    error::Error,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const PROGRAMS: [&str; 2] = ["player", "computer"];
const CRATES: [&str; 8] = ["bots", "browser", "i18n", "protocol", "rules", "session", "table", "view"];

fn main() -> Outcome {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let assets = root.join("assets/page");
    watch(&assets);
    let rust = find_rust()?;
    let mut files = Vec::new();
    let mut index = assets.join("unbuilt.html");
    if let Some(rust) = &rust {
        files = build(rust, &root, &out)?;
        for entry in fs::read_dir(&assets)? {
            files.push(entry?.path());
        }
        index = assets.join("index.html");
    }
    let mut shared = String::new();
    for path in files {
        let name = path.file_name().ok_or("a file without a name")?.to_string_lossy().into_owned();
        if let Some(content_type) = content_type(&name) {
            shared += &embed(&format!("/{name}"), content_type, &fs::read(path)?, &out)?;
        }
    }
    let mut source = format!("const BUILT: bool = {};\n", rust.is_some());
    for server in ["host", "relay"] {
        let html = fs::read_to_string(&index)?.replace("SERVER", server);
        let index = embed("/", "text/html; charset=utf-8", html.as_bytes(), &out)?;
        source += &format!("const {}_FILES: &[PageFile] = &[{index}{shared}];\n", server.to_uppercase());
    }
    Ok(fs::write(out.join("files.rs"), source)?)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

struct Rust {
    cargo: PathBuf,
    rustc: PathBuf,
}

/// An installation that has the target.
fn find_rust() -> Outcome<Option<Rust>> {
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

/// Gives the files that it has made.
fn build(rust: &Rust, root: &Path, out: &Path) -> Outcome<Vec<PathBuf>> {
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
    let mut files = Vec::new();
    for program in PROGRAMS {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(folder.join(TARGET).join("page").join(format!("{program}.wasm")));
        bindgen.web(true)?.typescript(true).remove_name_section(true).generate(&bound)?;
        files.extend([format!("{program}.js"), format!("{program}_bg.wasm")].map(|name| bound.join(name)));
    }
    Ok(files)
}

/// None for a file that is not served under its own name.
fn content_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "wasm" => Some("application/wasm"),
        _ => None,
    }
}

/// Gives the source of a `PageFile`, with a comma.
fn embed(path: &str, content_type: &str, bytes: &[u8], out: &Path) -> Outcome<String> {
    let hash = blake3::hash(bytes).to_hex();
    let etag = format!("\"{}\"", &hash[..16]);
    // Named by what it holds for the index alone, of which there are two.
    let plain = out.join(if path == "/" { &hash[..16] } else { &path[1..] });
    let gzipped = plain.with_added_extension("gz");
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    fs::write(&gzipped, encoder.finish()?)?;
    fs::write(&plain, bytes)?;
    Ok(format!(
        "PageFile {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, \
         bytes: include_bytes!({plain:?}), gzipped: include_bytes!({gzipped:?}) }},\n"
    ))
}
