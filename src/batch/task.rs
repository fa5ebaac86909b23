//! The positions that `analyze` and `solve` search.

use std::path::PathBuf;

use outflank_engine::batch::Shard;
use outflank_engine::variant::{Move, Position};
use outflank_records::Content;

use super::queue::{self, Entry, Numbered};

/// A position to search.
pub struct Task {
    pub index: u64,
    pub origin: String,
    pub position: Position,
    /// Whether the position follows a forced pass that the input left out.
    pub after_pass: bool,
    pub answers: Vec<(Move, i32)>,
}

/// The entries of one shard. Every shard reports every fault: it may have cost each of them work.
pub fn read(
    arguments: &[PathBuf],
    start: Position,
    shard: Shard,
) -> impl Iterator<Item = Entry<Task>> + use<> {
    let ours =
        move |read: Numbered| shard.contains(read.index - 1).then(|| Entry::Task(read.into()));
    queue::read(arguments, start, "position").filter_map(move |entry| entry.and_then(ours))
}

impl From<Numbered> for Task {
    fn from(Numbered { index, origin, item }: Numbered) -> Self {
        let position = item.position();
        let (after_pass, answers) = match item.content {
            Content::Problem(problem) => {
                (false, problem.answers.iter().map(|&(turn, score)| (turn.into(), score)).collect())
            }
            game => (game.game().position() != position, Vec::new()),
        };
        Self { index, origin, position, after_pass, answers }
    }
}
