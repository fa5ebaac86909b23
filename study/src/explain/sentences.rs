//! An explanation in English.

use outflank_engine::{Color, SquareSet};

use super::geometry::{CORNERS, is_x_square};
use super::topic::{SMALL_REGION, Topic};
use super::{Explanation, HORIZON_PLIES, Sides, WipeOut};

impl Explanation {
    /// The facts that are worth saying about this move. A wipe-out needs no other.
    ///
    /// [Beside a rival](Self::beside) they are the few that account for the gap between the two
    /// scores, the weightiest first. Otherwise corners come first and parity last.
    pub fn sentences(&self) -> Vec<String> {
        match (&self.wipe_out, &self.rival) {
            (Some(wipe_out), _) => vec![self.wiping_out(wipe_out)],
            (None, Some(rival)) => rival.compared_with(self),
            (None, None) => self.every_fact(),
        }
    }

    fn every_fact(&self) -> Vec<String> {
        let sentences = [
            self.kind_of_square(),
            self.offer(),
            self.stability(),
            self.along_the_line(),
            self.mobility(),
            joined([self.spending(), self.keeping()], " "),
            self.flipping(),
            joined([self.region(), self.last_move()], " "),
        ];
        sentences.into_iter().flatten().collect()
    }

    pub(super) fn sentence(&self, topic: Topic) -> Option<String> {
        match topic {
            Topic::KindOfSquare => self.kind_of_square(),
            Topic::Offer => self.offer(),
            Topic::Stability => self.stability(),
            Topic::AlongTheLine => self.along_the_line(),
            Topic::Mobility => self.mobility(),
            // Alone it says nothing: only a comparison has it.
            Topic::LaterMobility => None,
            Topic::Spending => self.spending(),
            Topic::Keeping => self.keeping(),
            Topic::Flipping => self.flipping(),
            Topic::Region => self.region(),
            Topic::LastMove => self.last_move(),
        }
    }

    fn wiping_out(&self, WipeOut { winner, sequel }: &WipeOut) -> String {
        let loser = winner.other();
        let when = match sequel.len() {
            0 => return format!("Ends the game with a wipe-out: {loser} has no disc left."),
            1..HORIZON_PLIES => {
                sequel.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
            plies => counted(plies, "more turn"),
        };
        let verb = if *winner == self.side { "Leads to" } else { "Allows" };
        format!("{verb} a wipe-out: after {when}, {loser} has no disc left.")
    }

    fn kind_of_square(&self) -> Option<String> {
        if CORNERS.contains(self.square) {
            return Some(format!("Takes the corner {}.", self.square));
        }
        let corner = self.beside_corner?;
        let letter = if is_x_square(self.square, corner) { 'X' } else { 'C' };
        Some(format!("Plays the {letter}-square next to the empty corner {corner}."))
    }

    fn offer(&self) -> Option<String> {
        let offered = self.corners_offered();
        let opponent = self.side.other();
        (!offered.is_empty()).then(|| format!("Lets {opponent} take {}.", corners(offered)))
    }

    fn stability(&self) -> Option<String> {
        let gain = (self.after.stable.mover & !self.before.stable.mover).len();
        (gain > 0).then(|| format!("Gains {}.", counted(gain, "stable disc")))
    }

    fn along_the_line(&self) -> Option<String> {
        let (now, later) = (self.after, self.later);
        let (corners_won, stable_won) =
            (gains(now.corners, later.corners), gains(now.stable, later.stable));
        let clause = |side: Color, taken: SquareSet, stable: SquareSet| {
            let parts = [
                (!stable.is_empty()).then(|| counted(stable.len(), "stable disc")),
                (!taken.is_empty()).then(|| corners(taken)),
            ];
            joined(parts, " and ").map(|gains| format!("{side} gains {gains}"))
        };
        let clauses = [
            clause(self.side, corners_won.mover, stable_won.mover),
            clause(self.side.other(), corners_won.opponent, stable_won.opponent),
        ];
        let span = counted(self.later_plies - 1, "more turn");
        joined(clauses, "; ").map(|clauses| format!("In {span} of best play, {clauses}."))
    }

    fn mobility(&self) -> Option<String> {
        let (before, after) = (self.before.moves, self.after.moves);
        let (side, opponent) = (self.side, self.side.other());
        let own = counted(after.mover.len(), "move");
        Some(match (after.opponent.len(), after.mover.len()) {
            (0, 0) => "Ends the game.".to_string(),
            (0, _) => format!("Makes {opponent} pass, and leaves {side} {own}."),
            (replies, own) => format!(
                "Leaves {opponent} {} (from {}) and {side} {own} (from {}).",
                counted(replies, "move"),
                before.opponent.len(),
                before.mover.len()
            ),
        })
    }

    fn spending(&self) -> Option<String> {
        self.spends_spare_move.then(|| "Uses up a move that could have waited.".to_string())
    }

    fn keeping(&self) -> Option<String> {
        let (side, kept) = (self.side, self.spare_moves);
        (!kept.is_empty()).then(|| format!("Keeps {}, which only {side} can play.", list(kept)))
    }

    fn flipping(&self) -> Option<String> {
        let (flips, frontier) = (counted(self.flips.len(), "disc"), self.after.frontier);
        if (frontier.mover | frontier.opponent).is_empty() {
            return Some(format!("Flips {flips}."));
        }
        let exposed = match (self.flips & frontier.mover).len() {
            0 => "none on the frontier (a quiet move)".to_string(),
            exposed => format!("{exposed} on the frontier"),
        };
        Some(format!(
            "Flips {flips}, {exposed}. Frontier: {} {}, {} {}.",
            self.side,
            frontier.mover.len(),
            self.side.other(),
            frontier.opponent.len()
        ))
    }

    fn region(&self) -> Option<String> {
        match self.region.len() {
            1 => Some("Fills the last square of its region.".to_string()),
            size @ ..=SMALL_REGION => {
                let parity = if size % 2 == 1 { "odd" } else { "even" };
                Some(format!("Plays into an {parity} region of {size} squares."))
            }
            _ => None,
        }
    }

    fn last_move(&self) -> Option<String> {
        let last = self.last_to_move.filter(|_| self.later_plies > 1)?;
        Some(format!("{last} gets the last move."))
    }
}

fn gains(from: Sides<SquareSet>, to: Sides<SquareSet>) -> Sides<SquareSet> {
    Sides { mover: to.mover & !from.mover, opponent: to.opponent & !from.opponent }
}

fn joined(parts: [Option<String>; 2], separator: &str) -> Option<String> {
    parts.into_iter().flatten().reduce(|first, second| first + separator + &second)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn corners(squares: SquareSet) -> String {
    format!("the corner{} {}", if squares.len() == 1 { "" } else { "s" }, list(squares))
}

fn list(squares: SquareSet) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}
