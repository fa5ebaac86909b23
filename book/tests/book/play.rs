//! Choosing moves by a book.

use std::collections::HashSet;

use outflank_engine::{Limits, Random};

use super::*;

#[test]
fn a_known_bad_line_is_not_preferred_to_an_unexplored_one() {
    let folder = Folder::new();
    let book = folder.built("a", &[WIPE_OUT]);
    // White's only move in the book loses every disc.
    let entry = book.entry(board(&WIPE_OUT[..14])).unwrap().unwrap();
    assert_eq!(entry.choose(2.0, &mut Random::new(1)), None);
    assert_eq!(entry.bad_moves(), ["f5".parse().unwrap()].into_iter().collect());
    assert!(!entry.moves[0].is_link && entry.moves[0].score > Score::from_discs(-64));
    assert!(entry.answer(1).is_some() && entry.answer(2).is_none());
}

#[test]
fn a_link_halfway_to_the_margin_is_chosen_half_as_often_as_the_best() {
    let mut entry = Book::built_in().entry(board("f5")).unwrap().unwrap();
    for (link, discs) in entry.moves.iter_mut().zip([1, -1, -7]) {
        link.score = Score::from_discs(discs);
    }
    let (second, mut random) = (entry.moves[1].turn, Random::new(1));
    for (margin, expected) in [(0.0, 0), (4.0, 1000), (f64::INFINITY, 1000)] {
        let choices = (0..3000).map(|_| entry.choose(margin, &mut random).unwrap().best_move());
        let count = choices.filter(|&turn| turn == Some(second)).count();
        assert!(count.abs_diff(expected) <= expected / 10, "{count} at {margin}");
    }
}

#[test]
fn a_book_line_runs_through_a_pass() {
    let folder = Folder::new();
    let book = folder.built("a", &[&past_the_pass()]);
    let mut answer = book.entry(board(BEFORE_PASS)).unwrap().unwrap().answer(5).unwrap();
    book.extend_lines(board(BEFORE_PASS), &mut answer).unwrap();
    let line = &answer.lines[0].pv;
    assert!(line[0] == Move::Pass && line.len() > 1);
    assert!(line.iter().try_fold(board(BEFORE_PASS), |board, &turn| board.play(turn)).is_some());
}

#[test]
fn contempt_moves_drawn_lines_and_no_others() {
    let book = Book::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1.book")).unwrap();
    let mut drawn = 0;
    for entry in negamax(&book).into_keys().filter_map(|board| book.entry(board).unwrap()) {
        for after in entry.clone().with_contempt(-1.0).moves {
            let before = entry.moves.iter().find(|known| known.turn == after.turn).unwrap();
            let is_draw = before.score.discs().abs() < 0.5;
            assert_eq!(before.score.discs() - after.score.discs(), if is_draw { 1.0 } else { 0.0 });
            drawn += usize::from(is_draw);
        }
    }
    assert!(drawn > 0);
}

#[test]
fn no_good_move_of_the_built_in_book_allows_or_misses_a_wipe_out() {
    let (book, mut engine) = (Book::built_in(), engines(1).remove(0));
    let (mut seen, mut pending, mut wipe_outs) = (HashSet::new(), vec![Board::START], 0);
    while let Some(board) = pending.pop() {
        let moves = book.entry(board).unwrap().unwrap().moves;
        let Some(best) = moves.first().map(|best| best.score.discs()) else { continue };
        if engine.can_wipe_out(board) {
            assert_eq!(best, 64.0, "{board:?}");
            wipe_outs += 1;
        }
        for known in moves {
            let child = board.play(known.turn).unwrap();
            let is_good = best > -64.0 && best - known.score.discs() <= 2.0;
            assert!(!(is_good && engine.can_wipe_out(child)), "{board:?} {}", known.turn);
            pending.extend(Some(child).filter(|it| known.is_link && seen.insert(it.canonical().0)));
        }
    }
    assert_eq!(seen.len() as u64 + 1, book.check().unwrap().positions);
    assert!(wipe_outs > 0);
}

#[test]
fn the_work_behind_a_position_leaves_out_its_bad_lines() {
    let folder = Folder::new();
    let book = folder.built("a", &[WIPE_OUT]);
    let work = |moves: &str, most| book.work_behind(board(moves), most).unwrap();
    let one = Limits::typical_nodes(book.depth().unwrap());
    // White's only move in the book is a bad one. After it come Black's move and the finished game.
    assert_eq!(work(&WIPE_OUT[..14], u64::MAX), Some(one));
    assert_eq!(work(&WIPE_OUT[..16], u64::MAX), Some(2 * one));
    assert_eq!(work(&WIPE_OUT[..16], one), None);
    assert_eq!(Book::built_in().work_behind(Board::START, u64::MAX).unwrap(), None);
}
