//! Games and boards in any column of a table, and in any field of JSON.

use outflank_engine::{Color, Position};
use serde_json::json;

use crate::{WHOLE, after, assert_faults, assert_readings, game, moves};

const TIGER: &str = "f5d6c3d3c4";

#[test]
fn the_game_is_found_in_any_column_or_field() {
    let texts = [
        "Name,Partie\nTiger,f5d6c3d3c4",
        "Noir;Blanc;Coups\nAda;Bo;f5 d6 c3 d3 c4",
        "Game,Moves\nC4,f5d6c3d3c4",
        "Opening moves,All moves\nf5d6,f5d6c3d3c4",
        "Opening,Transcript\nc4e3,f5d6c3d3c4",
        "moves,full,best line\nf5d6,f5d6c3d3c4,f5f6e6f4e3d6",
        "id,moves\na1b2c3,f5d6c3d3c4",
        "Black,White,Moves\nAda,Bo,f5,d6,c3,d3,c4,,",
        "Black,m1,m2,m3,m4,m5,m6,White\nAda,f5,d6,c3,d3,c4,,Bo",
        "Black,White,1,2,3,4,5\nAda,Bo,37,43,18,19,26",
        "No,Black,White\n1,f5,d6\n2,c3,d3\n3,c4,",
        "ply,side,move\n1,B,f5\n2,W,d6\n3,B,c3\n4,W,d3\n5,B,c4",
        "black,white,link\nAda,Bo,https://example.org/?kifu=f5d6c3d3c4",
        "black,white,moves\nDoe, J,Bo,f5d6c3d3c4",
        "side,moves\nblack,\"[37, 43, 18, 19, 26]\"",
        r#"{"id":"c4","anything":"f5d6c3d3c4"}"#,
        r#"{"moves":["F5","D6","C3","D3","C4"],"scores":[1,2,3,4,5,6,7,8,9,10,11]}"#,
        r#"{"actions":[37,43,18,19,26]}"#,
        r#"{"data":{"games":[{"record":"f5 d6 c3 d3 c4","next":"f4"}]}}"#,
        r#"{"games":["f5d6c3d3c4"]}"#,
        r#"["f5d6c3d3c4"]"#,
        r#"{"moves":[{"move":"f5"},{"move":"d6"},{"move":"c3"},{"move":"d3"},{"move":"c4"}]}"#,
    ];
    assert_readings(texts.map(|text| (text, TIGER)));
}

#[test]
fn a_board_takes_its_side_from_another_column_or_field() {
    let position = after(TIGER);
    let board = &position.to_string()[..64];
    let rows: Vec<&str> = (0..8).map(|row| &board[8 * row..][..8]).collect();
    let cells: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let texts = [
        format!("side,board\nO,{board}"),
        format!("Position;Empties;To move\n{board};55;White"),
        format!("board,mover\n{board},w"),
        json!({"board": board, "turn": "O", "empties": 55}).to_string(),
        json!({"player": "white", "state": {"cells": board}}).to_string(),
        json!({"board": rows, "black_to_move": false}).to_string(),
        json!({"board": cells, "sideToMove": "O"}).to_string(),
        json!({"board": position.to_string(), "move": "f4", "pv": ["f4", "f6"],
            "moves": [{"move": "f4", "score": 1}]})
        .to_string(),
    ];
    assert_readings(texts.map(|text| (text, position.to_string())));
    assert_readings([
        (format!("moves,board\n{TIGER},{board}"), TIGER.to_string()),
        (format!("board,side,moves\n{board},O,f4f6"), format!("{position};f4f6")),
    ]);
}

#[test]
fn a_players_name_wins_over_a_count_of_discs() {
    for text in [
        format!("Black player,White player,Black,White,Moves\nAda,Bo,47,17,{WHOLE}"),
        format!("Black,White,Black name,White name,Moves\n47,17,Ada,Bo,{WHOLE}"),
        format!("blackPlayerId,blackPlayerName,white,blackScore,transcript\n7,Ada,Bo,47,{WHOLE}"),
        json!({"black": {"name": "Ada"}, "white": "Bo", "game": {"moves": WHOLE}}).to_string(),
        json!({"players": ["Ada", "Bo"], "moves": WHOLE}).to_string(),
    ] {
        let record = game(&text);
        assert_eq!([record.black.name, record.white.name], ["Ada", "Bo"], "{text}");
    }
    assert_eq!(game(&format!("Black,White,Moves\n47,17,{WHOLE}")).black.name, "");
}

#[test]
fn two_readings_and_slips_are_refused() {
    let board = &after(TIGER).to_string()[..64];
    let even = &after("f5d6").to_string()[..64];
    assert_faults([
        (
            "Moves A,Moves B\nf5d6c3,f5f6e6".into(),
            "\"Moves B\" and \"Moves A\" hold different games",
        ),
        (r#"{"one":"f5d6c3","two":"f5f6e6"}"#.into(), "different games"),
        (format!("board,fen,id\n{board} O,{},", Position::START), "different boards"),
        ("Opening moves,All moves\nf5d6,f5d6c3a1c4".into(), "move 4: a1"),
        ("moves,full\nf5d6,f5d6c3a1c4".into(), "move 4: a1"),
        ("Black,White,Moves\nAda,Bo,f5,d6,zz,d3,c4".into(), "move 3:"),
        (format!("White to move\nid,board\n1,{even}"), "says White to move, but no column"),
        ("Game,Moves\nC4,".into(), "no moves"),
        (r#"{"moves":["f5","d6","oops","d3"]}"#.into(), "move 3:"),
        (format!("Black discs,White discs,Moves\n40,24,{WHOLE}"), "Black 40"),
        (json!({"board": board, "turn": 1}).to_string(), "give --side"),
        (json!({"board": board, "discs_left": {"black": 27}}).to_string(), "Reversi"),
    ]);
    let below = format!("{}\nWhite to move", json!({"board": even}));
    assert!(crate::reading(&below).contains("fault: line 1: the text says White to move"));
}

#[test]
fn egaroucids_saved_game_is_replayed_and_checked() {
    let played = game(TIGER).game;
    let mut saved = json!({"black_player": "Ada", "white_player": "Bo", "black_discs": -1});
    for (ply, position) in played.positions().iter().enumerate() {
        let board = position.board();
        let last = ply.checked_sub(1).and_then(|last| played.moves()[last].square());
        saved[(ply + 4).to_string()] = json!({
            "board_player": board.mover().bits().reverse_bits(),
            "board_opponent": board.opponent().bits().reverse_bits(),
            "player": u8::from(position.side_to_move() == Color::White),
            "policy": last.map_or(-1, |square| 63 - square.index() as i32),
        });
    }
    let record = game(&format!("{saved:#}"));
    assert_eq!([moves(&record), record.black.name], [TIGER, "Ada"]);
    saved["7"]["policy"] = (63 - 26).into();
    assert_faults([(saved.to_string(), "move 3: c4 does not lead to the board saved")]);
}
