//! The part of a text stream that has been read but not yet used.

use super::decoding::Decoded;
use super::{MAX_RECORD_BYTES, Place, ReadError};

/// An archive may hold all its games on one line, so a line longer than this is read in pieces.
const PIECE_BYTES: usize = 4096;
/// Enough of a line to tell its format.
const HEAD_BYTES: usize = 1024;
const BINARY: &str = "binary data, or UTF-16 with no byte-order mark: save it as UTF-8 text";

/// Decoded text in which every line ends with `\n`, the last one too. Offsets count from the
/// first byte that has not been [consumed](Self::consume).
#[derive(Default)]
pub(crate) struct Window {
    pub(super) source: Decoded,
    text: String,
    consumed: usize,
    line_number: u64,
    after_return: bool,
    in_line: bool,
}

impl Window {
    pub(super) fn new(source: Decoded) -> Self {
        Self { source, line_number: 1, ..Self::default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// Whether all that has come so far is used up, and more may be a long time coming.
    pub(super) fn is_idle(&self) -> bool {
        let line_feed = if self.after_return { "\n" } else { "" };
        self.text().is_empty()
            && self.source.may_block()
            && line_feed.starts_with(self.source.buffer())
    }

    /// The number of the line that holds `offset`.
    pub(super) fn line_number(&self, offset: usize) -> u64 {
        let breaks = self.text().bytes().take(offset).filter(|&byte| byte == b'\n');
        self.line_number + breaks.count() as u64
    }

    pub(super) fn consume(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.check_limit(bytes)?;
        self.line_number = self.line_number(bytes);
        self.consumed += bytes;
        Ok(())
    }

    /// Drops the lines of only these bytes that have already come. An archive may unpack to a
    /// billion of them.
    pub(super) fn skip_blank_lines(&mut self, bytes: &[u8]) {
        let buffer = self.source.buffer().as_bytes();
        let blanks = &buffer[..buffer.iter().take_while(|byte| bytes.contains(byte)).count()];
        let Some(last) = blanks.iter().rposition(|byte| b"\r\n".contains(byte)) else { return };
        if self.text().is_empty() {
            for &byte in &blanks[..=last] {
                self.line_number +=
                    u64::from(byte == b'\r' || (byte == b'\n' && !self.after_return));
                self.after_return = byte == b'\r';
            }
            self.source.consume(last + 1);
        }
    }

    /// Text with enough of its first line to tell the format. Like the methods below, it gives
    /// empty text only at the end of input.
    pub(super) fn head(&mut self) -> Result<&str, ReadError> {
        self.read_until(0, |text| text.ends_with('\n') || text.len() >= HEAD_BYTES)
    }

    /// Some text from `offset` on.
    pub(super) fn piece(&mut self, offset: usize) -> Result<&str, ReadError> {
        self.read_until(offset, |text| !text.is_empty())
    }

    /// One or more whole lines from `offset` on.
    pub(super) fn lines(&mut self, offset: usize) -> Result<&str, ReadError> {
        self.read_until(offset, |text| text.ends_with('\n'))
    }

    /// The text from `offset` to the end of its line.
    pub(crate) fn line(&mut self, offset: usize) -> Result<&str, ReadError> {
        Ok(self.lines(offset)?.split_inclusive('\n').next().unwrap_or_default())
    }

    fn read_until(&mut self, offset: usize, suffices: fn(&str) -> bool) -> Result<&str, ReadError> {
        while !suffices(&self.text()[offset..]) {
            self.check_limit(self.text().len())?;
            self.text.drain(..std::mem::take(&mut self.consumed));
            if !self.read_piece()? {
                break;
            }
        }
        Ok(&self.text()[offset..])
    }

    /// Adds a line, or a piece of a long one, and says whether there was any.
    fn read_piece(&mut self) -> Result<bool, ReadError> {
        let start = self.text.len();
        loop {
            let length = self.text.len() - start;
            self.check_limit(length)?;
            let buffer = self.source.fill()?;
            if std::mem::take(&mut self.after_return) && buffer.starts_with('\n') {
                self.source.consume(1);
                continue;
            }
            if buffer.is_empty() {
                self.text.extend(std::mem::take(&mut self.in_line).then_some('\n'));
                return Ok(self.text.len() > start);
            }
            let end = buffer.bytes().zip(length..).enumerate().find(|&(_, (byte, length))| {
                matches!(byte, 0 | b'\r' | b'\n')
                    || (length >= PIECE_BYTES && matches!(byte, b')' | b','))
            });
            let taken = end.map_or(buffer.len(), |(at, _)| at + 1);
            self.text += &buffer[..taken];
            self.source.consume(taken);
            match end.map(|(_, (byte, _))| byte) {
                Some(0) => return Err(ReadError::Format(BINARY)),
                Some(b'\r') => {
                    self.text.replace_range(self.text.len() - 1.., "\n");
                    self.after_return = true;
                }
                _ => {}
            }
            self.in_line = !self.text.ends_with('\n');
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    fn check_limit(&self, bytes: usize) -> Result<(), ReadError> {
        match bytes > MAX_RECORD_BYTES {
            true => Err(ReadError::TooLong(Place::Line(self.line_number))),
            false => Ok(()),
        }
    }
}
