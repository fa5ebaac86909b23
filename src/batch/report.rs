//! Prints each result as it comes, and keeps the totals.

use std::io::{self, Write};
use std::time::Instant;

use itertools::Itertools;
use outflank_api::{self as api, request};
use outflank_engine::Analysis;
use outflank_engine::variant::Move;

use super::search::Answer;
use super::task::{Asker, Refusal, Task};
use super::{answers, readable};
use crate::exit::{self, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The board and its moves, for a single position.
    Board,
    Table,
    Json,
}

pub struct Printer {
    layout: Layout,
    start: Instant,
    /// The positions in the table, and their nodes.
    rows: u64,
    nodes: u64,
    checked: u64,
    mismatched: u64,
    status: Status,
}

impl Printer {
    pub fn new(layout: Layout) -> Self {
        let (start, status) = (Instant::now(), Status::Done);
        Self { layout, start, rows: 0, nodes: 0, checked: 0, mismatched: 0, status }
    }

    pub fn add(&mut self, answer: Answer) -> anyhow::Result<()> {
        match answer.or_remark().and_then(|answer| self.status.keep(answer)) {
            None => {}
            Some(Err(Refusal { asker, why })) => self.refuse(&asker, &why)?,
            Some(Ok(searched)) => match searched? {
                (task, analysis)
                    if task.question.needs_proof && !answers::is_proved(analysis.kind) =>
                {
                    self.add_unsolved(&task, &analysis)?;
                }
                (task, analysis) => self.add_result(&task, &analysis)?,
            },
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<Status> {
        let mut out = io::stdout();
        if self.rows > 0 {
            let effort = readable::effort(self.nodes, self.start.elapsed());
            writeln!(
                out,
                "\n{} position{}, {effort}",
                self.rows,
                if self.rows == 1 { "" } else { "s" }
            )?;
        }
        if self.checked > 0 {
            let matched = self.checked - self.mismatched;
            writeln!(out, "Answers matched: {matched} of {}", self.checked)?;
        }
        Ok(self.status)
    }

    fn add_result(&mut self, task: &Task, analysis: &Analysis<Move>) -> io::Result<()> {
        if task.question.explains && task.position.othello().is_none() {
            exit::warn(format_args!("{}: only Othello's moves are explained", task.origin));
        }
        let layout = if task.asker.is_some() { Layout::Json } else { self.layout };
        let text = match layout {
            Layout::Json => as_json(task, analysis),
            Layout::Board => readable::alone(task, analysis),
            Layout::Table => self.table_rows(task, analysis),
        };
        io::stdout().write_all(text.as_bytes())?;
        if task.question.needs_proof && !task.answers.is_empty() {
            let mismatches = answers::mismatches(analysis, &task.answers);
            if layout != Layout::Json {
                self.checked += 1;
                self.mismatched += u64::from(!mismatches.is_empty());
            }
            for mismatch in mismatches {
                self.status.fail(format_args!("{}: mismatch: {mismatch}", task.origin));
            }
        }
        Ok(())
    }

    fn table_rows(&mut self, task: &Task, analysis: &Analysis<Move>) -> String {
        let rows = readable::table_rows(task, analysis);
        self.rows += 1;
        self.nodes += analysis.nodes;
        if self.rows == 1 { format!("{}\n{rows}", readable::TABLE_HEADING) } else { rows }
    }

    fn add_unsolved(&mut self, task: &Task, analysis: &Analysis<Move>) -> io::Result<()> {
        let guess = analysis.lines.first().map(readable::scored).unwrap_or_default();
        let why = format!("stopped unsolved; best so far {}", guess.split_whitespace().join(" "));
        match &task.asker {
            Some(asker) => return self.refuse(asker, &why),
            None => exit::warn(format_args!("{}: {why}", task.origin)),
        }
        Ok(())
    }

    fn refuse(&mut self, asker: &Asker, why: &str) -> io::Result<()> {
        self.status = Status::Failed;
        io::stdout().write_all(request::refusal(asker.id.as_ref(), why).as_bytes())
    }
}

fn as_json(task: &Task, analysis: &Analysis<Move>) -> String {
    let analysis = api::analysis::Analysis::new(task.position, analysis, task.question.explains);
    request::answer(task.asker.as_ref().and_then(|asker| asker.id.as_ref()), task.index, analysis)
}
