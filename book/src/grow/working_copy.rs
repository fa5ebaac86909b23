//! A book in memory while it grows, with the changes that are not yet in its file.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::{Duration, Instant};

use crate::Book;
use crate::backup::back_up;
use crate::counted::CountedGames;
use crate::error::Result;
use crate::node::{Key, Node};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// It can be read as a map of its nodes.
#[derive(derive_more::Deref)]
pub(super) struct WorkingCopy<'a> {
    book: &'a mut Book,
    #[deref]
    nodes: BTreeMap<Key, Node>,
    unsaved: BTreeSet<Key>,
    /// The positions that were not in the book when it was loaded.
    added: HashSet<Key>,
    saved_at: Instant,
}

impl<'a> WorkingCopy<'a> {
    pub fn load(book: &'a mut Book) -> Result<Self> {
        let nodes = book
            .snapshot
            .nodes()
            .map(|node| node.map(|node| (node.key, node)))
            .collect::<Result<_>>()?;
        // A book that cannot be written should say so now, and not after the searches.
        book.append(|_| Ok(Default::default()))?;
        let (unsaved, added) = (BTreeSet::new(), HashSet::new());
        Ok(Self { book, nodes, unsaved, added, saved_at: Instant::now() })
    }

    pub fn is_new(&self, key: Key) -> bool {
        self.added.contains(&key)
    }

    pub fn put(&mut self, node: Node) {
        if self.nodes.insert(node.key, node).is_none() {
            self.added.insert(node.key);
        }
        self.unsaved.insert(node.key);
    }

    /// Backs up the scores. Returns, in order, the positions that need a search: those without a
    /// leaf, and those under `least_depth`.
    pub fn back_up(&mut self, least_depth: Option<u8>) -> Result<Vec<Key>> {
        let (mut changed, mut unfinished) = (Vec::new(), Vec::new());
        let mut old_scores = self.values().map(|node| node.score);
        back_up(self.values().copied().map(Ok), |node, links| {
            changed.extend((old_scores.next() != Some(node.score)).then_some(node));
            unfinished.extend(
                (node.lacks_leaf(links) || Some(node.depth) < least_depth).then_some(node.key),
            );
            Ok(())
        })?;
        drop(old_scores);
        changed.into_iter().for_each(|node| self.put(node));
        Ok(unfinished)
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            self.back_up(None)?;
            self.save()?;
        }
        Ok(())
    }

    /// Appends the changes. Another process may be learning games into the same file, so the
    /// counts of games there are kept.
    pub fn save(&mut self) -> Result<()> {
        self.book.append(|book| {
            let with_games = |key: &Key| {
                let games = book.snapshot.get(*key)?.map_or(0, |saved| saved.games);
                Ok(Node { games, ..self.nodes[key] })
            };
            Ok((
                self.unsaved.iter().map(with_games).collect::<Result<_>>()?,
                CountedGames::default(),
            ))
        })?;
        self.unsaved.clear();
        self.saved_at = Instant::now();
        Ok(())
    }
}
