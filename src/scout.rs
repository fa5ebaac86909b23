//! `outflank scout`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use outflank_api::scouting::{Habit, ScoutReport};
use outflank_api::to_json;
use outflank_engine::Position;
use outflank_records::Format;
use outflank_study::scout::{Effort, Gathering, Report};

use crate::exit::{self, Status};
use crate::games::choice::{Filter, words};
use crate::options::EngineOptions;
use crate::tasks::Workers;
use crate::{input, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  outflank scout 'Hideshi Tamenori' wthor/
  outflank scout 'Marc Tastet' wthor/ --as white --year 2015.. --json
  outflank scout 'Ada Byron' club.pgn --to pgn > against-ada.pgn";

#[derive(clap::Args)]
pub struct Args {
    /// The player. A part of the name will do if only one player has it
    #[arg(value_name = "NAME", value_parser = words)]
    player: String,

    /// A file, folder or archive of games, or - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// Give at most N habits
    #[arg(long, value_name = "N", default_value_t = Effort::default().habits as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=1000))]
    top: u32,

    /// Confirm each habit by a search of N plies
    #[arg(long, value_name = "N", default_value_t = Effort::default().depth)]
    #[arg(value_parser = value_parser!(u32).range(1..=64))]
    depth: u32,

    /// Print a repertoire: the lines that lead to each habit and punish it
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with_all = ["json", "summary"])]
    #[arg(value_parser = PossibleValuesParser::new(["pgn", "sgf"]).try_map(|name| name.parse::<Format>()))]
    to: Option<Format>,

    /// Print one JSON object for each habit
    #[arg(long)]
    json: bool,

    /// With --json, print the whole report as one object
    #[arg(long, requires = "json")]
    summary: bool,

    #[command(flatten)]
    filter: Filter,

    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // Until all the games are read, there is nothing to keep.
    interrupt::exit_on_ctrl_c()?;
    let (mut status, mut gathering) =
        (Status::Done, Gathering::new(args.filter.query(Some(&args.player))));
    let records = input::records(input::read(args.inputs.clone(), Position::START.into()));
    records.filter_map(|record| status.keep(record)).for_each(|record| gathering.offer(record));
    let career = gathering.finish()?;

    let stop = interrupt::stop_on_ctrl_c()?;
    let mut effort = Effort { habits: args.top as usize, ..Effort::with_depth(args.depth) };
    if args.to.is_some() || (args.json && !args.summary) {
        effort.reviews = 0;
    }
    let mut workers = Workers::new(&args.engine, &stop)?;
    let report = career.scout(effort, &mut |step, tasks| workers.run(step, tasks));
    if stop.is_raised() {
        exit::warn("stopped: the report has only what was finished");
    } else if report.habits.is_empty() && effort.reviews == 0 {
        exit::warn(format_args!("no habit was found in the games of {}", report.player));
    }
    io::stdout().write_all(text(&report, &args).as_bytes())?;
    Ok(status.unless_stopped(&stop))
}

fn text(report: &Report, args: &Args) -> String {
    match args {
        Args { to: Some(format), .. } => {
            report.repertoire().iter().map(|tree| format.write_tree(tree)).collect()
        }
        Args { summary: true, .. } => to_json(&ScoutReport::from(report)) + "\n",
        Args { json: true, .. } => {
            report.habits.iter().map(|habit| to_json(&Habit::from(habit)) + "\n").collect()
        }
        _ => report.to_string(),
    }
}
