//! The command loop, through the binary, as GUIs and people use it.

mod analysis_board;
mod book;
mod cassio;
mod client;
mod client_logs;
mod console;
mod edax;
mod gtp;
mod keeping_work;
mod launch;
mod nboard;
mod pondering;
mod practice;

/// Black must pass, and White then wins every square.
const ENDS_IN_A_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
/// White must pass, and Black then wins by 60.
const MOVER_MUST_PASS: &str =
    "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";
/// One of the shortest games: Black takes all 13 discs.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
/// Black must pass, and White goes on.
const EARLY_PASS: &str = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1";
