//! Input that is taken a line at a time: with `--each-line`, or from its first request line on.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use crossbeam_channel::{Receiver, Sender};
use encoding_rs_io::DecodeReaderBytesBuilder;
use outflank_api::request::Request;
use outflank_records::lines;

use crate::input::Bytes;

/// `source` as UTF-8 if it has a byte-order mark, as PowerShell's files do, and otherwise unchanged.
pub fn without_mark(source: Bytes) -> Bytes {
    Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source))
}

/// Lines that are not blank, each with its number, or with why it cannot be read.
pub type Lines = Box<dyn Iterator<Item = (u64, Result<String, String>)> + Send>;

/// The lines of `source`, numbered from `first`.
pub fn numbered(source: Bytes, first: u64) -> Lines {
    let texts = lines::read(source).map(|line| match line {
        Ok(line) if line.too_long => Err(lines::TOO_LONG.into()),
        line => line.map(|line| line.text).map_err(|error| error.to_string()),
    });
    Box::new((first..).zip(texts).filter(|(_, text)| text.as_deref() != Ok("")))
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
        let mut line = Vec::new();
        source.by_ref().take(lines::MAX_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        let is_request = Request::parse(String::from_utf8_lossy(&line).trim()).is_some();
        let source = Box::new(Cursor::new(line).chain(source));
        match is_request {
            true => _ = rest.send(numbered(source, self.lines + 1)),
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
