//! Finds a board string in a line, and tells what follows it: answers, moves or a label.

use std::ops::Range;

use outflank_engine::Move;

use super::words::is_square;
use crate::error::quoted;
use crate::extract::label::Label;
use crate::formats::board::{self, Cell, Layout};
use crate::formats::obf;
use crate::formats::replay::Replay;
use crate::formats::transcript::{self, Token};
use crate::{Content, ParseError, Problem, typing};

/// So many symbols with no break are meant as a board, even with some lost.
const SURE_CELLS: usize = 40;
/// A label before a board has no more parts than this.
const MAX_FIELDS: usize = 16;

/// A board, with any answers or moves that are written after it.
#[derive(Clone)]
pub(crate) struct BoardLine {
    pub(crate) layout: Layout,
    answers: String,
    moves: String,
}

impl BoardLine {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, answers: String::new(), moves: String::new() }
    }

    /// The game that starts from the board, if moves follow it.
    pub(crate) fn game(&self, label: &Label) -> Option<Result<Replay, ParseError>> {
        (!self.moves.is_empty()).then(|| {
            let mut game = Replay::new(self.layout.position(label.side())?.into());
            game.extend(&self.moves).map(|()| game)
        })
    }

    pub(crate) fn content(&self, label: &Label) -> Result<Content, ParseError> {
        if let Some(game) = self.game(label) {
            return label.describe(game?.into());
        }
        let position = label.position(&self.layout)?;
        let answers = obf::parse_answers(&self.answers, position)?;
        Ok(Content::Problem(Problem { position, answers }))
    }
}

/// The board in `line`, which must be in [ASCII](crate::typing::ascii), and the span that it takes.
pub(crate) fn find_board(line: &str) -> Option<Result<(BoardLine, Range<usize>), ParseError>> {
    let start = board_start(line)?;
    Some(read(&line[start..]).map(|(board, length)| (board, start..start + length)))
}

fn board_start(line: &str) -> Option<usize> {
    const SHORTEST: usize = "8/8/8/8/8".len();
    if line.len() < SHORTEST {
        return None;
    }
    let offset = |part: &str| typing::offset_in(line, part);
    if line.len() >= SURE_CELLS {
        let has_disc =
            |run: &&str| run.chars().filter_map(Cell::from_symbol).any(|it| !it.is_empty());
        let mut runs = line.split(|c| Cell::from_symbol(c).is_none());
        if let Some(run) = runs.find(|run| run.chars().count() >= SURE_CELLS && has_disc(run)) {
            // A stray symbol inside a board must not turn its start into a label.
            let word =
                line[..offset(run)].rsplit(|c: char| c.is_whitespace() || ":=,;|\"'([".contains(c));
            let stray = word.take(1).find(|word| run.chars().count() < 64 && !word.is_empty());
            return Some(stray.map_or(offset(run), offset));
        }
    }
    let fields = line.split([':', '=', ',', ';', '\t', '"']).take(MAX_FIELDS).map(offset);
    let is_row = |word: &str| word.chars().map_while(Cell::from_symbol).count() == 8;
    let word = line.split_whitespace().take(MAX_FIELDS).find(|it| it.contains('/') || is_row(it));
    let starts = fields.chain(word.map(offset));
    let mut starts = starts.filter(|&at| board::is_at_start(&line[at..]) && !is_rule(&line[at..]));
    let first = starts.clone().next()?;
    starts.find(|&at| board::split_layout(&line[at..]).is_ok()).or(Some(first))
}

/// Whether `text` starts with dashes or dots that only lead the eye.
fn is_rule(text: &str) -> bool {
    let mut cells = text.chars().filter(|c| !c.is_whitespace()).map_while(Cell::from_symbol);
    let first = cells.next();
    let count = cells.clone().count();
    (8..56).contains(&count) && cells.take(count - 1).all(|cell| Some(cell) == first)
}

fn read(text: &str) -> Result<(BoardLine, usize), ParseError> {
    let (mut layout, rest) = board::split_layout(text)?;
    let length = text.len() - rest.len();
    layout.side = layout.side.or(obf::implied_side(text[..length].trim(), rest).map(Cell::Disc));
    let mut board = BoardLine::new(layout);
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ";,".contains(c));
    let first = rest.split([' ', ';', ',', '\t']).next().unwrap_or_default();
    if has_more_squares(rest) {
        return Err(ParseError::new(
            "the board has more than 64 squares, or there are two on a line",
        ));
    }
    if first.split_once(':').is_some_and(|(turn, _)| turn.len() <= 2 || is_move(turn)) {
        board.answers = rest.into();
    } else if starts_with_moves(rest) {
        board.moves = rest.into();
    } else if first.len() == 1
        && board.layout.side.is_none()
        && rest.starts_with(char::is_alphabetic)
    {
        return Err(ParseError::new(format!("{} is not a side to move: X or O", quoted(first))));
    } else {
        return Ok((board, length));
    }
    Ok((board, text.len()))
}

/// Whether `text`, after a board and its side, goes on as a board does.
fn has_more_squares(text: &str) -> bool {
    let words = text.split_whitespace().take(2);
    let cells = words.map_while(|it| it.chars().map(Cell::from_symbol).collect::<Option<Vec<_>>>());
    let cells: Vec<Cell> = cells.flatten().collect();
    let is_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '-') && cells.len() < 8;
    cells.len() >= 8 || (!is_number && cells.len() == 2 && text.get(1..2) == Some(" "))
}

fn is_move(text: &str) -> bool {
    transcript::parse_move(text).is_ok()
}

/// Whether `text` starts with a move, or has several after what may be a slip.
fn starts_with_moves(text: &str) -> bool {
    let mut tokens = transcript::tokens(text).map_while(Result::ok);
    let first = tokens.find(|(_, token)| matches!(token, Token::Move(_)));
    let word = text.split_whitespace().next().unwrap_or_default().as_bytes();
    match first {
        Some((_, Token::Move(Move::Place(_)))) => true,
        Some(_) => transcript::tokens(text).all(|token| token.is_ok()),
        None => {
            word.windows(2).filter(|pair| is_square(pair)).count() >= 2
                || matches!(word, [b'a'..=b'z', b'0'..=b'9', ..])
        }
    }
}
