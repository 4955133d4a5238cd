//! Names each file by what it holds, so that no page ever gets a file of another version.

use std::{
    fs,
    path::{Path, PathBuf},
};

use libdeflater::{CompressionLvl, Compressor};

use crate::Outcome;

pub struct Files {
    out: PathBuf,
    /// Each file's name in the sources, and as it is served.
    names: Vec<(String, String)>,
    source: String,
}

impl Files {
    pub fn new(out: &Path) -> Self {
        Self { out: out.to_owned(), names: Vec::new(), source: String::new() }
    }

    /// Of those that were added, as they are served.
    pub fn names(&self) -> Vec<&str> {
        self.names.iter().map(|(_, hashed)| hashed.as_str()).collect()
    }

    /// The `PageFile`s of those that were added, each with a comma.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Outcome {
        let hashed = format!("{}.{name}", &blake3::hash(bytes).to_hex()[..12]);
        self.source += &self.embed(&hashed, name, bytes)?;
        self.names.push((name.to_owned(), hashed));
        Ok(())
    }

    /// The text may name, in double quotes, the files that were added before it.
    pub fn add_text(&mut self, name: &str, text: &str) -> Outcome {
        self.add(name, self.link(text).as_bytes())
    }

    /// Gives the `PageFile` of a text that keeps its name. The index has none.
    pub fn embed_text(&self, name: &str, text: &str) -> Outcome<String> {
        self.embed(name, name, self.link(text).as_bytes())
    }

    fn link(&self, text: &str) -> String {
        self.names.iter().fold(text.to_owned(), |text, (name, hashed)| {
            text.replace(&format!("\"{name}\""), &format!("\"{hashed}\""))
        })
    }

    fn embed(&self, served: &str, name: &str, bytes: &[u8]) -> Outcome<String> {
        let (path, content_type, is_hashed) = (format!("/{served}"), content_type(name)?, served != name);
        let hash = blake3::hash(bytes).to_hex();
        let etag = format!("\"{}\"", &hash[..16]);
        // There are two indexes.
        let gzipped = self.out.join(if name.is_empty() { &hash[..16] } else { name }).with_added_extension("gz");
        fs::write(&gzipped, gzip(bytes)?)?;
        Ok(format!(
            "PageFile {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, is_hashed: {is_hashed}, \
             gzipped: include_bytes!({gzipped:?}) }},\n"
        ))
    }
}

/// libdeflate's highest level gets a few percent further than zlib's.
fn gzip(bytes: &[u8]) -> Outcome<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn content_type(name: &str) -> Outcome<&'static str> {
    Ok(match name.rsplit_once('.').map_or("html", |(_, ending)| ending) {
        "css" => "text/css; charset=utf-8",
        "ftl" => "text/plain; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "png" => "image/png",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        "woff2" => "font/woff2",
        _ => return Err(format!("{name} has no content type").into()),
    })
}
