//! Long searches whose results stand for the truth.
//!
//! The verdicts are kept in an OBF file, so a later question costs little but its own searches.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;
use outflank_engine::{Analysis, Board, Color, Limits, Move, Position};

use crate::files;
use crate::variant::Settings;

/// Verdicts on each core between saves.
const BATCH: usize = 16;

#[derive(clap::Args)]
#[group(id = "referee")]
pub struct Arguments {
    /// The file of verdicts. Those already there are kept
    #[arg(long)]
    verdicts: PathBuf,
    /// The processor time for each verdict [default: until it is solved]
    #[arg(long, value_parser = outflank_records::time::parse)]
    verdict_time: Option<Duration>,
    /// End a verdict sooner at this level of pruning
    #[arg(long, default_value_t = 100)]
    verdict_confidence: u8,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub score: f64,
    best: Move,
}

impl Verdict {
    pub fn of(analysis: &Analysis) -> Self {
        Self { score: analysis.score.discs(), best: analysis.best_move().unwrap_or(Move::Pass) }
    }
}

/// The boards of an OBF file, each with the first of its scored moves.
pub fn read_verdicts(path: &Path) -> Result<Vec<(Board, Verdict)>> {
    let verdict = |line: &str| {
        let (position, scored) = line.split(';').next_tuple()?;
        let (best, score) = scored.trim().split_once(':')?;
        let verdict = Verdict { score: score.parse().ok()?, best: best.parse().ok()? };
        Some((position.parse::<Position>().ok()?.board(), verdict))
    };
    let text = String::from_utf8(files::read(path)?)?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('%'));
    let place =
        |number: usize| format!("{}, line {number}: not a board and a scored move", path.display());
    lines.map(|(number, line)| verdict(line).with_context(|| place(number))).collect()
}

pub struct Referee<'a> {
    path: &'a Path,
    limits: Limits,
    known: HashMap<Board, Verdict>,
}

impl<'a> Referee<'a> {
    pub fn open(arguments: &'a Arguments) -> Result<Self> {
        let path = &arguments.verdicts;
        let known = if path.exists() { read_verdicts(path)? } else { Vec::new() };
        let limits = Limits::new().confidence(arguments.verdict_confidence);
        let limits = arguments.verdict_time.into_iter().fold(limits, Limits::time);
        Ok(Self { path, limits, known: known.into_iter().collect() })
    }

    pub fn judge(&mut self, boards: impl Iterator<Item = Board>) -> Result<()> {
        let unknown = boards.filter(|board| !self.known.contains_key(board)).unique().collect_vec();
        for boards in unknown.chunks(BATCH * rayon::current_num_threads()) {
            let verdicts = Settings::default().map_each(boards, |engine, board| {
                Verdict::of(&engine.search(board, &self.limits))
            })?;
            let old = if self.path.exists() { files::read(self.path)? } else { Vec::new() };
            let mut text: String =
                String::from_utf8(old)?.lines().flat_map(|line| [line, "\n"]).collect();
            for (&board, verdict @ Verdict { score, best }) in boards.iter().zip(verdicts) {
                self.known.insert(board, verdict);
                writeln!(text, "{}; {best}:{score:+};", Position::from_board(board, Color::Black))?;
            }
            files::save(self.path, text.as_bytes())?;
        }
        Ok(())
    }

    /// The score of a board that has been judged.
    pub fn score(&self, board: Board) -> f64 {
        self.known[&board].score
    }

    /// What each answer's move loses. That is less than nothing where the referee's was worse.
    pub fn losses(&mut self, answers: &[(Board, Verdict)]) -> Result<Vec<f64>> {
        let child = |(board, answer): &(Board, Verdict)| {
            board.play(answer.best).filter(|_| answer.best != self.known[board].best)
        };
        let children = answers.iter().map(child).collect_vec();
        self.judge(children.iter().flatten().copied())?;
        let loss = |(&(board, _), child): (&(Board, Verdict), Option<Board>)| {
            child.map_or(0.0, |child| self.score(board) + self.score(child))
        };
        Ok(answers.iter().zip(children).map(loss).collect())
    }
}
