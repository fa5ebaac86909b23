//! Why one move is better than another: the facts that agree with the scores, the most important
//! first. A count that differs is given once, for both moves, among the reasons of the worse.

use outflank_engine::{Color, SquareSet};

use super::geometry::CORNERS;
use super::sentences::{corners, how_many};
use super::topic::Topic;
use super::{Explanation, HORIZON_PLIES, Sides};
use crate::sentence::{Sentence, counted, sentence};

/// More reasons than this bury the one that matters.
const MOST_REASONS: usize = 3;
/// Counts that differ by less explain nothing.
const SMALLEST_DIFFERENCE: usize = 2;

/// Two moves in one position.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub worse: &'a Explanation,
    pub better: &'a Explanation,
}

impl Comparison<'_> {
    /// What is wrong with the worse move, and then any merit of it that anyone would see.
    pub fn against_the_worse(self) -> Vec<Sentence> {
        let Self { worse, better } = self;
        let wipe_out = (better.wipe_out == Some(better.side))
            .then(|| sentence!("Misses the wipe-out that # brings.", better.square));
        let faults = self.topics().filter_map(|topic| self.fault(topic));
        let mut reasons: Vec<_> = wipe_out.into_iter().chain(faults).collect();
        if reasons.is_empty() {
            if self.merits().next().is_none() {
                reasons.push(sentence!("No simple count shows why # is better.", better.square));
            }
            reasons.extend(best_play(worse));
        }
        let merit = obvious_fact(worse, |merit| merit > 0.0);
        shortened(reasons, merit.map(|fact| fact.headed("Not enough")))
    }

    /// What the better move has for it besides the counts, and then any fault that anyone would see.
    pub fn for_the_better(self) -> Vec<Sentence> {
        let mut reasons: Vec<_> = self.merits().collect();
        if reasons.is_empty() {
            reasons.extend(best_play(self.better));
        }
        let fault = obvious_fact(self.better, |merit| merit < 0.0);
        shortened(reasons, fault.map(|fact| fact.headed("Worth the price")))
    }

    /// The topic of the first reason against the worse move, or else of the first for the better.
    pub fn main_topic(self) -> Option<Topic> {
        let is_merit =
            |topic: &Topic| topic.merit(self.better) > 0.0 && self.better.fact(*topic).is_some();
        self.topics().find(|&it| self.fault(it).is_some()).or_else(|| self.topics().find(is_merit))
    }

    /// The topics that favour the better move, most of all first.
    fn topics(self) -> impl Iterator<Item = Topic> {
        let edge = |topic: Topic| topic.merit(self.better) - topic.merit(self.worse);
        let mut edges = Topic::ALL.map(|topic| (topic, edge(topic)));
        edges.sort_by(|one, other| other.1.total_cmp(&one.1));
        edges.into_iter().filter(|&(_, edge)| edge > 0.0).map(|(topic, _)| topic)
    }

    fn merits(self) -> impl Iterator<Item = Sentence> {
        let Self { worse, better } = self;
        let wipe_out = (worse.wipe_out == Some(worse.side.other()))
            .then(|| sentence!("Avoids the wipe-out that # allows.", worse.square));
        let merits = self.topics().filter(|topic| topic.merit(better) > 0.0);
        wipe_out.into_iter().chain(merits.filter_map(|topic| better.fact(topic)))
    }

    fn fault(self, topic: Topic) -> Option<Sentence> {
        let Self { worse, better } = self;
        match topic {
            Topic::Stability => self.stability(),
            Topic::LaterCorners => self.later_corners(),
            Topic::LaterStability => self.later_stability(),
            Topic::Mobility => self.mobility(),
            Topic::LaterMobility => self.later_mobility(),
            Topic::Frontier => self.frontier(),
            Topic::Keeping => {
                let kept = better.spare_moves - worse.spare_moves;
                Some(sentence!(
                    "# would keep #, which only # can play.",
                    better.square,
                    kept,
                    better.side
                ))
            }
            Topic::KindOfSquare if CORNERS.contains(better.square) && topic.merit(worse) == 0.0 => {
                Some(sentence!("Passes up the corner #.", better.square))
            }
            _ => worse.fact(topic).filter(|_| topic.merit(worse) < 0.0),
        }
    }

    fn stability(self) -> Option<Sentence> {
        let [few, many] = self.both(|it| it.after.stable.mover - it.before.stable.mover);
        let [worse, better] = self.both(|it| it.square);
        let gain =
            if few.is_empty() { sentence!("no stable disc") } else { how_many(few, "stable disc") };
        is_clearly_more(many, few).then(|| {
            sentence!("# gains #; # gains #.", worse, gain, better, many.len()).about(many)
        })
    }

    /// The corners that change hands along the two lines, apart from those that other reasons name.
    fn later_corners(self) -> Option<Sentence> {
        let ([worse, better], side) = (self.both(|it| it.later.corners), self.worse.side);
        let lost = worse.opponent - better.opponent - self.worse.corners_offered();
        let forgone = better.mover - worse.mover - self.better.after.corners.mover;
        let (taker, taken, with, without) = match (lost.is_empty(), forgone.is_empty()) {
            (false, _) => (side.other(), lost, self.worse.square, self.better.square),
            (true, false) => (side, forgone, self.better.square, self.worse.square),
            (true, true) => return None,
        };
        let (span, taken) = (self.span()?, corners(taken));
        Some(sentence!(
            "Within # of #, # takes #; after #, # does not.",
            span,
            with,
            taker,
            taken,
            without,
            taker
        ))
    }

    fn later_stability(self) -> Option<Sentence> {
        // What the moves themselves gain is another reason, and is not given twice.
        let [few, many] = self.both(|it| it.later.stable.mover - it.after.stable.mover);
        let (side, counts) = self
            .clearer_side(|it| it.later.stable)
            .filter(|&(side, _)| side != self.worse.side || is_clearly_more(many, few))?;
        self.later(side, counts, "stable disc")
    }

    fn mobility(self) -> Option<Sentence> {
        let (side, [left, other]) = self.clearer_side(|it| it.after.moves)?;
        let ([worse, better], moves) = (self.both(|it| it.square), how_many(left, "move"));
        Some(match other.len() {
            0 if !self.better.after.moves.mover.is_empty() => {
                sentence!("# leaves # #; # makes # pass.", worse, side, moves, better, side)
            }
            count => sentence!("# leaves # #; # leaves #.", worse, side, moves, better, count),
        })
    }

    fn later_mobility(self) -> Option<Sentence> {
        let (side, counts) = self.clearer_side(|it| it.later.moves)?;
        self.later(side, counts, "move")
    }

    fn frontier(self) -> Option<Sentence> {
        let [many, few] = self.both(|it| it.after.frontier.mover);
        let ([worse, better], side) = (self.both(|it| it.square), self.worse.side);
        is_clearly_more(many, few).then(|| {
            let discs = how_many(many, "disc");
            sentence!(
                "# leaves # # on the frontier; # leaves #.",
                worse,
                side,
                discs,
                better,
                few.len()
            )
        })
    }

    /// What `side` has at the far end of the worse line and of the better. Those squares mean little
    /// on today's board, so the sentence is not about them.
    fn later(self, side: Color, counts: [SquareSet; 2], noun: &str) -> Option<Sentence> {
        let ([worse, better], span) = (self.both(|it| it.square), self.span()?);
        let (has, other) = (counted(counts[0].len(), noun), counts[1].len());
        Some(sentence!(
            "# after #, # has #; after #, # has #.",
            span,
            worse,
            side,
            has,
            better,
            side,
            other
        ))
    }

    /// Of something that is good to have: the side for which the two moves differ more, in the
    /// better one's favour, with what it has after the worse and after the better.
    fn clearer_side(
        self,
        count: impl Fn(&Explanation) -> Sides<SquareSet>,
    ) -> Option<(Color, [SquareSet; 2])> {
        let ([worse, better], side) = (self.both(count), self.worse.side);
        let own = better.mover.len().saturating_sub(worse.mover.len());
        let other = worse.opponent.len().saturating_sub(better.opponent.len());
        (own.max(other) >= SMALLEST_DIFFERENCE).then(|| match own > other {
            true => (side, [worse.mover, better.mover]),
            false => (side.other(), [worse.opponent, better.opponent]),
        })
    }

    /// How far both lines were followed past their first moves, if that is equally far.
    fn span(self) -> Option<Sentence> {
        let [plies, other] = self.both(|it| it.later_plies);
        (plies == other && plies > 1).then(|| counted(plies - 1, "turn"))
    }

    /// For the worse move and then the better.
    fn both<T>(self, fact: impl Fn(&Explanation) -> T) -> [T; 2] {
        [fact(self.worse), fact(self.better)]
    }
}

fn is_clearly_more(many: SquareSet, few: SquareSet) -> bool {
    many.len() >= few.len() + SMALLEST_DIFFERENCE
}

/// A fact about the corners whose merit passes `test`. A player would miss it if it went unsaid.
fn obvious_fact(facts: &Explanation, test: fn(f64) -> bool) -> Option<Sentence> {
    let topics = [Topic::Offer, Topic::KindOfSquare].into_iter();
    topics.filter(|topic| test(topic.merit(facts))).find_map(|topic| facts.fact(topic))
}

/// The start of the line after the move, if it has one.
fn best_play(facts: &Explanation) -> Option<Sentence> {
    let moves = Sentence::join(facts.sequel.iter().copied().take(HORIZON_PLIES - 1), " ")?;
    Some(sentence!("Best play goes on #.", moves))
}

/// As many `reasons` as leave room for `last`, and then that.
fn shortened(mut reasons: Vec<Sentence>, last: Option<Sentence>) -> Vec<Sentence> {
    reasons.truncate(MOST_REASONS - usize::from(last.is_some()));
    reasons.extend(last);
    reasons
}
