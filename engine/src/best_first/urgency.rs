//! When a thread stays below a node, and at which bar it works there.
//!
//! Going back to the root after each leaf would cost more than the leaves do. So a thread stays below
//! a node while its stakes are above some **floors** and its claims are about what they were, as in
//! depth-first proof-number search (Nagai, 2002).

use std::array::from_fn;

use super::outlook::{BARS, NO_STAKE, Outlook, Stakes};
use crate::tunables;

/// What a thread is sent to a node for.
#[derive(Clone, Copy)]
pub(super) struct Errand {
    pub floors: Stakes,
    /// Where the stake is furthest above its floor.
    pub bar: usize,
}

impl Errand {
    /// For the leaves that matter most to a root with this `outlook`, by their stakes above the `levels`.
    /// There is none if all is proved.
    #[inline(always)]
    pub fn new(outlook: &Outlook, levels: Stakes) -> Option<Self> {
        let (bar, height) = most_urgent(outlook.stakes, levels);
        let lift = (height - i32::from(tunables::floor_gap()))
            .clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let floors = levels.map(|level| level.saturating_add(lift));
        (outlook.stakes[bar] != NO_STAKE).then_some(Self { floors, bar })
    }

    /// The same for the moves of a node that adds these `slopes` to their stakes.
    #[inline(always)]
    pub fn below(&self, slopes: Stakes) -> Self {
        Self { floors: from_fn(|bar| self.floors[bar].saturating_sub(slopes[bar])), bar: self.bar }
    }

    /// What is left to do at a node whose outlook was `before`, and is `now`.
    #[inline(always)]
    pub fn renewed(&self, before: &Outlook, now: &Outlook) -> Option<Self> {
        let (bar, height) = most_urgent(now.stakes, self.floors);
        let is_worth_it = (height >= 0)
            & (now.stakes[bar] != NO_STAKE)
            & (now.claims[bar].distance(before.claims[bar]) <= tunables::most_drift());
        is_worth_it.then_some(Self { floors: self.floors, bar })
    }
}

/// The bar at which `stakes` are furthest above their `floors`, and how far that is.
#[inline(always)]
fn most_urgent(stakes: Stakes, floors: Stakes) -> (usize, i32) {
    let heights: Stakes = from_fn(|bar| stakes[bar].saturating_sub(floors[bar]));
    let ranks: [i32; BARS] = from_fn(|bar| i32::from(heights[bar]) << 16 | bar as i32);
    let best = ranks.into_iter().fold(i32::MIN, i32::max);
    (best as usize % BARS, best >> 16)
}
