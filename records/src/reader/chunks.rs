//! Cuts a text stream into the records that mark their own ends, and the loose lines between.

use outflank_engine::Position;

use super::sgf_extent::{self, Dialect};
use super::window::Window;
use super::{ReadError, Source, json_extent};
use crate::ReadOptions;
use crate::extract::{Columns, Context, json};
use crate::formats::annotator::Annotations;
use crate::formats::{ggf, pgn, sgf};
use crate::item::Found;
use crate::{ParseError, Record, typing};

/// A game or its fault, with the number of the line where the game starts or the fault lies.
pub(crate) type Numbered = (u64, Result<Found, ParseError>);

pub(crate) enum Chunk {
    /// A line with its number. What it means may depend on its neighbours.
    Line(u64, String),
    /// What one record held.
    Games(Vec<Numbered>),
}

pub(crate) struct Chunks {
    pub(crate) context: Context,
    /// A record of JSON whose results have not all been given.
    json: Option<Box<json::Walk>>,
    window: Window,
    /// The columns, once a header has named them.
    table: Option<Columns>,
}

impl Chunks {
    pub(super) fn new(window: Window) -> Self {
        Self { context: ReadOptions::default().into(), json: None, window, table: None }
    }

    pub(super) fn set_options(&mut self, options: ReadOptions) {
        self.context = options.into();
        if let Some(encoding) = options.encoding {
            self.window.source.set_encoding(encoding.0);
        }
    }

    pub(super) fn take_bytes(&mut self) -> Option<Source> {
        self.window.source.take_bytes()
    }

    /// What there is to say about the encoding, once.
    pub(super) fn take_note(&mut self) -> Option<ParseError> {
        self.window.source.note.take()
    }

    pub(crate) fn next(&mut self) -> Result<Option<Chunk>, ReadError> {
        match self.json.as_mut().and_then(Iterator::next) {
            Some(result) => return Ok(Some(Chunk::Games(vec![result]))),
            None => self.json = None,
        }
        let head = self.window.head()?;
        let invisible = head.len() - head.trim_start_matches(typing::is_invisible).len();
        self.window.consume(invisible)?;
        let head = self.window.head()?;
        let chunk = if head.is_empty() {
            return Ok(None);
        } else if pgn::starts_with_tag(head) {
            self.pgn()
        } else if let Some(start) = json_extent::start(head) {
            self.window.consume(start)?;
            self.json()
        } else if let Some(start) = sgf_extent::start(head) {
            self.window.consume(start)?;
            self.tree()
        } else {
            self.line()
        };
        chunk.map(Some)
    }

    /// Whether all that has come is used up, and more may be a long time coming.
    pub(crate) fn is_idle(&self) -> bool {
        self.window.is_idle()
    }

    fn pgn(&mut self) -> Result<Chunk, ReadError> {
        let mut game =
            pgn::GameReader::new(self.context.start.othello().unwrap_or(Position::START));
        loop {
            while game.read_on(self.window.lines(game.length())?).is_continue() {}
            // A tag in a comment starts the next game only if the comment was cut short.
            let end = if game.is_in_comment() { self.comment_end(game.length())? } else { None };
            match end {
                Some(end) => game.extend_comment(end),
                None => return self.take(game.length(), |text| annotated(game.finish(text))),
            }
        }
    }

    /// The first brace after `offset`, if that closes a comment and is near.
    fn comment_end(&mut self, offset: usize) -> Result<Option<usize>, ReadError> {
        const MAX_BYTES: usize = 16 << 10;
        let mut from = offset;
        while from - offset < MAX_BYTES {
            let line = self.window.line(from)?;
            match line.find(['{', '}']) {
                Some(at) => return Ok(line[at..].starts_with('}').then_some(from + at)),
                None if line.is_empty() => break,
                None => from += line.len(),
            }
        }
        Ok(None)
    }

    fn json(&mut self) -> Result<Chunk, ReadError> {
        let length = json_extent::measure(&mut self.window)?;
        let (text, line) = (self.window.text()[..length].trim_end(), self.window.line_number(0));
        let mut walk = Box::new(json::Walk::new(text, line, self.context));
        self.window.consume(length)?;
        let first = walk.next().into_iter().collect();
        self.json = Some(walk);
        Ok(Chunk::Games(first))
    }

    fn tree(&mut self) -> Result<Chunk, ReadError> {
        let (dialect, length) = sgf_extent::measure(&mut self.window)?;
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
            row = table
                .content(cells, Columns::may_be_comment(&line), self.context)
                .map(|content| (content, length));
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
        // A spreadsheet may end with a million empty rows.
        let blanks: &[u8] = if self.table.is_some() { b" \r\n,;\t" } else { b" \r\n" };
        if line.bytes().all(|byte| blanks.contains(&byte)) {
            self.window.skip_blank_lines(blanks);
        }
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
        Ok((_, Some(Annotations { tree, left_out, fault }))) => {
            [Ok(Found::from(tree).without(left_out))].into_iter().chain(fault.map(Err)).collect()
        }
        game => vec![game.map(|(record, _)| record.into())],
    }
}
