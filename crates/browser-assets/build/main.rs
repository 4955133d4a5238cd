//! Builds the page's two WebAssembly programs, puts its files together, and lists them for embedding.
//!
//! `VISAVIS_WASM_RUST` names another Rust installation to build them with.

mod bundle;
mod files;
mod trim;
mod wasm;

use std::{
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use files::Files;
use serde_json::{Map, Value, json};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Later ones win.
const STYLES: [&str; 7] = ["page.css", "lobby.css", "game.css", "boards.css", "dice.css", "looks.css", "show.css"];

/// Fetched with the study worker.
const STUDY_STYLES: &str = "study.css";

/// The folders of assets/locales that only the study worker needs. They make one file for each language.
const STUDY_MESSAGES: [&str; 3] = ["study", "lessons", "puzzles"];

/// Each after those that it names.
const SCRIPTS: [&str; 5] = ["check.js", "thinker.js", "study.js", "worker.js", "main.js"];

fn main() -> Outcome {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let assets = root.join("assets/page");
    watch(&assets);
    let rust = wasm::find_rust()?;
    let mut files = Files::new(&out);
    let mut index = fs::read_to_string(assets.join("unbuilt.html"))?;
    if let Some(rust) = &rust {
        let bound = wasm::build(rust, &root, &out)?;
        add_page(&mut files, &assets, &bound, &root.join("assets/locales"))?;
        index = fs::read_to_string(assets.join("index.html"))?;
    }
    let index_of = |server| files.embed_text("", &index.replace("SERVER", server));
    let (mut at_relay, at_host) = (index_of("relay")?, index_of("host")?);
    if rust.is_some() {
        // A browser knows these two by their names.
        let read = |name| fs::read_to_string(assets.join(name));
        at_relay += &files.embed_text("app.webmanifest", &read("app.webmanifest")?)?;
        at_relay += &files.embed_text("offline.js", &fill(&read("offline.js")?, "FILES", &json!(files.names()))?)?;
    }
    let (is_built, shared) = (rust.is_some(), files.source());
    let source = format!(
        "const BUILT: bool = {is_built};\n\
         const HOST_FILES: &[PageFile] = &[{at_host}{shared}];\n\
         const RELAY_FILES: &[PageFile] = &[{at_relay}{shared}];\n"
    );
    Ok(fs::write(out.join("files.rs"), source)?)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn add_page(files: &mut Files, assets: &Path, bound: &Path, locales: &Path) -> Outcome {
    for folder in [assets, bound] {
        for name in names_in(folder, &[".png", ".svg", ".wasm", ".woff2"])? {
            files.add(&name, &fs::read(folder.join(&name))?)?;
        }
    }
    for file in names_in(locales, &[".ftl"])? {
        files.add(&file, trim::messages(&fs::read_to_string(locales.join(&file))?).as_bytes())?;
        let parts = STUDY_MESSAGES.into_iter().map(|folder| fs::read_to_string(locales.join(folder).join(&file)));
        files.add(&format!("study-{file}"), parts.collect::<Result<String, _>>()?.as_bytes())?;
    }
    let read = |name: &str| {
        let text = fs::read_to_string(assets.join(name)).or_else(|_| fs::read_to_string(bound.join(name)));
        text.map_err(|error| format!("{name}: {error}"))
    };
    if let Some(name) =
        names_in(assets, &[".css"])?.iter().find(|name| !STYLES.contains(&name.as_str()) && *name != STUDY_STYLES)
    {
        return Err(format!("{name} is not among the STYLES of {}", file!()).into());
    }
    files.add_text("styles.css", &trim::styles(&STYLES.into_iter().map(read).collect::<Result<String, _>>()?))?;
    files.add_text(STUDY_STYLES, &read(STUDY_STYLES)?)?;
    let languages = fill(&read("languages.js")?, "LANGUAGES", &first_words(locales, &read("invite.js")?)?)?;
    for script in SCRIPTS {
        let module = |name: &str| Ok(if name == "languages.js" { languages.clone() } else { read(name)? });
        files.add_text(script, &trim::script(&bundle::bundle(script, &module)?))?;
    }
    Ok(())
}

/// In order, so that a build can be repeated.
fn names_in(folder: &Path, endings: &[&str]) -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| endings.iter().any(|ending| name.ends_with(ending)));
    names.sort();
    Ok(names)
}

/// For each language: its files, the games' names and the messages that `script` names.
fn first_words(locales: &Path, script: &str) -> Outcome<Value> {
    let mut languages = Map::new();
    for file in names_in(locales, &[".ftl"])? {
        let mut words = Map::new();
        for (id, text) in fs::read_to_string(locales.join(&file))?.lines().filter_map(|line| line.split_once(" = ")) {
            if id.starts_with("game-") || script.contains(&format!("\"{id}\"")) {
                words.insert(id.to_owned(), text.into());
            }
        }
        languages.insert(
            file.trim_end_matches(".ftl").to_owned(),
            json!({ "file": file, "study": format!("study-{file}"), "words": words }),
        );
    }
    Ok(languages.into())
}

/// Gives a script's empty constant its value.
fn fill(script: &str, constant: &str, value: &Value) -> Outcome<String> {
    let empty = format!("const {constant} = {};", if value.is_array() { "[]" } else { "{}" });
    let (before, after) = script.split_once(&empty).ok_or_else(|| format!("a script lacks `{empty}`"))?;
    Ok(format!("{before}const {constant} = {value};{after}"))
}
