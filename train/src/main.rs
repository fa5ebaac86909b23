//! Makes the weights and fits the search constants that the engine embeds.
//! `docs/training.md` has the recipe.

mod accuracy;
mod calibrate;
mod files;
mod fit;
mod game_file;
mod model;
mod probcut;
mod samples;
mod self_play;
mod solver_cost;
mod starts;
mod wthor;

use clap::Parser;

/// Trains Outflank's evaluation. OUTFLANK_WEIGHTS names weights to use instead of the embedded ones.
#[derive(Parser)]
enum Command {
    /// Plays and labels games
    Play(self_play::Arguments),
    /// Fits the network to labelled games
    Fit(fit::Arguments),
    /// Takes the bias and the shrinkage out of fitted weights
    Calibrate(calibrate::Arguments),
    /// Measures the error on the held-out WTHOR games
    Accuracy(accuracy::Arguments),
    /// Fits ProbCut's error model
    Probcut(probcut::Arguments),
    /// Measures the solver on positions from games, and tunes its constants
    SolverCost(solver_cost::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Play(arguments) => self_play::run(&arguments),
        Command::Fit(arguments) => fit::run(&arguments),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
        Command::Accuracy(arguments) => accuracy::run(&arguments),
        Command::Probcut(arguments) => probcut::run(&arguments),
        Command::SolverCost(arguments) => solver_cost::run(&arguments),
    }
}
