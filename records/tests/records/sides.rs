//! Boards that state no side, and boards in numbers or other symbols.

use outflank_engine::{Color, Position};
use outflank_records::{ReadOptions, Reader, board};
use serde_json::json;

use crate::boards::{diagram, draw, spaced, squares, symbols};
use crate::{BEFORE_PASS, WIPE_OUT, after, assert_faults, assert_readings, reading, spell_all};

const EVEN: &str = "f5d6c3d3c4f4";
const ODD: &str = "f5d6c3d3c4";

fn with_side(text: &str, side: Color) -> String {
    spell_all(Reader::from_text(text).with(ReadOptions { side: Some(side), ..Default::default() }))
}

fn with_symbols(text: &str, symbols: &str) -> String {
    let symbols = Some(symbols.parse().unwrap());
    spell_all(Reader::from_text(text).with(ReadOptions { symbols, ..Default::default() }))
}

fn turned(position: Position) -> Position {
    Position::from_board(position.board().swapped(), position.side_to_move().other())
}

#[test]
fn an_even_board_is_blacks_if_nothing_beside_it_could_be_about_the_turn() {
    let position = after(EVEN);
    let texts = [
        "BOARD",
        "From the back of a book\nBOARD",
        "Problem 1\nBOARD",
        "Club night, week 2\n\nBOARD",
        "Whitehall\nBOARD",
        "1. BOARD",
        "17,BOARD,+24",
        "BOARD\nBlack 5, White 5",
        "X = Black, O = White\nBOARD",
        "id,board,score\n1,BOARD,0",
        ",board\n0,BOARD",
        r#"{"id":1,"board":"BOARD","depth":2,"source":"club"}"#,
    ];
    let texts = texts.map(|text| text.replace("BOARD", &squares(position)));
    assert_readings(texts.map(|text| (text, position.to_string())));
    assert_eq!(board::parse(&squares(position)), Ok(position));
}

#[test]
fn any_other_board_is_refused_until_the_side_is_given() {
    let position = after(EVEN);
    let texts = [
        "BOARD Wh",
        "Whte\nBOARD",
        "BOARD\nWihte",
        "BOARD (2nd)",
        "Schw.\nBOARD",
        "White's move was a blunder. Punish it.\nBOARD",
        "If it were White to move, it would be easy\nBOARD",
        "Black has just passed\nBOARD",
        "Player 2 to move\nBOARD",
        "Ada to play\nBOARD",
        "Your turn\nBOARD",
        "Black to move? Not here\nBOARD",
        "Winner\nWhite\nBOARD",
        r#"{"game":{"turn":"O","name":"a long name for the game"},"pos":{"cells":"BOARD"}}"#,
        "Light is on\nBOARD",
        "Vit drar\nBOARD",
        "Ход белых\nBOARD",
        "B\nBOARD",
        "BOARD\n2",
        "-1\nBOARD",
        "BOARD 1",
        "0,BOARD",
        "BOARD White wins",
        "BOARD wtm",
        "BOARD\nWTP",
        "BOARD % w2m",
        "WhiteToMove\nBOARD",
        "BOARD WHITETURN",
        "BOARD isWhite",
        "('BOARD', False)",
        r#"["BOARD","O"]"#,
        r#"{"positions":[["BOARD",-1]]}"#,
        r#"[false,"BOARD"]"#,
        "BOARD W+4",
        "BOARD O has passed",
        "BOARD % the last player was Black",
        "Winner: Ada, last turn: White\nBOARD",
        "Positions for the second player\n\nid,board\n1,BOARD",
        "board,opponent\nBOARD,White",
        "cells,opponent\nBOARD,White",
        "board,last_player\nBOARD,Black",
        "board,is_black\nBOARD,false",
        "board,p\nBOARD,1",
        "board,color\nBOARD,white",
        "board,not_to_move\nBOARD,white",
        "board,note\nBOARD,White is winning",
        r#"{"board":"BOARD","turn":0}"#,
        r#"{"board":"BOARD","last":{"side":"black"}}"#,
        r#"{"board":"BOARD","players":[{"name":"Bo","active":true}]}"#,
        r#"{"about":{"who":"white"},"positions":[{"board":"BOARD"}]}"#,
    ];
    let odd = squares(after(ODD));
    for text in texts.map(|text| text.replace("BOARD", &squares(position))) {
        assert_faults([(&text, "--side")]);
        assert_eq!(with_side(&text, Color::White), turned(position).to_string(), "{text}");
    }
    assert_faults([(&odd, "odd number of discs")]);
    assert_eq!(with_side(&odd, Color::White), after(ODD).to_string());
    assert!(board::parse(&odd).is_err());
}

#[test]
fn a_colour_alone_on_the_last_line_is_the_side() {
    let position = turned(after(EVEN));
    let texts = ["White", "O", "(O)\n"].map(|side| format!("{}\n{side}", squares(position)));
    assert_readings(texts.map(|text| (text, position.to_string())));
}

#[test]
fn a_stated_side_wins_over_the_option() {
    let position = after(ODD);
    let board = squares(position);
    for text in [
        format!("{board} O"),
        format!("{board}\nWhite to move"),
        format!("board,description\n{board},White to move"),
        json!({"board": board, "state": {"turn": "White"}}).to_string(),
        draw(symbols(position, ["X", "O", "*", "."]), spaced),
    ] {
        assert_eq!(with_side(&text, Color::Black), position.to_string(), "{text}");
    }
}

#[test]
fn the_legal_moves_may_settle_the_side() {
    let (odd, passed) = (after(ODD), after(BEFORE_PASS).after_forced_pass());
    assert_readings([
        (format!("Your move\n{}", squares(passed)), passed.to_string()),
        (format!("{}; B3:+2;", squares(odd)), odd.to_string()),
        (format!("{};b3c2", squares(odd)), format!("{odd};b3c2")),
        (squares(after(WIPE_OUT)), squares(after(WIPE_OUT)) + " X"),
    ]);
}

#[test]
fn a_heading_casts_doubt_on_its_whole_list() {
    let board = squares(after(EVEN));
    for text in ["White to move\nB\nB", "Ada to move\nB\nB", "White to move\n\nB\n\nB"] {
        let found = reading(&text.replace("\nB", &format!("\n{board}")));
        assert!(found.rsplit('|').next().unwrap().contains("--side"), "{text}: {found}");
    }
    let between = reading(&format!("{board} X\nAfter a pass\n{board}"));
    assert!(between.rsplit('|').next().unwrap().contains("--side"), "{between}");
}

#[test]
fn egaroucids_digit_is_the_side_if_the_board_bears_it_out() {
    for (moves, digit) in [(EVEN, 0), (ODD, 1)] {
        let rows = draw(symbols(after(moves), ["0", "1", ".", "."]), |_, row| row.concat());
        assert_readings([(format!("{digit}\n{rows}"), after(moves).to_string())]);
        assert_faults([
            (format!("{}\n{rows}", 1 - digit), "--side"),
            (format!("{rows}1 = Black, 0 = White\nBlack to move"), "--symbols"),
            (format!("% Black is 1\n\n{digit}\n{rows}"), "--symbols"),
        ]);
    }
}

#[test]
fn boards_of_numbers_need_their_symbols() {
    let position = after(ODD);
    for names in ["0,1,-1", "0,1,2", "0,2,1", "-1,0,1"] {
        let [empty, black, white] = names.split(',').collect::<Vec<_>>()[..] else { panic!() };
        let cells = || symbols(position, [black, white, empty, empty]);
        let rows = |write: &dyn Fn(&[String]) -> String| draw(cells(), |_, row| write(row));
        let list = rows(&|row| row.join(", ")).trim().replace('\n', ", ");
        let nested = rows(&|row| format!("[{}]", row.join(","))).trim().replace('\n', ",");
        let texts = [
            rows(&|row| row.join(" ")) + "White to move",
            rows(&|row| row.join(",")) + white,
            draw(cells(), spaced) + "O",
            format!("[{}]\nO", rows(&|row| format!(" [{}]", row.join("  "))).trim()),
            format!("array([{}])\nO", rows(&|row| format!("[{}.],", row.join("., "))).trim()),
            list.replace(',', "") + "\nO",
            format!("id,board,side\n1,\"[{list}]\",white"),
            format!(r#"{{"board":[{list}],"turn":"O"}}"#),
            format!(r#"{{"board":[{nested}],"player":{white}}}"#),
        ];
        for text in texts {
            assert_faults([(&text, "--symbols")]);
            assert_eq!(with_symbols(&text, names), position.to_string(), "{names}: {text}");
        }
    }
}

#[test]
fn symbols_may_be_any_characters_and_may_swap_the_usual_ones() {
    let position = after(ODD);
    let packed = |cells| draw(symbols(position, cells), |_, row| row.concat());
    for (text, names) in [
        (packed(["1", "2", "0", "0"]).replace('\n', "") + "2", "0,1,2"),
        (packed(["#", "@", ".", "."]) + "White to move", ".,#,@"),
        (packed(["O", "X", "-", "-"]) + "O = Black. X to move.", "-,O,X"),
        (packed(["O", "X", "-", "-"]).replace('\n', "") + " X", "-,O,X"),
        (diagram(position) + "White to move", "0,1,2"),
    ] {
        assert_eq!(with_symbols(&text, names), position.to_string(), "{text}");
    }
    for rows in [packed(["1", "2", "0", "0"]), packed(["1", "2", ".", "."])] {
        assert_faults([(rows.replace('\n', ""), "--symbols"), (rows, "--symbols")]);
    }
    for names in ["0,1", "0,1,1", "0,1,2,3", "0,one,two"] {
        assert!(names.parse::<outflank_records::Symbols>().is_err(), "{names}");
    }
}

#[test]
fn hexadecimal_bitboards_are_refused_by_name() {
    let texts = [
        "0x0000000810000000 0x0000001008000000\n".repeat(8),
        "0000000810000000 0000001008000000".into(),
        "black = 0x810000000ULL;\nwhite = 0x1008000000ULL;".into(),
        "black,white\n0x0000000810000000,0x0000001008000000".into(),
        json!({"player": "0x0000000810000000", "opponent": "0x0000001008000000"}).to_string(),
    ];
    assert_faults(texts.map(|text| (text, "hexadecimal")));
    let start = Position::START.to_string();
    assert_readings([(format!("hash: 0x9e3779b97f4a7c15\n{start}"), start)]);
}
