//! The way down to the leaves that matter, and back.
//!
//! Going back to the root after each leaf would cost more than the leaves do. So a thread stays below
//! a node while its stakes are above some **floors** and its claims are about what they were, as in
//! depth-first proof-number search (Nagai, 2002).

use std::array::from_fn;
use std::sync::Arc;

use super::leaf::{LOOK_SIZE, expand, look_ahead};
use super::node::{Below, Edge, Node, Place, combine};
use super::outlook::{BARS, Curves, NO_STAKE, Outlook};
use super::tree::{SMALLEST_GRAIN, Tree};
use crate::search::{Aborted, Worker};
use crate::simd::{Kernel, dispatch};
use crate::tunables;

/// A branch that is grown on the side keeps about this many nodes while it grows.
const SIDE_NODES: u64 = 4096;

/// One thread's work on the tree, or on a branch that it grows on the side.
pub(super) struct Growth<'a> {
    pub worker: &'a mut Worker,
    pub tree: &'a Tree,
    pub curves: &'a Curves,
    /// The boards that it has looked at, and how many it is to.
    pub size: u64,
    pub target: u64,
    /// For a branch on the side, the least size of a node that is kept in it.
    pub side_grain: Option<u32>,
}

impl Growth<'_> {
    /// The least size of a new node that is kept.
    #[inline(always)]
    fn grain(&self) -> u32 {
        self.side_grain.unwrap_or_else(|| self.tree.grain())
    }
}

/// The bar at which `stakes` are furthest above their `floors`, and how far that is.
#[inline(always)]
fn most_urgent(stakes: [i16; BARS], floors: [i16; BARS]) -> (usize, i32) {
    let ranks: [i32; BARS] =
        from_fn(|bar| (i32::from(stakes[bar]) - i32::from(floors[bar])) * BARS as i32 + bar as i32);
    let best = ranks.into_iter().fold(i32::MIN, i32::max);
    (best.rem_euclid(BARS as i32) as usize, best.div_euclid(BARS as i32))
}

/// Searches the leaves below `node` that matter most, by their stakes plus the weights that `weigh` gives
/// for its outlook. Says whether there were any.
#[inline(always)]
pub(super) fn grow_once<K: Kernel>(
    kernel: K,
    growth: &mut Growth<'_>,
    node: &Node,
    place: Place,
    weigh: impl Fn(&Outlook) -> [i16; BARS],
) -> Result<bool, Aborted> {
    let outlook = combine(growth.curves, &node.edges()).0;
    let levels = weigh(&outlook).map(i16::saturating_neg);
    let (bar, height) = most_urgent(outlook.stakes, levels);
    if outlook.stakes[bar] == NO_STAKE {
        return Ok(false);
    }
    let lift = (height - tunables::floor_gap()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    descend(kernel, growth, node, place, outlook, levels.map(|level| level.saturating_add(lift)));
    growth.worker.keep_watch().map(|()| true)
}

dispatch!(
    /// Works below `node`, whose parent `knows` this of it, and gives its outlook after that.
    fn descend<K: Kernel>(
        kernel: K,
        growth: &mut Growth<'_>,
        node: &Node,
        place: Place,
        knows: Outlook,
        floors: [i16; BARS],
    ) -> Outlook {
        let (mut edges, start) = (node.edges(), growth.size);
        loop {
            let (outlook, slopes) = combine(growth.curves, &edges);
            let (bar, height) = most_urgent(outlook.stakes, floors);
            if height < 0
                || outlook.stakes[bar] == NO_STAKE
                || outlook.claims[bar].distance(knows.claims[bar]) > tunables::most_drift()
                || growth.size >= growth.target
                || growth.worker.still_wanted().is_err()
            {
                return outlook;
            }
            let below_floors: [i16; BARS] = from_fn(|it| floors[it].saturating_sub(slopes[it]));
            let Some(number) = choose(&edges, bar, below_floors[bar]) else {
                // Other threads have those leaves. The parent must not send this one straight back.
                return if growth.size == start { outlook.below(floors) } else { outlook };
            };
            let mut edge = edges[number].clone();
            edges[number].visitors += 1;
            drop(edges);

            let (before, child) = (growth.size, place.after(kernel, edge.turn));
            let is_new = match &edge.below {
                Below::Node(node) => {
                    edge.outlook = descend(kernel, growth, node, child, edge.outlook, below_floors);
                    false
                }
                _ => improve_leaf(kernel, growth, &mut edge, child, below_floors).is_ok(),
            };

            edges = node.edges();
            let own = &mut edges[number];
            (own.outlook, own.visitors) = (edge.outlook, own.visitors - 1);
            own.size = own.size.saturating_add((growth.size - before) as u32);
            if is_new {
                (own.below, own.size) = (edge.below, edge.size);
            }
        }
    }
);

/// The edge to follow, among those whose stake at `bar` reaches the `floor`. Threads keep apart if they can.
#[inline(always)]
fn choose(edges: &[Edge], bar: usize, floor: i16) -> Option<usize> {
    let mut best = 0;
    for (number, edge) in edges.iter().enumerate() {
        let stake = edge.outlook.stakes[bar];
        let rank = u64::from(!edge.visitors) << 32 | u64::from(stake.abs_diff(NO_STAKE)) << 16;
        best = best.max(if (stake >= floor) & edge.is_free() { rank | number as u64 } else { 0 });
    }
    (best > 0).then_some(usize::from(best as u16))
}

/// Takes the leaf at the end of `edge` a step further. If that is aborted, the edge is as it was.
#[inline(always)]
fn improve_leaf<K: Kernel>(
    kernel: K,
    growth: &mut Growth<'_>,
    edge: &mut Edge,
    place: Place,
    floors: [i16; BARS],
) -> Result<(), Aborted> {
    let Growth { tree, curves, side_grain, .. } = *growth;
    if side_grain.is_none()
        && let Some(node) = tree.find(place)
    {
        edge.outlook = combine(curves, &node.edges()).0;
        edge.below = Below::Node(node);
        return Ok(());
    }
    if let Below::Guess { value, error } = edge.below {
        (edge.outlook, edge.below) =
            look_ahead(kernel, growth.worker, curves, place, value.into(), error.into())?;
        edge.size = LOOK_SIZE;
        growth.size += u64::from(LOOK_SIZE);
        return Ok(());
    }

    // What was searched and not kept must be searched again, and so much further that it is worth it.
    let edges = expand(kernel, growth.worker, curves, place)?;
    let size = edges.len() as u64 + u64::from(LOOK_SIZE);
    let is_first_try = edge.size <= LOOK_SIZE && growth.grain() == 0;
    let target = if is_first_try { 0 } else { u64::from(edge.size) * tunables::regrowth() / 10 };
    let side_grain = Some(if target < SIDE_NODES * u64::from(SMALLEST_GRAIN) {
        0
    } else {
        (target / SIDE_NODES) as u32
    });
    let mut side = Growth { worker: growth.worker, tree, curves, size, target, side_grain };
    let (node, weights) = (Node::new(edges), floors.map(i16::saturating_neg));
    while side.size < target && grow_once(kernel, &mut side, &node, place, |_| weights)? {}
    let size = side.size;

    growth.size += size;
    edge.size = size.try_into().unwrap_or(u32::MAX);
    edge.outlook = combine(curves, &node.edges()).0;
    edge.below = keep(kernel, growth, node, place, edge.size);
    Ok(())
}

/// Keeps the nodes of a new branch whose `size` is at least the grain.
fn keep<K: Kernel>(
    kernel: K,
    growth: &Growth<'_>,
    node: Arc<Node>,
    place: Place,
    size: u32,
) -> Below {
    if size < growth.grain() {
        return Below::Searched { plies: node.best_edge().line().1 as u8 };
    }
    for edge in node.edges().iter_mut() {
        if let Below::Node(child) = &edge.below {
            let below = place.after(kernel, edge.turn);
            edge.below = keep(kernel, growth, Arc::clone(child), below, edge.size);
        }
    }
    Below::Node(if growth.side_grain.is_some() { node } else { growth.tree.insert(place, node) })
}
