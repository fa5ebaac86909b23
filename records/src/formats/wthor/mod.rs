//! The `.wtb` game files of WTHOR, the base of the Fédération Française d'Othello.
//!
//! ```no_run
//! use outflank_records::wthor;
//!
//! for entry in wthor::Reader::open("WTH_2023.wtb")? {
//!     if let Some((position, score)) = entry?.solved_position() {
//!         println!("{position} {score:+}");
//!     }
//! }
//! # Ok::<(), wthor::Error>(())
//! ```

mod names;

use std::io::{self, Read};

use outflank_engine::{Color, Game, Position, Square};

use crate::{Ending, Outcome, ParseError, Record, tag};
pub(crate) use names::Names;

const HEADER_BYTES: usize = 16;
const GAME_BYTES: usize = 68;

/// A tournament game with its two scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The moves, with passes put in. A few games stop before the end.
    pub game: Game,
    /// The year in which it was played.
    pub year: u16,
    /// Black's margin at the end, with empty squares going to the winner.
    pub real_score: i32,
    /// Black's margin under perfect play from [`theoretical_empties`](Self::theoretical_empties).
    pub theoretical_score: i32,
    /// The number of empty squares at which the theoretical score was taken.
    pub theoretical_empties: u32,
    /// Black's and White's places in the list of players.
    players: [u16; 2],
    tournament: u16,
}

impl Entry {
    /// The position that the theoretical score belongs to, after any forced pass, and that score
    /// for the side to move. `None` if the game stopped sooner.
    pub fn solved_position(&self) -> Option<(Position, i32)> {
        let mut positions = self.game.positions().iter();
        let position = positions.find(|at| at.board().empties() == self.theoretical_empties)?;
        let position = position.after_forced_pass();
        let sign = if position.side_to_move() == Color::Black { 1 } else { -1 };
        Some((position, sign * self.theoretical_score))
    }
}

impl From<Entry> for Record {
    fn from(entry: Entry) -> Self {
        let is_over = entry.game.position().board().is_over();
        let ending = if is_over { Ending::Played } else { Ending::Agreed };
        Self {
            result: Some(Outcome::new(entry.real_score.into(), ending)),
            tags: vec![(tag::DATE.to_string(), entry.year.to_string())],
            ..Self::new(entry.game)
        }
    }
}

/// Why a file or one of its games could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system could not read the file.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The header is not that of a file of 8x8 games.
    #[error("not a WTHOR game file: {0}")]
    Header(&'static str),
    /// The file is one of the two lists of names, which are read along with the games.
    #[error("it holds WTHOR's names; the games are in the .wtb files")]
    Names,
    /// The file's length does not match its header.
    #[error("the WTHOR header promises {promised} games, but the file {fault}")]
    Length {
        /// The count in the header.
        promised: u32,
        /// How the file differs.
        fault: String,
    },
    /// One game is bad. The rest can still be read.
    #[error("game {0}: {1}")]
    Game(u32, ParseError),
}

/// The games of one file, read as they are asked for.
#[derive(Debug)]
pub struct Reader<R> {
    source: R,
    year: u16,
    theoretical_empties: u32,
    promised: u32,
    read: u32,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads and checks the header.
    pub fn new(mut source: R) -> Result<Self, Error> {
        let header: [u8; HEADER_BYTES] =
            fill(&mut source)?.ok_or(Error::Header("it is shorter than a header"))?;
        let [_, _, _, _, count @ .., names_0, names_1, year_0, year_1, size, kind, empties, _] =
            header;
        match (names_0 | names_1, size, kind) {
            _ if !is_header(&header) => Err(Error::Header("it does not start with a date")),
            (1.., _, _) => Err(Error::Names),
            (_, _, 1..) => Err(Error::Header("it holds solitaires")),
            (_, 0 | 8, _) => Ok(Self {
                source,
                year: u16::from_le_bytes([year_0, year_1]),
                // Early files leave this 0, which stands for 22.
                theoretical_empties: if empties == 0 { 22 } else { empties.into() },
                promised: u32::from_le_bytes(count),
                read: 0,
                ended: false,
            }),
            _ => Err(Error::Header("its board is not 8x8")),
        }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, Error> {
        let promised = self.promised;
        if self.read == promised {
            return match fill::<1>(&mut self.source)? {
                None => Ok(None),
                Some(_) => Err(Error::Length { promised, fault: "goes on after them".into() }),
            };
        }
        let Some(bytes) = fill::<GAME_BYTES>(&mut self.source)? else {
            return Err(Error::Length { promised, fault: format!("ends after {}", self.read) });
        };
        self.read += 1;
        self.decode(&bytes).map(Some).map_err(|error| Error::Game(self.read, error))
    }

    fn decode(&self, bytes: &[u8; GAME_BYTES]) -> Result<Entry, ParseError> {
        let [_, _, _, _, _, _, real, theoretical, moves @ ..] = *bytes;
        let margin = |black_discs: u8| match black_discs {
            ..=64 => Ok(2 * i32::from(black_discs) - 64),
            _ => Err(ParseError::new(format!("a score of {black_discs} discs is impossible"))),
        };
        let index = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        Ok(Entry {
            game: replay(moves)?,
            tournament: index(0),
            players: [index(2), index(4)],
            year: self.year,
            real_score: margin(real)?,
            theoretical_score: margin(theoretical)?,
            theoretical_empties: self.theoretical_empties,
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let entry = self.read_entry().transpose();
        self.ended = !matches!(entry, Some(Ok(_) | Err(Error::Game(..))));
        entry
    }
}

/// Plays squares coded as 10 * row + column, both from 1. A 0 is no move.
pub(crate) fn replay(codes: impl IntoIterator<Item = u8>) -> Result<Game, ParseError> {
    let mut game = Game::new();
    for code in codes.into_iter().filter(|&code| code != 0) {
        let [column, row] = [code % 10, code / 10].map(|digit| usize::from(digit.wrapping_sub(1)));
        let square = Square::at(column, row).ok_or_else(|| {
            ParseError::at_move(&game, format_args!("the byte {code} is no square"))
        })?;
        game.follow(square.into()).map_err(|why| ParseError::at_move(&game, why))?;
    }
    Ok(game)
}

/// Whether `bytes` start with a WTHOR date. No text does: the century is a control character.
pub(crate) fn is_header(bytes: &[u8]) -> bool {
    matches!(bytes, [19..=21, ..=99, ..=12, ..=31, ..])
}

/// The next `N` bytes, or `None` if the source ends first.
fn fill<const N: usize>(source: &mut impl Read) -> io::Result<Option<[u8; N]>> {
    let mut bytes = [0; N];
    match source.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        result => result.map(|()| Some(bytes)),
    }
}
