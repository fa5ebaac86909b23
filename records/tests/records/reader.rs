//! Files as people really save and paste them.

use std::io::{self, Cursor, Read};

use outflank_engine::{Color, Position};
use outflank_records::{Content, Item, ReadError, Reader};

use crate::{after, games, outline};

/// The positions in `text`, which must have no fault.
fn positions(text: &str) -> Vec<Position> {
    let items = Reader::from_text(text).filter(|item| !matches!(item, Err(ReadError::Skipped(..))));
    items
        .map(|item| {
            item.unwrap_or_else(|error| panic!("{text}: {error}")).position().othello().unwrap()
        })
        .collect()
}

#[test]
fn numbered_text_pasted_from_a_site_is_read() {
    let pasted = "1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2";
    let [position] = positions(pasted)[..] else { panic!("not one position") };
    assert_eq!([Color::Black, Color::White].map(|color| position.discs(color).len()), [6, 12]);
    assert_eq!(position.side_to_move(), Color::Black);
    assert_eq!(format!("{:?}", position.board().moves()), "{d3, c4, d7, f7, g7, h7}");
}

#[test]
fn a_pasted_server_board_is_read() {
    let pasted = "[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";
    assert_eq!(positions(pasted), [Position::START]);
}

#[test]
fn one_game_may_be_laid_out_in_any_way() {
    for text in [
        "f5\nd6\nc3\nd3\nc4\n",
        "1. f5 d6\n2. c3 d3\n3. c4\n\n47-17",
        "My game with bob1\n========\nf5d6\n\nc3d3c4 % the Tiger",
        "Ｆ５\u{3000}Ｄ６，Ｃ３ Ｄ３ Ｃ４",
        "Moves: f5 d6 c3 d3 c4",
        "76\nF5d6C3d3C4      Tiger",
        "```text\nf5d6c3d3c4\n```",
        "f5d6c3d3c4 Tiger (main line)",
        "1. f5 {the usual} d6! 2. c3 $1 d3?! 3. c4 *",
        "WZebra Revision 1.5\nBlack: Ada\n\nf5d6c3d3c4",
        "id,winner,moves\n1050515,-1,f5d6c3d3c4",
        "1 (;GM[Othello]PB[me ;)\n]\nB[f5]W[d6]\nB[c3]W[d3]B[c4]\n;)",
    ] {
        assert_eq!(positions(text), [after("f5d6c3d3c4")], "{text}");
    }
}

#[test]
fn a_list_of_openings_is_one_game_a_line() {
    let lines = ["f5d6c3", "f5f6", "d3c5f6f5", "c4"];
    assert_eq!(positions(&lines.join("\n\n")), lines.map(after));
    assert_eq!(positions(&lines[..3].join("\n")), lines.map(after)[..3]);
    assert!(outline(Reader::from_text("f5d6\nc4"))[1].contains("could start a game or go on"));
}

#[test]
fn diagrams_are_read_with_their_side_to_move() {
    let rows = [
        "--------", "--------", "--------", "---OX---", "---XXX--", "--------", "--------",
        "--------",
    ];
    let draw = |row: &dyn Fn(usize, Vec<String>) -> String| -> Vec<String> {
        (0..8).map(|at| row(at + 1, rows[at].chars().map(String::from).collect())).collect()
    };
    let edax = draw(&|number, cells| {
        let beside = ["", "O to move", "*: discs = 4"][if number < 3 { number } else { 0 }];
        format!("{number} {} {number}   {beside}", cells.join(" ").replace('X', "*"))
    });
    let mut ruled =
        draw(&|number, cells| format!("{number} | {} |", cells.join(" | ").replace('-', " ")));
    ruled.reverse();
    for text in [
        format!("  A B C D E F G H\n{}\n  A B C D E F G H", edax.join("\n")),
        format!("White to move\n{}", ruled.join("\n  +---+---+\n")),
        format!("{}\n\nWHITE to move", rows.join("\n")),
        format!("{} O", rows.join("\n")),
    ] {
        assert_eq!(positions(&text), [after("f5")], "{text}");
    }
    assert!(outline(Reader::from_text(rows[1..].join("\n")))[0].contains("7 rows"));
}

#[test]
fn obf_answers_are_kept_and_filler_is_not() {
    for answers in ["; F4:+2; D6:-4; --:-127;", " f4:2 d6:-4 % a comment"] {
        let item = Reader::from_text(format!("{}{answers}", after("f5"))).next().unwrap().unwrap();
        let Content::Problem(problem) = item.content else { panic!("not a problem") };
        assert_eq!(problem.answers, [("f4".parse().unwrap(), 2), ("d6".parse().unwrap(), -4)]);
    }
}

#[test]
fn estimates_beside_a_board_are_no_answers() {
    let read = |scores| Reader::from_text(format!("{}; {scores}", after("f5"))).next().unwrap();
    for scores in ["F4:-7.92; D6:+0.00;", "D6:+2.00;", "D6:+2; F4:-0.5;"] {
        let Content::Problem(problem) = read(scores).unwrap().content else { panic!("{scores}") };
        assert_eq!((problem.position, problem.answers), (after("f5"), Vec::new()));
    }
    assert!(["A1:+1.50;", "D6:+1.;", "D6:+99.5;"].into_iter().all(|scores| read(scores).is_err()));
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let text = format!("{}\n(;PB[Zoé]B[f5];)\nf5\n", Position::START);
    let read = |bytes: Vec<u8>| -> Vec<Item> {
        Reader::new(Cursor::new(bytes)).unwrap().flatten().collect()
    };
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.clone().into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(read(bytes), read(text.clone().into_bytes()));
    }
}

#[test]
fn names_are_read_in_the_encoding_that_they_were_saved_in() {
    let name_in = |before: &str, name: &[u8], after: &str| {
        let bytes = [before.as_bytes(), name, after.as_bytes()].concat();
        games(Reader::new(Cursor::new(bytes)).unwrap()).remove(0).black.name
    };
    for (bytes, name) in [
        // The second bytes of these two are a backslash and a closing bracket.
        (&b"\x8e\x52\x93\x63\x94\x5c"[..], "山田能"),
        (b"\x83\x5d\x83\x45\x82\xb3\x82\xf1", "ゾウさん"),
        (b"\xc8\xe2\xe0\xed \xcf\xe5\xf2\xf0\xee\xe2", "Иван Петров"),
        (b"\xcd\xf5\xd0\xa1\xc3\xf7", "王小明"),
        (b"Zo\xe9", "Zoé"),
        (b"Dvo\xf8\xe1k", "Dvořák"),
        (b"H\xe9l\xe8ne M\xfcller", "Hélène Müller"),
        (b"O\x92Brien \x8aimon", "O’Brien Šimon"),
    ] {
        assert_eq!(name_in("(;GM[2]PB[", bytes, "];B[f5])"), name);
        assert_eq!(name_in("(;GM[Othello]PB[", bytes, "]B[f5];)"), name);
        assert_eq!(name_in("[Black \"", bytes, "\"]\n1. f5"), name);
        assert_eq!(name_in("black,moves\n", bytes, ",f5"), name);
    }
    assert_eq!(name_in("(;GM[2]CA[Shift_JIS]PB[", b"\x97\xd1", "])"), "林");
    assert_eq!(name_in("(;GM[2]CA[Shift_JIS]PB[", "林".as_bytes(), "])"), "林");
    let long_start = "% plain text\n".repeat(30_000) + "(;PB[";
    assert_eq!(name_in(&long_start, b"Ren\xe9e M\xfcller", "];)"), "Renée Müller");
}

#[test]
fn a_name_cannot_steer_a_terminal() {
    let name = "A\u{202e}d\u{9b}a";
    for text in [format!("(;PB[{name}];)"), format!("black,moves\n{name},f5")] {
        assert_eq!(crate::game(&text).black.name, "A<U+202E>d<U+009B>a");
    }
}

#[test]
fn a_named_opening_board_has_the_side_that_its_discs_imply() {
    for moves in ["f5d6", "f5d6c3"] {
        let board = after(moves).to_string()[..64].replace('X', "0").replace('O', "1");
        for name in ["Tiger", "X-square Opening", "Blackbird"] {
            assert_eq!(positions(&format!("{} {name}", board.replace('-', "."))), [after(moves)]);
        }
    }
}

/// One of each format that marks its own end.
const RECORDS: [&str; 4] = [
    "(;GM[Othello]PB[Ada]B[f5]W[d6];)",
    "(;FF[4]GM[2]PB[Ada];B[f5](;W[d6])(;W[f6]))",
    "[Event \"Cup\"] 1. f5 {best} d6 *",
    r#"{"players":["Ada"],"position":{"moves":[{"m":"f5"},{"m":"d6"}]}}"#,
];

#[test]
fn formats_may_be_mixed_and_an_archive_may_be_one_line() {
    let mixed = RECORDS.join("\nf5d6\n");
    assert_eq!(positions(&mixed), [after("f5d6"); 7]);
    for record in RECORDS {
        assert_eq!(positions(&record.repeat(500)), [after("f5d6"); 500], "{record}");
    }
}

#[test]
fn a_record_cut_short_anywhere_does_not_take_the_next_with_it() {
    for record in RECORDS {
        for length in 10..record.len() {
            let text = format!("{}\n{record}\n", &record[..length]);
            let last = Reader::from_text(&text).last().unwrap().expect(&text);
            assert_eq!(
                (last.place.to_string(), last.position()),
                ("line 2".into(), after("f5d6").into())
            );
        }
    }
}

#[test]
fn a_bad_item_is_placed_and_the_rest_is_read() {
    let text = "f5d6\nf5a1\n(;B[f5]\nW[f5];)\n(;TY[10];)(;B[f5]\n(;B[f5];)\nwhat\n1. f5 d6\n2. c3 a1\n3. b2 b3\nf5f6";
    assert_eq!(
        outline(Reader::from_text(text)),
        [
            "line 1",
            "line 2: move 2: a1 flips no disc for White (legal: f4 d6 f6)",
            "line 4: move 2: f5 is occupied (legal: f4 d6 f6)",
            "line 5: skipped: the board is of size 10, not 8",
            "line 5: the GGF game is cut short: it does not end with \";)\"",
            "line 6",
            "line 7: \"what\" is not a game or a position",
            "line 9: move 4: a1 flips no disc for White (legal: d3 f3 f4 g5)",
            "line 11",
        ]
    );
}

#[test]
fn endless_input_is_refused() {
    assert_eq!(
        outline(Reader::new(io::repeat(b'f')).unwrap()),
        ["line 1: a record is over the limit of 16 MiB"]
    );
    let endless_comment = Cursor::new("\n(;GM[2]C[").chain(io::repeat(b','));
    assert_eq!(
        outline(Reader::new(endless_comment).unwrap()),
        ["line 2: a record is over the limit of 16 MiB"]
    );
    assert!(outline(Reader::new(io::repeat(0)).unwrap())[0].contains("binary data"));
    let comments = Reader::from_text("f5d6\n".to_string() + &"%\n".repeat(200_001) + "f5f6");
    assert!(
        matches!(&outline(comments)[..], [_, limit] if limit.contains("200000 lines in a row"))
    );
}

#[test]
fn a_file_of_another_kind_is_named() {
    let error = Reader::new(Cursor::new(b"\xfd7zXZ")).err().unwrap();
    assert_eq!(
        error.to_string(),
        "this is a compressed file, but not zip, gzip or bzip2: unpack it first"
    );
}
