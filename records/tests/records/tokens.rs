//! Nothing that could be content is passed over: squares, signs, colours, moves and comment marks.

use outflank_records::{Format, Reader};
use serde_json::json;

use crate::boards::{draw, numbered, spaced, squares, symbols};
use crate::{BEFORE_PASS, WHOLE, after, assert_faults, assert_readings, game, reading, spelt};

const TIGER: &str = "f5d6c3d3c4";

#[test]
fn a_spare_square_or_row_is_a_fault() {
    let position = after(TIGER);
    let rows = draw(symbols(position, ["X", "O", "-", "-"]), |_, row| row.join(" "));
    let (line, packed) = (rows.replace('\n', " "), squares(position));
    assert_readings([(format!("{line}O"), position.to_string())]);
    assert_faults([
        (format!("{line}- O"), "more than 64"),
        (format!("{line}O O"), "more than 64"),
        (format!("{line}-\nWhite to move"), "more than 64"),
        (format!("{packed} X O"), "more than 64"),
        (format!("{packed} - O"), "more than 64"),
        (format!("{packed}- O"), "65 squares"),
        (format!("White to move\n- - - - - - - -\n{rows}"), "more than 8 rows"),
    ]);
}

#[test]
fn a_sign_or_colour_that_contradicts_its_move_is_a_fault() {
    let styles: [fn(char, &str) -> String; 10] = [
        |side, it| format!("{}{it}\n", if side == 'B' { '+' } else { '-' }),
        |side, it| format!("{it} {side}\n"),
        |side, it| format!("{}{it}", if side == 'B' { '+' } else { '-' }),
        |side, it| format!("{}{it} ", if side == 'B' { '●' } else { '○' }),
        |side, it| format!("{}{it} ", if side == 'B' { '黒' } else { '白' }),
        |side, it| format!("{side}:{it} "),
        |side, it| format!("{it} ({side}), "),
        |side, it| format!("{side} {it}\n"),
        |side, it| format!("{}: {it}\n", if side == 'B' { "Black" } else { "White" }),
        |side, it| format!("{} plays {it}. ", if side == 'B' { "Black" } else { "White" }),
    ];
    for style in styles {
        let sound = spelt(TIGER, style);
        assert_readings([(&sound, TIGER)]);
        assert_faults([(
            sound + &style('B', "f4"),
            "move 6: Black plays f4, but White is to move",
        )]);
        let passed = spelt(BEFORE_PASS, style) + &style('W', "a1");
        assert_readings([(passed, format!("{BEFORE_PASS}a1"))]);
    }
    let list = json!([{"move": "f5", "color": "black"}, {"move": "d6", "color": "black"}]);
    assert_faults([(json!({"moves": list}).to_string(), "move 2: Black plays d6")]);
    let texts = ["f5+d6+c3+d3+c4", "f5-d6-c3-d3-c4", "7,white,f5d6c3d3c4", "f5 d6 c3 d3 c4 Black"];
    assert_readings(texts.map(|text| (text, TIGER)));
}

#[test]
fn moves_that_are_left_over_are_a_fault() {
    assert_faults([
        (format!("{WHOLE}a1"), "move 61"),
        (format!("{WHOLE} a1 b2"), "move 61"),
        (format!("{WHOLE} and a1 b2"), "move 61"),
        (format!("{TIGER} A1"), "move 6: a1"),
        ("f5 d6 c3 d3 c4 H8 A1".into(), "move 6: h8"),
    ]);
}

#[test]
fn a_move_among_a_boards_figures_is_not_played() {
    let position = after(TIGER);
    let texts = [",18,F4,-1", ",18,--,-127", " f4 +2", ";f4;-2.5"];
    assert_readings(texts.map(|rest| (format!("{position}{rest}"), position.to_string())));
    assert_readings([(format!("{position} 1. f4"), format!("{position};f4"))]);
    let texts = [" +2 f4 f6", " then f4 f6", "; W:f4 B:f6"];
    assert_faults(texts.map(|rest| (format!("{position}{rest}"), "or be its best line")));
}

#[test]
fn a_comment_starts_only_where_it_cannot_be_content() {
    let texts = [
        "f5 (50 %) d6 (51 %) c3 (52 %) d3 (53 %) c4 (54 %)",
        "f5 50% d6 51% c3 52% d3 53% c4",
        "#1 f5 #2 d6 #3 c3 #4 d3 #5 c4",
        "f5 d6 # c3 d3 c4",
        "[Event \"?\"]\n1. f5 50% d6 2. c3 # d3 3. c4 % the Tiger\n*",
        "f5d6c3d3c4 # f4 is next",
        "f5d6c3d3c4 % as in f5d6c3",
        "f5d6c3d3c4 # f5f6e6",
        "# f5f6\n%f5f4\nf5d6c3d3c4",
        "%Ada,Bo,f5d6c3d3c4",
        "black,white,moves\n% a remark\n# one, two, three\n# Ada,Bo,f5d6c3d3c4",
    ];
    assert_readings(texts.map(|text| (text, TIGER)));
    assert_eq!(game("black,white,moves\n%Ada,#1 Bo,f5d6").black.name, "%Ada");
}

#[test]
fn score_sheets_and_go_boards_are_read_in_their_own_marks() {
    let sheet = |line: fn(usize, &[String]) -> String, moves, empty| {
        draw(numbered(moves, 0, empty), line).replace('●', "##").replace('○', "()")
    };
    assert_readings([
        (sheet(spaced, WHOLE, ""), WHOLE),
        (sheet(|_, row| row.join(" "), TIGER, ".."), TIGER),
        (sheet(|at, row| format!("{at} |{}| {at}", row.join("|")), TIGER, "  "), TIGER),
    ]);
    let swapped = draw(numbered(TIGER, 0, "."), spaced).replace('●', "O").replace('○', "X");
    assert_faults([(swapped, "move 1: f5")]);
    let position = after(TIGER);
    let lines = draw(symbols(position, ["●", "○", "┼", "┼"]), |at, row| {
        format!("{at} {}", row.join("─"))
    });
    assert_readings([(lines + "White to move", position.to_string())]);
}

#[test]
fn json_is_read_past_pythons_numbers_and_its_own_description() {
    let board = after(TIGER).to_string();
    let example = format!("The start would be '{}' in this file.", after("f5d6"));
    assert_readings([
        (r#"{"elo": NaN, "x": [-Infinity], "black": "NaN", "moves": "f5d6"}"#.into(), "f5d6"),
        (json!({"_comment": [example], "positions": [{"board": board}]}).to_string(), &board),
        (json!({"readme": [example], "positions": [{"board": board}]}).to_string(), &board),
        (json!({"about": example, "positions": [{"board": board}]}).to_string(), &board),
        (json!({"from": "f5d6", "games": [{"moves": "f5f6"}]}).to_string(), "f5d6|f5f6"),
    ]);
}

#[test]
fn large_json_reads_as_small_json_does() {
    let games = |count| (0..count).map(|id| json!({"id": id, "black": "Ada", "moves": TIGER}));
    let shapes = |count| {
        let keyed: serde_json::Map<_, _> =
            games(count).map(|it| (it["id"].to_string(), it)).collect();
        [
            json!({"data": {"games": games(count).collect::<Vec<_>>()}, "event": "Cup"}),
            json!({"event": "Cup", "games": keyed}),
            json!({"event": "Cup", "games": vec![TIGER; count], "note": "x".repeat(count * 40)}),
        ]
    };
    for (small, large) in shapes(1).into_iter().zip(shapes(12_000)) {
        let expected = game(&small.to_string());
        assert_eq!(expected.tag("Event"), Some("Cup"));
        assert!(crate::games(Reader::from_text(large.to_string())) == vec![expected; 12_000]);
    }
    let cut = format!("{{\"games\": [{}", "\"f5d6c3\",\n".repeat(20_000));
    assert!(reading(&cut).ends_with("bad JSON: it is cut short"));
    let value = json!({"board": after(TIGER).to_string(), "turn": "X"});
    assert!(Reader::from_json(value).next().unwrap().is_err());
}

#[test]
fn markup_is_kept_or_its_loss_is_told() {
    let notes = |text: &str| Reader::from_text(text).pick(1).unwrap().notes;
    assert_eq!(notes("(;GM[2];B[f5]LB[d6:A]TR[f6][d6])"), ["not kept from the record: LB, TR"]);
    assert_eq!(notes("[Event \"?\"]\n1. f5 $14 d6 $1 *"), ["not kept from the record: $14"]);
    assert!(notes("(;GM[2];B[f5](;W[d6])(;AE[d4];W[f6]))")[0].contains("AE changes the board"));
    assert!(notes("(;GM[2]AP[x]PB[Ada]GC[note];B[f5]C[best])").is_empty());

    let pgn = "[Black \"Ada\"]\n1. f5 {see\n[Event \"Other\"]\nthere} d6 ({or} 1... f6) *";
    let tree = Reader::from_text(pgn).pick(1).unwrap().item.into_tree().unwrap();
    let moves = "1. f5 { see [Event \"Other\"] there } 1... d6 (1... f6 { or }) *";
    assert!(Format::Pgn.write_tree(&tree).contains(moves));
}
