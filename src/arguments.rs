//! Repairs to the argument list, for what people type and clap would misread.

use std::ffi::OsString;

use outflank_engine::variant::Move;

/// Makes each pasted board or list of moves one argument that does not look like an option.
///
/// Most boards start with `-`, and without quotes the shell splits off the side to move.
pub fn join_pasted_text(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut joined: Vec<OsString> = Vec::new();
    for argument in arguments {
        let text = argument.to_str().unwrap_or_default();
        match joined.last_mut() {
            Some(last) if last.to_str().is_some_and(|last| belongs_to(last, text)) => {
                last.extend([" ".into(), argument]);
            }
            _ if text.starts_with('-') && starts_like_a_board(text) => {
                joined.push(format!(" {text}").into());
            }
            _ => joined.push(argument),
        }
    }
    joined
}

fn belongs_to(last: &str, text: &str) -> bool {
    let is_move = |word: &str| word.parse::<Move>().is_ok();
    let is_side =
        ["x", "o", "b", "w", "*", "black", "white"].contains(&text.to_lowercase().as_str());
    (is_side && starts_like_a_board(last)) || (is_move(text) && last.split(' ').all(is_move))
}

fn starts_like_a_board(text: &str) -> bool {
    let symbols = text.chars().filter(|c| !c.is_whitespace()).take(8);
    symbols.filter(|c| "-._XO*BW01".contains(c.to_ascii_uppercase())).count() == 8
}
