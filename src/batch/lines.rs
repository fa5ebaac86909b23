//! Input that is taken a line at a time: with `--each-line`, or from its first request line on.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use crossbeam_channel::{Receiver, Sender};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::request::Request;
use crate::input::Bytes;

const MAX_LINE_BYTES: usize = 1 << 20;

/// `source` as UTF-8 if it has a byte-order mark, as PowerShell's files do, and otherwise unchanged.
pub fn without_mark(source: Bytes) -> Bytes {
    Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source))
}

/// The lines that are not blank, each with its number, or with why it cannot be read.
pub struct Lines {
    source: BufReader<Bytes>,
    number: u64,
    /// Whether the rest of a line that was too long is still to be passed over.
    is_in_long_line: bool,
}

impl Lines {
    pub fn new(source: Bytes) -> Self {
        Self { source: BufReader::new(source), number: 0, is_in_long_line: false }
    }

    fn read(&mut self) -> io::Result<Vec<u8>> {
        if mem::take(&mut self.is_in_long_line) {
            self.source.skip_until(b'\n')?;
        }
        self.number += 1;
        let line = read_line(&mut self.source)?;
        self.is_in_long_line = line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n");
        Ok(line)
    }
}

impl Iterator for Lines {
    type Item = (u64, Result<String, String>);

    fn next(&mut self) -> Option<Self::Item> {
        let line = loop {
            match self.read() {
                Ok(line) if line.is_empty() => return None,
                Ok(_) if self.is_in_long_line => {
                    break Err(format!("a line is over the limit of {} MiB", MAX_LINE_BYTES >> 20));
                }
                Ok(line) => match text(&line) {
                    text if text.is_empty() => {}
                    text => break Ok(text),
                },
                Err(error) => {
                    self.source = BufReader::new(Box::new(io::empty()));
                    break Err(error.to_string());
                }
            }
        };
        Some((self.number, line))
    }
}

fn read_line(source: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    source.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).map(|_| line)
}

fn text(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim().to_string()
}

/// The bytes of a source up to its first request line. If there is one, the rest is sent on.
///
/// Only the first bracket of any kind can open that line. Any other starts a record, inside which
/// an object on a line of its own is no request.
pub struct UntilRequest {
    source: Bytes,
    /// `None` once the first bracket has come.
    rest: Option<Sender<Lines>>,
    lines: u64,
    is_line_blank: bool,
}

impl UntilRequest {
    pub fn new(source: Bytes) -> (Self, Receiver<Lines>) {
        let (rest, receiver) = crossbeam_channel::bounded(1);
        (Self { source, rest: Some(rest), lines: 0, is_line_blank: true }, receiver)
    }

    /// Sends on the rest of the source if `unread` starts a request, and otherwise puts it back.
    fn decide(&mut self, unread: &[u8], rest: &Sender<Lines>) -> io::Result<()> {
        let source = mem::replace(&mut self.source, Box::new(io::empty()));
        let mut source = BufReader::new(Cursor::new(unread.to_vec()).chain(source));
        let line = read_line(&mut source)?;
        let is_request = Request::parse(&text(&line)).is_some();
        let source = Box::new(Cursor::new(line).chain(source));
        match is_request {
            true => _ = rest.send(Lines { number: self.lines, ..Lines::new(source) }),
            false => self.source = source,
        }
        Ok(())
    }
}

impl Read for UntilRequest {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        for (offset, &byte) in buffer[..length].iter().enumerate() {
            match byte {
                _ if self.rest.is_none() => break,
                b'{' | b'[' | b'(' => {
                    let is_candidate = byte == b'{' && self.is_line_blank;
                    let Some(rest) = self.rest.take().filter(|_| is_candidate) else { break };
                    self.decide(&buffer[offset..length], &rest)?;
                    return if offset > 0 { Ok(offset) } else { self.read(buffer) };
                }
                b'\n' => (self.lines, self.is_line_blank) = (self.lines + 1, true),
                _ => self.is_line_blank &= byte.is_ascii_whitespace(),
            }
        }
        Ok(length)
    }
}
