//! `WTH.JOU` and `WTH.TRN`, which name the players and tournaments that games refer to by number.

use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use super::{Entry, HEADER_BYTES, is_header};
use crate::{ParseError, Record, tag};

const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;

/// The contents of the two files after their headers. Either may be empty.
#[derive(Default)]
pub(crate) struct Names {
    players: Vec<u8>,
    tournaments: Vec<u8>,
    /// Why a list could not be used.
    pub(crate) faults: Vec<ParseError>,
}

impl Names {
    /// Whether a file of this name is one of the two lists.
    pub(crate) fn is_list(file_name: &str) -> bool {
        width(file_name).is_some()
    }

    /// Reads the file that `open` gives, if its name is that of a list.
    pub(crate) fn add_list<R: Read>(&mut self, name: &str, open: impl FnOnce() -> io::Result<R>) {
        let Some(width) = width(name) else { return };
        match open().and_then(|file| read(file, width)) {
            Ok(bytes) if width == PLAYER_BYTES => self.players = bytes,
            Ok(bytes) => self.tournaments = bytes,
            Err(why) => self.faults.push(ParseError::new(format!("the names in {name}: {why}"))),
        }
    }

    /// A number past the end of its list stays nameless: the list is older than the game.
    pub(crate) fn record(&self, entry: Entry) -> Record {
        let [black, white] = entry.players.map(|index| name(&self.players, PLAYER_BYTES, index));
        let tournament = name(&self.tournaments, TOURNAMENT_BYTES, entry.tournament);
        let mut record = Record::from(entry);
        (record.black.name, record.white.name) = (black, white);
        record.add_tag(tag::EVENT, &tournament);
        record
    }
}

/// The bytes for each name in the list with this file name.
fn width(file_name: &str) -> Option<usize> {
    match file_name.to_ascii_uppercase().as_str() {
        "WTH.JOU" | "WTHOR.JOU" => Some(PLAYER_BYTES),
        "WTH.TRN" | "WTHOR.TRN" => Some(TOURNAMENT_BYTES),
        _ => None,
    }
}

fn read(file: impl Read, width: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let longest = HEADER_BYTES + width * usize::from(u16::MAX);
    file.take(longest as u64).read_to_end(&mut bytes)?;
    let header = bytes.split_at_checked(HEADER_BYTES).filter(|(header, _)| is_header(header));
    let (header, names) = header.ok_or_else(|| io::Error::other("it has no WTHOR header"))?;
    let count = u16::from_le_bytes([header[8], header[9]]);
    let names = names.get(..width * usize::from(count)).map(Vec::from);
    names.ok_or_else(|| io::Error::other(format!("it is too short for the {count} it promises")))
}

fn name(list: &[u8], width: usize, index: u16) -> String {
    let padded = list.chunks(width).nth(index.into()).unwrap_or_default();
    let bytes = padded.split(|&byte| byte == 0).next().unwrap_or_default();
    WINDOWS_1252.decode_without_bom_handling(bytes).0.trim().to_string()
}
