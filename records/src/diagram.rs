//! Boards drawn as eight rows of text.

use outflank_engine::{Color, Position};

use crate::ParseError;
use crate::board::{self, Cell};

/// One line of a diagram.
pub(crate) struct Row {
    number: Option<u32>,
    cells: Vec<Cell>,
    /// The side to move, if the text to the right names it.
    side: Option<Cell>,
}

impl Row {
    /// Reads exactly eight cells, with an optional row number before them and any text after.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let unframed = line.trim_start_matches(|c: char| c == '|' || c.is_whitespace());
        let number =
            unframed.chars().next()?.to_digit(10).filter(|number| (1..=8).contains(number));
        // A leading 1 may also be a white disc.
        let numbered = number.and_then(|_| split_cells(&unframed[1..]));
        let number = number.filter(|_| numbered.is_some());
        let (cells, beside) = numbered.or_else(|| split_cells(line))?;
        Some(Self { number, cells, side: side_to_move(beside) })
    }
}

/// The rows read so far.
pub(crate) struct Diagram {
    rows: Vec<Row>,
    pub(crate) side: Option<Cell>,
}

impl Diagram {
    pub(crate) fn new(side: Option<Cell>) -> Self {
        Self { rows: Vec::new(), side }
    }

    pub(crate) fn push(&mut self, row: Row) {
        self.side = row.side.or(self.side);
        self.rows.push(row);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.rows.len() == 8
    }

    /// Whether this is only a line of dashes, as under a title.
    pub(crate) fn is_underline(&self) -> bool {
        matches!(&self.rows[..], [Row { number: None, cells, .. }] if cells == &[Cell::Empty; 8])
    }

    pub(crate) fn finish(mut self) -> Result<Position, ParseError> {
        if !self.is_full() {
            let reason = format!("the diagram has {} rows of 8 squares, not 8", self.rows.len());
            return Err(ParseError::new(reason));
        }
        // Go programs draw row 1 at the bottom.
        if self.rows[0].number == Some(8) {
            self.rows.reverse();
        }
        if self.rows.iter().zip(1..).any(|(row, due)| row.number.is_some_and(|given| given != due))
        {
            return Err(ParseError::new("the diagram's rows are not numbered 1 to 8"));
        }
        let cells: Vec<Cell> = self.rows.into_iter().flat_map(|row| row.cells).collect();
        board::from_cells(&cells, self.side)
    }
}

/// Whether `line` is a diagram's column letters or a border, a rule drawn between items, or the
/// fence that Markdown puts around pasted text.
pub(crate) fn is_decoration(line: &str) -> bool {
    let marks = || line.chars().filter(|&c| !c.is_whitespace() && c != '|');
    let is_letters = marks().take(8).map(|c| c.to_ascii_lowercase()).eq('a'..='h');
    let could_be_squares = marks().all(|c| c == '-') && marks().count() == 8;
    is_letters
        || line.starts_with("```")
        || (!could_be_squares
            && marks().all(|c| "-+=~".contains(c))
            && line.matches('|').count() < 9)
}

/// The side named by `White to move`, `X's turn` or `to move: O`, or by a bare name or symbol.
pub(crate) fn side_to_move(text: &str) -> Option<Cell> {
    let side = |word: &str| match word.trim_end_matches("'s") {
        "black" | "x" | "*" | "b" | "●" => Some(Cell::Disc(Color::Black)),
        "white" | "o" | "w" | "○" => Some(Cell::Disc(Color::White)),
        _ => None,
    };
    let text = text.to_lowercase();
    let words = text.split(|c: char| c.is_whitespace() || ":;,.()[]".contains(c));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if let [word] = words[..] {
        return side(word);
    }
    (0..words.len()).find_map(|start| match words[start..] {
        [word, "to", "move" | "play", ..] | [word, "turn", ..] => side(word),
        ["to", "move" | "play", word, ..] | ["turn", word, ..] => side(word),
        _ => None,
    })
}

/// Eight cells, and the text after them.
fn split_cells(text: &str) -> Option<(Vec<Cell>, &str)> {
    // In a ruled grid, an empty square may be blank.
    if let [margin, boxes @ .., beside] = &text.splitn(10, '|').collect::<Vec<_>>()[..]
        && boxes.len() == 8
        && margin.trim().is_empty()
    {
        let cell = |text: &&str| match text.trim() {
            "" => Some(Cell::Empty),
            symbol => Cell::from_symbol(symbol.parse().ok()?),
        };
        return Some((boxes.iter().map(cell).collect::<Option<_>>()?, beside));
    }
    let mut cells = Vec::with_capacity(8);
    let mut symbols = text.chars();
    while cells.len() < 8 {
        cells.push(Cell::from_symbol(symbols.find(|&c| c != '|' && !c.is_whitespace())?)?);
    }
    let beside = symbols.as_str();
    (!beside.starts_with(|c| Cell::from_symbol(c).is_some())).then_some((cells, beside))
}
