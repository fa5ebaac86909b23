//! `outflank convert`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflank_records::{Format, Item, ParseError, Turning};

use crate::exit::{self, Status};
use crate::input::{self, Found};
use crate::interrupt;
use crate::rules::RuleOptions;

/// Each kind of loss is told once, and no more kinds than this.
const MAX_LOSSES: usize = 10;

pub const EXAMPLES: &str = "\
Examples:
  outflank convert games.pgn --to ggf > games.ggf
  outflank convert wthor/*.wtb --to pgn > wthor.pgn
  outflank convert f5d6c3d3c4 --to obf
  outflank convert games.pgn --turn f5 --to pgn";

#[derive(clap::Args)]
pub struct Args {
    /// A file, folder or archive, - for standard input, start, or a transcript or board
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The format to write. Of a game, obf holds only the last position
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Format,

    #[arg(long, visible_alias = "reflect", value_name = "HOW")]
    #[arg(help = format!("Turn each game or board: to {}", Turning::CHOICES))]
    turn: Option<Turning>,

    #[command(flatten)]
    rules: RuleOptions,
}

pub fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // A pipe may wait for each answer.
    let is_live = input::has_stream(&args.inputs);
    let stop = interrupt::stop_unless_waiting(is_live)?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut status = Status::Done;
    let mut losses: Vec<String> = Vec::new();
    for input in input::read(args.inputs, args.rules.start()) {
        if let Some(Found { source, item }) = input.or_remark().and_then(|it| status.keep(it)) {
            let written = match args.turn {
                Some(turning) => item.clone().turned(turning).and_then(|it| write(args.to, &it)),
                None => write(args.to, &item),
            };
            let located = |message: &dyn Display| input::locate(&source, item.place, message);
            let (text, loss) =
                status.keep(written.map_err(|why| located(&why))).unwrap_or_default();
            out.write_all(text.as_bytes())?;
            for loss in loss.map(String::from).into_iter().chain(item.left_out()) {
                if losses.len() < MAX_LOSSES && !losses.contains(&loss) {
                    exit::warn(located(&loss));
                    losses.push(loss);
                }
            }
        }
        if is_live {
            out.flush()?;
        } else if stop.is_raised() {
            status = Status::Interrupted;
            break;
        }
    }
    out.flush()?;
    Ok(status)
}

/// The item as text, and what to say if that leaves part of it out.
fn write(format: Format, item: &Item) -> Result<(String, Option<&'static str>), ParseError> {
    let loss = match item.tree() {
        Some(tree) if format.holds_variations() => return Ok((format.write_tree(tree), None)),
        Some(_) => "comments and variations are left out, here and below: sgf and pgn keep them",
        None => "comments are left out, here and below",
    };
    Ok((format.write_content(&item.content)?, item.is_annotated().then_some(loss)))
}
