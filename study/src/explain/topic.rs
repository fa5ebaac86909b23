//! What an explanation can speak of, and which of two moves each topic favours.

use outflank_engine::SquareSet;

use super::geometry::{CORNERS, is_x_square};
use super::{Explanation, Sides};

// Rules of thumb, in discs. They only put the facts in order: no score comes from them.
const CORNER: f64 = 5.0;
const X_SQUARE: f64 = -5.0;
const C_SQUARE: f64 = -1.5;
const STABLE_DISC: f64 = 0.4;
const REPLY: f64 = -1.2;
const OWN_MOVE: f64 = 0.6;
const SPARE_MOVE: f64 = 0.7;
const FRONTIER_DISC: f64 = -0.4;
const LAST_MOVE: f64 = 1.5;
const ODD_REGION: f64 = 0.75;
/// What happens later in a line is less the move's own doing.
const LATER: f64 = 0.4;

/// In a region of more squares than this, nobody counts on its parity.
pub(super) const SMALL_REGION: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    KindOfSquare,
    Offer,
    Stability,
    LaterCorners,
    LaterStability,
    Mobility,
    LaterMobility,
    Spending,
    Keeping,
    Frontier,
    Region,
    LastMove,
}

impl Topic {
    pub(super) const ALL: [Self; 12] = [
        Self::KindOfSquare,
        Self::Offer,
        Self::Stability,
        Self::LaterCorners,
        Self::LaterStability,
        Self::Mobility,
        Self::LaterMobility,
        Self::Spending,
        Self::Keeping,
        Self::Frontier,
        Self::Region,
        Self::LastMove,
    ];

    /// How good the move looks to someone who thinks of nothing else.
    pub(super) fn merit(self, facts: &Explanation) -> f64 {
        let count = |squares: SquareSet| squares.len() as f64;
        let lead = |sides: Sides<SquareSet>| count(sides.mover) - count(sides.opponent);
        let sign = |is_good: bool| if is_good { 1.0 } else { -1.0 };
        let Explanation { before, after, later, .. } = facts;
        match self {
            Self::KindOfSquare => match facts.beside_corner {
                _ if CORNERS.contains(facts.square) => CORNER,
                Some(corner) if is_x_square(facts.square, corner) => X_SQUARE,
                Some(_) => C_SQUARE,
                None => 0.0,
            },
            Self::Offer => -CORNER * count(facts.corners_offered()),
            Self::Stability => STABLE_DISC * count(after.stable.mover - before.stable.mover),
            Self::LaterCorners => LATER * CORNER * lead(later.corners),
            Self::LaterStability => LATER * STABLE_DISC * lead(later.stable),
            Self::Mobility => {
                REPLY * count(after.moves.opponent) + OWN_MOVE * count(after.moves.mover)
            }
            Self::LaterMobility => LATER * OWN_MOVE * lead(later.moves),
            Self::Spending => -SPARE_MOVE * f64::from(facts.spends_spare_move),
            Self::Keeping => SPARE_MOVE * count(facts.spare_moves),
            Self::Frontier => FRONTIER_DISC * lead(after.frontier),
            Self::Region => match facts.region.len() {
                size @ ..=SMALL_REGION => ODD_REGION * sign(size % 2 == 1),
                _ => 0.0,
            },
            Self::LastMove => {
                facts.last_to_move.map_or(0.0, |it| LAST_MOVE * sign(it == facts.side))
            }
        }
    }
}
