use std::collections::BTreeSet;

use outflank_engine::{
    Board, Color, IllegalMove, InstructionSet, Move, ParsePositionError, Position, Square,
    SquareSet, Symmetry, perft,
};
use proptest::prelude::*;

use crate::naive::Grid;
use crate::{game_of, scattered_board, seeded};

#[test]
fn perft_matches_the_published_counts_on_every_instruction_set() {
    for instructions in InstructionSet::available() {
        let counts = [9, 10, 11].map(|plies| perft(Board::START, plies, instructions));
        assert_eq!(counts, [3_005_288, 24_571_284, 212_258_800], "{instructions}");
    }
}

#[test]
fn a_refused_move_leaves_even_a_forced_pass_unplayed() {
    let mut game = game_of("d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1");
    let (before, a1) = (game.clone(), "a1".parse().unwrap());
    assert!(game.position().board().must_pass());
    assert_eq!(game.follow(Move::Place(a1)), Err(IllegalMove::Occupied(a1)));
    assert_eq!(game, before);
    assert_eq!(game.play(Move::Pass), Ok(()));
}

#[test]
fn a_bad_board_string_says_what_is_wrong() {
    let squares = &Position::START.to_string()[..64];
    let fault = |text: &str| text.parse::<Position>().unwrap_err();
    assert_eq!(fault(squares), ParsePositionError::NoSide);
    assert_eq!(fault(&format!("{squares} -")), ParsePositionError::NoSide);
    assert_eq!(fault(&format!("{squares} B")), ParsePositionError::Symbol('B'));
    assert_eq!(fault(&squares[1..]), ParsePositionError::Length(63));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_position_reads_back_in_either_case(seed: u64, side in 0..2usize) {
        let position = Position::from_board(scattered_board(seed, 20), Color::ALL[side]);
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        prop_assert_eq!(position.to_string().to_lowercase().parse(), Ok(position));
    }

    #[test]
    fn sets_of_squares_act_like_other_sets(bits: [u64; 2]) {
        let [a, b] = bits.map(SquareSet::from_bits);
        let [c, d] = [a, b].map(BTreeSet::from_iter);
        let pairs = [(a & b, &c & &d), (a | b, &c | &d), (a ^ b, &c ^ &d), (a - b, &c - &d)];
        for (ours, expected) in pairs {
            prop_assert!(ours.iter().rev().eq(expected.into_iter().rev()));
        }
    }

    #[test]
    fn moves_and_flips_match_a_ray_walk(seed: u64, empties in 0..=64usize) {
        let board = scattered_board(seed, empties);
        for square in Square::all() {
            let expected = Grid::new(board).play(square.index());
            prop_assert_eq!(board.play(square.into()).map(Grid::new), expected);
            prop_assert_eq!(board.moves().contains(square), expected.is_some());
        }
    }

    #[test]
    fn every_instruction_set_counts_the_same_tree(seed: u64, empties in 0..=60usize) {
        let board = scattered_board(seed, empties);
        let expected = Grid::new(board).perft(2);
        let deeper = perft(board, 4, InstructionSet::available()[0]);
        for instructions in InstructionSet::available() {
            prop_assert_eq!(perft(board, 2, instructions), expected);
            prop_assert_eq!(perft(board, 4, instructions), deeper);
        }
    }

    #[test]
    fn symmetries_keep_the_rules(seed: u64) {
        let board = scattered_board(seed, 30);
        for symmetry in Symmetry::ALL {
            let image = board.transformed(symmetry);
            prop_assert_eq!(image.moves(), symmetry.squares(board.moves()));
            prop_assert_eq!(image.transformed(symmetry.inverse()), board);
            prop_assert_eq!(image.canonical().0, board.canonical().0);
        }
    }
}

#[test]
fn names_are_padded_to_a_column() {
    let (f5, variant) = ("f5".parse::<Move>().unwrap(), outflank_engine::variant::Variant::Reversi);
    let row = format!("{:6}|{f5:>4}|{:5}|{variant:8}|", Color::Black, Move::Pass);
    assert_eq!(row, "Black |  f5|pass |Reversi |");
}
