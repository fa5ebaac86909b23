//! One game of a file is saved, and the rest of its bytes stay.

use std::fs;

use outflank_records::{Format, Reader, Record, SavedGame, save_game, transcript};
use tempfile::tempdir;

fn written(format: Format, moves: &str, black: &str) -> String {
    let mut record = Record::new(transcript::parse(moves).unwrap());
    record.black.name = black.into();
    format.write(&record)
}

/// The file after `text` is saved in place of its game at `index`.
fn edited(file: &[u8], index: usize, text: &str) -> (Vec<u8>, SavedGame) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games");
    fs::write(&path, file).unwrap();
    let was = Reader::open(&path).unwrap().flatten().nth(index).unwrap();
    let saved = save_game(&path, text, Some(&was)).unwrap();
    if let Some(kept) = &saved.kept {
        assert_eq!(fs::read(&kept.old).unwrap(), file);
    }
    (fs::read(&path).unwrap(), saved)
}

#[test]
fn only_that_game_changes_in_any_format_and_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for format in [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
        let game = |moves: &str| written(format, moves, "Frédéric Müller");
        for (index, encode) in itertools::iproduct!(0..3, encodings) {
            let mut games = ["f5d6"; 3].map(game);
            let old = encode(&games.join("\n# Next round\n"));
            games[index] = game("f5d6c3");
            let (new, saved) = edited(&old, index, &games[index]);
            assert_eq!(new, encode(&games.join("\n# Next round\n")), "{format:?} {index}");
            assert_eq!((saved.others, saved.kept), (2, None), "{format:?} {index}");
        }
    }
}

#[test]
fn games_may_share_a_line() {
    let game = |moves| written(Format::Ggf, moves, "a (b)").trim_end().to_owned();
    let old = ["f5", "d3", "c4"].map(game).concat();
    let (new, _) = edited(old.as_bytes(), 1, &game("d3c5"));
    assert_eq!(new, ["f5", "d3c5", "c4"].map(game).concat().as_bytes());
}

#[test]
fn a_broken_game_beside_it_stays() {
    let [game, longer] = ["f5", "f5d6"].map(|moves| written(Format::Pgn, moves, "Ada"));
    let broken = "\n[Event \"Cup\"]\n\n1. f5 a1 *\n";
    let (new, _) = edited((game + broken).as_bytes(), 0, &longer);
    assert_eq!(new, (longer + broken).as_bytes());
}

#[test]
fn a_comment_may_hold_what_looks_like_the_next_game() {
    let [other, longer] = ["d3", "f5d6c3"].map(|moves| written(Format::Pgn, moves, "Ada"));
    let game = "[Black \"Ada\"]\n\n1. f5 {see\n[Event \"Cup\"] and\n# 4} d6 *\n";
    let (new, _) = edited(format!("{game}\n{other}").as_bytes(), 0, &longer);
    assert_eq!(new, format!("{}\n\n{other}", longer.trim_end()).as_bytes());
}

#[test]
fn the_old_file_is_kept_if_the_game_loses_anything() {
    for old in ["f5d6c3\nf5f6\n", "f5d6 # well played\nf5f6\n"] {
        let (new, saved) = edited(old.as_bytes(), 0, "f5d6\n");
        assert_eq!(new, b"f5d6\nf5f6\n");
        assert!(saved.kept.is_some());
    }
}

#[test]
fn a_game_is_followed_through_other_changes_to_its_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("games.txt");
    let saved = save_game(&path, "f5\n", None).unwrap();
    fs::write(&path, "d3\nf5\n").unwrap();
    let saved = save_game(&path, "f5d6\n", Some(&saved.item)).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "d3\nf5d6\n");

    fs::write(&path, "c4").unwrap();
    save_game(&path, "f5d6c3\n", Some(&saved.item)).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "c4\n\nf5d6c3\n");
    assert!(save_game(&path, "e6\n", None).unwrap().kept.is_some());
}
