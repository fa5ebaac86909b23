//! Puzzles: the positions in which a proved win or draw was missed, with their answers.

use std::collections::HashSet;

use outflank_engine::{Board, Engine, Limits, Line, ScoreKind, Stop};
use outflank_records::{Content, Format, Problem, board};

use crate::{ReviewedGame, ReviewedMove};

/// Before the part of the game that a review solves, scoring every move of a puzzle is given up
/// after this many nodes.
const MAX_NODES: u64 = 100_000_000;
/// With more empty squares it is not tried: a wipe-out is proved long before any other move can be.
const MAX_EMPTIES: u32 = 26;

/// The puzzles in the moves of the game's [sides](ReviewedGame::sides).
pub fn find(game: &ReviewedGame, engine: &mut Engine, stop: &Stop) -> Vec<Problem> {
    let is_miss = |it: &&ReviewedMove| it.is_proved_miss() && game.sides.contains(&it.side());
    let misses = game.review.moves().iter().filter(is_miss);
    misses.map(|miss| puzzle(miss, game.review.exact_empties(), engine, stop)).collect()
}

/// Its answers are all the moves if they can be proved, and otherwise the two that the review has.
fn puzzle(miss: &ReviewedMove, exact_empties: u32, engine: &mut Engine, stop: &Stop) -> Problem {
    let (board, limits) = (miss.position.board(), Limits::new().top(usize::MAX).until(stop));
    let limits = match board.empties() {
        empties if empties <= exact_empties => limits,
        ..=MAX_EMPTIES => limits.nodes(MAX_NODES),
        _ => limits.depth(1),
    };
    let all = engine.search(board, &limits).lines;
    let is_proved =
        all.len() == board.moves().len() && all.iter().all(|line| line.kind == ScoreKind::Exact);
    let lines: Vec<&Line> =
        if is_proved { all.iter().collect() } else { vec![&miss.best, &miss.played] };
    let mut problem = Problem::new(miss.position);
    problem.answers = lines.iter().map(|line| (line.first, line.score.rounded())).collect();
    problem
}

/// The contents of a file of puzzles: OBF, with no position twice.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    bytes: Vec<u8>,
    boards: HashSet<Board>,
}

impl Collection {
    /// `None` if `bytes` have anything but boards, one a line, and comments.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        let boards = lines.filter(|line| !line.is_empty() && !line.starts_with(['%', '#']));
        let key =
            |line: &str| Some(board::parse(line.split(';').next()?).ok()?.board().canonical().0);
        Some(Self { boards: boards.map(key).collect::<Option<_>>()?, bytes })
    }

    /// Adds `puzzle` unless it is there already, however turned, and says whether it was added.
    pub fn add(&mut self, puzzle: Problem) -> bool {
        let is_new = self.boards.insert(puzzle.position.board().canonical().0);
        if is_new {
            let line = Format::Obf.write_content(&Content::Problem(puzzle));
            let line = line.expect("OBF holds any problem");
            let ending: &[u8] = if self.bytes.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
            if self.bytes.last().is_some_and(|&last| last != b'\n') {
                self.bytes.extend(ending);
            }
            self.bytes.extend([line.trim_end().as_bytes(), ending].concat());
        }
        is_new
    }

    /// Whether it has no puzzle.
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// What was read, and then the puzzles that were added.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
