//! A search for each row of an array, spread over the cores as the command line does it.

use numpy::prelude::*;
use outflank_book::Book;
use outflank_engine::batch::{self, Queue, Work};
use outflank_engine::{Analysis, Color, Engine, EngineError, Options, Position, ScoreKind, Stop};
use outflank_player::{FreshEngines, Goal, Method};
use pyo3::prelude::*;

use crate::arrays::{Boards, RowError, board, zeros};
use crate::batch::row_seed;
use crate::convert::{NO_MOVE, engine_error, invalid, move_number, result};
use crate::watch::{Progress, watch};

/// What is asked of every row.
pub struct Searches<'a> {
    pub goal: Goal,
    pub book: &'a Book,
    pub options: Options,
    /// What does the searches if they must be repeatable.
    pub fresh_engines: Option<FreshEngines>,
}

impl Searches<'_> {
    /// The `Analyses` of `boards`.
    pub fn run<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        progress: Progress,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, boards) = (boards.py(), Boards::new(boards)?);
        let rows = boards.rows()?;
        let shape = [rows.len()];
        let arrays = (zeros::<f32>(py, &shape)?, zeros::<i8>(py, &shape)?, zeros(py, &shape)?);
        let mut writers = (arrays.0.readwrite(), arrays.1.readwrite(), arrays.2.readwrite());
        let (scores, moves) = (writers.0.as_slice_mut()?, writers.1.as_slice_mut()?);
        let exact: &mut [bool] = writers.2.as_slice_mut()?;
        watch(py, progress, rows.len(), |job| {
            // A bad row is found before hours are spent on those above it.
            (0..rows.len()).try_for_each(|row| position(rows, row).map(drop))?;
            let mut queue = Queue::new(0..rows.len(), &job.stop);
            let work = Rows { searches: self, rows, halt: queue.halt().clone() };
            let taken = batch::run(&mut queue, &work, self.options, |answer| {
                let (row, found) = answer.map_err(Failure)?;
                scores[row] = found.score.discs() as f32;
                moves[row] = found.best_move().map_or(NO_MOVE, move_number);
                exact[row] = found.kind == ScoreKind::Exact;
                job.advance(1);
                Ok(())
            });
            taken.map_err(|Failure(error)| error)
        })?;
        drop(writers);
        result(py, "Analyses", arrays)
    }
}

fn position(rows: &[[u64; 2]], row: usize) -> Result<Position, RowError> {
    let board = board(rows[row]).map_err(|why| RowError::new(row, why))?;
    Ok(Position::from_board(board, Color::Black))
}

struct Failure(PyErr);

impl From<EngineError> for Failure {
    fn from(error: EngineError) -> Self {
        Self(engine_error(error))
    }
}

struct Rows<'a> {
    searches: &'a Searches<'a>,
    rows: &'a [[u64; 2]],
    halt: Stop,
}

impl Work for Rows<'_> {
    type Task = usize;
    type Answer = PyResult<(usize, Analysis)>;

    fn shortest_run(&self, threads: usize) -> usize {
        if self.searches.fresh_engines.is_some() { 2 } else { 4 * threads }
    }

    fn is_small(&self, &row: &usize) -> bool {
        let is_small = |it: Position| self.searches.goal.is_small(it.board().empties());
        self.searches.fresh_engines.is_some() || position(self.rows, row).is_ok_and(is_small)
    }

    fn answer(&self, engine: &mut Engine, row: usize) -> Self::Answer {
        let (position, mut goal) = (position(self.rows, row)?, self.searches.goal);
        if let Method::Level { seed, .. } = &mut goal.method {
            *seed = row_seed(*seed, row);
        }
        let search = |engine: &mut Engine| {
            goal.search(engine, Some(self.searches.book), position, &self.halt, &mut |_| {})
        };
        let found = match &self.searches.fresh_engines {
            Some(fresh) => {
                fresh.lend(&goal, position.board().empties(), search).map_err(engine_error)?
            }
            None => search(engine),
        };
        Ok((row, found.map_err(invalid)?))
    }
}
