//! Times importing, opening and looking up in a synthetic book.
//!
//! `cargo run --release -p outflank-book --example scale -- 20000000`

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Instant;

use outflank_book::{Book, Imported};
use outflank_engine::{Board, Random};

const LOOK_UPS: usize = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let count: u32 = std::env::args().nth(1).ok_or("give a number of positions")?.parse()?;
    let folder = tempfile::tempdir()?;
    let (foreign, native) = (folder.path().join("big.egbk3"), folder.path().join("big.book"));

    let mut out = BufWriter::new(File::create(&foreign)?);
    out.write_all(&[&b"DICUORAGE\x03"[..], &count.to_le_bytes()].concat())?;
    for board in random_positions().take(count as usize) {
        out.write_all(&board.mover().bits().to_le_bytes())?;
        out.write_all(&board.opponent().bits().to_le_bytes())?;
        // A draw at level 1, with no lines and no leaf.
        out.write_all(&[0, 1, 0, 0, 0, 0, 130, 125, 255])?;
    }
    out.flush()?;

    let start = Instant::now();
    let positions = Imported::read(&foreign)?.save(&native)?.positions;
    println!("import of {positions} positions: {:.2?}", start.elapsed());

    let start = Instant::now();
    let book = Book::open(&native)?;
    println!("open: {:.2?}", start.elapsed());

    let boards: Vec<Board> = random_positions().take(LOOK_UPS.min(count as usize)).collect();
    let start = Instant::now();
    for &board in &boards {
        book.score(board)?.ok_or("a position is missing")?;
    }
    println!("look-up: {:.2?}", start.elapsed() / boards.len() as u32);

    let start = Instant::now();
    for &board in &boards {
        book.entry(board)?.ok_or("a position is missing")?;
    }
    println!("a position and all its moves: {:.2?}", start.elapsed() / boards.len() as u32);
    Ok(())
}

/// Moves 15 to 44 of random games, where hardly any position comes twice.
fn random_positions() -> impl Iterator<Item = Board> {
    let (mut random, mut board) = (Random::new(1), Board::START);
    let play = move || {
        let square = random.choose(board.moves().into_iter()).filter(|_| board.empties() > 16);
        board = square.and_then(|square| board.play(square.into())).unwrap_or(Board::START);
        board
    };
    std::iter::repeat_with(play).filter(|board| board.empties() <= 45)
}
