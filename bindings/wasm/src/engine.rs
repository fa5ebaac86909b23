//! The whole api, with the evaluation and the book.

#![allow(unsafe_code, reason = "this is the C interface to JavaScript")]

#[cfg(target_family = "wasm")]
mod host;
#[cfg(target_family = "wasm")]
mod sessions;

fn main() {}
