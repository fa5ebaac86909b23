//! Fits the chance that a selective score is right, and checks the chances that the engine states.

use std::collections::{BTreeMap, HashMap};
use std::iter::successors;
use std::path::PathBuf;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use outflank_engine::tuning::{DISC, chance_terms, findings, peak_terms, rung_confidence};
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
    /// Grow each best-first search's tree to this many boards
    #[arg(long, default_value_t = 300_000)]
    size: u64,
}

const FIRST_SIZE: u64 = 1000;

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
    let truths = truths.into_iter().map(|(board, verdict)| (board, verdict.score)).collect();
    check_rungs(&truths, arguments.confidence)?;
    check_trees(&truths, arguments.size)
}

fn check_rungs(truths: &HashMap<Board, f64>, confidence: u8) -> Result<()> {
    let boards = truths.keys().copied().collect_vec();
    let limits = Limits::new().confidence(confidence);
    let ladders = Settings::default()
        .map_each(&boards, |engine, board| climb(engine, board, &limits, truths[&board]))?;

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
        rows.push(row(chance_terms(rung, empties), right.value / 100.0, trials.len()));
    }
    println!("const CHANCE: [f64; 6] = {:.3?};", least_squares(rows, [true; _]));
    Ok(())
}

fn check_trees(truths: &HashMap<Board, f64>, most_size: u64) -> Result<()> {
    let boards = truths.keys().copied().collect_vec();
    let sizes = successors(Some(FIRST_SIZE), |size| Some(4 * size));
    let sizes = sizes.take_while(|&size| size <= most_size).collect_vec();
    let found =
        Settings::default().map_each(&boards, |engine, board| findings(engine, board, &sizes))?;

    let (mut by_size, mut by_peak) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    for (board, findings) in boards.iter().zip(found) {
        let empties = board.empties();
        for (size, finding) in sizes.iter().zip(findings) {
            let error = f64::from(finding.values[0].1) / f64::from(DISC) - truths[board];
            let is_right = f64::from(error.abs() < 1.0);
            let stated = f64::from(finding.chance(empties));
            by_size.entry((empties, size)).or_default().push((stated, is_right));
            // A search ends soon after such odds, so the fit need not serve longer ones.
            let band = (2.0 * peak_terms(finding.peak, empties)[1]).floor() as i32;
            if band < 22 {
                by_peak.entry((empties, band)).or_default().push((finding.peak, is_right));
            }
        }
    }
    let means = |trials: &[(f64, f64)]| {
        (Mean::of(trials.iter().map(|it| it.0)).value, Mean::of(trials.iter().map(|it| it.1)))
    };
    println!("empties  boards in the tree  positions  stated  right");
    for ((empties, size), trials) in by_size {
        let (stated, right) = (means(&trials).0, Mean::of(trials.iter().map(|it| 100.0 * it.1)));
        println!("{empties:7} {size:19} {:10} {stated:7.0}  {right:.0}", trials.len());
    }
    let rows = by_peak.into_iter().map(|((empties, _), trials)| {
        let (peak, right) = means(&trials);
        row(peak_terms(peak, empties), right.value, trials.len())
    });
    println!("const CHANCE: [f64; 3] = {:.3?};", least_squares(rows.collect_vec(), [true; _]));
    Ok(())
}

/// The `terms` of some trials, the log-odds of the share that were `right`, and the precision of those.
fn row<const N: usize>(terms: [f64; N], right: f64, trials: usize) -> ([f64; N], f64, f64) {
    // Half a trial each way keeps the odds finite.
    let count = trials as f64;
    let share = (right * count + 0.5) / (count + 1.0);
    (terms, (share / (1.0 - share)).ln(), count * share * (1.0 - share))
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
