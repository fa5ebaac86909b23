//! `outflank convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflank_engine::Stop;
use outflank_records::Format;

use crate::exit::{self, Status};
use crate::input::{self, Input};
use crate::interrupt::stop_on_ctrl_c;
use crate::rules::RuleOptions;

pub const EXAMPLES: &str = "\
Examples:
  outflank convert games.pgn --to ggf > games.ggf
  outflank convert wthor/*.wtb --to pgn > wthor.pgn
  outflank convert f5d6c3d3c4 --to obf";

#[derive(clap::Args)]
pub struct Args {
    /// A file, - for standard input, start, or a transcript or board
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The format to write. Of a game, obf holds only the last position
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: Format,

    #[command(flatten)]
    rules: RuleOptions,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // A pipe may wait for each answer. With nothing held back, Ctrl-C can just end the program.
    let is_live = args.inputs.iter().any(|input| input::is_stream(input));
    let stop = if is_live { Stop::new() } else { stop_on_ctrl_c()? };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut status = Status::Done;
    for input in input::read(args.inputs, args.rules.start()) {
        match input {
            Input::Item(source, item) => match args.to.write_content(&item.content) {
                Ok(text) => out.write_all(text.as_bytes())?,
                Err(why) => {
                    exit::warn(input::locate(&source, item.place, why));
                    status = Status::Failed;
                }
            },
            Input::Remark(remark) => exit::warn(remark),
            Input::Fault(fault) => {
                exit::warn(fault);
                status = Status::Failed;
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
