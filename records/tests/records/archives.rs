//! Compressed files, folders and patterns, and the encodings of what is in them.

use std::fs;
use std::io::{Cursor, Write};

use outflank_records::{ReadOptions, Reader};
use zip::write::SimpleFileOptions;

use crate::binary::{name_list, padded};
use crate::{after, games, outline, spell_all};

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

fn bzip2(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(*name, SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

fn open(bytes: Vec<u8>) -> Reader {
    Reader::new(Cursor::new(bytes)).unwrap()
}

/// Everything that is said of `bytes`, whether or not they can be opened.
fn messages(bytes: Vec<u8>) -> String {
    Reader::new(Cursor::new(bytes))
        .map_or_else(|error| error.to_string(), |it| outline(it).join("|"))
}

/// One game of 2023, between players 1 and 0.
fn wthor_year() -> Vec<u8> {
    let header = [20, 24, 1, 2, 1, 0, 0, 0, 0, 0, 0xe7, 7, 8, 0, 24, 0];
    [&header[..], &padded(&[0, 0, 1, 0, 0, 0, 40, 31, 56, 64], 68)].concat()
}

#[test]
fn packed_bytes_read_as_plain_ones_do() {
    let board = after("f5").to_string();
    let text = format!("{}\nWhite to move\n\n", &board[..64]).repeat(3000);
    let (first, second) = text.split_at(1000);
    for bytes in [
        gzip(&text),
        bzip2(&text),
        [gzip(first), gzip(second)].concat(),
        [bzip2(first), bzip2(second)].concat(),
        zip(&[("boards.txt", text.as_bytes())]),
        gzip(zip(&[("boards.bz2", &bzip2(&text))])),
    ] {
        assert!(spell_all(open(bytes)) == vec![&*board; 3000].join("|"));
    }
}

#[test]
fn a_zip_file_is_read_in_order_and_its_files_are_named() {
    let bytes = zip(&[
        ("b/games.txt", b"f5f6\n\nf5a1"),
        ("a.txt", b"f5d6"),
        ("README", b"Nothing here"),
        ("rules.pdf", b"%PDF-1.4"),
        ("__MACOSX/._a.txt", b"\0\x05\x16\x07"),
    ]);
    let files = open(bytes.clone()).flatten().map(|item| item.file.unwrap().to_string());
    assert!(files.eq(["a.txt", "b/games.txt"]));
    assert_eq!(
        outline(open(bytes)),
        [
            "README: skipped: there is no game or position in it",
            "line 1",
            "line 1",
            "b/games.txt: line 3: move 2: a1 flips no disc for White (legal: f4 d6 f6)",
            "rules.pdf: skipped: this is a document or a spreadsheet: save it as plain text or CSV",
        ]
    );
}

#[test]
fn wthor_games_take_their_names_from_their_archive_or_its_folder() {
    let (year, players) = (wthor_year(), name_list(&[b"Bo", b"Ada"], 20));
    let black = |reader| games(reader).remove(0).black.name;
    assert_eq!(black(open(zip(&[("base/WTH_2023.wtb", &year), ("wth.jou", &players)]))), "Ada");
    let inner = zip(&[("WTH_2023.wtb", &year)]);
    assert_eq!(black(open(zip(&[("2023.zip", &inner), ("WTH.JOU", &players)]))), "Ada");

    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("WTH.JOU", players), ("2023.zip", inner), ("2023.gz", gzip(&year))] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for name in ["2023.zip", "2023.gz", "*.zip", ""] {
        assert_eq!(black(Reader::open(folder.path().join(name)).unwrap()), "Ada", "{name}");
    }
}

#[test]
fn a_damaged_or_foreign_archive_is_a_fault_that_says_why() {
    let cut = |mut bytes: Vec<u8>| bytes.drain(..bytes.len() - 12).collect::<Vec<u8>>();
    let tar = [padded(b"games.txt", 257), padded(b"ustar", 255)].concat();
    for (bytes, cause) in [
        (cut(gzip("f5d6c3d3c4")), "cannot be unpacked"),
        (cut(bzip2("f5d6c3d3c4")), "cannot be unpacked"),
        (cut(zip(&[("a.txt", b"f5d6")])), "cannot be unpacked"),
        (zip(&[]), "no game or position"),
        (zip(&[("[Content_Types].xml", b"f5d6")]), "spreadsheet"),
        (gzip(tar), "tar archive"),
        (gzip(gzip(gzip(gzip(gzip("f5d6"))))), "limit of 4"),
    ] {
        let found = messages(bytes);
        assert!(found.contains(cause) && !found.contains("line 1"), "{cause}: {found}");
    }
}

#[test]
fn a_zip_file_past_the_limit_is_refused_before_it_is_unpacked() {
    let mut bytes = zip(&[("a.txt", b"f5d6")]);
    let index = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[index + 24..][..4].copy_from_slice(&(3u32 << 29).to_le_bytes());
    assert!(messages(bytes).contains("limit of 1 GiB"));
}

#[test]
fn a_folder_and_a_pattern_give_their_files_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir_all(path("more/empty")).unwrap();
    for (name, text) in
        [("b.txt", "f5f6"), ("a[1].txt", "f5d6"), ("more/c.pgn", "f5f4"), (".hidden", "d3")]
    {
        fs::write(path(name), text).unwrap();
    }
    for (name, found) in [
        ("", "f5d6|f5f6|f5f4"),
        ("*", "f5d6|f5f6|f5f4"),
        ("*.txt", "f5d6|f5f6"),
        ("**/?.pgn", "f5f4"),
        ("a[1].txt", "f5d6"),
        ("more/empty", "fault: there is no game or position in it"),
    ] {
        assert_eq!(spell_all(Reader::open(path(name)).unwrap()), found, "{name}");
    }
    assert_eq!(Reader::open(path("*.ggf")).err().unwrap().to_string(), "no file matches");
}

#[test]
fn an_encoding_that_was_guessed_is_told_and_one_that_was_given_is_obeyed() {
    let bytes = b"black,moves\nDvo\xf8\xe1k,f5\n\xc8ech,d3\n".to_vec();
    let picked = open(gzip(&bytes)).pick(2).unwrap();
    assert_eq!(
        picked.notes,
        ["not Unicode, so read as windows-1250: if names come out wrong, give --encoding"]
    );
    let pick = |bytes: &[u8], label: &str| {
        let options = ReadOptions { encoding: Some(label.parse().unwrap()), ..Default::default() };
        let picked = open(bytes.to_vec()).with(options).pick(1).unwrap();
        (picked.item.content.into_record().unwrap().black.name, picked.notes.len())
    };
    assert_eq!(pick(&zip(&[("a.csv", &bytes)]), "latin1"), ("Dvoøák".into(), 0));
    assert_eq!(pick(&bytes, "utf-8"), ("Dvo\u{fffd}\u{fffd}k".into(), 1));
    let wide: Vec<u8> = "Black: Zoé\nf5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(pick(&wide, "utf-16le"), ("Zoé".into(), 0));
}
