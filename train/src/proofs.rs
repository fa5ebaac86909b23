//! What each move would have cost, at nodes where the solver had to choose one.

use anstream::println;
use anyhow::Result;
use outflank_engine::tuning::{TERMS, cut_log, order_terms, prove};
use outflank_engine::{Board, Engine, Limits, Options, Random, Symmetry};

/// The empty squares of the nodes that are studied, and how rarely a node with so many is kept.
const LEVELS: [(u32, u64); 10] =
    [(6, 47), (7, 29), (8, 17), (9, 13), (10, 11), (11, 11), (12, 7), (13, 7), (14, 5), (15, 5)];
/// Half the endings have this many empty squares, a quarter one more, and so on.
const LEAST_EMPTIES: u32 = 17;
/// So that no one ending gives most of the choices.
const NODES_PER_ENDING: u64 = 1_000_000;
/// What the trials of one level may take, for each ending.
const TRIAL_NODES_PER_ENDING: u64 = 60_000;

/// One move, searched whether or not the solver would have.
pub struct Trial {
    /// The weights that make up its cost.
    pub terms: [usize; TERMS],
    pub cuts: bool,
    pub nodes: f32,
}

/// The moves of one node. At least one cuts.
pub type Choice = Vec<Trial>;

/// Choices from the endings of `games`, grouped by their empty squares.
pub fn measure<'a>(
    games: impl ExactSizeIterator<Item = &'a Vec<Board>>,
    random: &mut Random,
) -> Result<Vec<Vec<Choice>>> {
    let budget = games.len() as u64 * TRIAL_NODES_PER_ENDING;
    let mut cuts = logged_cuts(games)?;
    random.shuffle(&mut cuts);
    let level = |&(empties, _): &(u32, u64)| {
        // Small and new, so that one trial seldom finds another's work in the table.
        let mut engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
        let mut spent = 0;
        let nodes = cuts.iter().filter(|(board, _)| board.empties() == empties);
        let choices = nodes.map_while(|&(board, bar)| {
            let choice = try_each_move(&mut engine, board, bar);
            spent += choice.iter().map(|trial| trial.nodes as u64).sum::<u64>();
            (spent < budget).then_some(choice)
        });
        let choices: Vec<_> = choices.collect();
        println!("{} choices at {empties} empties", choices.len());
        Ok(choices)
    };
    LEVELS.iter().map(level).collect()
}

fn logged_cuts<'a>(games: impl Iterator<Item = &'a Vec<Board>>) -> Result<Vec<(Board, i32)>> {
    let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
    let one_in = &mut cut_log(&mut engine).one_in;
    for (empties, rarity) in LEVELS {
        one_in.resize(empties as usize, u64::MAX);
        one_in.push(rarity);
    }
    for (number, game) in games.enumerate() {
        let empties = LEAST_EMPTIES + (number + 1).trailing_zeros();
        if let Some(&board) = game.iter().find(|board| board.empties() == empties) {
            engine.search(board, &Limits::new().nodes(NODES_PER_ENDING));
        }
    }
    let mut cuts = std::mem::take(cut_log(&mut engine)).cuts;
    cuts.sort();
    cuts.dedup();
    Ok(cuts)
}

fn try_each_move(engine: &mut Engine, board: Board, bar: i32) -> Choice {
    // Each in another symmetry, so that it gains nothing from its siblings.
    let moves = board.moves().into_iter().zip(Symmetry::ALL.into_iter().cycle());
    let trial = |((square, symmetry), terms): ((outflank_engine::Square, _), _)| {
        let child = board.play(square.into()).expect("the move is legal");
        let (holds, nodes) = prove(engine, child.transformed(symmetry), -bar);
        Trial { terms, cuts: !holds, nodes: nodes as f32 }
    };
    moves.zip(order_terms(board, bar)).map(trial).collect()
}
