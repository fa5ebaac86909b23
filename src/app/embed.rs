//! The package's build script: lists the app's files for a release to embed.

use std::path::Path;
use std::{env, fs, io};

mod web;

fn main() -> io::Result<()> {
    // A debug build reads the files when they are asked for, so it need not be made again.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
        println!("cargo::rerun-if-changed=src/app/embed.rs");
        return Ok(());
    }
    println!("cargo::rerun-if-changed=web");
    let entry = |(address, media_type, path)| {
        format!("({address:?}, {media_type:?}, include_bytes!({path:?})),\n")
    };
    let list = format!("&[\n{}]", web::files().map(entry).collect::<String>());
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("pages.rs"), list)
}
