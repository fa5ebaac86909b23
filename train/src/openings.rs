//! The positions that variants are compared on.

use anyhow::{Result, ensure};
use itertools::Itertools;
use outflank_engine::{Board, Engine, Limits, Move, Options, Random};

use crate::{starts, wthor};

/// Games from generated starts are played at this depth, up to the position that is wanted.
const DEPTH: u32 = 6;
/// The lead, in discs, that makes an opening lopsided.
const LOPSIDED: f64 = 2.0;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Start {
    /// The games of WTHOR
    Tournament,
    /// Eight random moves that leave the game level, as in XOT
    Level,
    /// Fourteen scattered discs, as on GGS
    Scattered,
}

#[derive(clap::Args)]
#[group(id = "openings")]
pub struct Arguments {
    #[command(flatten)]
    source: wthor::Source,
    /// Where the games come from
    #[arg(long, value_enum, default_value_t = Start::Tournament)]
    starts: Start,
    /// Take from each game the position with this many empty squares
    #[arg(long, default_value_t = 46)]
    empties: u32,
    /// Use the tournament games that training never sees, in their order. For reporting, never for tuning
    #[arg(long, conflicts_with = "starts")]
    held_out: bool,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Arguments {
    /// Up to `count` different boards, each with a move.
    pub fn boards(&self, count: usize) -> Result<Vec<Board>> {
        let mut random = Random::new(self.seed);
        let mut engine = Engine::new(Options::new().threads(1).hash_mb(1))?;
        let boards: Box<dyn Iterator<Item = Board>> = match self.starts {
            Start::Tournament if self.held_out => {
                let games = wthor::held_out_games(&self.source.wthor)?;
                Box::new(games.into_iter().flat_map(|game| wthor::boards(&game)))
            }
            Start::Tournament => {
                Box::new(wthor::shuffled_boards(&self.source, &mut random)?.into_iter().flatten())
            }
            // More than enough, even where few starts are level.
            _ => Box::new(
                (0..count.saturating_mul(50)).filter_map(|_| self.play(&mut engine, &mut random)),
            ),
        };
        let boards = boards.filter(|it| it.empties() == self.empties && !it.moves().is_empty());
        let boards = boards.unique_by(|board| board.canonical().0).take(count).collect_vec();
        ensure!(!boards.is_empty(), "no game has a position with {} empties", self.empties);
        Ok(boards)
    }

    fn play(&self, engine: &mut Engine, random: &mut Random) -> Option<Board> {
        let limits = Limits::new().depth(DEPTH);
        let mut board = match self.starts {
            Start::Scattered => starts::scattered(14, random),
            _ => Some(starts::random_turns(Board::START, 8, random))
                .filter(|&board| engine.search(board, &limits).score.discs().abs() <= LOPSIDED)?,
        };
        while board.empties() > self.empties {
            board = board.play(engine.search(board, &limits).best_move().unwrap_or(Move::Pass))?;
        }
        Some(board)
    }
}
