//! Finds games and boards in text that follows no format: pasted pages, notes, tables and JSON.
//!
//! The rules confirm moves and boards, so those are looked for anywhere. Nothing confirms a side, a
//! name or a result, so [`label`] takes those only from a closed list of forms.

mod diagram;
mod fields;
mod gather;
pub(crate) mod json;
pub(crate) mod label;
mod line;
mod open_game;
mod scan;
mod table;
mod text;

pub(crate) use table::Columns;
pub(crate) use text::TextParser;
