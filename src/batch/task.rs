//! The positions that `analyze` and `solve` search, from files, arguments and request lines.

use std::collections::HashSet;
use std::iter;
use std::path::PathBuf;

use outflank_api::request::{Id, Question, Request};
use outflank_engine::Random;
use outflank_engine::batch::Shard;
use outflank_engine::variant::{Move, Position};
use outflank_player::{Method, read};
use outflank_records::{Content, Item, Picked, ReadOptions};

use super::parts::{Opener, Part};
use crate::input::{self, Input};

/// After this many different remarks on lines, no more are made.
const MAX_REMARKS: usize = 8;

/// A position to search.
pub struct Task {
    /// Its place in the input, from 1. Bad inputs are counted, so shards agree on it.
    pub index: u64,
    /// Its file and line, for messages.
    pub origin: String,
    pub position: Position,
    /// Whether the position follows a forced pass that the input left out.
    pub after_pass: bool,
    pub answers: Vec<(Move, i32)>,
    pub question: Question,
    pub asker: Option<Asker>,
}

/// A program that waits for one line of JSON, whatever becomes of its own line.
pub struct Asker {
    pub id: Option<Id>,
}

/// Why a line that is waited for has no result.
pub struct Refusal {
    pub asker: Asker,
    pub why: String,
}

pub type Job = Input<Result<Task, Refusal>>;

/// How inputs become tasks.
#[derive(Clone, Copy)]
pub struct Reading {
    pub start: Position,
    pub question: Question,
    /// What the random choices of levels follow from.
    pub seed: u64,
    pub shard: Shard,
    pub each_line: bool,
    pub json: bool,
    pub repeatable: bool,
}

impl Reading {
    /// The jobs of one shard.
    pub fn read(self, arguments: Vec<PathBuf>) -> impl Iterator<Item = Job> + Send {
        let asks = self.json;
        let mut state = State { reading: self, index: 0, asks, remarked: HashSet::new() };
        let Self { start, each_line, .. } = self;
        Opener { start, each_line }.open(arguments).flat_map(move |part| state.jobs(part))
    }
}

struct State {
    reading: Reading,
    index: u64,
    /// Whether lines are answered in JSON: with `--json`, and once there has been a request.
    asks: bool,
    remarked: HashSet<String>,
}

impl State {
    /// Every shard reports every fault, which may have cost each of them work. Only one answers a
    /// line.
    fn jobs(&mut self, part: Part) -> Vec<Job> {
        self.index += u64::from(!matches!(part, Part::Input(Input::Remark(_))));
        let is_ours = || self.reading.shard.contains(self.index - 1);
        match part {
            Part::Input(Input::Item(_)) | Part::Line { .. } if !is_ours() => Vec::new(),
            Part::Input(input) => {
                vec![input.map(|it| Ok(self.task(it.origin("position", self.index), it.item)))]
            }
            Part::Line { source, number, text } => {
                self.line(format!("{source}: line {number}"), text)
            }
        }
    }

    fn line(&mut self, origin: String, text: Result<String, String>) -> Vec<Job> {
        let request = text.as_deref().ok().and_then(Request::parse);
        self.asks |= request.is_some() || !self.reading.each_line;
        let asker = Asker { id: text.as_deref().ok().and_then(Id::of) };
        let mut remarks = Vec::new();
        let options = input::options(self.reading.start);
        let asked = match request {
            Some(request) => request.and_then(|it| self.unpack(&it, options, &mut remarks)),
            None => text.and_then(|text| Ok((read::one(&text, options)?, self.reading.question))),
        };
        let found = asked.map(|(Picked { item, notes, .. }, question)| {
            remarks.extend(notes);
            Task { question, ..self.task(origin.clone(), item) }
        });
        let job = match found {
            Ok(task) => Input::Item(Ok(Task { asker: self.asks.then_some(asker), ..task })),
            Err(why) if asker.id.is_some() => Input::Item(Err(Refusal { asker, why })),
            Err(why) if self.asks => {
                Input::Item(Err(Refusal { asker, why: format!("{origin}: {why}") }))
            }
            Err(why) => Input::Fault(format!("{origin}: {why}")),
        };
        // Nobody may be reading standard error, so it must not be filled.
        remarks.retain(|it| self.remarked.len() < MAX_REMARKS && self.remarked.insert(it.clone()));
        let remark = |remark| Input::Remark(format!("{origin}: {remark}"));
        iter::once(job).chain(remarks.into_iter().map(remark)).collect()
    }

    fn unpack(
        &self,
        request: &Request,
        options: ReadOptions,
        remarks: &mut Vec<String>,
    ) -> Result<(Picked, Question), String> {
        let Reading { question: usual, seed, repeatable, .. } = self.reading;
        // Games against a level should differ, unless no answer may depend on its place.
        let seed = if repeatable { seed } else { Random::new(seed ^ self.index).next_u64() };
        let question = request.question(usual, seed)?;
        if repeatable && question.goal.bounds.time.is_some() {
            return Err("with --repeatable a search cannot be limited by time".into());
        }
        let remark = |key| format!("{key:?} is not an option of a request, and sets no limit");
        remarks.extend(request.unknown_options().map(remark));
        let picked = request.item(options)?;
        if question.goal.method == Method::Static && picked.item.position().othello().is_none() {
            return Err("only Othello has a static evaluation".into());
        }
        Ok((picked, question))
    }

    fn task(&self, origin: String, item: Item) -> Task {
        let position = item.position();
        let (after_pass, answers) = match item.content {
            Content::Problem(problem) => {
                (false, problem.answers.iter().map(|&(turn, score)| (turn.into(), score)).collect())
            }
            game => (game.game().position() != position, Vec::new()),
        };
        let (index, question) = (self.index, self.reading.question);
        Task { index, origin, position, after_pass, answers, question, asker: None }
    }
}
