//! Prints each result as it comes, and keeps the totals.

use std::io::{self, Write};
use std::time::Instant;

use outflank_engine::Analysis;
use outflank_engine::variant::Move;
use outflank_player::json;

use super::queue::Entry;
use super::task::Task;
use super::{Answer, Plan, answers, readable};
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
            Layout::Json => {
                format!("{}\n", json::analysis(task.index, task.position, analysis, self.explains))
            }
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

    pub fn add(&mut self, entry: Entry<Answer>) -> anyhow::Result<()> {
        match entry {
            Entry::Remark(remark) => exit::warn(remark),
            Entry::Fault(fault) => self.fail(fault),
            Entry::Task(Err(error)) => return Err(error),
            Entry::Task(Ok((task, analysis)))
                if self.proves && !answers::is_proved(analysis.kind) =>
            {
                let guess = analysis.lines.first().map(readable::scored).unwrap_or_default();
                let guess = guess.split_whitespace().collect::<Vec<_>>().join(" ");
                exit::warn(format_args!("{}: stopped unsolved; best so far {guess}", task.origin));
            }
            Entry::Task(Ok((task, analysis))) => {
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
