//! A game with its scores, marks and better lines, beside any notes that it came with.

use outflank_engine::Move;
use outflank_records::{GameTree, Mark, Node};

use super::{Grade, ReviewedGame};
use crate::Explanation;

impl ReviewedGame {
    /// The game with a score on every reviewed move. A marked move also gets its reasons, and the
    /// better line as a variation. If it `explains_all`, every move gets its reasons.
    pub fn annotated(&self, explains_all: bool) -> GameTree {
        let mut tree = self.tree.clone().unwrap_or_else(|| self.record.clone().into());
        comment(
            node(&mut tree, &[], &[]),
            self.omissions().into_iter().chain(self.review.verdict()),
        );
        let moves = self.reviews().flat_map(|it| it.moves().iter().map(move |each| (it, each)));
        for (review, reviewed) in moves {
            let before = &review.game().moves()[..reviewed.ply];
            let [why_played, why_best] = reviewed.explanations().map(sentences);
            let played = node(&mut tree, before, &[reviewed.played.first]);
            played.note.eval = Some(reviewed.played.score.discs());
            let Some(mark) = mark(reviewed.grade()) else {
                comment(played, why_played.filter(|_| explains_all));
                continue;
            };
            played.mark = Some(mark);
            comment(played, [format!("{}.", reviewed.judgement())].into_iter().chain(why_played));

            node(&mut tree, before, &reviewed.best.pv);
            let best = node(&mut tree, before, &[reviewed.best.first]);
            best.note.eval = Some(reviewed.best.score.discs());
            comment(best, why_best);
        }
        tree
    }
}

/// The node after the moves `before` and then `line`, which is added if need be.
fn node<'a>(tree: &'a mut GameTree, before: &[Move], line: &[Move]) -> &'a mut Node {
    tree.add(&[before, line].concat()).expect("the lines of a review are legal")
}

fn mark(grade: Grade) -> Option<Mark> {
    match grade {
        Grade::Best | Grade::Good => None,
        Grade::Inaccuracy => Some(Mark::Dubious),
        Grade::Mistake => Some(Mark::Mistake),
        Grade::Blunder => Some(Mark::Blunder),
    }
}

fn sentences(explanation: Option<Explanation>) -> impl Iterator<Item = String> {
    explanation.into_iter().flat_map(|facts| facts.sentences()).map(|it| it.to_string())
}

/// Adds the sentences that an earlier review has not left there already.
fn comment(node: &mut Node, sentences: impl IntoIterator<Item = String>) {
    for sentence in sentences {
        if !node.comment.contains(&sentence) {
            node.comment = format!("{} {sentence}", node.comment).trim_start().to_string();
        }
    }
}
