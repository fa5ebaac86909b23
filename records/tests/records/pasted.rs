//! Games among other text, and the slips that must not shorten them.

use proptest::prelude::*;

use crate::{BEFORE_PASS, WHOLE, WIPE_OUT, assert_faults, assert_readings, reading, spelt};

const TIGER: &str = "f5d6c3d3c4";

#[test]
fn a_game_is_found_whatever_surrounds_it() {
    let texts = [
        "Tiger f5d6c3d3c4",
        "Long Tiger 2 f5 d6 c3 d3 c4",
        "Game #3: f5d6c3d3c4",
        "#12 f5d6c3d3c4",
        "R1 f5d6c3d3c4",
        "Board A1: f5 d6 c3 d3 c4",
        "C4,f5d6c3d3c4",
        "f5d6c3d3c4,C7",
        "17,bob1,ada_b2,f5d6c3d3c4,2024-03-04T19:02:11Z",
        "550e8400-e29b-41d4-a716-446655440000;f5d6c3d3c4",
        "f5d6,f5d6c3d3c4",
        "f5d6c3d3c4 Tiger f5d6",
        "虎定石f5d6c3d3c4",
        "【棋譜】Ｆ５Ｄ６Ｃ３Ｄ３Ｃ４",
        "f5d6c3d3c4 Ox",
        "f5 d6 c3 d3 c4 FR",
        "f5d6c3d3c4\nNotes: f5 f6 e6 is sharper",
        "f5d6c3d3c4 -- Ada",
        "f5d6c3d3c4 - Passive line",
        "f5 d6 c3 d3 c4 (3rd game) +2",
        "f5d6c3d3c4 best reply f4",
        "Win rate 55% f5d6c3d3c4",
        "I played f5 d6 c3 d3 c4 and lost.",
        "Best game ever: f5d6c3d3c4",
        "f5 -> d6 -> c3 -> d3 -> c4",
        "f5-->d6-->c3-->d3-->c4",
        "f5 => d6 ⇒ c3 > d3 » c4",
        "• F5 • D6 • C3 • D3 • C4",
        "* f5\n* d6\n* c3\n* d3\n* c4",
        "- f5\n- d6\n- c3\n- d3\n- c4",
        "> f5 d6 c3\n> d3 c4",
        "**f5d6c3d3c4**",
        "<td>f5d6c3d3c4</td>",
        "●f5 ○d6 ●c3 ○d3 ●c4",
        "黒f5 白d6 黒c3 白d3 黒c4",
        "B:f5 W:d6 B:c3 W:d3 B:c4",
        "+f5-d6+c3-d3+c4",
        "1) f5 d6\n2) c3 d3\n3) c4",
        "1. Black f5\n2. White d6\n3. Black c3\n4. White d3\n5. Black c4",
        "Move 1: Black plays f5\nMove 2: White plays d6\nMove 3: c3\nMove 4: d3\nMove 5: c4",
        "1. f5 d6\nPage 2\n2. c3 d3\n3. c4",
        "f5 d6\nc3 d3\nc4\nWhite to move",
        "Opening: f5d6\nMoves: f5d6c3d3c4",
        "Moves: f5d6c3d3c4\nOpening: f5d6c3",
        "f5d6c3d3c4\nLegal moves: b2 b3 b4 b5 f3 f4 g5 g6\nLast move: c4",
        "https://example.org/g/a3f2c1?moves=f5d6c3d3c4&ply=3#top",
        "https://example.org/?m=f5%20d6%2Cc3+d3_c4",
        "See [this](https://example.org/#f5d6c3d3c4)!",
        "{'id': 4, 'moves': ['f5', 'd6', 'c3', 'd3', 'c4']}",
        "\u{1b}[1mf5\u{1b}[0m d6 c3\u{200e} d3 c4",
        "Hi Bo,\n\nhere are the moves, as promised:\n\nf5d6c3d3c4\n\nthanks!\nSent from my phone",
        "[37, 43, 18, 19, 26]",
        "37 43 18 19 26",
        "Game 7: 37,43,18,19,26",
        "7,37 43 18 19 26,Ada",
        "tensor([37, 43, 18,\n        19, 26])",
        "[37, 43, 18, 19, 26, -100, -100]",
        "56 64 33 34 43",
    ];
    assert_readings(texts.map(|text| (text, TIGER)));
}

#[test]
fn a_lone_square_in_a_column_of_a_listing_is_not_a_game() {
    let listing =
        "   #  date  next  result  black - white\n   1  1977  f5    B+4     Inoue - Heiberg\n";
    assert_faults([(listing, "is not a game")]);
}

#[test]
fn each_game_of_a_list_stands_alone() {
    let texts = [
        "Heron f5d6\nOtter c4e3",
        "f5d6 Heron\nc4e3 Otter",
        "Heron: f5 d6\nOtter: c4 e3",
        "Heron\nf5d6\nOtter\nc4e3",
        "1. Heron\nf5d6\n2. Otter\nc4e3",
        "f5d6\nHeron\nc4e3\nOtter",
        "# One\nf5d6\n\n# Two\nc4e3",
        "Opening: f5d6\nOpening: c4e3",
        "[37, 43]\n[26, 20]",
        "37, 43, -1\n2: 26, 20, -1",
        "[[37, 43], [26, 20]]",
    ];
    assert_readings(texts.map(|text| (text, "f5d6|c4e3")));
}

#[test]
fn passes_may_be_signed_numbered_or_left_out() {
    let game = format!("{BEFORE_PASS}a1");
    let signed =
        spelt(BEFORE_PASS, |side, it| format!("{}{it}", if side == 'B' { '+' } else { '-' }));
    let numbers = spelt(BEFORE_PASS, |_, it| {
        format!("{}, ", it.parse::<outflank_engine::Square>().unwrap().index())
    });
    let texts =
        [format!("{signed}-a1: -64 10"), format!("[{numbers}64, 0]"), format!("{numbers}0")];
    assert_readings(texts.map(|text| (text, &game)));
}

#[test]
fn a_slip_names_its_move_and_never_shortens_the_game() {
    assert_faults([
        ("Ada f5d6c3a1c4 Bo", "move 4: a1"),
        ("Ada f5d6c3d9c4", "move 4:"),
        ("Ada f5d6c3dc4f4", "move 4:"),
        ("Ada f5d6c3d", "move 4:"),
        ("Ada a1d6c3d3c4", "move 1: a1"),
        ("C4,f5d6c3a1c4", "move 4: a1"),
        ("f5d6c3 xx c4", "move 4:"),
        ("f5d6 oops c3", "move 3:"),
        (r#"{"moves":"f5d6 zz c3"}"#, "move 3:"),
        ("f5d6c3 z9", "move 4:"),
        ("f5d6c3 xx c4f4", "move 4:"),
        ("f5d6с3d3", "move 3:"),
        ("f5 d6 c3 oops c4 f4", "move 4:"),
        ("f5 xx e6 f4 e3", "move 2:"),
        ("ff5 d6 c3 d3", "move 1:"),
        ("f5 d6 c3 3d", "move 4:"),
        ("f5 d6 c3 d", "move 4:"),
        ("f5 → d6 → ?? → d3", "move 3:"),
        ("f5\nd6\nxx\nd3\nc4", "move 3:"),
        ("f5\nd6\nZ9", "move 3:"),
        ("1. f5 d6\n2. oops d3", "move 3:"),
        ("1. f5 a1\n2. c3 d3\n3. c4 f4", "move 2: a1"),
        ("f5d6c3d3\na1f4f6f3e6", "move 5: a1"),
        ("f5d6c3\nBetter was d3 c4 f4", "move 4: \"Better was\""),
        ("[37, 43, 18, 0, 26]", "move 4: a1"),
        ("Game 2: 37 0 18 19 26 29 45 21 44 52", "move 2: a1"),
        ("[37, 0, 18]", "move 2: a1"),
        ("37 43 18 1x 26", "move 4:"),
        ("37 43 18 99 26", "move 4:"),
        ("[20, 19, 18]", "one game with 0 for a1 and another with 1 for a1"),
        ("f5d6c3 or f5f6e6", "two games, \"f5d6c3\" and \"f5f6e6\""),
    ]);
}

#[test]
fn text_in_a_bare_list_is_a_fault_unless_it_is_a_title() {
    assert!(reading("f5d6\nrubbish\nf5f6").starts_with("f5d6|fault: line 2: \"rubbish\""));
    assert_readings([(format!("{WIPE_OUT}\nSecond game\nf5f6"), format!("{WIPE_OUT}|f5f6"))]);
}

proptest! {
    /// A changed letter may make another legal game, but never one with fewer moves.
    #[test]
    fn no_typing_slip_shortens_a_game(
        at in 0..38usize,
        slip in "[a-z0-9]{0,2}",
        separator in prop::sample::select(vec!["", " ", ", ", " → "]),
        (before, after) in prop::sample::select(vec![("", ""), ("Long Otter ", " Ada - Bo")]),
    ) {
        let mut moves: Vec<String> = (0..20).map(|ply| WHOLE[2 * ply..][..2].to_string()).collect();
        moves[at / 2].replace_range(at % 2..=at % 2, &slip);
        // Without its letter, a move among blanks is a move number.
        prop_assume!(moves[at / 2].contains(char::is_alphabetic) && at >= 2);
        let found = reading(&format!("{before}{}{after}", moves.join(separator)));
        prop_assert!(found.starts_with("fault") || found.len() >= 40, "{}", found);
    }
}
