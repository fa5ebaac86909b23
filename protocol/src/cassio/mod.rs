//! The Othello Engine Protocol of Cassio. It has no game and no clock: Cassio keeps both, and asks
//! for the scores of single positions as a part of its own search.

mod command;
mod reply;

use outflank_player::{Cost, News};

use crate::interpreter::{Context, Interpreter, Message, Output, TOO_LONG, Urgency};
use crate::{NAME, VERSION};
use command::{Keyword, Search};

const READY: &str = "ready.";

/// Whether `line` is a command of Cassio's.
pub(crate) fn recognises(line: &str) -> bool {
    command::without_prefix(line).is_some()
}

#[derive(Default)]
pub(crate) struct Cassio {
    /// The last search asked for.
    search: Option<Search>,
    /// Its nodes and time at its last report.
    cost: Cost,
}

impl Interpreter for Cassio {
    fn urgency(&self, line: &Message) -> Urgency {
        match parse(line) {
            Ok((Keyword::Ping | Keyword::GetSearchInfos, _)) => Urgency::Aside,
            Ok((Keyword::Stop, _)) => Urgency::Interrupt,
            Ok((Keyword::Quit, _)) => Urgency::Quit,
            // An error waits too, or its `ready.` would seem to end the search.
            _ => Urgency::InTurn,
        }
    }

    fn execute(&mut self, line: &Message, context: &mut Context, out: &mut Output) {
        if let Err(reason) = parse(line).and_then(|command| self.obey(command, context, out)) {
            out.line(format_args!("ERROR: {reason}\n{READY}"));
        }
    }

    fn report(&mut self, news: News, _: &mut Context, out: &mut Output) {
        match (news, &self.search) {
            (News::Working(cost), _) => self.cost = cost,
            (News::Answered(analysis), Some(search)) => {
                out.line(reply::result(search, &analysis));
                out.line(READY);
            }
            _ => {}
        }
    }
}

impl Cassio {
    fn obey(
        &mut self,
        (keyword, arguments): (Keyword, &str),
        context: &mut Context,
        out: &mut Output,
    ) -> Result<(), String> {
        let is_busy = context.request.is_some();
        match keyword {
            Keyword::Ping if is_busy => out.line("ok."),
            Keyword::GetSearchInfos if is_busy => out.line(reply::cost(self.cost)),
            Keyword::Ping | Keyword::GetSearchInfos | Keyword::Stop => out.line(READY),
            // The table ages its own entries, so a new position needs no preparing.
            Keyword::Init | Keyword::NewPosition => out.line(READY),
            Keyword::GetVersion => out.line(format_args!("version: {NAME} {VERSION}\n{READY}")),
            Keyword::MidgameSearch => self.start(Search::midgame(arguments)?, context),
            Keyword::EndgameSearch => self.start(Search::endgame(arguments)?, context),
            Keyword::EmptyHash => context.player.forget(),
            // Scores from elsewhere are not taken in: what is called exact has been proved here.
            Keyword::FeedHash => {}
            Keyword::Quit => context.is_closed = true,
        }
        Ok(())
    }

    fn start(&mut self, search: Search, context: &mut Context) {
        context.request = Some(context.player.query(search.position, search.limits()));
        *self = Self { search: Some(search), cost: Cost::default() };
    }
}

fn parse(line: &Message) -> Result<(Keyword, &str), String> {
    if line.too_long { Err(TOO_LONG.into()) } else { Keyword::split(&line.text) }
}
