//! The build script of each program: on Windows it gives the `.exe` its icon and version.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // Cargo runs this again whenever it has been compiled anew, as it is for a new icon.
    println!("cargo::rerun-if-env-changed=WINDRES");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let icon = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("visavis.ico");
    fs::write(&icon, include_bytes!("visavis.ico"))?;
    let title = if env!("CARGO_PKG_NAME") == "visavis-relay" { "Vis-à-vis relay" } else { "Vis-à-vis" };
    winresource::WindowsResource::new()
        .set_icon(&icon.to_string_lossy())
        .set("ProductName", "Vis-à-vis")
        .set("FileDescription", title)
        .compile()
}
