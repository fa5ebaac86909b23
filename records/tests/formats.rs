//! Each format on its own: what it accepts, what it refuses, and round trips.

use std::time::Duration;

use outflank_engine::{Color, Game, Move, Position, Random, TimeControl};
use outflank_records::{
    Ending, Note, Outcome, Reader, Record, board, ggf, time, transcript, wthor,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const START: &str = "---------------------------OX------XO---------------------------";
/// Black must pass after these moves.
const BEFORE_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";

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

    let open = ggf::parse("(;GM[othello]TI[0]RE[-127.000];)").unwrap();
    assert_eq!((open.black.time_control, open.result), (None, None));
}

#[test]
fn ggf_tells_other_games_from_broken_ones() {
    for text in ["(;GM[Othello]TY[10];)", "(;TY[s8ar18];)", "(;BO[4 ---- -O*- -*O- ---- *];)"] {
        assert!(ggf::parse(text).unwrap_err().is_unsupported(), "{text}");
    }
    for text in ["(;GM[Othello]B[F5]", "(;B[F5]B[D6];)", "(;B[PA];)", "(;B[F5];)x", "f5"] {
        assert!(!ggf::parse(text).unwrap_err().is_unsupported(), "{text}");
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
    assert_eq!(bad.to_string(), "game 2: the move byte 99 is no square");
    assert!(cut.to_string().ends_with("promises 4 games, but the file ends after 3"));
}

/// Up to `length` random moves, starting `skipped` moves into a game.
fn random_game(seed: u64, skipped: usize, length: usize) -> Game {
    let mut random = Random::new(seed);
    let mut play_on = |mut game: Game, moves| {
        for _ in 0..moves {
            let legal = game.position().after_forced_pass().board().moves();
            let Some(square) = random.choose(legal.into_iter()) else { break };
            game.place(square).unwrap();
        }
        game
    };
    let start = play_on(Game::new(), skipped).position();
    play_on(Game::from_position(start), length)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn transcripts_round_trip(seed: u64, skipped in 0..3usize, length in 0..70usize) {
        let game = random_game(seed, 20 * skipped, length);
        prop_assert_eq!(transcript::parse(&transcript::write(&game)), Ok(game));
    }

    #[test]
    fn ggf_round_trips_with_any_name(
        seed: u64,
        skipped in 0..3usize,
        name in r"(\]|\[|;\)|\(;|\n|&#93;|&|#|é|a){0,6}",
        millis in 1..10_000_000u64,
    ) {
        let time = Duration::from_millis(millis);
        let mut record = Record::new(random_game(seed, 20 * skipped, 60));
        record.black.name = name;
        record.white.time_control = Some(TimeControl::sudden_death(time));
        record.notes.fill(Note::new(Some(-1.25), Some(time)));
        record.result = Some(Outcome::new(4.0, Ending::Resigned));
        let text = ggf::write(&record);
        prop_assert_eq!(ggf::parse(&text), Ok(record));
        prop_assert_eq!(Reader::from_text(text.repeat(2)).filter(Result::is_ok).count(), 2);
    }

    #[test]
    fn damaged_text_gives_items_or_errors(
        text in r"(f5|d6|\(;|;\)|B\[|BO\[8|\]|-{8}|[XO.-]{60,66}|8/|pP|[0-9]|é|●|\||:| |\n|pa|;){1,30}"
    ) {
        prop_assert!(Reader::from_text(text).count() > 0);
    }
}
