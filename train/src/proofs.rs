//! What each move would have cost, at nodes where a proof has to choose one.
//!
//! The nodes come from walks down the proofs of tournament endings. Solving the endings would give
//! the same kind of node, but from far fewer games in the time.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use outflank_engine::tuning::{proof_order, prove};
use outflank_engine::{Board, Engine, Limits, Move, Options, Random, Square, SquareSet, Symmetry};
use rayon::prelude::*;

use crate::variant::Settings;
use crate::{files, starts, wthor};

/// The endings in a file, and their empty squares.
const BATCH: usize = 4000;
const START_EMPTIES: Range<u32> = 21..31;
/// The search that guesses an ending's score.
const DEPTH: u32 = 6;
/// A walk has no time for a contest.
const HASTY: &str = "contest_empties=64";
/// Of the nodes that are too dear to keep all, each further empty square keeps this share.
const THINNING: f64 = 0.58;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: wthor::Source,
    /// The file to write
    #[arg(long)]
    pub out: PathBuf,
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

impl Scope {
    /// Tells one study from another, so that none takes up another's batches from the same folder.
    fn file_name(&self, seed: u64, batch: usize) -> String {
        format!("{}-{}-seed-{seed}-{batch:06}.trials", self.empties.start(), self.empties.end())
    }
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

    pub fn is_sibling(&self, other: &Self) -> bool {
        (self.discs, self.bar) == (other.discs, other.bar)
    }

    pub fn cuts(&self) -> bool {
        self.cuts != 0
    }
}

/// The trials of every batch, with those of each node together.
pub fn measure(arguments: &Arguments, scope: &Scope) -> Result<Vec<Trial>> {
    let games = wthor::shuffled_boards(&arguments.source, &mut Random::new(arguments.seed))?;
    let batch = |number: usize| {
        let path =
            arguments.trials.as_ref().map(|it| it.join(scope.file_name(arguments.seed, number)));
        if let Some(path) = path.as_ref().filter(|path| path.exists()) {
            let bytes = files::read(path)?;
            let trials: Option<_> = bytes.chunks(size_of::<Trial>()).map(Trial::read).collect();
            return trials.with_context(|| format!("{} is not a file of trials", path.display()));
        }
        let random = starts::batch_random(arguments.seed, number);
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
            let empties = self.random.choose(START_EMPTIES);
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
