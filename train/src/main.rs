//! Makes the weights and fits the search constants that the engine embeds.
//! `docs/training.md` has the recipe.

// The standard `println!` panics on a closed pipe. With anstream's, a long fit goes on and is saved.
#![warn(clippy::print_stdout)]

mod accuracy;
mod adam;
mod calibrate;
mod chance;
mod choices;
mod descent;
mod duel;
mod files;
mod fit;
mod game_file;
mod judge;
mod mean;
mod model;
mod openings;
mod order;
mod policy;
mod probcut;
mod proofs;
mod referee;
mod regression;
mod samples;
mod self_play;
mod sizer;
mod solver_cost;
mod spsa;
mod starts;
mod variant;
mod wthor;

use clap::Parser;
use cpu_time::ThreadTime;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Trains Outflank's evaluation. OUTFLANK_WEIGHTS names weights to search with instead of the
/// embedded ones.
#[derive(Parser)]
struct Arguments {
    /// The cores to use, where the work can be shared [default: all]
    #[arg(long, global = true)]
    cores: Option<usize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Plays and labels games
    Play(self_play::Arguments),
    /// Fits the network to labelled games
    Fit(fit::Arguments),
    /// Takes the bias and the shrinkage out of fitted weights
    Calibrate(calibrate::Arguments),
    /// Measures the error on the held-out WTHOR games
    Accuracy(accuracy::Arguments),
    /// Fits the policy that picks which moves to evaluate
    Policy(policy::Arguments),
    /// Fits ProbCut's error model
    Probcut(probcut::Arguments),
    /// Fits and checks the chance that a selective score is right
    Chance(chance::Arguments),
    /// Plays variants of the search against the defaults, at equal nodes
    Duel(duel::Arguments),
    /// Compares variants of the search by single moves, against a far longer search
    Judge(judge::Arguments),
    /// Tunes search constants by playing games
    Spsa(spsa::Arguments),
    /// Fits the weights by which the solver orders moves
    Order(proofs::Arguments),
    /// Fits the network by which the solver tells how large a proof will be
    Sizer(proofs::Arguments),
    /// Measures the nodes, time and use of threads of searches
    SolverCost(solver_cost::Arguments),
}

fn main() -> anyhow::Result<()> {
    let Arguments { cores, command } = Arguments::parse();
    outflank_engine::tuning::use_clock(|| ThreadTime::now().as_duration());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.unwrap_or(0)).build()?;
    pool.install(|| run(command))
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => self_play::run(&arguments),
        Command::Fit(arguments) => fit::run(&arguments),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
        Command::Accuracy(arguments) => accuracy::run(&arguments),
        Command::Policy(arguments) => policy::run(&arguments),
        Command::Probcut(arguments) => probcut::run(&arguments),
        Command::Chance(arguments) => chance::run(&arguments),
        Command::Duel(arguments) => duel::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Spsa(arguments) => spsa::run(&arguments),
        Command::Order(arguments) => order::run(&arguments),
        Command::Sizer(arguments) => sizer::run(&arguments),
        Command::SolverCost(arguments) => solver_cost::run(&arguments),
    }
}
