//! The other starts and rules, and the search that plays them.

mod naive;

use outflank_engine::variant::{self, Game, IllegalMove, Move, Position, Variant};
use outflank_engine::{Analysis, Color, Limits, Random, ScoreKind, Stop};

use crate::{engine, played_board};
use naive::Table;

const OLD_RULES: [Variant; 2] = [Variant::Reversi, Variant::Annexation];

fn search(position: Position, limits: Limits) -> Analysis<Move> {
    variant::search(position, &limits, &mut |_| {})
}

/// Every position of a random game, as the engine and as the reference have it. In two games of
/// three one side leaves the other as few moves as it can, which brings passes and uneven hands.
fn random_game(variant: Variant, seed: u64) -> Vec<(Position, Table)> {
    let mut random = Random::new(seed);
    let squeezer = [None, Some(Color::Black), Some(Color::White)][seed as usize % 3];
    let next = |(position, table): &(Position, Table)| {
        let mut children = table.children();
        random.shuffle(&mut children);
        let play =
            |(name, table): (String, _)| (position.play(name.parse().unwrap()).unwrap(), table);
        let squeezes = squeezer == Some(position.side_to_move());
        children
            .into_iter()
            .map(play)
            .min_by_key(|(after, _)| squeezes.then(|| after.moves().len()))
    };
    std::iter::successors(Some((variant.start(), Table::new(variant))), next).collect()
}

fn is_out_of_discs(position: Position) -> bool {
    position.discs_left(position.side_to_move()) == Some(0)
}

fn after(variant: Variant, moves: &str) -> Result<Position, IllegalMove> {
    moves
        .split(' ')
        .try_fold(variant.start(), |position, name| position.play(name.parse().unwrap()))
}

#[test]
fn handicap_corners_come_in_order_and_the_mirrored_start_has_its_own_first_moves() {
    use outflank_engine::Position;
    let black = |corners| Position::START.with_handicap(corners).map(|at| at.discs(Color::Black));
    let shown = [1, 2, 3, 4].map(|corners| format!("{:?}", black(corners).unwrap()));
    assert_eq!(shown[..3], ["{a1, e4, d5}", "{a1, e4, d5, h8}", "{a1, h1, e4, d5, h8}"]);
    assert_eq!((&shown[3][..], black(5)), ("{a1, h1, e4, d5, a8, h8}", None));
    assert_eq!(format!("{:?}", Position::MIRRORED.board().moves()), "{e3, f4, c5, d6}");
}

#[test]
fn whole_games_match_the_reference() {
    for variant in OLD_RULES {
        assert_eq!(variant.start().empties(), 64);
        assert_eq!(variant::perft(variant.start(), 7), Table::new(variant).perft(7));
        for (position, table) in (0..30).flat_map(|seed| random_game(variant, seed)) {
            let placed = position.moves().map(Move::Place);
            let moves = placed.chain(position.must_pass().then_some(Move::Pass));
            let expected = table.children().into_iter().map(|(name, _)| name);
            assert!(moves.map(|turn| turn.to_string()).eq(expected), "{position}");
            assert_eq!(position.to_string(), table.text());
            let hands = [Color::Black, Color::White].map(|color| position.discs_left(color));
            assert_eq!(hands, table.hands.map(Some));
        }
    }
}

#[test]
fn the_centre_is_filled_first_and_may_be_parallel() {
    let refusal = |variant, moves| after(variant, moves).unwrap_err().to_string();
    assert_eq!(
        refusal(Variant::Reversi, "d4 c4"),
        "c4 is outside the centre, which is filled first"
    );
    assert_eq!(refusal(Variant::Annexation, "e5 c3"), "c3 is not on the board");
    let parallel = after(Variant::Reversi, "d4 d5 e4 e5").unwrap();
    assert_eq!(format!("{:?}", parallel.moves().collect::<Vec<_>>()), "[c6, d6, e6, f6]");
}

#[test]
fn endings_are_solved_as_minimax_does_with_discs_running_out() {
    for variant in OLD_RULES {
        let mut ran_out = 0;
        for seed in 0..60 {
            let game = random_game(variant, seed);
            let Some(&(position, table)) = game.iter().find(|(at, _)| at.empties() == 7) else {
                continue;
            };
            let expected = table.children().into_iter().map(|(name, it)| (name, -it.minimax()));
            let mut expected: Vec<(String, i32)> = expected.collect();
            let all = search(position, Limits::new().top(usize::MAX));
            let found = all.lines.iter().map(|line| (line.first.to_string(), line.score.rounded()));
            let mut found: Vec<(String, i32)> = found.collect();
            assert!(found.is_sorted_by_key(|&(_, score)| -score) && all.kind == ScoreKind::Exact);
            let outcome = search(position, Limits::new().win_loss_draw()).score.rounded();
            assert_eq!(outcome.signum(), all.score.rounded().signum());
            assert_eq!(search(position, Limits::new().top(2)).score, all.score);
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{position}");

            for line in &all.lines {
                let mut end = position;
                for &turn in &line.pv {
                    ran_out += usize::from(is_out_of_discs(end));
                    end = end.play(turn).unwrap();
                }
                assert!(end.is_over());
                assert_eq!(end.final_score(position.side_to_move()), line.score.rounded());
            }
        }
        assert!(ran_out > 20, "{variant}: the supply ended only {ran_out} times");
    }
}

#[test]
fn othello_on_the_grid_agrees_with_the_engine() {
    assert_eq!(variant::perft(Variant::Othello.start(), 9), 3_005_288);
    let mut engine = engine(1);
    for seed in 0..12 {
        let board = played_board(seed, 14);
        let standard = outflank_engine::Position::from_board(board, Color::White);
        assert_eq!(Position::from(standard).othello(), Some(standard));
        assert_eq!(Position::from(standard).to_string(), standard.to_string());
        let exact = engine.search(board, &Limits::new()).score;
        assert_eq!(search(standard.into(), Limits::new()).score, exact, "{standard}");
    }
}

#[test]
fn a_search_that_is_cut_short_has_a_legal_move() {
    let stop = Stop::new();
    stop.raise();
    for (position, _) in random_game(Variant::Annexation, 1).into_iter().step_by(9) {
        for limits in [Limits::new().until(&stop), Limits::new().nodes(1).level(2, 7)] {
            let best = search(position, limits.depth(6)).best_move();
            assert!(best.map_or(position.is_over(), |turn| position.play(turn).is_ok()));
        }
    }
}

/// The wins, draws and losses at Annexation of a search of `depth`, with each colour in turn,
/// against a player who turns the most discs and breaks ties at random.
fn against_greedy(games: u64, depth: u32) -> [u64; 3] {
    let mut tally = [0; 3];
    for seed in 0..games {
        let (mut random, mut game) = (Random::new(seed), Game::new(Variant::Annexation.start()));
        let own = [Color::Black, Color::White][seed as usize % 2];
        while !game.position().is_over() {
            let position = game.position().after_forced_pass();
            let mut moves: Vec<Move> = position.moves().map(Move::Place).collect();
            random.shuffle(&mut moves);
            let haul = |turn: &Move| position.play(*turn).unwrap().count(own.other());
            let turn = match position.side_to_move() == own {
                true => search(position, Limits::new().depth(depth)).best_move(),
                false => moves.into_iter().max_by_key(haul),
            };
            game.follow(turn.unwrap()).unwrap();
        }
        tally[(1 - game.position().final_score(own).signum()) as usize] += 1;
    }
    tally
}

#[test]
fn annexation_beats_a_greedy_player() {
    let tally = against_greedy(200, 4);
    println!("wins, draws, losses: {tally:?}");
    assert!(tally[0] >= 190, "{tally:?}");
}
