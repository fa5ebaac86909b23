//! The native part of the Python package.
//!
//! A method converts its arguments, lets go of the interpreter's lock, calls the crates below, and
//! turns an error into the matching exception. Doc comments here are Python's docstrings.

mod arrays;
mod batch;
mod convert;
mod engine;
mod files;
mod game;
mod position;
mod searches;
mod slot;
mod watch;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _outflank {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{
            final_scores, from_games, is_over, legal_mask, legal_moves, planes, play, random_moves,
        },
        engine::Engine,
        files::{Games, read, write},
        game::Game,
        position::Position,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and returns its exit code.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| outflank::main(arguments));
        // Rust does this when a program of its own ends.
        _ = io::stdout().flush();
        code
    }
}
