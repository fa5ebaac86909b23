//! Choosing moves by a book.

use outflank_engine::Random;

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
