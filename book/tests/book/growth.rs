//! Building, growing, learning and merging keep a book's scores right.

use outflank_engine::{Limits, Stop, Symmetry};

use super::*;

fn grow(book: &mut Book, growth: Growth) -> u64 {
    book.grow(&growth.depth(2), &mut engines(2), &mut |_| {}).unwrap()
}

fn has(book: &Book, moves: &str) -> bool {
    book.score(board(moves)).unwrap().is_some()
}

#[test]
fn scores_are_backed_up_through_passes_transpositions_and_endings() {
    let folder = Folder::new();
    let mut book =
        folder.built("a", &[&past_the_pass(), WIPE_OUT, "f5d6c3d3c4", "f5d6c4d3c3", "c4e3"]);
    assert_eq!(negamax(&book).len() as u64, book.check().unwrap().positions);
    assert_eq!(book.score(board(&WIPE_OUT[..16])).unwrap(), Some(Score::from_discs(64)));
    assert_eq!(book.entry(board("f5d6c3d3c4")).unwrap().unwrap().games, 2);

    assert_eq!(grow(&mut book, Growth::new().positions(400)), 400);
    assert_eq!(negamax(&book).len(), 400);
}

#[test]
fn every_symmetric_form_has_the_same_moves() {
    let folder = Folder::new();
    let book = folder.built("a", &["f5d6c3d3", "f5d6c3f4"]);
    let moves = |symmetry: Symmetry| {
        let entry = book.entry(board("f5d6c3").transformed(symmetry)).unwrap().unwrap();
        let back = |turn: Move| symmetry.inverse().square(turn.square().unwrap());
        entry.moves.iter().map(|known| (back(known.turn), known.score)).collect::<HashMap<_, _>>()
    };
    assert_eq!(moves(Symmetry::ALL[0]).len(), 3);
    assert!(Symmetry::ALL.into_iter().all(|symmetry| moves(symmetry) == moves(Symmetry::ALL[0])));
}

#[test]
fn the_most_played_come_first_and_a_resumed_build_counts_games_once() {
    let folder = Folder::new();
    let games = played(&["f5f4", "f5d6c3", "f5d6c3", "f5d6c3", "f5d6c5"]);
    let build = |growth: Growth| {
        let mut book = folder.book("a");
        book.build(&games, &growth.depth(2), &mut engines(1), &mut |_| {}).unwrap();
        book
    };
    let part = build(Growth::new().positions(4));
    assert_eq!(["f5d6c3", "f5f4", "f5d6c5"].map(|moves| has(&part, moves)), [true, false, false]);
    let whole = build(Growth::new().positions(12).dropout_percent(50));
    assert_eq!((negamax(&whole).len(), has(&whole, "f5d6c5")), (12, true));
    assert_eq!(whole.entry(Board::START).unwrap().unwrap().games, 5);
}

#[test]
fn growth_that_is_stopped_anywhere_can_be_finished() {
    for stop_at in [1, 5, 17, 40] {
        let folder = Folder::new();
        let games = played(&[&past_the_pass(), WIPE_OUT, "f5d6c3d3c4f4c5b3c2", "f5f6e6f4e3c5c4"]);
        let (stop, mut calls) = (Stop::new(), 0);
        let mut count_down = |_| {
            calls += 1;
            if calls == stop_at {
                stop.raise();
            }
        };
        let growth = Growth::new().depth(2);
        folder
            .book("a")
            .build(&games, &growth.clone().until(&stop), &mut engines(3), &mut count_down)
            .unwrap();
        let size = folder.book("a").build(&games, &growth, &mut engines(3), &mut |_| {}).unwrap();
        assert_eq!(negamax(&folder.book("a")).len() as u64, size);
    }
}

#[test]
fn growth_follows_the_best_line_first() {
    let folder = Folder::new();
    let mut book = folder.built("a", &["f5"]);
    let best = book.entry(board("f5")).unwrap().unwrap().moves[0].turn;
    grow(&mut book, Growth::new().positions(3));
    assert!(has(&book, &format!("f5{best}")));
}

#[test]
fn dearer_discs_make_longer_lines() {
    let longest_line = |disc_cost| {
        let folder = Folder::new();
        let mut book = folder.book("a");
        let growth = Growth::new().depth(2).positions(100).disc_cost(disc_cost);
        book.grow(&growth, &mut engines(1), &mut |_| {}).unwrap();
        negamax(&book).keys().map(|board| 60 - board.empties()).max().unwrap()
    };
    let lengths = [0, 2, 20].map(longest_line);
    assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
}

#[test]
fn deepening_searches_every_position_again() {
    let folder = Folder::new();
    let mut book = folder.built("a", &["f5d6c3"]);
    let growth = Growth::new().depth(4).deepen().positions(0);
    assert_eq!(book.grow(&growth, &mut engines(1), &mut |_| {}).unwrap(), 4);
    assert_eq!(book.check().unwrap().depths, Some((4, 4)));
}

#[test]
fn shards_grow_apart_and_merge_into_one_sound_book() {
    let folder = Folder::new();
    grow(&mut folder.book("base"), Growth::new().positions(100));
    let mut shards = [1, 2].map(|part| {
        let name = format!("shard-{part}");
        Book::merge(&mut [folder.book("base")], folder.path(&name)).unwrap();
        let mut shard = folder.book(&name);
        grow(
            &mut shard,
            Growth::new()
                .positions(150)
                .within(outflank_engine::batch::Shard::new(part, 2).unwrap()),
        );
        shard
    });
    let size = Book::merge(&mut shards, folder.path("base")).unwrap().positions;
    assert!((190..=200).contains(&size), "only transpositions are in both: {size}");
    grow(&mut folder.book("base"), Growth::new().positions(0));
    assert_eq!(negamax(&folder.book("base")).len() as u64, size);
}

#[test]
fn learning_appends_and_backs_the_result_up() {
    let folder = Folder::new();
    let mut book = folder.built("a", &["f5d6c3"]);
    let before = std::fs::read(folder.path("a")).unwrap();
    for moves in [WIPE_OUT, &past_the_pass()] {
        book.learn(&learning(&book, moves)).unwrap();
    }
    let header = 32;
    assert!(std::fs::read(folder.path("a")).unwrap()[header..].starts_with(&before[header..]));
    assert_eq!(negamax(&folder.book("a")).len() as u64, book.check().unwrap().positions);
    assert_eq!(book.entry(Board::START).unwrap().unwrap().games, 3);
}

#[test]
fn games_learned_during_growth_are_kept() {
    let folder = Folder::new();
    let mut grower = folder.built("a", &["f5d6"]);
    let mut learner = folder.book("a");
    let mut pending = Some(learning(&learner, WIPE_OUT));
    let mut learn_once =
        |_| pending.take().into_iter().for_each(|learning| learner.learn(&learning).unwrap());
    grower.grow(&Growth::new().depth(2).positions(20), &mut engines(1), &mut learn_once).unwrap();
    assert!(has(&grower, WIPE_OUT));
    assert_eq!(grower.entry(board("f5")).unwrap().unwrap().games, 2);
}

#[test]
fn followed_lines_end_in_solves() {
    // So near the end that nothing is pruned, and the solve is exact.
    const EMPTIES: u32 = 9;
    let folder = Folder::new();
    let mut book = folder.book("a");
    assert_eq!(grow(&mut book, Growth::new().solve_from(EMPTIES).positions(1500)), 1500);
    let scores = negamax(&book);
    assert_eq!(scores.len(), 1500);

    let mut engine = engines(1).remove(0);
    let ends = scores.iter().filter(|(board, _)| board.empties() <= EMPTIES);
    let mut solved = 0;
    for (&board, &score) in ends {
        assert_eq!(board.empties(), EMPTIES);
        if !board.must_pass() {
            assert_eq!(book.entry(board).unwrap().unwrap().depth, EMPTIES);
            assert_eq!(score, engine.search(board, &Limits::new()).score, "{board:?}");
            solved += 1;
        }
    }
    assert!(solved >= 10, "{solved}");
}
