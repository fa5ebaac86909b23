//! Picks the first move of a large proof, where a better choice repays a good deal of thought.

use super::outline::{blend, outline};
use super::shortlist::Prospect;
use crate::score::{DISC, Discs};
use crate::search::{Aborted, Candidate, MoveList, Worker};
use crate::simd::{Kernel, dispatch};
use crate::tunables;

/// More than any cost.
const HEAD_START: i32 = 1 << 15;

dispatch!(
    /// Adds the `prospects` to `list`. Those that look best have their proofs outlined, two plies
    /// further in each round, until one stands out or another round would cost too much of its proof.
    pub(super) fn hold_contest<K: Kernel>(
        kernel: K,
        worker: &mut Worker,
        bar: Discs,
        prospects: Vec<Prospect>,
        list: &mut MoveList,
    ) -> Result<(), Aborted> {
        // With no move that is likely to clear the bar, all will be searched anyway.
        let has_hope = prospects.iter().any(|prospect| prospect.lead > 0);
        let mut contenders: Vec<_> = prospects.into_iter().map(|it| (it.candidate, it)).collect();
        for round in 1.. {
            contenders.sort_by_key(|&(candidate, _)| candidate);
            let Some(least) = contenders.first().map(|(candidate, _)| candidate.cost()) else {
                break;
            };
            let pays =
                least > tunables::contested_cost() + tunables::round_cost() * (round as i32 - 1);
            let goes_on = has_hope && pays && round <= tunables::most_rounds();
            let limit = least + tunables::contender_gap() / round as i32;
            let count = contenders.partition_point(|(candidate, _)| candidate.cost() <= limit);
            let count =
                if goes_on && count > 1 { count.min(tunables::contenders() as usize) } else { 0 };
            // Whoever lasts longer goes first.
            for (candidate, _) in contenders.drain(count..) {
                list.push(Candidate::new(
                    candidate.square(),
                    candidate.cost() - HEAD_START * round as i32,
                ));
            }
            for (candidate, Prospect { candidate: own, child, lead }) in &mut contenders {
                let cost = blend(own.cost(), outline(kernel, worker, *child, -bar, round)?);
                let risk =
                    (tunables::close_margin() - *lead).max(0) * tunables::close_cost() / DISC;
                *candidate = Candidate::new(own.square(), cost + risk);
            }
        }
        Ok(())
    }
);
