//! PGN as each site and program writes it.

use outflank_engine::Color;
use outflank_records::{Ending, Reader};

use crate::{BEFORE_PASS, WIPE_OUT, after, game, games, moves, outline, result};

#[test]
fn moves_are_read_around_comments_and_variations() {
    for text in [
        "[Black \"bob1\"]\n\n1. f5 d6 2. c3 1-0",
        "[Black \"bob1\"]\n1. F5 D6\n\n2. C3\n",
        "[Event \"?\"] [Black \"bob1\"] 1.f5 d6 2.c3 *",
        "[Black “bob1”]\n\n\n[White \"\"]\n１．Ｆ５　Ｄ６　２．Ｃ３",
        "[black \"bob1\"]\n1. f5 {or\nd3 (c4} 1... d6!? (1... f6 (1... f4) {)}\n2. e6) ; e3\n2. c3 $2",
    ] {
        let record = game(text);
        assert_eq!((moves(&record), record.black.name), ("f5d6c3".into(), "bob1".into()), "{text}");
    }
}

#[test]
fn a_move_has_the_colour_that_the_rules_give_it() {
    for pass in ["--", "pass", ""] {
        let record = game(&format!("[Event \"?\"]\n{BEFORE_PASS} 18. {pass} a1"));
        assert_eq!(record.turns().last().unwrap().0, Color::White);
    }
}

#[test]
fn tags_are_kept() {
    let record = game(
        "[Event \"?\"]\n[Site \"PlayOK\"]\n[Date \"2021.03.11\"]\n[Date \"0.0.0\"]\n[Round \"-\"]\n\
         [Black \"A \\\"B\\\" C\"]\n[White \"D \"E\" F\"]\n[Variant \"xot\"]\n[TimeControl \"120\"]\n\
         [BlackElo \"1224\"]\n[Time \"20:13:30\"]\n1. f5",
    );
    assert_eq!([&record.black.name, &record.white.name], ["A \"B\" C", "D \"E\" F"]);
    let tags: Vec<String> =
        record.tags.iter().map(|(key, value)| format!("{key}={value}")).collect();
    assert_eq!(tags, ["PC=PlayOK", "DT=2021.03.11", "Variant=xot", "RB=1224", "Time=20:13:30"]);
    assert_eq!(record.white.time_control.unwrap().main().as_secs(), 120);
    assert!(record.is_xot());
    assert!(!game("[Event \"Exotic Open\"] 1. f5").is_xot());
}

#[test]
fn a_set_up_start_is_read() {
    let record = game("[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n1... d6");
    assert_eq!(record.game.positions(), [after("f5"), after("f5d6")]);
}

#[test]
fn results_are_discs_or_points_with_black_first() {
    let with = |tags: &str, moves: &str| result(&game(&format!("[Event \"?\"]{tags}\n{moves}")));
    assert_eq!(with("[Result \"1-0\"]", WIPE_OUT), Some((64.0, Ending::Played)));
    assert_eq!(
        with("[Result \"0-1\"][Termination \"normal\"]", "f5"),
        Some((-64.0, Ending::Resigned))
    );
    assert_eq!(with("[Termination \"time forfeit\"]", "f5 1-0"), Some((64.0, Ending::Timeout)));
    assert_eq!(with("[Result \"47-17\"]", "f5"), Some((30.0, Ending::Agreed)));
    assert_eq!(with("", "f5 1/2-1/2"), Some((0.0, Ending::Agreed)));
    assert_eq!(with("[Result \"*\"]", "f5 *"), None);
}

#[test]
fn a_game_needs_no_result_to_end_it() {
    let text =
        "[Event \"a\"]\n[Event \"b\"]\n1. f5\n[Event \"c\"]\n1. d3[Event \"d\"]\n1. c4\n1. e6 f4";
    let found: Vec<String> = games(Reader::from_text(text)).iter().map(moves).collect();
    assert_eq!(found, ["", "f5", "d3", "c4", "e6f4"]);
}

#[test]
fn a_fault_is_placed_and_costs_one_game() {
    let text = "[Event \"a\"]\n1. f5 d6\n2. c3 a1\n3. b2 b3 1-0\n[Event \"b]\n1. f5\n\
                [Event \"c\"]\n1. f5 { oh\n[Event \"d\"]\n1. f5 Nf6\n[Variant \"anti\"] 1. f5\n[Event \"e\"] f5";
    assert_eq!(
        outline(Reader::from_text(text)),
        [
            "line 3: move 4: a1 flips no disc for White (legal: d3 f3 f4 g5)",
            "line 5: this PGN tag does not end with \"]",
            "line 8: this { comment is never closed",
            "line 10: move 2: expected a move from a1 to h8, found \"Nf6\" (legal: f4 d6 f6)",
            "line 11: skipped: the game is anti-Othello",
            "line 12",
        ]
    );
}
