//! The length of the progress bar, which counts moves.

use std::path::PathBuf;
use std::thread;

use indicatif::ProgressBar;
use outflank_study::ReviewedGame;

use super::games::{self, Choice};
use crate::input::{self, Input};

/// The chosen games, with their moves as the length of `bar`.
///
/// Only a few games are read ahead of the search, so files are read a second time to count them.
/// A stream cannot be, and lengthens the bar as it comes.
pub fn measured(
    arguments: &[PathBuf],
    choice: Choice,
    bar: &ProgressBar,
) -> impl Iterator<Item = Input<ReviewedGame>> + use<> {
    let lengthen = |bar: &ProgressBar, entry: &Input<ReviewedGame>| match entry {
        Input::Item(game) if !bar.is_finished() => {
            let moves = game.reviews().map(|it| it.placed().saturating_sub(it.skipped()) as u64);
            bar.inc_length(moves.sum())
        }
        _ => {}
    };
    let reads_twice = !bar.is_hidden() && !input::has_stream(arguments);
    if reads_twice {
        let (entries, bar) = (games::read(arguments, choice.clone()), bar.clone());
        thread::spawn(move || entries.for_each(|entry| lengthen(&bar, &entry)));
    }
    let bar = bar.clone();
    games::read(arguments, choice).inspect(move |entry| {
        if !reads_twice {
            lengthen(&bar, entry);
        }
    })
}
