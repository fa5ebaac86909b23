//! Random openings that leave the game level, as in the XOT way of playing.

use outflank_engine::{Game, Limits, Position};
use outflank_records::Record;

use crate::{Error, Player, Rules};

const PLIES: usize = 8;
/// An even depth gives the sides equally many moves.
const BALANCE_DEPTH: u32 = 10;
const MAX_LEAD_DISCS: f64 = 2.0;

impl<P: Rules> Player<P> {
    /// Eight random moves after which neither side leads by more than two discs, in a record that
    /// says that they were imposed. `None` unless `start` is Othello's, plain or mirrored.
    pub fn balanced_opening(&mut self, start: P) -> Result<Option<Record>, Error> {
        let is_even = |start: &Position| [Position::START, Position::MIRRORED].contains(start);
        let Some(start) = start.othello().filter(is_even) else { return Ok(None) };
        loop {
            let Some(game) = self.random_game(start) else { continue };
            let limits = Limits::new().depth(BALANCE_DEPTH);
            if self.query(game.position().into(), limits).wait()?.score.discs().abs()
                <= MAX_LEAD_DISCS
            {
                let mut record = Record::new(game);
                record.tags.push(("Variant".into(), "XOT".into()));
                return Ok(Some(record));
            }
        }
    }

    /// `None` if a side has to pass on the way.
    fn random_game(&mut self, start: Position) -> Option<Game> {
        let mut game = Game::from_position(start);
        for _ in 0..PLIES {
            let square = self.random.choose(game.position().board().moves().into_iter())?;
            game.play(square.into()).ok()?;
        }
        Some(game).filter(|game| !game.position().board().must_pass())
    }
}
