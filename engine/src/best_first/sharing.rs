//! The way through the large nodes, which threads and transpositions share.

use std::mem::take;

use super::growth::{Growth, follow};
use super::node::{Below, Edge, Node, Place, combine};
use super::outlook::{NO_STAKE, Outlook};
use super::sweep::sweep;
use super::urgency::Errand;
use crate::search::Aborted;
use crate::simd::{Kernel, dispatch};

/// A branch is shared from this size. Below it, locks and look-ups cost more than transpositions save.
const SHARED_SIZE: u32 = 512;
/// A thread tells the tree of its memory, and helps to sweep it, after each so many boards.
const CHORE_BOARDS: u64 = 256;

dispatch!(
    /// Works below `node`, and brings up to date the `outlook` that its parent has of it.
    pub(super) fn descend_shared<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        node: &Node,
        place: &Place,
        outlook: &mut Outlook,
        errand: &Errand,
    ) -> Result<(), Aborted> {
        let (mut edges, before, start) = (node.edges(), *outlook, growth.size);
        let mut done = growth.worker.still_wanted();
        loop {
            let (now, slopes) = combine(growth.curves, &edges);
            *outlook = now;
            done?;
            let Some(more) = growth.renew(errand, &before, &now) else { return Ok(()) };
            let next = more.below(slopes);
            let Some(number) = choose(&edges, &next) else {
                // Other threads have those leaves. The parent must not send this one straight back.
                if growth.size == start {
                    *outlook = now.below(errand.floors);
                }
                return Ok(());
            };
            if let Below::Rest(_) = edges[number].below {
                growth.complete(kernel, &mut edges, *place);
                continue;
            }

            let mut edge = edges[number].lend();
            drop(edges);
            let (size, child) = (edge.size, place.after(kernel, edge.turn));
            done = match edge.below {
                Below::Shared(_) => follow(kernel, growth, &mut edge, &child, &next),
                _ => follow_alone(kernel, growth, &mut edge, &child, &next),
            };
            share(kernel, growth, &mut edge, place);
            edges = node.edges();
            edges[number].take_back(edge, size);
        }
    }
);

/// The edge to follow, among those whose stakes reach the floor. Threads keep apart if they can.
#[inline(always)]
fn choose(edges: &[Edge], &Errand { floors, bar }: &Errand) -> Option<usize> {
    let mut best = 0;
    for (number, edge) in edges.iter().enumerate() {
        let stake = edge.outlook.stakes[bar];
        let rank = u64::from(!edge.visitors) << 32 | u64::from(stake.abs_diff(NO_STAKE)) << 16;
        let is_wanted = (stake >= floors[bar]) & edge.is_free();
        best = best.max(if is_wanted { rank | number as u64 } else { 0 });
    }
    (best > 0).then_some(usize::from(best as u16))
}

dispatch!(
    /// Works below an `edge` that this thread has to itself.
    fn follow_alone<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        edge: &mut Edge,
        place: &Place,
        errand: &Errand,
    ) -> Result<(), Aborted> {
        if !matches!(edge.below, Below::Branch(_))
            && let Some(node) = growth.tree.find(*place)
        {
            edge.outlook = combine(growth.curves, &node.edges()).0;
            edge.below = Below::Shared(node);
            return Ok(());
        }

        // Other threads may be waiting for the branch to be shared.
        let target = growth.target;
        growth.target = target.min(growth.size + u64::from(SHARED_SIZE));
        growth.grain = growth.tree.grain();
        let done = follow(kernel, growth, edge, place, errand);
        growth.target = target;

        done?;
        let boards = growth.size - growth.size_at_chores;
        if boards >= CHORE_BOARDS {
            growth.size_at_chores = growth.size;
            growth.report();
            sweep(growth.tree, growth.worker, boards)?;
        }
        Ok(())
    }
);

/// Moves the large nodes of the branch at `edge`, which leads from `parent`, into the tree.
fn share<K: Kernel>(kernel: K, growth: &Growth<'_>, edge: &mut Edge, parent: &Place) {
    if edge.size >= SHARED_SIZE
        && let Below::Branch(edges) = &mut edge.below
    {
        let place = parent.after(kernel, edge.turn);
        edges.iter_mut().for_each(|child| share(kernel, growth, child, &place));
        edge.below = Below::Shared(growth.tree.insert(place, take(edges)));
    }
}
