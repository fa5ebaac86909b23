//! `outflank bench --scaling`: how much sooner more threads finish the same searches.

use std::io::{self, Write};
use std::time::Duration;

use outflank_engine::{Board, Engine, Limits, Options, Random};

use super::{SEED, position};
use crate::exit::Status;

/// The same for every count of threads, and enough for the longest search here.
const HASH_MB: usize = 1024;
/// A best-first search has no depth to reach, so it is timed for this many nodes.
const TREE_NODES: u64 = 60_000_000;
/// Lopsided positions are left out: games are decided in close ones, and those cost the most.
const CLOSE_DISCS: f64 = 8.0;

struct Work {
    name: &'static str,
    positions: usize,
    empties: u32,
    limits: Limits,
}

pub fn run(options: Options, most_threads: usize, shortening: u32) -> anyhow::Result<Status> {
    let works = [
        Work {
            name: "midgame",
            positions: 24,
            empties: 44,
            limits: Limits::new().depth(30 - shortening),
        },
        Work {
            name: "long",
            positions: 10,
            empties: 40 - shortening,
            limits: Limits::new().confidence(87),
        },
        Work {
            name: "tree",
            positions: 4,
            empties: 44,
            limits: Limits::new().nodes(TREE_NODES >> shortening),
        },
        Work { name: "solve", positions: 6, empties: 26 - shortening, limits: Limits::new() },
    ];
    let doublings = std::iter::successors(Some(1), |threads| Some(2 * threads));
    let counts = doublings.take_while(|&threads| threads < most_threads).chain([most_threads]);

    let mut out = io::stdout();
    writeln!(out, "work     threads        nodes  seconds    nodes/s  speed-up")?;
    for Work { name, positions, empties, limits } in works {
        let boards = close_positions(positions, empties)?;
        let mut alone = None;
        for threads in counts.clone() {
            let mut engine = Engine::new(options.threads(threads).hash_mb(HASH_MB))?;
            let (mut nodes, mut time) = (0, Duration::ZERO);
            for &board in &boards {
                let analysis = engine.search(board, &limits);
                (nodes, time) = (nodes + analysis.nodes, time + analysis.elapsed);
            }
            let seconds = time.as_secs_f64();
            let (rate, speed_up) =
                (nodes as f64 / seconds, *alone.get_or_insert(seconds) / seconds);
            writeln!(
                out,
                "{name:8} {threads:7} {nodes:12} {seconds:8.3} {rate:10.0} {speed_up:9.2}"
            )?;
        }
    }
    Ok(Status::Done)
}

fn close_positions(count: usize, empties: u32) -> anyhow::Result<Vec<Board>> {
    let engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
    let mut random = Random::new(SEED);
    let boards = std::iter::repeat_with(|| position(empties, &mut random));
    let close = boards.filter(|&board| engine.evaluate(board).discs().abs() < CLOSE_DISCS);
    Ok(close.take(count).collect())
}
