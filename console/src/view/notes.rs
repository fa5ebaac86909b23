//! What the game's tree says: variations, comments and marks.

use outflank_book::Opening;
use outflank_engine::variant::Move;
use outflank_player::Variation;

use super::{SHOWN_PLIES, harmless, list};
use crate::Sheet;

/// The lines below the board: the opening that it shows, which variation this is, the comment, and
/// any choice of ways on.
pub(crate) fn notes(sheet: &Sheet) -> Vec<String> {
    let opening = sheet.position().othello().and_then(|position| Opening::at(position.board()));
    let opening = opening.map(|opening| format!("Opening: {}", opening.name()));
    let place = current_variation(sheet).map(|number| format!("This is variation {number}."));
    let replies = sheet.node().replies().map(|(turn, _)| turn);
    let ways =
        (replies.len() > 1).then(|| format!("The game has these moves here: {}", list(replies)));
    [opening, place, comment(sheet), ways].into_iter().flatten().collect()
}

/// The mark and the comment on the last move, if it has either.
pub(crate) fn comment(sheet: &Sheet) -> Option<String> {
    let node = sheet.node();
    let subject = sheet.played().last().map_or("the start".into(), Move::to_string);
    let mark = node.mark.map_or("", |mark| mark.symbol());
    match node.comment.as_str() {
        "" => node.mark.map(|_| format!("Marked: {subject}{mark}")),
        text => Some(format!("Comment on {subject}{mark}: {}", harmless(text))),
    }
}

/// The number of the innermost variation that the board is in.
pub(crate) fn current_variation(sheet: &Sheet) -> Option<usize> {
    let branch = sheet.branch()?;
    Some(sheet.variations().iter().position(|variation| variation.branch() == branch)? + 1)
}

/// A numbered row for each, with a star for the one that starts with `current`.
pub(crate) fn variations(all: &[Variation<Move>], current: Option<&[Move]>) -> String {
    let row = |(variation, number): (&Variation<Move>, usize)| {
        let star = if Some(variation.branch()) == current { '*' } else { ' ' };
        format!("{star}{number:3}  {}{}\n", "  ".repeat(variation.nesting), span(variation))
    };
    all.iter().zip(1..).map(row).collect::<String>() + "Type enter or delete with a number."
}

/// Where a variation starts, and its first moves.
pub(crate) fn span(variation: &Variation<Move>) -> String {
    let (shared, own) = variation.moves.split_at(variation.shared);
    let number = shared.iter().filter(|&&turn| turn != Move::Pass).count() + 1;
    let more = match own.len().saturating_sub(SHOWN_PLIES) {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    format!("from move {number}: {}{more}", list(own.iter().take(SHOWN_PLIES)))
}
