//! Openings by name.

use std::path::Path;

use outflank_book::{Opening, opening_name};
use outflank_engine::Position;

use crate::{board, game};

#[test]
fn every_name_leads_to_a_position_of_its_own() {
    assert!(Opening::all().count() >= 100);
    for opening in Opening::all() {
        assert_eq!(opening_name(&game(opening.moves())), Some(opening.name()));
        for name in opening.names() {
            assert_eq!(Opening::spell_out(name).as_deref(), Ok(opening.moves()), "{name}");
        }
    }
}

#[test]
fn a_name_is_taken_as_people_type_it() {
    for (typed, name) in [
        ("TIGER", "Tiger"),
        ("the Tiger opening", "Tiger"),
        ("虎定石", "Tiger"),
        ("compoth", "Comp'Oth"),
        ("Leader’s tiger", "Leader's Tiger"),
        ("no kung", "No-Kung"),
        ("No-Kung variation", "No-Kung"),
        ("no-kung continuation", "No-Kung (Continuation)"),
        ("Peasant", "Snake"),
    ] {
        assert_eq!(Opening::named(typed).map(Opening::name), Ok(name));
    }
}

#[test]
fn a_wrong_name_gets_the_nearest_ones() {
    for (typed, meant) in [("Tigre", "Tiger"), ("stevenson", "Stephenson"), ("Tigger f4", "Tiger")]
    {
        assert_eq!(Opening::spell_out(typed).unwrap_err().nearest()[0], meant);
    }
    assert!(Opening::spell_out("bolt").unwrap_err().nearest().contains(&"Lightning Bolt"));
    assert!(Opening::spell_out("qqqq").unwrap_err().nearest().is_empty());
}

#[test]
fn games_and_boards_are_not_taken_for_names() {
    let board = format!("X{}", &Position::START.to_string()[1..]);
    for text in ["", "f5", "f5 d6", "f5 z9", "1. f5", "reversi;d4", "B[f5]", &board] {
        assert_eq!(Opening::spell_out(text).as_deref(), Ok(text));
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn the_names_that_zebra_shows_mean_the_same_positions() {
    let data = std::env::var_os("OUTFLANK_TEST_DATA").unwrap();
    let path = Path::new(&data).join("samples/openings/zebra-openings.txt");
    let list = std::fs::read_to_string(path).unwrap();
    for (moves, names) in list.lines().filter_map(|line| line.split_once(' ')) {
        for name in names.split('/') {
            assert_eq!(Opening::named(name).ok(), Opening::at(board(moves)), "{name}");
            assert!(Opening::named(name).is_ok(), "{name}");
        }
    }
}
