//! Engine-labelled games on disk.
//!
//! A file is a tag, then games. A game is its first board (the mover's bits, then the opponent's),
//! a count, and three bytes a move: the square with two flags, and the score in sixty-fourths of a
//! disc. Passes are left out.

use anyhow::{Context, Result};
use outflank_engine::{Board, Move, Score, Square, SquareSet};

const TAG: &[u8] = b"OFGAMES\x01";
const EXACT: u8 = 0x40;
const DEVIATES: u8 = 0x80;

/// A position that has a move, and what happened there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub board: Board,
    pub score: Score,
    pub is_exact: bool,
    pub played: Square,
    /// The move was not the search's choice, so what follows says nothing about this position.
    pub deviates: bool,
}

impl Step {
    /// The next board, after any forced pass, and whether the same side is to move there.
    pub fn next(self) -> Option<(Board, bool)> {
        let board = self.board.play(self.played.into())?;
        Some(board.play(Move::Pass).map_or((board, false), |passed| (passed, true)))
    }
}

pub fn encode(games: &[Vec<Step>]) -> Vec<u8> {
    let mut bytes = TAG.to_vec();
    for game in games {
        let Some(first) = game.first() else { continue };
        bytes.extend(first.board.mover().bits().to_le_bytes());
        bytes.extend(first.board.opponent().bits().to_le_bytes());
        bytes.push(game.len() as u8);
        for step in game {
            let flags = u8::from(step.is_exact) * EXACT + u8::from(step.deviates) * DEVIATES;
            bytes.push(step.played.index() as u8 | flags);
            bytes.extend(((step.score.discs() * 64.0) as i16).to_le_bytes());
        }
    }
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<Vec<Vec<Step>>> {
    let mut rest = bytes.strip_prefix(TAG).context("not a file of labelled games")?;
    let mut games = Vec::new();
    while !rest.is_empty() {
        let game = decode_game(&mut rest);
        games.push(game.with_context(|| format!("game {} is damaged", games.len() + 1))?);
    }
    Ok(games)
}

fn decode_game(bytes: &mut &[u8]) -> Option<Vec<Step>> {
    let mut discs = || Some(SquareSet::from_bits(u64::from_le_bytes(take(bytes)?)));
    let mut board = Board::new(discs()?, discs()?)?;
    let [count] = take(bytes)?;
    let mut steps = Vec::with_capacity(count.into());
    for _ in 0..count {
        let [code, low, high] = take(bytes)?;
        let step = Step {
            board,
            score: Score::from_f64(f64::from(i16::from_le_bytes([low, high])) / 64.0),
            is_exact: code & EXACT != 0,
            played: Square::new(usize::from(code % 64))?,
            deviates: code & DEVIATES != 0,
        };
        board = step.next()?.0;
        steps.push(step);
    }
    Some(steps)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
