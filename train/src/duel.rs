//! Quick games between two variants. Nodes stand in for the clock, so a busy machine does no harm.

use std::num::NonZeroUsize;
use std::time::Duration;

use anstream::println;
use anyhow::{Result, ensure};
use itertools::Itertools;
use outflank_engine::{Board, Engine, Limits, Move, Options, Random};

use crate::variant::{Settings, Variant};
use crate::wthor;

#[derive(clap::Args)]
pub struct Arguments {
    /// Variants to play, each as name=value,name=value
    #[arg(required = true)]
    variants: Vec<String>,
    /// Their opponent, in place of the defaults
    #[arg(long, value_name = "VARIANT", default_value = "")]
    against: String,
    #[command(flatten)]
    conditions: Conditions,
    /// Openings to play, each with both colours
    #[arg(long, default_value = "500")]
    pairs: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct Conditions {
    #[command(flatten)]
    source: wthor::Source,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Time for each move, in place of nodes. A solver's node costs a quarter of a midgame one, so
    /// only time can compare the two
    #[arg(long, value_parser = outflank_records::time::parse, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Start from tournament positions with this many empty squares
    #[arg(long, default_value_t = 46)]
    empties: u32,
    /// End each game with its exact score at this many empty squares
    #[arg(long, default_value_t = 15)]
    solve: u32,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub struct Referee {
    openings: Vec<Board>,
    limits: Limits,
    solve: u32,
    solver: Engine,
}

impl Referee {
    pub fn new(conditions: &Conditions) -> Result<Self> {
        let games = wthor::shuffled_boards(&conditions.source, &mut Random::new(conditions.seed))?;
        let openings = games.into_iter().flatten().filter(|it| it.empties() == conditions.empties);
        let openings: Vec<_> = openings.unique_by(|board| board.canonical().0).collect();
        ensure!(!openings.is_empty(), "no game has a position with {} empties", conditions.empties);
        Ok(Self {
            openings,
            limits: match conditions.time {
                Some(time) => Limits::new().time(time),
                None => Limits::new().nodes(conditions.nodes),
            },
            solve: conditions.solve,
            solver: Engine::new(Self::options())?,
        })
    }

    pub fn options() -> Options {
        Options::new().threads(1).hash_mb(4)
    }

    /// The first variant's disc margins in the two games from opening `number`.
    pub fn play_pair(&mut self, number: usize, variants: &mut [Variant; 2]) -> [f64; 2] {
        [0, 1].map(|mut turn| {
            let mut board = self.openings[number % self.openings.len()];
            while board.empties() > self.solve && !board.is_over() {
                let best = variants[turn].search(board, &self.limits).best_move();
                board = board.play(best.unwrap_or(Move::Pass)).expect("the move is legal");
                turn = 1 - turn;
            }
            let margin = self.solver.search(board, &Limits::new()).score.discs();
            if turn == 0 { margin } else { -margin }
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut referee = Referee::new(&arguments.conditions)?;
    for text in &arguments.variants {
        let variant = |text| Variant::new(&Settings::parse(text)?, Referee::options());
        let mut variants = [variant(text)?, variant(&arguments.against)?];
        let pairs: Vec<_> = (0..arguments.pairs.get())
            .map(|number| referee.play_pair(number, &mut variants))
            .collect();

        let mean =
            |of: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
        let discs = mean(&|[a, b]| (a + b) / 2.0);
        let variance = mean(&|[a, b]| ((a + b) / 2.0 - discs).powi(2));
        let interval = 1.96 * (variance / pairs.len() as f64).sqrt();
        let percent =
            mean(&|pair| pair.iter().map(|margin| 25.0 + 12.5 * margin.clamp(-2.0, 2.0)).sum());
        let time = variants[0].seconds / variants[1].seconds;
        println!("discs {discs:+.2} ± {interval:.2}  score {percent:.1}%  time x{time:.3}  {text}");
    }
    Ok(())
}
