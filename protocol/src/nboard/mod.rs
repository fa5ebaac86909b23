//! The NBoard protocol, versions 1 and 2. The first is a subset, so they need no telling apart.

mod command;
mod reply;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use outflank_engine::{Move, Review};
use outflank_records::Record;

use crate::player::{Player, Report};
use crate::session::{Interpreter, Line, Output, TOO_LONG, Urgency, quoted};
use crate::{NAME, wording};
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
    fn urgency(&self, line: &Line) -> Urgency {
        match Keyword::split(&line.text).filter(|_| !line.too_long) {
            Some((Keyword::Ping, _)) => Urgency::Interrupt,
            Some((Keyword::Quit, _)) => Urgency::Quit,
            Some(_) => Urgency::InTurn,
            None => Urgency::Aside,
        }
    }

    fn execute(&mut self, line: &Line, player: &mut Player, out: &mut Output) -> ControlFlow<()> {
        match Keyword::split(&line.text) {
            _ if line.too_long => reply::error(out, TOO_LONG),
            Some((keyword, arguments)) => match obey(keyword, arguments, line.arrived, player, out)
            {
                Ok(flow) => return flow,
                Err(reason) => reply::error(out, &format!("{}: {reason}", quoted(&line.text))),
            },
            None if line.text.is_empty() => {}
            None => out.line(format_args!("status Ignored unknown command {}", quoted(&line.text))),
        }
        ControlFlow::Continue(())
    }

    fn report(&mut self, report: Report, player: &mut Player, out: &mut Output) {
        match report {
            Report::Thinking(analysis) => {
                self.shows_thinking = true;
                out.line(format_args!("status {}", wording::thinking(&analysis)));
                reply::node_stats(out, &analysis);
            }
            Report::Chosen { turn, analysis, time } => {
                if std::mem::take(&mut self.shows_thinking) {
                    out.line("status");
                }
                reply::node_stats(out, &analysis);
                reply::chosen(out, turn, analysis.score, time);
            }
            Report::Hints(analysis) => {
                let entry = player.repertoire.entry(player.sheet.position());
                reply::hints(out, &analysis, entry.as_ref().map_or(&[], |entry| &entry.moves));
            }
            Report::Reviewed { review, known } => {
                review
                    .scores()
                    .skip(known)
                    .for_each(|(ply, score)| reply::reviewed(out, ply, score));
            }
            Report::Learned => out.line("learned"),
            Report::Working(_) | Report::Answered(_) => {}
        }
    }

    fn warn(&self, fault: &str, out: &mut Output) {
        reply::error(out, fault);
    }
}

fn obey(
    keyword: Keyword,
    arguments: &str,
    arrived: Instant,
    player: &mut Player,
    out: &mut Output,
) -> Result<ControlFlow<()>, String> {
    match keyword {
        Keyword::NBoard => out.line(format_args!("set myname {NAME}")),
        Keyword::SetGame => set_game(&command::game(arguments)?, player, out),
        Keyword::SetDepth => player.depth = Some(command::positive(arguments)?),
        Keyword::SetContempt => {
            player.repertoire.contempt = command::integer(arguments)? as f64 / 100.0
        }
        Keyword::Learn if player.learn() => {}
        Keyword::Learn => out.line("learned"),
        Keyword::Move => match command::timed_move(arguments)? {
            (Move::Pass, _) if player.sheet.position().board().is_over() => {}
            (turn, time) => player.sheet.play(turn, time).map_err(|error| error.to_string())?,
        },
        Keyword::Ping => out.line(format_args!("pong {}", command::integer(arguments)?)),
        Keyword::Go => player.choose_move(arrived, Duration::ZERO),
        Keyword::Hint => player.hint(command::positive(arguments)? as usize, None),
        Keyword::Analyze => player.review(Review::new(player.sheet.game())),
        Keyword::Quit => return Ok(ControlFlow::Break(())),
    }
    Ok(ControlFlow::Continue(()))
}

/// No command reports the time left: it is the game's clock less the times of its moves.
fn set_game(record: &Record, player: &mut Player, out: &mut Output) {
    let sides = [&record.black, &record.white];
    let controls = sides.map(|side| side.time_control.unwrap_or(player.settings.clock));
    player.sheet.load(&record.game, controls, record.notes.iter().map(|note| note.time));
    // The reader keeps a clock among the tags only if it makes no sense.
    if let Some(clock) = ["TI", "TB", "TW"].into_iter().find_map(|key| record.tag(key)) {
        out.line(format_args!("status Ignored unreadable clock {}", quoted(clock)));
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Color, Engine, Options, TimeControl};

    use super::*;
    use crate::Settings;

    /// Black's and White's seconds after `lines`, where `--clock` is 100 seconds.
    fn seconds_left(lines: &[&str]) -> [f64; 2] {
        let engine = Engine::new(Options::new().threads(1).hash_mb(1)).unwrap();
        let settings = Settings::new().clock(TimeControl::sudden_death(Duration::from_secs(100)));
        let mut player = Player::new(engine, settings, None).unwrap();
        for text in lines {
            let (keyword, arguments) = Keyword::split(text).unwrap();
            let flow =
                obey(keyword, arguments, Instant::now(), &mut player, &mut Output::default());
            assert_eq!(flow, Ok(ControlFlow::Continue(())));
        }
        [Color::Black, Color::White]
            .map(|color| player.sheet.clock(color).available().as_secs_f64())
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
    fn moves_are_charged_in_every_spelling_and_a_resent_game_only_once() {
        let game = "set game (;GM[Othello]TI[60]B[F5//10];)";
        let moves = ["move D6/-1,25/0,5", "move C3//2.5E-1", "move d3", "move C4/1.5"];
        assert_eq!(seconds_left(&[&[game, game][..], &moves].concat()), [49.75, 59.5]);
    }
}
