//! Book first, then search.

use std::time::{Duration, Instant};

use outflank_book::{Book, Growth, Learning};
use outflank_engine::{Analysis, Line, Move, Position, Score, ScoreKind};
use outflank_player::{Limits, Player, Scoresheet, Settings, Stop, analyze};
use tempfile::{TempDir, tempdir};

use crate::{engine, player, sheet, thread};

/// A few positions, each searched to a depth of one ply.
fn shallow_book(folder: &TempDir) -> Book {
    let mut book = Book::open_or_new(folder.path().join("my.book")).unwrap();
    book.grow(&Growth::new().depth(1).positions(4), &mut [engine()], &mut |_| {}).unwrap();
    book
}

/// A book that holds `moves` to be far better than any other play, whatever follows them.
fn gullible_book(folder: &TempDir, moves: &str) -> Book {
    let mut book = Book::open_or_new(folder.path().join("gullible.book")).unwrap();
    let (game, mut engine) = (sheet(moves).game(), engine());
    let mut lesson = Learning::new(&game, 30);
    while let Some((board, limits)) = lesson.next_search(&book).unwrap() {
        let turn = engine.search(board, &limits.depth(1)).best_move().unwrap();
        let discs = if board.empties() == game.position().board().empties() { 0 } else { -40 };
        let line = Line::new(turn, Score::from_discs(discs), ScoreKind::Midgame);
        lesson.record(&Analysis::from_lines(vec![line], 30).unwrap());
    }
    book.learn(&lesson).unwrap();
    book
}

/// What a player with a [`gullible_book`] plays and hints at after `moves`, in place of `advised`.
fn in_place_of(advised: &str, moves: &str) -> [Analysis; 2] {
    let (folder, game) = (tempdir().unwrap(), sheet(moves));
    let mut player =
        player(Settings::new(), Some(gullible_book(&folder, &format!("{moves}{advised}"))));
    assert_eq!(player.book_entry(game.position()).unwrap().moves[0].turn.to_string(), advised);
    player.settings.depth = Some(6);
    let played = player.choose_move(game.position(), None, &Stop::new(), &mut |_| {});
    [played, player.best_moves(game.position(), 1, Limits::new()).unwrap()]
}

fn first_move(player: &mut Player) -> Analysis {
    player.choose_move(Position::START, None, &Stop::new(), &mut |_| {})
}

#[test]
fn a_shallow_book_move_is_searched_only_if_the_search_may_go_much_deeper() {
    let folder = tempdir().unwrap();
    let mut player = player(Settings::new(), Some(shallow_book(&folder)));
    let chosen = [4, 15].map(|depth| {
        player.settings.depth = Some(depth);
        first_move(&mut player)
    });
    assert_eq!((chosen[0].kind, chosen[0].nodes), (ScoreKind::Book, 0));
    assert_eq!((chosen[1].kind, chosen[1].depth), (ScoreKind::Midgame, 15));
}

#[test]
fn the_books_move_stands_if_the_search_is_stopped_early() {
    let (book, mut line) = (Book::built_in(), vec![Position::START]);
    while let Some(entry) = book.entry(line[line.len() - 1].board()).unwrap() {
        line.push(line[line.len() - 1].play(entry.moves[0].turn).unwrap());
    }
    let mut player = thread(Settings::new(), Some(book));
    let clock = outflank_records::time::parse_clock("1h").unwrap();
    let ahead = player.query(Position::START, Limits::new());
    // The last position from which the book's best move stays in the book.
    let game = Scoresheet::new(line[line.len() - 3], clock);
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

#[test]
fn a_book_move_is_not_played_into_a_wipe_out() {
    let trap: Move = "d6".parse().unwrap();
    for analysis in in_place_of("d6", "f5f4e3f6d3c3c4c5e6f3") {
        assert!(analysis.best_move() != Some(trap) && analysis.kind != ScoreKind::Book);
    }
    for analysis in in_place_of("d6", "f5") {
        assert_eq!((analysis.best_move(), analysis.kind), (Some(trap), ScoreKind::Book));
    }
}

#[test]
fn a_book_move_is_not_played_in_place_of_a_wipe_out() {
    for analysis in in_place_of("b4", "f5d6c3d3c5f4e3c4f3c6") {
        assert_eq!(analysis.best_move(), "c7".parse().ok());
        assert_eq!((analysis.score, analysis.kind), (Score::from_discs(64), ScoreKind::Exact));
    }
}
