//! CSV and its kin, where a header says which column holds the moves.

use csv_core::{ReadFieldResult, ReaderBuilder};
use outflank_engine::Color;
use outflank_engine::variant::Position;

use super::window::Window;
use super::{ReadError, moves};
use crate::claim::Claim;
use crate::{Content, ParseError, board, tag, time, typing, variant};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A quote that is still open after this many lines was not meant as one.
const MAX_LINES_A_ROW: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    /// Perhaps the moves: `num_moves` is named much like `game_moves`.
    Moves,
    Black,
    White,
    /// 1 for Black, -1 for White and 0 for a draw, or as a result.
    Winner,
    Result,
    Tag(&'static str),
    Other,
}

impl Column {
    fn named(heading: &str) -> Self {
        let name: String = heading.chars().filter(|c| c.is_alphanumeric()).collect();
        let name = typing::ascii(&name).to_lowercase();
        match name.replace("player", "").replace("name", "").as_str() {
            "black" | "黒" => Self::Black,
            "white" | "白" => Self::White,
            "winner" => Self::Winner,
            "result" => Self::Result,
            "date" => Self::Tag(tag::DATE),
            "event" | "tournament" => Self::Tag(tag::EVENT),
            "variant" => Self::Tag(tag::VARIANT),
            "game" | "record" | "movelist" => Self::Moves,
            _ if ["moves", "transcript", "kifu", "棋譜"].iter().any(|word| name.contains(word)) => {
                Self::Moves
            }
            _ => Self::Other,
        }
    }
}

pub(super) struct Table {
    csv: csv_core::Reader,
    columns: Vec<Column>,
}

impl Table {
    /// The table under `line`, if that names two or more columns and one of them is for moves.
    pub(super) fn from_header(line: &str) -> Option<Self> {
        let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
        let separator = SEPARATORS.into_iter().max_by_key(count).filter(|most| count(most) > 0)?;
        let mut headings = line.split(char::from(separator));
        if is_comment(line)
            || line.split(char::from(separator)).any(is_game)
            || !headings.any(|heading| Column::named(heading) == Column::Moves)
        {
            return None;
        }
        let mut csv = ReaderBuilder::new().delimiter(separator).build();
        let columns = split(&mut csv, line)?.iter().map(|heading| Column::named(heading)).collect();
        Some(Self { csv, columns })
    }

    /// The cells of the row at the start of `window`, and its length.
    pub(super) fn split_row(
        &mut self,
        window: &mut Window,
    ) -> Result<Option<(Vec<String>, usize)>, ReadError> {
        let mut length = 0;
        for _ in 0..MAX_LINES_A_ROW {
            let line = window.line(length)?;
            if length == 0 && (line.trim().is_empty() || is_comment(line)) {
                break;
            }
            length += line.len();
            if let Some(cells) = split(&mut self.csv, &window.text()[..length]) {
                return Ok(Some((cells, length)));
            }
        }
        Ok(None)
    }

    /// The game in a row, or `None` if the cells do not fit this table.
    pub(super) fn game(
        &self,
        cells: &[String],
        start: Position,
    ) -> Option<Result<Content, ParseError>> {
        let row = || self.columns.iter().copied().zip(cells.iter().map(String::as_str));
        let is_full = cells.len() == self.columns.len();
        let games = cells.iter().filter(|cell| is_game(cell)).count();
        match row().find(|&(column, cell)| column == Column::Moves && is_game(cell)) {
            Some((_, moves)) if is_full || (games == 1 && cells.len() > 1) => {
                Some(record(moves, start, row()))
            }
            None if is_full && games == 0 && cells.concat().contains(char::is_alphanumeric) => {
                Some(Err(ParseError::new("this row of the table has no moves")))
            }
            _ => None,
        }
    }
}

fn record<'a>(
    moves: &str,
    start: Position,
    row: impl Iterator<Item = (Column, &'a str)>,
) -> Result<Content, ParseError> {
    let mut content = variant::parse(&typing::ascii(moves), start).map_err(|error| error.at(0))?;
    let Content::Game(record) = &mut content else { return Ok(content) };
    for (column, cell) in row {
        match column {
            Column::Black => record.black.name = cell.to_string(),
            Column::White => record.white.name = cell.to_string(),
            Column::Tag(key) => record.add_tag(key, cell),
            Column::Winner | Column::Result => match claim(column, cell) {
                Some(claim) => record.result = Some(claim.settle(record)),
                None => record.add_tag("StatedResult", cell),
            },
            Column::Moves | Column::Other => {}
        }
    }
    record.check_variant()?;
    Ok(content)
}

fn claim(column: Column, cell: &str) -> Option<Claim> {
    let cell = typing::ascii(cell);
    match time::decimal(&cell).filter(|_| column == Column::Winner) {
        Some(1.0) => Some(Claim::win(Color::Black)),
        Some(-1.0) => Some(Claim::win(Color::White)),
        Some(0.0) => Some(Claim::DRAW),
        _ => Claim::parse(&cell),
    }
}

fn is_game(cell: &str) -> bool {
    let cell = typing::ascii(cell);
    moves::has_moves(&cell) || board::is_at_start(&cell)
}

/// A bare `#` is no comment here: it may head the first column, or start a name.
fn is_comment(line: &str) -> bool {
    ["%", "# ", "//"].iter().any(|mark| line.starts_with(mark))
}

/// The cells of a row, or `None` if `text` ends inside quotes.
fn split(csv: &mut csv_core::Reader, text: &str) -> Option<Vec<String>> {
    csv.reset();
    let (mut rest, mut cell, mut cells) = (text.as_bytes(), vec![0; text.len()], Vec::new());
    while !rest.is_empty() {
        let (result, read, written) = csv.read_field(rest, &mut cell);
        let ReadFieldResult::Field { record_end } = result else { break };
        cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_string());
        if record_end {
            return Some(cells);
        }
        rest = &rest[read..];
    }
    None
}
