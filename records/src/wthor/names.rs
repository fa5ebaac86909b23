//! `WTH.JOU` and `WTH.TRN`, which name the players and tournaments that games refer to by number.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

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
}

impl Names {
    /// The names in the folder of `games`, and why any file there could not be used.
    pub(crate) fn beside(games: &Path) -> (Self, Vec<ParseError>) {
        let (mut names, mut faults) = (Self::default(), Vec::new());
        let games = std::path::absolute(games).unwrap_or_default();
        let files = games.parent().and_then(|folder| folder.read_dir().ok());
        for file in files.into_iter().flatten().flatten() {
            let file_name = file.file_name().to_string_lossy().into_owned();
            let (list, width) = match file_name.to_ascii_uppercase().as_str() {
                "WTH.JOU" | "WTHOR.JOU" => (&mut names.players, PLAYER_BYTES),
                "WTH.TRN" | "WTHOR.TRN" => (&mut names.tournaments, TOURNAMENT_BYTES),
                _ => continue,
            };
            match read(&file.path(), width) {
                Ok(bytes) => *list = bytes,
                Err(why) => {
                    faults.push(ParseError::new(format!("the names in {file_name}: {why}")))
                }
            }
        }
        (names, faults)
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

fn read(path: &Path, width: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let longest = HEADER_BYTES + width * usize::from(u16::MAX);
    File::open(path)?.take(longest as u64).read_to_end(&mut bytes)?;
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
