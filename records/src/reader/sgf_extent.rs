//! Finds the ends of a record that opens with `(;`, and tells GGF from SGF.
//!
//! A record that was cut short must not swallow the next, so the start of another also ends it.

use super::ReadError;
use super::window::Window;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Ggf,
    Sgf,
}

/// Where a record opens in the first line of `text`, after any label or archive's count.
pub(super) fn start(text: &str) -> Option<usize> {
    // Every line is asked, and one character is much quicker to find than any of four.
    text.find('(')?;
    let (before_value, rest) = text.split_at(text.find(['[', '%', '#', '\n'])?);
    let (label, root) = before_value.rsplit_once('(')?;
    let key = root.trim_matches(|c: char| c == ';' || c.is_whitespace());
    let opens = match rest.starts_with('[') {
        true => root.contains(';') && key.chars().all(|c| c.is_ascii_alphanumeric()),
        false => rest.starts_with('\n') && key.is_empty() && label.trim().is_empty(),
    };
    (opens && !label.trim_start().starts_with("//")).then_some(label.len())
}

/// The dialect and length of the record at the start of `window`.
pub(super) fn measure(window: &mut Window) -> Result<(Dialect, usize), ReadError> {
    let mut scan = Scan::default();
    let length = loop {
        let piece = window.piece(scan.offset)?.as_bytes();
        if piece.is_empty() {
            break scan.offset;
        }
        if let Some(end) = (0..piece.len()).find_map(|at| scan.step(&piece[at..])) {
            break end;
        }
    };
    Ok((scan.dialect.unwrap_or(Dialect::Ggf), length))
}

#[derive(Default)]
struct Scan {
    offset: usize,
    dialect: Option<Dialect>,
    depth: usize,
    last_opening: usize,
    key: Vec<u8>,
    nodes: usize,
    at_line_start: bool,
    in_value: bool,
    is_escaped: bool,
}

impl Scan {
    /// Takes the first byte of `rest`, and gives the record's length once that is known.
    fn step(&mut self, rest: &[u8]) -> Option<usize> {
        let (byte, at) = (rest[0], self.offset);
        let at_line_start = std::mem::replace(&mut self.at_line_start, byte == b'\n');
        if at_line_start && self.is_foreign(rest) {
            return Some(at);
        }
        self.offset += 1;
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' if self.in_value => self.is_escaped = self.dialect != Some(Dialect::Ggf),
            _ if self.in_value => self.in_value = byte != b']',
            b'[' if self.depth > 1 && matches!(&self.key[..], b"GM" | b"FF") => {
                return Some(self.last_opening);
            }
            b'[' => self.open_value(&rest[1..]),
            b'(' if self.depth > 0 && self.dialect == Some(Dialect::Ggf) => return Some(at),
            b'(' if self.depth > 0 && self.dialect.is_none() && at_line_start => return Some(at),
            b'(' => (self.depth, self.last_opening) = (self.depth + 1, at),
            b')' if self.depth == 1 => return Some(self.offset),
            b')' => self.depth -= 1,
            b';' => self.nodes += 1,
            _ if byte.is_ascii_alphabetic() => self.key.push(byte.to_ascii_uppercase()),
            _ => {}
        }
        None
    }

    /// `GM` decides the dialect. Without it, anything that only one of the two has will do.
    fn open_value(&mut self, value: &[u8]) {
        let is_number = value.trim_ascii_start().first().is_some_and(u8::is_ascii_digit);
        self.dialect = match &self.key[..] {
            b"GM" => Some(if is_number { Dialect::Sgf } else { Dialect::Ggf }),
            b"BO" | b"TY" => self.dialect.or(Some(Dialect::Ggf)),
            b"FF" | b"SZ" | b"CA" | b"AB" | b"AW" => self.dialect.or(Some(Dialect::Sgf)),
            _ => self.dialect.or((self.nodes > 1).then_some(Dialect::Sgf)),
        };
        self.key.clear();
        self.in_value = true;
    }

    /// Whether the line that `rest` starts with can be no part of this record.
    fn is_foreign(&self, rest: &[u8]) -> bool {
        let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii();
        let count = line.iter().take_while(|&&byte| byte == b' ' || byte.is_ascii_digit()).count();
        let opens_game = [b"(;GM[", b"(;FF["].iter().any(|root| line[count..].starts_with(*root));
        // A game quoted in an SGF comment has its brackets escaped.
        let is_quoted = || line.iter().find(|byte| b"\\]".contains(byte)) == Some(&b'\\');
        let is_plain_text = line.len() > 3 && !line.iter().any(|byte| b"[();".contains(byte));
        (opens_game && !is_quoted()) || (is_plain_text && !self.in_value)
    }
}
