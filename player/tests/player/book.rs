//! Book first, then search.

use std::time::{Duration, Instant};

use outflank_book::{Book, Growth};
use outflank_engine::{Analysis, Position, ScoreKind};
use outflank_player::{Limits, Player, Scoresheet, Settings, analyze};
use tempfile::{TempDir, tempdir};

use crate::{engine, player};

/// A few positions, each searched to a depth of one ply.
fn shallow_book(folder: &TempDir) -> Book {
    let mut book = Book::open_or_new(folder.path().join("my.book")).unwrap();
    book.grow(&Growth::new().depth(1).positions(4), &mut [engine()], &mut |_| {}).unwrap();
    book
}

fn first_move(player: &mut Player) -> Analysis {
    player.choose_move(&Scoresheet::default(), Instant::now(), Duration::ZERO).wait().unwrap()
}

#[test]
fn a_shallow_book_move_is_searched_only_if_the_search_may_go_much_deeper() {
    let folder = tempdir().unwrap();
    let mut player = player(Settings::new(), Some(shallow_book(&folder)));
    let chosen = [4, 12].map(|depth| {
        player.settings.depth = Some(depth);
        first_move(&mut player)
    });
    assert_eq!((chosen[0].kind, chosen[0].nodes), (ScoreKind::Book, 0));
    assert_eq!((chosen[1].kind, chosen[1].depth), (ScoreKind::Midgame, 12));
}

#[test]
fn the_books_move_stands_if_the_search_is_stopped_early() {
    let mut player = player(Settings::new(), Some(Book::built_in()));
    let decade = outflank_records::time::parse_clock("80000h").unwrap();
    let ahead = player.query(Position::START, Limits::new());
    let game = Scoresheet::new(Position::START, decade);
    let request = player.choose_move(&game, Instant::now(), Duration::ZERO);
    request.stop();
    drop(ahead);
    let chosen = request.wait().unwrap();
    assert!(chosen.kind == ScoreKind::Book && chosen.nodes > 0, "{chosen:?}");
}

#[test]
fn the_built_in_book_opens_a_tournament_game_at_once() {
    let chosen = first_move(&mut player(Settings::new(), Some(Book::built_in())));
    assert_eq!((chosen.kind, chosen.nodes), (ScoreKind::Book, 0));
}

#[test]
fn a_hint_and_analyze_give_the_same_mixture_of_book_and_search() {
    let folder = tempdir().unwrap();
    let (book, limits) = (shallow_book(&folder), Limits::new().depth(3));
    let position = Position::START.play("f5".parse().unwrap()).unwrap();
    let direct = analyze(&mut engine(), Some(&book), position, 3, limits.clone(), &mut |_| {});
    let entry = book.entry(position.board()).unwrap().unwrap();
    let hinted = player(Settings::new(), Some(book)).best_moves(position, 3, limits).unwrap();
    assert_eq!((hinted.lines.len(), &hinted.lines), (3, &direct.unwrap().lines));
    for link in entry.moves.iter().filter(|known| known.is_link) {
        let line = hinted.lines.iter().find(|line| line.first == link.turn).unwrap();
        assert_eq!((line.kind, line.score), (ScoreKind::Book, link.score));
    }
}
