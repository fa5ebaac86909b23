//! Clocks and variations.

use std::time::Duration;

use outflank_engine::{Color, Move, Position, Random, TimeControl};
use outflank_player::Scoresheet;
use outflank_records::{Ending, Format, Note, Outcome, transcript};

use crate::sheet;

const BLITZ: TimeControl =
    TimeControl::sudden_death(Duration::from_secs(60)).with_increment(Duration::from_secs(2));

fn play(sheet: &mut Scoresheet, square: &str, seconds: Option<u64>) {
    sheet.play(square.parse().unwrap(), Note::new(None, seconds.map(Duration::from_secs))).unwrap();
}

fn left(sheet: &Scoresheet) -> [u64; 2] {
    Color::ALL.map(|color| sheet.clock(color).main_left().as_secs())
}

fn text(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

fn moves(text: &str) -> Vec<Move> {
    transcript::parse(text).unwrap().moves().to_vec()
}

#[test]
fn each_line_has_the_clocks_that_its_own_moves_leave() {
    let mut sheet = Scoresheet::new(Position::START, BLITZ);
    play(&mut sheet, "f5", Some(10));
    play(&mut sheet, "d6", Some(5));
    assert_eq!(left(&sheet), [52, 57]);
    sheet.seek(1);
    assert_eq!(left(&sheet), [52, 60]);
    play(&mut sheet, "f6", Some(30));
    assert_eq!(left(&sheet), [52, 32]);
    sheet.leave();
    play(&mut sheet, "d6", Some(40));
    assert_eq!(left(&sheet), [52, 57]);
}

#[test]
fn an_imposed_move_earns_no_increment() {
    let mut sheet = Scoresheet::new(Position::START, BLITZ);
    play(&mut sheet, "f5", None);
    assert_eq!(left(&sheet), [60, 60]);
}

#[test]
fn a_forced_pass_may_be_left_out_and_an_illegal_move_changes_nothing() {
    let mut sheet = sheet("d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1");
    sheet.rewind(18);
    assert!(sheet.play("h8".parse().unwrap(), Note::default()).is_err());
    assert_eq!(sheet.line().len(), 18);
    play(&mut sheet, "f2", None);
    assert_eq!(text(&sheet.played()[18..]), "passf2");
}

#[test]
fn variations_are_listed_entered_left_and_deleted() {
    let mut sheet = sheet("[Event \"x\"]\n1. f5 d6 (1... f6 2. e6 (2. c4) f4) 2. c3 (2. c5) *");
    let listed = |sheet: &Scoresheet| -> Vec<_> {
        sheet.variations().iter().map(|it| (text(&it.moves), it.shared, it.nesting)).collect()
    };
    let expected = [("f5f6e6f4", 1, 0), ("f5f6c4", 2, 1), ("f5d6c5", 2, 0)];
    assert_eq!(listed(&sheet), expected.map(|(moves, at, nesting)| (moves.into(), at, nesting)));
    assert!(!sheet.leave() && !sheet.enter(&moves("f5f4")));

    assert!(sheet.enter(&moves("f5f6c4")) && sheet.leave());
    assert_eq!([sheet.played(), sheet.line()].map(text), ["f5f6", "f5f6e6f4"]);
    assert!(sheet.delete(&moves("f5f6")));
    assert_eq!([sheet.played(), sheet.line()].map(text), ["f5", "f5d6c3"]);
    assert_eq!(listed(&sheet), [("f5d6c5".into(), 2, 0)]);
}

#[test]
fn the_result_belongs_to_the_main_line() {
    let mut sheet = sheet("f5d6c3");
    sheet.header.result = Some(Outcome::new(64.0, Ending::Resigned));
    sheet.seek(1);
    assert!(sheet.record().result.is_some());
    play(&mut sheet, "f6", None);
    assert!(sheet.record().result.is_none() && sheet.tree().header.result.is_some());
    sheet.promote();
    assert_eq!(transcript::write(&sheet.tree().main_line().game), "f5f6");
}

#[test]
fn a_random_tree_survives_both_formats_and_the_board_follows_its_moves() {
    let (mut sheet, mut random) = (Scoresheet::default(), Random::new(1));
    for step in 0..400 {
        match random.below(12) {
            0 => sheet.seek(random.below(sheet.line().len() + 1)),
            1 => _ = sheet.leave(),
            2 => sheet.set_comment(format!("step {step}")),
            3 if step % 5 == 0 => sheet.rewind(sheet.plies().saturating_sub(1)),
            _ => {
                let squares = sheet.position().after_forced_pass().board().moves().into_iter();
                random.choose(squares).inspect(|at| play(&mut sheet, &at.to_string(), None));
            }
        }
        assert_eq!(sheet.game().position(), sheet.position());
    }
    assert!(sheet.variations().len() > 10);
    for format in [Format::Sgf, Format::Pgn] {
        let read = crate::sheet(&format.write_tree(&sheet.tree()));
        assert_eq!(read.tree().root(), sheet.tree().root(), "{format:?}");
    }
}
