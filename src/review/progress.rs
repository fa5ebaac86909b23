//! The progress bar, which counts moves. It is on standard error, and only at a terminal.

use std::path::PathBuf;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::games::{self, Choice, Game};
use crate::batch::queue::Queued;
use crate::input;

pub fn bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves, {eta} left ");
    let bar = ProgressBar::new(0).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is sound"))
}

/// The chosen games, with their moves as the length of `bar`.
///
/// Only a few games are read ahead of the search, so files are read a second time to count them.
/// A stream cannot be, and lengthens the bar as it comes.
pub fn measured(
    arguments: &[PathBuf],
    choice: Choice,
    bar: &ProgressBar,
) -> impl Iterator<Item = Queued<Game>> + use<> {
    let lengthen = |bar: &ProgressBar, entry: &Queued<Game>| match entry {
        Queued::Task(game) if !bar.is_finished() => bar.inc_length(game.moves_to_review() as u64),
        _ => {}
    };
    let reads_twice = !bar.is_hidden() && !arguments.iter().any(|path| input::is_stream(path));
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
