//! Files written by other programs, with results from an independent replay.

use std::collections::HashSet;
use std::path::PathBuf;

use outflank_engine::{Board, Color, Move, Position};
use outflank_records::{
    Content, Format, Item, Problem, ReadError, ReadOptions, Reader, Record, wthor,
};

use crate::{after, games};

/// Each file with its games, Black's discs summed, unfinished games, and the first and last count.
const GAME_FILES: [(&str, usize, usize, usize, &str); 14] = [
    ("ggf/edax-1977.ggf", 12, 315, 0, "34-30 37-27"),
    ("ggf/ggs-archive-2003.ggf", 12, 385, 0, "32-32 32-32"),
    ("ggf/ggs-synchro-pair.ggf", 2, 54, 0, "27-37 27-37"),
    ("ggf/ggs-variants.ggf", 2, 51, 0, "19-45 32-32"),
    ("ggf/gui-unfinished-7.ggf", 1, 6, 1, "6-5 6-5"),
    ("pgn/converter-a-1981.pgn", 153, 4994, 3, "23-41 55-9"),
    ("pgn/edax-1977.pgn", 12, 315, 0, "34-30 37-27"),
    ("pgn/playok-passes.pgn", 1, 47, 0, "47-17 47-17"),
    ("pgn/playok-xot.pgn", 1, 33, 0, "33-31 33-31"),
    ("sgf/edax-1977.sgf", 12, 315, 0, "34-30 37-27"),
    ("sgf/edax-1978.sgf", 8, 285, 0, "41-23 12-52"),
    ("transcript/edax-1977.txt", 12, 315, 0, "34-30 37-27"),
    ("transcript/eothello-head.csv", 300, 9871, 0, "46-18 35-29"),
    ("../wthor/WTH_1977.wtb", 12, 315, 0, "34-30 37-27"),
];

fn test_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA is not set");
    PathBuf::from(folder).join(path)
}

fn open(sample: &str) -> Reader {
    Reader::open(test_data("samples").join(sample)).unwrap()
}

fn problems(sample: &str) -> Vec<Problem> {
    let problem = |item: Result<Item, ReadError>| match item.unwrap().content {
        Content::Problem(problem) => problem,
        other => panic!("{sample}: {other:?}"),
    };
    open(sample).map(problem).collect()
}

fn count(position: Position) -> String {
    format!("{}-{}", position.discs(Color::Black).len(), position.discs(Color::White).len())
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn game_files_give_their_known_results() {
    for (file, total, black_discs, unfinished, first_and_last) in GAME_FILES {
        let ends: Vec<Position> =
            games(open(file)).iter().map(|record| record.game.position()).collect();
        let found = (
            ends.len(),
            ends.iter().map(|end| end.discs(Color::Black).len()).sum(),
            ends.iter().filter(|end| !end.board().is_over()).count(),
            format!("{} {}", count(ends[0]), count(ends[ends.len() - 1])),
        );
        assert_eq!(found, (total, black_discs, unfinished, first_and_last.into()), "{file}");
    }
    let is_xot = |file| games(open(file))[0].is_xot();
    assert_eq!(["pgn/playok-xot.pgn", "pgn/playok-passes.pgn"].map(is_xot), [true, false]);
}

/// What must come through a conversion. GGS rounds a result with komi to two decimals.
fn essence(record: &Record) -> impl PartialEq + std::fmt::Debug + use<> {
    let names = [&record.black, &record.white].map(|side| side.name.replace('?', ""));
    let result = record.outcome().map(|result| (format!("{:.2}", result.margin), result.ending));
    (record.game.start(), record.game.moves().to_vec(), names, result, record.is_xot())
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn every_sample_game_survives_conversion() {
    for record in GAME_FILES.iter().flat_map(|(file, ..)| games(open(file))) {
        for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
            assert_eq!(essence(&crate::game(&format.write(&record))), essence(&record));
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn wthor_agrees_with_another_converter() {
    let ours = games(open("../wthor/WTH_1981.wtb"));
    let theirs = games(open("pgn/converter-a-1981.pgn"));
    assert_eq!(ours.len(), theirs.len());
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(essence(ours), essence(theirs));
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn problem_files_give_their_known_boards_and_answers() {
    for (file, total, empties, answers, first) in [
        ("boards/small-35.txt", 30, (35, 35), 0, None),
        ("obf/fforum-1-19.obf", 19, (14, 16), 145, Some(("g8", 18))),
        ("obf/fforum-40-59.obf", 20, (20, 34), 211, Some(("a2", 38))),
        ("obf/hard-20.obf", 276, (20, 20), 2525, Some(("e1", 0))),
        ("scr/ffotest.scr", 21, (20, 34), 0, None),
    ] {
        let problems = problems(file);
        let all_empties = problems.iter().map(|problem| problem.position.board().empties());
        let found = (
            problems.len(),
            (all_empties.clone().min().unwrap(), all_empties.max().unwrap()),
            problems.iter().map(|problem| problem.answers.len()).sum(),
            problems[0].answers.first().copied(),
        );
        let first = first.map(|(name, score)| (name.parse().unwrap(), score));
        assert_eq!(found, (total, empties, answers, first), "{file}");
    }
}

/// Plain minimax under NTest's rule, which gives empty squares to nobody.
fn ntest_score(board: Board) -> i32 {
    let turns = board.moves().into_iter().map(Move::from).chain([Move::Pass]);
    let best = turns.filter_map(|turn| board.play(turn)).map(|after| -ntest_score(after)).max();
    best.unwrap_or(board.mover().len() as i32 - board.opponent().len() as i32)
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn ntest_boards_solve_to_their_stated_scores() {
    let file = "boards/ntest-solver6.txt";
    let text = std::fs::read_to_string(test_data("samples").join(file)).unwrap();
    let stated: Vec<i32> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let solved: Vec<i32> =
        problems(file).iter().map(|problem| ntest_score(problem.position.board())).collect();
    assert_eq!((solved.len(), solved), (137, stated));
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn opening_lists_give_their_known_positions() {
    let shape = |position: Position| position.board().canonical().0;
    let xot = games(open("xot/xot-large.txt"));
    let shapes: HashSet<Board> = xot.iter().map(|record| shape(record.game.position())).collect();
    assert!(xot.iter().all(|record| record.game.moves().len() == 8));
    assert_eq!((xot.len(), shapes.len()), (10_784, 10_784));
    assert_eq!(count(xot[0].game.position()), "7-5");

    let lines = games(open("openings/zebra-openings.txt"));
    let boards = problems("openings/egaroucid-english.txt");
    assert_eq!((lines.len(), boards.len()), (76, 71));
    let diagonal = shape(after("f5f6"));
    assert_eq!([lines[0].game.position(), boards[0].position].map(shape), [diagonal; 2]);
    assert!(boards.iter().any(|board| shape(board.position) == shape(after("f5d6c3d3c4"))));
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn every_finished_wthor_game_replays_to_its_stated_score() {
    let files = (1977..=2023).map(|year| test_data(&format!("wthor/WTH_{year}.wtb")));
    let mut games = 0;
    for entry in files.flat_map(|file| wthor::Reader::open(file).unwrap()).map(Result::unwrap) {
        let end = entry.game.position();
        assert!(!end.board().is_over() || end.final_score(Color::Black) == entry.real_score);
        games += 1;
    }
    assert_eq!(games, 131_737);
}

/// What `convert` would print for a file of `cases`, and its faults and notes.
fn converted(file: &str, format: Format, options: ReadOptions) -> (String, String, String) {
    let (mut text, mut faults, mut notes) = (String::new(), String::new(), String::new());
    for item in Reader::open(test_data("cases").join(file)).unwrap().with(options) {
        match item {
            Ok(item) => {
                notes.extend(item.left_out());
                text += &match item.tree() {
                    Some(tree) => format.write_tree(tree),
                    None => format.write_content(&item.content).unwrap(),
                };
            }
            Err(note @ ReadError::Skipped(..)) => notes += &note.to_string(),
            Err(fault) => faults += &fault.to_string(),
        }
    }
    (text, faults, notes)
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn files_as_people_have_them_give_their_known_answers() {
    let mut misses = Vec::new();
    for line in std::fs::read_to_string(test_data("cases/ANSWERS.tsv")).unwrap().lines() {
        let [file, answer, _, checks @ ..] = &line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let expected = answer.trim_end_matches(" or error");
        let (format, expected) = match expected.strip_prefix("obf:") {
            Some(boards) => (Format::Obf, boards.replace('|', ";\n") + ";\n"),
            None => (Format::Transcript, expected.replace(' ', "\n") + "\n"),
        };
        let (text, faults, _) = converted(file, format, ReadOptions::default());
        let is_right = match faults.is_empty() {
            true => text == expected,
            // What is still read beside a fault must be right too.
            false => answer.ends_with("error") && text.lines().all(|it| expected.contains(it)),
        };
        let pgn = converted(file, Format::Pgn, ReadOptions::default()).0;
        let holds = |check: &&str| pgn.contains(&check[1..]) == check.starts_with('+');
        if !is_right || !checks.iter().all(holds) {
            misses.push(format!("{file}: {text}{faults}\n{pgn}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn files_that_leave_something_open_are_read_with_an_option() {
    let usual = ReadOptions::default();
    let black = ReadOptions { side: Some(Color::Black), ..usual };
    let (text, faults, _) = converted("training-lines.txt", Format::Obf, black);
    assert_eq!((text.matches(" X;").count(), faults.as_str()), (3, ""));

    let digits = ReadOptions { symbols: Some("0,1,2".parse().unwrap()), ..usual };
    assert_eq!(
        converted("digit-board.txt", Format::Obf, digits).0,
        "-O-OX----XXXXX----XOXXXX-OOXOXXX-OOOOXXX--XOOOXO---XO-X---XO---- O;\n"
    );
    for (file, cause) in [("numpy-board.txt", "--symbols"), ("hex-bitboards.txt", "hexadecimal")] {
        assert!(converted(file, Format::Obf, usual).1.contains(cause), "{file}");
    }
    for file in ["names-shift-jis.csv", "names-gbk.csv"] {
        assert!(converted(file, Format::Pgn, usual).2.contains("--encoding"), "{file}");
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn edited_boards_and_markup_are_kept_or_their_loss_is_told() {
    let read = |file, format| converted(file, format, ReadOptions::default());
    let [edited] =
        &games(Reader::open(test_data("cases/egaroucid-edited-board.json")).unwrap())[..]
    else {
        panic!("not one game")
    };
    assert_eq!((edited.game.start().board().empties(), edited.game.moves().len()), (40, 10));

    let (text, _, notes) = read("setup-in-variation.sgf", Format::Sgf);
    assert!(text.ends_with(";B[f5];W[d6])\n") && notes.contains("variation"), "{text}{notes}");
    let (text, _, notes) = read("game-comment.sgf", Format::Sgf);
    assert!(text.contains("C[game note]") && notes.contains("N, GB, LB, TR"), "{text}{notes}");
    let (text, ..) = read("comment-before-variation.pgn", Format::Pgn);
    assert!(text.contains("1. f5 d6 (1... f6 { before after })"), "{text}");
}
