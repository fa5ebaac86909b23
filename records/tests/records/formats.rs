//! The public parsers on their own: what each accepts and what it refuses.

use std::time::Duration;

use outflank_engine::{Color, Move, Position, TimeControl};
use outflank_records::{Ending, Format, Note, Outcome, board, ggf, time, transcript, wthor};

use crate::{BEFORE_PASS, WIPE_OUT, spelt};

const START: &str = "---------------------------OX------XO---------------------------";

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

#[test]
fn times_are_read_in_every_unit() {
    for (text, expected) in [
        ("0.5", 0.5),
        ("500ms", 0.5),
        ("10s", 10.0),
        ("5:00", 300.0),
        ("1:30:00.25", 5400.25),
        ("2m", 120.0),
    ] {
        assert_eq!(time::parse(text), Ok(seconds(expected)), "{text}");
    }
    for text in ["", "-1", "nan", "inf", "1e99", "1:2:3:4", "5:", "ten"] {
        assert!(time::parse(text).is_err(), "{text}");
    }
    let control = TimeControl::sudden_death(seconds(60.0)).with_increment(seconds(2.0));
    assert_eq!(time::parse_clock("1:00+2"), Ok(control));
}

#[test]
fn boards_are_read_in_every_alphabet() {
    let spaced: String = START.chars().flat_map(|c| [c, ' ']).collect();
    for text in [
        START.to_string(),
        format!("{START}X"),
        format!("{START} Black"),
        format!("{spaced}X;"),
        START.to_lowercase().replace('-', "."),
        START.replace('X', "B").replace('O', "W") + " b",
        START.replace('X', "0").replace('O', "1") + " 0",
        START.replace('O', "0") + " X",
    ] {
        assert_eq!(board::parse(&text), Ok(Position::START), "{text}");
    }
    for side in ["O", " o", " 0", " w", " White to move"] {
        let position =
            board::parse(&(START.replace('O', if side == " 0" { "0" } else { "O" }) + side));
        assert_eq!(position.unwrap().side_to_move(), Color::White, "{side}");
    }
}

#[test]
fn a_miscounted_board_is_never_taken_for_another() {
    for (text, complaint) in [
        (format!("{} X", &START[1..]), "63 squares"),
        (format!("{START}- X"), "65 squares"),
        (format!("{START}O X"), "65 squares"),
        (format!("0{} X", &START[1..]), "0 could be"),
        (format!("?{} X", &START[1..]), "on a1"),
        (format!("{START} Z"), "after the board"),
        ("8/8/8/3pP3/3Pp2/8/8/8 b".to_string(), "row 4"),
    ] {
        let error = board::parse(&text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{text}: {error}");
    }
}

#[test]
fn a_pass_may_be_written_only_when_it_is_forced() {
    let expected = transcript::parse(&format!("{BEFORE_PASS}a1")).unwrap();
    assert_eq!(expected.moves()[34], Move::Pass);
    for pass in ["PA", "pass", "ps", "--", "-", "@@@@", " Pass "] {
        assert_eq!(transcript::parse(&format!("{BEFORE_PASS}{pass}a1")).unwrap(), expected);
        let trailing = transcript::parse(&format!("{BEFORE_PASS}{pass}")).unwrap();
        assert_eq!(trailing.moves().last(), Some(&Move::Pass));
    }
    assert!(transcript::parse("f5 pa d6").is_err());
    assert_eq!(transcript::parse("F5-D6"), transcript::parse("f5d6"));
    assert!(transcript::parse("f55").is_err());
}

#[test]
fn moves_may_follow_a_board() {
    for text in [format!("{START} X;F5D6"), format!("{START} X f5 d6"), format!("{START}Xf5d6")] {
        assert_eq!(transcript::parse(&text), transcript::parse("f5d6"), "{text}");
    }
}

#[test]
fn ggf_clocks_notes_and_results_are_read() {
    let text = "(;GM[Othello]TW[45]TI[1:30/2/1:00]XY[z]RE[-64.00:t]B[F5/-1,25/4.0E-4]W[d6/?/x];)";
    let record = ggf::parse(text).unwrap();
    let black = TimeControl::sudden_death(seconds(90.0)).with_increment(seconds(2.0));
    assert_eq!(record.black.time_control, Some(black));
    assert_eq!(record.black.extension, Some(seconds(60.0)));
    assert_eq!(record.white.time_control, Some(TimeControl::sudden_death(seconds(45.0))));
    assert_eq!(record.result, Some(Outcome::new(-64.0, Ending::Timeout)));
    assert_eq!(record.notes, [Note::new(Some(-1.25), Some(seconds(0.0004))), Note::default()]);
    assert_eq!(record.tag("XY"), Some("z"));

    let wipe_out = spelt(WIPE_OUT, |side, square| format!("{side}[{square}]"));
    for (stated, margin) in [("RE[-64]", 64.0), ("KM[3.133]RE[+60.87]", 60.87), ("RE[-2:s]", -2.0)]
    {
        let record = ggf::parse(&format!("(;{stated}{wipe_out};)")).unwrap();
        assert_eq!(record.result.unwrap().margin, margin);
    }

    let open = ggf::parse("(;GM[othello]TI[0]RE[-127.000];)").unwrap();
    assert_eq!((open.black.time_control, open.result), (None, None));
}

#[test]
fn ggf_clocks_may_have_days_and_counts_of_moves() {
    let clock = |text| ggf::parse(&format!("(;TI[{text}];)")).unwrap().black;
    assert_eq!(clock("1.00:00:00").time_control.unwrap().main(), seconds(86_400.0));
    let side = clock("15:00,40/0:10,1/2:00");
    let control = TimeControl::sudden_death(seconds(900.0)).with_increment(seconds(10.0));
    assert_eq!((side.time_control, side.extension), (Some(control), Some(seconds(120.0))));
}

#[test]
fn ggf_is_written_as_nboard_reads_it_and_nothing_is_lost() {
    let record = ggf::parse("(;RB[1d]RW[1500]RE[+4:s]TI[1.5]B[f5];)").unwrap();
    let text = Format::Ggf.write(&record);
    for (part, is_there) in [("RB[", false), (":s", false), ("RW[1500]", true), ("TI[2]", true)] {
        assert_eq!(text.contains(part), is_there, "{part} in {text}");
    }
    assert_eq!(ggf::parse(&text), Ok(record));
}

#[test]
fn ggf_tells_other_games_from_broken_ones() {
    for text in ["(;GM[Othello]TY[10];)", "(;TY[s8ar18];)", "(;BO[4 ---- -O*- -*O- ---- *];)"] {
        assert!(crate::reading(text).is_empty(), "{text}");
    }
    for text in ["(;GM[Othello]B[F5]", "(;B[F5]B[D6];)", "(;B[PA];)", "(;B[F5];)x", "f5"] {
        assert!(ggf::parse(text).is_err() && !crate::reading(text).is_empty(), "{text}");
    }
}

#[test]
fn wthor_games_are_read_until_the_file_is_cut() {
    let game =
        |moves: &[u8]| [&[0, 0, 0, 0, 0, 0, 40, 31], moves, &vec![0; 60 - moves.len()]].concat();
    let header = vec![20, 24, 1, 2, 4, 0, 0, 0, 0, 0, 0xe7, 7, 8, 0, 59, 0];
    let file = [header, game(&[56, 64]), game(&[56, 99]), game(&[56]), vec![0; 9]].concat();
    let entries: Vec<_> = wthor::Reader::new(&file[..]).unwrap().collect();
    let [Ok(first), Err(bad), Ok(_), Err(cut)] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(
        (transcript::write(&first.game), first.year, first.real_score),
        ("f5d6".into(), 2023, 16)
    );
    assert_eq!(first.solved_position(), Some((first.game.positions()[1], 2)));
    assert_eq!(bad.to_string(), "game 2: move 2: the byte 99 is no square (legal: f4 d6 f6)");
    assert!(cut.to_string().ends_with("promises 4 games, but the file ends after 3"));
}
