//! `--puzzles`: the positions in which a proved win or draw was missed, as OBF with answers.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use outflank_engine::{Analysis, Board, Line, ScoreKind};
use outflank_records::{Content, Format, Problem, ReadError, Reader};
use outflank_save::Replacement;
use outflank_study::ReviewedMove;

use crate::exit;

/// The puzzle for a miss. Its answers are all the moves if `every_move` has proved them, and
/// otherwise the two that the review has.
pub fn problem(miss: &ReviewedMove, every_move: &Analysis) -> Problem {
    let is_proved = every_move.lines.len() == miss.position.board().moves().len()
        && every_move.lines.iter().all(|line| line.kind == ScoreKind::Exact);
    let lines: Vec<&Line> =
        if is_proved { every_move.lines.iter().collect() } else { vec![&miss.best, &miss.played] };
    let mut problem = Problem::new(miss.position);
    problem.answers = lines.iter().map(|line| (line.first, line.score.rounded())).collect();
    problem
}

pub struct Puzzles {
    path: PathBuf,
    text: String,
    seen: HashSet<Board>,
}

impl Puzzles {
    /// Fails now, and not after the review, if the file cannot be written.
    pub fn new(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        drop(Replacement::begin(path).with_context(|| format!("cannot write {name}"))?);
        // `--puzzles a.ggf b.ggf`, with the file's name forgotten, must not cost a file of games.
        ensure!(
            !path.exists() || Format::from_path(path) == Some(Format::Obf) || has_only_boards(path),
            "{name} exists and is not a file of puzzles: give --puzzles the name for one"
        );
        Ok(Self { path: path.to_owned(), text: String::new(), seen: HashSet::new() })
    }

    pub fn add(&mut self, problem: Problem) -> anyhow::Result<()> {
        if self.seen.insert(problem.position.board().canonical().0) {
            self.text += &Format::Obf.write_content(&Content::Problem(problem))?;
        }
        Ok(())
    }

    /// Any old file stays if no game was reviewed.
    pub fn save(self, games: u64) -> anyhow::Result<()> {
        let name = self.path.display();
        if self.text.is_empty() && games == 0 {
            exit::warn(format_args!("{name} is not written: no game was reviewed"));
            return Ok(());
        }
        if self.text.is_empty() {
            exit::warn(format_args!("{name} is empty: no proved win or draw was missed"));
        }
        outflank_save::replace(&self.path, &self.text)
            .with_context(|| format!("cannot write {name}"))
    }
}

fn has_only_boards(path: &Path) -> bool {
    Reader::open(path).is_ok_and(|mut items| {
        items.all(|item| match item {
            Ok(item) => matches!(item.content, Content::Problem(_)),
            Err(error) => matches!(error, ReadError::Empty),
        })
    })
}
