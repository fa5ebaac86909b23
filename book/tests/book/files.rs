//! The file format: old files open, and damaged ones are refused and left alone.

use std::fs;

use outflank_book::Error;

use super::*;

/// Two blocks and a journal.
const VERSION_1: &[u8] = include_bytes!("../version-1.book");
/// Built from `f5d6c3` twice and the board after `f5d6c3d3`. Then `f5f6` was learned.
const VERSION_2: &[u8] = include_bytes!("../version-2.book");

#[test]
fn the_built_in_book_is_sound_and_small() {
    let mut book = Book::built_in();
    assert_eq!(book.check().unwrap().in_journal, 0);
    assert!(include_bytes!("../../default.book").len() <= 3_000_000);
    assert!(matches!(book.learn(&learning(&book, "f5")), Err(Error::NoFile)));
}

#[test]
fn a_book_of_version_1_opens() {
    let folder = Folder::new();
    fs::write(folder.path("a"), VERSION_1).unwrap();
    let book = folder.book("a");
    let summary = book.check().unwrap();
    assert_eq!((summary.positions, summary.in_journal, summary.depths), (146, 10, Some((2, 2))));
    assert_eq!(negamax(&book)[&Board::START.canonical().0].discs(), -15.0 / 64.0);
    assert_eq!(book.entry(board(WIPE_OUT)).unwrap().unwrap().games, 1);
}

#[test]
fn a_book_of_version_2_opens_and_knows_its_games() {
    let folder = Folder::new();
    fs::write(folder.path("a"), VERSION_2).unwrap();
    let summary = folder.book("a").check().unwrap();
    assert_eq!((summary.positions, summary.in_journal), (6, 3));
    let book = folder.built("a", &["f5d6c3", "f5f6", "f5d6c3", "f5f4"]);
    assert_eq!(["f5", "f5d6c3", "f5f6", "f5f4"].map(|it| games_at(&book, it)), [4, 2, 1, 1]);
}

#[test]
fn a_book_with_no_list_of_games_is_of_version_1() {
    let folder = Folder::new();
    let version = || fs::read(folder.path("a")).unwrap()[8];
    let book = folder.built("a", &["f5"]);
    assert_eq!(version(), 2);
    Book::merge_forgetting_games(&mut [book], folder.path("a")).unwrap();
    assert_eq!((version(), games_at(&folder.book("a"), "f5")), (1, 1));
}

#[test]
fn any_cut_or_changed_byte_is_found() {
    let check = |bytes: &[u8]| Book::from_bytes(bytes.to_vec()).and_then(|book| book.check());
    for book in [VERSION_1, VERSION_2] {
        for at in (0..book.len()).filter(|&at| at < 400 || at % 13 == 0) {
            assert!(matches!(check(&book[..at]), Err(Error::Cut { .. })), "cut at {at}");
            let mut changed = book.to_vec();
            changed[at] ^= 0x10;
            assert!(matches!(check(&changed), Err(Error::Damaged(_) | Error::NotABook)), "{at}");
        }
    }
}

#[test]
fn an_append_that_was_not_completed_is_ignored() {
    let folder = Folder::new();
    fs::write(folder.path("a"), [VERSION_1, &[7; 999]].concat()).unwrap();
    let mut book = folder.book("a");
    let before = book.check().unwrap().positions;
    book.learn(&learning(&book, WIPE_OUT)).unwrap();
    assert_eq!(folder.book("a").check().unwrap().positions, before);
    assert_eq!(folder.book("a").entry(board(WIPE_OUT)).unwrap().unwrap().games, 2);
}

#[test]
fn only_a_sound_book_is_ever_replaced() {
    let folder = Folder::new();
    let mut damaged = VERSION_1.to_vec();
    damaged[100] ^= 1;
    for bytes in [&damaged[..], &VERSION_1[..999], b"my thesis"] {
        fs::write(folder.path("a"), bytes).unwrap();
        let refusal = Book::merge(&mut [Book::built_in()], folder.path("a"));
        assert!(matches!(refusal, Err(Error::Protected(_))));
        assert_eq!(fs::read(folder.path("a")).unwrap(), bytes);
    }
}
