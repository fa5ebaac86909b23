//! Explanations against boards worked out by eye, and against random play.

use outflank_engine::{Board, Color, Line, Move, Position, Random, Score, ScoreKind, SquareSet};
use outflank_study::Explanation;
use proptest::prelude::*;

use crate::{board_of, game_of, played_board, seeded};

fn explain(board: Board, pv: &[Move]) -> Option<Explanation> {
    let mut line = Line::new(pv[0], Score::ZERO, ScoreKind::Midgame);
    line.pv = pv.to_vec();
    Explanation::new(Position::from_board(board, Color::Black), &line)
}

fn sentences(rows: [&str; 8], line: &str) -> Vec<String> {
    let pv: Vec<Move> = line.split(' ').map(|turn| turn.parse().unwrap()).collect();
    explain(board_of(&rows.concat()), &pv)
        .unwrap()
        .sentences()
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn an_x_square_gives_away_the_corner_and_the_edge() {
    #[rustfmt::skip]
    let rows = [
        "-OO-----",
        "--OX----",
        "--X-----",
        "---O----",
        "--------",
        "--------",
        "--------",
        "--------",
    ];
    assert_eq!(
        sentences(rows, "b2 a1"),
        [
            "Plays the X-square next to the empty corner a1.",
            "Lets White take the corner a1.",
            "In 1 more turn of best play, White gains 3 stable discs and the corner a1.",
            "Leaves White 6 moves (from 4) and Black 1 (from 2).",
            "Flips 1 disc, 1 on the frontier. Frontier: Black 4, White 3.",
        ]
    );
}

#[test]
fn an_ending_has_parity_passes_and_moves_to_save() {
    #[rustfmt::skip]
    let rows = [
        "-OXXXXXX",
        "XXXXXXXX",
        "XXXXXXXX",
        "XXXXXXXX",
        "XXXXXXXX",
        "XXXXXXXX",
        "XXXXXXXX",
        "XXXXXXO-",
    ];
    let said = sentences(rows, "a1 pass h8");
    assert_eq!(said[0], "Takes the corner a1.");
    for sentence in [
        "Makes White pass, and leaves Black 1 move.",
        "Uses up a move that could have waited. Keeps h8, which only Black can play.",
        "Fills the last square of its region. Black gets the last move.",
    ] {
        assert!(said.iter().any(|said| said == sentence), "{sentence} in {said:?}");
    }
}

/// The sentences for the first line beside the second, each given with its score.
fn compared(moves: &str, lines: [(&str, i32); 2]) -> Vec<String> {
    let [own, rival] = lines.map(|(pv, discs)| {
        let pv: Vec<Move> = pv.split(' ').map(|turn| turn.parse().unwrap()).collect();
        let mut line = Line::new(pv[0], Score::from_discs(discs), ScoreKind::Midgame);
        line.pv = pv;
        line
    });
    let facts = Explanation::beside(game_of(moves).position(), &own, &rival).unwrap();
    facts.sentences().iter().map(ToString::to_string).collect()
}

#[test]
fn a_wipe_out_is_the_whole_explanation() {
    let (moves, bad, good) = ("d3c3b3d2e1d6d7", ("e3 f4", -64), ("c7", 20));
    let allows = ["Allows a wipe-out: after f4, White has no disc left."];
    assert_eq!(compared(moves, [bad, good]), allows);
    assert_eq!(compared(moves, [bad, bad]), allows);
    assert_eq!(compared(moves, [good, bad])[0], "Avoids the wipe-out that e3 allows.");

    let (moves, good, bad) = ("d3c3b3d2e1d6d7e3", ("f4", 64), ("f3", 0));
    assert!(compared(moves, [good, bad])[0].starts_with("Ends the game with a wipe-out: White"));
    assert_eq!(compared(moves, [bad, good])[0], "Misses the wipe-out that f4 brings.");
}

#[test]
fn facts_that_favour_the_worse_move_are_left_out_or_marked() {
    // c4 leaves White 2 moves and b3 leaves 6.
    let said = |c4, b3| compared("d3c3", [("b3", b3), ("c4", c4)]);
    assert_eq!(said(2, -12)[0], "Worse mobility: Black has 4 moves and White 6.");
    assert_eq!(said(-12, 2), ["No simple count shows why it is better than c4: see the line."]);
    assert_eq!(said(1, 0).len(), 2);

    let said = |g7, e3| compared("f5f6e6f4", [("g7", g7), ("e3", e3)]);
    assert_eq!(said(-20, 0)[0], "Plays the X-square next to the empty corner h8.");
    let price = "Worth the price: lets White take the corner h8.";
    assert_eq!(said(0, -20).last().unwrap(), price);
}

#[test]
fn passes_and_illegal_moves_have_no_explanation() {
    assert_eq!(explain(Board::START, &[Move::Pass]), None);
    assert_eq!(explain(Board::START, &["a1".parse().unwrap()]), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn stable_discs_are_never_flipped(seed: u64, empties in 2..40u32) {
        let mut board = played_board(seed, empties);
        let Some(first) = board.moves().into_iter().next() else { return Ok(()) };
        let stable = explain(board, &[first.into()]).unwrap().before.stable;
        let mut random = Random::new(seed);
        while !board.is_over() {
            let square = random.choose(board.moves().into_iter());
            let flips = square.map_or(SquareSet::default(), |square| board.flips(square));
            prop_assert!((flips & (stable.mover | stable.opponent)).is_empty());
            board = board.play(square.map_or(Move::Pass, Move::Place)).unwrap();
        }
    }
}
