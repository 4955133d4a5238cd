//! That the parts share nothing but mail. `tests/pretend/mail.rs` shows that all of it can travel as bytes.

use std::{collections::BTreeSet, fs, path::Path};

const PARTS: [&str; 4] = ["gateway", "lobby", "rooms", "storage"];

/// What the parts may use, each only those before it.
const SHARED: [&str; 9] =
    ["wall_time", "tick", "throttles", "config", "rating", "people", "tournament", "mail", "operator"];

fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(folder) => folder.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

/// The other top-level modules that this one names.
fn imports(module: &str) -> BTreeSet<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let code = source(&folder.join(module));
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let paths = code.split("crate::").skip(1).filter_map(|rest| rest.split([';', '(']).next());
    let words = paths.flat_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    let is_module = |word: &&str| folder.join(word).is_dir() || folder.join(word).with_extension("rs").is_file();
    words.filter(|word| !word.is_empty() && *word != module).filter(is_module).map(str::to_owned).collect()
}

#[test]
fn no_part_imports_another_and_what_they_share_has_no_cycle() {
    assert!(PARTS.iter().all(|part| imports("switchboard").contains(*part) || *part == "storage"));
    for (index, module) in SHARED.iter().chain(&PARTS).enumerate() {
        let allowed = &SHARED[..index.min(SHARED.len())];
        for import in imports(module) {
            assert!(allowed.contains(&import.as_str()), "{module} imports {import}");
        }
    }
}
