//! The searches of one round, shared among the engines.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{mem, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError};
use outflank_engine::{Engine, Limits, Move, Stop};

use super::Grower;
use crate::error::Result;
use crate::node::{Key, Node, leaf_search};

/// How often the clock and the stop signal are looked at.
const POLL: Duration = Duration::from_millis(20);

/// A position, and the search for its leaf if it has one.
type Job = (Key, Option<Limits>);

impl Grower<'_> {
    /// Searches `keys`, and every position whose leaf leads to one of them.
    pub(super) fn search(&mut self, keys: Vec<Key>) -> Result<()> {
        let jobs = self.jobs(keys);
        let (next_job, halt, depth) = (AtomicUsize::new(0), Stop::new(), self.growth.depth);
        let engines = mem::take(&mut self.engines);
        let result = thread::scope(|scope| {
            let (results, finished) = crossbeam_channel::unbounded();
            for engine in engines.iter_mut() {
                let (results, jobs, next_job, halt) = (results.clone(), &jobs, &next_job, &halt);
                scope.spawn(move || -> Option<()> {
                    loop {
                        let number = next_job.fetch_add(1, Ordering::Relaxed);
                        results
                            .send((number, run(jobs.get(number)?, depth, engine, halt)?))
                            .ok()?;
                    }
                });
            }
            drop(results);
            let result = self.collect(&finished);
            halt.raise();
            result
        });
        self.engines = engines;
        result
    }

    /// Children come before their parents. A search leaves out the moves to earlier jobs, so a
    /// round can be cut off anywhere and no move is left neither linked nor searched.
    fn jobs(&self, keys: Vec<Key>) -> Vec<Job> {
        let new: HashSet<Key> =
            keys.iter().copied().filter(|&key| !self.draft.contains(key)).collect();
        let loses_leaf = |node: &&Node| {
            node.leaf
                .and_then(|leaf| node.key.child(leaf.turn))
                .is_some_and(|child| new.contains(&child))
        };
        let mut keys: Vec<Key> =
            self.draft.nodes().filter(loses_leaf).map(|node| node.key).chain(keys).collect();
        keys.sort_by_cached_key(|&key| (key.board().empties(), key.board().must_pass(), key));
        let job = |key: Key| {
            let links = key
                .children()
                .filter(|&(_, child)| new.contains(&child) || self.draft.contains(child));
            let links: Vec<Move> = links.map(|(turn, _)| turn).collect();
            (key, leaf_search(key, self.growth.depth, &links))
        };
        keys.into_iter().map(job).collect()
    }

    /// Takes the results in the order of their jobs, until there are no more or it is time to stop.
    fn collect(&mut self, finished: &Receiver<(usize, Node)>) -> Result<()> {
        let mut early = BTreeMap::new();
        let mut due = 0;
        while !self.must_stop() {
            match finished.recv_timeout(POLL) {
                Ok((number, node)) => _ = early.insert(number, node),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            }
            while let Some(node) = early.remove(&due) {
                self.draft.put(node);
                self.searches += 1;
                due += 1;
            }
            (self.progress)(self.draft.len());
            self.draft.save_if_due()?;
        }
        Ok(())
    }
}

/// `None` if the search was cut short.
fn run((key, search): &Job, depth: u8, engine: &mut Engine, halt: &Stop) -> Option<Node> {
    let node = match search {
        Some(limits) => {
            Node::searched(*key, depth, &engine.search(key.board(), &limits.clone().until(halt)))
        }
        None => Node::unsearched(*key, depth),
    };
    (!halt.is_raised()).then_some(node)
}
