//! Quick games between two variants. They count nodes or processor time, so a busy machine does no harm.

use std::num::NonZeroUsize;
use std::time::Duration;

use anstream::println;
use anyhow::Result;
use outflank_engine::{Board, Clock, Engine, Limits, Move, Options, TimeControl};

use crate::mean::Mean;
use crate::openings;
use crate::variant::{Settings, Variant};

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
    pub openings: openings::Arguments,
    /// Nodes for each move
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Processor time for each move, in place of nodes. A solver's node costs a quarter of a midgame one, so
    /// only time can compare the two
    #[arg(long, value_parser = outflank_records::time::parse, conflicts_with = "nodes")]
    time: Option<Duration>,
    /// Processor time for each side, in place of nodes
    #[arg(long, value_parser = outflank_records::time::parse_clock, conflicts_with_all = ["nodes", "time"])]
    clock: Option<TimeControl>,
    /// End each game with its exact score at this many empty squares
    #[arg(long, default_value_t = 15)]
    solve: u32,
    /// The mebibytes for each engine. With 1, a short search runs out of memory as a long one does
    #[arg(long, default_value_t = 128)]
    hash: usize,
}

impl Conditions {
    pub fn options(&self) -> Options {
        Options::new().threads(1).hash_mb(self.hash)
    }
}

pub struct Duel {
    openings: Vec<Board>,
    limits: Limits,
    clock: Option<Clock>,
    solve: u32,
    solver: Engine,
}

impl Duel {
    pub fn new(conditions: &Conditions, pairs: usize) -> Result<Self> {
        Ok(Self {
            openings: conditions.openings.boards(pairs)?,
            clock: conditions.clock.map(Clock::new),
            limits: match conditions.time {
                Some(time) => Limits::new().time(time),
                None => Limits::new().nodes(conditions.nodes),
            },
            solve: conditions.solve,
            solver: Engine::new(conditions.options())?,
        })
    }

    /// The first variant's disc margins in the two games from opening `number`.
    pub fn play_pair(&mut self, number: usize, variants: &mut [Variant; 2]) -> [f64; 2] {
        [0, 1].map(|mut turn| {
            let mut board = self.openings[number % self.openings.len()];
            let mut clocks = [self.clock; 2];
            while board.empties() > self.solve && !board.is_over() {
                let limits = clocks[turn].map_or(self.limits.clone(), |it| Limits::new().clock(it));
                let found = variants[turn].search(board, &limits);
                clocks[turn].iter_mut().for_each(|clock| clock.charge(found.elapsed));
                board =
                    board.play(found.best_move().unwrap_or(Move::Pass)).expect("the move is legal");
                turn = 1 - turn;
            }
            let margin = self.solver.search(board, &Limits::new()).score.discs();
            if turn == 0 { margin } else { -margin }
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut duel = Duel::new(&arguments.conditions, arguments.pairs.get())?;
    for text in &arguments.variants {
        let variant = |text| Variant::new(&Settings::parse(text)?, arguments.conditions.options());
        let mut variants = [variant(text)?, variant(&arguments.against)?];
        let pairs: Vec<_> = (0..arguments.pairs.get())
            .map(|number| duel.play_pair(number, &mut variants))
            .collect();

        let discs = Mean::of(pairs.iter().map(|[a, b]| (a + b) / 2.0));
        let margins = pairs.iter().flatten();
        let percent = Mean::of(margins.map(|margin| 50.0 + 25.0 * margin.clamp(-2.0, 2.0))).value;
        let time = variants[0].seconds / variants[1].seconds;
        println!("discs {discs}  score {percent:.1}%  time x{time:.3}  {text}");
    }
    Ok(())
}
