//! The console, where a person plays, analyses and practises.
//!
//! It takes turns with the person, so it needs no backlog: it shows a prompt only when the player
//! has answered. It is the one front end that offers the variants, so its positions are theirs.

mod alarm;
mod analysing;
mod base;
mod clock;
mod command;
mod files;
mod filter;
mod help;
mod navigation;
mod playing;
mod practice;
mod progress;
mod recovery;
mod terminal;
mod thinking;
mod variations;
mod view;

use std::path::Path;
use std::time::Instant;
use std::{io, thread};

use base::Base;
use command::Command;
use files::FileCopy;
use outflank_engine::variant::{Position, Variant};
use outflank_engine::{Color, Random, Stop};
use outflank_player::{NAME, Player, SEARCH_STACK_BYTES, Scoresheet};
use outflank_protocol::Log;
use outflank_records::{ReadOptions, variant};
use outflank_study::scout::Openings;
use progress::ProgressFile;
use recovery::{Store, Work};
use terminal::Terminal;

const VERSION: &str = env!("CARGO_PKG_VERSION");

type Sheet = Scoresheet<Position>;

struct Console {
    player: Player,
    sheet: Sheet,
    terminal: Terminal,
    /// The side that Outflank plays, or `None` between two people.
    engine_color: Option<Color>,
    /// How files are read. New games begin at its start too.
    reading: ReadOptions,
    shows_scores: bool,
    /// Whether the person has asked for clocks, and so wants to hear of a fallen flag.
    is_timed: bool,
    /// When the clock of the side to move began to run.
    turn_began: Instant,
    base: Base,
    /// The player whose openings Outflank follows.
    imitated: Option<(String, Openings)>,
    progress: ProgressFile,
    /// For openings and the order of practice.
    random: Random,
    store: Store,
    state: GameState,
}

/// What lasts for as long as one game is on the board.
#[derive(Default)]
struct GameState {
    /// The files that it was loaded from or saved in, the latest last.
    copies: Vec<FileCopy>,
    work: Work,
    /// The position in which the person resigned.
    resigned_in: Option<Position>,
    /// The sides whose fallen flag has been announced.
    flagged: Vec<Color>,
}

/// Lets a person play and analyse on standard input and output, until a quit or the end of input.
/// At a terminal it takes over Ctrl-C, to stop a search.
///
/// New games begin at the start that `reading` has. Unsaved games and the progress of practice are
/// kept under `data_folder`.
pub fn run(player: Player, reading: ReadOptions, data_folder: &Path, log: Log) -> io::Result<()> {
    let mut console = Console {
        sheet: Sheet::new(reading.start, player.settings.clock),
        terminal: Terminal::open(log)?,
        engine_color: Some(Color::White),
        reading,
        store: Store(data_folder.join("unsaved")),
        shows_scores: true,
        is_timed: player.settings.move_time.is_none(),
        turn_began: Instant::now(),
        base: Base::default(),
        imitated: None,
        progress: ProgressFile(data_folder.join("progress.json")),
        random: Random::new(player.settings.seed),
        state: GameState::default(),
        player,
    };
    console.state.work.mark_saved(&console.sheet);
    console.greet()?;
    while let Some(line) = console.ask()? {
        match Command::parse(&line) {
            Ok(command) => console.obey(command)?,
            Err(message) => console.terminal.say(message)?,
        }
        console.keep_work()?;
    }
    console.store.prune();
    // A script that simply ends has nobody to tell.
    if console.terminal.ends_on_purpose { console.mention_kept_work() } else { Ok(()) }
}

impl Console {
    fn greet(&mut self) -> io::Result<()> {
        // At the standard start the third is f5, which most recorded games open with.
        let example = view::list(self.reading.start.moves().skip(2).take(1));
        self.terminal.say(format_args!(
            "{NAME} {VERSION}. You are Black: type a move such as {example}, or white to change sides.\n\
             New to the game? Type rules, and level 0. Type help for the other commands."
        ))?;
        if let variant @ (Variant::Reversi | Variant::Annexation) = self.reading.start.variant() {
            self.terminal.say(format_args!(
                "In {variant} the first four moves fill the centre, and each side has 32 discs."
            ))?;
        }
        self.mention_earlier_work()?;
        self.show_board()
    }

    /// The next line. Outflank may think while the person does.
    fn ask(&mut self) -> io::Result<Option<String>> {
        let is_opponent = self.engine_color.is_some() && !self.is_over();
        let ponders = is_opponent && self.player.settings.ponder;
        let position = self.sheet.position().othello().filter(|_| ponders);
        let flag = self.flag_at_stake().map(|color| (color, self.time_left(color)));
        let Self { player, terminal, sheet, .. } = self;
        let (clock, stop) = (sheet.clock(sheet.position().side_to_move()), Stop::new());
        let (line, flagged) = thread::scope(|scope| {
            if let Some(position) = position {
                let stop = &stop;
                let ponder = move || player.ponder(position, clock, stop);
                thread::Builder::new()
                    .stack_size(SEARCH_STACK_BYTES)
                    .spawn_scoped(scope, ponder)?;
            }
            let asked = clock::ask(terminal, flag);
            stop.raise();
            asked
        })?;
        self.state.flagged.extend(flagged);
        self.watch_flag()?;
        Ok(line)
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Play(_) | Command::Go | Command::Resign if self.is_over() => self.say_over(),
            Command::Hint(_) | Command::Solve(_) | Command::Explain(_)
                if self.sheet.position().is_over() =>
            {
                self.say_over()
            }
            Command::Play(moves) => self.play(&moves),
            Command::Go => self.go(),
            Command::Seat(engine_color) => {
                self.engine_color = engine_color;
                self.carry_on()
            }
            Command::New { seats, is_xot } => self.new_game(seats, is_xot),
            Command::Resign => self.resign(),
            Command::Scores(are_shown) => self.set_scores(are_shown),
            Command::Level(level) => {
                self.player.settings.level = Some(level);
                self.terminal.say(format_args!("{NAME} plays at level {level}."))
            }
            Command::Rules => self.terminal.say(view::rules(self.sheet.position().variant())),
            Command::MoveTime(most) => self.set_move_time(most),
            Command::Clock(Some(control)) => self.set_clock(control),
            Command::Clock(None) => self.remove_clock(),

            Command::Hint(hint) => self.hint(hint),
            Command::Solve(moves) => self.solve(moves),
            Command::Explain(turn) => self.explain(turn),
            Command::Review => self.review(),
            Command::Games(text) => self.games(text),
            Command::Opponent(text) => self.opponent(text),

            Command::Undo(times) => self.undo(times),
            Command::Redo(times) => self.redo(times),
            Command::Goto(number) => self.go_to(number),
            Command::Turn(turning) => self.turn(turning),
            Command::Variations => self.list_variations(),
            Command::Enter(number) => self.enter_variation(number),
            Command::Leave => self.leave_variation(),
            Command::Delete(number) => self.delete_variation(number),
            Command::Promote => self.promote_variation(),
            Command::Comment(text) => self.comment(text),

            Command::Quiz(practice) => self.quiz(practice),
            Command::Drill(practice) => self.drill(practice),

            Command::Set(text) => self.set(text),
            Command::Load(name) => self.load(name),
            Command::Save { name, overwrites } => self.save(name, overwrites),
            Command::Recover(None) => self.list_unsaved(),
            Command::Recover(Some(number)) => self.recover(number),
            Command::Discard(number) => self.discard_unsaved(number),
            Command::Board => self.show_board(),
            Command::Moves => self.terminal.say(variant::write(&self.sheet.variant_game())),
            Command::Help(topic) => self.terminal.say(help::text(topic)),
            // Its arrival has already ended an endless hint.
            Command::Stop => Ok(()),
            Command::Quit => {
                self.terminal.quit();
                Ok(())
            }
        }
    }

    fn say_over(&mut self) -> io::Result<()> {
        self.terminal.say("The game is over. Type new for another, review, or undo.")
    }

    /// Gives the side to move to the person, starts that side's clock and shows the position.
    fn hand_over(&mut self) -> io::Result<()> {
        if self.is_engine_turn() {
            self.engine_color = Some(self.side_to_move().other());
            self.terminal.say(format_args!("You play {} now.", self.side_to_move()))?;
        }
        self.turn_began = Instant::now();
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.terminal.say(self.board())?;
        view::notes(&self.sheet).into_iter().try_for_each(|note| self.terminal.say(note))
    }

    /// The board with the clocks and players beside it.
    fn board(&self) -> view::Diagram<'static> {
        let level = self.player.settings.level.map(|level| format!(", level {level}"));
        let captions = [Color::Black, Color::White].map(|color| {
            let player = match self.engine_color {
                None => self.name(color),
                Some(own) if own == color => format!("{NAME}{}", level.as_deref().unwrap_or("")),
                Some(_) => "you".to_string(),
            };
            format!("{}  {player}", clock::face(self.time_left(color)))
        });
        view::Diagram { captions, ..view::Diagram::new(&self.sheet, self.terminal.has_color) }
    }

    /// A player's name in the record.
    fn name(&self, color: Color) -> String {
        view::harmless(&self.sheet.header.side(color).name)
    }

    fn side_to_move(&self) -> Color {
        self.sheet.position().side_to_move()
    }

    fn is_over(&self) -> bool {
        let position = self.sheet.position();
        position.is_over() || self.state.resigned_in == Some(position)
    }

    fn is_engine_turn(&self) -> bool {
        !self.is_over() && self.engine_color == Some(self.side_to_move())
    }
}
