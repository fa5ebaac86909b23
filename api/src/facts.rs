//! What a move does.

use outflank_engine::SquareSet;
use outflank_study::{Explanation, Features, Sides};
use serde::Serialize;
use ts_rs::TS;

use crate::values::{Move, Side};

/// What a move does, in the terms that players are taught.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Facts {
    /// The sentences. The other fields hold every fact, whichever move it favours.
    pub text: Vec<String>,
    /// For each sentence, the squares that it speaks of.
    pub squares: Vec<Vec<Move>>,
    /// The discs that the move turns.
    pub flips: usize,
    /// The empty corner next to the move.
    pub beside_corner: Option<Move>,
    /// The corners that the opponent can take now and could not before.
    pub corners_offered: Vec<Move>,
    /// The counts before the move.
    pub before: Counts,
    /// The counts after it.
    pub after: Counts,
    /// The counts after the first `later_plies` of the line.
    pub later: Counts,
    /// At most 8, the move itself and passes included.
    pub later_plies: usize,
    /// The moves that only the mover can play, and can save for later.
    pub spare_moves: Vec<Move>,
    /// Whether the move was one of those.
    pub spends_spare_move: bool,
    /// The empty squares in the move's region, its own included.
    pub region: usize,
    /// Who places the last disc, if the line runs to the end of the game.
    pub last_to_move: Option<Side>,
}

/// What a player would count on one board, each for the mover and then the opponent.
#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Counts {
    /// The corners held.
    pub corners: [usize; 2],
    /// The discs that can never be flipped.
    pub stable: [usize; 2],
    /// The legal moves.
    pub moves: [usize; 2],
    /// The discs next to an empty square.
    pub frontier: [usize; 2],
}

impl From<Explanation> for Facts {
    fn from(facts: Explanation) -> Self {
        let sentences = facts.sentences();
        Self {
            text: sentences.iter().map(ToString::to_string).collect(),
            squares: sentences.iter().map(|sentence| Move::squares(sentence.squares())).collect(),
            flips: facts.flips.len(),
            beside_corner: facts
                .beside_corner
                .map(|corner| Move::of(outflank_engine::Move::Place(corner))),
            corners_offered: Move::squares(facts.corners_offered()),
            before: facts.before.into(),
            after: facts.after.into(),
            later: facts.later.into(),
            later_plies: facts.later_plies,
            spare_moves: Move::squares(facts.spare_moves),
            spends_spare_move: facts.spends_spare_move,
            region: facts.region.len(),
            last_to_move: facts.last_to_move.map(Side::from),
        }
    }
}

impl From<Features> for Counts {
    fn from(Features { corners, stable, moves, frontier }: Features) -> Self {
        let count = |sides: Sides<SquareSet>| [sides.mover.len(), sides.opponent.len()];
        let [corners, stable, moves, frontier] = [corners, stable, moves, frontier].map(count);
        Self { corners, stable, moves, frontier }
    }
}
