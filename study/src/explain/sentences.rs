//! An explanation in English.

use outflank_engine::{Color, SquareSet};

use super::comparison::Comparison;
use super::geometry::{CORNERS, kind_of_square};
use super::topic::{SMALL_REGION, Topic};
use super::{Explanation, HORIZON_PLIES, Rival, Sides};
use crate::sentence::{Sentence, counted, sentence};

impl Explanation {
    /// The facts that are worth saying about this move. A wipe-out needs no other.
    ///
    /// [Beside a rival](Self::beside) they are the few that account for the gap between the two
    /// scores, the most important first. Otherwise corners come first and parity last.
    pub fn sentences(&self) -> Vec<Sentence> {
        match (self.wipe_out, self.rival.as_deref()) {
            (Some(winner), _) => vec![self.wiping_out(winner)],
            (None, Some(Rival { facts, is_better: true })) => {
                Comparison { worse: self, better: facts }.against_the_worse()
            }
            (None, Some(Rival { facts, is_better: false })) => {
                Comparison { worse: facts, better: self }.for_the_better()
            }
            (None, None) => self.every_fact(),
        }
    }

    fn every_fact(&self) -> Vec<Sentence> {
        let sentences = [
            self.kind_of_square(),
            self.offer(),
            self.stability(),
            self.along_the_line(),
            Some(self.mobility()),
            joined([self.spending(), self.keeping()], " "),
            Some(self.flipping()),
            joined([self.region(), self.last_move()], " "),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// What there is to say on `topic`, unless that is a count, which only a comparison gives.
    pub(super) fn fact(&self, topic: Topic) -> Option<Sentence> {
        match topic {
            Topic::KindOfSquare => self.kind_of_square(),
            Topic::Offer => self.offer(),
            Topic::Spending => self.spending(),
            Topic::Region => self.region(),
            Topic::LastMove => self.last_move(),
            _ => None,
        }
    }

    fn wiping_out(&self, winner: Color) -> Sentence {
        let (loser, sequel) = (winner.other(), &self.sequel);
        let when = match Sentence::join(sequel.iter().copied(), " ") {
            None => return sentence!("Ends the game with a wipe-out: # has no disc left.", loser),
            Some(moves) if sequel.len() < HORIZON_PLIES => moves,
            Some(_) => counted(sequel.len(), "more turn"),
        };
        let verb = if winner == self.side { "Leads to" } else { "Allows" };
        sentence!("# a wipe-out: after #, # has no disc left.", verb, when, loser)
    }

    fn kind_of_square(&self) -> Option<Sentence> {
        if CORNERS.contains(self.square) {
            return Some(sentence!("Takes the corner #.", self.square));
        }
        let corner = self.beside_corner?;
        let kind = kind_of_square(self.square, corner);
        Some(sentence!("Plays the # next to the empty corner #.", kind, corner))
    }

    fn offer(&self) -> Option<Sentence> {
        let (offered, opponent) = (self.corners_offered(), self.side.other());
        (!offered.is_empty()).then(|| sentence!("Lets # take #.", opponent, corners(offered)))
    }

    fn stability(&self) -> Option<Sentence> {
        let gain = self.after.stable.mover - self.before.stable.mover;
        (!gain.is_empty()).then(|| sentence!("Gains #.", how_many(gain, "stable disc")))
    }

    fn along_the_line(&self) -> Option<Sentence> {
        let (now, later) = (self.after, self.later);
        let (corners_won, stable_won) =
            (gains(now.corners, later.corners), gains(now.stable, later.stable));
        let clause = |side: Color, taken: SquareSet, stable: SquareSet| {
            let parts = [
                (!stable.is_empty()).then(|| how_many(stable, "stable disc")),
                (!taken.is_empty()).then(|| corners(taken)),
            ];
            joined(parts, " and ").map(|gains| sentence!("# gains #", side, gains))
        };
        let clauses = [
            clause(self.side, corners_won.mover, stable_won.mover),
            clause(self.side.other(), corners_won.opponent, stable_won.opponent),
        ];
        let span = counted(self.later_plies - 1, "more turn");
        joined(clauses, "; ").map(|clauses| sentence!("In # of best play, #.", span, clauses))
    }

    fn mobility(&self) -> Sentence {
        let (before, after) = (self.before.moves, self.after.moves);
        let (side, opponent) = (self.side, self.side.other());
        match (after.opponent.len(), after.mover.len()) {
            (0, 0) => sentence!("Ends the game."),
            (0, own) => {
                sentence!("Makes # pass, and leaves # #.", opponent, side, counted(own, "move"))
            }
            (_, own) => sentence!(
                "Leaves # # (from #) and # # (from #).",
                opponent,
                how_many(after.opponent, "move"),
                before.opponent.len(),
                side,
                own,
                before.mover.len()
            ),
        }
    }

    fn spending(&self) -> Option<Sentence> {
        self.spends_spare_move.then(|| sentence!("Uses up a move that could have waited."))
    }

    fn keeping(&self) -> Option<Sentence> {
        let (side, kept) = (self.side, self.spare_moves);
        (!kept.is_empty()).then(|| sentence!("Keeps #, which only # can play.", kept, side))
    }

    fn flipping(&self) -> Sentence {
        let (flips, frontier) = (how_many(self.flips, "disc"), self.after.frontier);
        if (frontier.mover | frontier.opponent).is_empty() {
            return sentence!("Flips #.", flips);
        }
        let exposed = match (self.flips & frontier.mover).len() {
            0 => sentence!("none on the frontier (a quiet move)"),
            exposed => sentence!("# on the frontier", exposed),
        };
        sentence!(
            "Flips #, #. Frontier: # #, # #.",
            flips,
            exposed,
            self.side,
            frontier.mover.len(),
            self.side.other(),
            frontier.opponent.len()
        )
    }

    fn region(&self) -> Option<Sentence> {
        match self.region.len() {
            1 => Some(sentence!("Fills the last square of its region.")),
            size @ ..=SMALL_REGION => {
                let parity = if size % 2 == 1 { "odd" } else { "even" };
                Some(sentence!(
                    "Plays into an # region of #.",
                    parity,
                    how_many(self.region, "square")
                ))
            }
            _ => None,
        }
    }

    fn last_move(&self) -> Option<Sentence> {
        let last = self.last_to_move.filter(|_| self.later_plies > 1)?;
        Some(sentence!("# gets the last move.", last))
    }
}

fn gains(from: Sides<SquareSet>, to: Sides<SquareSet>) -> Sides<SquareSet> {
    Sides { mover: to.mover - from.mover, opponent: to.opponent - from.opponent }
}

fn joined(parts: [Option<Sentence>; 2], separator: &str) -> Option<Sentence> {
    Sentence::join(parts.into_iter().flatten(), separator)
}

/// How many `squares` there are, in words that are about them.
pub(super) fn how_many(squares: SquareSet, noun: &str) -> Sentence {
    counted(squares.len(), noun).about(squares)
}

pub(super) fn corners(squares: SquareSet) -> Sentence {
    sentence!("the corner# #", if squares.len() == 1 { "" } else { "s" }, squares)
}
