//! What an order of moves costs at a node whose moves have all been tried, and how to lower that.

use std::collections::BTreeMap;

use anstream::println;
use itertools::Itertools;

use crate::proofs::Trial;

/// The true gradient vanishes for a failing move that is sure to be tried. This keeps some of it.
const LEAST_PULL: f32 = 0.5;
/// Large proofs count for less than their size, or a few would decide everything.
const SIZE_DISCOUNT: f32 = 0.3;
const MAX_GRADIENT: f32 = 8.0;
const HELD_OUT_PART: usize = 10;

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
        let nodes = trials.chunk_by(Trial::is_sibling);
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
