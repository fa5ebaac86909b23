//! Finds a board string in a line, and tells what follows it: answers, moves or a label.

use std::ops::Range;

use itertools::Itertools;
use outflank_engine::{Color, Move, Position};

use super::words::{Kind, is_square, words};
use crate::error::quoted;
use crate::extract::Context;
use crate::extract::label::{Label, Settled};
use crate::formats::board::{self, Cell, Layout};
use crate::formats::obf;
use crate::formats::replay::Replay;
use crate::formats::transcript::{self, Token};
use crate::item::Found;
use crate::{Content, ParseError, Problem, typing};

/// So many symbols with no break are meant as a board, even with some lost.
const SURE_CELLS: usize = 40;
/// A label before a board has no more parts than this.
const MAX_FIELDS: usize = 16;
const PLAYED_OR_ANALYSIS: &str = "the moves after this board could be played from it, \
    or be its best line: write BOARD SIDE;MOVES, or the board alone";

/// A board, with any answers or moves that are written after it.
#[derive(Clone)]
pub(crate) struct BoardLine {
    pub(crate) layout: Layout,
    answers: String,
    moves: String,
    /// The side to move in a kind of list that leaves it out.
    implied: Option<Color>,
}

impl BoardLine {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, answers: String::new(), moves: String::new(), implied: None }
    }

    /// The same with `moves` played from it.
    pub(crate) fn with_moves(self, moves: &str) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// The game that starts from the board, if moves follow it.
    pub(crate) fn game(
        &self,
        label: &Label,
        context: Context,
    ) -> Option<Result<Replay, ParseError>> {
        (!self.moves.is_empty()).then(|| {
            // Any counts are of the end of the game.
            let label = label.without_counts();
            self.play(self.settle(&label, context)?.position)
        })
    }

    pub(crate) fn found(&self, label: &Label, context: Context) -> Result<Found, ParseError> {
        if let Some(game) = self.game(label, context) {
            return label.describe(game?.into()).map(Found::from);
        }
        let Settled { position, is_assumed } = self.settle(label, context)?;
        let answers = obf::parse_answers(&self.answers, position)?;
        Ok(Found::from(Content::Problem(Problem { position, answers }))
            .with_assumed_side(is_assumed))
    }

    fn play(&self, position: Position) -> Result<Replay, ParseError> {
        let mut game = Replay::new(position.into());
        game.extend(&self.moves).map(|()| game)
    }

    /// The position. Moves or answers that only one side could make show whose turn it is.
    fn settle(&self, label: &Label, context: Context) -> Result<Settled, ParseError> {
        let fits = |&side: &Color| {
            self.layout.position(side).is_ok_and(|position| {
                self.play(position).is_ok() && obf::parse_answers(&self.answers, position).is_ok()
            })
        };
        let is_open = self.layout.side.is_none() && (self.moves.len() + self.answers.len() > 0);
        let by_moves =
            || Color::ALL.into_iter().filter(|_| is_open).filter(fits).exactly_one().ok();
        let implied =
            self.implied.filter(|_| !label.turn.has_unknown_words() || !self.layout.has_digits());
        label.position(&self.layout, implied.or_else(by_moves), context)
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
        let is_long = |run: &str| run.len() >= SURE_CELLS && run.chars().count() >= SURE_CELLS;
        if let Some(run) = runs.find(|run| is_long(run) && has_disc(run)) {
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
    let (layout, rest) = board::split_layout(text)?;
    let length = text.len() - rest.len();
    let implied = implied_side(&layout, text[..length].trim(), rest);
    let mut board = BoardLine { implied, ..BoardLine::new(layout) };
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ";,".contains(c));
    let first = rest.split([' ', ';', ',', '\t']).next().unwrap_or_default();
    let is_symbol = first.chars().all(|c| Cell::from_symbol(c).is_some());
    if has_more_squares(rest) {
        return Err(board::too_many_squares());
    }
    if first.split_once(':').is_some_and(|(turn, _)| turn.len() == 2 || is_move(turn)) {
        board.answers = rest.into();
    } else if starts_with_moves(rest) {
        match moves_beside_figures(rest) {
            None => board.moves = rest.into(),
            Some(..=1) => return Ok((board, length)),
            Some(_) => return Err(ParseError::new(PLAYED_OR_ANALYSIS)),
        }
    } else if has_labelled_moves(rest) {
        return Err(ParseError::new(PLAYED_OR_ANALYSIS));
    } else if first.len() == 1
        && !is_symbol
        && board.layout.side.is_none()
        && rest.starts_with(char::is_alphabetic)
    {
        return Err(ParseError::new(format!("{} is not a side to move: X or O", quoted(first))));
    } else {
        return Ok((board, length));
    }
    Ok((board, text.len()))
}

/// The side to move in two kinds of list that leave it out, told by a board's `squares` and the
/// `rest` of its line.
fn implied_side(layout: &Layout, squares: &str, rest: &str) -> Option<Color> {
    let is_spelt_with =
        |symbols: &str| squares.len() == 64 && squares.chars().all(|c| symbols.contains(c));
    if is_spelt_with("bw.") && rest.trim().parse::<i32>().is_ok() {
        // NTest's test boards, with a score that gives empty squares to nobody.
        return Some(Color::White);
    }
    // Egaroucid's named openings. No opening has a pass.
    let is_name = || {
        rest.split_whitespace().next().is_some_and(|word| !word.contains(char::is_numeric))
            && transcript::tokens(rest).any(|token| token.is_err())
    };
    (is_spelt_with("01.") && is_name()).then(|| layout.side_by_parity())
}

/// How many squares `text` has, if they follow a figure, or are one square and a figure. Such
/// moves are analysis, as in Edax's export of a book: a level, the best move and its score.
fn moves_beside_figures(text: &str) -> Option<usize> {
    let fields = || text.split([' ', ',', ';', '\t', '(', ')']).filter(|field| !field.is_empty());
    let is_figure = |field: &str| !field.ends_with('.') && field.parse::<f64>().is_ok();
    let is_square = |token: &Result<_, _>| matches!(token, Ok((_, Token::Move(Move::Place(_)))));
    let squares = transcript::tokens(text).filter(is_square).count();
    let is_numbered = text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(')');
    let follow_figure = fields().next().is_some_and(is_figure) && !is_numbered;
    (follow_figure || (squares <= 1 && !is_numbered && fields().any(is_figure))).then_some(squares)
}

/// Whether `text` is several moves after a word such as `Black` or `then`.
fn has_labelled_moves(text: &str) -> bool {
    let words = words(text, false).into_iter().filter(|word| word.kind != Kind::Filler);
    words.take_while(|word| word.kind != Kind::Text).map(|word| word.squares).sum::<usize>() > 1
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
