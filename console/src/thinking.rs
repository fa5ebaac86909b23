//! Waiting for the player, with its progress on the screen and an ear open for Ctrl-C.

use std::io;
use std::time::Duration;

use crossbeam_channel::{after, never, select};
use outflank_engine::Analysis;
use outflank_engine::variant::Move;
use outflank_player::{Error, News, Request, text};

use super::{Console, view};

/// A script's next line is there at once, and its hint should still be worth something.
const SHORTEST_ENDLESS_HINT: Duration = Duration::from_secs(1);
/// From here on the depths of an endless hint come slowly enough for each to get a board.
pub(super) const FIRST_LIVE_BOARD: Duration = Duration::from_secs(1);
/// How many of a hint's moves fit the passing line.
const PASSING_HINTS: usize = 4;

/// What ends a search, besides Ctrl-C and its own limits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    UntilDone,
    /// A script has no Ctrl-C, so its next line does the same.
    UntilNextLine,
}

impl Console {
    pub(super) fn await_analysis(
        &mut self,
        request: Request<Move>,
    ) -> io::Result<Option<Analysis<Move>>> {
        Ok(self.await_news(request, Patience::UntilDone)?.and_then(News::into_analysis))
    }

    /// Shows the progress of `request` until it ends, and returns the last news that said anything.
    pub(super) fn await_news(
        &mut self,
        request: Request<Move>,
        patience: Patience,
    ) -> io::Result<Option<News<Move>>> {
        if let Some(fault) = self.player.take_book_fault() {
            self.terminal.say(fault)?;
        }
        let is_endless = patience == Patience::UntilNextLine;
        let listening = if is_endless { after(SHORTEST_ENDLESS_HINT) } else { never() };
        let (mut script, mut latest) = (never(), None);
        loop {
            select! {
                recv(self.terminal.interrupts) -> _ => request.stop(),
                recv(listening) -> _ => script = self.terminal.script(),
                recv(script) -> line => {
                    self.terminal.put_back(line.ok());
                    script = never();
                    request.stop();
                }
                recv(request.news()) -> news => match news.map_err(Error::from)? {
                    News::Done => return Ok(latest),
                    news if news.is_last() => return Ok(Some(news)),
                    news => {
                        if let News::Hints(best) = &news
                            && is_endless
                            && best.elapsed >= FIRST_LIVE_BOARD
                        {
                            self.show_scores(best)?;
                        }
                        if let Some(progress) = self.progress(&news) {
                            self.terminal.status(&format!("{progress} (Ctrl-C to stop)"))?;
                        }
                        latest = Some(news);
                    }
                },
            }
        }
    }

    fn progress(&self, news: &News<Move>) -> Option<String> {
        Some(match news {
            News::Thinking(analysis) if self.shows_scores => text::thinking(analysis),
            News::Thinking(_) | News::Working(_) => "Thinking".into(),
            News::Hints(analysis) => {
                let lines = analysis.lines.iter().take(PASSING_HINTS);
                let scores =
                    view::list(lines.map(|line| format!("{} {},", line.first, line.score)));
                format!("{scores} {}", text::certainty(analysis))
            }
            News::Reviewed { review, .. } => {
                format!("Reviewing from the end: move {}", review.moves().first()?.number)
            }
            _ => return None,
        })
    }
}
