//! Leaves comments and indentation out of what a browser fetches.

pub fn styles(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some((before, comment)) = rest.split_once("/*") {
        code += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    code += rest;
    let joined = code.split_whitespace().collect::<Vec<_>>().join(" ");
    joined.replace(" { ", "{").replace("; } ", "}").replace("; ", ";").replace(": ", ":")
}

/// Only whole lines go, so no text in a script may span lines.
pub fn script(text: &str) -> String {
    let mut code = String::new();
    let mut is_in_comment = false;
    for line in text.lines().map(str::trim) {
        let kept = if is_in_comment || line.starts_with("/*") {
            is_in_comment = !line.contains("*/");
            line.split_once("*/").map_or("", |(_, after)| after)
        } else {
            line
        };
        if !kept.is_empty() && !kept.starts_with("//") {
            code += kept;
            code.push('\n');
        }
    }
    code
}

pub fn messages(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}
