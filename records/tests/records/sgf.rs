//! SGF as each program writes it.

use outflank_engine::{Color, Move};
use outflank_records::{Ending, Reader, transcript};

use crate::{BEFORE_PASS, WIPE_OUT, game, moves, outline, result, spelt};

fn nodes(moves: &str) -> String {
    spelt(moves, |side, square| format!(";{side}[{square}]"))
}

#[test]
fn the_main_line_is_read_in_every_spelling() {
    for text in [
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]B[f5];W[d6];B[c3];)",
        "(;GM[2];B[fe];W[df];B[cc])",
        "(;FF[4]CA[UTF-8]AP[gogui-twogtp:1.6.0]SZ[8];B[fd];W[dc];B[cf])",
        "(;AP[GoGui:1.6.0]SZ[8]AB[dd][ee]AW[de][ed];B[fd];W[dc];B[cf])",
        "(;B[f5];W[D6];B[ｃ３])",
        "(\n;GaMe[2] SiZe [8]\n;Black[fe]\n;White[df]\n;Black[cc]\n)",
        "(;gm[2];b[f5];w[d6];b[c3])",
        "(;GM[2];B[f5]\n(;W[d6](;B[c3])(;B[c4];W[a1]))\n(;W[f6]))",
        "(;GM[2]C[not ) nor \\] nor\n(;GM[2\\];B[d3\\])\n ends it\\\\];B[f5];W[d6];B[c3])",
    ] {
        assert_eq!(moves(&game(text)), "f5d6c3", "{text}");
    }
}

#[test]
fn a_pass_is_read_in_every_spelling_or_left_out() {
    let expected = transcript::parse(&format!("{BEFORE_PASS}a1")).unwrap();
    assert_eq!(expected.moves()[34], Move::Pass);
    for pass in [";B[]", ";B[tt]", ";B[PA]", ";B[@@@@]", ""] {
        assert_eq!(game(&format!("(;GM[2]{}{pass};W[a1])", nodes(BEFORE_PASS))).game, expected);
    }
}

#[test]
fn discs_are_set_up_on_the_standard_start() {
    let record = game("(;GM[2]AB[aa:ba][h8];W[f4])");
    let start = record.game.start();
    assert_eq!(format!("{:?}", start.discs(Color::Black)), "{a1, b1, e4, d5, h8}");
    assert_eq!(start.side_to_move(), Color::White);
}

#[test]
fn the_replay_overrules_a_stated_score_but_not_a_forfeit() {
    let with =
        |stated: &str, moves| result(&game(&format!("(;GM[2]RE[{stated}]{})", nodes(moves))));
    assert_eq!(with("W+13", WIPE_OUT), Some((64.0, Ending::Played)));
    assert_eq!(with("W+Time", WIPE_OUT), Some((-64.0, Ending::Timeout)));
    assert_eq!(with("B+R", "f5"), Some((64.0, Ending::Resigned)));
    assert_eq!(with("W+4", "f5"), Some((-4.0, Ending::Agreed)));
    assert_eq!(with("Void", "f5"), None);
}

#[test]
fn faults_are_placed_and_other_games_are_skipped() {
    let text = "(;GM[1]SZ[19];B[pd])\n(;GM[2]SZ[10])\n(;GM[2];B[f5]\n;B[d6])\n(;GM[2];B[z9])\n\
                (;GM[2];B[f5];AB[a1])\n(;GM[2];B[f5]\nf5d6c3";
    assert_eq!(
        outline(Reader::from_text(text)),
        [
            "line 1: skipped: the SGF game is number \"1\", and Othello is 2",
            "line 2: skipped: the board is of size 10, not 8",
            "line 4: move 2: Black plays d6, but White is to move (legal: f4 d6 f6)",
            "line 5: move 1: \"z9\" is not a square from a1 to h8 (legal: d3 c4 f5 e6)",
            "line 6: discs are set up in the middle of the game",
            "line 7: the SGF game is cut short: it does not end with \")\"",
            "line 8",
        ]
    );
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested = |depth| format!("(;GM[2]{}{}\n", "(;".repeat(depth - 1), ")".repeat(depth));
    assert_eq!(
        outline(Reader::from_text(nested(1001) + &nested(1000))),
        ["line 1: variations nest deeper than the limit of 1000", "line 2"]
    );
}
