//! Unsaved work, and `recover`.
//!
//! The game on the board is written to a folder after each command that changes it, so nothing has
//! to be done, or can be forgotten, when the person moves on or the terminal is closed.

mod store;

use std::path::{self, PathBuf};
use std::{fs, io};

use outflank_api::game::{Game, Node, Outcome};
use outflank_engine::{Color, TimeControl};
use outflank_records::Item;

use crate::files::FileCopy;
use crate::{Console, Sheet, view};
pub use store::Store;
use store::{Entry, Origin};

/// How far the game on the board is safe.
#[derive(Default)]
pub struct Work {
    /// The game as it began, or was last saved whole. `None` if it was recovered.
    saved: Option<Content>,
    /// Its file in the store, and what that has.
    kept: Option<(PathBuf, Content)>,
    /// Whether the person has been told that it cannot be kept.
    has_warned: bool,
}

/// What counts as work. The clocks and the place in the game do not.
type Content = (Vec<Node>, Option<Outcome>);

impl Work {
    pub fn mark_saved(&mut self, sheet: &Sheet) {
        self.saved = Some(content(&sheet.into()));
    }
}

impl Console {
    /// Brings the store up to date with the game on the board.
    pub(super) fn keep_work(&mut self) -> io::Result<()> {
        let game = Game::from(&self.sheet);
        let (now, work) = (content(&game), &mut self.state.work);
        if work.saved.as_ref() == Some(&now) {
            if let Some((file, _)) = work.kept.take() {
                // If it stays, it is only one more game in the list.
                fs::remove_file(file).ok();
            }
            return Ok(());
        }
        let file = match &work.kept {
            // Another console may have recovered it meanwhile.
            Some((file, kept)) if *kept == now && file.exists() => return Ok(()),
            Some((file, _)) => file.clone(),
            None => self.store.new_file(),
        };
        match self.store.write(&file, game, self.state.copies.last().and_then(origin)) {
            Ok(()) => (work.kept, work.has_warned) = (Some((file, now)), false),
            Err(why) if self.sheet.is_annotated() && !work.has_warned => {
                work.has_warned = true;
                let folder = self.store.0.display();
                self.terminal.say(format_args!(
                    "Cannot keep your work in {folder}: {why}. Save it before you go on to another game."
                ))?;
            }
            Err(_) => {}
        }
        Ok(())
    }

    /// Says that the game is kept, as the person leaves it with variations or comments unsaved.
    pub(super) fn mention_kept_work(&mut self) -> io::Result<()> {
        let Work { kept, has_warned, .. } = &self.state.work;
        match kept.is_some() && !has_warned && self.sheet.is_annotated() {
            true => self.terminal.say("Your unsaved work is kept. To have it back: recover"),
            false => Ok(()),
        }
    }

    /// Says so if an earlier console has left variations or comments unsaved.
    pub(super) fn mention_earlier_work(&mut self) -> io::Result<()> {
        match self.unsaved().0.iter().any(|entry| entry.sheet.is_annotated()) {
            true => {
                self.terminal.say("You have unsaved work from before. To have it back: recover")
            }
            false => Ok(()),
        }
    }

    pub(super) fn list_unsaved(&mut self) -> io::Result<()> {
        let (entries, faults) = self.unsaved();
        faults.iter().try_for_each(|why| self.terminal.say(format_args!("Cannot read {why}.")))?;
        if entries.is_empty() {
            return self.terminal.say("There is no unsaved game.");
        }
        for (entry, number) in entries.iter().zip(1..) {
            self.terminal.say(format_args!("{number:3}  {}", describe(entry)))?;
        }
        self.terminal.say("Type recover with a number, as in: recover 1")
    }

    pub(super) fn recover(&mut self, number: usize) -> io::Result<()> {
        let Some(Entry { file, sheet, origin, .. }) = self.unsaved_game(number)? else {
            return Ok(());
        };
        self.begin(sheet)?;
        self.state.copies.extend(origin.and_then(|origin| self.find_in_file(&origin)));
        self.state.work.saved = None;
        // It gets a file of this console's own, since the one that wrote it may still be running.
        self.keep_work()?;
        if self.state.work.kept.is_some() {
            fs::remove_file(file).ok();
        }
        self.introduce()
    }

    pub(super) fn discard_unsaved(&mut self, number: usize) -> io::Result<()> {
        let Some(entry) = self.unsaved_game(number)? else { return Ok(()) };
        self.terminal.say(match fs::remove_file(&entry.file) {
            Ok(()) => format!("Deleted the game of {}.", describe(&entry)),
            Err(why) => format!("Cannot delete {}: {why}.", entry.file.display()),
        })
    }

    /// The store's games, apart from the one on the board.
    fn unsaved(&self) -> (Vec<Entry>, Vec<String>) {
        let (mut entries, faults) = self.store.list(self.player.settings.clock);
        let own = self.state.work.kept.as_ref().map(|(file, _)| file);
        entries.retain(|entry| Some(&entry.file) != own);
        (entries, faults)
    }

    /// The game with this number, counted from 1. If there is none, the person is told.
    fn unsaved_game(&mut self, number: usize) -> io::Result<Option<Entry>> {
        let entry = self.unsaved().0.into_iter().nth(number - 1);
        if entry.is_none() {
            self.terminal.say(format_args!(
                "There is no unsaved game {number}. Type recover for the list."
            ))?;
        }
        Ok(entry)
    }

    /// The game's place in the file that it came from, if it is still there as it was.
    fn find_in_file(&self, Origin { path, game }: &Origin) -> Option<FileCopy> {
        let mut items = self.open(path.as_ref()).ok()?.flatten();
        let item = items.find(|item| game_of(item).as_ref() == Some(game))?;
        Some(FileCopy { path: path.into(), item, was_saved: false })
    }
}

fn content(game: &Game) -> Content {
    (game.nodes.clone(), game.result)
}

fn origin(copy: &FileCopy) -> Option<Origin> {
    let path = path::absolute(&copy.path).ok()?.to_str()?.to_owned();
    Some(Origin { path, game: game_of(&copy.item)? })
}

fn game_of(item: &Item) -> Option<Game> {
    Some((&Sheet::from_item(item.clone(), TimeControl::default()).ok()?).into())
}

/// When it was last changed, what it has, who played and where it came from.
fn describe(Entry { changed, sheet, origin, .. }: &Entry) -> String {
    let time = humantime::format_rfc3339_seconds(*changed).to_string();
    let comments = Game::from(sheet).nodes.iter().filter(|node| node.comment.is_some()).count();
    let counts = [
        (sheet.move_plies().len() - 1, "move"),
        (sheet.variations().len(), "variation"),
        (comments, "comment"),
    ];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts =
        counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    let names = Color::ALL.map(|side| sheet.header.side(side).name.as_str());
    let players = (!names.contains(&"")).then(|| names.join(" against "));
    let parts = counts.chain(players).chain(origin.as_ref().map(|it| format!("from {}", it.path)));
    view::harmless(&format!(
        "{} {} UTC: {}",
        &time[..10],
        &time[11..16],
        parts.collect::<Vec<_>>().join(", ")
    ))
}
