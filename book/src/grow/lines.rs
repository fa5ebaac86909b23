//! Whole lines of play, from a new position down to where it can be solved.
//!
//! A search that is one ply further along sees much the same as the last, so little is learned
//! until a line reaches its solve. Adding it all at once also searches each position only once.

use std::convert::Infallible;
use std::mem;

use itertools::Itertools;
use outflank_engine::batch::side_by_side;
use outflank_engine::{Engine, Limits};

use super::Grower;
use crate::node::Key;

/// A line is played this many plies below the book's depth. Where it errs, the better move becomes
/// a leaf, and a later line follows that.
const SHALLOWER: u8 = 4;

impl Grower<'_> {
    /// The `starts` and the positions that follow them, up to a solve or back into the book. Each
    /// comes after the one that leads to it.
    pub(super) fn lines(&mut self, starts: Vec<Key>) -> Vec<Key> {
        let engines = mem::take(&mut self.engines);
        let (copy, growth) = (&self.copy, self.growth);
        let depth = growth.depth.saturating_sub(SHALLOWER).into();
        let play = |engine: &mut Engine, start: Key| {
            let next = |key: &Key| {
                let key = Some(*key).filter(|&key| !growth.solves(key))?;
                let limits = Limits::new().effort(key.board(), depth).until(&growth.stop);
                let child = key.child(engine.search(key.board(), &limits).best_move()?)?;
                (!copy.contains_key(&child)).then_some(child)
            };
            std::iter::successors(Some(start), next).collect_vec()
        };
        let mut keys = Vec::new();
        let Ok(()) = side_by_side(engines, starts, &growth.stop, play, |line| {
            keys.extend(line);
            Ok::<(), Infallible>(())
        });
        self.engines = engines;
        keys.into_iter().unique().collect()
    }
}
