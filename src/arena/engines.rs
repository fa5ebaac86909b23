//! `--engine KEY=VALUE...`, the form that users of chess's match runners know.

use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use outflank_arena::{Entrant, Protocol};
use outflank_engine::TimeControl;
use outflank_records::time;

const ENGINE_HELP: &str = "\
An engine; give two or more
  cmd=PROGRAM     run directly, not through a shell
  name=NAME       [default: the program's]
  arg=TEXT        one argument; repeat for more
  dir=FOLDER      where it runs
  env=NAME=VALUE  one variable; repeat for more
  proto=PROTOCOL  nboard or gtp [default: nboard]
  depth=N         NBoard only; untimed unless it has clock= too
  clock=CLOCK     its own time, or none";

/// One `KEY=VALUE`.
#[derive(Clone, Debug)]
enum Setting {
    Program(String),
    Name(String),
    Argument(String),
    Dir(String),
    Variable(String, String),
    Protocol(Protocol),
    Depth(u32),
    Clock(Option<TimeControl>),
}

/// Each engine's settings, after those of `--each`. Clap's derive cannot keep groups apart.
pub struct Engines(Vec<Vec<Setting>>);

impl Engines {
    /// `clock` goes to each engine that has no limit of its own.
    pub fn entrants(&self, clock: TimeControl) -> Vec<Entrant> {
        self.0.iter().map(|settings| entrant(settings, clock)).collect()
    }
}

fn entrant(settings: &[Setting], shared_clock: TimeControl) -> Entrant {
    let mut entrant = Entrant::new("", Protocol::NBoard, "");
    let (mut own_name, mut own_clock) = (None, None);
    for setting in settings.iter().cloned() {
        match setting {
            Setting::Program(program) => entrant.program = program,
            Setting::Name(name) => own_name = Some(name),
            Setting::Argument(argument) => entrant.args.push(argument),
            Setting::Dir(dir) => entrant.dir = Some(dir),
            Setting::Variable(name, value) => entrant.env.push((name, value)),
            Setting::Protocol(protocol) => entrant.protocol = protocol,
            Setting::Depth(depth) => entrant.depth = Some(depth),
            Setting::Clock(clock) => own_clock = Some(clock),
        }
    }
    let file_name = Path::new(&entrant.program).file_name().unwrap_or_default().to_string_lossy();
    entrant.name = own_name.unwrap_or_else(|| file_name.trim_end_matches(".exe").into());
    entrant.clock = own_clock.unwrap_or(entrant.depth.is_none().then_some(shared_clock));
    entrant
}

fn parse_setting(text: &str) -> Result<Setting, String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as cmd=./engine")?;
    Ok(match (key, value) {
        ("arg", _) => Setting::Argument(value.into()),
        (_, "") => return Err(format!("{key}= needs a value")),
        ("cmd", _) => Setting::Program(value.into()),
        ("name", _) => Setting::Name(value.into()),
        ("dir", _) => Setting::Dir(value.into()),
        ("env", _) => match value.split_once('=') {
            Some((name, value)) if !name.is_empty() => Setting::Variable(name.into(), value.into()),
            _ => return Err("expected env=NAME=VALUE".into()),
        },
        ("proto", _) => Setting::Protocol(match value.to_ascii_lowercase().as_str() {
            "nboard" => Protocol::NBoard,
            "gtp" => Protocol::Gtp,
            _ => return Err("the protocols are nboard and gtp".into()),
        }),
        ("depth", _) => Setting::Depth(value.parse().map_err(|_| "a depth is a whole number")?),
        ("clock", "none") => Setting::Clock(None),
        ("clock", _) => Setting::Clock(Some(time::parse_clock(value).map_err(|e| e.to_string())?)),
        _ => return Err("the keys are cmd, name, arg, dir, env, proto, depth and clock".into()),
    })
}

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let group = |name| {
            let arg = Arg::new(name).long(name).value_name("KEY=VALUE").value_parser(parse_setting);
            arg.num_args(1..).action(ArgAction::Append)
        };
        command
            .arg(group("engine").required(true).help(ENGINE_HELP))
            .arg(group("each").help("Settings for every engine, ahead of its own"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let shared = || matches.get_many::<Setting>("each").into_iter().flatten();
        let groups = matches.get_occurrences::<Setting>("engine").into_iter().flatten();
        let engines: Vec<Vec<_>> =
            groups.map(|own| shared().chain(own).cloned().collect()).collect();
        let is_program = |setting: &Setting| matches!(setting, Setting::Program(_));
        match engines.iter().position(|settings| !settings.iter().any(is_program)) {
            Some(index) => {
                let why = format!("engine {} needs cmd=PROGRAM", index + 1);
                Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, why))
            }
            None => Ok(Self(engines)),
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}
