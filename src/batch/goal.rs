//! What is asked of one position, by the command's options or by a request line.

use std::time::Duration;

use outflank_engine::Limits;

/// Positions with no more empty squares than this are solved too quickly for threads to share.
const SMALL_EMPTIES: u32 = 20;
/// Searches up to this depth, or this many nodes, are too short for that too.
const SMALL_DEPTH: u32 = 16;
const SMALL_NODES: u64 = 10_000_000;

/// A solve needs a table as large as a search does that stops this many squares short of the end.
const SOLVE_PLIES_SAVED: u32 = 8;
/// A search of this depth, or of this many nodes, does well with 1 MB. Each ply doubles that.
const DEPTH_IN_1_MB: u32 = 11;
const NODES_PER_MB: u64 = 500_000;
/// Every thread may have a table of this size at once.
const LARGEST_OWN_TABLE_MB: usize = 64;

pub const MAX_DEPTH: u32 = 64;

/// Where a search ends. The first limit that it reaches counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bounds {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

#[derive(Clone, Copy)]
pub struct Goal {
    pub bounds: Bounds,
    /// What stands in for `bounds` if there are none.
    pub fallback: Bounds,
    /// How many moves to score.
    pub top: usize,
    pub win_loss_draw: bool,
    /// Whether to say what each move does.
    pub explains: bool,
}

impl Goal {
    pub fn limits(&self) -> Limits {
        let Bounds { depth, nodes, time } = self.bounds_in_force();
        let limits = depth.into_iter().fold(Limits::new(), Limits::depth);
        let limits = nodes.into_iter().fold(limits, Limits::nodes);
        let limits = time.into_iter().fold(limits, Limits::time);
        if self.win_loss_draw { limits.win_loss_draw() } else { limits }
    }

    /// Whether a position is better given one thread, while the others search its neighbours.
    pub fn is_small(&self, empties: u32) -> bool {
        let Bounds { depth, nodes, time } = self.bounds;
        let is_shallow = depth.is_some_and(|depth| depth <= SMALL_DEPTH)
            || nodes.is_some_and(|nodes| nodes <= SMALL_NODES);
        // Whoever sets a time wants the most that the machine can do in it.
        time.is_none() && (is_shallow || empties <= SMALL_EMPTIES)
    }

    /// The size of a table for this search alone. It depends on nothing but the search, since it
    /// affects the result, and it is small for a short one, since fresh memory takes time.
    pub fn own_table_mb(&self, empties: u32) -> usize {
        let Bounds { depth, nodes, .. } = self.bounds_in_force();
        let plies = empties.saturating_sub(SOLVE_PLIES_SAVED).min(depth.unwrap_or(MAX_DEPTH));
        let by_depth = 1u64 << plies.saturating_sub(DEPTH_IN_1_MB);
        let by_nodes = nodes.unwrap_or(u64::MAX).div_ceil(NODES_PER_MB);
        by_depth.min(by_nodes).min(LARGEST_OWN_TABLE_MB as u64) as usize
    }

    fn bounds_in_force(&self) -> Bounds {
        if self.bounds == Bounds::default() { self.fallback } else { self.bounds }
    }
}

pub fn parse_top(text: &str) -> Result<usize, &'static str> {
    match text.parse() {
        Ok(moves @ 1..) => Ok(moves),
        _ if text.eq_ignore_ascii_case("all") => Ok(usize::MAX),
        _ => Err("expected a number from 1, or all"),
    }
}
