//! Explanations against boards worked out by eye, and against random play.

use outflank_engine::{
    Board, Color, Limits, Line, Move, Position, Random, Score, ScoreKind, SquareSet,
};
use outflank_study::Explanation;
use proptest::prelude::*;

use crate::{board_of, engine, game_of, played_board, seeded};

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
    assert_eq!(said(2, -12)[0], "b3 leaves White 6 moves; c4 leaves 2.");
    assert_eq!(compared("d3c3", [("c4 e3", 2), ("b3 d2", -12)]), ["Best play goes on e3."]);
    let unexplained = ["No simple count shows why b3 is better.", "Best play goes on e3."];
    assert_eq!(compared("d3c3", [("c4 e3", -12), ("b3", 2)]), unexplained);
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
    fn a_compared_count_is_true_and_favours_the_better_move_by_two(seed: u64, empties in 8..50u32) {
        let position = Position::from_board(played_board(seed, empties), Color::Black);
        let lines = engine().search(position.board(), &Limits::new().depth(5).top(99)).lines;
        for (better, worse) in lines.iter().take(1).flat_map(|best| lines.iter().map(move |it| (best, it))) {
            let Some(facts) = Explanation::beside(position, worse, better) else { continue };
            let rival = Explanation::beside(position, better, worse).unwrap();
            let is_pair = |text: &String| text.contains(&format!("; {}", better.first)) || text.contains(" has ") && text.contains(";");
            for text in facts.sentences().iter().map(ToString::to_string).filter(is_pair) {
                let text = text.replace(" no ", " 0 ");
                let words = text.split([' ', '.']).skip(1);
                let counts: Vec<usize> = words.filter_map(|word| word.parse().ok()).collect();
                let counts = [counts[0], counts.get(1).copied().unwrap_or(0)];
                let (is_whites, is_later) = (text.contains("White"), text.contains("after"));
                let count = |it: &Explanation| {
                    let features = if is_later { it.later } else { it.after };
                    let sides = match () {
                        _ if text.contains("frontier") => features.frontier,
                        _ if text.contains("stable") => features.stable,
                        _ => features.moves,
                    };
                    let old = if text.contains("gains") { it.before.stable.mover.len() } else { 0 };
                    (if is_whites { sides.opponent } else { sides.mover }).len() - old
                };
                prop_assert_eq!(counts, [count(&facts), count(&rival)], "{}", text);
                let [less, more] = if is_whites || text.contains("frontier") { [1, 0] } else { [0, 1] };
                prop_assert!(counts[more] >= counts[less] + 2, "{}", text);
            }
        }
    }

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
