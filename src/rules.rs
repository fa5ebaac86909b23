//! `--start`, `--handicap` and `--variant`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use outflank_engine::Position;
use outflank_engine::variant::{self, Variant};

/// Where a game of Othello starts.
#[derive(clap::Args)]
pub struct StartOptions {
    /// The four discs in the centre
    #[arg(long, value_name = "START", ignore_case = true, default_value = "standard")]
    #[arg(help_heading = "Rules")]
    start: Centre,

    /// Black starts with N corners: a1, h8, h1 and a8, in that order
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=4))]
    #[arg(help_heading = "Rules")]
    handicap: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Centre {
    /// Black on d5 and e4
    Standard,
    /// Black on d4 and e5
    Mirrored,
}

impl StartOptions {
    pub fn position(&self) -> Position {
        let centre = match self.start {
            Centre::Standard => Position::START,
            Centre::Mirrored => Position::MIRRORED,
        };
        centre.with_handicap(self.handicap.unwrap_or(0).into()).expect("there are four corners")
    }
}

/// Which game is played, and where it starts.
#[derive(clap::Args)]
pub struct RuleOptions {
    #[command(flatten)]
    othello: StartOptions,

    /// The game: reversi starts empty with 32 discs each, and annexation is that on a cross
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = variants())]
    #[arg(conflicts_with_all = ["start", "handicap"], help_heading = "Rules")]
    variant: Option<Variant>,
}

impl RuleOptions {
    pub fn start(&self) -> variant::Position {
        self.variant.map_or_else(|| self.othello.position().into(), Variant::start)
    }
}

fn variants() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| Variant::named(&name).ok_or("no such variant"))
}
