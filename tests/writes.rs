//! Every command that writes, aimed at files that must not lose what they hold.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
const MATCH: &str =
    "match --engine name=a --engine name=b --each cmd=OUTFLANK depth=1 --openings f5 --pairs 1";

/// Command lines in which `OUT` is written to.
const WRITERS: [&str; 14] = [
    "perft 1 --log OUT",
    "games --log OUT games.txt",
    "review games.txt --depth 1 --exact 4 --html OUT",
    "review games.txt --depth 1 --exact 4 --puzzles OUT",
    "book new OUT",
    "book build games.txt --depth 1 --out OUT",
    "book grow my.book --positions 9 --out OUT",
    "book grow OUT --depth 1 --positions 9",
    "book learn games.txt --depth 1 --book OUT",
    "book merge other.book --out OUT",
    "book import book.dat --out OUT",
    "book export my.book --to edax --out OUT",
    "book export my.book --to egbk3 --out OUT",
    "man --out OUT",
];

/// A folder with a blank and Japanese letters in its name, and a file of each kind.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::with_prefix("棋譜 と 本 ").unwrap());
        for (name, text) in [
            ("games.txt", "f5d6c3\n\nf5f6e6\n"),
            ("club.pgn", "[Black \"Ada\"]\n\n1. f5 d6 *\n\n[Black \"Bo\"]\n\n1. d3 c5 *\n"),
            ("notes.md", "# My thesis\n"),
            ("page.html", "<p>f5d6c3</p>\n"),
        ] {
            fs::write(folder.0.path().join(name), text).unwrap();
        }
        for line in [
            "book build f5d6 --depth 1 --out my.book",
            "book build f5f4 --depth 1 --out other.book",
            "book export other.book --to edax --out book.dat",
        ] {
            assert!(folder.run(line).status.success(), "{line}");
        }
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(OUTFLANK);
        command.args(line.split(' ').map(|word| word.replace("OUTFLANK", OUTFLANK)));
        command.envs([("OUTFLANK_HASH", "1"), ("OUTFLANK_THREADS", "1")]);
        command.env("OUTFLANK_GGS_PASSWORD", "secret").current_dir(&self.0).stdin(Stdio::null());
        command
    }

    fn run(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    /// All that the folder holds, but for locks.
    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        let file = |path: &Path| Some((path.file_name()?.to_str()?.into(), fs::read(path).ok()?));
        let files = paths.filter_map(|path| file(&path));
        files.filter(|(name, _): &(String, _)| !name.ends_with(".lock")).collect()
    }

    fn assert_refused(&self, command: &mut Command, reason: &str) {
        let before = self.files();
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(reason), "{command:?}: {said}");
        assert!(self.files() == before, "{command:?}");
    }
}

#[test]
fn another_kind_of_file_is_refused_or_kept_under_a_name_that_is_told() {
    let folder = Folder::new();
    let before = folder.files();
    let lines = WRITERS.map(String::from).into_iter().chain([format!("{MATCH} --out OUT")]);
    for line in lines {
        for name in ["notes.md", "club.pgn", "page.html"] {
            let line = line.replace(" OUT", &format!(" {name}"));
            let output = folder.run(&line);
            let kept = format!("{name}.old");
            if output.status.success() {
                let said = String::from_utf8_lossy(&output.stderr);
                assert!(said.contains(&kept), "{line}: {said}");
                fs::rename(folder.0.path().join(kept), folder.0.path().join(name)).unwrap();
            }
            assert!(folder.files() == before, "{line}");
        }
    }
    // The file is opened before the server is looked for.
    let mut ggs = folder.command("ggs 127.0.0.1:0 --login ada --out club.pgn");
    folder.assert_refused(&mut ggs, "not a file of GGF games");
}

#[test]
fn every_writer_makes_a_new_file() {
    let folder = Folder::new();
    for (number, line) in WRITERS.iter().enumerate() {
        let name = format!("新しい{number}");
        let output = folder.run(&line.replace("OUT", &name));
        assert!(output.status.success(), "{line}: {output:?}");
        assert!(folder.0.path().join(name).exists() || line.contains("puzzles"), "{line}");
    }
    assert!(!folder.files().keys().any(|name| name.ends_with(".saving") || name.starts_with('.')));
}

#[test]
fn an_output_is_never_an_input_or_another_output() {
    let folder = Folder::new();
    fs::hard_link(folder.0.path().join("page.html"), folder.0.path().join("link.html")).unwrap();
    for line in [
        "review page.html --html page.html",
        "review page.html --html link.html",
        "review . --html link.html",
        "review games.txt --puzzles ./games.txt",
        "review f5 --html new.html --puzzles new.html",
        "review f5 --html new.html --log new.html",
        "book build f5 --out new.book --log new.book",
        "book import book.dat --out book.dat",
        "book export my.book --to edax --out my.book",
        "nboard --book my.book --log my.book",
        "edax -solve games.txt --log games.txt",
        "ggs 127.0.0.1:0 --login ada --out new.ggf --log new.ggf",
    ] {
        folder.assert_refused(&mut folder.command(line), "will not write");
    }
    folder.assert_refused(&mut folder.command("book grow my.book --out ./my.book"), "itself");
}

#[test]
fn standard_output_is_never_an_input() {
    let folder = Folder::new();
    assert!(folder.run(&format!("{MATCH} --out .")).status.success());
    let open = |name| File::options().read(true).append(true).open(folder.0.path().join(name));
    for (line, name) in [
        ("convert games.txt --to transcript", "games.txt"),
        ("convert - --to transcript", "games.txt"),
        ("convert . --to pgn", "club.pgn"),
        ("games games.txt --to pgn", "games.txt"),
        ("positions games.txt", "games.txt"),
        ("analyze games.txt --depth 1", "games.txt"),
        ("review games.txt --depth 1", "games.txt"),
        ("book check my.book", "my.book"),
        ("book merge other.book --out my.book", "my.book"),
        ("match merge .", "games.ggf"),
        (&format!("{MATCH} --out ."), "match.json"),
    ] {
        let mut command = folder.command(line);
        if line.contains(" - ") {
            command.stdin(open(name).unwrap());
        }
        folder.assert_refused(command.stdout(open(name).unwrap()), "will not write");
    }
    let mut command = folder.command("convert games.txt f5a1 --to pgn");
    folder.assert_refused(command.stderr(open("games.txt").unwrap()), "");
}

#[test]
fn a_log_is_added_to() {
    let folder = Folder::new();
    (0..2).for_each(|_| assert!(folder.run("perft 1 --log log").status.success()));
    assert_eq!(String::from_utf8_lossy(&folder.files()["log"]).matches("started at").count(), 2);
}

#[cfg(unix)]
mod signals {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Child;
    use std::time::Duration;

    use super::*;

    fn terminated(mut child: Child) -> Option<i32> {
        // Waiting would close it, and the command would end for that reason.
        let _input = child.stdin.take();
        let kill = format!("kill -s TERM {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait().unwrap().code()
    }

    #[test]
    fn sigterm_gives_130_to_a_command_that_waits_for_input() {
        let folder = Folder::new();
        for line in ["games -", "games - --list", "positions -", "convert - --to pgn"] {
            let mut command = folder.command(line);
            let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            // Its complaint shows that it is at work.
            writeln!(child.stdin.as_ref().unwrap(), "(;GM[Othello]B[a1];)").unwrap();
            BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
            assert_eq!(terminated(child), Some(130), "{line}");
        }
    }

    #[test]
    fn sigterm_in_a_save_leaves_the_folder_as_it_was() {
        let folder = Folder::new();
        let before = folder.files();
        let line = format!("book merge {} --out my.book", ["built-in"; 200].join(" "));
        let mut child = folder.command(&line).spawn().unwrap();
        while !folder.0.path().join("my.book.saving").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(terminated(child), Some(130));
        assert!(folder.files() == before);
    }
}
