//! Boards among other text: strings, diagrams and score sheets.

use outflank_engine::{Color, Position, Square};

use crate::{WHOLE, after, assert_faults, assert_readings};

/// Black has 8 discs and White 5, and White is to move.
const MOVES: &str = "f5d6c3d3c4f4f6f3e6";

pub(crate) fn squares(position: Position) -> String {
    position.to_string()[..64].to_string()
}

/// Eight lines, each made from a row's number and its cells.
pub(crate) fn draw(
    cell: impl Fn(Square) -> String,
    line: impl Fn(usize, &[String]) -> String,
) -> String {
    let cells: Vec<String> = Square::all().map(cell).collect();
    cells.chunks(8).zip(1..).map(|(row, number)| line(number, row) + "\n").collect()
}

/// The cells of `position`, from symbols for Black, White, a legal move and an empty square.
pub(crate) fn symbols(position: Position, symbols: [&str; 4]) -> impl Fn(Square) -> String {
    move |square| {
        let empty = if position.board().moves().contains(square) { 2 } else { 3 };
        symbols[position.disc_at(square).map_or(empty, |color| color as usize)].to_string()
    }
}

pub(crate) fn spaced(number: usize, row: &[String]) -> String {
    format!("{number} {}", row.join(" "))
}

pub(crate) fn diagram(position: Position) -> String {
    "  a b c d e f g h\n".to_string() + &draw(symbols(position, ["X", "O", "-", "-"]), spaced)
}

#[test]
fn the_side_to_move_is_read_in_each_listed_form_above_or_below() {
    let position = after(MOVES);
    let labels = [
        "White",
        "o",
        "(White to play)",
        "White to play and win.",
        "It is White's turn",
        "WHITE MOVES NEXT",
        "Turn: O",
        "Current player: White (O)",
        "Next player is white",
        "side=w",
        "Corner fight: White to move",
        "**White to move**",
        "3 White to play",
        "Problem 3 - White (O) to move",
        "White's turn: find the best move",
        "X = Black, O = White. O to move.",
        "Mobility: Black 4, White 3. White to move.",
        "Player O to move",
        "Problem 12, White to move, 51 empties",
        "Black 8, White 5. White to move.",
        "●8 ○5 白番",
        "手番：白",
        "轮到白棋",
        "Trait aux Blancs",
        "Weiß am Zug",
        "% White to move",
        "## White to move",
    ];
    let boards = [squares(position) + "\n", diagram(position)];
    let texts = labels.iter().flat_map(|label| {
        boards.iter().flat_map(move |it| [format!("{label}\n{it}"), format!("{it}\n{label}")])
    });
    assert_readings(texts.map(|text| (text, position.to_string())));
}

#[test]
fn a_board_string_is_found_in_its_line() {
    let position = after(MOVES);
    let bits = |symbol| squares(position).replace(symbol, "1").replace(['X', 'O', '-'], "0");
    let texts = [
        "1 BOARD O".into(),
        "12. BOARD O; G6:+2;".into(),
        "Bob: BOARD O Club test".into(),
        "White to move: BOARD".into(),
        "BOARD (White to move)".into(),
        "BOARD Black 8, White 5. White to move.".into(),
        "BOARD % White to move".into(),
        "O,BOARD".into(),
        format!(
            "Board: {}O",
            draw(symbols(position, ["X", "O", "-", "-"]), |_, it| it.concat()).replace('\n', " ")
        ),
        "7,\"BOARD\",\"O\",-2".into(),
        "7,BOARD,51,O".into(),
        "https://example.org/?board=BOARD&turn=white".into(),
        "Board: BOARD\nTurn: O\nBest move: g6".into(),
        format!("BOARD\nWhite\nTest #7 (g6 +2)\n\n{}\n{}", bits('X'), bits('O')),
    ];
    let texts = texts.iter().map(|text: &String| text.replace("BOARD", &squares(position)));
    assert_readings(texts.map(|text| (text, position.to_string())));
}

#[test]
fn fen_with_a_pocket_is_read_from_the_top_with_capitals_for_black() {
    assert_readings([
        ("8/8/8/3pP3/3Pp3/8/8/8[PPpp] w - - 0 1", Position::START.to_string()),
        ("FEN: 8/8/8/3pP3/3PPP2/8/8/8[] b - - 0 1", after("f5").to_string()),
        ("8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1", after("f5").to_string()),
    ]);
}

#[test]
fn diagrams_are_read_in_every_style() {
    let position = after(MOVES);
    let plain = || symbols(position, ["X", "O", ".", "."]);
    let blank = || symbols(position, ["X", "O", "", ""]);
    let wide = |cells| symbols(position, cells);
    let texts = [
        draw(wide(["●", "○", "・", "・"]), |_, row| row.concat()),
        draw(wide(["●", "○", "＋", "＋"]), |number, row| format!("{number}{}", row.concat())),
        draw(wide(["⚫\u{fe0f}", "⚪\u{fe0f}", "🟩", "🟩"]), |_, row| row.concat()),
        draw(wide(["●", "◯", "□", "□"]), spaced),
        draw(wide(["0", "1", ".", "."]), spaced),
        draw(wide(["B", "W", "_", "_"]), |number, row| format!("{number}: {}", row.join(" "))),
        draw(wide([" X ", "[O]", "-12", " . "]), |number, row| {
            format!("{number} {}", row.concat())
        }),
        "  0 1 2 3 4 5 6 7\n".to_string() + &draw(plain(), |number, row| spaced(number - 1, row)),
        draw(plain(), |_, row| format!("> {row:?},")),
        draw(plain(), |at, row| {
            format!("{} {at}    {at} |11|12|13|14|15|16|17|18| {at}", spaced(at, row))
        }),
        ",a,b,c,d,e,f,g,h\n".to_string()
            + &draw(blank(), |at, row| format!("{at},{}", row.join(","))),
        draw(blank(), |number, row| format!("{number}\t{}", row.join("\t"))),
        draw(wide(["●", "○", " ", " "]), |at, row| {
            format!("{at} │ {} │\n  ├───┼───┤", row.join(" │ "))
        }),
        "| |a|b|c|d|e|f|g|h|\n|--|--|--|--|--|--|--|--|--|\n".to_string()
            + &draw(blank(), |number, row| format!("|{number}|{}|", row.join("|"))),
        "  h g f e d c b a\n".to_string()
            + &draw(plain(), |at, row| spaced(at, &row.iter().rev().cloned().collect::<Vec<_>>())),
    ];
    assert_readings(texts.map(|text| (text + "White to move", position.to_string())));
}

#[test]
fn marks_of_legal_moves_are_no_discs_and_show_the_side() {
    let position = after(MOVES);
    let marked = [["X", "O", "*", "."], ["●", "○", "*", "·"], ["*", "O", ".", "-"]];
    let texts = marked.map(|cells| draw(symbols(position, cells), spaced));
    let analysis = texts[2].clone() + "\nmove  score  line\ng6  +1.06  g6 e3 d2\nWhite plays g6";
    assert_readings(texts.iter().chain([&analysis]).map(|text| (text, position.to_string())));
}

#[test]
fn each_board_gets_its_own_side() {
    let [white, black] = [after(MOVES), after("f5d6")];
    let layouts = [
        ("White to move\nONE\nBlack to move\nTWO", [white, black]),
        ("ONE\nWhite to move\nTWO\nBlack to move", [white, black]),
        ("ONE\n\nWhite to move\n\nTWO\n\nBlack to move", [white, black]),
        ("ONE\nWhite to move\n\nTWO", [white, black]),
        ("TWO\n\nWhite to move\nONE", [black, white]),
        ("White to move in each\n\nONE\n\nONE", [white, white]),
    ];
    for spell in [squares, diagram] {
        assert_readings(layouts.map(|(text, [first, second])| {
            let text = text.replace("ONE", spell(white).trim_end());
            (text.replace("TWO", spell(black).trim_end()), format!("{first}|{second}"))
        }));
    }
}

#[test]
fn doubt_and_contradiction_are_refused() {
    let position = after(MOVES);
    let (board, drawn) = (squares(position), diagram(position));
    let in_symbols = |cells| draw(symbols(position, cells), spaced);
    assert_faults([
        (format!("{board}\nWhite to move\n{board}"), "lines 1 and 3 could be about either"),
        (format!("{board} X\nWhite to move"), "says White to move, but it is Black's turn"),
        (format!("Black to move\n{drawn}White to move"), "both Black to move and White"),
        (format!("Over to White\n{drawn}"), "give --side"),
        (format!("Waiting for O\n{drawn}"), "give --side"),
        (format!("Last move by Black\n{drawn}"), "give --side"),
        (format!("Turn: 1\n{drawn}"), "\"Turn: 1\" beside this board"),
        (format!("{board} X {board} O"), "two on a line"),
        ("X ".repeat(80), "more than 64"),
        (format!("{board} Z"), "not a side"),
        (format!("Test: {} O", &board[1..]), "63 squares"),
        (format!("{drawn}Black 5, White 8. White to move."), "the board has Black 8, White 5"),
        (format!("O\n{drawn}X: 9"), "Black 9"),
        (format!("O\n{drawn}Empty: 50"), "50 empty squares"),
        (format!("{drawn}O = Black, X = White"), "swaps"),
        (format!("{drawn}Discs left: Black 24, White 27"), "Reversi"),
        (format!("{board}\nWhite\n{}", "01".repeat(32)), "64 bits"),
        (in_symbols(["●", "●", "*", "·"]), "same symbol"),
        (in_symbols(["X", "O", "*", "."]) + "Black to move", "marked as a legal move"),
        (in_symbols(["1", "2", "0", "0"]), "give --symbols"),
        (in_symbols(["1", "-1", "0", "0"]), "give --symbols"),
        (drawn.replacen("3 - ", "3 ", 1), "8"),
        (drawn.replacen("3 - ", "3 - - ", 1), "8"),
    ]);
}

/// The cells of a score sheet on which the moves after the first `drawn` are numbered.
pub(crate) fn numbered(moves: &str, drawn: usize, empty: &str) -> impl Fn(Square) -> String {
    let start = after(&moves[..2 * drawn]);
    move |square| match (start.disc_at(square), moves.find(&square.to_string())) {
        (Some(color), _) => if color == Color::Black { "●" } else { "○" }.to_string(),
        (None, Some(at)) => (at / 2 + 1).to_string(),
        (None, None) => empty.to_string(),
    }
}

#[test]
fn a_grid_of_move_numbers_is_a_game() {
    let whole = draw(numbered(WHOLE, 0, ""), spaced);
    let ending = format!("{};{}", after(&WHOLE[..80]), &WHOLE[80..]);
    assert_readings([
        (format!("Ada 47-17 Bo\n{whole}"), WHOLE),
        (whole.replace(['●', '○'], "."), WHOLE),
        (draw(numbered(WHOLE, 0, ""), |_, row| row.join(",")), WHOLE),
        (draw(numbered(MOVES, 0, "."), |_, row| row.join("  ")), MOVES),
        (draw(numbered(MOVES, 0, "0"), spaced), MOVES),
        ("  a b c d e f g h\n".to_string() + &draw(numbered(MOVES, 0, " "), spaced), MOVES),
        (draw(numbered(MOVES, 0, "--"), spaced), MOVES),
        (draw(numbered(MOVES, 0, ""), |at, row| format!("{at} |{}|", row.join("|"))), MOVES),
        (draw(numbered(WHOLE, 40, ""), spaced), &ending),
    ]);
    assert_faults([
        (whole.replace(" 31", " ."), "move 31 is on no square"),
        (whole.replace(" 31", " 13"), "move 13 is on both"),
    ]);
}
