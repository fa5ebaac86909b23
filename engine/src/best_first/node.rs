//! Nodes and the edges between them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::outlook::{BARS, Bars, Curves, Outlook};
use crate::simd::Kernel;
use crate::{Board, Move};

/// What a node is about: a board, and its mover's bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub board: Board,
    pub bars: Bars,
}

impl Place {
    #[inline(always)]
    pub fn after<K: Kernel>(self, kernel: K, turn: Move) -> Self {
        let board = match turn {
            Move::Place(square) => kernel.play(self.board, square),
            Move::Pass => self.board.swapped(),
        };
        Self { board, bars: -self.bars }
    }
}

/// What is known of the board at the end of an edge.
#[derive(Clone)]
pub(super) enum Below {
    /// Only its evaluation.
    Guess {
        value: i16,
        error: i16,
    },
    /// The result of a search that was not kept, whose principal line had this many plies.
    Searched {
        plies: u8,
    },
    Node(Arc<Node>),
}

#[derive(Clone)]
pub(super) struct Edge {
    /// As it was when a thread last came back this way. A node that has been reached by another
    /// order of moves since then knows better.
    pub outlook: Outlook,
    pub below: Below,
    /// The boards that have been looked at by way of this edge.
    pub size: u32,
    pub turn: Move,
    /// The threads that are below it now.
    pub visitors: u16,
}

impl Edge {
    /// Threads share a node, but a leaf is work for one.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.visitors == 0 || matches!(self.below, Below::Node(_))
    }

    /// The play that is expected from this move on, and how many discs it would place had every node been kept.
    pub fn line(&self) -> (Vec<Move>, u32) {
        let (mut line, mut below) = (vec![self.turn], self.below.clone());
        while let Below::Node(node) = &below {
            let edge = node.best_edge();
            line.push(edge.turn);
            below = edge.below;
        }
        let placed = line.iter().filter(|&&turn| turn != Move::Pass).count() as u32;
        (
            line,
            if let Below::Searched { plies } = below { placed + u32::from(plies) } else { placed },
        )
    }
}

pub(super) struct Node(Mutex<Box<[Edge]>>);

impl Node {
    pub fn new(edges: Vec<Edge>) -> Arc<Self> {
        Arc::new(Self(Mutex::new(edges.into())))
    }

    /// A thread that holds these may ask for a child's, but never for a parent's.
    #[inline(always)]
    pub fn edges(&self) -> MutexGuard<'_, Box<[Edge]>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The memory that a node with these `edges` takes, with its entry in the tree.
    pub fn bytes(edges: &[Edge]) -> usize {
        const OVERHEAD: usize = 144;
        size_of_val(edges) + OVERHEAD
    }

    /// The edge that is expected to be played.
    pub fn best_edge(&self) -> Edge {
        let edges = self.edges();
        let best = edges.iter().max_by_key(|edge| edge.outlook.strength());
        best.expect("a node has a move or a pass").clone()
    }
}

/// The outlook of the move to a node with these `edges`, and what the node adds to their stakes.
#[inline(always)]
pub(super) fn combine(curves: &Curves, edges: &[Edge]) -> (Outlook, [i16; BARS]) {
    curves.of_node(edges.iter().map(|edge| &edge.outlook))
}
