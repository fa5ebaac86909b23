//! `loadsgf FILE [MOVE]`, which takes a game or board in any format.

use std::io::{self, Write};

use outflank_engine::{Game, TimeControl};
use outflank_player::Scoresheet;
use outflank_records::{ReadOptions, Reader};

/// The first game in the file, up to but not including the move with that number. The reader's
/// notes go to standard error, since GTP has no place for them in the reply.
pub(super) fn game(arguments: &str, options: ReadOptions) -> Result<Game, String> {
    let arguments = arguments.trim();
    let numbered = arguments.rsplit_once(char::is_whitespace);
    let numbered = numbered.and_then(|(file, number)| Some((file.trim(), number.parse().ok()?)));
    let (file, number) = numbered.unwrap_or((arguments, usize::MAX));
    let picked = Reader::open(file).and_then(|reader| reader.with(options).pick(1));
    let picked = picked.map_err(|why| format!("cannot load file: {why}"))?;
    let tree = picked.item.into_tree().map_err(|why| format!("cannot load file: {why}"))?;
    for note in picked.notes {
        writeln!(io::stderr(), "outflank: {file}: {note}").ok();
    }
    let mut sheet: Scoresheet = Scoresheet::from_tree(tree, TimeControl::default());
    sheet.seek(number.saturating_sub(1));
    Ok(sheet.game())
}
