//! A start position and the legal moves played from it.

use super::{IllegalMove, Move, Position};

/// A start position and the moves played from it, passes included. Every move is legal.
///
/// ```
/// use outflank_engine::{Game, Position};
///
/// let mut game = Game::new();
/// game.play("f5".parse().unwrap()).unwrap();
/// assert!(game.play("a1".parse().unwrap()).is_err());
/// game.undo();
/// assert_eq!(game.position(), Position::START);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// One longer than `moves`.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game at the standard start.
    pub fn new() -> Self {
        Self::from_position(Position::START)
    }

    /// A game that starts from `start`.
    pub fn from_position(start: Position) -> Self {
        // Room for a whole game with a few passes, since a base is read one game after another.
        let plies = start.board().empties() as usize + 4;
        let mut positions = Vec::with_capacity(plies + 1);
        positions.push(start);
        Self { positions, moves: Vec::with_capacity(plies) }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The position before each move, then the last position.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays `turn` for the side to move. On an error the game is unchanged.
    pub fn play(&mut self, turn: Move) -> Result<(), IllegalMove> {
        self.positions.push(self.position().play(turn)?);
        self.moves.push(turn);
        Ok(())
    }

    /// Plays a move as records give it: a forced pass may be stated or left out. On an error the
    /// game is unchanged.
    pub fn follow(&mut self, turn: Move) -> Result<(), IllegalMove> {
        // Passes are rare, so the move is tried before one is looked for.
        match self.play(turn) {
            Err(_) if self.position().board().must_pass() => {
                self.position().after_forced_pass().play(turn)?;
                self.play(Move::Pass)?;
                self.play(turn)
            }
            played => played,
        }
    }

    /// Takes back the last move or pass, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let turn = self.moves.pop()?;
        self.positions.pop();
        Some(turn)
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Position> for Game {
    fn from(start: Position) -> Self {
        Self::from_position(start)
    }
}
