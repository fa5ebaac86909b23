//! Whose turn it is on a board: what the text states, and when a board that states none is refused.

use outflank_engine::{Color, Position};

use super::{Label, words};
use crate::ParseError;
use crate::error::quoted;
use crate::extract::Context;
use crate::formats::board::Layout;
use crate::options::Symbol;

/// What a text says of the turn.
#[derive(Clone, Default)]
pub(crate) struct Turn {
    stated: Option<(Color, Strength)>,
    /// Whether it names both sides as the one to move.
    is_contradictory: bool,
    /// The side as a number, unless two differ. It means something only on a board of numbers.
    number: Option<Option<i16>>,
    /// Text that could be about the turn, and is in no known form.
    doubt: Option<String>,
    /// Whether the only such text is in a script whose words are not known.
    is_only_foreign: bool,
    pub(super) is_for_every_board: bool,
}

/// How far a stated side binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// It is in a comment or a heading, and yields to anything that the board itself says.
    Fallback,
    /// It is a colour and nothing more, and yields to a full statement.
    Bare,
    /// It is a board's side to move. Beside a game it may be the writer's colour.
    BoardsOnly,
    Always,
}

impl Turn {
    pub(crate) fn side(&self) -> Option<Color> {
        self.stated.map(|(color, _)| color)
    }

    pub(super) fn side_if(&self, least: Strength) -> Option<Color> {
        self.stated.filter(|&(_, strength)| strength >= least).map(|(color, _)| color)
    }

    /// Whether it has a word about the sides or the turn that was not understood.
    pub(crate) fn has_unknown_words(&self) -> bool {
        self.doubt.is_some() && !self.is_only_foreign
    }

    /// Whether words that were not understood could say which of these players had Black.
    pub(super) fn may_give_colors(&self, players: [&str; 2]) -> bool {
        let names = players.map(words::split).concat();
        let mut words = self.doubt.iter().flat_map(|text| words::split(text));
        let is_about_order = |word: &str| {
            self.has_unknown_words()
                && (word.starts_with("colo")
                    || word == "sides"
                    || (word.len() > 1 && names.iter().any(|name| name == word)))
        };
        self.side_if(Strength::Always).is_none() && self.stated.is_some()
            || words.any(|word| words::side(&word).is_some() || is_about_order(&word))
    }

    pub(super) fn has_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    pub(super) fn state(&mut self, color: Color, strength: Strength) {
        match self.stated {
            Some((known, old)) if known != color && strength.min(old) >= Strength::BoardsOnly => {
                self.is_contradictory = true;
            }
            Some((known, old)) if known != color && strength == old => {
                self.stated = None;
                self.doubt("Black, White");
            }
            Some((_, old)) if old >= strength => {}
            _ => self.stated = Some((color, strength)),
        }
    }

    pub(super) fn state_number(&mut self, number: Option<i16>) {
        self.number = Some(number.filter(|_| self.number.is_none_or(|known| known == number)));
    }

    pub(super) fn doubt(&mut self, text: &str) {
        if !self.has_unknown_words() {
            (self.doubt, self.is_only_foreign) = (Some(text.trim().into()), false);
        }
    }

    pub(super) fn doubt_foreign(&mut self, text: &str) {
        if self.doubt.is_none() {
            (self.doubt, self.is_only_foreign) = (Some(text.trim().into()), true);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        other.stated.into_iter().for_each(|(color, strength)| self.state(color, strength));
        other.number.into_iter().for_each(|number| self.state_number(number));
        match other.doubt {
            Some(text) if other.is_only_foreign => self.doubt_foreign(&text),
            Some(text) => self.doubt(&text),
            None => {}
        }
        self.is_contradictory |= other.is_contradictory;
        self.is_for_every_board |= other.is_for_every_board;
    }

    /// The same from a comment or a description, where a colour alone states nothing.
    pub(super) fn weakened(self) -> Self {
        let stated = self.side_if(Strength::BoardsOnly).filter(|_| !self.is_contradictory);
        let stated = stated.map(|color| (color, Strength::Fallback));
        Self { stated, is_for_every_board: self.is_for_every_board, ..self.as_doubt() }
    }

    /// What it means for a board that it may or may not be about.
    pub(crate) fn as_doubt(&self) -> Self {
        let mut turn = Self {
            doubt: self.doubt.clone(),
            is_only_foreign: self.is_only_foreign,
            ..Self::default()
        };
        if self.side() == Some(Color::White) || self.is_contradictory {
            turn.doubt("White");
        }
        turn
    }

    /// What later boards inherit from a heading such as `White to move in each`.
    pub(crate) fn for_later_boards(&self) -> Option<Self> {
        let color = self.side().filter(|_| self.is_for_every_board)?;
        Some(Self { stated: Some((color, Strength::Fallback)), ..Self::default() })
    }

    /// Refuses a board of a table or JSON that this text around it casts doubt on. Its side came
    /// from its own record, or else `is_assumed`.
    pub(crate) fn check_record(&self, mover: Color, is_assumed: bool) -> Result<(), ParseError> {
        let least = if is_assumed { Strength::Fallback } else { Strength::Bare };
        match (self.side_if(least), &self.doubt) {
            (Some(stated), _) if stated != mover => Err(ParseError::new(format!(
                "the text says {stated} to move, but no column or field of the board does: \
                 add one, or give --side"
            ))),
            (None, Some(text)) if is_assumed => Err(doubtful(text)),
            _ => Ok(()),
        }
    }
}

/// A board with its side to move.
pub(crate) struct Settled {
    pub(crate) position: Position,
    /// Whether nothing but the number of discs and the legal moves gave the side.
    pub(crate) is_assumed: bool,
}

impl Label {
    /// The position that `layout` shows under this label. `implied` is the side that its format, or
    /// the moves written after it, call for.
    pub(crate) fn position(
        &self,
        layout: &Layout,
        implied: Option<Color>,
        context: Context,
    ) -> Result<Settled, ParseError> {
        self.check_legend(layout, context)?;
        let turn = &self.turn;
        if turn.is_contradictory {
            return Err(ParseError::new("the text says both Black to move and White to move"));
        }
        // Under a line such as `Winner`, a colour alone is the side only if the board bears it out.
        let is_sure = |&side: &Color| {
            turn.stated.is_some_and(|(_, strength)| strength != Strength::Bare)
                || !turn.has_unknown_words()
                || layout.side_by_parity() == side
        };
        let stated = turn.side().filter(is_sure);
        let known = (layout.own_side()?.or(stated))
            .or_else(|| layout.marked_side())
            .or_else(|| numbered_side(turn.number??, layout, context))
            .or(context.side)
            .or(implied);
        let side = match (known, &turn.doubt) {
            (Some(side), _) => side,
            (None, Some(text)) => layout.only_mover()?.ok_or_else(|| doubtful(text))?,
            (None, None) => layout.usual_side("write X or O after it, or give --side")?,
        };
        let position = layout.position(side)?;
        if let Some(stated) =
            stated.and(turn.side_if(Strength::Bare)).filter(|&stated| stated != side)
        {
            return Err(wrong_side(stated, side));
        }
        self.check_counts(position)?;
        Ok(Settled { position, is_assumed: known.is_none() })
    }

    fn check_legend(&self, layout: &Layout, context: Context) -> Result<(), ParseError> {
        let is_swapped = self.swaps_symbols || (self.swaps_digits && layout.has_digits());
        Err(ParseError::new(if self.counts_discs_left {
            "this board is of Reversi or Annexation, which only its moves can describe: give those"
        } else if is_swapped && context.symbols.is_none() && layout.only_mover().is_ok() {
            "the legend swaps the sides' usual symbols: give --symbols EMPTY,BLACK,WHITE"
        } else {
            return Ok(());
        }))
    }
}

/// The side whose discs have this number. Programs number the sides in other ways too, so the
/// board must bear it out.
fn numbered_side(number: i16, layout: &Layout, context: Context) -> Option<Color> {
    let symbols = match context.symbols {
        Some(symbols) => [symbols.0[1], symbols.0[2]],
        None => layout.has_digits().then_some([0, 1].map(Symbol::Number))?,
    };
    let side = Color::ALL[symbols.iter().position(|&it| it == Symbol::Number(number))?];
    (layout.side_by_parity() == side || layout.only_mover() == Ok(Some(side))).then_some(side)
}

fn doubtful(text: &str) -> ParseError {
    ParseError::new(format!(
        "{} beside this board could be about the side to move: \
         write \"Black to move\" or \"White to move\", or give --side",
        quoted(text)
    ))
}

pub(super) fn wrong_side(stated: Color, mover: Color) -> ParseError {
    ParseError::new(format!("the text says {stated} to move, but it is {mover}'s turn"))
}
