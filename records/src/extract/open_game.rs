//! Lines of moves. A file may hold one game a line or one game over many lines, and only the
//! rules can tell which.

use outflank_engine::Color;

use crate::ParseError;
use crate::extract::scan::{Lead, Moves, Numbering};
use crate::formats::replay::{Replay, Start};
use crate::formats::transcript;

/// A game that the next line may go on with.
pub(super) struct OpenGame {
    pub(super) game: Replay,
    pub(super) numbering: Option<Numbering>,
    pub(super) spans_lines: bool,
    /// Whether a blank line or a label has followed the last move.
    pub(super) is_set_off: bool,
    /// The first line of text since the last move, in quotes.
    pub(super) interruption: Option<String>,
    /// Whether it is labelled as an opening, which a whole game may follow.
    pub(super) is_opening: bool,
    /// Whether its last line named the side that moved, as in `Black: f5`.
    pub(super) names_movers: bool,
    /// Whether `+` and `-` mark the sides, so that a dash before a later line is no bullet.
    pub(super) is_signed: bool,
}

/// What a line of moves means after an [`OpenGame`].
pub(super) enum Sequel {
    /// It goes on with that game.
    Same(Result<Replay, ParseError>),
    /// It stands alone.
    New(Result<Replay, ParseError>),
}

impl OpenGame {
    pub(super) fn new(game: Replay) -> Self {
        Self {
            game,
            numbering: None,
            spans_lines: false,
            is_set_off: false,
            interruption: None,
            is_opening: false,
            names_movers: false,
            is_signed: false,
        }
    }

    /// Whether a line as short as `moves` can only be this game's next, with a slip in it.
    pub(super) fn expects(&self, moves: &Moves) -> bool {
        let is_next = self.game.plies() == 1 || (self.game.plies() == 2 && moves.number == Some(2));
        !self.is_set_off && self.interruption.is_none() && (self.spans_lines || is_next)
    }

    /// `prose` is any text before the moves, in quotes. A new game would be played from `start`.
    pub(super) fn sequel(&self, moves: &Moves, prose: Option<String>, start: Start) -> Sequel {
        let attempt = |mut game: Replay| {
            let before = game.plies();
            let signs =
                transcript::signs(if self.is_signed { &moves.text } else { "" }).enumerate();
            let signs: Vec<_> = signs.filter_map(|(at, sign)| Some((at, sign?))).collect();
            let result = moves.play_on(&mut game).and_then(|()| game.check_movers(before, &signs));
            (game.plies() - before, result.map(|()| game))
        };
        let (same_reach, same) = attempt(self.game.clone());
        // No game starts with a move of White's.
        if moves.is_doubtful || moves.movers.first() == Some(&(0, Color::White)) {
            return Sequel::Same(same);
        }
        let is_apart =
            self.is_set_off || self.interruption.is_some() || moves.lead != Lead::Nothing;
        // The first moves of one start are the replies of its mirror image, so a change of start
        // or of rules needs more evidence than a legal move.
        let may_differ =
            moves.number == Some(1) || (same.is_err() && (is_apart || !self.spans_lines));
        let fresh = Replay::suiting(&moves.text, start);
        let (new_reach, new) = match may_differ || fresh.is_like(&self.game) {
            true => attempt(fresh),
            false => (0, Err(ParseError::new("these moves do not go on with the game above"))),
        };
        let is_in_column = self.spans_lines && !self.is_set_off && new_reach < 2;
        if let Some(text) = self.interruption.clone().or(prose)
            && (same.is_ok() && moves.number.is_none() && (new.is_err() || is_in_column))
        {
            return Sequel::Same(Err(self.game.error(format!(
                "{text} could be a slip in the game, or a remark on it: correct it, or put it in {{}}"
            ))));
        }
        match (same.is_ok(), new.is_ok(), moves.number) {
            (true, false, _) | (true, true, Some(2..)) => Sequel::Same(same),
            (false, true, None) | (_, _, Some(1)) => Sequel::New(new),
            (false, _, Some(_)) if self.spans_lines || new.is_err() => Sequel::Same(same),
            (false, false, _) if same_reach > new_reach => Sequel::Same(same),
            (false, false, _) if self.spans_lines && new_reach == 0 => Sequel::Same(same),
            (false, false, _) if self.has_slip_at(same_reach, moves) => Sequel::Same(same),
            (false, _, _) => Sequel::New(new),
            (true, true, _) if is_apart => Sequel::New(new),
            (true, true, _) if self.spans_lines => Sequel::Same(same),
            (true, true, _) => Sequel::New(Err(ParseError::new(
                "these moves could start a game or go on with the one above: \
                 put a blank line between games, or each game on one line",
            ))),
        }
    }

    /// Whether `moves` would go on with the game if only the one after `plies` were another.
    fn has_slip_at(&self, plies: usize, moves: &Moves) -> bool {
        let mut game = self.game.clone();
        let Err(error) = game.extend(&moves.text) else { return false };
        let rest = moves.text.get(error.offset() + "f5".len()..).unwrap_or_default();
        moves.squares > plies + 2
            && game
                .legal_moves()
                .iter()
                .any(|turn| game.clone().extend(&format!("{turn} {rest}")).is_ok())
    }
}
