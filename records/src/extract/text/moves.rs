//! The lines that hold moves, which start a game or go on with the one above.

use outflank_engine::{Color, Move};

use super::{TextParser, game_subject};
use crate::ParseError;
use crate::error::quoted;
use crate::extract::gather::Subject;
use crate::extract::label::Label;
use crate::extract::line::LooseLine;
use crate::extract::open_game::{OpenGame, Sequel};
use crate::extract::scan::{self, BoardLine, Lead, Moves};
use crate::formats::replay::{Replay, Start};
use crate::formats::{transcript, variant};

impl TextParser {
    pub(super) fn feed_moves(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
        let start = self.items.context.start;
        if variant::split_name(text).is_some() {
            self.close_diagram();
            self.open(number, Label::default(), |_| game_subject(Replay::read(text, start)));
            return true;
        }
        let Some(moves) = self.find_moves(text) else { return false };
        self.close_diagram();
        let mut label = line.label_around(text, moves.span.clone());
        label.has_comments |= moves.has_comments;
        let (before, after) = (&text[..moves.span.start], &text[moves.span.end..]);
        let prose = (moves.lead == Lead::Prose).then(|| quoted(before.trim()));
        let sequel = match self.open_game() {
            Some(open) if moves.rival.is_none() => open.sequel(&moves, prose, start),
            _ => Sequel::New(moves.play(start)),
        };
        let is_opening = before.trim_start().to_lowercase().starts_with("opening");
        let was_signed = self.open_game().is_some_and(|open| open.is_signed);
        let subject = |game, spans_lines| match game {
            Ok(game) => Subject::Game(OpenGame {
                numbering: moves.numbering,
                spans_lines,
                is_set_off: moves.movers.is_empty()
                    && after.contains(|c: char| c == ']' || c.is_alphabetic()),
                is_opening,
                names_movers: !moves.movers.is_empty(),
                is_signed: (spans_lines && was_signed) || transcript::is_signed(&moves.text),
                ..OpenGame::new(game)
            }),
            Err(error) => Subject::Fault(error),
        };
        match sequel {
            Sequel::Same(game) => {
                self.is_in_broken_game = game.is_err();
                let mut label = line.label_around(text, 0..moves.span.end);
                label.has_comments |= moves.has_comments;
                self.items.go_on(number, subject(game, true), label);
            }
            Sequel::New(game) if self.is_in_broken_game && is_remnant(&game, &moves, start) => {}
            Sequel::New(game) => match (self.items.subject(), &game) {
                (Some(Subject::Game(held)), Ok(new))
                    if is_opening && !held.is_opening && held.game.extends(new) => {}
                (Some(Subject::Game(held)), Ok(new))
                    if held.is_opening && !is_opening && new.extends(&held.game) =>
                {
                    self.items.go_on(number, subject(game, false), label);
                }
                _ => {
                    let is_broken = game.is_err() && moves.number == Some(1);
                    self.open(number, label, |_| subject(game, false));
                    self.is_in_broken_game = is_broken;
                }
            },
        }
        true
    }

    /// The moves in `text`, unless they are only a remark on the item above.
    fn find_moves(&mut self, text: &str) -> Option<Moves> {
        let start = self.items.context.start;
        let open = self.open_game();
        let is_wide = start.othello().is_none()
            || matches!(open, Some(OpenGame { game: Replay::Variant(_), .. }));
        if let Some(sequel) = open.as_ref().and_then(|open| open.numbering?.sequel(text)) {
            let whole = scan::find_numbers(text, start).filter(|it| it.play(start).is_ok());
            return Some(whole.filter(|it| it.numbering == sequel.numbering).unwrap_or(sequel));
        }
        // In `Black: R2 D2` and `Round: B2` there is no move.
        let is_value = |moves: &Moves| {
            moves.squares < 3
                && moves.movers.is_empty()
                && Label::starts_with_text_key(text)
                && !open.as_ref().is_some_and(|open| open.names_movers)
                && !(moves.squares == 2 && moves.play(start).is_ok())
        };
        let is_wanted = |moves: &Moves| {
            let is_expected =
                |open: &OpenGame| open.expects(moves) && !Label::read(text).states_anything();
            !is_value(moves) && (!moves.is_doubtful || open.as_deref().is_some_and(is_expected))
        };
        let moves = scan::find_moves(text, start, is_wide)
            .filter(is_wanted)
            .or_else(|| Some(Moves { is_doubtful: false, ..scan::find_numbers(text, start)? }))?;
        match self.items.subject() {
            Some(Subject::Diagram(board)) if is_about(board, text, &moves) => None,
            _ => Some(moves),
        }
    }
}

/// Whether `moves`, which make `game` by themselves, are the rest of a game that broke off.
fn is_remnant(game: &Result<Replay, ParseError>, moves: &Moves, start: Start) -> bool {
    match game {
        // A stray reply such as d6 is no mirrored game.
        Ok(game) => {
            game.plies() <= 2
                && (game.is_mirrored() || moves.squares == 1 || moves.number > Some(1))
        }
        Err(_) => scan::reach(&moves.text, start).0 == 0 || moves.number > Some(1),
    }
}

/// Whether `text` speaks of a move on `board`, as each row of an analysis does.
fn is_about(board: &BoardLine, text: &str, moves: &Moves) -> bool {
    let is_legal = |turn: Move| {
        let positions = Color::ALL.map(|side| board.layout.position(side));
        positions.into_iter().flatten().any(|position| position.play(turn).is_ok())
    };
    let mut words = text.split_whitespace().map(transcript::parse_move);
    let is_row =
        matches!((words.next(), words.next()), (Some(Ok(turn)), Some(Err(_))) if is_legal(turn));
    is_row || (moves.squares == 1 && text[..moves.span.start].contains(char::is_alphabetic))
}
