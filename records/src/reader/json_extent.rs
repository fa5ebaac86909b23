//! Finds the ends of a JSON object. An array is taken an object at a time, so that a long one
//! streams and one bad game does not cost the others.

use super::ReadError;
use super::window::Window;
use crate::formats::transcript;

/// Where an object opens in the first line of `text`, after any bracket or comma of an array.
pub(super) fn start(text: &str) -> Option<usize> {
    if is_list_of_games(text) {
        return Some(0);
    }
    let object = text.trim_start_matches([' ', '\t', '[', ',']);
    let start = text.len() - object.len();
    let inside = object.strip_prefix('{')?.trim_start_matches([' ', '\t']);
    // The list of moves, copied without its game, is one record.
    let is_move = ["\"m\"", "\"t\"", "\"move\""].iter().any(|key| inside.starts_with(key));
    let list = text[..start].rfind('[').filter(|_| is_move);
    inside.starts_with(['"', '\n']).then_some(list.unwrap_or(start))
}

/// Whether `text` starts an array of lists, or of transcripts or boards.
fn is_list_of_games(text: &str) -> bool {
    const SHORTEST: usize = "f5d6c3".len();
    match text.as_bytes() {
        [b'[', b'[', b'"' | b'0'..=b'9', ..] => text.lines().take(1).any(|it| it.contains(',')),
        [b'[', b'"', ..] => {
            let first = text[2..].split('"').next().unwrap_or_default();
            first.len() >= 64
                || (first.len() >= SHORTEST
                    && transcript::parse(first).is_ok_and(|it| it.moves().len() > 2))
        }
        _ => false,
    }
}

/// The length of the object or array at the start of `window`.
pub(super) fn measure(window: &mut Window) -> Result<usize, ReadError> {
    // With an object a line, each starts like the one before. That ends one that was cut short.
    let opening: String = window.text().chars().take(4).collect();
    let (mut length, mut depth) = (0, 0);
    let (mut in_string, mut is_escaped, mut at_line_start) = (false, false, false);
    loop {
        let piece = window.piece(length)?;
        let starts_anew = at_line_start && !opening.contains('\n') && piece.starts_with(&opening);
        if piece.is_empty() || starts_anew {
            return Ok(length);
        }
        for byte in piece.bytes() {
            length += 1;
            at_line_start = byte == b'\n';
            match byte {
                b'\n' if in_string => return Ok(length),
                b'\n' => break,
                _ if is_escaped => is_escaped = false,
                b'"' => in_string = !in_string,
                _ if in_string => is_escaped = byte == b'\\',
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth == 1 => return Ok(length),
                b'}' | b']' => depth -= 1,
                _ => {}
            }
        }
    }
}
