//! Egaroucid's saved game: JSON with a record under each number of discs.
//!
//! ```text
//! {"4":{"board_player":34628173824,"board_opponent":68853694464,"player":0,"policy":-1},
//!  "5":{"board_player":68719476736,"board_opponent":34829500416,"player":1,"policy":26}}
//! ```
//!
//! `policy` is the move that led to the board. It and the bits count from h8, so a1 is 63. It is
//! -1 at the start and on a board that was edited, which is then where the game starts.

use outflank_engine::{Color, Game, Position, Square, SquareSet};
use serde_json::Value;

use crate::{ParseError, Record};

/// The game in `json`, if that is of this form.
pub(crate) fn parse(json: &Value) -> Option<Result<Record, ParseError>> {
    let records = json.as_object()?.iter().filter(|(_, it)| !it["board_player"].is_null());
    let mut records: Vec<(u8, &Value)> =
        records.filter_map(|(discs, record)| Some((discs.parse().ok()?, record))).collect();
    records.sort_by_key(|&(discs, _)| discs);
    let start = records.iter().rposition(|(_, record)| record["policy"] == -1).unwrap_or(0);
    let ((_, first), later) = records[start..].split_first()?;
    Some(game(first, later).map(Record::new))
}

fn game(first: &Value, later: &[(u8, &Value)]) -> Result<Game, ParseError> {
    let start = position(first).ok_or_else(|| ParseError::new("the first board is damaged"))?;
    let mut game = Game::from_position(start);
    for (discs, record) in later {
        let square =
            bits(&record["policy"]).and_then(|it| Square::new(63u64.checked_sub(it)? as _));
        let square = square.ok_or_else(|| ParseError::at_move(&game, "its policy is no square"))?;
        let before = game.clone();
        game.follow(square.into()).map_err(|why| ParseError::at_move(&before, why))?;
        let colors = |position: Position| [Color::Black, Color::White].map(|it| position.discs(it));
        // Once nobody can move, either side may be called the player.
        let is_saved = |mut saved: [SquareSet; 2]| {
            let is_same = saved == colors(game.position());
            saved.reverse();
            is_same || (game.position().board().is_over() && saved == colors(game.position()))
        };
        if !position(record).map(colors).is_some_and(is_saved) {
            let why = format!("{square} does not lead to the board saved for {discs} discs");
            return Err(ParseError::at_move(&before, why));
        }
    }
    Ok(game)
}

fn position(record: &Value) -> Option<Position> {
    let discs = |key| bits(&record[key]).map(|bits| SquareSet::from_bits(bits.reverse_bits()));
    let (mover, opponent) = (discs("board_player")?, discs("board_opponent")?);
    match record["player"].as_i64()? {
        0 => Position::new(mover, opponent, Color::Black),
        _ => Position::new(opponent, mover, Color::White),
    }
}

/// JSON libraries without unsigned 64-bit numbers write them signed, or as strings.
fn bits(value: &Value) -> Option<u64> {
    value
        .as_u64()
        .or(value.as_i64().map(i64::cast_unsigned))
        .or_else(|| value.as_str()?.parse().ok())
}
