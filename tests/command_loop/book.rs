//! The opening book: its commands, and its part in analysis and play.

use std::collections::HashSet;
use std::process::{Command, Output};

use outflank_records::{Record, ggf};
use serde_json::Value;
use tempfile::TempDir;

use crate::client::{self, Client};
use crate::{EARLY_PASS, WIPE_OUT};

/// A folder whose `my.book` holds three openings, searched to depth 2.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let built = folder.run("book build f5d6c3d3c4 f5d6c5 f5f6 --out my.book --depth 2");
        assert_eq!(built, "my.book: 8 positions\n");
        folder
    }

    fn command(&self, line: &str) -> Command {
        let mut command = client::outflank(&line.split(' ').collect::<Vec<_>>());
        command.env_remove("OUTFLANK_NO_BOOK").current_dir(&self.0);
        command
    }

    fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    fn run(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    fn nboard(&self, options: &str, moves: &str) -> Client {
        let mut client = Client::spawn(self.command(&format!("nboard {options}")));
        let game = ggf::write(&Record::new(client::game(moves)));
        client.send(&format!("set depth 2\nset game {game}"));
        client
    }
}

#[test]
fn show_gives_games_and_names_in_any_orientation() {
    let folder = Folder::new();
    let shown = folder.json("book show my.book c4");
    let moves = shown["moves"].as_array().unwrap();
    let e3 = moves.iter().find(|known| known["move"] == "e3").unwrap();
    assert_eq!(
        (&shown["games"], &e3["games"], &e3["opening"]),
        (&3.into(), &2.into(), &"Perpendicular".into())
    );
    assert!(folder.run("book show f5d6c3d3c4 --book my.book").contains("Opening: Tiger"));
    assert!(folder.run("book show my.book f5f4").contains("not in the book"));
}

#[test]
fn coverage_counts_the_games_still_in_the_book() {
    let table = Folder::new().run("book coverage my.book f5d6c4 c4e3f6 f5f4 f5f6e6");
    let shares: Vec<&str> =
        table.lines().skip(1).filter_map(|row| row.split(' ').next_back()).collect();
    assert_eq!(shares, ["100.0%", "75.0%", "25.0%"]);
}

#[test]
fn analyze_answers_from_the_book_and_searches_only_for_the_rest() {
    let folder = Folder::new();
    let known = folder.json("analyze f5d6 --book my.book");
    assert_eq!((&known["kind"], &known["nodes"]), (&"book".into(), &0.into()));

    let all = folder.json("analyze f5d6 --book my.book --top all --depth 2");
    let moves = all["moves"].as_array().unwrap();
    let from_book: HashSet<_> = moves
        .iter()
        .filter(|line| line["kind"] == "book")
        .filter_map(|line| line["move"].as_str())
        .collect();
    assert_eq!((moves.len(), from_book), (5, ["c3", "c5"].into()));

    assert_eq!(folder.json("analyze f5d6 --book my.book --no-book --depth 2")["kind"], "midgame");
    assert_eq!(folder.output("analyze f5d6 --book missing.book").status.code(), Some(1));
}

#[test]
fn book_moves_vary_within_the_margin_and_follow_the_seed() {
    let folder = Folder::new();
    let replies = |options: &str| {
        let mut client = folder.nboard(&format!("--book my.book {options}"), "f5");
        client.send(&["go"; 20].join("\n"));
        let chosen = client.finish().into_iter().filter(|line| line.starts_with("==="));
        chosen.map(|line| line[4..6].to_string()).collect::<Vec<_>>()
    };
    let wide = replies("--book-margin 64 --seed 1");
    assert_eq!(wide.iter().map(String::as_str).collect::<HashSet<_>>(), ["D6", "F6"].into());
    assert_eq!(replies("--book-margin 64 --seed 1"), wide);
    assert_ne!(replies("--book-margin 64 --seed 2"), wide);
}

#[test]
fn hints_are_book_lines_with_their_games() {
    let folder = Folder::new();
    let mut client = folder.nboard("--book my.book", "f5");
    client.send("hint 64");
    let lines = client.finish();
    let games = |start: &str| {
        lines.iter().find(|line| line.starts_with(start)).and_then(|line| line.split(' ').nth(3))
    };
    assert_eq!([games("book D6"), games("book F6")], [Some("2"), Some("1")], "{lines:?}");
}

#[test]
fn a_game_is_learned_even_if_the_client_hurries_on() {
    let folder = Folder::new();
    for (moves, after) in [(WIPE_OUT, ""), (EARLY_PASS, "ping 1\nquit")] {
        let mut client = folder.nboard("--book my.book", moves);
        client.send(&format!("learn\n{after}"));
        assert_eq!(client.finish().first().map(String::as_str), Some("learned"));
        let before_last = &moves[..moves.len() - 2];
        assert_eq!(folder.json(&format!("book show my.book {before_last}"))["games"], 1);
    }
    assert!(!folder.run("book check my.book").contains("lack"));
}

#[test]
fn learning_writes_nothing_unless_a_book_is_named() {
    let folder = Folder(tempfile::tempdir().unwrap());
    let mut client = folder.nboard("--seed 1", WIPE_OUT);
    client.send("learn");
    assert_eq!(client.finish(), ["learned"]);
    assert_eq!(folder.output("book learn f5").status.code(), Some(2));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_missing_book_is_refused_until_it_is_made() {
    let folder = Folder::new();
    for command in ["nboard", "gtp", "cassio", "play", "edax"] {
        let output = folder.output(&format!("{command} --book my.bok"));
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("outflank book new"));
    }
    assert_eq!(folder.run("book new my.bok"), "my.bok: 0 positions\n");
    let mut client = folder.nboard("--book my.bok", "f5");
    client.send("learn");
    client.expect("learned");
    client.finish();
    assert_eq!(folder.output("book new my.bok").status.code(), Some(1));
    assert_eq!(folder.json("book show my.bok f5")["games"], 1);
}

#[test]
fn a_book_is_rewritten_while_another_process_plays_from_it() {
    let folder = Folder::new();
    let mut client = folder.nboard("--book my.book", "f5");
    for line in ["book grow my.book --positions 30", "book merge my.book built-in --out my.book"] {
        client.send("hint 1");
        client.expect("book ");
        folder.run(line);
    }
    client.send("hint 1");
    client.expect("book ");
    client.finish();
    assert!(folder.run("book check my.book").contains("sound"));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 2, "the book and its lock");
}

#[test]
fn processes_learning_into_one_file_lose_no_game() {
    let folder = Folder(tempfile::tempdir().unwrap());
    let learner = |game: &str| {
        let line = format!("book learn --book new.book --depth 1 {}", [game; 10].join(" "));
        Client::spawn(folder.command(&line))
    };
    for learner in ["f5d6c3", "f5f6e6", "f5f4e3"].map(learner) {
        assert_eq!(learner.finish(), ["new.book: games learned: 10"]);
    }
    assert_eq!(folder.json("book show new.book")["games"], 30);
}

#[test]
fn games_add_up_unless_their_moves_and_players_were_counted_before() {
    let folder = Folder::new();
    for (file, black) in [("a.ggf", "Ada"), ("b.ggf", "Grace")] {
        let mut record = Record::new(client::game("f5d6c5"));
        record.black.name = black.into();
        std::fs::write(folder.0.path().join(file), ggf::write(&record)).unwrap();
    }
    folder.run("book learn my.book a.ggf f5d6c5");
    folder.run("book build b.ggf a.ggf --out my.book");
    assert_eq!(folder.json("book show my.book f5d6c5")["games"], 3);
}

#[test]
fn a_book_that_is_replaced_by_others_is_kept() {
    let folder = Folder::new();
    let read = |name| std::fs::read(folder.0.path().join(name)).ok();
    let original = read("my.book");
    folder.run("book build f5 --out small.book --depth 1");
    folder.run("book export small.book --to edax --out book.dat");
    folder.run("book merge small.book ./my.book --out my.book");
    assert_eq!(read("my.book.old"), None);

    let merged = read("my.book");
    let said = folder.output("book merge small.book --out my.book").stderr;
    assert_eq!(said, b"outflank: the old my.book is kept as my.book.old\n");
    assert!(read("my.book.old") == merged && merged != original);
    for _ in 0..2 {
        folder.run("book import book.dat --out my.book");
    }
    assert_eq!((read("my.book.old-2"), read("my.book.old-3")), (read("small.book"), None));
}

#[test]
fn export_replaces_only_a_book_of_its_own_format() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("games.ggf"), "(;GM[Othello];)").unwrap();
    folder.run("book export my.book --to egbk3 --out other.egbk3");
    let files = || {
        let paths = folder.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (std::fs::read(&path).unwrap(), path)).collect::<HashSet<_>>()
    };
    let before = files();
    for out in ["games.ggf", "my.book", "other.egbk3"] {
        let output = folder.output(&format!("book export my.book --to edax --out {out}"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("will not "), "{said}");
    }
    folder.run("book export my.book --to egbk3 --out other.egbk3");
    assert_eq!(files(), before);
    let said = folder.output("book check other.egbk3").stderr;
    assert!(String::from_utf8_lossy(&said).contains("outflank book import"));
}

#[test]
fn a_damaged_book_is_reported_and_the_game_goes_on() {
    let folder = Folder::new();
    let path = folder.0.path().join("my.book");
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[60] ^= 1;
    std::fs::write(&path, &bytes).unwrap();

    let mut client = folder.nboard("--book my.book", "f5");
    client.send("go\nlearn");
    assert!(client.expect("status Error").contains("fails its checksum"));
    assert!(client.finish().iter().any(|line| line.starts_with("===")));
    for line in [
        "book check my.book",
        "book merge built-in --out my.book",
        "book grow my.book --positions 9",
    ] {
        let output = folder.output(line);
        assert!(
            output.status.code() == Some(1)
                && String::from_utf8_lossy(&output.stderr).contains("damaged"),
            "{line}"
        );
    }
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
}

#[test]
#[cfg(unix)]
fn a_save_that_runs_out_of_room_leaves_the_old_book_whole() {
    let folder = Folder::new();
    folder.run("book grow my.book --out big.book --positions 200");
    let before = folder.run("book check my.book");
    for line in ["merge big.book --out my.book", "grow my.book --positions 200 --hash 1"] {
        let script = format!("ulimit -f 1; exec \"$0\" book {line}");
        let mut limited = Command::new("sh");
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_outflank")]).current_dir(&folder.0);
        assert!(!limited.output().unwrap().status.success());
        assert_eq!(folder.run("book check my.book"), before);
    }
}
