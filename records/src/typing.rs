//! Undoes what word processors, web pages and Japanese keyboards do to moves and boards.

use unicode_width::UnicodeWidthChar;

const DOS_END_OF_FILE: char = '\u{1a}';

/// Whether `c` takes no room, so that whoever pasted it cannot know that it is there.
pub(crate) fn is_invisible(c: char) -> bool {
    c == DOS_END_OF_FILE || c.width() == Some(0)
}

/// `text` with ASCII in place of its look-alikes. Not for names, which must stay as they are.
pub(crate) fn ascii(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let ascii = |c| match c {
        _ if is_invisible(c) => None,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '−' | '–' | '—' | '‐' => Some('-'),
        '\u{a0}' | '\u{3000}' => Some(' '),
        '“' | '”' => Some('"'),
        '’' => Some('\''),
        _ => Some(c),
    };
    if text.is_ascii() && !text.contains(DOS_END_OF_FILE) {
        return text.into();
    }
    text.chars().filter_map(ascii).collect()
}

/// Whether `c` is of a script that puts no blanks between words.
pub(crate) fn is_ideograph(c: char) -> bool {
    c >= '\u{2e80}'
}

/// Where `part`, which must be a slice of `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
