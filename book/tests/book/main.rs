//! Books through their public interface.

mod counts;
mod files;
mod foreign;
mod growth;
mod names;
mod play;

use std::collections::HashMap;
use std::path::PathBuf;

use outflank_book::{Book, GameIds, Growth, Learning, Played};
use outflank_engine::{Board, Engine, Game, Move, Options, Score};
use outflank_records::transcript;
use tempfile::TempDir;

/// Black must pass after these moves, and White can go on.
const BEFORE_PASS: &str = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1";
/// Black takes every disc.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn book(&self, name: &str) -> Book {
        Book::open_or_new(self.path(name)).unwrap()
    }

    /// A book of depth 2 with every position of `games`.
    fn built(&self, name: &str, games: &[&str]) -> Book {
        let mut book = self.book(name);
        book.build(&played(games), &Growth::new().depth(2), &mut engines(2), &mut |_| {}).unwrap();
        book
    }
}

fn engines(count: usize) -> Vec<Engine> {
    (0..count).map(|_| Engine::new(Options::new().threads(1).hash_mb(1)).unwrap()).collect()
}

fn game(moves: &str) -> Game {
    transcript::parse(moves).unwrap()
}

fn board(moves: &str) -> Board {
    game(moves).position().board()
}

fn games_at(book: &Book, moves: &str) -> u32 {
    book.entry(board(moves)).unwrap().unwrap().games
}

fn played(games: &[&str]) -> Played {
    let (mut played, mut ids) = (Played::new(60), GameIds::new());
    for game in games.iter().map(|moves| game(moves)) {
        played.add(&game, ids.identify(&game, ""));
    }
    played
}

fn past_the_pass() -> String {
    let square = board(BEFORE_PASS).swapped().moves().into_iter().next().unwrap();
    format!("{BEFORE_PASS}{square}")
}

fn learning(book: &Book, moves: &str) -> Learning {
    let mut learning = Learning::new(&game(moves), 2);
    let mut engine = engines(1).remove(0);
    while let Some((board, limits)) = learning.next_search(book).unwrap() {
        learning.record(&engine.search(board, &limits));
    }
    learning
}

/// Every position that can be reached in `book`, with its score by plain recursion. On the way it
/// checks that each has that score stored, and knows a move outside the book if there is one.
fn negamax(book: &Book) -> HashMap<Board, Score> {
    fn score(book: &Book, board: Board, seen: &mut HashMap<Board, Score>) -> Option<Score> {
        let entry = book.entry(board).unwrap()?;
        if let Some(&score) = seen.get(&board.canonical().0) {
            return Some(score);
        }
        let turns = board.moves().into_iter().map(Move::Place).chain([Move::Pass]);
        let children: Vec<Option<Score>> = turns
            .filter_map(|turn| board.play(turn))
            .map(|child| score(book, child, seen))
            .collect();
        let leaf = entry.moves.iter().find(|known| !known.is_link).map(|leaf| leaf.score);
        assert_eq!(leaf.is_some(), children.contains(&None), "{board:?}");
        let best = children.into_iter().flatten().map(|score| -score).chain(leaf).max();
        let best = best.unwrap_or(Score::from_discs(board.final_score()));
        assert_eq!(book.score(board).unwrap(), Some(best), "{board:?}");
        seen.insert(board.canonical().0, best);
        Some(best)
    }
    let mut seen = HashMap::new();
    score(book, Board::START, &mut seen);
    seen
}
