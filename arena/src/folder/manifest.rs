//! `match.json`: everything that decides which games are played and how.
//!
//! It has types of its own, so that a change to [`Settings`] cannot change the format by accident.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use outflank_engine::batch::Shard;
use outflank_engine::{Game, TimeControl};
use outflank_records::transcript;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::builds::Builds;
use crate::{Entrant, Error, Format, Openings, Protocol, Settings, Sprt};

pub(super) const FILE: &str = "match.json";
/// Covers this file, the numbering of games, and what `games.ggf` says about each. Version 1
/// lacks only the checksums.
const VERSION: u64 = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    version: u64,
    engines: Vec<EngineEntry>,
    gauntlet: bool,
    pairs: usize,
    seed: u64,
    sprt: Option<[f64; 4]>,
    restart: bool,
    timeout: f64,
    margin: f64,
    shard: String,
    /// The start of generated openings, or `None` if they were listed.
    generated_from: Option<String>,
    openings: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct EngineEntry {
    name: String,
    proto: String,
    cmd: String,
    args: Vec<String>,
    dir: Option<String>,
    env: BTreeMap<String, String>,
    depth: Option<u32>,
    /// Main time and increment, in seconds.
    clock: Option<[f64; 2]>,
    /// One for each build that has played.
    #[serde(default)]
    checksums: BTreeSet<String>,
}

impl Manifest {
    pub(crate) fn new(settings: &Settings, builds: &Builds, openings: &[Game]) -> Self {
        let engines = settings.entrants.iter().enumerate();
        let engines = engines.map(|(at, entrant)| EngineEntry::new(entrant, builds.checksum(at)));
        Self {
            version: VERSION,
            engines: engines.collect(),
            gauntlet: settings.format == Format::Gauntlet,
            pairs: settings.pairs,
            seed: settings.seed,
            sprt: settings.sprt.map(|test| {
                [test.elo().0, test.elo().1, test.error_rates().0, test.error_rates().1]
            }),
            restart: settings.restart,
            timeout: settings.timeout.as_secs_f64(),
            margin: settings.margin.as_secs_f64(),
            shard: settings.shard.to_string(),
            generated_from: match settings.openings {
                Openings::Generated(start) => Some(start.to_string()),
                Openings::Listed(_) => None,
            },
            openings: openings.iter().map(transcript::write).collect(),
        }
    }

    /// `None` if `folder` has no match.
    pub(crate) fn read(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(FILE);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(Error::file(&path))?,
        };
        let damaged = |why| damaged(folder, why);
        let value: Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if let Some(version) = value["version"].as_u64().filter(|it| !(1..=VERSION).contains(it)) {
            let why =
                format!("is of version {version}, and this release reads up to version {VERSION}");
            return Err(Error::folder(&path, why));
        }
        serde_json::from_value(value).map(Some).map_err(damaged)
    }

    /// It must be new, or what [`continued`](Self::continued) has made of the one that is there.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(FILE);
        let text = |_| Ok((serde_json::to_string_pretty(self)? + "\n").into_bytes());
        outflank_save::update(&path, text).map_err(Error::file(&path))
    }

    pub(crate) fn openings(&self, folder: &Path) -> Result<Vec<Game>, Error> {
        if self.openings.is_empty() {
            return Err(damaged(folder, "it has no openings"));
        }
        let games = self.openings.iter().map(|text| transcript::parse(text));
        games.collect::<Result<_, _>>().map_err(|why| damaged(folder, why))
    }

    /// Whether the openings come round again, so that more of them would renumber the games.
    pub(crate) fn repeats_openings(&self) -> bool {
        self.openings.len() < self.pairs
    }

    /// This match with the builds and any further pairs of `next`, which must otherwise be the same.
    /// If it is not, `refuse` makes the error from the difference.
    pub(crate) fn continued(
        &self,
        next: &Self,
        allow_rebuilt: bool,
        refuse: impl FnOnce(String) -> Error,
    ) -> Result<Self, Error> {
        let mut joined = Self { version: VERSION, ..self.clone() };
        let keeps_numbering = match self.repeats_openings() {
            true => next.openings == self.openings,
            false => next.openings.starts_with(&self.openings),
        };
        if next.pairs > self.pairs {
            joined.pairs = next.pairs;
            if keeps_numbering {
                joined.openings.clone_from(&next.openings);
            }
        }
        if let Some(difference) = joined.difference(next) {
            return Err(refuse(difference));
        }
        for (ours, theirs) in joined.engines.iter_mut().zip(&next.engines) {
            let (known, new) = (&mut ours.checksums, &theirs.checksums);
            if !allow_rebuilt && !known.is_empty() && !new.is_subset(known) {
                return Err(Error::Rebuilt { name: theirs.name.clone() });
            }
            known.extend(new.iter().cloned());
        }
        Ok(joined)
    }

    pub(crate) fn pairs(&self) -> usize {
        self.pairs
    }

    /// The same match, not limited to a shard.
    pub(crate) fn whole(self) -> Self {
        Self { shard: Shard::WHOLE.to_string(), ..self }
    }

    /// As much of the settings as it takes to count the games.
    pub(crate) fn scoring_settings(&self, folder: &Path) -> Result<Settings, Error> {
        let read = || {
            let entrants = self.engines.iter().map(EngineEntry::scoring_entrant);
            let mut settings = Settings::new(entrants.collect::<Result<_, _>>()?);
            settings.format = if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin };
            settings.pairs = self.pairs;
            if let Some([elo0, elo1, alpha, beta]) = self.sprt {
                settings.sprt = Some(Sprt::new(elo0, elo1)?.with_error_rates(alpha, beta)?);
            }
            settings.validate().map(|()| settings)
        };
        read().map_err(|why| damaged(folder, why))
    }

    /// The first setting that differs, in words, with `self` as "there" and `other` as "here".
    fn difference(&self, other: &Self) -> Option<String> {
        let value = |manifest: &Self| {
            let mut settings = Self { version: VERSION, ..manifest.clone() };
            settings.engines.iter_mut().for_each(|engine| engine.checksums.clear());
            serde_json::to_value(settings).unwrap_or_default()
        };
        difference("", &value(self), &value(other))
    }
}

impl EngineEntry {
    fn new(entrant: &Entrant, checksum: Option<&str>) -> Self {
        Self {
            name: entrant.name.clone(),
            proto: if entrant.protocol == Protocol::Gtp { "gtp" } else { "nboard" }.into(),
            cmd: entrant.program.clone(),
            args: entrant.args.clone(),
            dir: entrant.dir.clone(),
            env: entrant.env.iter().cloned().collect(),
            depth: entrant.depth,
            clock: (entrant.clock)
                .map(|clock| [clock.main(), clock.increment()].map(|time| time.as_secs_f64())),
            checksums: checksum.into_iter().map(String::from).collect(),
        }
    }

    fn scoring_entrant(&self) -> Result<Entrant, Error> {
        let time = |seconds: f64| match seconds {
            0.0..1e9 => Ok(Duration::from_secs_f64(seconds)),
            _ => Err(Error::Settings(format!("{seconds} is not a time"))),
        };
        let clock = self.clock.map(|[main, increment]| {
            Ok(TimeControl::sudden_death(time(main)?).with_increment(time(increment)?))
        });
        let entrant = Entrant::new(&self.name, Protocol::NBoard, &self.cmd);
        Ok(Entrant { clock: clock.transpose()?, ..entrant })
    }
}

fn damaged(folder: &Path, why: impl std::fmt::Display) -> Error {
    Error::folder(&folder.join(FILE), format!("is damaged: {why}"))
}

fn difference(name: &str, there: &Value, here: &Value) -> Option<String> {
    let within = |part: &dyn std::fmt::Display| format!("{name} {part}").trim_start().to_string();
    match (there, here) {
        _ if there == here => None,
        (Value::Object(there), Value::Object(here)) if there.keys().eq(here.keys()) => {
            there.iter().find_map(|(key, value)| difference(&within(key), value, &here[key]))
        }
        (Value::Array(there), Value::Array(here)) if name == "engines" => {
            let mut pairs = there.iter().zip(here).zip(1..);
            let changed = pairs.find_map(|((there, here), number)| {
                difference(&format!("engine {number}'s"), there, here)
            });
            changed.or(Some(format!("{} engines there and {} here", there.len(), here.len())))
        }
        _ if name == "openings" || name == "generated_from" => Some("the openings differ".into()),
        _ => Some(format!("{name} is {there} there and {here} here")),
    }
}
