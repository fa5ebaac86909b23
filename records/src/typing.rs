//! Undoes what word processors, web pages and Japanese keyboards do to moves and boards.

use unicode_width::UnicodeWidthChar;

/// Whether `c` takes no room, so that whoever pasted it cannot know that it is there.
pub(crate) fn is_invisible(c: char) -> bool {
    const DOS_END_OF_FILE: char = '\u{1a}';
    c == DOS_END_OF_FILE || c.width() == Some(0)
}

/// `text` with ASCII in place of its look-alikes. Not for names, which must stay as they are.
pub(crate) fn ascii(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let ascii = |c| match c {
        _ if is_invisible(c) => None,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '−' | '–' | '—' | '‐' => Some('-'),
        '“' | '”' => Some('"'),
        '’' => Some('\''),
        _ => Some(c),
    };
    text.chars().filter_map(ascii).collect()
}

/// `line` in [`ascii`], without its comment and any quotes around it.
pub(crate) fn plain(line: &str) -> String {
    let line = ascii(line);
    let line = line.split('%').next().and_then(|line| line.split(" #").next());
    let line = line.unwrap_or_default().trim();
    if line.starts_with("//") || line.starts_with('#') {
        return String::new();
    }
    line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line).to_string()
}
