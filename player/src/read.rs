//! Reading what a person types where a game or a position is wanted.

use outflank_book::{Opening, UnknownOpening};
use outflank_engine::variant::{Position, Variant};
use outflank_records::{Content, Picked, ReadError, ReadOptions, Reader};

/// A reader of `text`, which may also be `start` or begin with the name of an opening.
pub fn text(text: &str, options: ReadOptions) -> Result<Reader, UnknownOpening> {
    let reader = Reader::from_text(match options.start.variant() {
        _ if !text.eq_ignore_ascii_case("start") => Opening::spell_out(text)?.into_owned(),
        Variant::Othello => options.start.to_string(),
        variant => format!("{};", variant.name()),
    });
    Ok(reader.with(options))
}

/// The one game or position in some [`text`], or why there is not just one.
pub fn one(text: &str, options: ReadOptions) -> Result<Picked, String> {
    only_item(self::text(text, options).map_err(|unknown| unknown.to_string())?, options.start)
}

/// The one game or position that `reader` finds under the rules of `start`, or why there is not
/// just one.
pub fn only_item(reader: Reader, start: Position) -> Result<Picked, String> {
    let (mut found, mut notes) = (None, Vec::new());
    for item in reader {
        match item {
            Ok(_) if found.is_some() => return Err("there is more than one position in it".into()),
            Ok(item) => found = Some(item),
            Err(ReadError::Bad(_, why)) => return Err(why.to_string()),
            Err(ReadError::Skipped(_, why)) => notes.push(why.to_string()),
            Err(ReadError::Empty) => {}
            Err(error) => return Err(error.to_string()),
        }
    }
    let item = found.ok_or_else(|| notes.pop().unwrap_or_else(|| ReadError::Empty.to_string()))?;
    check_rules(&item.content, start)?;
    notes.extend(item.content.note().map(String::from));
    Ok(Picked { item, notes, has_more: false })
}

/// Refuses Othello where another variant was asked for: its scores would answer another question.
pub fn check_rules(content: &Content, start: Position) -> Result<(), String> {
    let wanted = start.variant();
    if wanted == Variant::Othello {
        return Ok(());
    }
    match content.game() {
        game if game.start().variant() == wanted => Ok(()),
        game if game.start().variant() == Variant::Othello && game.moves().len() == 0 => {
            Err(format!(
                "a board does not show the discs that each side has left in {wanted}: give the moves"
            ))
        }
        game => Err(format!("this is a game of {}, not {wanted}", game.start().variant())),
    }
}
