//! The searches of one round, shared among the engines.

use std::collections::HashSet;
use std::{mem, thread};

use outflank_engine::batch::side_by_side;
use outflank_engine::{Engine, Limits, Move, Stop};

use super::Grower;
use crate::error::Result;
use crate::node::{Key, Node, leaf_search};

/// A position, its depth, and the search for its leaf if it has one.
type Job = (Key, u8, Option<Limits>);

impl Grower<'_> {
    /// Searches `keys`, and every position whose leaf leads to one of them.
    pub(super) fn search(&mut self, keys: Vec<Key>) -> Result<()> {
        let jobs = self.jobs(keys);
        let (stop, time_left) = (self.growth.stop.child(), self.time_left());
        let timer = stop.clone();
        thread::spawn(move || {
            timer.wait_timeout(time_left);
            timer.raise();
        });

        let engines = mem::take(&mut self.engines);
        let search = |engine: &mut Engine, job| run(job, engine, &stop);
        // After one search that was cut short, those of later jobs are of no use.
        let mut is_cut = false;
        let result = side_by_side(engines, jobs, &stop, search, |node| {
            is_cut |= node.is_none();
            node.filter(|_| !is_cut).map_or(Ok(()), |node| self.add(node))
        });
        stop.raise();
        self.engines = engines;
        result
    }

    /// Children come before their parents. A search leaves out the moves to earlier jobs, so a
    /// round can be cut off anywhere and no move is left neither linked nor searched.
    fn jobs(&self, keys: Vec<Key>) -> Vec<Job> {
        let new: HashSet<Key> =
            keys.iter().copied().filter(|&key| !self.copy.contains_key(&key)).collect();
        let loses_leaf = |node: &&Node| {
            node.leaf
                .and_then(|leaf| node.key.child(leaf.turn))
                .is_some_and(|child| new.contains(&child))
        };
        let mut keys: Vec<Key> =
            self.copy.values().filter(loses_leaf).map(|node| node.key).chain(keys).collect();
        keys.sort_by_cached_key(|&key| (key.board().empties(), key.board().must_pass(), key));
        keys.dedup();
        let job = |key: Key| {
            let links = key
                .children()
                .filter(|&(_, child)| new.contains(&child) || self.copy.contains_key(&child));
            let links: Vec<Move> = links.map(|(turn, _)| turn).collect();
            let (depth, limits) = self.growth.search(key);
            (key, depth, leaf_search(key, limits, &links))
        };
        keys.into_iter().map(job).collect()
    }

    fn add(&mut self, node: Node) -> Result<()> {
        self.copy.put(node);
        self.searches += 1;
        (self.progress)(self.copy.len());
        self.copy.save_if_due()
    }
}

/// `None` if the search was cut short.
fn run((key, depth, search): Job, engine: &mut Engine, stop: &Stop) -> Option<Node> {
    let node = match search {
        Some(limits) => {
            Node::searched(key, depth, &engine.search(key.board(), &limits.until(stop)))
        }
        None => Node::unsearched(key, depth),
    };
    (!stop.is_raised()).then_some(node)
}
