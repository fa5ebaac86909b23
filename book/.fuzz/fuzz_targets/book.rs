//! Any bytes as a book: as they are, and with the checksums put right so that they get further.
#![no_main]

use outflank_book::{Book, Learning};
use outflank_engine::{Board, Game, Random};

const HEADER: usize = 32;
const NODE: usize = 26;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes.to_vec());
    let mut repaired = bytes.to_vec();
    repair(&mut repaired);
    read(repaired);
});

fn read(bytes: Vec<u8>) {
    let Ok(book) = Book::from_bytes(bytes) else { return };
    let is_sound = book.check().is_ok();
    let (mut board, mut random) = (Some(Board::START), Random::new(1));
    while let Some(at) = board {
        let entry = book.entry(at);
        assert!(entry.is_ok() || !is_sound, "a sound book can be read");
        let Ok(Some(entry)) = entry else { break };
        assert!(entry.moves.iter().all(|known| at.play(known.turn).is_some()));
        entry.clone().with_contempt(100.0).choose(0.5, &mut random);
        if let Some(mut analysis) = entry.answer(1) {
            book.extend_lines(at, &mut analysis).ok();
        }
        board = random.choose(entry.moves.iter()).and_then(|known| at.play(known.turn));
    }
    if let Ok(depth) = book.depth() {
        Learning::new(&Game::new(), depth).next_search(&book).ok();
    }
}

/// Sets the length and every checksum, as far as the parts that `docs/book.md` lists are there.
fn repair(bytes: &mut [u8]) -> Option<()> {
    let length = bytes.len() as u64;
    bytes.get_mut(20..28)?.copy_from_slice(&length.to_le_bytes());
    let mut at = seal(bytes, 0, HEADER - 4)?;
    let nodes = number::<8>(bytes, 12)?;
    for first in (0..nodes).step_by(128) {
        at = seal(bytes, at, (nodes - first).min(128) * NODE)?;
    }
    at = seal(bytes, at, nodes.div_ceil(128) * 16)?;
    loop {
        let content = match number::<4>(bytes, at)? {
            0xffff_ffff => number::<8>(bytes, at + 4)?.checked_add(12)?,
            nodes => 4 + nodes * NODE,
        };
        at = seal(bytes, at, content)?;
    }
}

/// Puts the checksum after `length` bytes from `start`, and says where the next part begins.
fn seal(bytes: &mut [u8], start: usize, length: usize) -> Option<usize> {
    let end = start.checked_add(length)?;
    let covered = [&(start as u64).to_le_bytes(), bytes.get(start..end)?].concat();
    bytes.get_mut(end..end + 4)?.copy_from_slice(&crc32fast::hash(&covered).to_le_bytes());
    Some(end + 4)
}

fn number<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    Some(bytes.get(at..at + BYTES)?.iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
}
