//! The part of a text stream that has been read but not yet used.

use std::io::{self, BufRead, BufReader};

use super::encoding::{self, Decoder};
use super::{MAX_RECORD_BYTES, Place, ReadError, Source};

/// An archive may hold all its games on one line, so a line longer than this is read in pieces.
const PIECE_BYTES: usize = 4096;
/// Enough of a line to tell its format.
const HEAD_BYTES: usize = 1024;

/// Decoded text in which every line ends with `\n`, the last one too. Offsets count from the
/// first byte that has not been [consumed](Self::consume).
pub(super) struct Window {
    source: BufReader<Source>,
    decoder: Decoder,
    text: String,
    consumed: usize,
    line_number: u64,
    after_return: bool,
    in_line: bool,
}

impl Window {
    /// The text of `source`, whose first bytes are `start`.
    pub(super) fn new(start: &[u8], source: Source) -> Self {
        Self {
            source: BufReader::new(encoding::without_utf16(start, source)),
            decoder: Decoder::default(),
            text: String::new(),
            consumed: 0,
            line_number: 1,
            after_return: false,
            in_line: false,
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text[self.consumed..]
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
    pub(super) fn line(&mut self, offset: usize) -> Result<&str, ReadError> {
        Ok(self.lines(offset)?.split_inclusive('\n').next().unwrap_or_default())
    }

    fn read_until(&mut self, offset: usize, suffices: fn(&str) -> bool) -> Result<&str, ReadError> {
        while !suffices(&self.text()[offset..]) {
            self.check_limit(self.text().len())?;
            let bytes = self.read_piece()?;
            if bytes.is_empty() {
                break;
            }
            self.text.drain(..std::mem::take(&mut self.consumed));
            let piece = self.decoder.decode(&bytes);
            // Files joined end to end have a byte-order mark each.
            self.text += if self.in_line { &piece } else { piece.trim_start_matches('\u{feff}') };
            self.in_line = !piece.ends_with('\n');
        }
        Ok(&self.text()[offset..])
    }

    fn read_piece(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut piece = Vec::new();
        loop {
            self.check_limit(piece.len())?;
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            if buffer.is_empty() {
                piece.extend((self.in_line || !piece.is_empty()).then_some(b'\n'));
                return Ok(piece);
            }
            // In no encoding are these bytes part of a longer character.
            let end = buffer.iter().zip(piece.len()..).position(|(byte, length)| {
                matches!(byte, 0 | b'\r' | b'\n')
                    || (length >= PIECE_BYTES && matches!(byte, b')' | b','))
            });
            let taken = end.map_or(buffer.len(), |end| end + 1);
            piece.extend(&buffer[..taken]);
            self.source.consume(taken);
            match piece.last_mut() {
                Some(0) => return Err(ReadError::Format("binary data, not games or positions")),
                Some(last @ b'\r') => (*last, self.after_return) = (b'\n', true),
                _ => {}
            }
            if end.is_some() {
                return Ok(piece);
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
