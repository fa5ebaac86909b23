//! Getting puzzles, as the OBF text that a quiz takes.

use outflank_records::{Content, Problem};
use outflank_study::puzzles::{self, Collection};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{Messages, Source};
use crate::values::within;
use crate::{Call, Command, Error};

/// More than anyone practises: such a file is a data set.
const MOST_PUZZLES: usize = 10_000;

/// Makes up endings in which just one move wins. If it is stopped, the reply has those so far.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MakePuzzles {
    /// How many, up to 100.
    pub count: u32,
    /// Their empty squares, from 4 to 20.
    pub empties: u32,
}

impl Command for MakePuzzles {
    type Reply = String;

    fn run(self, Call { session, stop, .. }: Call) -> Result<String, Error> {
        within("count", Some(self.count), 1..=100)?;
        within("empties", Some(self.empties), 4..=20)?;
        let (engine, mut all) = (&mut session.player.engine, Collection::default());
        let made = std::iter::from_fn(|| {
            puzzles::compose(self.empties, engine, &mut session.random, stop)
        });
        made.map(|puzzle| all.add(puzzle))
            .filter(|&is_new| is_new)
            .take(self.count as usize)
            .for_each(drop);
        Ok(all.into_text())
    }
}

/// Reads the positions of Othello in a source, with any answers that they have. Of a game it takes
/// the last position.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReadPuzzles {
    /// What to read. It may have up to 10,000 positions.
    pub source: Source,
}

/// The puzzles that were read.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Puzzles {
    /// Those in which there is a move to make, one a line.
    pub text: String,
    /// What the reader has to say.
    pub messages: Messages,
}

impl Command for ReadPuzzles {
    type Reply = Puzzles;

    fn run(self, _: Call) -> Result<Puzzles, Error> {
        let (mut all, mut messages) = (Collection::default(), Messages::default());
        for (count, item) in
            self.source.reader()?.filter_map(|it| messages.sort_out(it)).enumerate()
        {
            if count == MOST_PUZZLES {
                return Err(Error::new(format_args!("there are over {MOST_PUZZLES} positions")));
            }
            let puzzle = match item.content {
                Content::Problem(problem) => Some(problem),
                _ => item.position().othello().map(Problem::new),
            };
            if let Some(puzzle) = puzzle.filter(|it| !it.position.board().is_over()) {
                all.add(puzzle);
            }
        }
        Ok(Puzzles { text: all.into_text(), messages })
    }
}
