//! CSV dumps, and what spreadsheets make of them.

use outflank_records::{Ending, Reader};

use crate::{WIPE_OUT, game, games, moves, outline, result};

#[test]
fn columns_are_found_by_their_headings() {
    for text in [
        "black,white,moves\n\"Doe, J\",a1,f5d6",
        "My games\n\n#;Num moves;White player;Black name;Transcript;\n;;;;;\n1;2;a1;Doe, J;F5 D6;",
        "\"MOVES\"\t\"note\"\t\"Black\"\t\"White\"\n\"f5,d6\"\t\"c3 was\nbetter\"\tDoe, J\ta1",
        "| 棋譜 | 黒 | 白 |\n|---|---|---|\n| Ｆ５Ｄ６ | Doe, J | a1 |",
    ] {
        let record = game(text);
        assert_eq!(
            [moves(&record), record.black.name, record.white.name],
            ["f5d6", "Doe, J", "a1"]
        );
    }
}

#[test]
fn the_winner_is_read_and_a_header_is_not_needed() {
    let rows = format!("1,1,{WIPE_OUT}\n2,-1.0,f5d6\n3,0,f5f6\n");
    let dump = games(Reader::from_text(format!("id,winner,game_moves\n{rows}")));
    let results: Vec<_> = dump.iter().filter_map(result).collect();
    assert_eq!(results, [(64.0, Ending::Played), (-64.0, Ending::Resigned), (0.0, Ending::Agreed)]);
    let bare: Vec<String> = games(Reader::from_text(rows)).iter().map(moves).collect();
    assert_eq!(bare, [WIPE_OUT, "f5d6", "f5f6"]);
}

#[test]
fn each_row_stands_alone() {
    assert_eq!(
        outline(Reader::from_text("id,moves\n1,f5d6\n2,c4\n3,\n4,f5a1\nid,moves\n5,f5")),
        [
            "line 2",
            "line 3",
            "line 4: this row of the table has no moves",
            "line 5: move 2: a1 flips no disc for White (legal: f4 d6 f6)",
            "line 7",
        ]
    );
}

#[test]
fn a_spreadsheets_million_empty_rows_are_passed_over() {
    let text = format!("id,moves\r\n1,f5d6\r\n{}2,c4", ",\r\n".repeat(1_000_000));
    assert_eq!(outline(Reader::from_text(text)), ["line 2", "line 1000003"]);
}
