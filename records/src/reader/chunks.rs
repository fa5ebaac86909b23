//! Cuts a text stream into the records that mark their own ends, and the loose lines between.

use outflank_engine::Position;

use super::item::Found;
use super::table::Columns;
use super::tree::{self, Dialect};
use super::window::Window;
use super::{ReadError, json, objects};
use crate::annotator::Annotations;
use crate::replay::Start;
use crate::{ParseError, Record, ggf, pgn, sgf, typing};

/// A game or its fault, with the number of the line where the game starts or the fault lies.
pub(super) type Numbered = (u64, Result<Found, ParseError>);

pub(super) enum Chunk {
    /// A line with its number. What it means may depend on its neighbours.
    Line(u64, String),
    /// What one record held.
    Games(Vec<Numbered>),
}

pub(super) struct Chunks {
    /// Where moves are played from if their record does not say.
    pub(super) start: Start,
    window: Window,
    /// The columns, once a header has named them.
    table: Option<Columns>,
}

impl Chunks {
    pub(super) fn new(window: Window, start: Start) -> Self {
        Self { start, window, table: None }
    }

    pub(super) fn next(&mut self) -> Result<Option<Chunk>, ReadError> {
        let head = self.window.head()?;
        let invisible = head.len() - head.trim_start_matches(typing::is_invisible).len();
        self.window.consume(invisible)?;
        let head = self.window.head()?;
        let chunk = if head.is_empty() {
            return Ok(None);
        } else if pgn::starts_with_tag(head) {
            self.pgn()
        } else if let Some(start) = json::start(head) {
            self.window.consume(start)?;
            self.json()
        } else if let Some(start) = tree::start(head) {
            self.window.consume(start)?;
            self.tree()
        } else {
            self.line()
        };
        chunk.map(Some)
    }

    /// Whether all that has come is used up, and more may be a long time coming.
    pub(super) fn is_idle(&self) -> bool {
        self.window.is_idle()
    }

    fn pgn(&mut self) -> Result<Chunk, ReadError> {
        let mut game = pgn::GameReader::new(self.start.othello().unwrap_or(Position::START));
        while game.read_on(self.window.lines(game.length())?).is_continue() {}
        self.take(game.length(), |text| annotated(game.finish(text)))
    }

    fn json(&mut self) -> Result<Chunk, ReadError> {
        let length = json::measure(&mut self.window)?;
        let start = self.start;
        self.take(length, |text| objects::parse(text, start))
    }

    fn tree(&mut self) -> Result<Chunk, ReadError> {
        let (dialect, length) = tree::measure(&mut self.window)?;
        self.take(length, |text| match dialect {
            Dialect::Ggf => vec![ggf::parse(text).map(Found::from)],
            Dialect::Sgf => annotated(sgf::parse(text)),
        })
    }

    fn line(&mut self) -> Result<Chunk, ReadError> {
        let line = self.window.line(0)?.to_string();
        let mut row = None;
        if let Some(table) = &mut self.table
            && let Some((cells, length)) = table.split_row(&mut self.window)?
        {
            row = table.content(cells, self.start).map(|content| (content, length));
        }
        if !matches!(row, Some((Ok(_), _)))
            && let Some(table) = Columns::from_header(&line)
        {
            self.table = Some(table);
            return self.take(line.len(), |_| Vec::<Result<Record, _>>::new());
        }
        if let Some((content, length)) = row {
            return self.take(length, |_| vec![content]);
        }
        let number = self.window.line_number(0);
        self.window.consume(line.len())?;
        Ok(Chunk::Line(number, line))
    }

    /// Uses up a record of `length` bytes.
    fn take<Game: Into<Found>>(
        &mut self,
        length: usize,
        parse: impl FnOnce(&str) -> Vec<Result<Game, ParseError>>,
    ) -> Result<Chunk, ReadError> {
        let games = parse(self.window.text()[..length].trim_end()).into_iter().map(|game| {
            (
                self.window.line_number(game.as_ref().err().map_or(0, ParseError::offset)),
                game.map(Into::into),
            )
        });
        let games = games.collect();
        self.window.consume(length)?;
        Ok(Chunk::Games(games))
    }
}

/// A game, and after it the fault in any of its variations.
fn annotated(
    game: Result<(Record, Option<Annotations>), ParseError>,
) -> Vec<Result<Found, ParseError>> {
    match game {
        Ok((_, Some(Annotations { tree, fault }))) => {
            [Ok(tree.into())].into_iter().chain(fault.map(Err)).collect()
        }
        game => vec![game.map(|(record, _)| record.into())],
    }
}
