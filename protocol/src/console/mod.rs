//! The console, where a person plays and analyses.
//!
//! It takes turns with the person, so it needs no backlog: it shows a prompt only when the player
//! has answered, and Ctrl-C is the one thing heard during a search.

mod command;
mod terminal;
mod view;

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::select;
use outflank_engine::{Color, Game, Move};
use outflank_records::{time, transcript};

use crate::player::{Player, Report, Scoresheet};
use crate::session::{Log, TOO_LONG};
use crate::{NAME, VERSION, wording};
use command::{Command, HELP};
use terminal::Terminal;

const HINT_TIME: Duration = Duration::from_secs(2);

struct Console {
    player: Player,
    terminal: Terminal,
    /// The side that the person played last.
    person: Color,
    turn_began: Instant,
}

pub(crate) fn run(player: Player, log: Log) -> io::Result<()> {
    let terminal = Terminal::open(log)?;
    let mut console =
        Console { player, terminal, person: Color::Black, turn_began: Instant::now() };
    console.greet()?;
    loop {
        console.player.ponder();
        let Some(line) = console.terminal.ask()? else { return Ok(()) };
        console.player.stop();
        console.await_search()?;
        match Command::parse(&line.text) {
            _ if line.too_long => console.terminal.say(format_args!("Ignored: {TOO_LONG}."))?,
            Ok(Command::Quit) => return Ok(()),
            Ok(command) => console.obey(command)?,
            Err(message) => console.terminal.say(message)?,
        }
    }
}

impl Console {
    fn greet(&mut self) -> io::Result<()> {
        self.terminal.say(format_args!(
            "{NAME} {VERSION}. Type a move such as f5, or go to let {NAME} start.\n\
             Try level 3 for a quick, gentle game, and help for the other commands."
        ))?;
        self.show_board()
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        let is_over = self.player.sheet.position().board().is_over();
        match command {
            Command::Play(_) | Command::Go | Command::Hint(_) if is_over => {
                self.terminal.say("The game is over. Type new for another, or undo.")
            }
            Command::Play(turn) => self.play(turn),
            Command::Go => self.engine_turn(),
            Command::Hint(moves) => self.hint(moves),
            Command::Undo => self.undo(),
            Command::Set(game) => self.set(&game),
            Command::Level(level) => {
                self.player.settings.level = Some(level);
                self.terminal.say(format_args!("{NAME} plays at level {level}."))
            }
            Command::Clock(control) => {
                self.player.settings.clock = control;
                self.player.sheet.set_control(control);
                self.turn_began = Instant::now();
                self.terminal.say(format_args!("Each side has {}.", time::write_clock(control)))
            }
            Command::Board => self.show_board(),
            Command::Moves => self.terminal.say(transcript::write(self.player.sheet.game())),
            Command::Help => self.terminal.say(HELP),
            Command::Quit => Ok(()),
        }
    }

    fn play(&mut self, turn: Move) -> io::Result<()> {
        let position = self.player.sheet.position();
        if let Err(why) = self.player.sheet.play(turn, Some(self.turn_began.elapsed())) {
            let legal = view::list(position.board().moves().into_iter().map(Move::Place));
            return self.terminal.say(format_args!("Illegal move: {why}. You can play {legal}."));
        }
        self.person = position.side_to_move();
        let goes_again = self.pass_if_forced()?;
        if goes_again || self.player.sheet.position().board().is_over() {
            return self.hand_over();
        }
        // The person sees their own move while the engine thinks.
        self.show_board()?;
        self.engine_turn()
    }

    /// Plays for the side to move, and again for as long as the person has to pass.
    fn engine_turn(&mut self) -> io::Result<()> {
        let color = self.player.sheet.position().side_to_move();
        self.person = color.other();
        self.player.choose_move(Instant::now(), Duration::ZERO);
        if let Some(Report::Chosen { turn, analysis, time }) = self.await_search()? {
            self.player.sheet.play(turn, Some(time)).map_err(io::Error::other)?;
            let (score, certainty) = (analysis.score, wording::certainty(&analysis));
            self.terminal.say(format_args!(
                "{NAME} plays {turn} for {color} ({score}, {certainty}, {:.1} s).",
                time.as_secs_f64()
            ))?;
        }
        if self.pass_if_forced()? { self.engine_turn() } else { self.hand_over() }
    }

    fn hint(&mut self, moves: usize) -> io::Result<()> {
        self.player.hint(moves, Some(HINT_TIME));
        if let Some(Report::Hints(analysis)) = self.await_search()? {
            self.terminal.say(view::hints(self.player.sheet.position(), &analysis))?;
        }
        Ok(())
    }

    /// Goes back to the person's last choice, or failing that to the last move of either side.
    fn undo(&mut self) -> io::Result<()> {
        let game = self.player.sheet.game();
        let mut choices = (0..game.moves().len()).filter(|&ply| game.moves()[ply] != Move::Pass);
        let own = choices.clone().rfind(|&ply| game.positions()[ply].side_to_move() == self.person);
        let Some(ply) = own.or_else(|| choices.next_back()) else {
            return self.terminal.say("There is no move to take back.");
        };
        self.player.sheet.rewind(ply);
        self.hand_over()
    }

    fn set(&mut self, game: &Game) -> io::Result<()> {
        let control = self.player.settings.clock;
        self.player.sheet = Scoresheet::new(game.start(), control);
        self.player.sheet.load(game, [control; 2], std::iter::empty());
        self.pass_if_forced()?;
        self.hand_over()
    }

    /// Makes and announces a forced pass, and says whether there was one.
    fn pass_if_forced(&mut self) -> io::Result<bool> {
        let color = self.player.sheet.position().side_to_move();
        let passed = self.player.sheet.play(Move::Pass, None).is_ok();
        if passed {
            self.terminal.say(format_args!("{color} has no move and passes."))?;
        }
        Ok(passed)
    }

    /// Shows a new position and starts the person's clock.
    fn hand_over(&mut self) -> io::Result<()> {
        let position = self.player.sheet.position();
        if !position.board().is_over() {
            self.person = position.side_to_move();
        }
        self.turn_began = Instant::now();
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.terminal.say(view::board(&self.player.sheet))
    }

    /// Shows the player's progress until it is idle, and returns its last report.
    fn await_search(&mut self) -> io::Result<Option<Report>> {
        if let Some(fault) = self.player.repertoire.take_fault() {
            self.terminal.say(fault)?;
        }
        let mut last = None;
        while self.player.task().is_some() {
            select! {
                recv(self.terminal.interrupts) -> _ => self.player.stop(),
                recv(self.player.news()) -> news => {
                    let report = self.player.digest(news)?;
                    if let Some(Report::Thinking(analysis) | Report::Hints(analysis)) = &report {
                        let thinking = wording::thinking(analysis);
                        self.terminal.status(&format!("{thinking} (Ctrl-C to stop)"))?;
                    }
                    last = report.or(last);
                }
            }
        }
        Ok(last)
    }
}
