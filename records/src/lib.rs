//! Othello positions and games as text and files.
//!
//! [`Reader`] takes whatever a user brings. [`Format`] writes it in any of five formats, and
//! the modules read and write the pieces that protocols are made of.
//!
//! ```
//! use outflank_records::{Record, ggf, transcript};
//!
//! let mut record = Record::new(transcript::parse("1. F5 d6 2. C3")?);
//! record.black.name = "Ada".to_string();
//!
//! let read_back = ggf::parse(&ggf::write(&record))?;
//! assert_eq!(read_back.black.name, "Ada");
//! assert_eq!(transcript::write(&read_back.game), "f5d6c3");
//! # Ok::<(), outflank_records::ParseError>(())
//! ```

mod annotator;
pub mod board;
mod claim;
mod date;
mod diagram;
mod egaroucid;
mod error;
mod escape;
pub mod find;
mod format;
mod game_file;
pub mod ggf;
mod label;
pub mod lines;
mod obf;
mod pgn;
mod quest;
mod reader;
mod record;
mod replay;
mod scan;
mod sgf;
mod tag;
pub mod time;
pub mod transcript;
mod tree;
mod typing;
pub mod variant;
pub mod wthor;
mod wzebra;

pub use error::ParseError;
pub use escape::printable;
pub use format::Format;
pub use game_file::{SavedGame, save_game};
pub use obf::Problem;
pub use reader::{Content, Item, Place, ReadError, Reader};
pub use record::{Ending, Note, Outcome, Record, Side};
pub use tree::{GameTree, Mark, Node};
