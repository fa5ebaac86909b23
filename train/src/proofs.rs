//! What each move would have cost, at nodes where a proof has to choose one.
//!
//! The nodes come from walks down the proofs of tournament endings. Solving the endings would give
//! the same kind of node, but from far fewer games in the time.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use anstream::println;
use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use outflank_engine::tuning::{proof_order, prove};
use outflank_engine::{Board, Engine, Limits, Move, Options, Random, Square, SquareSet, Symmetry};
use rayon::prelude::*;

use crate::variant::Settings;
use crate::{files, wthor};

/// The endings in a file, and their empty squares.
const BATCH: usize = 4000;
const ENDING_EMPTIES: Range<u32> = 21..31;
/// The search that guesses an ending's score.
const DEPTH: u32 = 6;
/// A walk has no time for a contest.
const HASTY: &str = "contest_empties=64";
/// Of the nodes that are too dear to keep all, each further empty square keeps this share.
const THINNING: f64 = 0.58;
/// The true gradient vanishes for a failing move that is sure to be tried. This keeps some of it.
const LEAST_PULL: f32 = 0.5;
/// Large proofs count for less than their size, or a few would decide everything.
const SIZE_DISCOUNT: f32 = 0.3;
const MAX_GRADIENT: f32 = 8.0;
const HELD_OUT_PART: usize = 10;

#[derive(clap::Args)]
#[group(id = "proofs")]
pub struct Arguments {
    #[command(flatten)]
    source: wthor::Source,
    /// Batches of 4,000 endings to take choices from
    #[arg(long, default_value_t = 64)]
    batches: usize,
    /// A folder in which to keep the batches, for the next run of the same command
    #[arg(long)]
    trials: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

/// The nodes to study.
pub struct Scope {
    pub empties: RangeInclusive<u32>,
    /// With more empty squares than this, only some are kept.
    pub thinned_above: u32,
    /// How many of each node's moves to try, in the solver's order.
    pub moves: usize,
}

/// One move, searched whether or not the solver would have. A file is these as they are in memory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Trial {
    discs: [u64; 2],
    pub bar: i16,
    square: u8,
    cuts: u8,
    pub nodes: f32,
}

impl Trial {
    pub fn new(board: Board, bar: i32, square: Square, cuts: bool, nodes: f32) -> Self {
        let discs = [board.mover().bits(), board.opponent().bits()];
        Self { discs, bar: bar as i16, square: square.index() as u8, cuts: cuts.into(), nodes }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        bytemuck::try_pod_read_unaligned(bytes).ok().filter(|trial: &Self| {
            trial.checked().is_some_and(|(board, square)| board.moves().contains(square))
        })
    }

    fn checked(&self) -> Option<(Board, Square)> {
        let [mover, opponent] = self.discs.map(SquareSet::from_bits);
        Board::new(mover, opponent).zip(Square::new(self.square.into()))
    }

    /// The node, and the move from it.
    pub fn turn(&self) -> (Board, Square) {
        self.checked().expect("it was checked when it was read")
    }

    pub fn cuts(&self) -> bool {
        self.cuts != 0
    }
}

/// Some moves of one node, of which at least one cuts.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub trials: &'a [Trial],
    pub empties: u32,
    /// The mean of [`least_nodes`](Self::least_nodes) at so many empty squares.
    pub typical: f32,
}

impl<'a> Choice<'a> {
    pub fn all(trials: &'a [Trial]) -> Vec<Self> {
        let nodes = trials.chunk_by(|a, b| (a.discs, a.bar) == (b.discs, b.bar));
        let choice = |trials: &'a [Trial]| Self {
            trials,
            empties: trials[0].turn().0.empties(),
            typical: 0.0,
        };
        let mut choices: Vec<_> = nodes.map(choice).collect();
        let mut totals = [(0.0, 0.0); 65];
        for choice in &choices {
            let (nodes, count) = &mut totals[choice.empties as usize];
            (*nodes, *count) = (*nodes + f64::from(choice.least_nodes()), *count + 1.0);
        }
        for choice in &mut choices {
            let (nodes, count) = totals[choice.empties as usize];
            choice.typical = (nodes / count) as f32;
        }
        choices
    }

    pub fn least_nodes(&self) -> f32 {
        let cutting = self.trials.iter().filter(|trial| trial.cuts());
        cutting.map(|trial| trial.nodes).fold(f32::MAX, f32::min)
    }

    /// How much each move's cost should rise.
    ///
    /// Think of the solver as drawing moves at random, each with odds that fall as its cost rises,
    /// until one cuts (the model of Plackett and Luce). The nodes that this takes on average are a
    /// smooth function of the costs. These are its slopes negated, scaled so that each count of empty
    /// squares matters alike.
    pub fn pulls(&self, costs: &[f32]) -> Vec<f32> {
        let odds = costs.iter().map(|cost| (costs[0] - cost).clamp(-30.0, 30.0).exp());
        let trials: Vec<_> = self.trials.iter().zip(odds).collect();
        let cutting = || trials.iter().filter(|(trial, _)| trial.cuts());
        let cut_odds: f32 = cutting().map(|(_, odds)| odds).sum();
        let cut_nodes: f32 = cutting().map(|(trial, odds)| trial.nodes * odds / cut_odds).sum();

        // A move that fails is searched if it is drawn before all those that cut.
        let waste = |&(trial, odds): &(&Trial, f32)| {
            let searched = odds / (odds + cut_odds);
            trial.nodes * searched * (1.0 - searched + LEAST_PULL * searched)
        };
        let all_waste: f32 = trials.iter().filter(|(trial, _)| !trial.cuts()).map(waste).sum();
        let slope = |entry @ &(trial, odds): &(&Trial, f32)| match trial.cuts() {
            true => odds / cut_odds * (trial.nodes - cut_nodes - all_waste),
            false => waste(entry),
        };
        let unit = self.typical * (self.least_nodes() / self.typical).powf(SIZE_DISCOUNT);
        trials.iter().map(|it| (slope(it) / unit).clamp(-MAX_GRADIENT, MAX_GRADIENT)).collect()
    }
}

/// Takes from the end of `examples` those that are to test a fit.
pub fn hold_out<T>(examples: &mut Vec<T>) -> Vec<T> {
    examples.split_off(examples.len() - examples.len() / HELD_OUT_PART)
}

/// Prints the nodes that choices take in the order of new costs, over those in the solver's own.
pub fn report<'a>(choices: impl Iterator<Item = (Choice<'a>, Vec<f32>)>) {
    let mut levels = BTreeMap::<u32, [f64; 2]>::new();
    for (choice, costs) in choices {
        let [old, new] = levels.entry(choice.empties).or_default();
        let sorted = costs.into_iter().zip(choice.trials).sorted_by(|a, b| a.0.total_cmp(&b.0));
        *old += nodes_until_cut(choice.trials.iter());
        *new += nodes_until_cut(sorted.map(|(_, trial)| trial));
    }
    let level = |(empties, [old, new]): (_, [f64; 2])| format!("{empties}: x{:.3}", new / old);
    println!("held-out nodes by empties  {}", levels.into_iter().map(level).join("  "));
}

fn nodes_until_cut<'a>(trials: impl Iterator<Item = &'a Trial>) -> f64 {
    trials.take_while_inclusive(|trial| !trial.cuts()).map(|trial| f64::from(trial.nodes)).sum()
}

/// The trials of every batch, with those of each node together.
pub fn measure(arguments: &Arguments, scope: &Scope) -> Result<Vec<Trial>> {
    let games = wthor::shuffled_boards(&arguments.source, &mut Random::new(arguments.seed))?;
    let batch = |number: usize| {
        let path = arguments.trials.as_ref().map(|it| it.join(format!("{number:06}.trials")));
        if let Some(path) = path.as_ref().filter(|path| path.exists()) {
            let bytes = files::read(path)?;
            let trials: Option<_> = bytes.chunks(size_of::<Trial>()).map(Trial::read).collect();
            return trials.with_context(|| format!("{} is not a file of trials", path.display()));
        }
        let random = Random::new(Random::new(arguments.seed << 32 | number as u64).next_u64());
        // Small, so that one trial seldom finds another's work in the table.
        let engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
        let trials = Walker { engine, random, scope, nodes: Vec::new() }.trials(&games);
        path.map_or(Ok(()), |path| files::save(&path, bytemuck::cast_slice(&trials)))?;
        Ok(trials)
    };
    let batches = (0..arguments.batches).into_par_iter().with_max_len(1).map(batch);
    Ok(Settings::parse(HASTY)?.apply(|| batches.collect::<Result<Vec<Vec<_>>>>())?.concat())
}

struct Walker<'a> {
    engine: Engine,
    random: Random,
    scope: &'a Scope,
    /// Each with its bar and the moves to try.
    nodes: Vec<(Board, i32, Vec<Square>)>,
}

impl Walker<'_> {
    fn trials(mut self, games: &[Vec<Board>]) -> Vec<Trial> {
        for _ in 0..BATCH {
            let empties = self.random.choose(ENDING_EMPTIES);
            let mut boards = games[self.random.below(games.len())].iter();
            if let Some(&board) = boards.find(|board| Some(board.empties()) == empties) {
                self.walk_ending(board);
            }
        }
        // Small nodes go first, or they would be found solved below the large ones.
        let mut nodes = std::mem::take(&mut self.nodes);
        self.random.shuffle(&mut nodes);
        nodes.sort_by_key(|(board, ..)| board.empties());
        let mut trials = Vec::new();
        for (board, bar, moves) in nodes {
            let own: Vec<_> = moves.into_iter().map(|it| self.trial(board, bar, it)).collect();
            if own.iter().any(Trial::cuts) {
                trials.extend(own);
            }
        }
        trials
    }

    /// A solve is two proofs: that a move reaches the score, and that none exceeds it.
    fn walk_ending(&mut self, board: Board) {
        let guess = self.engine.search(board, &Limits::new().depth(DEPTH)).score.discs();
        let score = 2 * (guess / 2.0).round().clamp(-31.0, 31.0) as i32;
        let square = self.random.choose(board.moves().into_iter());
        match square.and_then(|square| board.play(square.into())) {
            Some(child) if self.random.below(2) == 0 => self.walk(child, -score - 1),
            _ => self.walk(board, score - 1),
        }
    }

    /// Follows the prover's first move, and about one of the replies. Each reply has the same chance
    /// wherever it is, so that bushy parts of the proof get their due.
    fn walk(&mut self, board: Board, bar: i32) {
        let empties = board.empties();
        if empties < *self.scope.empties.start() {
            return;
        }
        let mut moves = proof_order(&mut self.engine, board, bar);
        let first = moves.first().map_or(Move::Pass, |&square| square.into());
        let chance = THINNING.powi(empties as i32 - self.scope.thinned_above as i32);
        if self.scope.empties.contains(&empties)
            && moves.len() > 1
            && self.random.fraction() < chance
        {
            moves.truncate(self.scope.moves);
            self.nodes.push((board, bar, moves));
        }
        let Some(child) = board.play(first) else { return };
        if let Some(passed) = child.play(Move::Pass) {
            return self.walk(passed, bar);
        }
        let usual_replies = (0.24 * f64::from(empties) + 0.3).min(7.0);
        for square in child.moves() {
            if self.random.fraction() * usual_replies < 1.0 {
                self.walk(child.play(square.into()).expect("the move is legal"), bar);
            }
        }
    }

    fn trial(&mut self, board: Board, bar: i32, square: Square) -> Trial {
        // In any symmetry, so that it gains little from its siblings.
        let symmetry = Symmetry::ALL[self.random.below(Symmetry::ALL.len())];
        let child = board.play(square.into()).expect("the move is legal");
        let (holds, nodes) = prove(&mut self.engine, child.transformed(symmetry), -bar);
        Trial::new(board, bar, square, !holds, nodes as f32)
    }
}
