//! `games` and `opponent`: what was played here in a base of games, and playing as someone in it.

use std::io;
use std::path::PathBuf;

use outflank_records::find::{NextMoves, Selection};
use outflank_records::{Content, ReadError, Record};
use outflank_study::NameError;
use outflank_study::base::Table;
use outflank_study::scout::Gathering;

use super::{Console, files, view};
use crate::filter::{self, Filter};
use crate::thinking::Until;

/// A base may have thousands of notes, and the first few show their kind.
const MAX_NOTES: usize = 3;

/// The files that `games` looks in. They are read afresh each time, so they take no memory.
#[derive(Default)]
pub(super) struct Base {
    named: Vec<PathBuf>,
    /// The file that the last game came from, which serves until the person names others.
    pub loaded: Option<PathBuf>,
    /// It holds until other options or files are given.
    filter: Filter,
}

impl Console {
    /// `text` has files or folders and then options. With neither, they are the same as before.
    pub(super) fn games(&mut self, text: &str) -> io::Result<()> {
        let Some(position) = self.sheet.position().othello() else {
            return self.terminal.say("A base holds only games of Othello.");
        };
        let (names, options) = filter::split(text);
        let filter = match Filter::parse(options) {
            Ok(_) if text.is_empty() => self.base.filter.clone(),
            Ok(filter) => filter,
            Err(why) => return self.terminal.say(why),
        };
        let mut selection = Selection::new(filter.query.clone().position(position));
        let mut moves = NextMoves::new(position);
        let count = |record| selection.offer(0, record).iter().for_each(|game| moves.add(game));
        if !self.read_base(names, count)? {
            return Ok(());
        }
        match NameError::check(&mut selection) {
            Ok(waiting) => waiting.iter().for_each(|game| moves.add(game)),
            Err(why) => return self.refuse_name(why),
        }
        let mut table = Table::new(moves, selection.query());
        if filter.scores {
            self.think(Until::Done, |player, stop, _| table.add_scores(player, stop))?;
        }
        if text.is_empty() && !filter.typed.is_empty() {
            self.terminal.say(format_args!("With {}. To drop that: games --all", filter.typed))?;
        }
        self.base.filter = filter;
        self.terminal.say(table)
    }

    /// `text` is a player in the base that was last used, `off`, or files and options as for `games`.
    pub(super) fn opponent(&mut self, text: &str) -> io::Result<()> {
        if text.eq_ignore_ascii_case("off") {
            self.imitated = None;
            return self.terminal.say("Outflank plays its own openings.");
        }
        let (names, filter) = match filter::split(text) {
            (names, options) if options.contains("--player") => (names, Filter::parse(options)),
            (player, options) => ("", Filter::parse(&format!("--player {player} {options}"))),
        };
        let mut gathering = match filter {
            Ok(filter) => Gathering::new(filter.query),
            Err(why) => return self.terminal.say(why),
        };
        if !self.read_base(names, |record| gathering.offer(record))? {
            return Ok(());
        }
        let career = match gathering.finish() {
            Ok(career) => career,
            Err(why) => return self.refuse_name(why),
        };
        let (name, openings) = (view::harmless(career.player()), career.openings());
        self.terminal.say(format_args!(
            "Outflank opens as {name} does, and then plays on at its level. Games to follow: {}.",
            openings.lines.len()
        ))?;
        self.imitated = Some((name, openings));
        Ok(())
    }

    fn refuse_name(&mut self, why: NameError) -> io::Result<()> {
        self.terminal.say(format_args!("Cannot choose the games: {why}"))
    }

    /// Gives `visit` each game of the files that `names` has, or with none of those used before.
    /// Says whether they were all read. If not, the person has been told why.
    fn read_base(&mut self, names: &str, mut visit: impl FnMut(Record)) -> io::Result<bool> {
        let paths = match files::path(names) {
            _ if names.is_empty() && self.base.named.is_empty() => {
                Vec::from_iter(self.base.loaded.clone())
            }
            _ if names.is_empty() => self.base.named.clone(),
            whole if whole.exists() => vec![whole],
            _ => names.split_whitespace().map(files::path).collect(),
        };
        if paths.is_empty() {
            return self.give_up("Name the files or their folder first: games base.wtb".into());
        }
        let (mut faults, mut notes) = (0, Vec::new());
        for path in &paths {
            let refusal = |why| format!("Cannot use {}: {why}.", path.display());
            let reader = match self.open(path) {
                Ok(reader) => reader,
                Err(why) => return self.give_up(refusal(why)),
            };
            for item in reader {
                if self.terminal.interrupts.try_recv().is_ok() {
                    return self.give_up("Stopped.".into());
                }
                match item.map(|item| item.content) {
                    Ok(Content::Game(record)) => visit(*record),
                    Ok(_) => {}
                    Err(note @ ReadError::Skipped(..)) if notes.len() < MAX_NOTES => {
                        notes.push(note)
                    }
                    Err(ReadError::Skipped(..)) => {}
                    Err(why @ ReadError::Empty) => return self.give_up(refusal(why)),
                    Err(_) => faults += 1,
                }
            }
        }
        if !names.is_empty() {
            self.base.named = paths;
            notes.into_iter().try_for_each(|note| self.note(note))?;
        }
        if faults > 0 {
            self.terminal.say(format_args!("Games that could not be read: {faults}."))?;
        }
        Ok(true)
    }

    fn give_up(&mut self, why: String) -> io::Result<bool> {
        self.terminal.say(why).map(|()| false)
    }
}
