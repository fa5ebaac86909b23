//! `outflank.Engine`.

use std::path::{self, PathBuf};
use std::time::Duration;

use outflank_api::review::GameReview;
use outflank_book::{self as book, Book};
use outflank_engine::{self as engine, Analysis, Options, cores};
use outflank_player::{Bounds, FreshEngines, Goal, Method, Settings};
use outflank_study::{ReviewSettings, ReviewedGame};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arrays::{Array, Boards};
use crate::convert::{
    analysis, engine_error, invalid, move_name, os_error, result, seed_or_random, within,
};
use crate::game::Game;
use crate::position::Position;
use crate::searches::Searches;
use crate::slot::Slot;
use crate::watch::{Progress, watch};

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// A searcher with its threads, its table and its opening book.
///
/// The defaults are those of the command line: every core, and the built-in book. `book` is the
/// path of another. An engine can be pickled, shared between threads, and used after a fork.
#[pyclass(module = "outflank", frozen)]
pub struct Engine {
    threads: Option<usize>,
    hash_mb: Option<usize>,
    book_path: Option<PathBuf>,
    options: Options,
    engine: Slot<engine::Engine>,
    book: Slot<Book>,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads=None, hash_mb=None, book=None))]
    fn new(
        py: Python,
        threads: Option<i64>,
        hash_mb: Option<i64>,
        book: Option<PathBuf>,
    ) -> PyResult<Self> {
        let threads = threads.map(|count| positive("threads", count)).transpose()?;
        let hash_mb = hash_mb.map(|size| positive("hash_mb", size)).transpose()?;
        let options = threads.into_iter().fold(Options::new(), Options::threads);
        let options = hash_mb.into_iter().fold(options, Options::hash_mb);
        let engine = Slot::new(Some(engine::Engine::new(options).map_err(engine_error)?));
        let book_path = book.map(path::absolute).transpose()?;
        let new = Self { threads, hash_mb, book_path, options, engine, book: Slot::new(None) };
        new.with_book(py, |_| Ok(()))?;
        Ok(new)
    }

    /// The best `top` moves, from the book or else by a search to the first limit that it reaches.
    #[pyo3(signature = (position, *, depth=None, nodes=None, seconds=None, top=1, book=true))]
    fn analyze<'py>(
        &self,
        position: &Bound<'py, Position>,
        depth: Option<i64>,
        nodes: Option<i64>,
        seconds: Option<f64>,
        top: i64,
        book: bool,
    ) -> Object<'py> {
        let (bounds, top) = (bounds(depth, nodes, seconds)?, positive("top", top)?);
        let goal = Goal { bounds, top, uses_book: book, ..Goal::estimate() };
        analysis(position.py(), &self.search(position, goal)?)
    }

    /// The exact scores of the best `top` moves, however long it takes. `wld` proves only who wins.
    #[pyo3(signature = (position, *, top=1, wld=false))]
    fn solve<'py>(&self, position: &Bound<'py, Position>, top: i64, wld: bool) -> Object<'py> {
        let top = positive("top", top)?;
        let goal = Goal { top, win_loss_draw: wld, ..Goal::proof() };
        analysis(position.py(), &self.search(position, goal)?)
    }

    /// The move of an opponent of this `level`, or else of full strength.
    #[pyo3(signature = (position, *, level=None, seconds=None, seed=None, book=true))]
    fn choose<'py>(
        &self,
        position: &Bound<'py, Position>,
        level: Option<i64>,
        seconds: Option<f64>,
        seed: Option<u64>,
        book: bool,
    ) -> PyResult<&'py Bound<'py, PyString>> {
        let method = level.map_or(Ok(Method::Search), |level| at_level(level, seed))?;
        let bounds = bounds(None, None, seconds)?;
        let found =
            self.search(position, Goal { bounds, method, uses_book: book, ..Goal::estimate() })?;
        let turn = found.best_move().ok_or_else(|| invalid("the game is over"))?;
        Ok(move_name(position.py(), turn))
    }

    /// The moves that the book knows, best first. There are none outside the book.
    fn book_moves<'py>(&self, position: &Bound<'py, Position>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (py, board) = (position.py(), position.get().0.board());
        let entry = self.with_book(py, |book| book.entry(board).map_err(invalid))?;
        let moves = entry.iter().flat_map(|entry| &entry.moves);
        let fields =
            moves.map(|it| (move_name(py, it.turn), it.score.discs(), it.games, it.is_link));
        fields.map(|fields| result(py, "BookMove", fields)).collect()
    }

    /// What each move of a game lost, as the object that `outflank review --json` prints.
    #[pyo3(signature = (game, *, depth=None, exact=None, explain=false))]
    fn review<'py>(
        &self,
        game: &Bound<'py, Game>,
        depth: Option<i64>,
        exact: Option<i64>,
        explain: bool,
    ) -> Object<'py> {
        let exact = exact.map(|empties| within("exact", empties, 0..=64)).transpose()?;
        let settings = ReviewSettings { depth: plies(depth)?, exact, skip: None };
        let (py, mut game) = (game.py(), ReviewedGame::new(1, game.get().record.clone(), settings));
        let json = self.with_engine(py, |engine| {
            watch(py, None, 0, |job| {
                game.review.run(engine, &job.stop, &mut |_| {});
                Ok(outflank_api::to_json(&GameReview::new(&game, explain)))
            })
        })?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// The evaluation of each board for the mover, in discs and with no search: float32, (N,).
    #[pyo3(signature = (boards, *, progress=None))]
    fn evaluate<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        progress: Progress,
    ) -> PyResult<Array<'py, f32>> {
        let (py, boards) = (boards.py(), Boards::new(boards)?);
        self.with_engine(py, |engine| {
            let (engine, threads) = (&*engine, || self.threads.unwrap_or_else(cores));
            boards.map_together(threads, progress, |boards| {
                engine.evaluate_many(boards).into_iter().map(|it| it.discs() as f32).collect()
            })
        })
    }

    /// The best move and score of each board, the same in any order and on any number of threads.
    #[pyo3(signature = (boards, *, depth=None, nodes=None, book=false, progress=None))]
    fn analyze_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        depth: Option<i64>,
        nodes: Option<i64>,
        book: bool,
        progress: Progress,
    ) -> Object<'py> {
        let bounds = bounds(depth, nodes, None)?;
        let goal = Goal { bounds, uses_book: book, ..Goal::repeatable_estimate() };
        self.search_many(boards, goal, Some(self.fresh_engines()), progress)
    }

    /// The exact score and a best move of each board. With `wld` only the sign is proved.
    #[pyo3(signature = (boards, *, wld=false, progress=None))]
    fn solve_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        wld: bool,
        progress: Progress,
    ) -> Object<'py> {
        self.search_many(boards, Goal { win_loss_draw: wld, ..Goal::proof() }, None, progress)
    }

    /// The move of an opponent of this `level` on each board: int8, (N,).
    #[pyo3(signature = (boards, *, level, seed=None, book=false, progress=None))]
    fn choose_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        level: i64,
        seed: Option<u64>,
        book: bool,
        progress: Progress,
    ) -> Object<'py> {
        let method = at_level(level, seed)?;
        let goal = Goal { method, uses_book: book, ..Goal::repeatable_estimate() };
        self.search_many(boards, goal, Some(self.fresh_engines()), progress)?.getattr("moves")
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let arguments = PyDict::new(py);
        arguments.set_item("threads", self.threads)?;
        arguments.set_item("hash_mb", self.hash_mb)?;
        arguments.set_item("book", &self.book_path)?;
        Ok((PyTuple::empty(py), arguments))
    }
}

impl Engine {
    fn with_engine<T>(
        &self,
        py: Python,
        work: impl FnOnce(&mut engine::Engine) -> PyResult<T>,
    ) -> PyResult<T> {
        self.engine.lend(py, || engine::Engine::new(self.options).map_err(engine_error), work)
    }

    fn with_book<T>(&self, py: Python, work: impl FnOnce(&Book) -> PyResult<T>) -> PyResult<T> {
        let open = || match &self.book_path {
            None => Ok(Book::built_in()),
            Some(path) => Book::open(path).map_err(|error| match error {
                book::Error::Io(error) => os_error(path, &error),
                _ => invalid(format!("{}: {error}", path.display())),
            }),
        };
        self.book.lend(py, open, |book| work(book))
    }

    fn fresh_engines(&self) -> FreshEngines {
        FreshEngines::new(self.options, self.hash_mb.unwrap_or(usize::MAX))
    }

    fn search(&self, position: &Bound<Position>, goal: Goal) -> PyResult<Analysis> {
        let (py, position) = (position.py(), position.get().0);
        self.with_book(py, |book| {
            self.with_engine(py, |engine| {
                watch(py, None, 0, |job| {
                    goal.search(engine, Some(book), position, &job.stop, &mut |_| {})
                        .map_err(invalid)
                })
            })
        })
    }

    fn search_many<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        goal: Goal,
        fresh_engines: Option<FreshEngines>,
        progress: Progress,
    ) -> Object<'py> {
        // A batch makes its own engines, and only one table may hold the memory.
        self.engine.replace(boards.py(), None);
        self.with_book(boards.py(), |book| {
            Searches { goal, book, options: self.options, fresh_engines }.run(boards, progress)
        })
    }
}

fn positive<T: TryFrom<i64>>(name: &str, value: i64) -> PyResult<T> {
    let number = T::try_from(value).ok().filter(|_| value > 0);
    number.ok_or_else(|| invalid(format!("{name} must be at least 1, not {value}")))
}

fn plies(depth: Option<i64>) -> PyResult<Option<u32>> {
    depth.map(|depth| within("depth", depth, 1..=Goal::MAX_DEPTH)).transpose()
}

fn bounds(depth: Option<i64>, nodes: Option<i64>, seconds: Option<f64>) -> PyResult<Bounds> {
    let time = seconds.map(Duration::try_from_secs_f64).transpose();
    let time = time.map_err(|why| invalid(format!("seconds: {why}")))?;
    let nodes = nodes.map(|count| positive("nodes", count)).transpose()?;
    Ok(Bounds { depth: plies(depth)?, nodes, time })
}

fn at_level(level: i64, seed: Option<u64>) -> PyResult<Method> {
    Ok(Method::Level {
        level: within("level", level, Settings::LEVELS)?,
        seed: seed_or_random(seed),
    })
}
