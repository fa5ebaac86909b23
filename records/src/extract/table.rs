//! CSV and its kin, where a header says what the columns hold.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::Context;
use super::fields::{Field, Fields};
use crate::ReadError;
use crate::extract::label::{self, Key, Promise};
use crate::extract::scan;
use crate::formats::transcript;
use crate::item::Found;
use crate::reader::Window;
use crate::{ParseError, typing};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A quote that is still open after this many lines was not meant as one.
const MAX_LINES_A_ROW: usize = 20;
/// More words than this make a sentence.
const MAX_WORDS_A_HEADING: usize = 4;
const MAX_COLUMNS: usize = 1000;

pub(crate) struct Columns {
    csv: csv_core::Reader,
    columns: Vec<Column>,
    /// Whether a heading or an earlier row has shown that each row should hold a game or a board.
    expects_content: bool,
}

struct Column {
    heading: String,
    key: Key,
    /// Whether its heading is blank or numbers on from the last, as with a move in each cell.
    goes_on: bool,
}

impl Columns {
    /// The table under `line`, if that names two or more columns and one of the names is known.
    pub(crate) fn from_header(line: &str) -> Option<Self> {
        // Every line is asked, and each of a problem file has a separator.
        let squares = line.bytes().take_while(|byte| matches!(byte, b'X' | b'O' | b'-'));
        if squares.count() >= 64 || !SEPARATORS.iter().any(|it| line.as_bytes().contains(it)) {
            return None;
        }
        let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
        let separator = SEPARATORS.into_iter().max_by_key(count).filter(|most| count(most) > 0)?;
        let headings = || line.split(char::from(separator));
        let is_known = |heading: &str| {
            !heading.contains([':', '='])
                && heading.split_whitespace().count() <= MAX_WORDS_A_HEADING
                && Key::named(heading) != Key::UNKNOWN
        };
        // Under `opponent` or `winner`, a colour must not pass for the board's own side.
        let has_other_side = !line.trim().contains(' ')
            && headings().any(|it| label::is_about_turn(it) || Key::named(it) == Key::Winner);
        if Self::may_be_comment(line)
            || count(&separator) >= MAX_COLUMNS
            || !(has_other_side || headings().any(is_known))
            || headings().any(|heading| is_content(heading) || states_a_side(heading))
        {
            return None;
        }
        let mut csv = ReaderBuilder::new().delimiter(separator).build();
        let headings = split(&mut csv, line)?;
        let stem = |heading: &str| heading.replace(char::is_numeric, "");
        let column = |(at, heading): (usize, &String)| Column {
            heading: heading.clone(),
            key: Key::named(heading),
            goes_on: at > 0 && (heading.is_empty() || stem(heading) == stem(&headings[at - 1])),
        };
        let columns: Vec<Column> = headings.iter().enumerate().map(column).collect();
        let expects_content = columns.iter().any(|it| it.key == Key::Content(Promise::Sure));
        // A row of a table may hold a word such as `Black` or `next`, but only a header has two.
        let known = headings.iter().filter(|heading| is_known(heading)).count();
        let promises = columns.iter().any(|it| it.key == Key::Content(Promise::Likely));
        (expects_content || promises || has_other_side || known > 1).then_some(Self {
            csv,
            columns,
            expects_content,
        })
    }

    /// A bare `#` is no comment here: it may head the first column, or start a name.
    pub(crate) fn may_be_comment(line: &str) -> bool {
        ["%", "# ", "//"].iter().any(|mark| line.starts_with(mark))
    }

    /// The cells of the row at the start of `window`, and its length.
    pub(crate) fn split_row(
        &mut self,
        window: &mut Window,
    ) -> Result<Option<(Vec<String>, usize)>, ReadError> {
        let mut length = 0;
        for _ in 0..MAX_LINES_A_ROW {
            let line = window.line(length)?;
            if length == 0 && line.trim().is_empty() {
                break;
            }
            let is_comment = length == 0 && Self::may_be_comment(line);
            length += line.len();
            if let Some(cells) = split(&mut self.csv, &window.text()[..length]) {
                return Ok(Some((cells, length)));
            } else if is_comment {
                break;
            }
        }
        Ok(None)
    }

    /// The game or board in a row, or `None` if the cells do not fit this table.
    pub(crate) fn content(
        &mut self,
        cells: Vec<String>,
        is_comment: bool,
        context: Context,
    ) -> Option<Result<Found, ParseError>> {
        let is_full = cells.len() == self.columns.len();
        let has_text = cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
        let values = Some(cells).filter(|it| it.len() > 1).and_then(|it| self.values(it))?;
        let fields = values.iter().map(|(column, key, value)| Field {
            name: &column.heading,
            key: *key,
            value,
        });
        let content = Fields::new(&fields.collect::<Vec<_>>(), context).content();
        // A cell may start with a comment's mark, so only a line that is no full row is a comment.
        if is_comment && (!is_full || content.is_none()) {
            return None;
        }
        // A game under a name's heading has slipped out of its column.
        let has_slipped = || values.iter().any(|(_, _, it)| it.len() > 2 && is_content(it));
        if content.is_none() && self.expects_content && is_full && has_text && !has_slipped() {
            return Some(Err(ParseError::new("this row of the table has no moves")));
        }
        self.expects_content |= content.is_some();
        content.map(|content| content.map_err(|error| error.at(0)))
    }

    /// Each column's value, where moves that have a cell each are one value.
    fn values(&self, cells: Vec<String>) -> Option<Vec<(&Column, Key, String)>> {
        let mut values: Vec<(&Column, Key, String)> = Vec::new();
        let mut is_in_moves = false;
        for (at, cell) in cells.into_iter().enumerate() {
            let column = self.columns.get(at);
            match (values.last_mut(), column) {
                (Some((_, key, moves)), _) if is_in_moves && column.is_none_or(|it| it.goes_on) => {
                    *key = Key::Content(Promise::Sure);
                    moves.extend([" ", &cell]);
                }
                (_, Some(column)) => {
                    let is_content = matches!(column.key, Key::Content(_));
                    is_in_moves = is_content && (1..=3).contains(&cell.len());
                    is_in_moves &= cell.ends_with(char::is_numeric) || is_move(&cell);
                    values.push((column, column.key, cell));
                }
                _ if cell.is_empty() => {}
                _ => return None,
            }
        }
        Some(values)
    }
}

fn states_a_side(heading: &str) -> bool {
    heading.trim().contains(' ') && matches!(Key::named(heading), Key::HasTurn(_))
}

fn is_move(cell: &str) -> bool {
    transcript::parse_move(cell).is_ok()
}

fn is_content(cell: &str) -> bool {
    let (cell, start) = (typing::ascii(cell.trim()), outflank_engine::Position::START.into());
    scan::find_moves(&cell, start, false).is_some_and(|moves| !moves.is_doubtful)
        || scan::find_board(&cell).is_some()
        || scan::find_numbers(&cell, start).is_some()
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
