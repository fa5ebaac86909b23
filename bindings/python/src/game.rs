//! `outflank.Game`.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use outflank_player::read;
use outflank_records::{
    Format, GameTree, Item, ParseError, ReadOptions, Reader, Record, ggf, transcript,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::{invalid, move_names, parse};
use crate::position::Position;

/// A game with its players, result and any annotations. It is immutable, hashable and picklable.
///
/// `text` is one game in any format that `read` takes, or an opening's name. `black` and `white`
/// name the players.
#[pyclass(module = "outflank", frozen)]
pub struct Game {
    pub record: Record,
    /// The whole game, if it has comments or variations.
    tree: Option<GameTree>,
}

/// The main line as GGF, the names and tags as they are, and any annotations as SGF.
type Pickled = (String, [String; 2], Vec<(String, String)>, Option<String>);

impl Game {
    pub fn of(item: Item) -> Result<Self, ParseError> {
        Ok(Self { tree: item.tree().cloned(), record: item.content.into_record()? })
    }

    /// Gives `tree` the names and tags of `record`.
    fn with_header(record: Record, mut tree: Option<GameTree>) -> Self {
        if let Some(tree) = &mut tree {
            tree.header = record.clone();
        }
        Self { record, tree }
    }

    fn pickled(&self) -> Pickled {
        let names = [self.black(), self.white()].map(String::from);
        let tree = self.tree.as_ref().map(|tree| Format::Sgf.write_tree(tree));
        (ggf::write(&self.record), names, self.record.tags.clone(), tree)
    }

    pub fn written(&self, format: Format) -> String {
        match &self.tree {
            Some(tree) => format.write_tree(tree),
            None => format.write(&self.record),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text, *, black=None, white=None))]
    fn new(text: &str, black: Option<String>, white: Option<String>) -> PyResult<Self> {
        let item = read::one(text, ReadOptions::default()).map_err(invalid)?.item;
        let mut game = Self::of(item).map_err(invalid)?;
        game.record.black.name = black.unwrap_or(game.record.black.name);
        game.record.white.name = white.unwrap_or(game.record.white.name);
        Ok(Self::with_header(game.record, game.tree))
    }

    /// Who played Black, or "".
    #[getter]
    fn black(&self) -> &str {
        &self.record.black.name
    }

    /// Who played White, or "".
    #[getter]
    fn white(&self) -> &str {
        &self.record.white.name
    }

    /// Black's margin, as stated or else on the board. None if the game has no result.
    #[getter]
    fn result(&self) -> Option<f64> {
        self.record.outcome().map(|outcome| outcome.margin)
    }

    /// What else the record says, such as "Event", "DT" (the date) and "PC" (the place).
    #[getter]
    fn tags(&self) -> BTreeMap<&str, &str> {
        self.record.tags.iter().rev().map(|(key, value)| (&**key, &**value)).collect()
    }

    /// The moves of the main line, passes included.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> Vec<&'py Bound<'py, PyString>> {
        move_names(py, self.record.game.moves())
    }

    /// The position before each move, and then the last one.
    #[getter]
    fn positions(&self) -> Vec<Position> {
        self.record.game.positions().iter().copied().map(Position).collect()
    }

    /// The position after the last move.
    #[getter]
    fn position(&self) -> Position {
        Position(self.record.game.position())
    }

    /// The name of the last named position in the game.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        outflank_book::opening_name(&self.record.game)
    }

    /// The game as "transcript", "ggf", "sgf", "pgn" or "obf".
    fn to_text(&self, format: &str) -> PyResult<String> {
        Ok(self.written(parse("format", format)?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.pickled() == other.pickled()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.record.game)
    }

    fn __str__(&self) -> String {
        transcript::write(&self.record.game)
    }

    fn __repr__(&self) -> String {
        format!("Game({:?}, black={:?}, white={:?})", self.__str__(), self.black(), self.white())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Pickled,))> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.pickled(),)))
    }

    #[staticmethod]
    fn _unpickle(state: Pickled) -> PyResult<Self> {
        let (main_line, names, tags, tree) = state;
        let mut record = Record { tags, ..ggf::parse(&main_line).map_err(invalid)? };
        [record.black.name, record.white.name] = names;
        let read = |text: String| Reader::from_text(text).pick(1).map_err(invalid);
        let tree = tree.map(|text| read(text)?.item.into_tree().map_err(invalid));
        Ok(Self::with_header(record, tree.transpose()?))
    }
}
