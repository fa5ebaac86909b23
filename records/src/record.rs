//! A game with what was written down about it.

use std::time::Duration;

use outflank_engine::{Color, Game, IllegalMove, Move, TimeControl};

use crate::{ParseError, escape, tag, time};

/// A game with its players, clocks, notes and result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The start position and the moves.
    pub game: Game,
    /// A note for each of [`Game::moves`], passes included. Missing ones count as blank.
    pub notes: Vec<Note>,
    /// Who played Black.
    pub black: Side,
    /// Who played White.
    pub white: Side,
    /// The stated result, if there is one.
    pub result: Option<Outcome>,
    /// Everything else, in order. Whatever the source, what GGF has a key for is under that key:
    /// `PC` (place), `DT` (date), `RB` and `RW` (ratings), `KM` (komi). The rest is under its PGN
    /// name, such as `Event`, `Round` or `Variant`.
    pub tags: Vec<(String, String)>,
    /// Whether the source named no start, and only the first move showed that it was mirrored.
    pub read_as_mirrored: bool,
}

impl Record {
    /// A record of `game` and nothing else.
    pub fn new(game: Game) -> Self {
        Self { notes: vec![Note::default(); game.moves().len()], game, ..Self::default() }
    }

    /// The player of `color`.
    pub fn side(&self, color: Color) -> &Side {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    /// [`side`](Self::side), to be changed.
    pub fn side_mut(&mut self, color: Color) -> &mut Side {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.white,
        }
    }

    /// The value of the first of [`tags`](Self::tags) with this key.
    pub fn tag(&self, key: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Whether the variant, event or place says XOT, so that the first eight moves were imposed.
    pub fn is_xot(&self) -> bool {
        let texts = [tag::VARIANT, tag::EVENT, tag::PLACE].map(|key| self.tag(key));
        let words = texts.into_iter().flatten();
        let mut words = words.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        words.any(|word| word.eq_ignore_ascii_case("xot"))
    }

    /// How many moves at the start the players did not choose: 8 in an XOT game, and otherwise 0.
    pub fn imposed_moves(&self) -> usize {
        if self.is_xot() { 8 } else { 0 }
    }

    /// The stated result, or else the board's if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result.or_else(|| self.replayed_outcome())
    }

    /// Plays `turn` with its note, after a pass if one is forced and `turn` is not that pass.
    /// On an error the record is unchanged.
    pub fn play(&mut self, turn: Move, note: Note) -> Result<(), IllegalMove> {
        self.game.follow(turn)?;
        self.note_last_move(note);
        Ok(())
    }

    /// Each move with who made it and its note.
    pub fn turns(&self) -> impl Iterator<Item = (Color, Move, Note)> {
        self.game.moves().iter().enumerate().map(|(ply, &turn)| {
            let note = self.notes.get(ply).copied().unwrap_or_default();
            (self.game.positions()[ply].side_to_move(), turn, note)
        })
    }

    /// The clock, if both sides have the same one.
    pub(crate) fn shared_time_control(&self) -> Option<TimeControl> {
        self.black.time_control.filter(|_| self.black.time_control == self.white.time_control)
    }

    pub(crate) fn share_time_control(&mut self, control: Option<TimeControl>) {
        (self.black.time_control, self.white.time_control) = (control, control);
    }

    /// Adds a tag unless it is blank or already there.
    pub(crate) fn add_tag(&mut self, key: &str, value: &str) {
        // Far more than any game has. It keeps the look-up short in a damaged one.
        const MAX_TAGS: usize = 1000;
        if !value.trim().is_empty() && self.tags.len() < MAX_TAGS && self.tag(key).is_none() {
            self.tags.push((key.to_string(), value.to_string()));
        }
    }

    /// Makes the names and tags safe to show.
    pub(crate) fn defuse(&mut self) {
        let tags = self.tags.iter_mut().map(|(_, value)| value);
        tags.chain([&mut self.black.name, &mut self.white.name]).for_each(escape::defuse);
    }

    /// Anti-Othello has the same moves, so only its name shows that its scores would be wrong.
    pub(crate) fn check_variant(&self) -> Result<(), ParseError> {
        match self.tag(tag::VARIANT).is_some_and(|name| name.to_lowercase().starts_with("anti")) {
            true => Err(ParseError::unsupported("the game is anti-Othello")),
            false => Ok(()),
        }
    }

    /// [`play`](Self::play) for a format that says whose move it is.
    pub(crate) fn play_as(
        &mut self,
        color: Color,
        turn: Move,
        note: Note,
    ) -> Result<(), ParseError> {
        let before = self.game.moves().len();
        play_as(&mut self.game, color, turn)?;
        if self.game.moves().len() > before {
            self.note_last_move(note);
        }
        Ok(())
    }

    fn note_last_move(&mut self, note: Note) {
        self.notes.resize(self.game.moves().len() - 1, Note::default());
        self.notes.push(note);
    }

    pub(crate) fn replayed_outcome(&self) -> Option<Outcome> {
        let end = Some(self.game.position()).filter(|end| end.board().is_over())?;
        let komi = self.tag(tag::KOMI).and_then(time::decimal).filter(|komi| komi.abs() <= 64.0);
        let margin = f64::from(end.final_score(Color::Black)) - komi.unwrap_or(0.0);
        Some(Outcome::new((margin * 1000.0).round() / 1000.0, Ending::Played))
    }
}

/// Plays a move that is said to be `color`'s, after a pass if one is forced and was left out.
pub(crate) fn play_as(game: &mut Game, color: Color, turn: Move) -> Result<(), ParseError> {
    let position = game.position();
    let mover = match turn {
        // Some programs close a game with a pass by each side.
        Move::Pass if position.board().is_over() => return Ok(()),
        Move::Pass => position.side_to_move(),
        Move::Place(_) => position.after_forced_pass().side_to_move(),
    };
    if mover != color && !position.board().is_over() {
        let why = format_args!("{color} plays {turn}, but {mover} is to move");
        return Err(ParseError::at_move(game, why));
    }
    game.follow(turn).map_err(|why| ParseError::at_move(game, why))
}

/// One of the players in a [`Record`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// Empty if unknown.
    pub name: String,
    /// `None` in an untimed game.
    pub time_control: Option<TimeControl>,
    /// GGF's extension. It is not spare time: it only limits the margin of a loss on time.
    pub extension: Option<Duration>,
}

/// What was written down beside a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Note {
    /// The mover's estimate, in discs for the mover.
    pub eval: Option<f64>,
    /// The time that the move took.
    pub time: Option<Duration>,
}

impl Note {
    /// A note with this estimate and time.
    pub const fn new(eval: Option<f64>, time: Option<Duration>) -> Self {
        Self { eval, time }
    }
}

/// The stated result of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// Black's discs minus White's, net of any komi.
    pub margin: f64,
    /// Unless this is [`Ending::Played`], the margin need not match the board.
    pub ending: Ending,
}

impl Outcome {
    /// A result of `margin` discs for Black.
    pub const fn new(margin: f64, ending: Ending) -> Self {
        Self { margin, ending }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was played out.
    Played,
    /// The loser resigned or forfeited.
    Resigned,
    /// The loser ran out of time.
    Timeout,
    /// The players agreed on the score.
    Agreed,
}
