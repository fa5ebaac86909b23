//! `loadsgf FILE [MOVE]`, which takes a game or board in any format.

use std::path::Path;

use outflank_engine::Game;
use outflank_records::{ReadError, Reader};

/// The first game in the file, up to but not including the move with that number.
pub(super) fn game(arguments: &str) -> Result<Game, String> {
    let arguments = arguments.trim();
    let numbered = arguments.rsplit_once(char::is_whitespace);
    let numbered = numbered.and_then(|(file, number)| Some((file.trim(), number.parse().ok()?)));
    let (file, number) = numbered.unwrap_or((arguments, usize::MAX));
    let mut game = read(Path::new(file)).map_err(|why| format!("cannot load file: {why}"))?;
    while game.moves().len() >= number && game.undo().is_some() {}
    Ok(game)
}

fn read(file: &Path) -> Result<Game, ReadError> {
    let item = Reader::open(file)?.find(|item| !matches!(item, Err(ReadError::Skipped(..))));
    let item = item.ok_or(ReadError::Empty)??;
    let record = item.content.into_record().map_err(|why| ReadError::Bad(item.place, why))?;
    Ok(record.game)
}
