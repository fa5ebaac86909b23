//! The options of every command that searches. Each is also an `OUTFLANK_*` variable, since some
//! GUIs pass no arguments.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::{FalseyValueParser, RangedU64ValueParser};
use itertools::Itertools;
use outflank_book::Book;
use outflank_engine::{InstructionSet, Options, cores};

const MAX_THREADS: u64 = 256;
const MAX_HASH_MB: u64 = 1 << 19;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Engine options")]
pub struct EngineOptions {
    /// Threads to search on [default: all cores]
    #[arg(long, env = "OUTFLANK_THREADS", value_name = "N")]
    #[arg(value_parser = thread_count())]
    threads: Option<usize>,

    /// The most that the search's table and tree may grow to [default: 512 for each thread, up to a
    /// quarter of the memory]
    #[arg(long, env = "OUTFLANK_HASH", value_name = "MB")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_HASH_MB))]
    pub hash: Option<usize>,

    /// Opening book to use instead of the built-in one
    #[arg(long, env = "OUTFLANK_BOOK", value_name = "FILE")]
    pub book: Option<PathBuf>,

    /// Use no opening book
    #[arg(long, env = "OUTFLANK_NO_BOOK", value_parser = FalseyValueParser::new())]
    no_book: bool,

    /// Seed that makes random choices repeatable
    #[arg(long, env = "OUTFLANK_SEED", value_name = "N")]
    pub seed: Option<u64>,

    #[command(flatten)]
    pub instructions: InstructionsOption,
}

impl EngineOptions {
    /// The resources for one engine that has them all.
    pub fn options(&self) -> Options {
        let options =
            self.hash.into_iter().fold(Options::new().threads(self.threads()), Options::hash_mb);
        options.instructions(self.instructions.get())
    }

    /// The book that the options call for. `open` is given the name of a file.
    pub fn open_book(
        &self,
        open: fn(&Path) -> anyhow::Result<Book>,
    ) -> anyhow::Result<Option<Book>> {
        match &self.book {
            _ if self.no_book => Ok(None),
            Some(path) => open(path).map(Some),
            None => Ok(Some(Book::built_in())),
        }
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    /// The seed that was given, or else a fresh one.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()))
    }
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS)
}

#[derive(Clone, Debug, clap::Args)]
pub struct InstructionsOption {
    /// portable, neon, avx2 or avx512 [default: the fastest that this processor has]
    #[arg(long, env = "OUTFLANK_INSTRUCTIONS", value_name = "SET", value_parser = parse_instructions)]
    instructions: Option<InstructionSet>,
}

impl InstructionsOption {
    pub fn get(&self) -> InstructionSet {
        self.instructions.unwrap_or_else(InstructionSet::best)
    }
}

fn parse_instructions(name: &str) -> Result<InstructionSet, String> {
    InstructionSet::named(name).ok_or_else(|| {
        format!("this processor has {}", InstructionSet::available().iter().join(", "))
    })
}
