//! The console, on a pipe.

use crate::client::{game, run};
use crate::{EARLY_PASS, WIPE_OUT};

fn console(input: &str) -> String {
    run(&["play", "--level", "2"], input).join("\n")
}

#[test]
fn a_move_is_answered_and_undo_takes_back_both() {
    let text = console("F5\nmoves\nundo\nundo\n");
    let reply = text.split_once("Outflank plays ").unwrap().1[..2].to_owned();
    assert!(game("f5").play(reply.parse().unwrap()).is_ok());
    assert!(text.contains(&format!("\nf5{reply}\n")), "{text}");
    assert!(text.ends_with("Black 2, White 2. Black to move.\nThere is no move to take back."));
}

#[test]
fn the_board_marks_the_last_move_and_the_legal_ones() {
    let text = console("clock 5:00+2\nset f5\n");
    let board = "
   a  b  c  d  e  f  g  h
1  .  .  .  .  .  .  .  .    X Black  5:00
2  .  .  .  .  .  .  .  .    O White  5:00
3  .  .  .  .  .  .  .  .    * legal move
4  .  .  .  O  X  *  .  .
5  .  .  .  X  X [X] .  .
6  .  .  .  *  .  *  .  .
7  .  .  .  .  .  .  .  .
8  .  .  .  .  .  .  .  .
Black 4, White 1. White to move.";
    assert!(text.ends_with(board), "{text}");
}

#[test]
fn a_pass_is_announced_and_the_person_moves_again() {
    let (before, last) = EARLY_PASS.split_at(EARLY_PASS.len() - 2);
    let text = console(&format!("set {before}\n{last}\n"));
    assert!(text.contains("Black has no move and passes.") && !text.contains("Outflank plays"));
    assert!(text.ends_with("White to move."), "{text}");
}

#[test]
fn the_end_shows_the_count_and_can_be_taken_back() {
    let (before, last) = WIPE_OUT.split_at(WIPE_OUT.len() - 2);
    let text = console(&format!("set {before}\n{last}\ngo\nundo\nmoves\n"));
    assert!(text.contains("Black 13, White 0. Black wins by 64.\nThe game is over."), "{text}");
    assert!(text.ends_with(&format!("\n{before}")));
}

#[test]
fn hints_are_for_the_side_to_move() {
    let text = console(&format!("set -XO{} O\nhint all\n", "-".repeat(61)));
    assert!(text.ends_with("Scores in discs for White (exact):\n  a1     +64"), "{text}");
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let text =
        console("set f5\na1\npass\nlevel 0\nclock soon\nset f5f5\nf5d6\nfly\nmoves\nquit\nhelp\n");
    for message in [
        "Illegal move: a1 flips no disc for White. You can play f4 d6 f6.",
        "White has a move and cannot pass",
        "Give a number from 1 to 60",
        "Cannot set the clock: \"soon\"",
        "f5 is occupied",
        "Play one move at a time",
        "\"fly\" is not a move or a command",
    ] {
        assert!(text.contains(message), "{message} in {text}");
    }
    assert!(text.ends_with("\nf5"));
}
