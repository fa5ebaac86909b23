//! What the fuzz targets check: no panic, and whatever is read can be written and read back.

use std::io::Cursor;

use outflank_engine::Color;
use outflank_records::{
    Content, Format, ReadOptions, Reader, Record, board, ggf, time, transcript,
};

/// Reads `bytes` after a `start` that leads the reader to one format's parser.
pub fn read(start: &[u8], bytes: &[u8]) {
    let Ok(reader) = Reader::new(Cursor::new([start, bytes].concat())) else { return };
    // A few packed bytes may hold a million games.
    for item in reader.with(options(bytes.len())).take(1000).flatten() {
        for &format in Format::ALL {
            let Ok(text) = format.write_content(&item.content) else { continue };
            let copies: Vec<_> = Reader::from_text(&text).collect();
            let [Ok(copy)] = &copies[..] else { panic!("{text}{copies:?}") };
            let boards = [copy, &item].map(|item| item.position().after_forced_pass());
            assert_eq!(boards[0], boards[1], "{text}");
            if let (Content::Game(copy), Content::Game(record)) = (&copy.content, &item.content)
                && format != Format::Transcript
            {
                assert_eq!((&copy.game, names(copy)), (&record.game, names(record)), "{text}");
            }
        }
    }
}

/// The usual options for half of all `choice`s, and others for the rest.
fn options(choice: usize) -> ReadOptions {
    let usual = ReadOptions::default();
    match choice % 8 {
        0 => ReadOptions { side: Some(Color::White), ..usual },
        1 => ReadOptions { symbols: "0,1,-1".parse().ok(), ..usual },
        2 => ReadOptions { symbols: "·,O,X".parse().ok(), ..usual },
        3 => ReadOptions { encoding: "shift_jis".parse().ok(), ..usual },
        _ => usual,
    }
}

/// Reads `bytes` as the rest of a zip, a gzip and a bzip2 file.
pub fn read_packed(bytes: &[u8]) {
    [&b"PK\x03\x04"[..], b"\x1f\x8b\x08\0", b"BZh1"].iter().for_each(|start| read(start, bytes));
}

/// Reads `bytes` where a label, a row of a diagram, a cell and a field would stand, which chance
/// alone would seldom get to.
pub fn read_pasted(bytes: &[u8]) {
    const FRAMES: [&str; 8] = [
        "@ f5d6c3d3c4 @",
        "@\ne6f4e3f6g5d6e7f5c5\n@\n1. f5 d6\n@\n2. c3",
        "@---------------------------OX------XO---------------------------@\n@",
        "  a b c d e f g h\n1 . . . . . . . .\n2 . . . . . . . .\n3 @\n4 . . . O X . . .  @\n\
         5 . . . X O . . .\n6 . . . . . . . .\n7 . . . . . . . .\n8 . . . . . . . .\n@",
        r#"{"board":"---------------------------OX------XO---------------------------",@}"#,
        "[37, 43, 18,\n@",
        "Black,@,Moves\nAda,@,f5,d6",
        r#"{"4":{"board_player":34628173824,"board_opponent":68853694464,"player":0},"5":{@}}"#,
    ];
    let text = String::from_utf8_lossy(bytes);
    FRAMES.iter().for_each(|frame| read(b"", frame.replace('@', &text).as_bytes()));
}

/// PGN writes `?` for no name.
fn names(record: &Record) -> [&str; 2] {
    [&record.black.name, &record.white.name].map(|name| if name == "?" { "" } else { name })
}

/// Reads `bytes` as the rest of a WTHOR file, and as the moves in a WZebra file.
pub fn read_binary(bytes: &[u8]) {
    read(&[20, 24, 1, 1], bytes);
    let mut header = b"WZebra Revision 1.5".to_vec();
    header.resize(1356, 0);
    read(&header, &bytes.iter().take(64).flat_map(|&byte| [byte; 233]).collect::<Vec<_>>());
}

/// Gives `bytes` to each public parser of a single value.
pub fn parse_values(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(position) = board::parse(&text) {
        assert_eq!(board::parse(&position.to_string()), Ok(position));
    }
    if let Ok(record) = ggf::parse(&text) {
        assert_eq!(ggf::parse(&ggf::write(&record)).map(|copy| copy.game), Ok(record.game));
    }
    _ = (transcript::parse(&text), ggf::parse_move(&text), time::parse_clock(&text));
}
