//! `--to`: a game with its scores, marks and better lines, beside any notes that it came with.

use outflank_engine::IllegalMove;
use outflank_records::{GameTree, Mark, Node};
use outflank_study::{Explanation, Grade, Review, ReviewedMove};

use super::games::Game;
use super::text;

pub fn tree(game: &Game, review: &Review, explains: bool) -> Result<GameTree, IllegalMove> {
    let mut tree = game.annotated.clone().unwrap_or_else(|| game.record.clone().into());
    comment(tree.add(&[])?, game.omissions(review).into_iter().chain(text::verdict(review)));
    for reviewed in review.moves() {
        let before = &game.record.game.moves()[..reviewed.ply];
        let [why_played, why_best] = reviewed.explanations().map(sentences);
        let played = tree.add(&[before, &[reviewed.played.first]].concat())?;
        played.note.eval = Some(reviewed.played.score.discs());
        let Some(mark) = mark(reviewed) else {
            comment(played, why_played.into_iter().filter(|_| explains));
            continue;
        };
        played.mark = Some(mark);
        comment(played, [judgement(reviewed)].into_iter().chain(why_played));

        tree.add(&[before, &reviewed.best.pv].concat())?;
        let best = tree.add(&[before, &[reviewed.best.first]].concat())?;
        best.note.eval = Some(reviewed.best.score.discs());
        comment(best, why_best);
    }
    Ok(tree)
}

fn mark(reviewed: &ReviewedMove) -> Option<Mark> {
    match reviewed.grade() {
        Grade::Best | Grade::Good => None,
        Grade::Inaccuracy => Some(Mark::Dubious),
        Grade::Mistake => Some(Mark::Mistake),
        Grade::Blunder => Some(Mark::Blunder),
    }
}

/// The move's sentence without its number, since PGN counts moves in pairs.
fn judgement(reviewed: &ReviewedMove) -> String {
    let sentence = format!("{reviewed}.");
    sentence.trim_start_matches(&format!("{}. ", reviewed.number)).to_string()
}

fn sentences(explanation: Option<Explanation>) -> Vec<String> {
    explanation.map(|facts| facts.sentences()).unwrap_or_default()
}

/// Adds the sentences that an earlier review has not left there already.
fn comment(node: &mut Node, sentences: impl IntoIterator<Item = String>) {
    for sentence in sentences {
        if !node.comment.contains(&sentence) {
            node.comment = format!("{} {sentence}", node.comment).trim_start().to_string();
        }
    }
}
