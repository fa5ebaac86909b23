//! The lines that wait for a search to end, and how long they let it run.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use outflank_player::Task;
use outflank_records::lines::{self, Message};

use crate::interpreter::Urgency;

/// How long hints go on after the end of input.
const LAST_HINT: Duration = Duration::from_secs(1);
/// How long a search goes on after a quit: a script gets its quick answer, and a GUI its exit.
const QUIT_GRACE: Duration = Duration::from_millis(250);
/// Past this, reading pauses until the search ends, so that a flood cannot fill the memory.
const MAX_BYTES: usize = 16 * lines::MAX_BYTES;

/// Lines read but not yet carried out. They run in order, so a search's output always comes before
/// the reply to the line that interrupted it, and a request after that line is untouched.
#[derive(Default)]
pub(super) struct Backlog {
    lines: VecDeque<(Message, Urgency)>,
    bytes: usize,
    interrupts: usize,
    /// How many lines are `InTurn`.
    commands: usize,
    quit: Option<Instant>,
    end_of_input: Option<Instant>,
}

impl Backlog {
    pub fn push(&mut self, line: Message, urgency: Urgency) {
        self.bytes += footprint(&line);
        self.interrupts += usize::from(urgency == Urgency::Interrupt);
        self.commands += usize::from(urgency == Urgency::InTurn);
        if urgency == Urgency::Quit {
            self.quit = Some(line.arrived);
        }
        self.lines.push_back((line, urgency));
    }

    /// The next line, if it may run now.
    pub fn pop(&mut self, searching: bool) -> Option<Message> {
        if searching && self.lines.front()?.1 != Urgency::Aside {
            return None;
        }
        let (line, urgency) = self.lines.pop_front()?;
        self.bytes -= footprint(&line);
        self.interrupts -= usize::from(urgency == Urgency::Interrupt);
        self.commands -= usize::from(urgency == Urgency::InTurn);
        Some(line)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn end_input(&mut self, now: Instant) {
        self.end_of_input = Some(now);
    }

    /// Whether the last line has been read.
    pub fn is_closed(&self) -> bool {
        self.quit.or(self.end_of_input).is_some()
    }

    pub fn wants_input(&self) -> bool {
        !self.is_closed() && self.bytes < MAX_BYTES
    }

    /// When to stop a `task` that has been running `since` then.
    pub fn deadline(&self, task: Task, since: Instant) -> Option<Instant> {
        let grace = |from: Option<Instant>, time| from.map(|from| from.max(since) + time);
        let quit = grace(self.quit, QUIT_GRACE);
        let is_hint = task == Task::Hint;
        if self.interrupts > 0 || (self.commands > 0 && (is_hint || task.is_background())) {
            Some(since)
        } else if task.is_background() {
            self.is_closed().then_some(since)
        } else {
            quit.or(grace(self.end_of_input.filter(|_| is_hint), LAST_HINT))
        }
    }
}

fn footprint(line: &Message) -> usize {
    size_of::<(Message, Urgency)>() + line.text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time that a move, a hint and pondering have left.
    fn patience(urgencies: &[Urgency], input_ends: bool) -> [Option<u128>; 3] {
        let now = Instant::now();
        let mut backlog = Backlog::default();
        for &urgency in urgencies {
            let mut line = lines::read(&b"\n"[..]).next().unwrap().unwrap();
            line.arrived = now;
            backlog.push(line, urgency);
        }
        if input_ends {
            backlog.end_input(now);
        }
        [Task::Move, Task::Hint, Task::Ponder]
            .map(|task| backlog.deadline(task, now).map(|deadline| (deadline - now).as_millis()))
    }

    #[test]
    fn each_kind_of_line_stops_what_it_should() {
        use Urgency::*;
        assert_eq!(patience(&[Aside], false), [None; 3]);
        assert_eq!(patience(&[InTurn], false), [None, Some(0), Some(0)]);
        assert_eq!(patience(&[InTurn, Interrupt, InTurn], false), [Some(0); 3]);
        assert_eq!(patience(&[Quit], false), [Some(250), Some(250), Some(0)]);
        assert_eq!(patience(&[], true), [None, Some(1000), Some(0)]);
    }
}
