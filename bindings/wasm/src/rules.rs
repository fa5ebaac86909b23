//! The commands that need only the rules. This module is small, so a board works long before the
//! engine has been downloaded.

#![allow(unsafe_code, reason = "this is the C interface to JavaScript")]

#[cfg(target_family = "wasm")]
mod host;

fn main() {}

/// Runs a command and sends its outcome.
#[cfg(target_family = "wasm")]
#[unsafe(no_mangle)]
extern "C" fn run_command(session: u32, length: usize) {
    let reply = outflank_api::run_json_by_rules(&host::receive::<String>(length));
    host::send(session, outflank_api::outcome(reply));
}
