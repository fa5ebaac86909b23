//! NumPy arrays in and out, and quick work on each of their rows.

use std::fmt::Display;
use std::sync::{Mutex, PoisonError};
use std::thread;

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use outflank_engine::{Board, SquareSet};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::convert::invalid;
use crate::watch::{Job, Progress, watch};

/// The rows that a thread takes at once. Fewer are done sooner than a thread starts.
const CHUNK: usize = 1 << 14;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Importing it here makes a missing NumPy an `ImportError`, where the `numpy` crate would panic.
pub fn numpy(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static NUMPY: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(NUMPY.get_or_try_init(py, || py.import("numpy").map(Bound::unbind))?.bind(py))
}

/// NumPy makes it, so that too little memory is a `MemoryError`.
pub fn zeros<'py, T: Element>(py: Python<'py>, shape: &[usize]) -> PyResult<Array<'py, T>> {
    Ok(numpy(py)?.call_method1("zeros", (shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

/// The array itself if its rows lie side by side in memory, and otherwise a copy.
fn packed<'py, T: Element>(array: &Array<'py, T>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let is_packed = array.is_c_contiguous() && array.is_aligned();
    let array = if is_packed { array.clone() } else { array.call_method0("copy")?.cast_into()? };
    Ok(array.try_readonly()?)
}

/// An argument that holds boards.
pub struct Boards<'py>(PyReadonlyArrayDyn<'py, u64>);

impl<'py> Boards<'py> {
    pub fn new(boards: &Bound<'py, PyAny>) -> PyResult<Self> {
        numpy(boards.py())?;
        let Ok(array) = boards.cast::<PyArrayDyn<u64>>() else {
            let found = match boards.cast::<PyUntypedArray>() {
                Ok(array) => array.dtype().to_string(),
                Err(_) => boards.get_type().name()?.to_string(),
            };
            let why = format!("boards must be a NumPy array of uint64, not {found}");
            return Err(PyTypeError::new_err(why));
        };
        if !matches!(array.shape(), [_, 2]) {
            let shape = array.getattr("shape")?;
            return Err(invalid(format!("boards must have the shape (N, 2), not {shape}")));
        }
        packed(array).map(Self)
    }

    pub fn rows(&self) -> PyResult<&[[u64; 2]]> {
        Ok(self.0.as_slice()?.as_chunks().0)
    }

    /// An array with a row of this `shape`, which has `WIDTH` items, for each board.
    pub fn map<T: Element, const WIDTH: usize>(
        &self,
        shape: &[usize],
        threads: impl FnOnce() -> usize,
        progress: Progress,
        each: impl Fn(usize, Board) -> Result<[T; WIDTH], String> + Sync,
    ) -> PyResult<Array<'py, T>> {
        let fill = |first, rows: &_, results: &mut _| fill(first, rows, results, &each);
        self.map_chunks(shape, threads, progress, fill)
    }

    /// The same for work that is quicker on many boards at once, and gives each one item.
    pub fn map_together<T: Element>(
        &self,
        threads: impl FnOnce() -> usize,
        progress: Progress,
        all: impl Fn(&[Board]) -> Vec<T> + Sync,
    ) -> PyResult<Array<'py, T>> {
        self.map_chunks(&[], threads, progress, |first, rows, results| {
            let mut boards = vec![Board::START; rows.len()];
            fill(first, rows, &mut boards, &|_, board| Ok(board))?;
            results.iter_mut().zip(all(&boards)).for_each(|(result, item)| *result = [item]);
            Ok(())
        })
    }

    /// `fill` gets the number of a chunk's first row, its rows, and the place for their results.
    fn map_chunks<T: Element, const WIDTH: usize>(
        &self,
        shape: &[usize],
        threads: impl FnOnce() -> usize,
        progress: Progress,
        fill: impl Fn(usize, &[[u64; 2]], &mut [[T; WIDTH]]) -> Result<(), RowError> + Sync,
    ) -> PyResult<Array<'py, T>> {
        let (py, rows) = (self.0.py(), self.rows()?);
        let array = zeros(py, &[&[rows.len()], shape].concat())?;
        let mut writer = array.try_readwrite()?;
        let results = writer.as_slice_mut()?.as_chunks_mut().0;
        if rows.len() <= CHUNK && progress.is_none() {
            py.detach(|| fill(0, rows, results))?;
        } else {
            let threads = threads().min(rows.len().div_ceil(CHUNK));
            watch(py, progress, rows.len(), |job| fill_on(threads, job, rows, results, &fill))?;
        }
        Ok(array)
    }
}

/// An argument that holds a move's number for each of `count` boards.
pub fn squares<'py>(
    squares: &Bound<'py, PyAny>,
    count: usize,
) -> PyResult<PyReadonlyArrayDyn<'py, i64>> {
    let numpy = numpy(squares.py())?;
    let array = numpy.call_method1("asarray", (squares,))?.cast_into::<PyUntypedArray>()?;
    if !b"iu".contains(&array.dtype().kind()) && !array.is_empty() {
        let why = format!("squares must be integers, not {}", array.dtype());
        return Err(PyTypeError::new_err(why));
    }
    if array.shape() != [count] {
        let shape = array.getattr("shape")?;
        return Err(invalid(format!("squares must have the shape ({count},), not {shape}")));
    }
    packed(numpy.call_method1("asarray", (array, "int64"))?.cast()?)
}

/// What is wrong with a row, and its number.
pub struct RowError(usize, String);

impl RowError {
    pub fn new(row: usize, why: impl Display) -> Self {
        Self(row, why.to_string())
    }
}

impl From<RowError> for PyErr {
    fn from(RowError(row, why): RowError) -> Self {
        invalid(format!("row {row}: {why}"))
    }
}

pub fn board([mover, opponent]: [u64; 2]) -> Result<Board, String> {
    Board::new(SquareSet::from_bits(mover), SquareSet::from_bits(opponent))
        .ok_or_else(|| format!("the discs overlap on {:?}", SquareSet::from_bits(mover & opponent)))
}

pub fn row(board: Board) -> [u64; 2] {
    [board.mover().bits(), board.opponent().bits()]
}

fn fill<T>(
    first: usize,
    rows: &[[u64; 2]],
    results: &mut [T],
    each: &impl Fn(usize, Board) -> Result<T, String>,
) -> Result<(), RowError> {
    for ((number, &row), result) in (first..).zip(rows).zip(results) {
        *result =
            board(row).and_then(|it| each(number, it)).map_err(|why| RowError(number, why))?;
    }
    Ok(())
}

/// Chunks are begun in order and always finished, so the least bad row is the first of all.
fn fill_on<T: Send>(
    threads: usize,
    job: &Job,
    rows: &[[u64; 2]],
    results: &mut [T],
    fill: &(impl Fn(usize, &[[u64; 2]], &mut [T]) -> Result<(), RowError> + Sync),
) -> PyResult<()> {
    let chunks = Mutex::new(rows.chunks(CHUNK).zip(results.chunks_mut(CHUNK)).enumerate());
    let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while !job.stop.is_raised()
            && let Some((index, (rows, results))) = next()
        {
            fill(index * CHUNK, rows, results).inspect_err(|_| job.stop.raise())?;
            job.advance(rows.len());
        }
        Ok(())
    };
    thread::scope(|scope| {
        let helpers = (1..threads).map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let helpers = helpers.collect::<Result<Vec<_>, _>>()?;
        let own = work();
        let others = helpers.into_iter().map(|it| it.join().expect("a row's work does not panic"));
        let first = others.chain([own]).filter_map(Result::err).min_by_key(|it: &RowError| it.0);
        first.map_or(Ok(()), |error| Err(error.into()))
    })
}
