//! Drop-out expansion (Lincke, "Strategies for the Automatic Construction of Opening Books", 2000).
//!
//! The next leaf to expand is the one that an opponent could leave the book by most cheaply: soon,
//! and without giving up many discs on the way. Where lines are followed to a solve, the best
//! moves after the last slip cost nothing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use outflank_engine::batch::Shard;
use outflank_engine::{Board, Random, Score};

use super::{Growth, WorkingCopy};
use crate::node::Key;

/// Costs and losses are counted in these fractions of a ply and of a disc.
const UNIT: u32 = 64;
/// A disc costs this many plies more for the side that has given up less: a player who follows the
/// book gives up next to nothing, so lines where both sides err hardly arise.
const SURCHARGE_FOR_BOTH: u32 = 3;

/// A way from the start to a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path {
    /// First, so that paths are ordered by it.
    cost: u32,
    end: Key,
    plies: u32,
    /// What the side to move at the end has given up, and what the other side has.
    losses: [u32; 2],
}

impl Path {
    fn extended(self, end: Key, best: Score, played: Score, growth: &Growth) -> Self {
        let loss = ((best.discs() - played.discs()) * f64::from(UNIT)) as u32;
        let (plies, [a, b]) = (self.plies + 1, [self.losses[1], self.losses[0] + loss]);
        let cost = match growth.solve_empties {
            Some(_) if loss == 0 => self.cost,
            _ => plies * UNIT + growth.disc_cost * (a + b) + SURCHARGE_FOR_BOTH * a.min(b),
        };
        Self { cost, end, plies, losses: [a, b] }
    }
}

/// The `count` cheapest positions just outside the book or in need of a solve, by Dijkstra's algorithm.
pub(super) fn cheapest(copy: &WorkingCopy, growth: &Growth, count: usize) -> Vec<Key> {
    let start = Path { cost: 0, end: Key::of(Board::START), plies: 0, losses: [0; 2] };
    let mut paths = BinaryHeap::from([Reverse(start)]);
    let mut reached = HashSet::new();
    let mut found = Vec::new();
    while found.len() < count
        && let Some(Reverse(path)) = paths.pop()
    {
        if !growth.allows(path.end) || !reached.insert(path.end) {
            continue;
        }
        let Some(node) = copy.get(&path.end) else {
            found.push(path.end);
            continue;
        };
        let mut leaf =
            node.leaf.filter(|_| copy.is_new(node.key) || is_in_shard(node.key, growth.shard));
        // Where a line ends, its leaf is solved and not expanded.
        if let Some(last) = leaf.take_if(|_| growth.solves(node.key))
            && last.score == node.score
            && u32::from(node.depth) < node.key.board().empties()
        {
            found.push(node.key);
        }
        for (turn, child) in node.key.children() {
            let link = copy.get(&child).map(|next| -next.score);
            let score = link.or(leaf.filter(|leaf| leaf.turn == turn).map(|leaf| leaf.score));
            let longer = |score| path.extended(child, node.score, score, growth);
            paths.extend(score.map(longer).map(Reverse));
        }
    }
    found
}

/// Every machine must agree on this, so it cannot use the standard library's hashing.
fn is_in_shard(key: Key, shard: Shard) -> bool {
    let mix = |bits| Random::new(bits).next_u64();
    shard.contains(mix(mix(key.board().mover().bits()) ^ key.board().opponent().bits()))
}
