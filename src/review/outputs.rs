//! Prints each game as it comes, and keeps the totals, the page and the puzzles.

use std::io::{self, Write};

use indicatif::ProgressBar;
use outflank_engine::Color;

use super::page::Page;
use super::puzzles::Puzzles;
use super::reviewer::ReviewedGame;
use super::totals::{Total, Totals};
use super::{Args, annotated, json, text};
use crate::exit::Status;
use crate::input::Input;

pub struct Outputs<'a> {
    args: &'a Args,
    bar: &'a ProgressBar,
    page: Option<Page>,
    puzzles: Option<Puzzles>,
    totals: Totals,
    /// The games that were reviewed to the end. Only those count in the totals.
    games: u64,
    /// Why standard output takes no more. The files are still wanted when its reader has gone.
    output_error: Option<io::Error>,
    status: Status,
}

impl<'a> Outputs<'a> {
    pub fn new(args: &'a Args, bar: &'a ProgressBar) -> anyhow::Result<Self> {
        let page = args.html.as_deref().map(|path| Page::new(path, args.explain)).transpose()?;
        let puzzles = args.puzzles.as_deref().map(Puzzles::new).transpose()?;
        let (totals, status) = (Totals::default(), Status::Done);
        Ok(Self { args, bar, page, puzzles, totals, games: 0, output_error: None, status })
    }

    /// Saves the files and prints the totals, even if the `outcome` of the work is an error.
    pub fn finish(mut self, outcome: anyhow::Result<()>) -> anyhow::Result<Status> {
        self.bar.finish_and_clear();
        let rows = self.totals.rows();
        let page = self.page.take().map(|page| page.save(&rows)).transpose();
        let puzzles = self.puzzles.take().map(|puzzles| puzzles.save(self.games)).transpose();
        match (self.args.json, self.args.summary) {
            _ if self.args.to.is_some() => {}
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
        page?;
        puzzles?;
        outcome?;
        self.output_error.map_or(Ok(self.status), |error| Err(error.into()))
    }

    pub fn add(&mut self, input: Input<ReviewedGame>) -> anyhow::Result<()> {
        let reviewed = self.bar.suspend(|| self.status.keep(input.or_remark()?));
        reviewed.map_or(Ok(()), |reviewed| self.add_game(reviewed))
    }

    fn add_game(&mut self, reviewed: ReviewedGame) -> anyhow::Result<()> {
        let ReviewedGame { ref game, ref review, puzzles } = reviewed;
        if review.next_search().is_none() {
            self.games += 1;
            for side in Color::ALL {
                let player = game.player(side);
                if self.args.is_about(&player) {
                    self.totals.add(player, Total::of(review, side));
                }
            }
        } else if review.moves().is_empty() {
            return Ok(());
        }
        match self.args {
            Args { summary: true, .. } => {}
            Args { to: Some(format), explain, .. } => {
                self.print(&format.write_tree(&annotated::tree(game, review, *explain)?));
            }
            Args { json: true, explain, .. } => {
                self.print(&format!("{}\n", json::game(game, review, *explain)));
            }
            Args { explain, .. } => self.print(&text::game(game, review, *explain)),
        }
        if let Some(page) = &mut self.page {
            page.add(game, review);
        }
        if let Some(file) = &mut self.puzzles {
            puzzles.into_iter().try_for_each(|puzzle| file.add(puzzle))?;
        }
        let has_files = self.page.is_some() || self.puzzles.is_some();
        self.output_error.take_if(|_| !has_files).map_or(Ok(()), |error| Err(error.into()))
    }

    /// Colours are dropped on a pipe and under `NO_COLOR`.
    fn print(&mut self, text: &str) {
        if self.output_error.is_none() {
            let written = self.bar.suspend(|| anstream::stdout().write_all(text.as_bytes()));
            self.output_error = written.err();
        }
    }
}
