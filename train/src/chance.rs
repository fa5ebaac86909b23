//! Fits the chance that a selective score is right, and checks the chances that the engine states.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use outflank_engine::tuning::{chance_terms, rung_confidence};
use outflank_engine::{Board, Engine, Event, Limits, ScoreKind};

use crate::mean::Mean;
use crate::referee::read_verdicts;
use crate::regression::least_squares;
use crate::variant::Settings;

#[derive(clap::Args)]
pub struct Arguments {
    /// OBF files of exact scores, such as the verdicts of `judge`
    #[arg(required = true)]
    solved: Vec<PathBuf>,
    /// The most positions to take from each
    #[arg(long, default_value_t = 1000)]
    positions: usize,
    /// Climb to this level of pruning
    #[arg(long, default_value_t = 99)]
    confidence: u8,
}

/// The score of one rung of one position.
struct Trial {
    confidence: u8,
    chance: u8,
    is_right: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut truths = HashMap::new();
    for path in &arguments.solved {
        truths.extend(read_verdicts(path)?.into_iter().take(arguments.positions));
    }
    let boards = truths.keys().copied().collect_vec();
    let limits = Limits::new().confidence(arguments.confidence);
    let ladders = Settings::default()
        .map_each(&boards, |engine, board| climb(engine, board, &limits, truths[&board].score))?;

    let mut cells: BTreeMap<(u32, u32), Vec<Trial>> = BTreeMap::new();
    for (board, ladder) in boards.iter().zip(ladders) {
        for (rung, trial) in (0..).zip(ladder) {
            cells.entry((board.empties(), rung)).or_default().push(trial);
        }
    }
    println!("empties  level  positions  stated  right");
    let mut rows = Vec::new();
    for ((empties, rung), trials) in cells {
        let Trial { confidence, chance, .. } = trials[0];
        let right = Mean::of(trials.iter().map(|trial| f64::from(trial.is_right) * 100.0));
        println!("{empties:7} {confidence:6} {:10} {chance:7}  {right:.0}", trials.len());
        // Half a trial each way keeps the odds finite. Their logarithm is weighed by its precision.
        let count = trials.len() as f64;
        let share = (right.value / 100.0 * count + 0.5) / (count + 1.0);
        rows.push((
            chance_terms(rung, empties),
            (share / (1.0 - share)).ln(),
            count * share * (1.0 - share),
        ));
    }
    println!("const CHANCE: [f64; 5] = {:.3?};", least_squares(rows, [true; _]));
    Ok(())
}

/// The rungs from the first, as far as they follow each other: a small solve skips to the last.
fn climb(engine: &mut Engine, board: Board, limits: &Limits, truth: f64) -> Vec<Trial> {
    let mut trials = Vec::new();
    engine.search_with(board, limits, &mut |event| {
        if let Event::Iteration(analysis) = event
            && let ScoreKind::Selective { confidence, chance } = analysis.kind
            && rung_confidence(trials.len()) == Some(confidence)
        {
            trials.push(Trial { confidence, chance, is_right: analysis.score.discs() == truth });
        }
    });
    trials
}
