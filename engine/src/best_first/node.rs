//! Nodes and the edges between them.

use std::mem::replace;
use std::sync::Arc;

use super::outlook::{Bars, Curves, Outlook, Stakes};
use crate::simd::Kernel;
use crate::sync::{Mutex, MutexGuard, lock};
use crate::{Board, Move, SquareSet};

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
pub(super) enum Below {
    /// Nothing. The edge is a node's last, and stands for all these moves, which the policy dislikes.
    Rest(SquareSet),
    /// Only its evaluation.
    Guess { value: i16, error: i16 },
    /// The result of a search that was not kept, whose principal line had this many plies.
    Searched { plies: u8 },
    /// A small node that belongs to the edge, like all below it. It needs no lock.
    Branch(Vec<Edge>),
    /// A node that threads and transpositions share.
    Shared(Arc<Node>),
}

impl Below {
    /// Gives `visit` the moves that are expected here. Says how many discs they would place had every node been kept.
    fn follow_line(&self, visit: &mut impl FnMut(Move)) -> u32 {
        let mut follow = |edges: &[Edge]| {
            let best = edges.iter().max_by_key(|edge| edge.outlook.strength());
            best.expect("a node has a move or a pass").follow_line(visit)
        };
        match self {
            Self::Rest(_) | Self::Guess { .. } => 0,
            Self::Searched { plies } => u32::from(*plies),
            Self::Branch(edges) => follow(edges),
            Self::Shared(node) => follow(&node.edges()),
        }
    }

    /// The memory that belongs to the edge.
    pub fn bytes(&self) -> isize {
        if let Self::Branch(edges) = self { bytes_below(edges) } else { 0 }
    }
}

pub(super) struct Edge {
    /// As it was when a thread last came back this way. A shared node that has been reached by another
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
    pub const BLANK: Self = Self {
        outlook: Outlook::BLANK,
        below: Below::Searched { plies: 0 },
        size: 0,
        turn: Move::Pass,
        visitors: 0,
    };

    /// Adds an edge to `edges`. It is filled in where it stands, since a copy would wait for each field to be stored.
    #[inline(always)]
    pub fn add(edges: &mut Vec<Self>, turn: Move, outlook: Outlook, below: Below) {
        edges.push(Self::BLANK);
        if let Some(edge) = edges.last_mut() {
            (edge.outlook, edge.below, edge.turn) = (outlook, below, turn);
        }
    }

    /// Anything but a shared node is work for one thread.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.visitors == 0 || matches!(self.below, Below::Shared(_))
    }

    /// A copy for a thread to work on without the lock. It takes a branch with it.
    #[inline(always)]
    pub fn lend(&mut self) -> Self {
        self.visitors += 1;
        let below = match &mut self.below {
            Below::Shared(node) => Below::Shared(Arc::clone(node)),
            own => replace(own, Below::Searched { plies: 0 }),
        };
        Self { below, ..*self }
    }

    /// Takes back the copy that was `lent` at this `size`.
    #[inline(always)]
    pub fn take_back(&mut self, lent: Self, size: u32) {
        let size = match self.below {
            Below::Shared(_) => self.size.saturating_add(lent.size - size),
            _ => lent.size,
        };
        *self = Self { size, visitors: self.visitors - 1, ..lent };
    }

    /// Drops the nodes below that are smaller than the `grain`. Their outlooks stay.
    pub fn prune(&mut self, grain: u32) {
        if self.size < grain {
            if matches!(self.below, Below::Branch(_) | Below::Shared(_)) {
                self.below = Below::Searched { plies: self.below.follow_line(&mut |_| ()) as u8 };
            }
        } else if let Below::Branch(edges) = &mut self.below {
            edges.iter_mut().for_each(|edge| edge.prune(grain));
        }
    }

    /// Like [`Below::follow_line`], from this move on.
    pub fn follow_line(&self, visit: &mut impl FnMut(Move)) -> u32 {
        visit(self.turn);
        u32::from(self.turn != Move::Pass) + self.below.follow_line(visit)
    }
}

pub(super) struct Node(Mutex<Vec<Edge>>);

impl Node {
    pub fn new(edges: Vec<Edge>) -> Arc<Self> {
        Arc::new(Self(Mutex::new(edges)))
    }

    /// A thread that holds these may ask for a child's, but never for a parent's.
    #[inline(always)]
    pub fn edges(&self) -> MutexGuard<'_, Vec<Edge>> {
        lock(&self.0)
    }
}

/// The memory of a node with so many edges.
#[inline(always)]
pub(super) fn bytes(edges: usize) -> isize {
    const ALLOCATOR: usize = 16;
    (edges * size_of::<Edge>() + ALLOCATOR) as isize
}

/// The memory of a node with these `edges`, and of its branches.
pub(super) fn bytes_below(edges: &[Edge]) -> isize {
    bytes(edges.len()) + edges.iter().map(|edge| edge.below.bytes()).sum::<isize>()
}

/// The outlook of the move to a node with these `edges`, and what the node adds to their stakes.
#[inline(always)]
pub(super) fn combine(curves: &Curves, edges: &[Edge]) -> (Outlook, Stakes) {
    curves.of_node(edges.iter().map(|edge| &edge.outlook))
}
