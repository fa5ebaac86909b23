//! Finds the moves or the board in a line of text. Whatever surrounds them is a label.

mod boards;
mod movers;
mod moves;
mod numbers;
mod words;

use std::ops::Range;

use outflank_engine::Color;

use crate::ParseError;
use crate::formats::replay::{Replay, Start};
pub(crate) use boards::{BoardLine, find_board};
pub(crate) use moves::{bare_moves, find_moves};
pub(crate) use numbers::{Numbering, find_numbers};

/// An id in hexadecimal may read as this many squares.
pub(crate) const LONGEST_ID: usize = 5;

/// The moves in a line, or what may be meant as moves.
#[derive(Clone, Default)]
pub(crate) struct Moves {
    /// As a transcript. Any slip is still in it, so that playing it names the move.
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
    pub(crate) squares: usize,
    /// The side that the text gives each move, with the count of squares before that move.
    pub(crate) movers: Vec<(usize, Color)>,
    /// The move number that the line starts with.
    pub(crate) number: Option<u32>,
    pub(crate) lead: Lead,
    pub(crate) numbering: Option<Numbering>,
    /// Whether these are moves only if they come in the middle of a game.
    pub(crate) is_doubtful: bool,
    pub(crate) has_comments: bool,
    /// A second reading of the line, which rules both out.
    pub(crate) rival: Option<ParseError>,
}

/// What stands before the moves.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Lead {
    #[default]
    Nothing,
    /// Words and a colon, a number in a list, or the bracket that opens one.
    Heading,
    Prose,
}

impl Moves {
    /// The game that these moves make by themselves.
    pub(crate) fn play(&self, start: Start) -> Result<Replay, ParseError> {
        let game = self.rival.clone().map_or_else(|| Replay::read(&self.text, start), Err)?;
        game.check_movers(0, &self.movers).map(|()| game)
    }

    /// Plays them in `game`. On an error, those before it stay played.
    pub(crate) fn play_on(&self, game: &mut Replay) -> Result<(), ParseError> {
        let plies = game.plies();
        game.extend(&self.text)?;
        game.check_movers(plies, &self.movers)
    }
}

/// How many plies of `moves` are legal from `start`, and whether that is all of them.
pub(crate) fn reach(moves: &str, start: Start) -> (usize, bool) {
    let mut game = Replay::suiting(moves, start);
    let is_whole = game.extend(moves).is_ok();
    (game.plies(), is_whole)
}
