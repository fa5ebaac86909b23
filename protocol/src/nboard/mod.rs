//! The NBoard protocol, versions 1 and 2. The first is a subset, so they need no telling apart.

mod command;
mod reply;

use std::time::{Duration, Instant};

use outflank_engine::{Game, Limits, Move};
use outflank_player::{News, PlayerThread, Request, Task};
use outflank_records::{Record, ggf};
use outflank_study::Review;

use crate::NAME;
use crate::interpreter::{
    Context, Interpreter, Message, Output, TOO_LONG, Urgency, number, quoted,
};
use command::Keyword;

/// Whether `line` is an NBoard command.
pub(crate) fn recognises(line: &str) -> bool {
    Keyword::split(line).is_some()
}

#[derive(Default)]
pub(crate) struct NBoard {
    /// Whether the GUI's status bar shows a search, and must be cleared when that ends.
    shows_thinking: bool,
}

impl Interpreter for NBoard {
    fn urgency(&self, line: &Message) -> Urgency {
        match Keyword::split(&line.text).filter(|_| !line.too_long) {
            Some((Keyword::Ping, _)) => Urgency::Interrupt,
            Some((Keyword::Quit, _)) => Urgency::Quit,
            Some(_) => Urgency::InTurn,
            None => Urgency::Aside,
        }
    }

    fn execute(&mut self, line: &Message, context: &mut Context, out: &mut Output) {
        match Keyword::split(&line.text) {
            _ if line.too_long => reply::error(out, TOO_LONG),
            Some((keyword, arguments)) => {
                if let Err(reason) = obey(keyword, arguments, line.arrived, context, out) {
                    reply::error(out, &format!("{}: {reason}", quoted(&line.text)));
                }
            }
            None if line.text.is_empty() => {}
            None => out.line(format_args!("status Ignored unknown command {}", quoted(&line.text))),
        }
    }

    fn report(&mut self, news: News, context: &mut Context, out: &mut Output) {
        match news {
            News::Thinking(analysis) => {
                self.shows_thinking = true;
                out.line(format_args!("status {}", outflank_player::text::thinking(&analysis)));
                reply::node_stats(out, &analysis);
            }
            News::Chosen { turn, analysis, time } => {
                if std::mem::take(&mut self.shows_thinking) {
                    out.line("status");
                }
                reply::node_stats(out, &analysis);
                reply::chosen(out, turn, analysis.score, time);
            }
            News::Hints(analysis) => {
                let entry = context.player.book_entry(context.sheet.position());
                reply::hints(out, &analysis, entry.as_ref().map_or(&[], |entry| &entry.moves));
            }
            News::Reviewed { ply, score } => reply::reviewed(out, ply, score),
            News::Learned => out.line("learned"),
            _ => {}
        }
    }

    fn warn(&self, fault: &str, out: &mut Output) {
        reply::error(out, fault);
    }
}

/// Reviews `game` at the set depth, and reports each position's score as it is found.
fn review(player: &mut PlayerThread, game: &Game) -> Request {
    // The depth was chosen for play, and may be one that no search of the midgame reaches.
    const SEARCH_TIME: Duration = Duration::from_secs(5);
    let review = Review::new(game).search_time(SEARCH_TIME);
    let mut review = player.settings.depth.into_iter().fold(review, Review::depth);
    player.start(Task::Review, move |player, stop, report| {
        let mut reported = 0;
        review.run(&mut player.engine, stop, &mut |review| {
            for (ply, score) in review.scores().skip(reported) {
                report(News::Reviewed { ply, score });
                reported += 1;
            }
        });
        News::Done
    })
}

fn obey(
    keyword: Keyword,
    arguments: &str,
    arrived: Instant,
    context: &mut Context,
    out: &mut Output,
) -> Result<(), String> {
    let integer = || number::<i64>(arguments, "a whole number", |_| true);
    let positive = || number::<u32>(arguments, "a number from 1 up", |&number| number > 0);
    match keyword {
        Keyword::NBoard => out.line(format_args!("set myname {NAME}")),
        Keyword::SetGame => set_game(command::game(arguments)?, context, out),
        Keyword::SetDepth => context.player.settings.depth = Some(positive()?),
        Keyword::SetContempt => context.player.settings.contempt = integer()? as f64,
        Keyword::Learn => {
            context.request = context.player.learn(&context.sheet.game());
            if context.request.is_none() {
                out.line("learned");
            }
        }
        Keyword::Move => match ggf::parse_move(arguments).map_err(|error| error.to_string())? {
            (Move::Pass, _) if context.sheet.position().board().is_over() => {}
            (turn, note) => context.play(turn, note.time).map_err(|error| error.to_string())?,
        },
        Keyword::Ping => out.line(format_args!("pong {}", integer()?)),
        Keyword::Go => context.choose_move(arrived, Duration::ZERO),
        Keyword::Hint => {
            let moves = positive()? as usize;
            context.request =
                Some(context.player.hint(context.sheet.position(), moves, Limits::new()));
        }
        Keyword::Analyze => {
            context.request = Some(review(&mut context.player, &context.sheet.game()))
        }
        Keyword::Quit => context.is_closed = true,
    }
    Ok(())
}

/// No command reports the time left: it is the game's clock less the times of its moves.
fn set_game(record: Record, context: &mut Context, out: &mut Output) {
    // A clock that is still among the tags is one that could not be read.
    if let Some(clock) = ["TI", "TB", "TW"].into_iter().find_map(|key| record.tag(key)) {
        out.line(format_args!("status Ignored unreadable clock {}", quoted(clock)));
    }
    context.load(record);
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Color, TimeControl};

    use super::*;
    use outflank_player::Settings;

    /// Black's and White's seconds after `lines`, where `--clock` is 100 seconds.
    fn seconds_left(lines: &[&str]) -> [f64; 2] {
        let settings = Settings::new().clock(TimeControl::sudden_death(Duration::from_secs(100)));
        let mut context = Context::small(settings);
        for text in lines {
            let (keyword, arguments) = Keyword::split(text).unwrap();
            obey(keyword, arguments, Instant::now(), &mut context, &mut Output::default()).unwrap();
            assert!(!context.is_closed);
        }
        [Color::Black, Color::White]
            .map(|color| context.sheet.clock(color).available().as_secs_f64())
    }

    #[test]
    fn every_form_of_clock_is_kept() {
        for (tags, expected) in [
            ("TI[45]", [45.0; 2]),
            ("TI[5:00]", [300.0; 2]),
            ("TI[1:30:00.25]", [5400.25; 2]),
            ("TI[05:00//02:00]", [300.0; 2]),
            ("TB[45]TW[1:30/2/1:00]B[F5//5]W[D6/0.5/10]", [40.0, 82.0]),
            ("TI[0]", [100.0; 2]),
            ("", [100.0; 2]),
        ] {
            assert_eq!(
                seconds_left(&[&format!("set game (;GM[Othello]{tags};)")]),
                expected,
                "{tags}"
            );
        }
    }

    #[test]
    fn contempt_counts_discs() {
        let (mut context, mut out) = (Context::small(Settings::new()), Output::default());
        _ = obey(Keyword::SetContempt, "-3", Instant::now(), &mut context, &mut out);
        assert_eq!(context.player.settings.contempt, -3.0);
    }

    #[test]
    fn moves_are_charged_in_every_spelling_and_a_resent_game_only_once() {
        let game = "set game (;GM[Othello]TI[60]B[F5//10];)";
        let moves = ["move D6/-1,25/0,5", "move C3//2.5E-1", "move d3", "move C4/1.5"];
        assert_eq!(seconds_left(&[&[game, game][..], &moves].concat()), [49.75, 59.5]);
    }
}
