//! The analysis commands, whose answers GoGui draws on its board.

use std::time::Duration;

use itertools::Itertools;
use outflank_engine::{Analysis, Color, Limits, Move, Position};
use outflank_player::{News, PlayerThread, Request, Task, text};

/// The reply to `gogui-analyze_commands`: for each entry of GoGui's menu, its kind, its label and
/// its command.
pub(super) const MENU: &str = "\
gfx/Scores of all moves/outflank-scores
gfx/Best line/outflank-best_line
gfx/Book moves/outflank-book";

/// What a search is to show.
#[derive(Clone, Copy)]
pub(super) enum View {
    Scores,
    BestLine,
}

impl View {
    /// Starts the search. Unlike a hint, it is not ended by the next command.
    pub fn request(self, player: &mut PlayerThread, position: Position, time: Duration) -> Request {
        let moves = match self {
            Self::Scores => position.board().moves().len(),
            Self::BestLine => 1,
        };
        player.start(Task::Query, move |player, stop, _| {
            let limits = Limits::new().time(time).until(stop);
            News::Answered(player.hint(position, moves, limits, &mut |_| {}))
        })
    }

    pub fn draw(self, position: Position, analysis: &Analysis) -> String {
        let (side, score, certainty) =
            (position.side_to_move(), analysis.score, text::certainty(analysis));
        let drawing = match self {
            Self::Scores => labels(analysis.lines.iter().map(|it| (it.first, it.score.rounded()))),
            Self::BestLine => {
                let line = analysis.lines.iter().take(1).flat_map(|line| &line.pv);
                let sides = [side, side.other()].into_iter().cycle();
                let letter = |side| if side == Color::Black { 'b' } else { 'w' };
                let mut moves =
                    sides.zip(line).map(|(side, &it)| format!("{} {}", letter(side), name(it)));
                format!("VAR {}", moves.join(" "))
            }
        };
        format!("{drawing}\nTEXT {score} for {side}, {certainty}")
    }
}

/// The book's moves, with no search.
pub(super) fn book(player: &PlayerThread, position: Position) -> String {
    let entry = player.book_entry(position).filter(|entry| !entry.moves.is_empty());
    let Some(entry) = entry else { return "TEXT Not in the book".into() };
    let drawing = labels(entry.moves.iter().map(|known| (known.turn, known.score.rounded())));
    format!("{drawing}\nTEXT Book scores for {}; games: {}", position.side_to_move(), entry.games)
}

/// Each score on its square, and the first square coloured.
fn labels(scores: impl Iterator<Item = (Move, i32)>) -> String {
    let scores: Vec<_> = scores.filter(|&(turn, _)| turn != Move::Pass).collect();
    let mut labels = scores.iter().map(|&(turn, score)| format!("{} {score:+}", name(turn)));
    let best = scores.first().map(|&(turn, _)| format!("\nCOLOR green {}", name(turn)));
    format!("LABEL {}{}", labels.join(" "), best.unwrap_or_default())
}

/// A move as GTP spells it.
pub(super) fn name(turn: Move) -> String {
    turn.square().map_or("pass".into(), |square| square.to_string().to_uppercase())
}
