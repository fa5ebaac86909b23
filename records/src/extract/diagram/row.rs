//! One line of a diagram: a row of squares, the column letters, or a border.

use crate::formats::board::Cell;
use crate::typing::offset_in;

/// No row is longer, with all that stands beside it.
const MAX_BYTES: usize = 400;
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What a square shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Cell(Cell),
    /// The number of a move, or a disc on a board drawn in 0 and 1.
    Number(u8),
}

impl Mark {
    pub(super) fn is_empty(self) -> bool {
        matches!(self, Self::Cell(cell) if cell.is_empty())
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(super) number: Option<u8>,
    pub(super) marks: Vec<Mark>,
    pub(super) beside: String,
    /// Whether a spreadsheet could have saved this as an empty row.
    pub(crate) is_blank: bool,
    /// Whether only the column letters show where its empty squares are.
    pub(super) has_gaps: bool,
}

impl Row {
    /// Reads exactly eight squares, with an optional row number before them and any text after.
    pub(crate) fn parse(line: &str) -> Option<Self> {
        let starts_with_text =
            line.starts_with(|c: char| c.is_ascii_alphabetic() && Cell::from_symbol(c).is_none());
        if starts_with_text || line.len() > MAX_BYTES {
            return None;
        }
        let mut separators = BARS.into_iter().chain([',', ';', '\t']);
        if let Some(row) = separators.find_map(|separator| Self::ruled(line, separator)) {
            return Some(row);
        }
        // Edax draws a second grid, in boxes, to the right of its board.
        let left = line.split_once(BARS).and_then(|(left, _)| Self::unruled(left));
        left.or_else(|| Self::unruled(line))
    }

    /// `line` with plain symbols, if it is a row that marks discs `##` and `()`, as score sheets
    /// do, or has them on the crossings of drawn lines, as a Go board does.
    pub(crate) fn redrawn(line: &str) -> Option<String> {
        const CROSSINGS: &str = "┌┬┐├┼┤└┴┘╋┏┳┓┣┫┗┻┛┠┨┯┷";
        let is_drawn = |c: char| CROSSINGS.contains(c) || c == '─' || c == '━';
        let redrawn = if line.len() > MAX_BYTES {
            return None;
        } else if line.contains("##") || line.contains("()") {
            let is_sheet =
                line.contains(|c: char| c.is_ascii_digit() || BARS.contains(&c) || c == '.');
            is_sheet.then(|| line.replace("##", "XX").replace("()", "OO"))?
        } else if !line.is_ascii() && line.contains(is_drawn) && !line.contains(BARS) {
            let plain = |c| {
                if CROSSINGS.contains(c) {
                    '+'
                } else if is_drawn(c) {
                    ' '
                } else {
                    c
                }
            };
            line.chars().map(plain).collect()
        } else {
            return None;
        };
        Self::parse(redrawn.trim()).map(|_| redrawn)
    }

    /// Reads a numbered row whose empty squares are blank, by the `places` of the column letters.
    pub(crate) fn aligned(line: &str, places: [usize; 8]) -> Option<Self> {
        let line = Some(line).filter(|line| line.len() <= MAX_BYTES)?;
        let mut words = line.split_whitespace().map(|word| {
            let start = line[..offset_in(line, word)].chars().count();
            (start..start + word.chars().count(), word)
        });
        let (_, number) =
            words.next().filter(|(span, _)| span.len() == 1 && span.end <= places[0])?;
        let mut marks = vec![Mark::Cell(Cell::Empty); 8];
        for (span, word) in words {
            let column = places.iter().position(|place| span.contains(place))?;
            marks[column] = split_word(word).map(|it| it.0).filter(|mark| !mark.is_empty())?;
        }
        let number = Some(split_number(number)?.0);
        Some(Self { number, marks, beside: String::new(), is_blank: false, has_gaps: true })
    }

    pub(crate) fn is_numbered(&self) -> bool {
        self.number.is_some()
    }

    fn unruled(line: &str) -> Option<Self> {
        let is_frame = |c| BARS.contains(&c) || "[]()<>\"',".contains(c);
        let line = line.replace(is_frame, " ");
        let line = line.trim_start();
        // A leading 1 may also be a white disc, or a move.
        let numbered = split_number(line).into_iter().map(|(number, rest)| (Some(number), rest));
        let readings = numbered.chain([(None, line)]);
        [split_word, split_symbol].into_iter().find_map(|split| {
            readings.clone().find_map(|(number, rest)| {
                let is_parted = number.is_none() || !rest.starts_with(char::is_numeric);
                Self::drawn(number, rest, split).filter(|_| is_parted || !rest.contains(' '))
            })
        })
    }

    /// A row in boxes or in a spreadsheet, where an empty square may be blank.
    fn ruled(line: &str, separator: char) -> Option<Self> {
        let is_bar = BARS.contains(&separator);
        let mut line = line;
        if is_bar {
            line = line.trim();
            line = line.strip_prefix(separator).unwrap_or(line);
            line = line.strip_suffix(separator).unwrap_or(line);
        }
        if line.matches(separator).count() < 7 {
            return None;
        }
        let fields: Vec<&str> =
            line.split(separator).map(|it| it.trim_matches([' ', '"'])).collect();
        let mark = |field: &&str| match field.trim_matches(['[', ']', '(', ')']) {
            "" => Some(Mark::Cell(Cell::Empty)),
            text => split_word(text).filter(|(_, rest)| rest.is_empty()).map(|(mark, _)| mark),
        };
        let number = split_number(fields[0]).filter(|(_, rest)| rest.is_empty()).map(|it| it.0);
        [number, None].into_iter().find_map(|number| {
            let (boxes, beside) = fields[usize::from(number.is_some())..].split_at_checked(8)?;
            let marks = boxes.iter().map(mark).collect::<Option<_>>()?;
            let is_blank = !is_bar && fields.concat().is_empty();
            let beside = without_number(&beside.join(" "), number).to_string();
            let is_wider = mark(&beside.as_str()).is_some() && !beside.is_empty();
            let may_be_shifted = !is_bar && number.is_none() && fields.len() > 8 && !is_blank;
            (!is_wider && !may_be_shifted).then_some(Self {
                number,
                marks,
                beside,
                is_blank,
                has_gaps: false,
            })
        })
    }

    fn drawn(number: Option<u8>, text: &str, split: Split) -> Option<Self> {
        let (marks, gap, rest) = split_marks(text, split)?;
        let beside = without_number(rest, number);
        let is_as_close = rest.len() - beside.len() <= gap && rest.trim() == beside;
        let has_word = beside.as_bytes().windows(3).any(|it| it.iter().all(u8::is_ascii_lowercase));
        let has_ninth = is_as_close && split(beside).is_some() && (gap == 0 || !has_word);
        let is_glued = rest.starts_with(char::is_alphabetic);
        (!has_ninth && !is_glued && split_marks(beside, split).is_none()).then(|| Self {
            number,
            marks,
            beside: beside.into(),
            is_blank: false,
            has_gaps: false,
        })
    }
}

type Split = fn(&str) -> Option<(Mark, &str)>;

/// Eight marks, the widest gap between them, and the text after them.
fn split_marks(text: &str, split: Split) -> Option<(Vec<Mark>, usize, &str)> {
    let (mut marks, mut gap, mut rest) = (Vec::new(), 0, text.trim_start());
    while marks.len() < 8 {
        gap = gap.max(rest.len() - rest.trim_start().len());
        let (mark, after) = split(rest.trim_start())?;
        marks.push(mark);
        rest = after;
    }
    Some((marks, gap, rest))
}

/// A mark with a blank after it. A signed number is the score of a legal move, and needs none.
fn split_word(text: &str) -> Option<(Mark, &str)> {
    let unsigned = text.strip_prefix(['+', '-', '●', '○']).unwrap_or(text);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let (mark, rest) = match digits.parse() {
        Ok(0..=64) if text.starts_with(['+', '-']) => (Mark::Cell(Cell::Legal), rest),
        Ok(number @ 0..=64) if digits.len() <= 2 => (Mark::Number(number), rest),
        _ => split_symbol(text).filter(|_| digits.is_empty())?,
    };
    // A grid of two-digit numbers doubles its symbols.
    let rest = text
        .get(..1)
        .and_then(|it| rest.strip_prefix(it))
        .filter(|_| digits.is_empty())
        .unwrap_or(rest);
    let is_score = |text: &str| matches!(text.as_bytes(), [b'+' | b'-', b'0'..=b'9', ..]);
    let ends = rest.is_empty() || rest.starts_with(char::is_whitespace) || is_score(rest);
    ends.then_some((mark, rest))
}

fn split_symbol(text: &str) -> Option<(Mark, &str)> {
    let symbol = text.chars().next()?;
    let mark = match symbol {
        '0' | '1' => Mark::Number(symbol as u8 - b'0'),
        '+' | '□' | '🟩' | '🟢' | 'ー' => Mark::Cell(Cell::Empty),
        _ => Mark::Cell(Cell::from_symbol(symbol)?),
    };
    Some((mark, &text[symbol.len_utf8()..]))
}

fn split_number(text: &str) -> Option<(u8, &str)> {
    let number = text.chars().next()?.to_digit(9)? as u8;
    let rest = &text[1..];
    Some((number, rest.strip_prefix(':').unwrap_or(rest)))
}

/// `text` without the row's number, which some diagrams have on both sides.
fn without_number(text: &str, number: Option<u8>) -> &str {
    let again = split_number(text.trim()).filter(|&(again, rest)| {
        Some(again) == number && (rest.is_empty() || rest.starts_with(' '))
    });
    again.map_or(text, |(_, rest)| rest).trim()
}

/// The line above or below a diagram that names its columns.
pub(crate) struct ColumnNames<'a> {
    /// Whether they run from h to a.
    pub(crate) are_reversed: bool,
    /// Where each stands in the line.
    pub(crate) places: [usize; 8],
    pub(crate) beside: &'a str,
}

impl<'a> ColumnNames<'a> {
    pub(crate) fn parse(line: &'a str) -> Option<Self> {
        let mut marks = line.char_indices().filter(|(_, c)| c.is_alphanumeric());
        let (mut names, mut places) = ([0; 8], [0; 8]);
        for (name, place) in names.iter_mut().zip(&mut places) {
            let (at, mark) = marks.next().filter(|(_, mark)| mark.is_ascii())?;
            (*name, *place) = (mark.to_ascii_lowercase() as u8, at);
        }
        let beside = &line[places[7] + 1..];
        let is_known = match &names {
            b"abcdefgh" | b"hgfedcba" => !beside.starts_with(char::is_alphanumeric),
            b"12345678" | b"01234567" => marks.next().is_none(),
            _ => false,
        };
        is_known.then_some(Self { are_reversed: names[0] == b'h', places, beside })
    }
}

/// Whether `line` is a diagram's border, a rule drawn between items, or the fence that Markdown
/// puts around pasted text.
pub(crate) fn is_border(line: &str) -> bool {
    let marks = || line.chars().filter(|&c| !c.is_whitespace() && !BARS.contains(&c));
    let is_drawn = |c| "-+=~_*:".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    if !marks().all(is_drawn) {
        return line.starts_with("```");
    }
    let has_boxes = line.matches(BARS).count() >= 9 && marks().count() <= 8;
    let could_be_squares = marks().count() == 8 && marks().all(|c| "-+_*".contains(c));
    let could_be_board = marks().count() >= 64 && line.contains('*') && line.contains('-');
    !has_boxes && !could_be_squares && !could_be_board && line != "*"
}
