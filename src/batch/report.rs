//! Prints each result as it comes, and keeps the totals.

use std::io::{self, Write};
use std::time::Instant;

use outflank_engine::variant::Move;
use outflank_engine::{Analysis, Event};

use super::progress::Progress;
use super::queue::Entry;
use super::schedule::Sink;
use super::task::Task;
use super::{Plan, answers, json, readable};
use crate::exit::{self, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The board and its moves, for a single position.
    Board,
    Table,
    Json,
}

pub struct Report {
    layout: Layout,
    proves: bool,
    explains: bool,
    progress: Progress,
    start: Instant,
    positions: u64,
    nodes: u64,
    checked: u64,
    mismatched: u64,
    status: Status,
}

impl Report {
    pub fn new(layout: Layout, plan: &Plan) -> Self {
        Self {
            layout,
            proves: plan.proves,
            explains: plan.explains,
            progress: Progress::new(),
            start: Instant::now(),
            positions: 0,
            nodes: 0,
            checked: 0,
            mismatched: 0,
            status: Status::Done,
        }
    }

    pub fn finish(self) -> io::Result<Status> {
        let mut out = io::stdout();
        if self.layout == Layout::Table && self.positions > 0 {
            let effort = readable::effort(self.nodes, self.start.elapsed());
            writeln!(out, "\n{} positions, {effort}", self.positions)?;
        }
        if self.layout != Layout::Json && self.checked > 0 {
            writeln!(
                out,
                "Answers matched: {} of {}",
                self.checked - self.mismatched,
                self.checked
            )?;
        }
        Ok(self.status)
    }

    fn text(&self, task: &Task, analysis: &Analysis<Move>) -> String {
        match self.layout {
            Layout::Json => format!("{}\n", json::result(task, analysis, self.explains)),
            Layout::Board => readable::alone(task, analysis, self.explains),
            Layout::Table if self.positions > 0 => {
                readable::table_rows(task, analysis, self.explains)
            }
            Layout::Table => {
                format!(
                    "{}\n{}",
                    readable::TABLE_HEADING,
                    readable::table_rows(task, analysis, self.explains)
                )
            }
        }
    }

    fn check(&mut self, task: &Task, analysis: &Analysis<Move>) {
        let mismatches = answers::mismatches(analysis, &task.answers);
        self.checked += 1;
        self.mismatched += u64::from(!mismatches.is_empty());
        for mismatch in mismatches {
            self.fail(format!("{}: mismatch: {mismatch}", task.origin));
        }
    }

    fn fail(&mut self, fault: String) {
        exit::warn(fault);
        self.status = Status::Failed;
    }
}

impl Sink<Task, Analysis<Move>> for Report {
    fn show(&self, task: &Task, event: &Event<Move>) {
        self.progress.show(task.index, event, self.layout == Layout::Board);
    }

    fn add(&mut self, entry: Entry<(Task, Analysis<Move>)>) -> anyhow::Result<()> {
        self.progress.clear();
        match entry {
            Entry::Remark(remark) => exit::warn(remark),
            Entry::Fault(fault) => self.fail(fault),
            Entry::Task((task, analysis)) if self.proves && !answers::is_proved(analysis.kind) => {
                let guess = analysis.lines.first().map(readable::scored).unwrap_or_default();
                let guess = guess.split_whitespace().collect::<Vec<_>>().join(" ");
                exit::warn(format_args!("{}: stopped unsolved; best so far {guess}", task.origin));
            }
            Entry::Task((task, analysis)) => {
                if self.explains && task.position.othello().is_none() {
                    exit::warn(format_args!("{}: only Othello's moves are explained", task.origin));
                }
                io::stdout().write_all(self.text(&task, &analysis).as_bytes())?;
                self.positions += 1;
                self.nodes += analysis.nodes;
                if self.proves && !task.answers.is_empty() {
                    self.check(&task, &analysis);
                }
            }
        }
        Ok(())
    }
}
