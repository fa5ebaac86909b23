//! Tells what each loose line holds: moves, a board, a row of a diagram, or text about them.

use outflank_engine::{Color, Move};

use super::gather::{Gatherer, Subject};
use super::line::LooseLine;
use super::open_game::{OpenGame, Sequel};
use super::symbols;
use crate::error::Kind;
use crate::error::quoted;
use crate::extract::diagram::{self, ColumnNames, Diagram, Drawing, Row};
use crate::extract::label::{Label, Turn};
use crate::extract::scan::{self, BoardLine, Lead, Moves};
use crate::formats::replay::{Replay, Start};
use crate::formats::{board, transcript, variant};
use crate::item::Found;
use crate::reader::{Chunk, Chunks, Numbered};
use crate::{Item, Place, ReadError};
use crate::{ParseError, typing};

/// More lines of text than this before the first item, and the file is not one of ours.
const MAX_TITLE_LINES: usize = 1000;
/// A small archive may unpack to nothing but comments, which would take many minutes to pass over.
const MAX_LINES_WITHOUT_ITEM: usize = 200_000;
/// A file with a title above every game needs no note for each.
const MAX_NOTES: usize = 3;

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

    /// Refuses a board whose numbers could mean anything, and says whether `text` has one.
    fn feed_unreadable(&mut self, number: u64, text: &str) -> bool {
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

    fn feed_board(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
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

    fn feed_row(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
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

    fn close_diagram(&mut self) {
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

    fn feed_moves(&mut self, number: u64, line: &LooseLine, text: &str) -> bool {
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

    fn feed_text(&mut self, number: u64, text: &str) {
        self.close_diagram();
        if is_board_stub(text) {
            return self.open(number, Label::default(), |_| Subject::Fault(not_an_item(text)));
        }
        let is_comment = text.starts_with('{') && text.ends_with('}');
        let mut label = if is_comment { Label::of_comment(text) } else { Label::of_line(text) };
        label.has_comments |= is_comment;
        let is_understood = label.states_anything() || Label::is_empty_field(text);
        self.items.caption(label);
        // Numbers and passes are a count, a score or the like.
        if transcript::tokens(&typing::ascii(text)).all(|token| token.is_ok()) {
            return;
        }
        self.is_in_broken_game = false;
        if let Some(open) = self.open_game() {
            open.interruption.get_or_insert_with(|| quoted(text));
        }
        let (place, why) = (Place::Line(number), not_an_item(text));
        // In a bare list every line should be an item, and one that is no title is a damaged one.
        let is_stray = self.has_items && !self.has_text && !is_understood && !is_title(text);
        if is_stray {
            return self.items.remark(number, ReadError::Bad(place, why));
        }
        (self.has_text, self.text_lines) = (true, self.text_lines + 1);
        self.first_text.get_or_insert_with(|| (number, why.clone()));
        if !is_understood && self.notes < MAX_NOTES {
            self.notes += 1;
            self.items.remark(number, ReadError::Skipped(place, why));
        }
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

fn not_an_item(text: &str) -> ParseError {
    ParseError::of_kind(Kind::NoItem, format!("{} is not a game or a position", quoted(text)))
}

/// Whether `text` is a few squares and a side, as is left of a board line that has lost its start.
fn is_board_stub(text: &str) -> bool {
    let mut words = text.split([' ', ';']).filter(|word| !word.is_empty());
    words
        .next()
        .is_some_and(|squares| squares.len() > 1 && squares.chars().all(|c| "XO-".contains(c)))
        && matches!((words.next(), words.next()), (Some("X" | "O"), None))
}

fn is_title(text: &str) -> bool {
    let first = text.chars().find(|c| c.is_alphanumeric());
    first.is_some_and(|first| !first.is_ascii_lowercase()) || text.contains([':', '=', ','])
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
