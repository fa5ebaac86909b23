//! `outflank` with no subcommand, and `outflank play`, `nboard`, `gtp` and `cassio`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::FalseyValueParser;
use etcetera::BaseStrategy;
use outflank_engine::variant::{Position, Variant};
use outflank_engine::{Engine, TimeControl};
use outflank_player::{Player, PlayerThread, Settings};
use outflank_protocol::{Dialect, Session, edax};
use outflank_records::time;

use crate::exit::Status;
use crate::options::EngineOptions;
use crate::rules::RuleOptions;
use crate::{book_file, input, log};

#[derive(clap::Args)]
#[command(next_help_heading = "Playing options")]
pub struct Args {
    /// Time for each side, with an optional +increment, where the client gives none
    /// [default: 30:00, and at the console at most 2s a move]
    #[arg(long, env = "OUTFLANK_CLOCK", value_name = "TIME")]
    #[arg(value_parser = time::parse_clock)]
    pub clock: Option<TimeControl>,

    /// Strength, from 0 (for a first game) to 60 [default: full strength]
    #[arg(long, env = "OUTFLANK_LEVEL", value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=60))]
    level: Option<u32>,

    /// Choose at random among book moves that are at most this many discs worse than the best
    #[arg(long, env = "OUTFLANK_BOOK_MARGIN", value_name = "DISCS", default_value_t = Settings::BOOK_MARGIN)]
    #[arg(value_parser = parse_margin)]
    book_margin: f64,

    /// Think on the opponent's time
    #[arg(long, env = "OUTFLANK_PONDER", value_parser = FalseyValueParser::new())]
    ponder: bool,

    /// Folder in which the console keeps unsaved games [default: outflank, in the user's folder for data]
    #[arg(long, env = "OUTFLANK_DATA", value_name = "FOLDER")]
    data: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(clap::Args)]
pub struct ConsoleArgs {
    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    play: Args,
}

/// The console for a person, and a protocol for a program.
pub fn run(args: Args) -> anyhow::Result<Status> {
    match io::stdin().is_terminal() {
        true => console_at(Variant::Othello.start(), args),
        false => serve(args, Dialect::Auto),
    }
}

pub fn console(args: ConsoleArgs) -> anyhow::Result<Status> {
    console_at(args.rules.start(), args.play)
}

fn console_at(start: Position, args: Args) -> anyhow::Result<Status> {
    let pace = args.clock.is_none().then_some(Settings::BRISK_MOVE);
    let player = args.player(pace.into_iter().fold(args.settings(), Settings::move_time))?;
    let data_folder = args.data.unwrap_or_else(usual_data_folder);
    outflank_console::run(player, input::options(start), &data_folder, log::get())?;
    Ok(Status::Done)
}

pub fn serve(args: Args, dialect: Dialect) -> anyhow::Result<Status> {
    args.session(args.settings())?.serve(dialect, io::stdin(), io::stdout())?;
    Ok(Status::Done)
}

impl Args {
    pub fn settings(&self) -> Settings {
        let settings = Settings::new().clock(self.clock.unwrap_or_default()).ponder(self.ponder);
        let settings = settings.seed(self.engine.seed()).book_margin(self.book_margin);
        self.level.into_iter().fold(settings, Settings::level)
    }

    /// Sets up everything slow before a line is read, and so before any clock runs.
    pub fn session(&self, settings: Settings) -> anyhow::Result<Session> {
        let session = Session::new(self.start_engine(&settings)?, settings).log(log::get());
        let session =
            session.edax(edax::Options { engine: self.engine_options(), ..Default::default() });
        let session = session.reading(input::options(Variant::Othello.start()));
        Ok(self.engine.open_book(book_file::open)?.into_iter().fold(session, Session::book))
    }

    pub fn player(&self, settings: Settings) -> anyhow::Result<Player> {
        let book = self.engine.open_book(book_file::open)?;
        Ok(Player::new(self.start_engine(&settings)?, settings, book))
    }

    pub fn player_thread(&self, settings: Settings) -> anyhow::Result<PlayerThread> {
        Ok(PlayerThread::spawn(self.player(settings)?)?)
    }

    pub fn engine_options(&self) -> outflank_engine::Options {
        self.engine.options()
    }

    fn start_engine(&self, settings: &Settings) -> anyhow::Result<Engine> {
        let (seed, threads) = (settings.seed, self.engine.threads());
        let instructions = self.engine.instructions.get().name();
        log::note(format_args!("--seed {seed} --threads {threads} --instructions {instructions}"));
        Ok(Engine::new(self.engine.options())?)
    }
}

/// A user with no home folder, as in a container, gets one in the current folder.
fn usual_data_folder() -> PathBuf {
    let folders = etcetera::choose_base_strategy();
    folders.map_or(".outflank".into(), |folders| folders.data_dir().join("outflank"))
}

fn parse_margin(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|discs| (0.0..=128.0).contains(discs))
        .ok_or("expected a number of discs from 0")
}
