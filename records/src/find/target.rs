//! A position to look for in games.

use outflank_engine::{Board, Game, Move, Position, Symmetry};

/// A position in its eight forms.
#[derive(Clone, Debug)]
pub struct Target {
    position: Position,
    /// In the order of [`Symmetry::ALL`], so a game that needs no turning is not turned.
    forms: [Board; 8],
}

/// Where a game reaches a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The game's moves up to there, passes included.
    pub ply: usize,
    /// What was played there, as it lies on the target's board. `None` if the game stops.
    pub next: Option<Move>,
    /// What lays the game on the target's board.
    pub symmetry: Symmetry,
}

impl Target {
    /// The target for `position`.
    pub fn new(position: Position) -> Self {
        let forms = Symmetry::ALL.map(|symmetry| position.board().transformed(symmetry));
        Self { position, forms }
    }

    /// The position as it was given.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Where `game` reaches the position, with the same side to move.
    pub fn find(&self, game: &Game) -> Option<Visit> {
        let empties = self.position.board().empties();
        let positions = game.positions();
        // Each move fills a square, so only the positions around one pass can match.
        let first = positions.partition_point(|at| at.board().empties() > empties);
        (first..positions.len()).take(2).find_map(|ply| match game.moves().get(ply) {
            Some(&next) => {
                let symmetry = self.symmetry_to(positions[ply])?.inverse();
                Some(Visit { ply, next: Some(symmetry.turn(next)), symmetry })
            }
            // A record may stop short of a forced pass.
            None => [positions[ply], positions[ply].after_forced_pass()]
                .into_iter()
                .find_map(|last| self.symmetry_to(last))
                .map(|way| Visit { ply, next: None, symmetry: way.inverse() }),
        })
    }

    fn symmetry_to(&self, position: Position) -> Option<Symmetry> {
        let form = self.forms.iter().position(|&form| form == position.board())?;
        (position.side_to_move() == self.position.side_to_move()).then_some(Symmetry::ALL[form])
    }
}
