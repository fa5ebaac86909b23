//! `outflank.h` against the library's source. The tests in `bindings/tests/` use both from C.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    if env::var_os("RENEW").is_some() {
        fs::write("outflank.h", &header).unwrap();
    }
    let (stored, header) = (fs::read_to_string("outflank.h").unwrap(), String::from_utf8(header));
    assert!(stored.lines().eq(header.unwrap().lines()), "its first line says how to renew it");
}
