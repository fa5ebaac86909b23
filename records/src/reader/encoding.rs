//! Text from bytes in any encoding that players' files come in.

use std::borrow::Cow;

use encoding_rs::{Encoding, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Source;

/// `source`, turned into UTF-8 if its first bytes, `start`, show it to be UTF-16.
pub(super) fn without_utf16(start: &[u8], source: Source) -> Source {
    // Without a byte-order mark, UTF-16 shows by the zero half of each ASCII character.
    let encoding = match start {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255] => UTF_16BE,
        _ => return source,
    };
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source))
}

/// Decodes a line at a time, since files from different programs get joined.
#[derive(Default)]
pub(super) struct Decoder {
    /// What an earlier line declared or proved to be. It settles lines too short to judge.
    known: Option<&'static Encoding>,
}

impl Decoder {
    pub(super) fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.known = declared(bytes).or(self.known);
        if let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let strictly = |encoding: &'static Encoding| {
            encoding.decode_without_bom_handling_and_without_replacement(bytes)
        };
        if let Some(text) = self.known.and_then(strictly) {
            return text;
        }
        match strictly(SHIFT_JIS).filter(|text| is_japanese(bytes, text)) {
            Some(text) => {
                self.known = Some(SHIFT_JIS);
                text
            }
            None => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        }
    }
}

/// The encoding that SGF's `CA` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[bytes.windows(3).position(|key| key == b"CA[")? + 3..];
    let label = label.split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// Whether `text`, which is `bytes` read as Shift-JIS, is more likely than their Latin-1.
///
/// An accent and the letter after it often make a valid but rare kanji. Kana and common kanji
/// start with a byte for which Latin-1 has no letter. Windows puts curly quotes there, but they
/// come one at a time and next to a word.
fn is_japanese(bytes: &[u8], text: &str) -> bool {
    let characters: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let stands_apart = |around: &[char]| match *around {
        [_, '\u{2500}'..='\u{30ff}' | '！'..='～', _] => true,
        [before, '\u{4e00}'..='\u{9fff}', after] => {
            !before.is_ascii_alphanumeric() && !after.is_ascii_alphanumeric()
        }
        _ => false,
    };
    bytes.iter().any(|byte| (0x81..=0x9f).contains(byte)) && characters.windows(3).any(stands_apart)
}
