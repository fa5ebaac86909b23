//! Compares searches by single moves. Each variant searches the same positions, and a far longer
//! search, the referee's, settles the score and what the chosen moves lose.

use std::time::Duration;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use outflank_engine::{Board, Engine, Event, Limits};
use outflank_records::time;

use crate::mean::Mean;
use crate::openings;
use crate::referee::{self, Referee, Verdict};
use crate::variant::Settings;

/// The moments at which a search is judged, each twice as late as the last.
const STAGES: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// Variants to compare with the first, each as name=value,name=value
    #[arg(required = true)]
    variants: Vec<String>,
    #[command(flatten)]
    openings: openings::Arguments,
    #[arg(long, default_value_t = 200)]
    positions: usize,
    /// The processor time for each search. It is also judged at an eighth, a quarter and half of that
    #[arg(long, value_parser = time::parse)]
    time: Duration,
    #[command(flatten)]
    referee: referee::Arguments,
    /// Judge the scores alone, which needs no verdict on the moves and shows a difference far sooner
    #[arg(long)]
    scores_only: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let boards = arguments.openings.boards(arguments.positions)?;
    let mut referee = Referee::open(&arguments.referee)?;
    referee.judge(boards.iter().copied())?;

    let times: Vec<Duration> =
        (0..STAGES).rev().map(|halvings| arguments.time / (1 << halvings)).collect();
    println!("at {times:.1?}, then their mean less the first variant's");
    let mut first: Option<[Vec<f64>; 2]> = None;
    for text in &arguments.variants {
        let answers = Settings::parse(text)?
            .map_each(&boards, |engine, board| answers(engine, board, &times))?;
        let answers: Vec<(Board, Verdict)> = answers.concat();
        let error = |(board, answer): &(Board, Verdict)| {
            (even(answer.score) - even(referee.score(*board))).abs()
        };
        let errors = answers.iter().map(error).collect();
        let figures =
            [errors, if arguments.scores_only { vec![] } else { referee.losses(&answers)? }];

        let first = first.get_or_insert_with(|| figures.clone());
        for ((name, own), first) in ["error", "loss"].iter().zip(&figures).zip(first) {
            if own.is_empty() {
                continue;
            }
            let stages = (0..STAGES)
                .map(|stage| Mean::of(own.iter().copied().skip(stage).step_by(STAGES)).value);
            let means = |all: &[f64]| {
                all.chunks(STAGES).map(|it| Mean::of(it.iter().copied()).value).collect_vec()
            };
            let excess =
                Mean::of(means(own).into_iter().zip(means(first)).map(|(own, first)| own - first));
            println!("{name:5} {:.3}  {excess:.3}  {text}", stages.format(" "));
        }
    }
    Ok(())
}

/// The answer that one search had reached at each of the `times`.
fn answers(engine: &mut Engine, board: Board, times: &[Duration]) -> Vec<(Board, Verdict)> {
    let mut steps = Vec::new();
    let last = engine.search_with(board, &Limits::new().time(times[STAGES - 1]), &mut |event| {
        if let Event::Iteration(analysis) = event {
            steps.push(analysis);
        }
    });
    let reached = |&time| steps.iter().rfind(|step| step.elapsed <= time).unwrap_or(&steps[0]);
    let answers = times[..STAGES - 1].iter().map(reached).chain([&last]);
    answers.map(|analysis| (board, Verdict::of(analysis))).collect()
}

/// The nearest possible result. Unrounded, an estimate could never match a solve's error of 0.
fn even(score: f64) -> f64 {
    2.0 * (score / 2.0).round()
}
