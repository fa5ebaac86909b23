//! The sides that a line gives its moves: `B:f5 W:d6`, `●f5 ○d6`, `1. Black f5`, `f5 (B) d6 (W)`.

use outflank_engine::Color;

use super::words::{Kind, Word};
use crate::extract::label;

/// More than any game has.
const MAX_MOVES: usize = 200;

/// The side of each move that has one, with the count of squares before it in `moves`, which are
/// some of the `words` of `line`.
pub(super) fn find(line: &str, moves: &[Word], words: &[Word]) -> Vec<(usize, Color)> {
    let sides = |gap: &str| -> Vec<Color> {
        let words = gap.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
        let discs = gap.chars().filter(|c| !c.is_ascii() && !c.is_alphabetic()).map(String::from);
        words.chain(discs).filter_map(|word| label::side(&word)).collect()
    };
    let gap_before = |word: &Word| {
        let earlier = words[..words.partition_point(|it| it.span.start < word.span.start)].last();
        &line[earlier.map_or(0, |it| it.span.end)..word.span.start]
    };
    let gap_after = |word: &Word| {
        let later = words.get(words.partition_point(|it| it.span.start <= word.span.start));
        &line[word.span.end..later.map_or(line.len(), |it| it.span.start)]
    };
    let Some(first) = moves.first().filter(|_| moves.len() <= MAX_MOVES) else { return Vec::new() };
    let is_before = !sides(gap_before(first)).is_empty();
    let (mut movers, mut squares) = (Vec::new(), 0);
    for word in moves {
        let side = match is_before {
            true => sides(gap_before(word)).last().copied(),
            false => sides(gap_after(word)).first().copied(),
        };
        movers.extend(side.filter(|_| word.squares == 1).map(|side| (squares, side)));
        squares += word.squares;
    }
    // One side beside several moves, or among other words, may be the winner or a player's colour.
    let is_one_move =
        moves.len() == 1 && squares == 1 && words.iter().all(|word| word.kind != Kind::Text);
    let is_meant = match is_before {
        true => movers.len() > 1 || is_one_move,
        false => movers.len() == squares && (squares > 1 || is_one_move),
    };
    if is_meant { movers } else { Vec::new() }
}
