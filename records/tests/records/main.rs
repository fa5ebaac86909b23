//! The crate through its public items.

mod binary;
mod find;
mod formats;
mod pgn;
mod quest;
mod reader;
mod round_trips;
mod rule_sets;
mod samples;
mod sgf;
mod tables;
mod trees;
mod writing;

use outflank_engine::Position;
use outflank_records::{Content, Ending, ReadError, Reader, Record, transcript};

/// Black must pass after these moves.
const BEFORE_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
/// The shortest game: Black takes all 13 discs.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn after(moves: &str) -> Position {
    transcript::parse(moves).unwrap().position()
}

/// The games of a reader that must find no fault and no bare board.
fn games(reader: Reader) -> Vec<Record> {
    let items = reader.filter(|item| !matches!(item, Err(ReadError::Skipped(..))));
    let game = |content| match content {
        Content::Game(record) => *record,
        other => panic!("not a game: {other:?}"),
    };
    items.map(|item| game(item.unwrap_or_else(|error| panic!("{error}")).content)).collect()
}

/// The one game in `text`.
fn game(text: &str) -> Record {
    let [record] = games(Reader::from_text(text)).try_into().expect(text);
    record
}

fn moves(record: &Record) -> String {
    transcript::write(&record.game)
}

fn result(record: &Record) -> Option<(f64, Ending)> {
    record.result.map(|result| (result.margin, result.ending))
}

/// Each item's place, or its error.
fn outline(reader: Reader) -> Vec<String> {
    reader
        .map(|item| item.map_or_else(|error| error.to_string(), |item| item.place.to_string()))
        .collect()
}

/// `moves` with each square put through `write`, along with `B` and `W` in turn.
fn spelt(moves: &str, write: impl Fn(char, &str) -> String) -> String {
    let sides = ['B', 'W'].into_iter().cycle();
    (0..moves.len())
        .step_by(2)
        .zip(sides)
        .map(|(at, side)| write(side, &moves[at..at + 2]))
        .collect()
}
