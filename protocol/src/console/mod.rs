//! The console, where a person plays and analyses.
//!
//! It takes turns with the person, so it needs no backlog: it shows a prompt only when the player
//! has answered, and Ctrl-C is the one thing heard during a search.

mod command;
mod files;
mod history;
mod navigation;
mod study;
mod terminal;
mod thinking;
mod view;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use outflank_engine::variant::{Game, Move, Position, Variant};
use outflank_engine::{Color, Random};
use outflank_records::{Note, time, variant};

use crate::player::Player;
use crate::session::{Log, TOO_LONG};
use crate::{NAME, VERSION, wording};
use command::{Command, HELP};
use history::History;
use terminal::Terminal;

struct Console {
    player: Player,
    terminal: Terminal,
    /// The side that Outflank plays, or `None` between two people.
    engine_color: Option<Color>,
    /// Where a new game starts, and moves that are loaded with nothing in front.
    start: Position,
    history: History,
    /// For the lowest levels' mistakes in the games that the player does not play.
    random: Random,
    /// The file that this game was last saved in, which may be replaced without asking.
    saved_in: Option<PathBuf>,
    turn_began: Instant,
}

pub(crate) fn run(player: Player, start: Position, log: Log) -> io::Result<()> {
    let mut console = Console {
        start,
        history: History::new(Game::new(start).into(), player.settings.clock),
        random: Random::new(player.settings.seed),
        player,
        terminal: Terminal::open(log)?,
        engine_color: Some(Color::White),
        saved_in: None,
        turn_began: Instant::now(),
    };
    console.greet()?;
    loop {
        if console.brief_player() {
            console.player.ponder();
        }
        let Some(line) = console.terminal.ask()? else { return Ok(()) };
        console.player.stop();
        console.await_player()?;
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
        // At the standard start the third is f5, which most recorded games open with.
        let example = view::list(self.start.moves().skip(2).take(1));
        self.terminal.say(format_args!(
            "{NAME} {VERSION}. You are Black: type a move such as {example}, or white to change sides.\n\
             Try level 3 for a gentle game, and help for the other commands."
        ))?;
        if let variant @ (Variant::Reversi | Variant::Annexation) = self.start.variant() {
            self.terminal.say(format_args!(
                "In {variant} the first four moves fill the centre, and each side has 32 discs."
            ))?;
        }
        self.show_board()
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Play(_) | Command::Go | Command::Hint(_) | Command::Explain(_)
                if self.is_over() =>
            {
                self.terminal.say("The game is over. Type new for another, review, or undo.")
            }
            Command::Play(turn) => self.play(turn),
            Command::Go => {
                self.engine_color = self.engine_color.and(Some(self.side_to_move()));
                self.engine_move()?;
                self.carry_on()
            }
            Command::Seat(engine_color) => {
                self.engine_color = engine_color;
                self.carry_on()
            }
            Command::New(seats) => {
                self.engine_color = seats.unwrap_or(self.engine_color);
                self.begin(Game::new(self.start).into());
                self.carry_on()
            }
            Command::Hint(moves) => self.hint(moves),
            Command::Explain(turn) => self.explain(turn),
            Command::Review => self.review(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Goto(number) => self.go_to(number),
            Command::Set(text) => self.set(text),
            Command::Load(name) => self.load(name),
            Command::Save { name, overwrites } => self.save(name, overwrites),
            Command::Level(level) => {
                self.player.settings.level = Some(level);
                self.terminal.say(format_args!("{NAME} plays at level {level}."))
            }
            Command::MoveTime(most) => {
                self.player.settings.move_time = Some(most);
                self.terminal.say(format_args!("{NAME} takes at most {most:?} a move."))
            }
            Command::Clock(control) => {
                (self.player.settings.clock, self.player.settings.move_time) = (control, None);
                self.history.set_control(control);
                self.turn_began = Instant::now();
                self.terminal.say(format_args!("Each side has {}.", time::write_clock(control)))
            }
            Command::Board => self.show_board(),
            Command::Moves => self.terminal.say(variant::write(&self.history.played())),
            Command::Help => self.terminal.say(HELP),
            Command::Quit => Ok(()),
        }
    }

    fn play(&mut self, turn: Move) -> io::Result<()> {
        if !self.check(turn)? {
            return Ok(());
        }
        self.enter(turn, Note::new(None, Some(self.turn_began.elapsed())))?;
        self.pass_if_forced()?;
        if self.is_engine_turn() {
            // The person sees their own move while the engine thinks.
            self.show_board()?;
        }
        self.carry_on()
    }

    /// Whether `turn` is legal. If it is not, the person is told why.
    fn check(&mut self, turn: Move) -> io::Result<bool> {
        let position = self.history.position();
        let Err(why) = position.play(turn) else { return Ok(true) };
        let legal = view::list(position.moves());
        self.terminal.say(format_args!("Illegal move: {why}. You can play {legal}."))?;
        Ok(false)
    }

    /// Lets Outflank play until it is a person's turn or the game is over.
    fn carry_on(&mut self) -> io::Result<()> {
        while self.is_engine_turn() {
            self.engine_move()?;
        }
        self.hand_over()?;
        if self.is_over() {
            self.terminal.say("Type review to go over the game, or new for another.")?;
        }
        Ok(())
    }

    fn engine_move(&mut self) -> io::Result<()> {
        let (color, began) = (self.side_to_move(), Instant::now());
        if let Some(analysis) = self.choose_move()?
            && let Some(turn) = analysis.best_move()
        {
            let time = began.elapsed();
            self.enter(turn, Note::new(Some(analysis.score.discs()), Some(time)))?;
            let (score, certainty) = (analysis.score, wording::certainty(&analysis));
            self.terminal.say(format_args!(
                "{NAME} plays {turn} for {color} ({score}, {certainty}, {:.1} s).",
                time.as_secs_f64()
            ))?;
        }
        self.pass_if_forced()
    }

    fn pass_if_forced(&mut self) -> io::Result<()> {
        if self.history.position().must_pass() {
            self.terminal.say(wording::pass(self.history.position()))?;
            self.enter(Move::Pass, Note::default())?;
        }
        Ok(())
    }

    /// Gives the side to move to the person, shows the position and starts that side's clock.
    fn hand_over(&mut self) -> io::Result<()> {
        if self.is_engine_turn() {
            self.engine_color = Some(self.side_to_move().other());
            self.terminal.say(format_args!("You play {} now.", self.side_to_move()))?;
        }
        self.turn_began = Instant::now();
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        let level = self.player.settings.level.map(|level| format!(", level {level}"));
        let players = [Color::Black, Color::White].map(|color| match self.engine_color {
            None => self.name(color),
            Some(own) if own == color => format!("{NAME}{}", level.as_deref().unwrap_or_default()),
            Some(_) => "you".to_string(),
        });
        self.terminal.say(view::board(&self.history, players, self.terminal.has_color))
    }

    /// A player's name in the record, made safe for a terminal.
    fn name(&self, color: Color) -> String {
        self.history.details.side(color).name.replace(char::is_control, " ")
    }

    fn side_to_move(&self) -> Color {
        self.history.position().side_to_move()
    }

    fn is_over(&self) -> bool {
        self.history.position().is_over()
    }

    fn is_engine_turn(&self) -> bool {
        !self.is_over() && self.engine_color == Some(self.side_to_move())
    }
}
