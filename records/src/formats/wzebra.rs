//! The binary game files of WZebra.

use crate::formats::wthor;
use crate::{ParseError, Record};

pub(crate) const SIGNATURE: &[u8] = b"WZebra Revision 1.5";
/// Several times the size of the longest game.
pub(crate) const MAX_BYTES: u64 = 1 << 16;

const HEADER_BYTES: usize = 1356;
const MOVE_BYTES: usize = 233;
/// Where a move's record has its square, coded as in WTHOR.
const SQUARE_OFFSET: usize = 4;

pub(crate) fn parse(bytes: &[u8]) -> Result<Record, ParseError> {
    let moves = bytes.get(HEADER_BYTES..).unwrap_or_default().chunks_exact(MOVE_BYTES);
    let game = wthor::replay(moves.map(|record| record[SQUARE_OFFSET]))?;
    if game.moves().is_empty() {
        return Err(ParseError::new("this WZebra file has no moves"));
    }
    Ok(Record::new(game))
}
