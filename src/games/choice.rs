//! The options that choose games from files, for `games` and `positions`.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use outflank_engine::{Color, Game, Move, Position, Stop};
use outflank_records::Record;
use outflank_records::find::{Query, Selected, Selection, parse_years};

use crate::exit::{self, Status};
use crate::rules::StartOptions;
use crate::{input, interrupt};

#[derive(clap::Args)]
pub struct Choice {
    /// A file of games, - for standard input, or a transcript
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Games that reach these moves, this board or this opening, in any order and orientation
    #[arg(long, value_name = "TEXT", help_heading = "Which games")]
    position: Option<PathBuf>,

    /// Games of this player. A part of the name will do if only one player has it
    #[arg(long, value_name = "NAME", value_parser = words, help_heading = "Which games")]
    player: Option<String>,

    #[command(flatten)]
    filter: Filter,

    #[command(flatten)]
    start: StartOptions,
}

/// What narrows down the games of `player`, an argument that the command must have.
#[derive(clap::Args)]
pub struct Filter {
    /// Only where that player has this colour
    #[arg(long = "as", value_name = "COLOUR", ignore_case = true, requires = "player")]
    #[arg(value_parser = input::colors(), help_heading = "Which games")]
    side: Option<Color>,

    /// Only that player's games against this one
    #[arg(long, visible_alias = "vs", value_name = "NAME", requires = "player")]
    #[arg(value_parser = words, help_heading = "Which games")]
    against: Option<String>,

    /// Games of one year, or of a range such as 2019..2023, 2019.. or ..1999
    #[arg(long, value_name = "YEARS", value_parser = parse_years, help_heading = "Which games")]
    year: Option<RangeInclusive<u32>>,

    /// Games of an event whose name has this in it
    #[arg(long, value_name = "TEXT", value_parser = words, help_heading = "Which games")]
    event: Option<String>,

    /// Leave out the games that a program played in
    #[arg(long, help_heading = "Which games")]
    no_programs: bool,
}

impl Filter {
    pub fn query(&self, player: Option<&str>) -> Query {
        let mut query = Query::new();
        query = player.into_iter().fold(query, |query, name| query.player(name, self.side));
        query = self.against.iter().fold(query, |query, name| query.against(name));
        query = self.year.clone().into_iter().fold(query, Query::years);
        query = self.event.iter().fold(query, |query, text| query.event(text));
        if self.no_programs { query.without_programs() } else { query }
    }
}

impl Choice {
    /// Ends the program as clap would if `--position` cannot be read.
    pub fn open(&self) -> Chosen {
        let start = self.start.position();
        let asked = self.position.clone().map(|text| {
            read_position(text, start)
                .unwrap_or_else(|why| exit::wrong_usage(format_args!("--position: {why}")))
        });
        let query = self.filter.query(self.player.as_deref());
        let query = asked.iter().fold(query, |query, game| query.position(game.position()));
        let asked = asked.unwrap_or_else(|| Game::from_position(start));
        Chosen { inputs: self.inputs.clone(), start, asked, query }
    }
}

/// The games that a [`Choice`] asks for, not yet read.
pub struct Chosen {
    inputs: Vec<PathBuf>,
    start: Position,
    /// The way to the position that was asked about.
    asked: Game,
    query: Query,
}

impl Chosen {
    /// The position that was asked about, or else the start.
    pub fn position(&self) -> Position {
        self.asked.position()
    }

    pub fn opening(&self) -> Option<&'static str> {
        outflank_book::opening_name(&self.asked)
    }

    /// Gives each game to `visit` with its place in the input, which `review` numbers alike. Returns
    /// also the query, which by then knows the whole names of the players.
    pub fn for_each(
        self,
        stop: &Stop,
        mut visit: impl FnMut(Selected) -> io::Result<()>,
    ) -> anyhow::Result<(Status, Query)> {
        let (mut status, mut selection) = (Status::Done, Selection::new(self.query));
        let records = input::records(input::read(self.inputs, self.start.into()));
        for (record, number) in records.zip(1..) {
            if stop.is_raised() {
                return Ok((Status::Interrupted, Query::new()));
            }
            if let Some(game) = status.keep(record).and_then(|it| selection.offer(number, it)) {
                visit(game)?;
            }
        }
        selection.finish()?.into_iter().try_for_each(visit)?;
        selection.query().unknown_names().for_each(|unknown| status.fail(unknown));
        Ok((status, selection.query().clone()))
    }

    /// Prints the lines that `describe` makes of each game. They leave whole, so Ctrl-C cuts none.
    pub fn print(self, mut describe: impl FnMut(u64, &Record) -> String) -> anyhow::Result<Status> {
        // A pipe may wait for each answer.
        let is_live = input::has_stream(&self.inputs);
        let stop = interrupt::stop_unless_waiting(is_live)?;
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let mut is_empty = true;
        let (status, _) = self.for_each(&stop, |game| {
            is_empty = false;
            out.write_all(describe(game.number, &game.record).as_bytes())?;
            if is_live { out.flush() } else { Ok(()) }
        })?;
        out.flush()?;
        if is_empty && status == Status::Done {
            exit::warn("no game matches");
        }
        Ok(status)
    }
}

/// The one game or board in `text`. A game goes on through a pass that is forced at its end.
fn read_position(text: PathBuf, start: Position) -> Result<Game, String> {
    let mut records = input::records(input::read(vec![text], start.into()));
    let mut game = records.next().ok_or("there is no position in it")??.game;
    if records.next().transpose()?.is_some() {
        return Err("give only one position".to_string());
    }
    if !game.moves().is_empty() {
        game.play(Move::Pass).ok();
    }
    Ok(game)
}

pub fn words(text: &str) -> Result<String, &'static str> {
    let has_word = text.contains(|c: char| !c.is_whitespace() && c != ',');
    has_word.then(|| text.to_string()).ok_or("expected a name")
}
