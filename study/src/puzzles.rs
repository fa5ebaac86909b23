//! Puzzles: the positions in which a proved win or draw was missed, with their answers, and
//! endings that are made up.

use std::collections::HashSet;

use outflank_engine::{Board, Engine, Limits, Line, Position, Random, Score, ScoreKind, Stop};
use outflank_records::{Content, Format, Problem, board};

use crate::{ReviewedGame, ReviewedMove};

/// Before the part of the game that a review solves, scoring every move of a puzzle is given up
/// after this many nodes.
const MAX_NODES: u64 = 100_000_000;
/// With more empty squares it is not tried: a wipe-out is proved long before any other move can be.
const MAX_EMPTIES: u32 = 26;
/// Games at this level look like people's, vary, and are often close at the end.
const COMPOSING_LEVEL: u32 = 4;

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
    problem(miss.position, lines)
}

/// Makes up an ending with so many `empties`, in which one move of three or more wins and it is not
/// the one that looks best. `None` if it is stopped.
pub fn compose(
    empties: u32,
    engine: &mut Engine,
    random: &mut Random,
    stop: &Stop,
) -> Option<Problem> {
    while !stop.is_raised() {
        let mut position = Position::START;
        while position.board().empties() > empties && !position.board().is_over() {
            let limits = Limits::new().level(COMPOSING_LEVEL, random.next_u64());
            let turn = engine.search(position.board(), &limits).best_move()?;
            position = position.play(turn).ok()?.after_forced_pass();
        }
        let (board, all) = (position.board(), Limits::new().top(usize::MAX).until(stop));
        let lines = engine.search(board, &all).lines;
        if let [best, second, _, ..] = &lines[..]
            && best.score > Score::ZERO
            && second.score <= Score::ZERO
            && engine.search(board, &Limits::new().level(0, 0)).best_move() != Some(best.first)
            && !stop.is_raised()
        {
            return Some(problem(position, &lines));
        }
    }
    None
}

fn problem<'a>(position: Position, lines: impl IntoIterator<Item = &'a Line>) -> Problem {
    let answers = lines.into_iter().map(|line| (line.first, line.score.rounded()));
    Problem { position, answers: answers.collect() }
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

    /// The same as text.
    pub fn into_text(self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
