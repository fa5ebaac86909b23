//! The console, on a pipe.

use tempfile::TempDir;

use crate::client::{Client, game, outflank, run};
use crate::{EARLY_PASS, WIPE_OUT};

pub fn console(input: &str) -> String {
    run(&["play", "--level", "2"], input).join("\n")
}

/// Like [`console`], with the files of `folder` at hand.
pub fn console_in(folder: &TempDir, input: &str) -> String {
    let mut command = outflank(&["play", "--level", "2", "--seed", "1"]);
    command.current_dir(folder).env("OUTFLANK_DATA", ".data");
    let mut client = Client::spawn(command);
    client.send(input);
    client.finish().join("\n")
}

/// Checks that `text` has each of `messages`, in that order.
#[track_caller]
pub fn assert_says(text: &str, messages: &[&str]) {
    messages.iter().fold(text, |rest, message| {
        rest.split_once(message).unwrap_or_else(|| panic!("no {message:?} in turn in {text}")).1
    });
}

#[test]
fn a_newcomer_can_read_the_rules_and_play_level_0() {
    let output = console("rules\nlevel 0\nf5\n");
    assert!(output.contains("A move must outflank") && !output.contains("32 discs"), "{output}");
    assert!(output.contains("Outflank, level 0") && output.contains("for White ("), "{output}");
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
1  .  .  .  .  .  .  .  .    X  Black   5:00  Outflank, level 2
2  .  .  .  .  .  .  .  .    O  White   5:00  you
3  .  .  .  .  .  .  .  .    *  legal move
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
    assert!(text.contains("Black 13, White 0. Black wins by 64.\nType review"), "{text}");
    assert!(text.contains("The game is over."));
    assert!(text.ends_with(&format!("\n{before}")));
}

#[test]
fn hints_are_for_the_side_to_move() {
    let text = console(&format!("set -XO{} O\nhint all\n", "-".repeat(61)));
    assert!(text.ends_with("Scores in discs for White (exact):\n  a1     +64"), "{text}");
}

#[test]
fn mistakes_are_explained_and_change_nothing() {
    let text = console(
        "set f5\na1\npass\nlevel 61\nclock soon\nset f5f5\nd6 a1\nfly\nmoves\nquit\nhelp\n",
    );
    for message in [
        "Illegal move: a1 flips no disc for White. You can play f4 d6 f6.",
        "White has a move and cannot pass",
        "Give a number from 0 to 60",
        "Cannot set the clock: \"soon\"",
        "f5 is occupied",
        "No move was played, because of number 2 on the line. Illegal move: a1 flips no disc",
        "\"fly\" is not a move or a command",
    ] {
        assert!(text.contains(message), "{message} in {text}");
    }
    assert!(text.ends_with("\nf5"));
}

/// The lines of `text` that are transcripts.
pub fn transcripts(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with("f5") && !line.contains(' ')).collect()
}

#[test]
fn as_white_the_person_moves_second_in_every_game() {
    let text = console("white\nnew\nnew black\n");
    assert_eq!(text.matches("for Black (").count(), 2, "{text}");
    assert!(text.ends_with("Black 2, White 2. Black to move."));
}

#[test]
fn two_people_go_back_and_forth_one_move_at_a_time() {
    let text = console(
        "two\nf5\nd6\nc3\nundo\nundo\nmoves\nredo\nmoves\ngoto 4\nmoves\ngoto 2\nf6\nredo\nmoves\ngoto 9",
    );
    assert_eq!(transcripts(&text), ["f5", "f5d6", "f5d6c3", "f5f6"]);
    assert!(text.contains("There is no move to redo.") && !text.contains("Outflank plays"));
    assert!(text.ends_with("The game has only come to move 3."));
}

#[test]
fn redo_brings_back_the_answer_too() {
    let text = console("f5\nmoves\nundo\nredo\nmoves\n");
    let [played, redone] = transcripts(&text)[..] else { panic!("{text}") };
    assert_eq!((played, text.matches("Outflank plays").count()), (redone, 1));
}

#[test]
fn games_are_saved_and_loaded_and_no_file_is_replaced_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let games = "(;GM[Othello]B[f5];)\n(;GM[Othello]PB[Ada]TI[60]B[f5//10]W[f6//5];)\n";
    std::fs::write(path("two games.ggf"), games).unwrap();
    let mut command = outflank(&["play"]);
    command.current_dir(&folder);
    let mut client = Client::spawn(command);
    client.send("two\nload two games.ggf\nload 'two games.ggf' 2\nsave two games.ggf\nsave a.ggf");
    client.send("e6\nsave a.ggf\nsave a.doc\nnew\nload a.ggf\nmoves\nload a.ggf 2\nload b.ggf");
    client.send("save! two games.ggf\nsave no/a.ggf");
    let text = client.finish().join("\n");
    for message in [
        "For the next: load two games.ggf 2",
        "X  Black   0:50  Ada",
        "To replace it: save! two games.ggf",
        "End the name in .ggf",
        "Cannot load a.ggf: it has no game 2.",
        "Cannot load b.ggf: ",
        "Cannot save no/a.ggf: ",
    ] {
        assert!(text.contains(message), "{message} in {text}");
    }
    assert_eq!(transcripts(&text), ["f5f6e6"]);
    let [saved, replaced] =
        ["a.ggf", "two games.ggf"].map(|name| std::fs::read_to_string(path(name)).unwrap());
    assert!(saved.contains("PB[Ada]") && saved == replaced, "{saved}{replaced}");
    assert_eq!(std::fs::read_to_string(path("two games.ggf.old")).unwrap(), games);
}

#[test]
fn a_review_finds_the_mistake_and_explain_says_why() {
    let board = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X";
    let text = console(&format!("two\nset {board}\nexplain b2\nb2\nreview\n"));
    assert!(
        text.contains("b2 scores -6 for Black (exact), and b3 scores +2.\n  Plays the X-square")
    );
    assert!(text.contains("Decided at move 1. Black's b2 (-6) loses 8 discs: b3 (+2) is best."));
    assert!(text.contains("Discs lost by Black: 8 (opening 0, midgame 0, endgame 8)."), "{text}");
}

#[test]
fn the_board_is_coloured_unless_no_color_is_set() {
    let is_coloured = |no_color| {
        let mut command = outflank(&["play"]);
        command.envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", no_color)]);
        Client::spawn(command).finish().concat().contains('\u{1b}')
    };
    assert!(is_coloured("") && !is_coloured("1"));
}

#[test]
fn a_clock_is_confirmed_with_its_unit() {
    assert_says(
        &console("clock 30\nclock 1:00+2\nclock 2h\ntime 500ms\n"),
        &["has 30 seconds.", "1 minute, and 2 seconds more", "2 hours.", "0.5 seconds a move"],
    );
}

#[test]
fn the_clock_runs_and_a_fallen_flag_is_announced_once() {
    let mut client = Client::start(&["play"]);
    client.send("two\nclock 1ms");
    client.expect("Black's flag has fallen");
    client.send("board\nf5 d6\nboard");
    let text = client.finish().join("\n");
    assert_says(&text, &["Black   0:00", "White   0:01"]);
    assert!(!text.contains("Black's flag"), "{text}");
}

#[test]
fn every_listed_command_has_its_own_help() {
    let list = console("help\n");
    let rows = list.split("Playing\n").nth(1).unwrap().lines().skip(1);
    let words = rows.filter_map(|row| row.strip_prefix("  ")?.split([' ', ',']).next());
    let script: Vec<_> =
        words.filter(|it| !it.is_empty()).map(|it| format!("help {it}\n")).collect();
    let text = console(&(script.concat() + "undo it\nleave now\nhelp fly\n"));
    assert!(script.len() > 20 && text.matches("There is no command").count() == 1, "{text}");
    assert_says(&text, &["hint depth 20", "as in: undo 5", "For more: help leave", "\"fly\""]);
}
