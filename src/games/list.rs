//! `games --list`.

use outflank_book::opening_name;
use outflank_engine::{Move, Score};
use outflank_records::find::{self, Target};
use outflank_records::{Record, transcript};
use outflank_study::json::score;
use serde_json::{Value, json};

/// Names come last: some scripts are wider than their count of letters, and would bend columns.
pub const HEADING: &str =
    "      #  date        next  result  opening                black – white, event\n";

pub fn row(index: u64, record: &Record, target: &Target) -> String {
    let date = find::date(record).unwrap_or_default();
    let next = next(record, target).map_or("-".to_string(), |turn| turn.to_string());
    let result = record.outcome().map_or("-".to_string(), |outcome| match outcome.margin {
        0.0 => "draw".to_string(),
        margin @ 0.0.. => format!("B+{margin}"),
        margin => format!("W+{}", -margin),
    });
    let opening = opening_name(&record.game).unwrap_or_default();
    let [black, white] = [&record.black.name, &record.white.name]
        .map(|name| if name.is_empty() { "?" } else { name });
    let event = find::event(record).map(|event| format!(", {event}")).unwrap_or_default();
    let row = format!(
        "{index:7}  {date:10}  {next:4}  {result:6}  {opening:21}  {black} – {white}{event}"
    );
    row.replace(char::is_control, " ") + "\n"
}

pub fn json(index: u64, record: &Record, target: &Target) -> Value {
    json!({
        "index": index,
        "black": record.black.name,
        "white": record.white.name,
        "event": find::event(record),
        "date": find::date(record),
        "year": find::year(record),
        "opening": opening_name(&record.game),
        "result": record.outcome().map(|outcome| score(Score::from_f64(outcome.margin))),
        "next": next(record, target).map(|turn| turn.to_string()),
        "transcript": transcript::write(&record.game),
    })
}

fn next(record: &Record, target: &Target) -> Option<Move> {
    target.find(&record.game)?.next
}
