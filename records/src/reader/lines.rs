//! Lines of text from bytes in any usual encoding, with any line ending.

use std::io::{self, BufRead, BufReader};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{MAX_RECORD_BYTES, Place, ReadError, Source};

/// An archive may hold all its games on one line, so the end of a GGF game also ends a piece.
const GGF_END: &[u8] = b"];)";

pub(super) struct Lines {
    source: BufReader<Source>,
    number: u64,
    after_return: bool,
}

impl Lines {
    /// The lines of `source`, whose first bytes are `start`.
    pub(super) fn new(start: &[u8], source: Source) -> Self {
        // Without a byte-order mark, UTF-16 shows by the zero half of each ASCII character.
        let encoding = match start {
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => Some(UTF_16BE),
            _ => None,
        };
        let source = match encoding {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(source)),
            None => source,
        };
        Self { source: BufReader::new(source), number: 1, after_return: false }
    }

    /// The next line, or piece of one, with its number.
    pub(super) fn next(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        let number = self.number;
        let mut bytes = Vec::new();
        while !bytes.ends_with(GGF_END) {
            let Some(byte) = self.next_byte()? else {
                return Ok((!bytes.is_empty()).then(|| (number, decode(bytes))));
            };
            match (std::mem::replace(&mut self.after_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => {
                    self.number += 1;
                    break;
                }
                (_, 0) => return Err(ReadError::Format("binary data")),
                _ if bytes.len() == MAX_RECORD_BYTES => {
                    return Err(ReadError::TooLong(Place::Line(number)));
                }
                _ => bytes.push(byte),
            }
        }
        Ok(Some((number, decode(bytes))))
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.source.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(&[byte, ..]) => {
                    self.source.consume(1);
                    return Ok(Some(byte));
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }
}

fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
    })
}

/// `line` without its comment, in the ASCII that it was before a word processor, a web page or a
/// Japanese keyboard got at it.
pub(super) fn plain(line: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 'Ａ' as u32 - 'A' as u32;
    let ascii = |c| match c {
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '−' | '–' | '‐' => Some('-'),
        '“' | '”' => Some('"'),
        '’' => Some('\''),
        _ => Some(c),
    };
    let line: String = line.chars().filter_map(ascii).take_while(|&c| c != '%').collect();
    let line = line.split(" #").next().unwrap_or_default().trim();
    let unquoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"')).unwrap_or(line);
    if line.starts_with("//") || line.starts_with('#') {
        String::new()
    } else {
        unquoted.to_string()
    }
}
