//! WTHOR's lists of names, and WZebra's saved games.

use std::fs;
use std::io::Cursor;

use outflank_records::Reader;

use crate::{games, moves, outline};

pub(crate) fn padded(bytes: &[u8], length: usize) -> Vec<u8> {
    [bytes, &vec![0; length - bytes.len()]].concat()
}

pub(crate) fn name_list(names: &[&[u8]], width: usize) -> Vec<u8> {
    let header = padded(&[20, 24, 1, 2, 0, 0, 0, 0, names.len() as u8], 16);
    header.into_iter().chain(names.iter().flat_map(|name| padded(name, width))).collect()
}

#[test]
fn wthor_games_take_their_names_from_the_lists_beside_them() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let header = [20, 24, 1, 2, 1, 0, 0, 0, 0, 0, 0xe7, 7, 8, 0, 24, 0];
    write("games.WTB", &[&header[..], &padded(&[0, 0, 1, 0, 2, 0, 40, 31, 56, 64], 68)].concat());
    let open = || Reader::open(folder.path().join("games.WTB")).unwrap();
    assert_eq!(games(open())[0].black.name, "");

    let players = name_list(&[b"???", b"Ren\xe9e"], 20);
    write("wth.jou", &players);
    write("WTH.TRN", &name_list(&[b"\xc9t\xe9"], 26));
    let record = games(open()).remove(0);
    assert_eq!([&record.black.name, &record.white.name], ["Renée", ""]);
    assert_eq!((record.tag("Event"), record.tag("DT")), (Some("Été"), Some("2023")));

    write("wth.jou", &players[..40]);
    assert_eq!(
        outline(open()),
        ["game 1: skipped: the names in wth.jou: it is too short for the 2 it promises", "game 1"]
    );
}

#[test]
fn a_wzebra_game_is_read() {
    let file = |squares: [u8; 4]| {
        let records = squares.into_iter().flat_map(|square| padded(&[9, 9, 9, 9, square], 233));
        let bytes: Vec<u8> =
            padded(b"WZebra Revision 1.5", 1356).into_iter().chain(records).collect();
        Reader::new(Cursor::new(bytes)).unwrap()
    };
    assert_eq!(moves(&games(file([56, 64, 0, 33]))[0]), "f5d6c3");
    assert_eq!(outline(file([0; 4])), ["game 1: this WZebra file has no moves"]);
}
