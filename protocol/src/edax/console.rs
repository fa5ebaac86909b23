//! The console as a dialect: a prompt, a command, its answer, and the board.

use std::cell::Cell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use outflank_book::Opening;
use outflank_engine::{Color, Limits, Move, Position, ScoreKind};
use outflank_player::{News, Scoresheet};
use outflank_records::{Format, Reader, Record, transcript};

use super::command::{self, Command, HELP, Setting};
use super::table::{self, HEADER, RULE, Row};
use super::{Mode, Options, diagram, level};
use crate::interpreter::{Desk, Interpreter, Message, Output, TOO_LONG, Urgency, first_word};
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
    /// When the position on the board arose.
    since: Instant,
    /// Whether a table has been begun, which must be ended even if its search is stopped.
    has_open_table: bool,
    last_arrival: Cell<Option<Instant>>,
}

impl Interpreter for Edax {
    fn greet(&mut self, desk: &mut Desk, out: &mut Output) {
        desk.player.settings = level::with_levels(desk.player.settings.clone());
        self.hand_over(desk, out);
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

    fn execute(&mut self, line: &Message, desk: &mut Desk, out: &mut Output) {
        let command = if line.too_long { Err(TOO_LONG.into()) } else { Command::parse(&line.text) };
        if command == Ok(Command::Quit) {
            desk.is_closed = true;
            return;
        }
        out.line("");
        if let Err(fault) = command.and_then(|command| self.obey(command, line, desk, out)) {
            self.warn(&fault, out);
        }
        if desk.request.is_none() {
            self.hand_over(desk, out);
        }
    }

    fn report(&mut self, news: News, desk: &mut Desk, out: &mut Output) {
        let position = desk.sheet.position();
        match news {
            News::Chosen { turn, analysis, time } => {
                if self.options.verbosity > 0
                    && analysis.kind != ScoreKind::Book
                    && turn != Move::Pass
                {
                    self.begin_table(out);
                    self.end_table([Row::best(position, &analysis)], out);
                }
                self.play(turn, time, desk).expect("the player's move is legal");
                out.line(format_args!("\nEdax plays {}", table::name(turn, Color::White)));
            }
            News::Answered(analysis) => self.end_table(Row::all(position, &analysis), out),
            News::Done if self.has_open_table => self.end_table([], out),
            _ => return,
        }
        self.hand_over(desk, out);
    }

    fn warn(&self, fault: &str, _: &mut Output) {
        writeln!(io::stderr(), "\nWARNING: {fault}").ok();
    }
}

impl Edax {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            since: Instant::now(),
            has_open_table: false,
            last_arrival: Cell::new(None),
        }
    }

    fn obey(
        &mut self,
        command: Command,
        line: &Message,
        desk: &mut Desk,
        out: &mut Output,
    ) -> Result<(), String> {
        let (position, plies) = (desk.sheet.position(), desk.sheet.plies());
        match command {
            Command::Nothing | Command::Quit => {}
            Command::Help => out.line(HELP),
            Command::Version => _ = writeln!(io::stderr(), "{NAME} version {VERSION}"),
            Command::Stop => self.options.mode = Mode::Neither,
            Command::SetBoard(start) => self.start(start, desk),
            Command::New => self.start(desk.sheet.game().start(), desk),
            Command::Move(turn) => {
                let played =
                    self.play(turn, line.arrived.saturating_duration_since(self.since), desk);
                played.ok_or_else(|| command::unknown(&line.text))?;
                out.line(format_args!("\nYou play {}", table::name(turn, Color::White)));
            }
            Command::Play(moves) => play_all(moves, desk).map_err(|why| format!("play: {why}"))?,
            Command::Undo => self.seek((0..plies).rev(), &mut desk.sheet),
            Command::Redo => self.seek(plies + 1..=desk.sheet.line().len(), &mut desk.sheet),
            Command::Go if position.board().is_over() => out.line(GAME_OVER),
            Command::Go => self.think(desk),
            Command::Hint(_) if position.board().is_over() => {}
            Command::Hint(count) => {
                self.begin_table(out);
                match position.board().must_pass() {
                    true => self.end_table([], out),
                    false => {
                        let limits = Limits::new().top(count);
                        desk.request = Some(super::search(&mut desk.player, position, limits));
                    }
                }
            }
            Command::Load(file) => {
                let picked = Reader::open(file).and_then(|it| it.with(desk.reading).pick(1));
                let picked = picked.map_err(|why| format!("cannot load {file}: {why}"))?;
                let record = picked.item.content.into_record();
                desk.load(record.map_err(|why| format!("cannot load {file}: {why}"))?);
                picked.notes.iter().for_each(|note| self.warn(&format!("{file}: {note}"), out));
            }
            Command::Save(file) => {
                let format = Format::from_path(file)
                    .ok_or("save: end the name in .ggf, .sgf, .pgn or .txt")?;
                format
                    .save(&desk.sheet.record(), file)
                    .map_err(|why| format!("cannot save {file}: {why}"))?;
            }
            Command::Set(setting) => self.set(setting, desk),
        }
        Ok(())
    }

    /// As in Edax, the last of a level, a game time and a move time sets the pace.
    fn set(&mut self, setting: Setting, desk: &mut Desk) {
        let (options, settings) = (&mut self.options, &mut desk.player.settings);
        match setting {
            Setting::Mode(mode) => options.mode = mode,
            Setting::Level(level) => {
                (settings.depth, settings.move_time, options.is_timed) = (Some(level), None, false);
            }
            Setting::GameTime(clock) => {
                (settings.clock, settings.move_time, options.is_timed) = (clock, None, true);
                desk.sheet.set_control(clock);
            }
            Setting::MoveTime(time) => (settings.move_time, options.is_timed) = (Some(time), false),
            Setting::Ponder(ponders) => settings.ponder = ponders,
            Setting::Book(uses_book) => settings.uses_book = uses_book,
            Setting::BookMargin(discs) => settings.book_margin = discs.into(),
            Setting::Verbosity(verbosity) => options.verbosity = verbosity,
            Setting::Width(width) => options.width = width,
        }
    }

    fn start(&mut self, position: Position, desk: &mut Desk) {
        desk.load(Record::new(position.into()));
        self.since = Instant::now();
    }

    /// `None` if `turn` is illegal. Unlike other dialects, this one never passes unasked.
    fn play(&mut self, turn: Move, time: Duration, desk: &mut Desk) -> Option<()> {
        desk.sheet.position().play(turn).ok()?;
        desk.rewind(desk.sheet.plies());
        self.since = Instant::now();
        desk.play(turn, Some(time)).ok()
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

    fn think(&self, desk: &mut Desk) {
        match self.options.is_timed {
            true => desk.choose_move(Instant::now(), Duration::ZERO),
            false => desk.request = Some(desk.player.choose_untimed_move(desk.sheet.position())),
        }
    }

    /// Shows the board, and then moves if the mode says so, or else prompts.
    fn hand_over(&mut self, desk: &mut Desk, out: &mut Output) {
        let position = desk.sheet.position();
        let is_over = position.board().is_over();
        if self.options.verbosity > 0 {
            out.line(format_args!("\n{}", diagram::game(&desk.sheet)));
            if is_over {
                out.line(format_args!("{GAME_OVER}\n"));
            }
        }
        if !is_over
            && [Mode::Both, Mode::Plays(position.side_to_move())].contains(&self.options.mode)
        {
            out.line("");
            self.think(desk);
        } else {
            out.0.push('>');
        }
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

/// Plays all of `moves` or, on an error, none.
fn play_all(moves: &str, desk: &mut Desk) -> Result<(), Box<dyn std::error::Error>> {
    let game =
        transcript::parse(&format!("{};{}", desk.sheet.position(), Opening::spell_out(moves)?))?;
    desk.rewind(desk.sheet.plies());
    Ok(game.moves().iter().try_for_each(|&turn| desk.play(turn, None))?)
}
