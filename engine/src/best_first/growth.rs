//! The way down a branch to the leaves that matter, and back. This is one thread's work.

use std::array::from_fn;
use std::mem::take;

use super::leaf::{LOOK_SIZE, complete, expand, look_ahead};
use super::node::{Below, Edge, Place, bytes, combine};
use super::outlook::{BARS, Curves, NO_STAKE, Outlook, Stakes};
use super::sharing::descend_shared;
use super::tree::{SMALLEST_GRAIN, Tree};
use super::urgency::Errand;
use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::tunables;

/// A branch that is grown again keeps about this many nodes while it grows.
const REGROWN_NODES: u64 = 4096;

/// One thread's work on the tree.
pub(super) struct Growth<'a> {
    pub worker: &'a mut Worker,
    pub tree: &'a Tree,
    pub curves: &'a Curves,
    /// The boards that it has looked at, and how many it is to.
    pub size: u64,
    pub target: u64,
    /// The least size of a new node that is kept.
    pub grain: u32,
    /// The memory that it has taken, and not yet told the tree of.
    pub bytes: isize,
    /// Its size when it last helped to sweep the tree.
    pub size_at_chores: u64,
}

impl<'a> Growth<'a> {
    pub fn new(worker: &'a mut Worker, tree: &'a Tree, target: u64) -> Self {
        let curves = tree.curves();
        Self { worker, tree, curves, size: 0, target, grain: 0, bytes: 0, size_at_chores: 0 }
    }

    /// The edges of a new node.
    #[inline(always)]
    pub fn expand<K: Kernel>(&mut self, kernel: K, place: Place) -> Result<Vec<Edge>, Aborted> {
        let edges = expand(kernel, self.worker, self.curves, place)?;
        self.size += edges.len() as u64 + u64::from(LOOK_SIZE);
        self.bytes += bytes(edges.len());
        Ok(edges)
    }

    /// Evaluates the moves that the last of a node's `edges` stands for, if it is such an edge.
    #[inline(always)]
    pub fn complete<K: Kernel>(&mut self, kernel: K, edges: &mut Vec<Edge>, place: Place) {
        let before = edges.len();
        self.size += complete(kernel, self.worker, self.curves, place, edges);
        self.bytes += bytes(edges.len()) - bytes(before);
    }

    /// What is left of the `errand` to a node whose outlook was `before` and is `now`, if there is time for it.
    #[inline(always)]
    pub fn renew(&self, errand: &Errand, before: &Outlook, now: &Outlook) -> Option<Errand> {
        errand.renewed(before, now).filter(|_| self.size < self.target)
    }

    /// Tells the tree of the memory that has been taken.
    pub fn report(&mut self) {
        self.tree.count(take(&mut self.bytes));
    }
}

dispatch!(
    /// Works below the node with these `edges`, and keeps its `outlook` true.
    fn descend<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        edges: &mut Vec<Edge>,
        place: &Place,
        outlook: &mut Outlook,
        errand: &Errand,
    ) -> Result<(), Aborted> {
        let (before, mut next) = (*outlook, errand.below(slopes(outlook, edges)));
        loop {
            let (number, mut done) = (most_at_stake(edges, next.bar), Ok(()));
            let edge = &mut edges[number];
            match edge.below {
                Below::Rest(_) => growth.complete(kernel, edges, *place),
                _ => done = follow(kernel, growth, edge, &place.after(kernel, edge.turn), &next),
            }
            let (now, slopes) = combine(growth.curves, edges);
            *outlook = now;
            done?;
            let Some(more) = growth.renew(errand, &before, &now) else { return Ok(()) };
            next = more.below(slopes);
        }
    }
);

/// What a node with this `outlook` has added to the stakes of its `edges`. That is quicker than combining them again.
#[inline(always)]
fn slopes(outlook: &Outlook, edges: &[Edge]) -> Stakes {
    let mut highest = [NO_STAKE; BARS];
    for edge in edges {
        highest = from_fn(|bar| highest[bar].max(edge.outlook.stakes[bar]));
    }
    from_fn(|bar| outlook.stakes[bar].saturating_sub(highest[bar]))
}

#[inline(always)]
fn most_at_stake(edges: &[Edge], bar: usize) -> usize {
    let mut best = i32::MIN;
    for (number, edge) in edges.iter().enumerate() {
        best = best.max(i32::from(edge.outlook.stakes[bar % BARS]) << 16 | number as i32);
    }
    usize::from(best as u16)
}

/// Works below `edge`, which leads to `place`. A leaf whose search is aborted stays as it was.
#[inline(always)]
pub(super) fn follow<K: Kernel>(
    kernel: K,
    growth: &mut Growth<'_>,
    edge: &mut Edge,
    place: &Place,
    errand: &Errand,
) -> Result<(), Aborted> {
    let (before, curves) = (growth.size, growth.curves);
    let done = match &mut edge.below {
        Below::Branch(edges) => descend(kernel, growth, edges, place, &mut edge.outlook, errand),
        Below::Shared(node) => {
            descend_shared(kernel, growth, node, place, &mut edge.outlook, errand)
        }
        Below::Guess { .. } => {
            growth.size += u64::from(LOOK_SIZE);
            return look_ahead(kernel, growth.worker, curves, place, edge);
        }
        _ if edge.size <= LOOK_SIZE && growth.grain == 0 => {
            return open(kernel, growth, edge, place);
        }
        _ => return regrow(kernel, growth, edge, place, errand),
    };
    edge.size = edge.size.saturating_add((growth.size - before).try_into().unwrap_or(u32::MAX));
    done
}

dispatch!(
    /// Makes the leaf at the end of `edge` a node.
    fn open<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        edge: &mut Edge,
        place: &Place,
    ) -> Result<(), Aborted> {
        let edges = growth.expand(kernel, *place)?;
        edge.size = edges.len() as u32 + LOOK_SIZE;
        edge.outlook = combine(growth.curves, &edges).0;
        edge.below = Below::Branch(edges);
        Ok(())
    }
);

dispatch!(
    /// What was searched and not kept must be searched again, and so much further that it is worth it.
    fn regrow<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        edge: &mut Edge,
        place: &Place,
        errand: &Errand,
    ) -> Result<(), Aborted> {
        let target = u64::from(edge.size) * tunables::regrowth() / 10;
        let grain = (target / REGROWN_NODES) as u32;
        let grain = if grain < SMALLEST_GRAIN { 0 } else { grain };
        let mut side = Growth { worker: growth.worker, size: 0, target, grain, ..*growth };

        let mut new = Edge { turn: edge.turn, ..Edge::BLANK };
        open(kernel, &mut side, &mut new, place)?;
        while side.size < target
            && let Below::Branch(edges) = &mut new.below
            && let Some(errand) = Errand::new(&new.outlook, errand.floors)
        {
            descend(kernel, &mut side, edges, place, &mut new.outlook, &errand)?;
        }

        growth.size += side.size;
        new.size = side.size.try_into().unwrap_or(u32::MAX);
        new.prune(growth.grain);
        growth.bytes += new.below.bytes();
        *edge = new;
        Ok(())
    }
);
