//! Edax's and Egaroucid's flags, rewritten as the arguments of `outflank edax`.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use encoding_rs_io::DecodeReaderBytes;
use outflank_protocol::edax;

/// Edax reads it from the working directory, before its flags.
const START_UP_FILE: &str = "edax.ini";
const DIALECTS: [&str; 3] = ["nboard", "gtp", "cassio"];
/// Where nothing else shows what `-t` is, no more than this is a count of threads.
const MOST_THREADS: u32 = 32;

/// Edax's flags that mean nothing here, by the number of their values.
const EDAX_IGNORED: [&str; 2] = [
    "cpu all-best debug-cassio follow-cassio info",
    "eval-file book-file game-file search-log-file ui-log-file ggs-log-file name echo \
     auto-store speed nps probcut-d inc-pvnode-sort-depth \
     inc-cutnode-sort-depth inc-allnode-sort-depth pv-debug pv-check pv-guess ggs-host ggs-port \
     ggs-login ggs-password ggs-open",
];
/// The same for Egaroucid.
const EGAROUCID_IGNORED: [&str; 2] = [
    "noboard noautopass showvalue disableautocacheclear",
    "b book eval evaluation bookacc bookaccuracy logfile",
];
/// Flags that ask for other work or another search, which it would be wrong to pass over.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("ggs", "use `outflank ggs`"),
    ("xboard", "the protocols are -nboard, -gtp and -cassio"),
    ("count bench wtest", "see `outflank perft`, `bench` and `solve`"),
    ("selectivity depthprobrange", "use -level"),
];

/// The program's arguments as clap should see them. They go to `outflank edax` if the program's
/// name contains `edax`, or if they have a flag of either engine and no other subcommand.
pub fn translate(arguments: impl IntoIterator<Item = OsString>) -> anyhow::Result<Vec<OsString>> {
    let mut given: VecDeque<OsString> = arguments.into_iter().collect();
    let Some(program) = given.pop_front() else { return Ok(Vec::new()) };
    let name = Path::new(&program).file_name().unwrap_or_default().to_string_lossy();
    let is_subcommand = given.front().is_some_and(|first| first == "edax");
    let is_edax = is_subcommand || name.to_lowercase().contains("edax");
    given.drain(..usize::from(is_subcommand));

    let first = given.front().map(|first| first.to_string_lossy());
    let is_other_command =
        first.is_some_and(|it| !it.starts_with('-') && !DIALECTS.contains(&&*it));
    let mut flags =
        Flags { is_edax, is_egaroucid: given.iter().any(is_egaroucids), ..Flags::default() };
    if is_edax && Path::new(START_UP_FILE).is_file() {
        flags.read_file(START_UP_FILE.as_ref())?;
    }
    if is_edax || !is_other_command {
        flags.read(given.clone())?;
    }
    if is_edax || flags.has_foreign {
        let start = [program, "edax".into()];
        return Ok(start.into_iter().chain(flags.pace).chain(flags.others).collect());
    }
    // With only Outflank's own options beside it, `-gtp` is just the subcommand.
    let dialect = |word: &OsString| DIALECTS.into_iter().find(|it| *word == *format!("-{it}"));
    if let Some((index, dialect)) =
        given.iter().enumerate().find_map(|(at, it)| Some((at, dialect(it)?)))
    {
        given.remove(index);
        given.push_front(dialect.into());
    }
    Ok([program].into_iter().chain(given).collect())
}

#[derive(Default)]
struct Flags {
    is_edax: bool,
    /// Whether there is a flag that only Egaroucid has.
    is_egaroucid: bool,
    /// Whether there is one that Outflank itself would not take.
    has_foreign: bool,
    /// The time for a game or a move. In Edax a later one, or a later level, cancels it.
    pace: Option<OsString>,
    others: Vec<OsString>,
}

impl Flags {
    fn read(&mut self, mut words: VecDeque<OsString>) -> anyhow::Result<()> {
        while let Some(word) = words.pop_front() {
            let text = word.to_string_lossy().into_owned();
            let name = text.trim_start_matches('-');
            let has_one_dash = text.len() == name.len() + 1;
            // Edax takes a flag with any number of dashes, even none.
            let may_be_edaxs = self.is_edax || text.starts_with('-');
            if matches!(name, "o" | "option-file") && may_be_edaxs {
                self.read_file(words.pop_front().context("-option-file needs a file")?.as_ref())?;
                self.has_foreign = true;
            } else if DIALECTS.contains(&name) || matches!(&*text, "-help" | "-?") {
                self.others.push(format!("--{}", name.replace('?', "help")).into());
            } else if (has_one_dash && self.take_egaroucids(name, &mut words))
                || (may_be_edaxs && self.take_edaxs(name, &mut words)?)
            {
                // Whoever types `outflank -v` does not want Edax's console.
                self.has_foreign |= has_one_dash && !matches!(name, "v" | "version");
            } else {
                // With one dash clap would name only the first letter of an unknown flag.
                let is_long =
                    has_one_dash && name.len() > 1 && name.starts_with(char::is_alphabetic);
                self.others.push(if is_long { format!("--{name}").into() } else { word });
            }
        }
        Ok(())
    }

    /// Reads lines of `[set] NAME [=] VALUE`.
    fn read_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| DecodeReaderBytes::new(file).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        for line in String::from_utf8_lossy(&bytes).lines() {
            let line = line.split('#').next().unwrap_or_default().replacen('=', " ", 1);
            let mut words = line.split_whitespace().skip_while(|&word| word == "set");
            let Some(name) = words.next() else { continue };
            if !self.take_edaxs(name, &mut words.map(Into::into).collect())? {
                self.ignore(name);
            }
        }
        Ok(())
    }

    /// Takes the flag called `name` with its value from `rest`, and says whether Edax has it.
    fn take_edaxs(&mut self, name: &str, rest: &mut VecDeque<OsString>) -> anyhow::Result<bool> {
        match name {
            "l" | "level" => {
                self.pace = None;
                self.others.push(number("level", rest, |level| level.clamp(1, 60)));
            }
            "t" if self.is_thread_count(rest.front()) => self.threads(rest),
            "t" | "game-time" => self.pace = Some(option("clock", rest.pop_front())),
            "move-time" => self.pace = Some(option(name, rest.pop_front())),
            "n" | "n-tasks" => self.threads(rest),
            "h" if rest.front().is_none_or(|bits| as_number(bits).is_none()) => return Ok(false),
            "h" | "hash-table-size" => self.others.push(table_size(rest)),
            "q" => self.others.push("--verbose=0".into()),
            "vv" => self.others.push("--verbose=2".into()),
            "book-randomness" => self.others.push(number("book-margin", rest, |it| it.min(128))),
            "d" | "depth" => {
                self.pace = None;
                self.others.push(number("depth", rest, |depth| depth.clamp(1, 60)));
            }
            "auto-quit" | "auto-start" | "auto-swap" => {
                let is_on = take_switch(rest);
                self.others.push(format!("--{name}={is_on}").into());
            }
            "solve" | "verbose" | "width" | "mode" | "alpha" | "beta" | "book-usage" | "repeat" => {
                self.others.push(option(name, rest.pop_front()));
            }
            // Egaroucid has these two as well, with no value.
            "ponder" => {
                let is_on = take_switch(rest);
                self.others.retain(|earlier| earlier != "--ponder");
                self.others.extend(is_on.then(|| "--ponder".into()));
            }
            "noise" => _ = take_if(rest, |it| as_number(it).is_some()),
            "edax" => {}
            _ => {
                if let Some((_, advice)) = UNSUPPORTED.iter().find(|(names, _)| is_in(names, name))
                {
                    bail!("-{name} is not supported by Outflank: {advice}");
                }
                return Ok(self.take_ignored(EDAX_IGNORED, name, rest));
            }
        }
        Ok(true)
    }

    fn take_egaroucids(&mut self, name: &str, rest: &mut VecDeque<OsString>) -> bool {
        match name {
            "nobook" => self.others.push("--no-book".into()),
            "quiet" => self.others.push("--verbose=0".into()),
            "thread" | "threads" => self.threads(rest),
            "hash" | "hashlevel" => self.others.push(table_size(rest)),
            "time" => self.others.push(option("clock", rest.pop_front())),
            "v" | "version" => self.others.push("--announce".into()),
            _ => return self.take_ignored(EGAROUCID_IGNORED, name, rest),
        }
        true
    }

    fn take_ignored(
        &mut self,
        lists: [&str; 2],
        name: &str,
        rest: &mut VecDeque<OsString>,
    ) -> bool {
        let Some(values) = lists.iter().position(|names| is_in(names, name)) else { return false };
        rest.drain(..values.min(rest.len()));
        self.ignore(name);
        true
    }

    fn ignore(&mut self, name: &str) {
        self.others.push(format!("--ignored={name}").into());
    }

    /// `-t` is Edax's time for a game, and Egaroucid's threads.
    fn is_thread_count(&self, value: Option<&OsString>) -> bool {
        let count = value.and_then(|value| as_number(value));
        count.is_some_and(|count| self.is_egaroucid || (!self.is_edax && count <= MOST_THREADS))
    }

    fn threads(&mut self, rest: &mut VecDeque<OsString>) {
        self.others.push(number("threads", rest, edax::threads));
    }
}

fn is_egaroucids(word: &OsString) -> bool {
    let name = word.to_str().and_then(|word| word.strip_prefix('-')).unwrap_or_default();
    ["nobook quiet hash hashlevel time"]
        .into_iter()
        .chain(EGAROUCID_IGNORED)
        .any(|it| is_in(it, name))
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}

/// `--name=value`. Without a value it is left for clap to complain.
fn option(name: &str, value: Option<OsString>) -> OsString {
    let mut option = OsString::from(format!("--{name}"));
    option.extend(value.into_iter().flat_map(|value| ["=".into(), value]));
    option
}

/// The option called `name` with the next word, which is converted if it is a number.
fn number(name: &str, rest: &mut VecDeque<OsString>, convert: impl Fn(u32) -> u32) -> OsString {
    let converted =
        |word: OsString| as_number(&word).map_or(word, |it| convert(it).to_string().into());
    option(name, rest.pop_front().map(converted))
}

fn table_size(rest: &mut VecDeque<OsString>) -> OsString {
    number("hash", rest, edax::table_mb)
}

/// Takes an `on` or `off`. A flag without either is on.
fn take_switch(rest: &mut VecDeque<OsString>) -> bool {
    let is_off = take_if(rest, |it| ["off", "false", "no", "0"].iter().any(|off| it == *off));
    take_if(rest, |it| ["on", "true", "yes", "1"].iter().any(|on| it == *on));
    !is_off
}

fn as_number(word: &OsStr) -> Option<u32> {
    word.to_str()?.parse().ok()
}

fn take_if(words: &mut VecDeque<OsString>, is_wanted: impl Fn(&OsStr) -> bool) -> bool {
    words.front().is_some_and(|word| is_wanted(word)) && words.pop_front().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str) -> String {
        let words = translate(line.split(' ').map(Into::into)).unwrap();
        words[1..].join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn outflanks_own_arguments_are_left_alone() {
        for line in
            ["-h", "-v", "-V", "--level 3 --ponder --hash 64", "solve -l 3", "gtp --book solve"]
        {
            assert_eq!(translated(&format!("outflank {line}")), line);
        }
        assert_eq!(translated("edax/outflank --level 3 -gtp"), "gtp --level 3");
    }

    #[test]
    fn foreign_flags_become_options() {
        for (line, expected) in [
            ("bin/lEdax-x64", ""),
            ("wEdax.exe -q --level 0 l 99 -h 23", " --verbose=0 --level=1 --level=60 --hash=256"),
            ("outflank -solve a.obf -alpha -1 -n 1", " --solve=a.obf --alpha=-1 --threads=1"),
            ("outflank edax -eval-file level --hash 8", " --ignored=eval-file --hash 8"),
            ("edax -ponder on -ponder off -noise 5 -cassio", " --cassio"),
            ("outflank gtp -ponder -noise -nobook", " --gtp --ponder --no-book"),
            ("edax -l 5 -move-time 1 -t 1:00", " --clock=1:00 --level=5"),
            ("edax -t 1:00 -l 5", " --level=5"),
        ] {
            assert_eq!(translated(line), format!("edax{expected}"));
        }
    }

    #[test]
    fn t_is_a_time_for_edax_and_threads_for_egaroucid() {
        for (line, expected) in [
            ("edax -gtp -t 1", "--clock=1"),
            ("outflank -gtp -t 60", "--clock=60"),
            ("outflank -gtp -t 1:00 -nobook", "--clock=1:00"),
            ("edax -gtp -t 1 -nobook", "--threads=1"),
            ("outflank -gtp -t 1", "--threads=1"),
        ] {
            assert!(translated(line).contains(expected), "{line}: {}", translated(line));
        }
    }
}
