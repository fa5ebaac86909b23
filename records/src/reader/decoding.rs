//! A stream of bytes as UTF-8, whatever encoding it was saved in.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Source;
use crate::ParseError;
use crate::error::Kind;

/// More than a pipe holds, so that only a file fills it.
const BLOCK_BYTES: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Decoded {
    /// `None` once it has ended.
    source: Option<Source>,
    /// Chosen once, at the first block that is not ASCII.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    block: Vec<u8>,
    text: String,
    consumed: usize,
    /// Whether the last read gave less than was asked for.
    has_run_dry: bool,
    has_bad_bytes: bool,
    /// What the user has yet to be told about the encoding.
    pub(super) note: Option<ParseError>,
}

impl Decoded {
    /// The text of the bytes `start`, and then of `source`.
    pub(super) fn new(start: Vec<u8>, source: Source) -> Self {
        let block = vec![0; BLOCK_BYTES];
        Self { source: Some(source), bytes: start, block, ..Self::default() }
    }

    pub(super) fn set_encoding(&mut self, encoding: &'static Encoding) {
        self.decoder = Some(encoding.new_decoder());
    }

    pub(super) fn from_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    /// The bytes that have not been decoded, if there is a stream.
    pub(super) fn take_bytes(&mut self) -> Option<Source> {
        let rest = self.source.take()?;
        Some(Box::new(io::Cursor::new(std::mem::take(&mut self.bytes)).chain(rest)))
    }

    /// What has been read and not consumed.
    pub(super) fn buffer(&self) -> &str {
        &self.text[self.consumed..]
    }

    /// [`buffer`](Self::buffer), which is empty now only at the end of input.
    pub(super) fn fill(&mut self) -> io::Result<&str> {
        while self.buffer().is_empty()
            && let Some(source) = &mut self.source
        {
            match source.read(&mut self.block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                length => self.decode(length?),
            }
        }
        Ok(self.buffer())
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }

    /// Whether reading past the buffer may mean waiting for whoever writes the stream.
    pub(super) fn may_block(&self) -> bool {
        self.has_run_dry && self.source.is_some()
    }

    /// Takes in a block of `length` bytes.
    fn decode(&mut self, length: usize) {
        let has_ended = self.source.take_if(|_| length == 0).is_some();
        self.has_run_dry = length < BLOCK_BYTES;
        self.bytes.extend(&self.block[..length]);
        self.text.clear();
        self.consumed = 0;
        if self.decoder.is_none() && self.bytes.is_ascii() {
            self.text += &UTF_8.decode_without_bom_handling(&self.bytes).0;
            return self.bytes.clear();
        }
        // The detector needs whole lines to judge by.
        let is_at_pause = self.has_run_dry && matches!(self.bytes.last(), Some(0 | b'\n' | b'\r'));
        if self.decoder.is_none()
            && (is_at_pause || has_ended || self.bytes.len() >= 2 * BLOCK_BYTES)
        {
            let encoding = encoding_of(&self.bytes, has_ended);
            self.set_encoding(encoding);
            if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
                self.tell(format!("not Unicode, so read as {}", encoding.name()));
            }
        }
        let Some(decoder) = &mut self.decoder else { return };
        let room = decoder.max_utf8_buffer_length(self.bytes.len());
        self.text.reserve(room.expect("a few blocks are far from overflowing"));
        let (.., has_bad_bytes) = decoder.decode_to_string(&self.bytes, &mut self.text, has_ended);
        let name = decoder.encoding().name();
        if has_bad_bytes && !std::mem::replace(&mut self.has_bad_bytes, true) {
            self.tell(format!("read as {name}, with U+FFFD for bytes that are not {name}"));
        }
        self.bytes.clear();
    }

    fn tell(&mut self, how: String) {
        let note = how + ": if names come out wrong, give --encoding";
        self.note = Some(ParseError::of_kind(Kind::Note, note));
    }
}

/// The encoding that `bytes` declare, or else the most likely one.
pub(crate) fn encoding_of(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, is_whole);
    let detected = detector.guess(None, Utf8Detection::Allow);
    // An editor that saves as UTF-8 leaves the old declaration in place.
    declared_in_sgf(bytes).filter(|_| detected != UTF_8).unwrap_or(detected)
}

fn declared_in_sgf(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[bytes.windows(3).position(|key| key == b"CA[")? + 3..];
    Encoding::for_label(label.split(|&byte| byte == b']').next()?)
        .filter(|declared| declared.output_encoding() != UTF_8)
}
