//! The lines that hold a board, or a row of a diagram.

use super::{TextParser, game_subject};
use crate::ParseError;
use crate::extract::diagram::{Diagram, Drawing, Row};
use crate::extract::gather::Subject;
use crate::extract::label::Label;
use crate::extract::line::LooseLine;
use crate::extract::scan::{self, BoardLine};
use crate::extract::symbols;
use crate::formats::board;

impl TextParser {
    /// Refuses a board whose numbers could mean anything, and says whether `text` has one.
    pub(super) fn feed_unreadable(&mut self, number: u64, text: &str) -> bool {
        let start = self.items.context.start;
        let has_item = || {
            scan::find_board(text).is_some_and(|board| board.is_ok())
                || scan::find_moves(text, start, false)
                    .is_some_and(|it| it.squares > 1 && it.play(start).is_ok())
        };
        let error = if symbols::has_board_of_numbers(text) {
            board::needs_symbols()
        } else if symbols::has_bitboards(text) && !has_item() {
            symbols::bitboards_error()
        } else {
            return false;
        };
        self.close_diagram();
        self.open(number, Label::default(), |_| Subject::Fault(error));
        true
    }

    pub(super) fn feed_board(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
        let found = scan::find_board(text).filter(|it| it.is_ok() || Row::parse(text).is_none());
        let Some(found) = found else { return false };
        self.close_diagram();
        if let Some(Subject::Board(board)) = self.items.subject()
            && let Some(agrees) = board.layout.agrees_with_bits(text)
        {
            if !agrees {
                let error = ParseError::new("these 64 bits are neither side of the board above");
                self.items.go_on(number, Subject::Fault(error), Label::default());
            }
            return true;
        }
        let context = self.items.context;
        match found {
            Ok((board, span)) => self.open(number, line.label_around(text, span), |label| {
                match board.game(label, context) {
                    Some(game) => game_subject(game),
                    None => Subject::Board(board),
                }
            }),
            Err(error) => self.open(number, Label::default(), |_| Subject::Fault(error)),
        }
        true
    }

    pub(super) fn feed_row(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
        let start = self.items.context.start;
        // Tabs at the ends of a line stand for empty squares.
        let row = Row::parse(if line.whole().contains('\t') { line.whole() } else { text });
        let aligned = || Row::aligned(line.whole(), self.column_places?);
        let row = if row.as_ref().is_some_and(Row::is_numbered) { row } else { aligned().or(row) };
        let Some(row) = row else { return false };
        let is_game = || {
            let found = scan::find_numbers(text, start);
            found.is_some_and(|moves| moves.play(start).is_ok())
        };
        let is_in_list = self.open_game().is_some_and(|open| open.numbering.is_some());
        if self.diagram.is_none() && (row.is_blank || is_in_list || is_game()) {
            return false;
        }
        let (_, diagram) = self.diagram.get_or_insert_with(|| (number, Diagram::default()));
        diagram.push(row);
        if diagram.is_full() {
            let whole = diagram.clone();
            self.close_diagram();
            self.last_diagram = Some((number + 1, whole));
        }
        true
    }

    pub(super) fn close_diagram(&mut self) {
        self.column_places = None;
        let Some((number, diagram)) = self.diagram.take() else { return };
        if self
            .last_diagram
            .take()
            .is_some_and(|(end, last)| end == number && last.could_end_with(&diagram))
        {
            let error = ParseError::new("the diagram has more than 8 rows");
            return self.items.go_on(number, Subject::Fault(error), Label::default());
        }
        if diagram.is_underline() {
            return self.feed_break(false);
        }
        self.has_text = true;
        let label = diagram.label();
        let subject = match diagram.finish(self.has_columns_reversed) {
            Ok(Drawing::Board(layout)) => Subject::Diagram(BoardLine::new(layout)),
            Ok(Drawing::Sheet(sheet)) => Subject::Sheet(sheet),
            Err(error) => Subject::Fault(error),
        };
        self.open(number, label, |_| subject);
    }
}
