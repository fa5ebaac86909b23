//! `outflank ggs`.

mod output;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, bail};
use outflank_engine::TimeControl;
use outflank_protocol::ggs::{Challenge, Client, MatchType, Name, Password};
use outflank_records::time;

use crate::exit::{self, Status};
use crate::{files, interrupt, log, play};
use output::Output;

pub const EXAMPLES: &str = "\
Examples:
  outflank ggs localhost:5000 --login ada --accept --out games.ggf
  outflank ggs localhost:5000 --login ada --ask bea --type s8r16 --clock 5:00 --matches 10
  outflank ggs localhost:5000 --login ada --tournament 3 --ponder --out cup.ggf";

/// It is no option, because other users of the machine can read a program's arguments.
pub const PASSWORD_VARIABLE: &str = "OUTFLANK_GGS_PASSWORD";
const DEFAULT_CLOCK: TimeControl = TimeControl::sudden_death(Duration::from_secs(5 * 60));

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("clock", |arg| {
    let help = "Time for each side in the matches that --ask offers, such as 5:00 or 1:00+2 [default: 5:00]";
    arg.help(help).value_parser(parse_clock)
}))]
pub struct Args {
    /// The server
    #[arg(value_name = "HOST:PORT", value_parser = parse_address)]
    address: String,

    /// Name to log in with. The password comes from OUTFLANK_GGS_PASSWORD, or else a prompt
    #[arg(long, value_name = "NAME")]
    login: Name,

    /// Take offers: everybody's, or with --accept=ada,bea only theirs
    #[arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',')]
    accept: Option<Vec<Name>>,

    /// Offer this player a match whenever none is being played
    #[arg(long, value_name = "NAME")]
    ask: Option<Name>,

    /// Type of the matches that --ask offers: 8, 8b, 8w, s8 (synchro) or s8r16 (random start)
    #[arg(long = "type", value_name = "TYPE", default_value = "8")]
    match_type: MatchType,

    /// Join the tournament with this number
    #[arg(long, value_name = "N", value_parser = |text: &str| text.trim_start_matches('.').parse::<u32>())]
    tournament: Option<u32>,

    /// Play rated matches, the only ones that can be resumed [default: as the account is set]
    #[arg(long)]
    rated: bool,

    /// Play unrated matches
    #[arg(long, conflicts_with = "rated")]
    unrated: bool,

    /// Leave after this many matches [default: stay until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,

    /// Append each finished game to this GGF file [default: print it]
    #[arg(long, value_name = "FILE")]
    out: Option<files::Output>,

    #[command(flatten)]
    play: play::Args,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if args.ask.as_ref() == Some(&args.login) {
        exit::wrong_usage("--ask names the login itself");
    }
    let client = client(&args)?;
    let mut output = Output::open(args.out.as_deref())?;
    let mut player = args.play.player_thread(args.play.settings())?;
    let stop = interrupt::stop_on_ctrl_c()?;
    let played = client.run(&mut player, &stop, &mut |event| output.add(event));
    let status = output.finish();
    played?;
    Ok(status.unless_stopped(&stop))
}

fn client(args: &Args) -> anyhow::Result<Client> {
    let mut client = Client::new(&args.address, args.login.clone(), password(&args.login)?);
    client = match args.accept.clone() {
        Some(names) if names.is_empty() => client.accept_anybody(),
        names => names.into_iter().flatten().fold(client, Client::accept),
    };
    if let Some(opponent) = args.ask.clone() {
        let clock = args.play.clock.unwrap_or(DEFAULT_CLOCK);
        client = client.ask(Challenge::new(opponent, args.match_type.clone(), clock)?);
    }
    if args.rated || args.unrated {
        client = client.rated(args.rated);
    }
    client = args.tournament.into_iter().fold(client, Client::tournament);
    Ok(args.matches.into_iter().fold(client, Client::matches).log(log::get()))
}

fn password(login: &Name) -> anyhow::Result<Password> {
    let text = match std::env::var_os(PASSWORD_VARIABLE) {
        Some(text) => text.into_string().ok().context("the password is not UTF-8")?,
        None if io::stdin().is_terminal() && io::stderr().is_terminal() => {
            let terminal = console::Term::stderr();
            terminal.write_str(&format!("Password for {login}: "))?;
            terminal.read_secure_line()?
        }
        None => bail!("there is no terminal to ask for the password: set {PASSWORD_VARIABLE}"),
    };
    // A variable that was filled from a file may have kept the end of its line.
    Ok(text.trim_end_matches(['\r', '\n']).parse()?)
}

fn parse_address(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("expected a host and a port, such as localhost:5000"),
    }
}

/// Also takes the server's `main/increment/extension`, whose extension is never used.
fn parse_clock(text: &str) -> anyhow::Result<TimeControl> {
    let fields: Vec<&str> = text.split('/').take(2).filter(|field| !field.is_empty()).collect();
    let clock =
        time::parse_clock(&if text.starts_with('/') { text.into() } else { fields.join("+") })?;
    if [clock.main(), clock.increment()].iter().any(|time| time.subsec_nanos() > 0) {
        bail!("the server's clocks are set in whole seconds");
    }
    Ok(clock)
}
