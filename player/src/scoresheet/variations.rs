//! Listing, entering, leaving and deleting variations.

use outflank_engine::Move;
use outflank_records::Node;

use super::Scoresheet;
use crate::Rules;

/// A line that branches off another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation<M = Move> {
    /// Its moves from the start of the game to its end, passes included.
    pub moves: Vec<M>,
    /// How many of them it shares with the line that it branches off.
    pub shared: usize,
    /// How many variations it lies inside: 0 if it branches off the main line.
    pub nesting: usize,
}

impl<M> Variation<M> {
    /// The moves up to its own first one, by which a [`Scoresheet`] knows it.
    pub fn branch(&self) -> &[M] {
        &self.moves[..=self.shared]
    }
}

impl<P: Rules> Scoresheet<P> {
    /// Every variation, in the order in which they branch off, each followed by those inside it.
    pub fn variations(&self) -> Vec<Variation<P::Move>> {
        let mut found = Vec::new();
        collect(&self.root, Vec::new(), 0, &mut found);
        found
    }

    /// The moves up to the first one of the innermost variation that the board is in. `None` on
    /// the main line.
    pub fn branch(&self) -> Option<&[P::Move]> {
        let is_main = |ply: usize| {
            let first = self.root.at(&self.line[..ply]).and_then(|node| node.replies().next());
            first.is_some_and(|(turn, _)| turn == self.line[ply])
        };
        (0..self.plies).rfind(|&ply| !is_main(ply)).map(|ply| &self.line[..=ply])
    }

    /// Puts `moves` on the board if the game has them, and says whether it has. The current line
    /// goes on from there by each first reply.
    pub fn enter(&mut self, moves: &[P::Move]) -> bool {
        let is_known = self.root.at(moves).is_some();
        if is_known {
            self.follow(moves);
            self.seek(moves.len());
        }
        is_known
    }

    /// Goes back to where the board's variation branched off, and says whether it was in one.
    /// Either way, the current line goes on by each first reply.
    pub fn leave(&mut self) -> bool {
        let fork = self.branch().map(|branch| branch.len() - 1);
        let moves = self.line[..fork.unwrap_or(self.plies)].to_vec();
        self.enter(&moves);
        fork.is_some()
    }

    /// Deletes the last of `moves` with all that follows it, and says whether the game had it.
    pub fn delete(&mut self, moves: &[P::Move]) -> bool {
        let was_there = self.root.remove(moves);
        if was_there && self.line.starts_with(moves) {
            self.follow(&moves[..moves.len() - 1]);
        }
        was_there
    }

    /// Makes the current line the main line. The result in the header was the old one's, and goes.
    pub fn promote(&mut self) {
        if !main_line(&self.root).eq(self.line.iter().copied()) {
            self.root.promote(&self.line);
            self.header.result = None;
        }
    }

    /// Whether the game has a variation, a comment or a mark anywhere.
    pub fn is_annotated(&self) -> bool {
        self.root.is_annotated()
    }
}

/// Adds the variations that branch off the main line after `node`, to which `moves` lead.
fn collect<M: Copy + Eq>(
    mut node: &Node<M>,
    mut moves: Vec<M>,
    nesting: usize,
    found: &mut Vec<Variation<M>>,
) {
    while let Some((main, next)) = node.replies().next() {
        for (turn, side) in node.replies().skip(1) {
            let branch = [&moves[..], &[turn]].concat();
            let whole = branch.iter().copied().chain(main_line(side)).collect();
            found.push(Variation { moves: whole, shared: moves.len(), nesting });
            collect(side, branch, nesting + 1, found);
        }
        moves.push(main);
        node = next;
    }
}

fn main_line<M: Copy + Eq>(node: &Node<M>) -> impl Iterator<Item = M> {
    let steps = std::iter::successors(node.replies().next(), |(_, node)| node.replies().next());
    steps.map(|(turn, _)| turn)
}
