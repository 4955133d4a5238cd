//! Joins a script with the modules that it imports, since each would cost a round trip.
//!
//! Every module keeps a scope of its own. Only the forms that the page and wasm-bindgen use are known: an import on one
//! line, `export` before a declaration, and a list of exports. An export is copied, so it cannot be a `let`.

use crate::Outcome;

type Reader<'a> = &'a dyn Fn(&str) -> Outcome<String>;

pub fn bundle(name: &str, read: Reader<'_>) -> Outcome<String> {
    let mut modules = Vec::new();
    let (body, _) = translate(name, read, &mut modules)?;
    Ok(modules.into_iter().map(|(_, code)| code).chain([body]).collect())
}

/// Gives a module's code and its exports. What it imports is added to `modules`, each with its variable.
fn translate(name: &str, read: Reader<'_>, modules: &mut Vec<(String, String)>) -> Outcome<(String, String)> {
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in read(name)?.lines() {
        let unknown = || format!("{name} has a line that cannot be bundled: {line}");
        if let Some(rest) = line.strip_prefix("import ") {
            let (bindings, path) = rest.split_once(" from \"./").ok_or_else(unknown)?;
            let variable = import(path.trim_end_matches("\";"), read, modules)?;
            let (default, named) = bindings.split_once('{').ok_or_else(unknown)?;
            let default = if default.is_empty() { String::new() } else { format!(" default: {default}") };
            body += &format!("const {{{default}{} = {variable};", named.replace(" as ", ": "));
        } else if let Some(list) = line.strip_prefix("export {") {
            for item in list.strip_suffix("};").ok_or_else(unknown)?.split(',') {
                exports.push(item.trim().rsplit(" as ").collect::<Vec<_>>().join(": "));
            }
        } else if let Some(declaration) = line.strip_prefix("export ") {
            let kinds = ["function ", "async function ", "class ", "const "];
            let rest = kinds.iter().find_map(|kind| declaration.strip_prefix(kind)).ok_or_else(unknown)?;
            exports.extend(rest.split([' ', '(']).next().map(str::to_owned));
            body += declaration;
        } else {
            body += line;
        }
        body.push('\n');
    }
    Ok((body, exports.join(", ")))
}

/// Gives the variable that holds the module's exports.
fn import(name: &str, read: Reader<'_>, modules: &mut Vec<(String, String)>) -> Outcome<String> {
    let variable = format!("${}", name.replace(['.', '-'], "_"));
    if !modules.iter().any(|(known, _)| *known == variable) {
        let (body, exports) = translate(name, read, modules)?;
        modules
            .push((variable.clone(), format!("const {variable} = (() => {{\n{body}return {{ {exports} }};\n}})();\n")));
    }
    Ok(variable)
}
