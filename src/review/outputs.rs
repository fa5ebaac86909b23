//! Prints each game as it comes, and keeps the totals, the page and the puzzles.

use std::io::{self, Write};

use indicatif::ProgressBar;
use outflank_api::review::{GameReview, PlayerTotal};
use outflank_api::to_json;
use outflank_engine::Stop;
use outflank_records::{GameTree, Problem};
use outflank_study::{ReviewedGame, Totals, Trends};

use super::page::Page;
use super::puzzles::PuzzleFile;
use super::reviewer::Answer;
use super::{Args, gaps, text};
use crate::exit::Status;

pub struct Outputs<'a> {
    args: &'a Args,
    bar: &'a ProgressBar,
    page: Option<Page>,
    puzzles: Option<PuzzleFile>,
    totals: Totals,
    /// With `--player`.
    trends: Option<Trends>,
    /// With `--base`: the lines so far.
    trees: Vec<GameTree>,
    /// Why standard output takes no more. The files are still wanted when its reader has gone.
    output_error: Option<io::Error>,
    status: Status,
}

impl<'a> Outputs<'a> {
    pub fn new(args: &'a Args, bar: &'a ProgressBar) -> anyhow::Result<Self> {
        let page = args.html.as_deref().map(|path| Page::new(path, args.explain)).transpose()?;
        let puzzles = args.puzzles.as_deref().map(PuzzleFile::new).transpose()?;
        let (totals, status) = (Totals::default(), Status::Done);
        let (trends, trees) = (args.player.as_ref().map(|_| Trends::default()), Vec::new());
        Ok(Self { args, bar, page, puzzles, totals, trends, trees, output_error: None, status })
    }

    /// Saves the files and prints the totals, even if the `outcome` of the work is an error.
    pub fn finish(mut self, outcome: anyhow::Result<()>, stop: &Stop) -> anyhow::Result<Status> {
        self.bar.finish_and_clear();
        let (rows, games) = (self.totals.rows(), self.totals.games());
        let page = self.page.take().map(|page| page.save(&rows)).transpose();
        let puzzles = self.puzzles.take().map(|puzzles| puzzles.save(games)).transpose();
        match (self.args.json, self.args.summary) {
            _ if self.args.to.is_some() => {}
            (true, true) => {
                for row in PlayerTotal::list(&self.totals, self.trends.as_ref()) {
                    self.print(&(to_json(&row) + "\n"));
                }
            }
            (false, summary) if games > u64::from(!summary) => {
                let trends = self.trends.as_ref().map(Trends::to_string).unwrap_or_default();
                self.print(&(text::totals(games, &rows) + &trends));
            }
            _ => {}
        }
        page?;
        puzzles?;
        outcome?;
        if !self.trees.is_empty() {
            let report = gaps::report(&self.trees, self.args, stop, &mut self.status)?;
            let has_table = !self.args.json && games > u64::from(!self.args.summary);
            self.print(&format!("{}{report}", if has_table { "\n" } else { "" }));
        }
        self.output_error.map_or(Ok(self.status), |error| Err(error.into()))
    }

    pub fn add(&mut self, input: Answer) -> anyhow::Result<()> {
        let reviewed = self.bar.suspend(|| self.status.keep(input.or_remark()?));
        reviewed.map_or(Ok(()), |(game, puzzles)| self.add_game(&game, puzzles))
    }

    fn add_game(&mut self, game: &ReviewedGame, puzzles: Vec<Problem>) -> anyhow::Result<()> {
        if !game.review.is_finished() && game.review.moves().is_empty() {
            return Ok(());
        }
        self.totals.add(game);
        self.trends.iter_mut().for_each(|trends| trends.add(game));
        if !self.args.base.is_empty() {
            self.trees.push(game.tree.clone().unwrap_or_else(|| game.record.clone().into()));
        }
        match self.args {
            Args { summary: true, .. } => {}
            Args { to: Some(format), explain, .. } => {
                self.print(&format.write_tree(&game.annotated(*explain)));
            }
            Args { json: true, explain, .. } => {
                self.print(&(to_json(&GameReview::new(game, *explain)) + "\n"));
            }
            Args { explain, .. } => self.print(&text::game(game, *explain)),
        }
        if let Some(page) = &mut self.page {
            page.add(game);
        }
        if let Some(file) = &mut self.puzzles {
            file.found.extend(puzzles);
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
