//! The crate through its public items.

mod archives;
mod binary;
mod boards;
mod fields;
mod find;
mod formats;
mod labels;
mod pasted;
mod pgn;
mod quest;
mod reader;
mod round_trips;
mod rule_sets;
mod samples;
mod sgf;
mod sides;
mod tables;
mod tokens;
mod trees;
mod writing;

use outflank_engine::Position;
use outflank_records::{Content, Ending, Item, ReadError, Reader, Record, transcript, variant};

/// Black must pass after these moves.
const BEFORE_PASS: &str = "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";
/// The shortest game: Black takes all 13 discs.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

/// A whole game, which Black wins 47-17.
const WHOLE: &str = "f5d6c3d3c4f4f6f3e6e7d7g6f8c5c6f7d2b3b4c2e3e2a3b5a4f2c1b6c7a5a6d8e8g8d1e1f1c8b7b1a1a2g1a8b8a7h8g2g4h4h7h6g7g3b2g5h5h1h2h3";

/// Each game in `text` as a transcript, each board as a string and each fault, with `|` between.
fn reading(text: &str) -> String {
    spell_all(Reader::from_text(text))
}

/// [`reading`] for any reader.
fn spell_all(reader: Reader) -> String {
    let items = reader.filter(|item| !matches!(item, Err(ReadError::Skipped(..))));
    let spell = |item: Result<Item, ReadError>| match item.map(|item| item.content) {
        Ok(Content::Problem(problem)) => problem.position.to_string(),
        Ok(content) => variant::write(&content.game()),
        Err(error) => format!("fault: {error}"),
    };
    items.map(spell).collect::<Vec<_>>().join("|")
}

/// Checks that each text has its [`reading`], and reports all that do not.
fn assert_readings<T: AsRef<str>, U: AsRef<str>>(cases: impl IntoIterator<Item = (T, U)>) {
    assert_each(cases, |found, expected| found == expected);
}

/// Checks that each text gives nothing but faults, one of which has these words.
fn assert_faults<T: AsRef<str>>(cases: impl IntoIterator<Item = (T, &'static str)>) {
    assert_each(cases, |found, words| {
        found.contains(words) && found.split('|').all(|item| item.starts_with("fault: "))
    });
}

fn assert_each<T: AsRef<str>, U: AsRef<str>>(
    cases: impl IntoIterator<Item = (T, U)>,
    agrees: fn(&str, &str) -> bool,
) {
    let miss = |(text, expected): (T, U)| {
        let (text, expected, found) = (text.as_ref(), expected.as_ref(), reading(text.as_ref()));
        (!agrees(&found, expected))
            .then(|| format!("\n{text}\n  gives {found}\n  not   {expected}"))
    };
    let misses: String = cases.into_iter().filter_map(miss).collect();
    assert!(misses.is_empty(), "{misses}");
}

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
