//! Othello positions and games as text and files.
//!
//! [`Reader`] takes whatever a user brings. [`Format`] writes it in any of five formats, and
//! the modules read and write the pieces that protocols are made of. All of it works on bytes in
//! memory: only [`Reader::open`], its few neighbours and [`save_game`] use files.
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

mod date;
mod error;
mod escape;
mod extract;
pub mod find;
mod formats;
mod game_file;
mod item;
pub mod lines;
mod options;
mod reader;
mod record;
pub mod spelling;
mod tag;
pub mod time;
mod tree;
mod turning;
mod typing;

pub use error::ParseError;
pub use escape::printable;
pub use formats::obf::Problem;
pub use formats::{Format, board, ggf, transcript, variant, wthor};
pub use game_file::{SavedGame, save_game};
pub use item::{Content, Item};
pub use options::{Encoding, ReadOptions, Symbols};
pub use reader::{Picked, Place, ReadError, Reader, Unpacked};
pub use record::{Ending, Note, Outcome, Record, Side};
pub use tree::{GameTree, Mark, Node};
pub use turning::{Turning, symmetry_between, turned};
