//! The lines that hold no item: labels, titles, and what is left of a damaged item.

use super::TextParser;
use crate::error::{Kind, quoted};
use crate::extract::gather::Subject;
use crate::extract::label::Label;
use crate::formats::transcript;
use crate::{ParseError, Place, ReadError, typing};

/// A file with a title above every game needs no note for each.
const MAX_NOTES: usize = 3;

impl TextParser {
    pub(super) fn feed_text(&mut self, number: u64, text: &str) {
        self.close_diagram();
        if is_board_stub(text) {
            return self.open(number, Label::default(), |_| Subject::Fault(not_an_item(text)));
        }
        let is_comment = text.starts_with('{') && text.ends_with('}');
        let mut label = if is_comment { Label::of_comment(text) } else { Label::of_line(text) };
        label.has_comments |= is_comment;
        let is_understood = label.states_anything() || Label::is_empty_field(text);
        self.items.caption(label);
        // Numbers and passes are a count, a score or the like.
        if transcript::tokens(&typing::ascii(text)).all(|token| token.is_ok()) {
            return;
        }
        self.is_in_broken_game = false;
        if let Some(open) = self.open_game() {
            open.interruption.get_or_insert_with(|| quoted(text));
        }
        let (place, why) = (Place::Line(number), not_an_item(text));
        // In a bare list every line should be an item, and one that is no title is a damaged one.
        let is_stray = self.has_items && !self.has_text && !is_understood && !is_title(text);
        if is_stray {
            return self.items.remark(number, ReadError::Bad(place, why));
        }
        (self.has_text, self.text_lines) = (true, self.text_lines + 1);
        self.first_text.get_or_insert_with(|| (number, why.clone()));
        if !is_understood && self.notes < MAX_NOTES {
            self.notes += 1;
            self.items.remark(number, ReadError::Skipped(place, why));
        }
    }
}

fn not_an_item(text: &str) -> ParseError {
    ParseError::of_kind(Kind::NoItem, format!("{} is not a game or a position", quoted(text)))
}

/// Whether `text` is a few squares and a side, as is left of a board line that has lost its start.
fn is_board_stub(text: &str) -> bool {
    let mut words = text.split([' ', ';']).filter(|word| !word.is_empty());
    words
        .next()
        .is_some_and(|squares| squares.len() > 1 && squares.chars().all(|c| "XO-".contains(c)))
        && matches!((words.next(), words.next()), (Some("X" | "O"), None))
}

fn is_title(text: &str) -> bool {
    let first = text.chars().find(|c| c.is_alphanumeric());
    first.is_some_and(|first| !first.is_ascii_lowercase()) || text.contains([':', '=', ','])
}
