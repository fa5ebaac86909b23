//! The exact text of each format, which other programs depend on, and saving it.

use outflank_records::Format;

use crate::{BEFORE_PASS, WIPE_OUT, after, game};

const GAME: &str = "(;GM[Othello]PC[GGS]DT[947375357]PB[A&#93;\"\\]PW[B&#10;]RB[1720]TI[15:00]\
                    RE[-64.00:t]B[f5/1.5/2]W[d6];)";

#[test]
fn each_format_has_its_known_form() {
    let record = game(GAME);
    assert_eq!(Format::Transcript.write(&record), "f5d6\n");
    assert_eq!(Format::Obf.write(&record), format!("{};\n", after("f5d6")));
    assert_eq!(
        Format::Sgf.write(&record),
        "(;FF[4]GM[2]CA[UTF-8]SZ[8]PB[A\\]\"\\\\]PW[B&#10;]PC[GGS]DT[2000-01-08]BR[1720]TM[900]\
         RE[W+T]AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6])\n"
    );
    assert_eq!(
        Format::Pgn.write(&record),
        r#"[Event "?"]
[Site "GGS"]
[Date "2000.01.08"]
[Round "?"]
[Black "A]\"\\"]
[White "B&#10;"]
[Result "0-64"]
[Termination "time forfeit"]
[TimeControl "900"]
[BlackElo "1720"]

1. f5 d6 0-64

"#
    );
}

#[test]
fn passes_and_the_result_on_the_board_are_written_out() {
    let (passing, finished) = (game(&format!("{BEFORE_PASS}a1")), game(WIPE_OUT));
    for (format, pass, result) in [
        (Format::Ggf, "W[B7]B[PA]W[A1]", "RE[+64.000]"),
        (Format::Sgf, "W[b7];B[PA];W[a1]", "RE[B+64]"),
        (Format::Pgn, "b7 18. -- a1", "[Result \"64-0\"]"),
    ] {
        assert!(format.write(&passing).contains(pass), "{format:?}");
        assert!(format.write(&finished).contains(result), "{format:?}");
    }
}

#[test]
fn xot_is_remembered_and_no_tag_turns_into_a_move() {
    let mut record = game("[Variant \"xot\"][B \"d3\"][TY \"10\"] 1. f5");
    record.tags.extend(
        [("W", "d6"), ("FEN", "8"), ("x] [Black", "y")]
            .map(|(key, value)| (key.into(), value.into())),
    );
    for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
        let copy = game(&format.write(&record));
        assert_eq!((&copy.game, copy.is_xot()), (&record.game, true), "{format:?}");
    }
}
