//! What a book says about one position, and how to play by it.

use std::collections::HashSet;

use outflank_engine::{Analysis, Board, Limits, Line, Move, Random, Score, ScoreKind, SquareSet};

use crate::Book;
use crate::error::Result;
use crate::node::{self, Key};

/// A search on leaving the book avoids links that are this many discs worse than the best move.
/// Nearer than that, a deep search is a better judge than the book.
const KNOWN_BAD_DISCS: f64 = 2.0;
/// So many positions behind a move are more than a search can outdo, and take tens of milliseconds to read.
const MOST_COUNTED: usize = 1000;
const SCORE_STEP_DISCS: f64 = 1.0 / 64.0;

/// A position's moves in a book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The links and the leaf, best first.
    pub moves: Vec<BookMove>,
    /// The depth to which the position was searched.
    pub depth: u32,
    /// How many of the book's games came through it.
    pub games: u32,
    /// The most that a move which is not a link can be worth. `None` if there is no such move.
    outside: Option<Score>,
    legal_moves: usize,
}

/// A move that a book knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub turn: Move,
    /// Its score for the side that plays it.
    pub score: Score,
    /// How many games came through the position that it leads to, by any order of moves.
    pub games: u32,
    /// Whether that position is in the book. If not, this is the best move that leaves the book.
    pub is_link: bool,
}

impl Book {
    /// The moves of `board`, if it is in the book in any of its symmetric forms.
    pub fn entry(&self, board: Board) -> Result<Option<Entry>> {
        let key = Key::of(board);
        let Some(node) = self.snapshot.get(key)? else { return Ok(None) };
        let leaf = node.leaf.and_then(|leaf| Some((key.child(leaf.turn)?, leaf.score)));
        let (mut moves, mut legal_moves) = (Vec::new(), 0);
        for turn in node::turns(board) {
            let child = board.play(turn).map(Key::of).expect("the turn is legal");
            legal_moves += 1;
            moves.extend(match (self.snapshot.get(child)?, leaf) {
                (Some(next), _) => {
                    Some(BookMove { turn, score: -next.score, games: next.games, is_link: true })
                }
                (None, Some((leaf, score))) if leaf == child => {
                    Some(BookMove { turn, score, games: 0, is_link: false })
                }
                (None, _) => None,
            });
        }
        moves.sort_by_key(|known| (-known.score, !known.is_link));
        let all_linked = moves.iter().filter(|known| known.is_link).count() == legal_moves;
        // A leaf that has become a link still bounds the moves that it was found better than.
        let outside = (!all_linked).then(|| leaf.map_or(node.score, |(_, score)| score));
        Ok(Some(Entry { moves, depth: node.depth.into(), games: node.games, outside, legal_moves }))
    }

    /// Extends each book line of `analysis` with the book's best play.
    pub fn extend_lines(&self, board: Board, analysis: &mut Analysis) -> Result<()> {
        for line in analysis.lines.iter_mut().filter(|line| line.kind == ScoreKind::Book) {
            let mut next = line.pv.iter().try_fold(board, |board, &turn| board.play(turn));
            while let Some(board) = next
                && let Some(entry) = self.entry(board)?
                && let Some(best) = entry.moves.first()
            {
                line.pv.push(best.turn);
                next = board.play(best.turn);
            }
        }
        Ok(())
    }

    /// About how many nodes of search stand behind the scores at `board`: those of every position that
    /// follows from it without a bad move. `None` if that is over `most`, or too many to count.
    pub fn work_behind(&self, board: Board, most: u64) -> Result<Option<u64>> {
        let (mut waiting, mut seen, mut work) = (vec![Key::of(board)], HashSet::new(), 0);
        while let Some(key) = waiting.pop() {
            let Some(entry) = self.entry(key.board())? else { continue };
            work = Limits::typical_nodes(entry.depth).saturating_add(work);
            if work > most || seen.len() > MOST_COUNTED {
                return Ok(None);
            }
            let good = entry.links().filter(|link| !entry.is_bad(link));
            waiting
                .extend(good.filter_map(|link| key.child(link.turn)).filter(|&it| seen.insert(it)));
        }
        Ok(Some(work))
    }
}

impl Entry {
    /// Counts a move whose score rounds to a draw as `discs` better for the mover.
    pub fn with_contempt(mut self, discs: f64) -> Self {
        let adjusted = |score: Score| match score.rounded() {
            0 => Score::from_f64(score.discs() + discs),
            _ => score,
        };
        self.moves.iter_mut().for_each(|known| known.score = adjusted(known.score));
        self.moves.sort_by_key(|known| (-known.score, !known.is_link));
        // An unwanted draw says nothing against the unknown moves, which may be nearly as good.
        Self { outside: self.outside.map(adjusted).max(self.outside), ..self }
    }

    /// A link at most `margin` discs worse than the best move. Its chance falls in step with its
    /// loss, to almost none at the margin. `None` means that the best moves lie outside the book:
    /// search, leaving out the [`bad_moves`](Self::bad_moves).
    pub fn choose(&self, margin: f64, random: &mut Random) -> Option<Analysis> {
        let good: Vec<&BookMove> = self.links().filter(|link| self.loss(link) <= margin).collect();
        // One step wider, so that a link at the very margin has a chance, and a margin can be 0.
        let reach = margin + SCORE_STEP_DISCS;
        loop {
            let link = random.choose(good.iter())?;
            if self.loss(link) <= random.fraction() * reach {
                return Analysis::from_lines(vec![link.line()], self.depth);
            }
        }
    }

    /// The links that are known to be clearly worse than the best move.
    pub fn bad_moves(&self) -> SquareSet {
        let bad = self.links().filter(|link| self.is_bad(link));
        bad.filter_map(|link| link.turn.square()).collect()
    }

    /// The best `top` moves, if the book is sure that no other move is among them.
    pub fn answer(&self, top: usize) -> Option<Analysis> {
        let is_sure = self.sure_moves() >= top || self.moves.len() == self.legal_moves;
        let lines = self.moves.iter().take(top).map(BookMove::line).collect();
        Analysis::from_lines(lines, self.depth).filter(|_| is_sure)
    }

    /// Where there is no [`answer`](Self::answer), narrows `limits` to the moves that it lacks.
    pub fn search_for_rest(&self, top: usize, limits: Limits) -> Limits {
        let links = self.links().filter_map(|link| link.turn.square());
        let sure_links = self.moves[..self.sure_moves()].iter().filter(|known| known.is_link);
        limits.excluding(links.collect()).top(top.saturating_sub(sure_links.count()))
    }

    /// The best `top` moves among the links and the result of that search.
    pub fn with_rest(&self, top: usize, mut rest: Analysis) -> Analysis {
        rest.lines.splice(..0, self.links().map(BookMove::line));
        rest.lines.sort_by_key(|line| -line.score);
        rest.lines.truncate(top);
        if let Some(best) = rest.lines.first() {
            (rest.score, rest.kind) = (best.score, best.kind);
        }
        rest
    }

    fn links(&self) -> impl Iterator<Item = &BookMove> {
        self.moves.iter().filter(|known| known.is_link)
    }

    /// How many of the first moves are as good as any that the book does not know.
    fn sure_moves(&self) -> usize {
        self.moves.partition_point(|known| Some(known.score) >= self.outside)
    }

    fn is_bad(&self, known: &BookMove) -> bool {
        self.loss(known) > KNOWN_BAD_DISCS
    }

    fn loss(&self, known: &BookMove) -> f64 {
        let best = self.moves.first().map(|best| best.score).max(self.outside);
        best.map_or(0.0, |best| best.discs() - known.score.discs())
    }
}

impl BookMove {
    fn line(&self) -> Line {
        Line::new(self.turn, self.score, ScoreKind::Book)
    }
}
