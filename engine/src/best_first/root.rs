//! The nodes that a search starts from.

use std::sync::Arc;

use super::finding::Finding;
use super::growth::{Growth, grow_once};
use super::leaf::expand;
use super::node::{Edge, Node, Place, combine};
use super::outlook::Bars;
use super::tree::Tree;
use crate::score::DISC;
use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Move, Score, SquareSet};

/// How far the score may stray from the centre of the bars, in discs, before others are taken.
const MOST_STRAY: f64 = 4.5;

/// The nodes of one board. It has several if its score has moved, or if poor moves are scored too.
pub(crate) struct Roots {
    board: Board,
    nodes: Vec<(Bars, Arc<Node>)>,
    /// The count of empty squares that the sweep has come down to.
    unswept: Option<u32>,
}

impl Roots {
    pub fn new(board: Board) -> Self {
        Self { board, nodes: Vec::new(), unswept: Some(64) }
    }

    /// The root for the best of the `allowed` moves, whose value is about `guess`. It takes over what
    /// earlier searches have left below it.
    pub fn get<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        allowed: SquareSet,
        guess: i32,
    ) -> Result<Root, Aborted> {
        let (board, shared) = (self.board, Arc::clone(&worker.shared));
        let tree = &shared.tree;
        let root = |(bars, whole)| Root::new(Place { board, bars }, whole, allowed);
        if let Some(root) = self.nodes.iter().cloned().map(root).find(|it| it.fits(tree)) {
            return Ok(root);
        }
        let near = [0, -2, 2, -4, 4].map(|discs| Bars::around(guess + discs * DISC));
        let kept = near.into_iter().flat_map(|bars| [bars, bars.reversed()]);
        let kept = kept.filter_map(|bars| Some((bars, tree.find(Place { board, bars })?)));
        let root = match kept.map(root).find(|it| it.fits(tree)) {
            Some(root) => root,
            None => {
                let place = Place { board, bars: near[0] };
                let node = Node::new(expand(kernel, worker, tree.curves(), place)?);
                root((place.bars, tree.insert(place, node)))
            }
        };
        self.nodes.retain(|&(bars, _)| bars != root.place.bars);
        self.nodes.push((root.place.bars, Arc::clone(&root.whole)));
        Ok(root)
    }

    /// Frees up to `most` of the nodes that earlier searches have left elsewhere. A parent goes first,
    /// and with it its hold on its children. All at once could take seconds.
    pub fn sweep(&mut self, worker: &mut Worker, mut most: u64) -> Result<(), Aborted> {
        let shared = Arc::clone(&worker.shared);
        while most > 0
            && let Some(empties) = self.unswept
        {
            most -= shared.tree.sweep(worker, empties, most)?;
            if most > 0 {
                self.unswept = empties.checked_sub(1);
            }
        }
        Ok(())
    }
}

/// A board with some of its moves.
#[derive(Clone)]
pub(crate) struct Root {
    place: Place,
    /// The tree's node, and a copy with just those moves.
    whole: Arc<Node>,
    part: Arc<Node>,
}

impl Root {
    fn new(place: Place, whole: Arc<Node>, allowed: SquareSet) -> Self {
        let is_allowed =
            |edge: &&Edge| matches!(edge.turn, Move::Place(it) if allowed.contains(it));
        let part = Node::new(whole.edges().iter().filter(is_allowed).cloned().collect());
        Self { place, whole, part }
    }

    /// Whether the score is well inside the bars, or no others would suit it better.
    fn fits(&self, tree: &Tree) -> bool {
        let (curves, bars) = (tree.curves(), self.place.bars);
        let mean = bars.mean(curves.chances(&combine(curves, &self.part.edges()).0));
        (mean - f64::from(bars.centre)).abs() <= MOST_STRAY
            || Bars::around(Score::from_f64(mean).value()).centre == bars.centre
    }

    /// Looks at about `size` more boards, unless it is aborted or nothing is left to learn.
    pub fn grow<K: Kernel>(&self, kernel: K, worker: &mut Worker, size: u64) {
        grow(kernel, worker, self, size)
    }

    /// Gives the tree what has been learned here, and says what that is. No thread may be growing it.
    pub fn finish(self, tree: &Tree) -> Finding {
        let edges = self.part.edges();
        for old in self.whole.edges().iter_mut() {
            if let Some(new) = edges.iter().find(|new| new.turn == old.turn) {
                old.clone_from(new);
            }
        }
        Finding::new(tree.curves(), self.place.bars, &edges)
    }
}

dispatch!(
    fn grow<K: Kernel>(kernel: K, worker: &mut Worker, root: &Root, target: u64) -> () {
        let shared = Arc::clone(&worker.shared);
        let (tree, curves) = (&shared.tree, shared.tree.curves());
        let mut growth = Growth { worker, tree, curves, size: 0, target, side_grain: None };
        while growth.size < target
            && let Ok(true) =
                grow_once(kernel, &mut growth, &root.part, root.place, |it| curves.weights(it))
        {
        }
    }
);
