//! The page's files, which are built in gzipped.

use std::{io::Read, sync::OnceLock};

use axum::{
    body::Bytes,
    response::{IntoResponse, Response},
};
use flate2::read::GzDecoder;
use hyper::{HeaderMap, StatusCode, header};

/// One file of the page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PageFile {
    pub path: &'static str,
    pub content_type: &'static str,
    /// In quotes.
    pub etag: &'static str,
    /// Whether its path changes with what it holds.
    pub is_hashed: bool,
    pub gzipped: &'static [u8],
}

impl std::fmt::Debug for PageFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.path)
    }
}

pub(super) struct ServedFile {
    file: &'static PageFile,
    /// For the few who take no gzip. Kept, so that a stranger cannot have it inflated again and again.
    plain: OnceLock<Bytes>,
}

impl ServedFile {
    pub(super) fn new(file: &'static PageFile) -> Self {
        Self { file, plain: OnceLock::new() }
    }

    pub(super) fn path(&self) -> &str {
        self.file.path
    }

    pub(super) fn send(&self, asked: &HeaderMap) -> Response {
        let file = self.file;
        let names = |name, part: &str| {
            asked.get(name).and_then(|value| value.to_str().ok()).is_some_and(|value| value.contains(part))
        };
        let caching = if file.is_hashed { "max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, file.content_type),
            (header::ETAG, file.etag),
            (header::VARY, "accept-encoding"),
            (header::CACHE_CONTROL, caching),
        ];
        if names(header::IF_NONE_MATCH, file.etag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if names(header::ACCEPT_ENCODING, "gzip") {
            (headers, [(header::CONTENT_ENCODING, "gzip")], file.gzipped).into_response()
        } else {
            (headers, self.plain.get_or_init(|| inflate(file.gzipped)).clone()).into_response()
        }
    }
}

fn inflate(gzipped: &[u8]) -> Bytes {
    let mut plain = Vec::new();
    GzDecoder::new(gzipped).read_to_end(&mut plain).expect("the build has gzipped it");
    plain.into()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::*;

    async fn body(response: Response) -> Bytes {
        axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap()
    }

    #[tokio::test]
    async fn all_who_take_no_gzip_share_one_inflated_copy() {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(b"the page").unwrap();
        let gzipped = encoder.finish().unwrap().leak();
        let file = PageFile { path: "/", content_type: "text/plain", etag: "\"1\"", is_hashed: false, gzipped };
        let served = ServedFile::new(Box::leak(Box::new(file)));

        let (first, second) = (body(served.send(&HeaderMap::new())).await, body(served.send(&HeaderMap::new())).await);
        assert_eq!(first, "the page");
        assert_eq!(first.as_ptr(), second.as_ptr());
        let browser = HeaderMap::from_iter([(header::ACCEPT_ENCODING, "gzip, br".parse().unwrap())]);
        assert_eq!(body(served.send(&browser)).await, file.gzipped);
    }
}
