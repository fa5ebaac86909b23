//! Finds games and boards in text that follows no format: pasted pages, notes, tables and JSON.
//!
//! The rules confirm moves and boards, so those are looked for anywhere. Nothing confirms a side, a
//! name or a result, so [`label`] takes those only from a closed list of forms.

mod diagram;
mod fields;
mod gather;
pub(crate) mod json;
mod label;
mod line;
mod open_game;
mod scan;
mod symbols;
mod table;
mod text;

use outflank_engine::Color;

use crate::formats::replay::Start;
use crate::{ReadOptions, Symbols};
pub(crate) use table::Columns;
pub(crate) use text::TextParser;

/// What the user has said of the games and boards to be found.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    /// Where moves are played from if their record does not say.
    pub(crate) start: Start,
    side: Option<Color>,
    symbols: Option<Symbols>,
}

impl Default for Context {
    fn default() -> Self {
        ReadOptions::default().into()
    }
}

impl From<ReadOptions> for Context {
    fn from(ReadOptions { start, side, symbols, .. }: ReadOptions) -> Self {
        Self { start: start.into(), side, symbols }
    }
}
