//! The files that a browser is served. The build compiles `visavis-browser` to WebAssembly for them, if the compiler has
//! that target. Without it there is one page, which says so.

use visavis_net::PageFile;

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Whether the real page is in this build.
pub const IS_BUILT: bool = BUILT;

/// What a relay serves. Its page opens the lobby.
pub const AT_RELAY: &[PageFile] = RELAY_FILES;

/// What a host serves.
pub const AT_HOST: &[PageFile] = HOST_FILES;

/// For whoever has asked for the page in a build without it.
pub const HOW_TO_BUILD: &str = "this build has no page for browsers; run `rustup target add wasm32-unknown-unknown`, and build or install it again";
