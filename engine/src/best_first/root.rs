//! The node that a search starts from.

use std::sync::Arc;

use super::finding::Finding;
use super::growth::{Growth, grow_once};
use super::leaf::expand;
use super::node::{Node, Place, combine};
use super::outlook::Bars;
use super::tree::Tree;
use crate::score::DISC;
use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Move, Score, SquareSet};

/// How far the score may stray from the centre of the bars, in discs, before they are moved.
const MOST_STRAY: f64 = 4.5;

#[derive(Clone)]
pub(crate) struct Root {
    node: Arc<Node>,
    place: Place,
}

impl Root {
    /// The root for the `allowed` moves of `board`, whose value is about `guess`. It takes over what
    /// earlier searches have left below it, and frees the rest.
    pub fn new<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        board: Board,
        allowed: SquareSet,
        guess: i32,
    ) -> Result<Self, Aborted> {
        let shared = Arc::clone(&worker.shared);
        let (tree, curves) = (&shared.tree, shared.tree.curves());
        let place =
            |discs: i32, rising| Place { board, bars: Bars::around(guess + discs * DISC, rising) };
        let kept = [0, -2, 2, -4, 4]
            .into_iter()
            .flat_map(|discs| [place(discs, true), place(discs, false)])
            .filter_map(|place| Some(Self { node: tree.find(place)?, place }))
            .find(|root| !root.has_strayed(tree));
        let root = match kept {
            Some(root) => root,
            None => {
                let place = place(0, true);
                let node = Node::new(expand(kernel, worker, curves, place)?);
                Self { node: tree.insert(place, node), place }
            }
        };
        tree.sweep(worker)?;
        Ok(root.only(allowed))
    }

    /// The same root with just the `allowed` moves, of which it must have one.
    pub fn only(self, allowed: SquareSet) -> Self {
        let is_allowed = |turn| matches!(turn, Move::Place(square) if allowed.contains(square));
        let edges = self.node.edges().clone();
        if edges.iter().all(|edge| is_allowed(edge.turn)) {
            return self;
        }
        let edges = edges.into_iter().filter(|edge| is_allowed(edge.turn)).collect();
        Self { node: Node::new(edges), ..self }
    }

    /// Looks at about `size` more boards, unless it is aborted or nothing is left to learn.
    pub fn grow<K: Kernel>(&self, kernel: K, worker: &mut Worker, size: u64) {
        grow(kernel, worker, self, size)
    }

    /// Whether the score is so near the last bar that other bars would tell more.
    pub fn has_strayed(&self, tree: &Tree) -> bool {
        let (curves, bars) = (tree.curves(), self.place.bars);
        let mean = bars.mean(curves.chances(&combine(curves, &self.node.edges()).0));
        (mean - f64::from(bars.centre)).abs() > MOST_STRAY
            && Bars::around(Score::from_f64(mean).value(), bars.rising) != bars
    }

    pub fn finding(&self, tree: &Tree) -> Finding {
        Finding::new(tree.curves(), self.place.bars, &self.node.edges())
    }
}

dispatch!(
    fn grow<K: Kernel>(kernel: K, worker: &mut Worker, root: &Root, target: u64) -> () {
        let shared = Arc::clone(&worker.shared);
        let (tree, curves) = (&shared.tree, shared.tree.curves());
        let mut growth = Growth { worker, tree, curves, size: 0, target, side_grain: None };
        while growth.size < target
            && let Ok(true) =
                grow_once(kernel, &mut growth, &root.node, root.place, |it| curves.weights(it))
        {
        }
    }
);
