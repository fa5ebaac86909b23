//! A whole game under any of the rules.

use super::{IllegalMove, Move, Position};

/// A start position and the legal moves played from it, passes included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    start: Position,
    /// Each move with the position that it leads to.
    plies: Vec<(Move, Position)>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { start, plies: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.plies.last().map_or(self.start, |&(_, after)| after)
    }

    /// The moves played, passes included.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.plies.iter().map(|&(turn, _)| turn)
    }

    /// Plays `turn`, after the pass if one is forced and was left out. On an error nothing changes.
    pub fn follow(&mut self, turn: Move) -> Result<(), IllegalMove> {
        let passed = self.position().play(Move::Pass).ok().filter(|_| turn != Move::Pass);
        let after = passed.unwrap_or(self.position()).play(turn)?;
        self.plies.extend(passed.map(|passed| (Move::Pass, passed)));
        self.plies.push((turn, after));
        Ok(())
    }

    /// The game as it stood after `plies` moves and passes.
    pub fn up_to(&self, plies: usize) -> Self {
        Self { start: self.start, plies: self.plies.iter().take(plies).copied().collect() }
    }

    /// The same game in the standard game's type, if its rules are Othello's.
    pub fn othello(&self) -> Option<crate::Game> {
        let mut game = crate::Game::from_position(self.start.othello()?);
        self.moves().try_for_each(|turn| game.play(turn.othello()?).ok())?;
        Some(game)
    }
}

impl From<&crate::Game> for Game {
    fn from(game: &crate::Game) -> Self {
        let plies = game.moves().iter().zip(&game.positions()[1..]);
        let plies = plies.map(|(&turn, &after)| (turn.into(), after.into())).collect();
        Self { start: game.start().into(), plies }
    }
}
