//! A loose line of text, made ready for finding moves and boards in.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::diagram::Row;
use super::{scan, symbols};
use crate::extract::label::Label;
use crate::formats::transcript;
use crate::{Symbols, typing};

pub(super) struct LooseLine<'a> {
    /// Without colours or the escapes of a link. Names are taken from this.
    written: Cow<'a, str>,
    /// The same in [ASCII](typing::ascii).
    plain: String,
}

impl<'a> LooseLine<'a> {
    pub(super) fn new(text: &'a str, symbols: Option<Symbols>) -> Self {
        let mut written = Cow::from(text.trim_end_matches('\n'));
        if written.contains('\u{1b}') {
            written = anstream::adapter::strip_str(&written).to_string().into();
        }
        if written.contains('%') && written.contains("://") {
            let decoded = percent_encoding::percent_decode_str(&written).decode_utf8_lossy();
            written = decoded.into_owned().into();
        }
        if let Cow::Owned(translated) = symbols::translate(&written, symbols) {
            written = translated.into();
        }
        if let Some(row) = Row::redrawn(&written) {
            written = row.into();
        }
        Self { plain: typing::ascii(&written), written }
    }

    /// All of it, with any blanks at its ends.
    pub(super) fn whole(&self) -> &str {
        &self.plain
    }

    /// The text before any comment, and the comment.
    pub(super) fn split_comment(&self) -> (&str, &str) {
        let text = self.plain.trim();
        // `#3` numbers a game, but `#3.` is a move that has been commented out.
        let is_number = |rest: &str| {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            after.len() < rest.len() && !after.starts_with('.')
        };
        let opens_comment = |&(at, mark): &(usize, &str)| {
            let before = &text[..at];
            let stands_apart = before.is_empty() || before.ends_with([' ', '\t', ';']);
            match mark {
                "%" | "#" if before.is_empty() && is_first_cell(text) => false,
                "%" | "#" if is_among_moves(text, at) => false,
                "%" => stands_apart || !text[at + 1..].contains(|c: char| c.is_ascii_digit()),
                "#" => stands_apart && !is_number(&text[at + 1..]),
                _ => before.is_empty() && text.starts_with("//"),
            }
        };
        let marks = text.bytes().positions(|byte| matches!(byte, b'%' | b'#' | b'/'));
        let comment = marks.take(64).map(|at| (at, &text[at..=at])).find(opens_comment);
        let (text, comment) = text.split_at(comment.map_or(text.len(), |(at, _)| at));
        let text = text.trim_end();
        let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        (unquoted.filter(|text| !text.contains('"')).unwrap_or(text), comment)
    }

    /// The label in `text`, a part of this line, on both sides of `span`.
    pub(super) fn label_around(&self, text: &str, span: Range<usize>) -> Label {
        let mut label = Label::read(self.as_written(&text[..span.start]));
        label.merge(Label::read(self.as_written(&text[span.end..])));
        label
    }

    /// A part of this line as it was written.
    pub(super) fn as_written<'b>(&'b self, part: &'b str) -> &'b str {
        if part.is_empty() || self.written.is_ascii() {
            return part;
        }
        let start = typing::offset_in(&self.plain, part);
        let [start, end] = [start, start + part.len()].map(|at| {
            let mut visible = self.written.char_indices().filter(|it| !typing::is_invisible(it.1));
            visible.nth(self.plain[..at].chars().count()).map_or(self.written.len(), |it| it.0)
        });
        &self.written[start..end]
    }
}

/// Whether the `%` or `#` at `at` stands among moves. After a board, moves are only its answers.
fn is_among_moves(text: &str, at: usize) -> bool {
    !transcript::opens_comment(text, at) && scan::find_board(&text[..at]).is_none()
}

/// Whether `text`, which starts with `%` or `#`, is a row with a game or a board in a later cell.
fn is_first_cell(text: &str) -> bool {
    let is_item = |cell: &str| {
        let cell = cell.trim_matches([' ', '"']);
        scan::bare_moves(cell).is_some() || scan::find_board(cell).is_some()
    };
    let mut cells = text[1..].split([',', ';', '\t']);
    cells.next().is_some_and(|first| !first.starts_with(' ') && !is_item(first))
        && cells.any(is_item)
}
