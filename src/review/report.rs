//! Prints each game as it comes, and keeps the totals and the page.

use std::io::{self, Write};

use indicatif::ProgressBar;
use outflank_engine::Review;

use super::games::{Game, SIDES};
use super::page::Page;
use super::totals::{Total, Totals};
use super::{Args, json, text};
use crate::batch::queue::Entry;
use crate::exit::{self, Status};

pub struct Report<'a> {
    args: &'a Args,
    bar: &'a ProgressBar,
    page: Option<Page>,
    totals: Totals,
    /// The games that were reviewed to the end. Only those count in the totals.
    games: u64,
    /// Why standard output takes no more. The page is still wanted when its reader has gone.
    output_error: Option<io::Error>,
    status: Status,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Args, bar: &'a ProgressBar) -> anyhow::Result<Self> {
        let page = args.html.as_deref().map(|path| Page::new(path, args.explain)).transpose()?;
        let (totals, status) = (Totals::default(), Status::Done);
        Ok(Self { args, bar, page, totals, games: 0, output_error: None, status })
    }

    /// Saves the page and prints the totals, even if the `outcome` of the work is an error.
    pub fn finish(mut self, outcome: anyhow::Result<()>) -> anyhow::Result<Status> {
        self.bar.finish_and_clear();
        let rows = self.totals.rows();
        let saved = self.page.take().map(|page| page.save(&rows)).transpose();
        match (self.args.json, self.args.summary) {
            (true, true) => {
                self.print(
                    &rows.iter().map(|row| format!("{}\n", json::player(row))).collect::<String>(),
                );
            }
            (false, summary) if self.games > u64::from(!summary) => {
                self.print(&text::totals(self.games, &rows));
            }
            _ => {}
        }
        saved?;
        outcome?;
        self.output_error.map_or(Ok(self.status), |error| Err(error.into()))
    }

    fn add_game(&mut self, game: &Game, review: &Review) -> anyhow::Result<()> {
        if review.next_search().is_none() {
            self.games += 1;
            for side in SIDES {
                let player = game.player(side);
                if self.args.player.as_ref().is_none_or(|wanted| wanted.matches(&player)) {
                    self.totals.add(player, Total::of(review, side));
                }
            }
        } else if review.moves().is_empty() {
            return Ok(());
        }
        match self.args {
            Args { summary: true, .. } => {}
            Args { json: true, explain, .. } => {
                self.print(&format!("{}\n", json::game(game, review, *explain)));
            }
            Args { explain, .. } => self.print(&text::game(game, review, *explain)),
        }
        match &mut self.page {
            Some(page) => page.add(game, review),
            None => self.output_error.take().map_or(Ok(()), |error| Err(error.into())),
        }
    }

    /// Colours are dropped on a pipe and under `NO_COLOR`.
    fn print(&mut self, text: &str) {
        if self.output_error.is_none() {
            let written = self.bar.suspend(|| anstream::stdout().write_all(text.as_bytes()));
            self.output_error = written.err();
        }
    }
}

impl Report<'_> {
    pub fn add(&mut self, entry: Entry<(Game, Review)>) -> anyhow::Result<()> {
        match entry {
            Entry::Task((game, review)) => self.add_game(&game, &review)?,
            Entry::Remark(remark) => self.bar.suspend(|| exit::warn(remark)),
            Entry::Fault(fault) => {
                self.bar.suspend(|| exit::warn(fault));
                self.status = Status::Failed;
            }
        }
        Ok(())
    }
}
