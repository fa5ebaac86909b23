//! The console as a dialect: a prompt, a command, its answer, and the board.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use outflank_book::Opening;
use outflank_engine::{Color, Engine, Limits, Move, Options as EngineOptions, Position, ScoreKind};
use outflank_player::{News, Scoresheet, Task};
use outflank_records::{Record, transcript};

use super::command::{self, Command, HELP, Setting};
use super::files::GameFiles;
use super::table::{self, HEADER, RULE, Row};
use super::{Mode, Options, diagram, level};
use crate::interpreter::{Context, Interpreter, Message, Output, TOO_LONG, Urgency, first_word};
use crate::{NAME, VERSION};

/// What the columns before the moves take of the width.
const COLUMNS: usize = 54;
/// Lines that come closer together than this were written as one script.
const SAME_SCRIPT: Duration = Duration::from_millis(100);
const GAME_OVER: &str = "*** Game Over ***";

/// Whether `line` is a command that only Edax has.
pub(crate) fn recognises(line: &str) -> bool {
    let word = first_word(line).0.to_lowercase();
    ["setboard", "init", "level", "l", "mode"].contains(&word.as_str())
}

pub(crate) struct Edax {
    options: Options,
    files: GameFiles,
    /// When the position on the board arose.
    since: Instant,
    /// Whether a table has been begun, which must be ended even if its search is stopped.
    has_open_table: bool,
    is_resizing: bool,
    last_arrival: Cell<Option<Instant>>,
}

impl Interpreter for Edax {
    fn greet(&mut self, context: &mut Context, out: &mut Output) {
        context.player.settings = level::with_levels(context.player.settings.clone());
        self.hand_over(context, out);
    }

    /// A script that ends in `quit` wants all its answers first, but a later `quit` is meant to
    /// cut a search short.
    fn urgency(&self, line: &Message) -> Urgency {
        let previous = self.last_arrival.replace(Some(line.arrived));
        let is_late = previous.is_none_or(|previous| line.arrived > previous + SAME_SCRIPT);
        match Command::parse(&line.text) {
            Ok(Command::Stop) => Urgency::Interrupt,
            Ok(Command::Quit) if is_late => Urgency::Quit,
            _ => Urgency::InTurn,
        }
    }

    fn execute(&mut self, line: &Message, context: &mut Context, out: &mut Output) {
        let command = if line.too_long { Err(TOO_LONG.into()) } else { Command::parse(&line.text) };
        if command == Ok(Command::Quit) {
            context.is_closed = true;
            return;
        }
        out.line("");
        if let Err(fault) = command.and_then(|command| self.obey(command, line, context, out)) {
            self.warn(&fault, out);
        }
        if context.request.is_none() {
            self.hand_over(context, out);
        }
    }

    fn report(&mut self, news: News, context: &mut Context, out: &mut Output) {
        let position = context.sheet.position();
        match news {
            News::Chosen { turn, analysis, time } => {
                if self.options.verbosity > 0
                    && analysis.kind != ScoreKind::Book
                    && turn != Move::Pass
                {
                    self.begin_table(out);
                    self.end_table([Row::best(position, &analysis)], out);
                }
                self.play(turn, time, context).expect("the player's move is legal");
                out.line(format_args!("\nEdax plays {}", table::name(turn, Color::White)));
            }
            News::Answered(analysis) => self.end_table(Row::all(position, &analysis), out),
            News::Done if self.has_open_table => self.end_table([], out),
            News::Done if std::mem::take(&mut self.is_resizing) => {}
            _ => return,
        }
        self.hand_over(context, out);
    }

    fn warn(&self, fault: &str, _: &mut Output) {
        warn(fault);
    }
}

impl Edax {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            files: GameFiles::default(),
            since: Instant::now(),
            has_open_table: false,
            is_resizing: false,
            last_arrival: Cell::new(None),
        }
    }

    fn obey(
        &mut self,
        command: Command,
        line: &Message,
        context: &mut Context,
        out: &mut Output,
    ) -> Result<(), String> {
        let (position, plies) = (context.sheet.position(), context.sheet.plies());
        match command {
            Command::Nothing | Command::Quit => {}
            Command::Help => out.line(HELP),
            Command::Version => _ = writeln!(io::stderr(), "{NAME} version {VERSION}"),
            Command::Stop => self.options.mode = Mode::Neither,
            Command::SetBoard(start) => self.start(start, context),
            Command::New => self.start(context.sheet.game().start(), context),
            Command::Move(turn) => {
                let played =
                    self.play(turn, line.arrived.saturating_duration_since(self.since), context);
                played.ok_or_else(|| command::unknown(&line.text))?;
                out.line(format_args!("\nYou play {}", table::name(turn, Color::White)));
            }
            Command::Play(moves) => {
                play_all(moves, context).map_err(|why| format!("play: {why}"))?
            }
            Command::Undo => self.seek((0..plies).rev(), &mut context.sheet),
            Command::Redo => self.seek(plies + 1..=context.sheet.line().len(), &mut context.sheet),
            Command::Go if position.board().is_over() => out.line(GAME_OVER),
            Command::Go => self.think(context),
            Command::Hint(_) if position.board().is_over() => {}
            Command::Hint(count) => {
                self.begin_table(out);
                match position.board().must_pass() {
                    true => self.end_table([], out),
                    false => {
                        let limits = Limits::new().top(count);
                        context.request =
                            Some(super::search(&mut context.player, position, limits));
                    }
                }
            }
            Command::Load(file) => {
                let loaded = self.files.load(file.as_ref(), context);
                let (sheet, notes) = loaded.map_err(|why| format!("cannot load {file}: {why}"))?;
                context.load(sheet.record());
                context.sheet = sheet;
                notes.iter().for_each(|note| self.warn(&format!("{file}: {note}"), out));
            }
            Command::Save(file) => {
                let kept = self.files.save(file.as_ref(), &context.sheet);
                let kept = kept.map_err(|why| format!("cannot save {file}: {why}"))?;
                kept.into_iter().for_each(|kept| self.warn(&kept.to_string(), out));
            }
            Command::Set(setting) => self.set(setting, context),
        }
        Ok(())
    }

    /// As in Edax, the last of a level, a game time and a move time sets the pace.
    fn set(&mut self, setting: Setting, context: &mut Context) {
        let engine = self.options.engine;
        let (options, settings) = (&mut self.options, &mut context.player.settings);
        match setting {
            Setting::Mode(mode) => options.mode = mode,
            Setting::Level(level) => {
                (settings.depth, settings.move_time, options.is_timed) = (Some(level), None, false);
            }
            Setting::GameTime(clock) => {
                (settings.clock, settings.move_time, options.is_timed) = (clock, None, true);
                context.sheet.set_control(clock);
            }
            Setting::MoveTime(time) => (settings.move_time, options.is_timed) = (Some(time), false),
            Setting::Ponder(ponders) => settings.ponder = ponders,
            Setting::Book(uses_book) => settings.uses_book = uses_book,
            Setting::BookMargin(discs) => settings.book_margin = discs.into(),
            Setting::Verbosity(verbosity) => options.verbosity = verbosity,
            Setting::Width(width) => options.width = width,
            Setting::SolveOnly => (settings.move_time, options.is_timed) = (None, false),
            Setting::Threads(count) => self.resize(engine.threads(count as usize), context),
            Setting::TableMb(size) => self.resize(engine.hash_mb(size as usize), context),
            Setting::Repeat(games) => options.repeat = games,
            Setting::AutoQuit(is_on) => options.auto_quit = is_on,
            Setting::AutoStart(is_on) => options.auto_start = is_on,
            Setting::AutoSwap(is_on) => options.auto_swap = is_on,
        }
    }

    fn start(&mut self, position: Position, context: &mut Context) {
        context.load(Record::new(position.into()));
        self.files = GameFiles::default();
        self.since = Instant::now();
    }

    /// `None` if `turn` is illegal. Unlike other dialects, this one never passes unasked.
    fn play(&mut self, turn: Move, time: Duration, context: &mut Context) -> Option<()> {
        context.sheet.position().play(turn).ok()?;
        context.rewind(context.sheet.plies());
        self.since = Instant::now();
        context.play(turn, Some(time)).ok()
    }

    /// Goes through `plies` as far as the first at which the engine would not move again at once.
    fn seek(&self, plies: impl Iterator<Item = usize>, sheet: &mut Scoresheet) {
        for ply in plies {
            sheet.seek(ply);
            if self.options.mode != Mode::Plays(sheet.position().side_to_move()) {
                return;
            }
        }
    }

    fn think(&self, context: &mut Context) {
        match self.options.is_timed {
            true => context.choose_move(Instant::now(), Duration::ZERO),
            false => {
                context.request = Some(context.player.choose_untimed_move(context.sheet.position()))
            }
        }
    }

    /// Shows the board, and then moves or prompts. As in Edax, the mode makes the engine move only
    /// while no command is waiting, so a script can replay both sides' moves.
    fn hand_over(&mut self, context: &mut Context, out: &mut Output) {
        self.show_board(context, out);
        if context.sheet.position().board().is_over() && self.starts_next_game(context) {
            self.show_board(context, out);
        }
        let position = context.sheet.position();
        let is_engines_turn = !position.board().is_over()
            && [Mode::Both, Mode::Plays(position.side_to_move())].contains(&self.options.mode);
        if is_engines_turn && !context.has_more_lines {
            out.line("");
            self.think(context);
        } else if !context.is_closed {
            out.0.push('>');
        }
    }

    fn show_board(&self, context: &Context, out: &mut Output) {
        if self.options.verbosity > 0 {
            out.line(format_args!("\n{}", diagram::game(&context.sheet)));
            if context.sheet.position().board().is_over() {
                out.line(format_args!("{GAME_OVER}\n"));
            }
        }
    }

    /// Does what the options say for the end of a game.
    fn starts_next_game(&mut self, context: &mut Context) -> bool {
        let options = &mut self.options;
        if let (true, Mode::Plays(side)) = (options.auto_swap, options.mode) {
            options.mode = Mode::Plays(side.other());
        }
        let repeats = options.repeat > 1;
        options.repeat = options.repeat.saturating_sub(1);
        context.is_closed |= options.auto_quit && !repeats;
        let starts = repeats || (options.auto_start && !options.auto_quit);
        if starts {
            self.start(context.sheet.game().start(), context);
        }
        starts
    }

    /// Makes the engine anew, on its own thread. The old one stays if that fails.
    fn resize(&mut self, options: EngineOptions, context: &mut Context) {
        if std::mem::replace(&mut self.options.engine, options) == options {
            return;
        }
        self.is_resizing = true;
        context.request = Some(context.player.start(Task::Query, move |player, _, _| {
            match Engine::new(options) {
                Ok(engine) => player.engine = engine,
                Err(error) => warn(&error.to_string()),
            }
            News::Done
        }));
    }

    fn begin_table(&mut self, out: &mut Output) {
        self.has_open_table = true;
        if self.options.verbosity > 0 {
            out.line(format_args!("{HEADER}\n{RULE}-"));
        }
    }

    fn end_table<'a>(&mut self, rows: impl IntoIterator<Item = Row<'a>>, out: &mut Output) {
        self.has_open_table = false;
        rows.into_iter()
            .for_each(|row| out.line(row.text(self.options.width.saturating_sub(COLUMNS))));
        if self.options.verbosity > 0 {
            out.line(format_args!("{RULE}-"));
        }
    }
}

fn warn(fault: &str) {
    writeln!(io::stderr(), "\nWARNING: {fault}").ok();
}

/// Plays all of `moves` or, on an error, none.
fn play_all(moves: &str, context: &mut Context) -> Result<(), Box<dyn std::error::Error>> {
    let game =
        transcript::parse(&format!("{};{}", context.sheet.position(), Opening::spell_out(moves)?))?;
    context.rewind(context.sheet.plies());
    Ok(game.moves().iter().try_for_each(|&turn| context.play(turn, None))?)
}
