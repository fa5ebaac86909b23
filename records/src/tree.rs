//! A game with its variations, comments and marks.

use outflank_engine::{Color, Game, IllegalMove, Move, Position};

use crate::{Note, Record};

/// A game with variations. A node is addressed by the moves that lead to it from the start, passes
/// included, as [`Game::moves`] gives them. The first reply at each node is the main line.
///
/// ```
/// use outflank_engine::Position;
/// use outflank_records::{Format, GameTree, Mark, Reader, transcript};
///
/// let mut tree = GameTree::new(Position::START);
/// tree.add(transcript::parse("f5f4")?.moves())?.mark = Some(Mark::Dubious);
/// tree.add(transcript::parse("f5d6c3")?.moves())?.comment = "Usual".to_string();
///
/// let pgn = Format::Pgn.write_tree(&tree);
/// assert!(pgn.contains("1. f5 f4?! (1... d6 2. c3 { Usual }) *"));
/// assert_eq!(Reader::from_text(pgn).next().unwrap()?.into_tree()?, tree);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GameTree {
    /// The players, result and tags. Its own moves and notes are ignored.
    pub header: Record,
    start: Position,
    root: Node,
}

impl GameTree {
    /// A tree with no moves.
    pub fn new(start: Position) -> Self {
        Self { header: Record::default(), start, root: Node::default() }
    }

    /// The tree with these nodes, if all their moves are legal.
    pub fn from_root(start: Position, root: Node) -> Result<Self, IllegalMove> {
        root.check(start)?;
        Ok(Self { root, ..Self::new(start) })
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The node before the first move.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The node that `moves` lead to, if the tree has them.
    pub fn node(&self, moves: &[Move]) -> Option<&Node> {
        self.root.at(moves)
    }

    /// The node that `moves` lead to. Any that the tree lacks are added, as the last variation.
    /// On an error the tree is unchanged.
    pub fn add(&mut self, moves: &[Move]) -> Result<&mut Node, IllegalMove> {
        moves.iter().try_fold(self.start, |position, &turn| position.play(turn))?;
        Ok(self.add_legal(moves))
    }

    /// Removes the last of `moves` with all that follows it, and says whether it was there.
    pub fn remove(&mut self, moves: &[Move]) -> bool {
        self.root.remove(moves)
    }

    /// Makes `moves` the start of the main line, and says whether the tree has them.
    pub fn promote(&mut self, moves: &[Move]) -> bool {
        self.root.promote(moves)
    }

    /// The header with the moves and notes of the main line.
    pub fn main_line(&self) -> Record {
        let game = Game::from_position(self.start);
        let mut record = Record { game, notes: Vec::new(), ..self.header.clone() };
        let mut node = &self.root;
        while let Some((turn, next)) = node.replies().next() {
            record.play(turn, next.note).expect("every move in a tree is legal");
            node = next;
        }
        record
    }

    pub(crate) fn add_legal(&mut self, moves: &[Move]) -> &mut Node {
        self.root.add(moves)
    }
}

impl From<Record> for GameTree {
    fn from(record: Record) -> Self {
        let mut root = Node::default();
        record.turns().fold(&mut root, |node, (_, turn, note)| {
            let next = node.reply(turn);
            next.note = note;
            next
        });
        let start = record.game.start();
        Self { header: Record { game: Game::new(), notes: Vec::new(), ..record }, start, root }
    }
}

/// What a [`GameTree`] says of one move, or of the start, and the moves that may follow.
///
/// It knows no rules, so it can hold any type of move.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<M = Move> {
    /// Empty if there is none.
    pub comment: String,
    /// The verdict on the move.
    pub mark: Option<Mark>,
    /// The score for the side that made the move, and the time that it took.
    pub note: Note,
    replies: Vec<(M, Self)>,
}

impl<M> Default for Node<M> {
    fn default() -> Self {
        Self { comment: String::new(), mark: None, note: Note::default(), replies: Vec::new() }
    }
}

impl Node {
    fn check(&self, position: Position) -> Result<(), IllegalMove> {
        self.replies().try_for_each(|(turn, node)| node.check(position.play(turn)?))
    }
}

impl<M: Copy + Eq> Node<M> {
    /// The moves from here: the main line's, and then those that start a variation.
    pub fn replies(&self) -> impl ExactSizeIterator<Item = (M, &Self)> {
        self.replies.iter().map(|(turn, node)| (*turn, node))
    }

    /// The node that `moves` lead to from here.
    pub fn at(&self, moves: &[M]) -> Option<&Self> {
        moves.iter().try_fold(self, |node, &turn| Some(&node.replies[node.index_of(turn)?].1))
    }

    /// [`at`](Self::at), to be changed.
    fn at_mut(&mut self, moves: &[M]) -> Option<&mut Self> {
        moves.iter().try_fold(self, |node, &turn| {
            node.index_of(turn).map(|index| &mut node.replies[index].1)
        })
    }

    /// The node that `moves` lead to from here. Any that are lacking become the last reply.
    pub fn add(&mut self, moves: &[M]) -> &mut Self {
        moves.iter().fold(self, |node, &turn| node.reply(turn))
    }

    /// Removes the last of `moves` with all that follows it, and says whether it was there.
    pub fn remove(&mut self, moves: &[M]) -> bool {
        let Some((&last, before)) = moves.split_last() else { return false };
        let parent = self.at_mut(before);
        parent.and_then(|node| node.index_of(last).map(|at| node.replies.remove(at))).is_some()
    }

    /// Makes each of `moves` the first reply, and says whether they are all there.
    pub fn promote(&mut self, moves: &[M]) -> bool {
        if self.at(moves).is_none() {
            return false;
        }
        moves.iter().fold(self, |node, &turn| {
            let index = node.index_of(turn).expect("the line is in the tree");
            node.replies[..=index].rotate_right(1);
            &mut node.replies[0].1
        });
        true
    }

    /// The same nodes with each move converted, if every one can be.
    pub fn map<N>(&self, convert: &impl Fn(M) -> Option<N>) -> Option<Node<N>> {
        let replies = self.replies().map(|(turn, node)| Some((convert(turn)?, node.map(convert)?)));
        let replies = replies.collect::<Option<_>>()?;
        Some(Node { comment: self.comment.clone(), mark: self.mark, note: self.note, replies })
    }

    /// Whether there is a comment, a mark or a variation, here or further on.
    pub fn is_annotated(&self) -> bool {
        !self.comment.is_empty()
            || self.mark.is_some()
            || self.replies.len() > 1
            || self.replies().any(|(_, node)| node.is_annotated())
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push(' ');
        }
        self.comment.push_str(text);
    }

    fn index_of(&self, turn: M) -> Option<usize> {
        self.replies.iter().position(|&(known, _)| known == turn)
    }

    fn reply(&mut self, turn: M) -> &mut Self {
        let index = self.index_of(turn).unwrap_or_else(|| {
            // Most nodes have one reply, and a vector would start with room for four.
            self.replies.reserve_exact(1);
            self.replies.push((turn, Self::default()));
            self.replies.len() - 1
        });
        &mut self.replies[index].1
    }
}

/// A verdict on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// `!`
    Good,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
}

impl Mark {
    /// In the order of PGN's numbers for them, `$1` to `$6`.
    pub(crate) const ALL: [Self; 6] = [
        Self::Good,
        Self::Mistake,
        Self::Brilliant,
        Self::Blunder,
        Self::Interesting,
        Self::Dubious,
    ];

    /// What is written after the move, such as `?!`.
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Good => "!",
            Self::Mistake => "?",
            Self::Brilliant => "!!",
            Self::Blunder => "??",
            Self::Interesting => "!?",
            Self::Dubious => "?!",
        }
    }
}

/// Turns a score for `mover` into one for Black, as SGF and PGN have it, or back again.
pub(crate) fn for_black(score: f64, mover: Color) -> f64 {
    // A subtraction never gives -0.
    if mover == Color::Black { score } else { 0.0 - score }
}
