//! The nodes that a search starts from.

use std::sync::Arc;

use super::finding::Finding;
use super::growth::Growth;
use super::node::{Edge, Node, Place, combine};
use super::outlook::{Bars, Curves};
use super::sharing::descend_shared;
use super::urgency::Errand;
use crate::score::DISC;
use crate::search::{Aborted, Shared, Worker};
use crate::simd::{Kernel, dispatch};
use crate::{Board, Move, Score, SquareSet};

/// How far the score may stray from the centre of the bars, in discs, before others are taken.
const MOST_STRAY: f64 = 4.5;

/// The nodes of one board. It has several if its score has moved, or if poor moves are scored too.
pub(crate) struct Roots {
    board: Board,
    shared: Arc<Shared>,
    roots: Vec<Root>,
}

impl Roots {
    pub fn new(worker: &Worker, board: Board) -> Self {
        worker.shared.tree.start_search();
        Self { board, shared: Arc::clone(&worker.shared), roots: Vec::new() }
    }

    /// Has `grow` search for the best of the `allowed` moves, whose value is about `guess`, and says what
    /// the tree then knows. No thread may go on after `grow` has returned.
    pub fn search<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        allowed: SquareSet,
        guess: i32,
        grow: impl FnOnce(&mut Worker, &Root),
    ) -> Result<Finding, Aborted> {
        let root = self.get(kernel, worker, allowed, guess)?;
        let others: Vec<Edge> =
            root.node.edges().extract_if(.., |edge| !is_among(edge, allowed)).collect();
        grow(worker, &root);
        let mut edges = root.node.edges();
        let finding = Finding::new(self.shared.tree.curves(), root.place.bars, &edges);
        edges.extend(others);
        Ok(finding)
    }

    /// A root whose bars suit the `allowed` moves. It takes over what earlier searches have left below it.
    fn get<K: Kernel>(
        &mut self,
        kernel: K,
        worker: &mut Worker,
        allowed: SquareSet,
        guess: i32,
    ) -> Result<Root, Aborted> {
        let (board, tree, curves) = (self.board, &self.shared.tree, self.shared.tree.curves());
        if let Some(root) = self.roots.iter().find(|root| root.fits(curves, allowed)) {
            return Ok(root.clone());
        }
        let mut growth = Growth::new(worker, tree, 0);
        // A root has an edge for each move.
        let completed = |growth: &mut Growth<'_>, place, node: Arc<Node>| {
            growth.complete(kernel, &mut node.edges(), place);
            growth.report();
            Root { place, node }
        };

        let near = [0, -2, 2, -4, 4].map(|discs| Bars::around(guess + discs * DISC));
        let places =
            near.into_iter().flat_map(|it| [it, it.reversed()]).map(|bars| Place { board, bars });
        let kept = places
            .filter_map(|place| Some(completed(&mut growth, place, tree.find(place)?)))
            .find(|root| root.fits(curves, allowed));
        let root = match kept {
            Some(root) => root,
            None => {
                let place = Place { board, bars: near[0] };
                let edges = growth.expand(kernel, place)?;
                completed(&mut growth, place, tree.insert(place, edges))
            }
        };
        self.roots.retain(|old| old.place != root.place);
        self.roots.push(root.clone());
        Ok(root)
    }
}

fn is_among(edge: &Edge, moves: SquareSet) -> bool {
    matches!(edge.turn, Move::Place(square) if moves.contains(square))
}

#[derive(Clone)]
pub(crate) struct Root {
    place: Place,
    node: Arc<Node>,
}

impl Root {
    /// Whether the best score of the `allowed` moves is well inside the bars, or no others would suit it better.
    fn fits(&self, curves: &Curves, allowed: SquareSet) -> bool {
        let (edges, bars) = (self.node.edges(), self.place.bars);
        let moves = edges.iter().filter(|edge| is_among(edge, allowed)).map(|edge| &edge.outlook);
        let mean = bars.mean(curves.chances(&curves.of_node(moves).0));
        (mean - f64::from(bars.centre)).abs() <= MOST_STRAY
            || Bars::around(Score::from_f64(mean).value()).centre == bars.centre
    }

    /// Looks at about `size` more boards, unless it is aborted or nothing is left to learn.
    pub fn grow<K: Kernel>(&self, kernel: K, worker: &mut Worker, size: u64) {
        grow(kernel, worker, self, size)
    }
}

dispatch!(
    fn grow<K: Kernel>(kernel: K, worker: &mut Worker, root: &Root, target: u64) -> () {
        let shared = Arc::clone(&worker.shared);
        let mut growth = Growth::new(worker, &shared.tree, target);
        let curves = growth.curves;
        while growth.size < target && growth.worker.keep_watch().is_ok() {
            let mut outlook = combine(curves, &root.node.edges()).0;
            let Some(errand) = Errand::new(&outlook, curves.levels(&outlook)) else { break };
            // An abort shows again at the top of the loop.
            let _ =
                descend_shared(kernel, &mut growth, &root.node, &root.place, &mut outlook, &errand);
        }
        growth.report();
    }
);
