//! The console loses no work: not a file's other games, and not what is left unsaved.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::client::{Client, outflank};
use crate::console::{assert_says, console_in};

const GAMES: [&str; 3] = [
    "% The club's games\n[Black \"Ada\"]\n[White  \"Bo\"]\n\n1. F5 D6 {kept as typed} *\n\n",
    "[Black \"Cy\"]\n[White \"Di\"]\n\n1. f5 f6 2. e6 *\n\n",
    "[Black \"Ed\"]\n[White \"Flo\"]\n\n1. C4   E3 *\n",
];

fn club() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("club.pgn"), GAMES.concat()).unwrap();
    folder
}

#[track_caller]
fn assert_only_game_2_has_changed(folder: &TempDir, comment: &str) {
    let text = fs::read_to_string(folder.path().join("club.pgn")).unwrap();
    let middle = text.strip_prefix(GAMES[0]).and_then(|it| it.strip_suffix(GAMES[2])).expect(&text);
    assert!(middle.contains(comment) && middle.matches("[Black").count() == 1, "{text}");
}

#[test]
fn saving_a_loaded_game_leaves_the_others_as_they_are() {
    for load in ["load club.pgn 2", "load . 2"] {
        let folder = club();
        let script = "comment hm\nsave club.pgn\nsave! ./club.pgn\ncomment hm, no\nsave club.pgn";
        let text = console_in(&folder, &format!("{load}\n{script}\nnew\nrecover"));
        let saved = "Other games in it, which are unchanged: 2.";
        assert_says(&text, &["club.pgn has this game", saved, saved, "There is no unsaved game."]);
        assert_only_game_2_has_changed(&folder, "hm, no");
    }
}

#[test]
fn a_file_that_the_game_did_not_come_from_is_kept() {
    let folder = club();
    let text = console_in(&folder, "load club.pgn 2\nset f5f4\nsave! club.pgn");
    assert_says(&text, &["Saved club.pgn.", "club.pgn.old"]);
    assert_eq!(fs::read_to_string(folder.path().join("club.pgn.old")).unwrap(), GAMES.concat());
}

#[test]
fn variations_and_comments_come_back_after_another_game_or_a_restart() {
    let work = "two\nf5 d6\nundo\nf4\ncomment rare";
    let is_back =
        ["2 moves, 1 variation, 1 comment", "This is variation 1.", "Comment on f4: rare"];
    for way_out in ["new", "load club.pgn", "set Tiger", "save a.ggf\nnew"] {
        let text = console_in(&club(), &format!("{work}\n{way_out}\nrecover\nrecover 1"));
        assert_says(&text, &[&["Your unsaved work is kept."][..], &is_back].concat());
    }
    for way_out in ["quit", ""] {
        let folder = club();
        console_in(&folder, &format!("{work}\n{way_out}"));
        let text = console_in(&folder, "recover\nrecover 1\nsave a.sgf");
        assert_says(&text, &[&["You have unsaved work from before."][..], &is_back].concat());
        assert!(!console_in(&folder, "").contains("unsaved"));
    }
}

#[test]
fn work_outlives_a_killed_console_and_goes_back_to_its_place_in_its_file() {
    let folder = club();
    let mut command = outflank(&["play"]);
    command.current_dir(&folder).env("OUTFLANK_DATA", ".data");
    let mut client = Client::spawn(command);
    client.send("load club.pgn 2\ncomment hm\nvariations");
    client.until("There is no variation.");
    drop(client);
    console_in(&folder, "recover 1\nsave! club.pgn");
    assert_only_game_2_has_changed(&folder, "hm");
}

#[test]
fn only_games_of_plain_moves_are_ever_dropped_unasked() {
    let folder = tempdir().unwrap();
    console_in(&folder, &format!("two\ncomment first\n{}", "new\nf5\n".repeat(25)));
    let text = console_in(&folder, "recover\nrecover delete 21\nrecover 21");
    assert_says(&text, &[" 21  ", "1 comment", "Deleted the game of", "no unsaved game 21."]);
}

#[test]
fn an_unsaved_game_of_version_1_opens_and_a_damaged_file_is_named_and_left() {
    let folder = tempdir().unwrap();
    let store = folder.path().join(".data/unsaved");
    fs::create_dir_all(&store).unwrap();
    fs::write(store.join("1.json"), include_str!("../data/unsaved-1.json")).unwrap();
    fs::write(store.join("2.json"), "{").unwrap();
    let text = console_in(&folder, "recover\nrecover 1\nmoves");
    assert_says(&text, &["2.json: ", "Comment on e5: Crosswise", "reversi;d4e5"]);
    assert!(store.join("2.json").exists());
}

#[test]
fn the_person_is_told_once_if_work_cannot_be_kept() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(".data"), "not a folder").unwrap();
    let text = console_in(&folder, "comment one\ncomment two\nquit");
    assert!(
        text.matches("Cannot keep your work").count() == 1 && !text.contains("is kept"),
        "{text}"
    );
}
