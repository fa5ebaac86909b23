//! Tells what each loose line holds: moves, a board, a row of a diagram, or text about them.

mod boards;
mod moves;
mod prose;

use outflank_engine::Color;

use super::diagram::{self, ColumnNames, Diagram};
use super::gather::{Gatherer, Subject};
use super::label::{Label, Turn};
use super::line::LooseLine;
use super::open_game::OpenGame;
use super::scan;
use crate::formats::replay::Replay;
use crate::item::Found;
use crate::reader::{Chunk, Chunks, Numbered};
use crate::{Item, ParseError, Place, ReadError};

/// More lines of text than this before the first item, and the file is not one of ours.
const MAX_TITLE_LINES: usize = 1000;
/// A small archive may unpack to nothing but comments, which would take many minutes to pass over.
const MAX_LINES_WITHOUT_ITEM: usize = 200_000;

#[derive(Default)]
pub(crate) struct TextParser {
    items: Gatherer,
    /// An unfinished diagram, with the number of its first line.
    diagram: Option<(u64, Diagram)>,
    /// The last whole diagram, with the number of the line after it.
    last_diagram: Option<(u64, Diagram)>,
    has_columns_reversed: bool,
    /// Where the letters stand above a diagram that is not finished.
    column_places: Option<[usize; 8]>,
    /// Whether the last line was the column letters, so that a rule below is a border.
    is_under_columns: bool,
    /// Whether a game has broken off. Its remaining lines are not worth a report each.
    is_in_broken_game: bool,
    /// What the text above a table or JSON says.
    above_records: Turn,
    /// If the last record was a board: its line, its side to move, and whether nothing stated that.
    last_record: Option<(u64, (Color, bool))>,
    first_text: Option<(u64, ParseError)>,
    /// Whether the input is more than a bare list of items.
    has_text: bool,
    text_lines: usize,
    notes: usize,
    has_items: bool,
    ended: bool,
}

impl TextParser {
    pub(crate) fn next(&mut self, chunks: &mut Chunks) -> Option<Result<Item, ReadError>> {
        self.items.context = chunks.context;
        let mut lines = 0;
        while self.items.ready.is_empty() && !self.ended {
            lines += 1;
            match chunks.next() {
                Ok(Some(_)) if lines > MAX_LINES_WITHOUT_ITEM => {
                    let reason = format!(
                        "it is over the limit of {MAX_LINES_WITHOUT_ITEM} lines in a row with no game or position"
                    );
                    self.end(Some(ReadError::Bad(Place::File, ParseError::new(reason))));
                }
                Ok(Some(Chunk::Line(number, line))) => {
                    self.feed(number, &LooseLine::new(&line, chunks.context.symbols));
                    if chunks.is_idle() && self.diagram.is_none() {
                        self.items.pause();
                    }
                }
                Ok(Some(Chunk::Games(games))) => self.feed_records(games),
                Ok(None) => self.end(None),
                Err(error) => self.end(Some(error)),
            }
            if !self.has_items && self.text_lines > MAX_TITLE_LINES {
                self.end(None);
            }
        }
        self.items.ready.pop_front()
    }

    /// Takes what a record, a row or a JSON value held.
    fn feed_records(&mut self, records: Vec<Numbered>) {
        self.close_diagram();
        self.has_items |= !records.is_empty();
        self.is_in_broken_game = false;
        if self.has_items {
            let unclaimed = self.items.close();
            if !unclaimed.is_empty() {
                self.above_records = unclaimed.turn;
            }
        }
        for (number, mut found) in records {
            let side = found.as_ref().ok().and_then(Found::side_of_board);
            if let Some((side, is_assumed)) = side {
                found = self.above_records.check_record(side, is_assumed).and(found);
            }
            self.last_record = side.map(|side| (number, side));
            self.items.emit(number, found);
        }
    }

    fn end(&mut self, error: Option<ReadError>) {
        self.close_diagram();
        let nothing_found = match self.first_text.take() {
            _ if self.has_items => None,
            Some((line, why)) => Some(ReadError::Bad(Place::Line(line), why)),
            None => Some(ReadError::Empty),
        };
        if self.has_items {
            let below = self.items.close();
            if let Some((number, (side, is_assumed))) = self.last_record
                && let Err(why) = below.turn.check_record(side, is_assumed)
            {
                self.items.emit(number, Err(why));
            }
        }
        self.items.ready.extend(error.or(nothing_found).map(Err));
        self.ended = true;
    }

    fn feed(&mut self, number: u64, line: &LooseLine) {
        let is_under_columns = std::mem::take(&mut self.is_under_columns);
        if scan::bare_moves(line.whole()).is_some() && self.feed_moves(number, line, line.whole()) {
            return;
        }
        let (text, comment) = line.split_comment();
        if text.is_empty() && !comment.is_empty() {
            return self.items.caption(Label::of_comment(comment));
        }
        if self.diagram.is_some() && text.is_empty() && self.feed_row(number, line, text) {
            return;
        }
        if diagram::is_border(text) {
            let is_frame = is_under_columns || text.contains(|c: char| c == '+' || !c.is_ascii());
            return self.feed_break(is_frame && !text.is_empty());
        }
        if let Some(columns) = ColumnNames::parse(line.whole()) {
            self.close_diagram();
            self.column_places = Some(columns.places);
            (self.has_columns_reversed, self.is_under_columns) = (columns.are_reversed, true);
            return self.items.caption(Label::read(columns.beside));
        }
        let is_item = self.feed_unreadable(number, text)
            || self.feed_board(number, line, text)
            || self.feed_row(number, line, text)
            || self.feed_moves(number, line, text)
            // In `Win rate 55% f5d6c3` there is no comment.
            || (!comment.is_empty() && self.feed_moves(number, line, line.whole()));
        if !is_item {
            self.feed_text(number, line.as_written(text));
        } else if !comment.is_empty() && self.diagram.is_none() {
            self.items.annotate(Label::of_comment(comment));
        }
    }

    /// Takes a blank line, a rule, or the frame of a diagram.
    fn feed_break(&mut self, is_frame: bool) {
        if self.diagram.is_none() && !is_frame {
            self.items.blank();
            self.is_in_broken_game = false;
        }
        self.open_game().into_iter().for_each(|open| open.is_set_off = true);
    }

    fn open(&mut self, number: u64, label: Label, subject: impl FnOnce(&Label) -> Subject) {
        (self.has_items, self.is_in_broken_game) = (true, false);
        self.items.open(number, label, subject);
    }

    /// The game that more moves may be added to.
    fn open_game(&mut self) -> Option<&mut OpenGame> {
        match self.items.subject()? {
            Subject::Game(open) if !open.game.is_over() => Some(open),
            _ => None,
        }
    }
}

fn game_subject(game: Result<Replay, ParseError>) -> Subject {
    game.map_or_else(Subject::Fault, |game| Subject::Game(OpenGame::new(game)))
}
