//! One move of a review, and how it is judged.

use outflank_engine::{Color, Line, Position, Score, ScoreKind};

use crate::Explanation;

/// The discs lost from which a move gets each grade.
pub(crate) const INACCURACY: f64 = 2.0;
pub(crate) const MISTAKE: f64 = 6.0;
pub(super) const BLUNDER: f64 = 12.0;
/// An estimate closer to zero than this many discs does not say who is winning.
const LEVEL: f64 = 2.0;

/// A move beside the best one. Scores are for the side that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewedMove {
    /// Its place among the discs that the game placed, from 1.
    pub number: usize,
    /// The moves before it, passes included.
    pub ply: usize,
    /// The position before it.
    pub position: Position,
    /// The move, and the best play after it.
    pub played: Line,
    /// The best move, which is the played one unless another scores more.
    pub best: Line,
    /// How far the loss can be trusted. It is exact only if both scores are proved.
    pub kind: ScoreKind,
}

impl ReviewedMove {
    /// Who made the move.
    pub fn side(&self) -> Color {
        self.position.side_to_move()
    }

    /// The discs that it lost, from 0 to 128.
    pub fn loss(&self) -> f64 {
        self.best.score.discs() - self.played.score.discs()
    }

    /// How bad it was. A proved change of the outcome is at least a mistake, however few the discs.
    pub fn grade(&self) -> Grade {
        match self.loss() {
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            _ if self.is_proved_miss() => Grade::Mistake,
            INACCURACY.. => Grade::Inaccuracy,
            0.0 => Grade::Best,
            _ => Grade::Good,
        }
    }

    /// Whether it is bad enough to get a [mark](Grade::mark).
    pub fn is_marked(&self) -> bool {
        self.grade() >= Grade::Inaccuracy
    }

    /// The part of the game that it belongs to.
    pub fn phase(&self) -> Phase {
        match self.position.board().empties() {
            41.. => Phase::Opening,
            21.. => Phase::Midgame,
            _ => Phase::Endgame,
        }
    }

    /// What the played move does and what the best one does, each [beside](Explanation::beside)
    /// the other.
    pub fn explanations(&self) -> [Option<Explanation>; 2] {
        let Self { position, played, best, .. } = self;
        [Explanation::beside(*position, played, best), Explanation::beside(*position, best, played)]
    }

    /// Whether it is proved to turn a win or a draw into less.
    pub fn is_proved_miss(&self) -> bool {
        self.kind == ScoreKind::Exact && self.changes_outcome()
    }

    /// Whether it turned a win into less, or a level game into a lost one.
    pub(super) fn changes_outcome(&self) -> bool {
        let (before, after) = (self.best.score, self.played.score);
        match self.kind {
            ScoreKind::Midgame => {
                let (before, after) = (before.discs(), after.discs());
                let gives_up_a_lead = before >= LEVEL && after < 0.0;
                let falls_behind = before > -LEVEL && after <= -LEVEL;
                (gives_up_a_lead || falls_behind) && self.loss() >= INACCURACY
            }
            _ => before.cmp(&Score::ZERO) != after.cmp(&Score::ZERO),
        }
    }
}

/// A judgement of a move, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    /// It loses nothing.
    Best,
    /// It loses less than 2 discs.
    Good,
    /// It loses 2 discs or more.
    Inaccuracy,
    /// It loses 6 discs or more, or is proved to change the outcome.
    Mistake,
    /// It loses 12 discs or more.
    Blunder,
}

impl Grade {
    /// `best`, `good`, `inaccuracy`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What an annotator puts after the move: nothing, `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Best | Self::Good => "",
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

/// A third of the game, told by the empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// Moves 1 to 20 of a standard game.
    Opening,
    /// Moves 21 to 40.
    Midgame,
    /// Moves 41 to 60.
    Endgame,
}

impl Phase {
    /// The phases in order.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Midgame, Self::Endgame];

    /// `opening`, `midgame` or `endgame`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
