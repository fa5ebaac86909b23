//! Why one move is better than another: the facts that agree with the scores, the most important first.

use outflank_engine::SquareSet;

use super::geometry::{CORNERS, kind_of_square};
use super::topic::Topic;
use super::{Explanation, Sides};
use crate::sentence::{Sentence, counted, sentence};

/// More reasons than this bury the one that matters.
const MOST_REASONS: usize = 3;

/// The move that another is set beside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Rival {
    pub(super) facts: Explanation,
    pub(super) is_better: bool,
}

impl Rival {
    /// The reasons for `own`'s place, and after them what seems to speak the other way.
    pub(super) fn compared_with(&self, own: &Explanation) -> Vec<Sentence> {
        let (better, worse) = if self.is_better { (&self.facts, own) } else { (own, &self.facts) };
        let mut edges = Topic::ALL.map(|topic| (topic, topic.merit(better) - topic.merit(worse)));
        edges.sort_by(|one, other| other.1.total_cmp(&one.1));

        // Blame for the better move, or praise for the worse.
        let is_contrary = |topic: Topic| {
            if self.is_better { topic.merit(own) > 0.0 } else { topic.merit(own) < 0.0 }
        };
        let obvious = Topic::ALL.into_iter().rev().filter(|topic| topic.is_obvious());
        let contrary = obvious.filter(|&it| is_contrary(it)).find_map(|it| own.sentence(it));
        let agreeing = edges.iter().filter(|(_, edge)| *edge > 0.0).filter_map(|&(topic, _)| {
            self.count(topic, own)
                .or_else(|| own.sentence(topic).filter(|_| !is_contrary(topic)))
                .or_else(|| self.lack(topic))
        });
        let room = MOST_REASONS - usize::from(contrary.is_some());
        let mut reasons: Vec<_> = self.wipe_out().into_iter().chain(agreeing).take(room).collect();
        if reasons.is_empty() {
            let verdict = if self.is_better { "worse" } else { "better" };
            let square = self.facts.square;
            reasons.push(sentence!(
                "No simple count shows why it is # than #: see the line.",
                verdict,
                square
            ));
        }
        let mark = if self.is_better { "Not enough" } else { "Worth the price" };
        reasons.extend(contrary.map(|fact| fact.headed(mark)));
        reasons
    }

    /// Figures for both sides are neither praise nor blame, so they are headed by which they are.
    fn count(&self, topic: Topic, own: &Explanation) -> Option<Sentence> {
        let Explanation { side, after, later, later_plies, .. } = own;
        let verdict = if self.is_better { "Worse" } else { "Better" };
        let figures = |what: Sentence, Sides { mover, opponent }: Sides<SquareSet>, noun| {
            let (own, other) = (counted(mover.len(), noun), side.other());
            sentence!("# #: # has # and # #.", verdict, what, *side, own, other, opponent.len())
        };
        Some(match topic {
            Topic::Mobility if after.moves.opponent.is_empty() => {
                own.sentence(topic)?.headed(verdict)
            }
            Topic::Mobility => figures(sentence!("mobility"), after.moves, "move"),
            Topic::LaterMobility if *later_plies > 1 && later.moves != Sides::default() => {
                let span = counted(later_plies - 1, "turn");
                figures(sentence!("mobility # later", span), later.moves, "move")
            }
            Topic::Flipping => figures(sentence!("frontier"), after.frontier, "exposed disc"),
            Topic::AlongTheLine => own.sentence(topic)?.headed(sentence!("# later", verdict)),
            _ => return None,
        })
    }

    fn wipe_out(&self) -> Option<Sentence> {
        let Explanation { side, square, .. } = self.facts;
        match (self.facts.wipe_out.as_ref()?.winner == side, self.is_better) {
            (true, true) => Some(sentence!("Misses the wipe-out that # brings.", square)),
            (false, false) => Some(sentence!("Avoids the wipe-out that # allows.", square)),
            _ => None,
        }
    }

    /// What to say of a move that does not do what the rival does.
    fn lack(&self, topic: Topic) -> Option<Sentence> {
        let Explanation { square, beside_corner, .. } = self.facts;
        Some(match (topic, beside_corner) {
            (Topic::KindOfSquare, _) if CORNERS.contains(square) => {
                sentence!("Passes up the corner #.", square)
            }
            (Topic::KindOfSquare, Some(corner)) => {
                sentence!("Keeps off the # #.", kind_of_square(square, corner), square)
            }
            (Topic::Offer, _) => sentence!("Opens fewer corners than #.", square),
            (Topic::Stability, _) => sentence!("Gains fewer stable discs than #.", square),
            (Topic::Spending, _) => sentence!("Does not use up #, which could wait.", square),
            (Topic::Keeping, _) => sentence!("Keeps fewer moves in hand than #.", square),
            _ => return None,
        })
    }
}
