//! `loadsgf FILE [MOVE]`, which takes a game or board in any format.

use outflank_engine::{Game, TimeControl};
use outflank_player::Scoresheet;
use outflank_records::Reader;

/// The first game in the file, up to but not including the move with that number.
pub(super) fn game(arguments: &str) -> Result<Game, String> {
    let arguments = arguments.trim();
    let numbered = arguments.rsplit_once(char::is_whitespace);
    let numbered = numbered.and_then(|(file, number)| Some((file.trim(), number.parse().ok()?)));
    let (file, number) = numbered.unwrap_or((arguments, usize::MAX));
    let read = Reader::open(file).and_then(|it| Scoresheet::read(it, TimeControl::default()));
    let mut sheet = read.map_err(|why| format!("cannot load file: {why}"))?;
    sheet.seek(number.saturating_sub(1));
    Ok(sheet.game())
}
