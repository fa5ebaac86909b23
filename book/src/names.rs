//! The common names of openings.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use once_cell::sync::Lazy;
use outflank_engine::{Board, Game, Move};
use outflank_records::spelling;

use crate::node::Key;

/// Words that people add to a name or leave off.
const FILLERS: [&str; 5] = ["the", "opening", "variation", "continuation", "定石"];
/// No name is near this long, and every board is longer.
const LONGEST_NAME: usize = 60;
const SUGGESTIONS: usize = 3;

static OPENINGS: Lazy<Vec<Opening>> = Lazy::new(|| {
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    let fields = lines.filter_map(|line| line.split_once(' '));
    fields.map(|(moves, names)| Opening { moves, names }).collect()
});

static BY_POSITION: Lazy<HashMap<Key, Opening>> = Lazy::new(|| {
    Opening::all().map(|opening| (Key::of(opening.game().position().board()), opening)).collect()
});

/// Most of a game's positions lie beyond every opening, and need no key worked out.
static FEWEST_EMPTIES: Lazy<u32> = Lazy::new(|| {
    Opening::all().map(|opening| opening.game().position().board().empties()).min().unwrap_or(0)
});

/// A position that players have a name for.
///
/// ```
/// use outflank_book::Opening;
///
/// assert_eq!(Opening::named("the rose bill")?.moves(), "f5d6c3d3c4f4c5b3c2");
/// assert_eq!(Opening::named("Bufalo").unwrap_err().nearest()[0], "Buffalo");
/// # Ok::<(), outflank_book::UnknownOpening>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    moves: &'static str,
    names: &'static str,
}

impl Opening {
    /// Every opening, each before those that grow out of it.
    pub fn all() -> impl Iterator<Item = Self> {
        OPENINGS.iter().copied()
    }

    /// The opening with this name. Letter case, blanks and punctuation mean nothing.
    pub fn named(name: &str) -> Result<Self, UnknownOpening> {
        // "No-Kung (Continuation)" is not the No-Kung, but "the No-Kung opening" is.
        let find = |spell: fn(&str) -> String| {
            let wanted = spell(name);
            Self::all().find(|opening| opening.names().any(|known| spell(known) == wanted))
        };
        find(letters).or_else(|| find(gist)).ok_or_else(|| UnknownOpening::new(name))
    }

    /// The opening that ends on this board, in any orientation.
    pub fn at(board: Board) -> Option<Self> {
        if board.empties() < *FEWEST_EMPTIES {
            return None;
        }
        BY_POSITION.get(&Key::of(board)).copied()
    }

    /// `text` with moves in place of the opening's name that it starts with, ready for any reader
    /// of games. Moves may follow the name. Text that is not meant as a name comes back unchanged.
    ///
    /// ```
    /// use outflank_book::Opening;
    ///
    /// assert_eq!(Opening::spell_out("Tiger f4 c5")?, "f5d6c3d3c4 f4 c5");
    /// assert_eq!(Opening::spell_out("f5 f6")?, "f5 f6");
    /// assert!(Opening::spell_out("Tigger").is_err());
    /// # Ok::<(), outflank_book::UnknownOpening>(())
    /// ```
    pub fn spell_out(text: &str) -> Result<Cow<'_, str>, UnknownOpening> {
        let (name, moves) = split_name(text.trim());
        if name.len() > LONGEST_NAME || !name.starts_with(char::is_alphabetic) {
            return Ok(text.into());
        }
        let is_words = name.chars().all(|c| c.is_alphabetic() || " -_'’.()".contains(c));
        match Self::named(name) {
            Ok(opening) => Ok(format!("{}{moves}", opening.moves).into()),
            Err(unknown) if is_words && (moves.is_empty() || !unknown.nearest.is_empty()) => {
                Err(unknown)
            }
            Err(_) => Ok(text.into()),
        }
    }

    /// The usual name.
    pub fn name(self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    /// The usual name, and then any others.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.names.split(" / ")
    }

    /// The usual order of moves, as a transcript that starts with f5.
    pub fn moves(self) -> &'static str {
        self.moves
    }

    /// The game up to the named position.
    pub fn game(self) -> Game {
        let mut game = Game::new();
        for turn in squares(self.moves).expect("an opening is a list of squares") {
            game.play(turn).expect("an opening is legal");
        }
        game
    }
}

/// A name that no opening has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownOpening {
    name: String,
    nearest: Vec<&'static str>,
}

impl UnknownOpening {
    fn new(name: &str) -> Self {
        let name: String = name.chars().take(LONGEST_NAME).collect();
        let names = Opening::all().flat_map(Opening::names);
        let mut nearest = spelling::nearest(&name, names, |name| vec![gist(name)]);
        nearest.truncate(SUGGESTIONS);
        Self { name, nearest }
    }

    /// The few names that are spelt much the same, nearest first.
    pub fn nearest(&self) -> &[&'static str] {
        &self.nearest
    }
}

impl fmt::Display for UnknownOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a game, a board or the name of an opening", self.name)?;
        match self.nearest[..] {
            [] => Ok(()),
            _ => write!(f, "; did you mean {}?", self.nearest.join(" or ")),
        }
    }
}

/// The name of the last named position in `game`, by any order of moves and in any orientation.
///
/// ```
/// use outflank_book::opening_name;
/// use outflank_engine::Game;
///
/// let mut game = Game::new();
/// for square in ["c4", "e3", "f6", "e6", "f5"] {
///     game.play(square.parse()?)?;
/// }
/// assert_eq!(opening_name(&game), Some("Tiger"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn opening_name(game: &Game) -> Option<&'static str> {
    let mut positions = game.positions().iter().rev();
    positions.find_map(|position| Opening::at(position.board())).map(Opening::name)
}

/// What comes before the words at the end of `text` that are moves, and those words.
fn split_name(text: &str) -> (&str, &str) {
    let mut name = text;
    while let Some((before, word)) = name.rsplit_once(' ')
        && squares(word).is_some()
    {
        name = before;
    }
    text.split_at(name.len())
}

/// The moves of a word such as `f5d6`.
fn squares(word: &str) -> Option<Vec<Move>> {
    (0..word.len()).step_by(2).map(|at| word.get(at..at + 2)?.parse().ok()).collect()
}

fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// [`letters`] without the [`FILLERS`].
fn gist(name: &str) -> String {
    FILLERS.iter().fold(letters(name), |name, filler| name.replace(filler, ""))
}
