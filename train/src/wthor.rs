//! The WTHOR base of the Fédération Française d'Othello, split for training and testing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank_engine::{Board, Random};
use outflank_records::wthor::{Entry, Reader};

use crate::files;
use crate::samples::Excluded;

/// Games from this year on are never trained or tuned on.
const FIRST_HELD_OUT_YEAR: u16 = 2023;

#[derive(clap::Args)]
pub struct Source {
    /// The folder of WTHOR files
    #[arg(long)]
    pub wthor: PathBuf,
    /// A folder of OBF files: games that pass through their positions are left out
    #[arg(long)]
    pub exclude: PathBuf,
}

pub fn training_games(folder: &Path) -> Result<Vec<Entry>> {
    games(folder, |year| year < FIRST_HELD_OUT_YEAR)
}

/// The boards of each training game that avoids the excluded ones, with the games in random order.
pub fn shuffled_boards(source: &Source, random: &mut Random) -> Result<Vec<Vec<Board>>> {
    let excluded = Excluded::from_problems(&source.exclude)?;
    let mut games = training_games(&source.wthor)?;
    random.shuffle(&mut games);
    Ok(games.iter().map(boards).filter(|game| !excluded.meets(game.iter().copied())).collect())
}

pub fn boards(entry: &Entry) -> Vec<Board> {
    entry.game.positions().iter().map(|position| position.board()).collect()
}

pub fn held_out_games(folder: &Path) -> Result<Vec<Entry>> {
    games(folder, |year| year >= FIRST_HELD_OUT_YEAR)
}

fn games(folder: &Path, wanted: fn(u16) -> bool) -> Result<Vec<Entry>> {
    let mut games = Vec::new();
    for path in files::list(folder, "wtb")? {
        let context = || path.display().to_string();
        for entry in Reader::open(&path).with_context(context)? {
            let entry = entry.with_context(context)?;
            if !wanted(entry.year) {
                break;
            }
            games.push(entry);
        }
    }
    ensure!(!games.is_empty(), "{} has no WTHOR games of the years needed", folder.display());
    Ok(games)
}
