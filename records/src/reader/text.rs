//! Tells each loose line's format and gathers the lines that belong to one item.

use std::collections::VecDeque;
use std::mem;

use outflank_engine::variant::{Position, Variant};

use super::chunks::{Chunk, Chunks};
use super::item::Found;
use super::moves::{self, OpenGame, Sequel};
use super::{Content, Item, Place, ReadError};
use crate::board::Cell;
use crate::diagram::{self, Diagram, Row};
use crate::error::quoted;
use crate::replay::Replay;
use crate::{ParseError, Problem, board, obf, typing, variant};

/// More lines of prose than this before the first item, and the file is not one of ours.
const MAX_TITLE_LINES: usize = 100;

#[derive(Default)]
pub(super) struct TextParser {
    open: Open,
    ready: VecDeque<Result<Item, ReadError>>,
    /// The prose before the first item. It is a title only if an item does follow.
    title: Vec<(u64, ParseError)>,
    /// From a line such as `White to move`, for the diagram below it.
    announced_side: Option<Cell>,
    has_items: bool,
    ended: bool,
}

/// An item that later lines may add to, with the number of its first line.
#[derive(Default)]
enum Open {
    #[default]
    Nothing,
    Game(OpenGame),
    /// A game whose fault has been reported. Its remaining lines are not worth a report each.
    BrokenGame,
    Diagram(u64, Diagram),
}

impl TextParser {
    pub(super) fn next(&mut self, chunks: &mut Chunks) -> Option<Result<Item, ReadError>> {
        while self.ready.is_empty() && !self.ended {
            match chunks.next() {
                Ok(Some(Chunk::Line(number, line))) => {
                    self.feed(number, &typing::plain(&line), chunks.start)
                }
                Ok(Some(Chunk::Games(games))) => {
                    self.close();
                    for (number, game) in games {
                        self.emit(number, game);
                    }
                }
                Ok(None) => self.end(None),
                Err(error) => self.end(Some(error)),
            }
        }
        self.ready.pop_front()
    }

    fn end(&mut self, error: Option<ReadError>) {
        self.close();
        let nothing_found = || match self.title.first() {
            _ if self.has_items => None,
            Some((line, why)) => Some(ReadError::Bad(Place::Line(*line), why.clone())),
            None => Some(ReadError::Empty),
        };
        self.ready.extend(error.or_else(nothing_found).map(Err));
        self.ended = true;
    }

    fn feed(&mut self, number: u64, line: &str, start: Position) {
        if line.is_empty() || diagram::is_decoration(line) {
            if let Open::Game(open) = &mut self.open {
                open.blank_follows = true;
            }
        } else if variant::split_name(line).is_some() {
            self.close();
            self.open_game(number, Replay::read(line, start));
        } else if board::is_at_start(line) {
            self.feed_board(number, line, start);
        } else if let Some(row) = Row::parse(line) {
            self.feed_row(number, row);
        } else if moves::has_moves(line)
            || (self.expects_variant(start) && variant::starts_with_move(line))
        {
            self.feed_moves(number, moves::without_labels(line), start);
        } else if let Some(side) = diagram::side_to_move(line) {
            self.feed_side(number, side, line);
        } else if !moves::is_filler(line) {
            self.feed_prose(number, line);
        }
    }

    fn expects_variant(&self, start: Position) -> bool {
        start.variant() != Variant::Othello
            || matches!(&self.open, Open::Game(OpenGame { game: Replay::Variant(_), .. }))
    }

    fn feed_board(&mut self, number: u64, line: &str, start: Position) {
        self.close();
        match obf::parse(line).transpose() {
            Some(problem) => self.emit(number, problem.map(Content::Problem)),
            None => self.open_game(number, Replay::read(line, start)),
        }
    }

    fn feed_row(&mut self, number: u64, row: Row) {
        if !matches!(&self.open, Open::Diagram(_, diagram) if !diagram.is_full()) {
            self.close();
            self.open = Open::Diagram(number, Diagram::new(self.announced_side.take()));
        }
        if let Open::Diagram(_, diagram) = &mut self.open {
            diagram.push(row);
            if diagram.is_full() && diagram.side.is_some() {
                self.close();
            }
        }
    }

    fn feed_side(&mut self, number: u64, side: Cell, line: &str) {
        if let Open::Diagram(_, diagram) = &mut self.open {
            diagram.side = Some(side);
            self.close();
        } else if line.contains(' ') {
            self.announced_side = Some(side);
        } else {
            // It may belong to the board string above, which has been read as Black's turn.
            self.close();
            let reason = "the side to move must be on the same line as its board";
            self.emit(number, Err::<Found, _>(ParseError::new(reason)));
        }
    }

    fn feed_moves(&mut self, number: u64, line: &str, start: Position) {
        let sequel = match &self.open {
            Open::Game(open) => open.sequel(line, start),
            _ => Sequel::New(Replay::read(line, start)),
        };
        match (sequel, &mut self.open) {
            (Sequel::Same(Ok(game)), Open::Game(open)) => {
                *open = OpenGame { game, spans_lines: true, blank_follows: false, ..*open };
                self.close_if_over();
            }
            (Sequel::Same(Err(error)), _) => {
                self.open = Open::BrokenGame;
                self.emit(number, Err::<Found, _>(error));
            }
            (Sequel::New(Err(_)), Open::BrokenGame) if !starts_a_game(line, start) => {}
            // After a fault, a stray reply such as d6 is no mirrored game.
            (Sequel::New(Ok(game)), Open::BrokenGame)
                if game.is_mirrored() && game.plies() <= 2 => {}
            (Sequel::New(game) | Sequel::Same(game), _) => {
                self.close();
                self.open_game(number, game);
            }
        }
    }

    fn feed_prose(&mut self, number: u64, line: &str) {
        self.close();
        let error = ParseError::new(format!("{} is not a game or a position", quoted(line)));
        if self.has_items {
            self.emit(number, Err::<Found, _>(error));
        } else {
            self.title.push((number, error));
            if self.title.len() > MAX_TITLE_LINES {
                self.end(None);
            }
        }
    }

    fn open_game(&mut self, first_line: u64, game: Result<Replay, ParseError>) {
        match game {
            Ok(game) => {
                self.open = Open::Game(OpenGame {
                    game,
                    first_line,
                    spans_lines: false,
                    blank_follows: false,
                });
                self.close_if_over();
            }
            Err(error) => self.emit(first_line, Err::<Found, _>(error)),
        }
    }

    fn close_if_over(&mut self) {
        if matches!(&self.open, Open::Game(open) if open.game.is_over()) {
            self.close();
        }
    }

    /// Gives out the open item, as no more lines belong to it.
    fn close(&mut self) {
        match mem::take(&mut self.open) {
            Open::Nothing | Open::BrokenGame => {}
            Open::Game(open) => self.emit(open.first_line, Ok(open.game)),
            Open::Diagram(_, diagram) if diagram.is_underline() => {}
            Open::Diagram(line, diagram) => {
                self.emit(line, diagram.finish().map(Problem::new).map(Content::Problem));
            }
        }
    }

    fn emit(&mut self, line: u64, content: Result<impl Into<Found>, ParseError>) {
        let title =
            self.title.drain(..).map(|(line, why)| ReadError::Skipped(Place::Line(line), why));
        self.ready.extend(title.map(Err));
        self.has_items = true;
        let place = Place::Line(line);
        self.ready.push_back(match content {
            Ok(content) => Ok(Item::new(place, content)),
            Err(error) if error.is_unsupported() => Err(ReadError::Skipped(place, error)),
            Err(error) => Err(ReadError::Bad(place, error)),
        });
    }
}

/// Whether the first move in `line` is a legal first move.
fn starts_a_game(line: &str, start: Position) -> bool {
    let mut game = Replay::new(start);
    game.extend(line).is_ok() || game.plies() > 0
}
