//! The console as an analysis board: variations, hints and a base of games.

use std::fs;

use tempfile::tempdir;

use crate::client::Client;
use crate::console::{assert_says, console, console_in, transcripts};
use crate::{EARLY_PASS, WIPE_OUT};

/// Black to move: b3 wins by 2, and b2 loses by 6.
pub const CLOSE_ENDING: &str = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X";

#[test]
fn a_different_move_starts_a_variation_and_keeps_the_game() {
    let text = console(
        "two\nf5d6c3d3\nundo 3\nf6 e6\nvariations\nleave\nredo 9\nmoves\nenter 1\nredo\nmoves\n\
         delete\nredo 9\nmoves\nvariations\nenter 1\nleave",
    );
    assert_eq!(transcripts(&text), ["f5d6c3d3", "f5f6e6", "f5d6c3d3"]);
    assert_says(
        &text,
        &[
            "f6 starts a variation",
            "*  1  from move 2: f6 e6",
            "The game has these moves here: d6 f6",
            "This is variation 1.",
            "Deleted variation 1",
            "There is no variation. ",
            "There is no variation 1.",
            "This is the main line.",
        ],
    );
}

#[test]
fn sgf_and_pgn_keep_variations_and_comments_and_the_others_say_that_they_do_not() {
    let folder = tempdir().unwrap();
    let script = "two\nf5 d6\ncomment usual [so far]\nundo\nf4\ncomment rare\u{1b}\n";
    let text = console_in(&folder, &format!("{script}save a.sgf\nsave a.pgn\nsave a.txt"));
    assert_says(&text, &["Saved a.sgf.", "Saved a.pgn.", "Saved a.txt with this line alone."]);
    assert_eq!(fs::read_to_string(folder.path().join("a.txt")).unwrap(), "f5f4\n");
    for file in ["a.sgf", "a.pgn"] {
        let text = console_in(&folder, &format!("two\nload {file}\nenter 1\npromote\nvariations"));
        assert_says(&text, &["Comment on d6: usual [so far]", "Comment on f4: rare", "2: d6"]);
        assert!(!text.contains('\u{1b}'));
    }
}

#[test]
fn several_moves_are_played_with_or_without_their_passes() {
    for moves in [format!("{EARLY_PASS} f2"), format!("{EARLY_PASS} pass F2")] {
        let text = console(&format!("two\n{moves}\nmoves"));
        assert_eq!(text.matches("passes.").count(), 2, "before f2 and after it");
        assert!(text.ends_with(&format!("\n{EARLY_PASS}f2")), "{text}");
    }
    assert_eq!(console("1. f5 d6 2. c3\n").matches("Outflank plays").count(), 1);
    assert!(console(&format!("{WIPE_OUT} a1\n")).ends_with("Illegal move: the game is over."));
}

#[test]
fn undo_counts_the_persons_moves() {
    let text = console("f5 d6 c3 d3 c4\nundo 2\nmoves\nundo 9\nredo 1\nmoves");
    assert_eq!(transcripts(&text), ["f5d6", "f5d6"]);
}

#[test]
fn solve_proves_the_result_and_draws_the_scores() {
    let text = console(&format!("solve\nset {CLOSE_ENDING}\nsolve all\n"));
    assert_says(
        &text,
        &["solve takes at most", "\n2  .  -6 O", "\n3 ", " +2 O", "Black wins by 2."],
    );
}

#[test]
fn a_hint_searches_to_its_depth_or_until_the_next_line() {
    let mut client = Client::start(&["play"]);
    client.send("hint 2 depth 3\nhint forever\nstop\nset Tiger\nmoves");
    let text = client.finish().join("\n");
    assert_says(&text, &["for Black (depth 3):", "for Black (depth ", "Opening: Tiger"]);
    assert_eq!(transcripts(&text), ["f5d6c3d3c4"]);
}

#[test]
fn games_counts_the_next_moves_in_a_file_a_folder_or_what_was_loaded() {
    let folder = tempdir().unwrap();
    let base = folder.path().join("my base");
    fs::create_dir(&base).unwrap();
    fs::write(base.join("a.txt"), "f5d6c3\n\nc4e3f6\n\nf5f6\n").unwrap();
    fs::write(base.join("b.txt"), format!("{WIPE_OUT}\n")).unwrap();
    fs::write(base.join("notes"), "Nothing to see\n").unwrap();
    let script = "two\ngames\nload my base/a.txt\ngoto 2\ngames\ngames my base\ngames none\ngames";
    let text = console_in(&folder, script);
    let counts = |label: &str| -> Vec<_> {
        let rows = text.lines().filter_map(|line| line.strip_prefix(label));
        rows.filter_map(|row| row.split_whitespace().next()).collect()
    };
    assert_eq!([counts("d6 "), counts("all ")], [["2", "3", "3"], ["3", "4", "4"]], "{text}");
    assert_says(&text, &["Name the files", "Perpendicular", "Cannot use none: "]);
}

#[test]
fn either_end_of_the_line_is_one_command_away() {
    let script =
        "two\nf5d6c3\ngoto start\nforward\nmoves\ngoto end\nback\nmoves\nundo all\nredo all\nmoves";
    assert_eq!(transcripts(&console(script)), ["f5", "f5d6", "f5d6c3"]);
}

#[test]
fn a_near_miss_is_told_what_to_type() {
    assert_says(
        &console("hlep\nvar\ntiger\nset Tigr\nhelp f5\n"),
        &["mean help?", "mean variations?", "set Tiger", "did you mean Tiger?\n", "play a move"],
    );
}

#[test]
fn spent_clocks_do_not_hurry_outflank_unless_the_game_is_timed() {
    let spent = "two\nlevel 8\ntime 100s\nset (;GM[Othello]TI[1]B[F5//5]W[D6//5];)\ngo";
    for before in ["", "clock 1:00\nclock off\n"] {
        let text = console(&format!("{before}{spent}"));
        assert!(text.contains(", depth 8, ") && !text.contains("has fallen"), "{text}");
    }
}
