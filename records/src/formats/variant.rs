//! Transcripts under any rules. Those of Reversi and Annexation have the variant's name in front.
//!
//! No board can stand in for the moves, since it does not show how many discs each side has left.
//!
//! ```
//! use outflank_engine::variant::Variant;
//! use outflank_records::{Reader, variant};
//!
//! let reader = Reader::from_text("1. D4 d5 2. E4").with(Variant::Reversi.start().into());
//! let game = reader.pick(1)?.item.content.game();
//! assert_eq!(variant::write(&game), "reversi;d4d5e4");
//! # Ok::<(), outflank_records::ReadError>(())
//! ```

use outflank_engine::variant::{Game, Move, Variant};

use crate::ParseError;
use crate::formats::transcript::{self, Spelt, Token};

impl Spelt for Move {
    const PASS: Self = Self::Pass;
    const LAST_SQUARE: &str = "j10";
}

/// Like [`transcript::parse_move`], with squares up to j10.
pub fn parse_move(text: &str) -> Result<Move, ParseError> {
    transcript::parse_spelt(text)
}

/// The moves in `text`, spelt as in a transcript, without asking whether they are legal.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, ParseError> {
    let moves = transcript::tokens_of(text).filter_map(|token| match token {
        Ok((_, Token::Move(turn))) => Some(Ok(turn)),
        other => other.err().map(Err),
    });
    moves.collect()
}

/// Like [`transcript::write`], with the name of any variant but Othello in front.
pub fn write(game: &Game) -> String {
    if let Some(game) = game.othello() {
        return transcript::write(&game);
    }
    let squares = game.moves().filter(|&turn| turn != Move::Pass).map(|turn| turn.to_string());
    format!("{};{}", game.start().variant().name(), squares.collect::<String>())
}

/// The variant that `text` starts by naming, and what follows its semicolon.
pub(crate) fn split_name(text: &str) -> Option<(Variant, &str)> {
    let (name, moves) = text.split_once(';')?;
    Some((Variant::named(name.trim()).filter(|&variant| variant != Variant::Othello)?, moves))
}

/// Plays the moves in `text`. On an error, those before it stay played.
pub(crate) fn extend(game: &mut Game, text: &str) -> Result<(), ParseError> {
    for token in transcript::tokens_of(text) {
        let turn = match token {
            Ok((_, Token::Move(Move::Pass))) if game.position().is_over() => continue,
            Ok((offset, Token::Move(turn))) => {
                game.follow(turn).map_err(|why| (offset, why.to_string()))
            }
            // A dash can only be a forced pass, which the next move brings with it.
            Ok(_) => continue,
            Err(why) => Err((why.offset(), why.to_string())),
        };
        turn.map_err(|(offset, why)| ParseError::at_any_move(game, why).after(offset))?;
    }
    Ok(())
}
