//! Boards drawn as eight rows of text, and score sheets that number each square by its move.

mod row;

use itertools::Itertools;
use outflank_engine::{Color, Position, Square};

use crate::extract::Context;
use crate::extract::label::Label;
use crate::formats::board::{self, Cell, Layout};
use crate::formats::replay::Replay;
use crate::{Content, ParseError};
use row::Mark;
pub(crate) use row::{ColumnNames, Row, is_border};

/// The rows read so far.
#[derive(Clone, Default)]
pub(crate) struct Diagram {
    rows: Vec<Row>,
}

/// What a whole diagram shows.
pub(crate) enum Drawing {
    Board(Layout),
    Sheet(ScoreSheet),
}

impl Diagram {
    pub(crate) fn push(&mut self, row: Row) {
        if row.number.is_some() && self.is_underline() {
            self.rows.clear();
        }
        self.rows.push(row);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.rows.len() == 8
    }

    /// Whether this is only a line of dashes or the like, as under a title.
    pub(crate) fn is_underline(&self) -> bool {
        matches!(&self.rows[..], [Row { number: None, marks, .. }] if marks == &[marks[0]; 8])
    }

    /// Whether the rows of `next`, which are too few for a board, could be this one's last rows.
    pub(crate) fn could_end_with(&self, next: &Self) -> bool {
        let has_mark = |mark: &Mark| self.rows.iter().any(|row| row.marks.contains(mark));
        !next.is_full()
            && self.rows.iter().chain(&next.rows).all(|row| row.number.is_none())
            && next.rows.iter().flat_map(|row| &row.marks).all(has_mark)
    }

    /// What stands to the right of the rows.
    pub(crate) fn label(&self) -> Label {
        let mut label = Label::default();
        self.rows.iter().for_each(|row| label.merge(Label::read(&row.beside)));
        label
    }

    pub(crate) fn finish(mut self, has_columns_reversed: bool) -> Result<Drawing, ParseError> {
        if !self.is_full() {
            let reason = format!("the diagram has {} rows of 8 squares, not 8", self.rows.len());
            return Err(ParseError::new(reason));
        }
        // Go programs draw row 1 at the bottom.
        if self.rows[0].number > self.rows[7].number {
            self.rows.reverse();
        }
        let first = self.rows[0].number;
        let due = (0..8).map(|row| first.map(|first| first + row));
        let draws_empties = |row: &Row| !row.has_gaps && row.marks.iter().any(|it| it.is_empty());
        let has_lost_square =
            self.rows.iter().any(|row| row.has_gaps) && self.rows.iter().any(draws_empties);
        if has_lost_square || !self.rows.iter().map(|row| row.number).eq(due) {
            let reason = "the diagram's rows are not numbered 1 to 8, or one has lost a square";
            return Err(ParseError::new(reason));
        }
        if has_columns_reversed {
            self.rows.iter_mut().for_each(|row| row.marks.reverse());
        }
        let marks: Vec<Mark> = self.rows.into_iter().flat_map(|row| row.marks).collect();
        let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count();
        let has_white = count(Mark::Cell(Cell::Disc(Color::White))) > 0;
        let is_sheet = marks.iter().any(|mark| matches!(mark, Mark::Number(2..)))
            || (count(Mark::Number(1)) == 1 && has_white);
        if is_sheet {
            return ScoreSheet::new(&marks).map(Drawing::Sheet);
        }
        let cell = |mark| match mark {
            Mark::Cell(cell) => cell,
            Mark::Number(0) => Cell::Zero,
            Mark::Number(_) => Cell::Disc(Color::White),
        };
        Ok(Drawing::Board(Layout { cells: marks.into_iter().map(cell).collect(), side: None }))
    }
}

/// The discs that a game started with, and its moves.
pub(crate) struct ScoreSheet {
    start: Layout,
    moves: String,
}

impl ScoreSheet {
    fn new(marks: &[Mark]) -> Result<Self, ParseError> {
        let numbered = marks.iter().zip(Square::all()).filter_map(|(mark, square)| match *mark {
            Mark::Number(number @ 1..) => Some((number, square)),
            _ => None,
        });
        let mut numbered: Vec<(u8, Square)> = numbered.collect();
        numbered.sort_by_key(|&(number, _)| number);
        if let Some(pair) = numbered.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let [(number, one), (_, other)] = [pair[0], pair[1]];
            return Err(match numbered.iter().map(|it| it.0).dedup().count() <= 2 {
                true => board::needs_symbols(),
                false => ParseError::new(format!("move {number} is on both {one} and {other}")),
            });
        }
        let cell = |mark: &Mark| if let Mark::Cell(cell) = *mark { cell } else { Cell::Empty };
        let start = Layout { cells: marks.iter().map(cell).collect(), side: None };
        let first = if is_standard(&start) { 1 } else { numbered[0].0 };
        if let Some((due, _)) = (first..).zip(&numbered).find(|(due, (number, _))| due != number) {
            return Err(ParseError::new(format!("move {due} is on no square of the grid")));
        }
        Ok(Self { start, moves: numbered.iter().map(|(_, square)| square.to_string()).collect() })
    }

    /// The game. It is played from the usual start unless the sheet shows more than four discs.
    pub(crate) fn content(&self, label: &Label, context: Context) -> Result<Content, ParseError> {
        let play = |side| {
            let mut game = Replay::new(self.start.position(side)?.into());
            game.extend(&self.moves).map(|()| game)
        };
        let drawn = self.start.position(Color::Black);
        let shows_centre =
            drawn.is_ok_and(|it| [Position::START, Position::MIRRORED].contains(&it));
        let game = match label.turn.side() {
            // The discs in the centre must allow the first move.
            _ if is_standard(&self.start) => {
                Replay::read(&self.moves, context.start).and_then(|game| {
                    let is_plain =
                        context.start.othello().is_some_and(|it| it.board().empties() == 60);
                    if shows_centre && is_plain { play(Color::Black) } else { Ok(game) }
                })
            }
            Some(side) => play(side),
            None => match (Color::ALL.map(play), context.side) {
                ([Ok(_), Ok(_)], Some(side)) => play(side),
                ([Ok(_), Ok(_)], None) => Err(ParseError::new(
                    "Black or White could make the grid's first move: \
                     write who is to move, or give --side",
                )),
                ([black, white], _) => black.or_else(|error| white.map_err(|_| error)),
            },
        };
        label.describe(game?.into())
    }
}

fn is_standard(start: &Layout) -> bool {
    start.cells.iter().filter(|cell| !cell.is_empty()).count() <= 4
}
