//! `review` and `--explain`, run as a user runs them. The page has its own tests in `web/tests/`.

use std::io::BufReader;
use std::path::Path;

use assert_cmd::Command;
use outflank_engine::{Game, Random, Symmetry};
use outflank_records::{Content, Mark, Reader, transcript, wthor};
use serde_json::{Value, json};

/// A game up to move 53, where Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6.
const ENDING: &str = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7";
const QUICK: [&str; 4] = ["--depth", "2", "--exact", "10"];

fn command(arguments: &[&str]) -> std::process::Command {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.envs([("OUTFLANK_HASH", "8"), ("OUTFLANK_NO_BOOK", "1")]).args(arguments);
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// The exit code, output and warnings of a quick review of `games`.
fn review(games: &str, options: &[&str]) -> (i32, String, String) {
    let mut command = Command::from_std(command(&["review", "-"]));
    let output = command.args(QUICK).args(options).write_stdin(games).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn objects(games: &str, options: &[&str]) -> Vec<Value> {
    let (code, out, err) = review(games, &[options, &["--json"]].concat());
    assert_eq!((code, err.as_str()), (0, ""));
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn column(objects: &[Value], key: &str) -> Value {
    objects.iter().map(|object| object[key].clone()).collect()
}

/// A line of GGF with these `tags`, in which Black's move 53 is `last`.
fn ggf(tags: &str, last: &str) -> String {
    let game = transcript::parse(&format!("{ENDING}{last}")).unwrap();
    let turns = game.positions().iter().zip(game.moves());
    let moves: String = turns
        .map(|(at, turn)| format!("{}[{turn}]", &at.side_to_move().to_string()[..1]))
        .collect();
    format!("(;GM[Othello]{tags}{moves};)\n")
}

#[test]
fn json_has_the_loss_the_better_move_and_the_totals() {
    let [game] = &objects(&ggf("PB[Ada]PW[Bo]", "b2"), &["--skip", "50"])[..] else { panic!() };
    assert_eq!((&game["black"], &game["white"]), (&json!("Ada"), &json!("Bo")));
    assert_eq!((&game["opening"], &game["deciding_move"]), (&json!("Cow"), &json!(53)));
    assert_eq!(column(game["moves"].as_array().unwrap(), "loss"), json!([0, 0, 8]));
    let row = r#"{"number":53,"side":"black","move":"b2","score":-6,"best":"b3","best_score":2,"loss":8,"kind":"exact","grade":"mistake","#;
    assert!(game["moves"][2].to_string().starts_with(row), "{game}");
    assert_eq!(game["losses"]["black"]["endgame"]["discs"], 8);
    assert_eq!(game["losses"]["white"]["total"]["discs"], 0);
}

#[test]
fn the_text_marks_and_explains_the_mistake() {
    let (_, out, _) = review(&ggf("PB[Ada\u{1b}c]", "b2"), &["--skip", "50", "--explain"]);
    for part in [
        "Game 1: Ada c (Black) against White, ",
        "0 is a draw",
        "Opening: Cow\nMoves 1 to 50 are left out.",
        "  53  Black  b2?         -6  b3         +2       8  exact     mistake, decides\n",
        "b2: Plays the X-square next to the empty corner a1.",
        "Decided at move 53. Black's b2 (-6) loses 8 discs: b3 (+2) is best.",
    ] {
        assert!(out.contains(part), "{part} in {out}");
    }
    assert!(!out.contains('\u{1b}'));
}

#[test]
fn an_xot_tag_leaves_out_eight_moves_unless_told_otherwise() {
    let games = ggf("PC[XOT cup]", "") + &ggf("PC[Exotic cup]", "");
    let first_numbers = |options| {
        objects(&games, options)
            .iter()
            .map(|game| game["moves"][0]["number"].clone())
            .collect::<Value>()
    };
    assert_eq!(first_numbers(&[]), json!([9, 1]));
    assert_eq!(first_numbers(&["--skip", "0"]), json!([1, 1]));
    assert_eq!(first_numbers(&["--skip", "99"]), json!([null, null]));
}

#[test]
fn a_players_losses_are_totalled_over_games_in_either_colour() {
    let games =
        [("PB[Ada Byron]PW[Bo]", "b2"), ("PB[Adam]PW[Bo]", "c1"), ("PB[Bo]PW[Ada Byron]", "a3")]
            .map(|(tags, last)| ggf(tags, last))
            .concat();
    let options = ["--skip", "50", "--player", "BYRON, ada"];
    assert_eq!(column(&objects(&games, &options), "index"), json!([1, 3]));
    let totals = objects(&games, &[&options[..], &["--summary"]].concat());
    assert_eq!(column(&totals, "player"), json!(["Ada Byron"]));
    assert_eq!(
        (&totals[0]["games"], &totals[0]["losses"]["total"]["discs"]),
        (&json!(2), &json!(8))
    );
    let (_, out, _) = review(&games, &options);
    assert!(
        out.ends_with("2        -        -     4.00     4.00   66%    0    1    0  Ada Byron\n"),
        "{out}"
    );

    let (code, _, err) = review(&games, &["--player", "Cy"]);
    assert!(code == 1 && err.contains("the players include Ada Byron; Adam; Bo"), "{err}");
    let (_, _, err) = review(&games, &["--player", "Biron"]);
    assert!(err.ends_with("did you mean Ada Byron?\n"), "{err}");
}

#[test]
fn games_side_by_side_keep_their_order_and_shards_divide_them() {
    let games = ["b3", "a3", "c1", "b1", "b2"].map(|last| ggf("", last)).concat().repeat(2);
    let losses = |options: &[&str]| {
        let games = objects(&games, &[options, &["--skip", "52", "--threads", "2"]].concat());
        games.iter().map(|game| game["moves"][0]["loss"].clone()).collect::<Value>()
    };
    assert_eq!(losses(&[]), json!([0, 2, 4, 6, 8, 0, 2, 4, 6, 8]));
    assert_eq!(losses(&["--shard", "2/3"]), json!([2, 8, 4]));
}

#[test]
fn a_bad_game_and_a_board_are_reported_and_the_rest_is_done() {
    let board = outflank_engine::Position::START;
    let (code, out, err) = review(&format!("f5a1\n\n{board}\n\nf5d6\n"), &["--json"]);
    assert!(code == 1 && out.starts_with(r#"{"index":3,"#), "{out}");
    assert!(err.contains("line 1: move 2: a1") && err.contains("line 3: a board has no moves"));
}

#[test]
fn the_page_escapes_names_and_replaces_only_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    for _ in 0..2 {
        assert_eq!(review(&ggf("PB[<Ada>]", "b2"), &["--html", &path("page.html")]).0, 0);
    }
    let page = std::fs::read_to_string(path("page.html")).unwrap();
    assert!(page.contains(r"\u003cAda>") && !page.contains("<Ada>"));

    std::fs::write(path("games.ggf"), "kept").unwrap();
    for (name, message) in [("games.ggf", "not an .html file"), ("no/page.html", "cannot write")] {
        let (code, out, err) = review("f5", &["--html", &path(name)]);
        assert!(code == 1 && out.is_empty() && err.contains(message), "{err}");
    }
    assert_eq!(std::fs::read_to_string(path("games.ggf")).unwrap(), "kept");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
#[cfg(unix)]
fn the_page_is_saved_through_a_link_and_not_over_a_read_only_file() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [page, link] = ["page.html", "link.html"].map(|name| folder.path().join(name));
    fs::write(&page, "old").unwrap();
    symlink(&page, &link).unwrap();
    let save = |mode| {
        fs::set_permissions(&page, Permissions::from_mode(mode)).unwrap();
        review(&ggf("", "b2"), &["--skip", "50", "--html", link.to_str().unwrap()]).0
    };
    assert_eq!((save(0o440), fs::read_to_string(&page).unwrap().as_str()), (1, "old"));
    assert_eq!(save(0o640), 0);
    assert!(link.is_symlink() && fs::read_to_string(&page).unwrap().contains("<!doctype html>"));
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_page_takes_under_15_kb_for_a_game_full_of_explained_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let size = |games: &[Game]| {
        let text: String = games.iter().map(|game| transcript::write(game) + "\n\n").collect();
        let page = folder.path().join("page.html");
        assert_eq!(review(&text, &["--explain", "--html", page.to_str().unwrap()]).0, 0);
        page.metadata().unwrap().len()
    };
    let games = [1, 2, 3, 4].map(|seed| {
        let (mut game, mut random) = (Game::new(), Random::new(seed));
        while let Some(square) =
            random.choose(game.position().after_forced_pass().board().moves().into_iter())
        {
            game.follow(square.into()).unwrap();
        }
        game
    });
    assert!(size(&games) - size(&games[..1]) < 3 * 15_000);
}

#[test]
fn an_annotated_game_reads_back_with_its_scores_marks_better_lines_and_old_notes() {
    let played = transcript::parse(&format!("{ENDING}b2")).unwrap();
    let better = transcript::parse(&format!("{ENDING}b3a3")).unwrap();
    let pgn = format!("[Black \"Ada\"]\n\n1. e6 {{ As at home }} {}b2 *\n", &ENDING[2..]);
    for format in ["pgn", "sgf", "ggf"] {
        let (code, out, err) = review(&pgn, &["--skip", "50", "--to", format]);
        assert_eq!((code, err.as_str()), (0, ""));
        let [item] = Reader::from_text(&out).collect::<Vec<_>>().try_into().expect(&out);
        let tree = item.unwrap().into_tree().unwrap();
        assert_eq!((&tree.main_line().game, tree.header.black.name.as_str()), (&played, "Ada"));
        let mistake = tree.node(played.moves()).unwrap();
        assert_eq!(mistake.note.eval, Some(-6.0), "{out}");
        if format != "ggf" {
            assert_eq!(mistake.mark, Some(Mark::Mistake));
            assert!(mistake.comment.starts_with("Black's b2 (-6) loses 8 discs: b3 (+2) is best."));
            assert!(tree.node(better.moves()).is_some(), "{out}");
            assert_eq!(tree.node(&played.moves()[..1]).unwrap().comment, "As at home");
            assert_eq!(
                review(&out, &["--skip", "50", "--to", format]).1.matches("loses").count(),
                2
            );
        }
    }
}

#[test]
fn a_missed_win_becomes_a_puzzle_with_every_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.txt");
    let games = ["b2", "b3", "a3"].map(|last| ggf("PB[Ada]PW[Bo]", last)).concat();
    let run = |player| {
        review(&games, &["--skip", "50", "--player", player, "--puzzles", path.to_str().unwrap()])
    };
    assert_eq!(run("Ada").0, 0);
    let [item] = Reader::open(&path).unwrap().collect::<Vec<_>>().try_into().unwrap();
    let Content::Problem(puzzle) = item.unwrap().content else { panic!() };
    assert_eq!(puzzle.position, transcript::parse(ENDING).unwrap().position());
    let answers = [("b3", 2), ("a3", 0), ("c1", -2), ("b1", -4), ("b2", -6)];
    assert_eq!(puzzle.answers, answers.map(|(turn, score)| (turn.parse().unwrap(), score)));

    let (code, _, err) = run("Bo");
    assert!(code == 0 && err.contains("no proved win or draw was missed"), "{err}");
    assert_eq!(Reader::open(&path).unwrap().count(), 1);
}

#[test]
fn puzzles_are_added_once_and_only_to_a_file_of_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, old: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, old).unwrap();
        let options = ["--skip", "50", "--puzzles", path.to_str().unwrap()];
        let (code, _, err) = review(&ggf("", "b2"), &options);
        (code, err, std::fs::read_to_string(path).unwrap())
    };
    let (board, other) = (transcript::parse(ENDING).unwrap().position(), Game::new().position());
    let puzzle = format!("{board}; B3:+2; A3:+0; C1:-2; B1:-4; B2:-6;");
    for (old, gap, ending) in [
        (String::new(), "", "\n"),
        (format!("% mine\n{other}; F5:+0;"), "\n", "\n"),
        (format!("\u{feff}{other}\r\n"), "", "\r\n"),
    ] {
        let new = format!("{old}{gap}{puzzle}{ending}");
        assert_eq!(run("my.obf", &old), (0, String::new(), new));
    }

    let turned = format!("{};\n", board.transformed(Symmetry::ALL[3]));
    let (code, err, new) = run("my.txt", &turned);
    assert!(code == 0 && err.contains("has these puzzles already") && new == turned, "{err}");

    let with_a_board = format!("Look at this one:\n{other}\n");
    for (name, old) in
        [("notes.md", "# Ideas\n"), ("notes.md", &with_a_board), ("my.obf", &ggf("", "b3"))]
    {
        let (code, err, new) = run(name, old);
        assert!(code == 1 && err.contains("is not a file of puzzles") && new == old, "{err}");
    }
}

#[test]
fn no_output_replaces_an_input_or_another_output_and_an_old_page_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("g.html"), "f5d6").unwrap();
    let run = |arguments: &str| {
        let mut command = command(&["review"]);
        command.args(QUICK).args(arguments.split(' ')).current_dir(&folder).output().unwrap()
    };
    for arguments in
        ["g.html --html g.html", "g.html --puzzles ./g.html", "f5 --html a.html --puzzles a.html"]
    {
        assert!(!run(arguments).status.success(), "{arguments}");
    }
    assert_eq!((read("g.html").as_str(), folder.path().read_dir().unwrap().count()), ("f5d6", 1));

    let warning = String::from_utf8(run("f5f6 --html g.html").stderr).unwrap();
    assert!(warning.contains("g.html.old") && read("g.html.old") == "f5d6", "{warning}");
}

#[test]
fn a_name_that_fits_several_players_is_refused() {
    let games = ["PB[Ada Byron]", "PB[Cy Byron]", "PW[Ada Byron]"].map(|it| ggf(it, "b2")).concat();
    let (code, out, err) = review(&games, &["--skip", "50", "--player", "Byron"]);
    assert!(code == 1 && out.is_empty() && err.contains("Ada Byron: 2 games"), "{out}{err}");
    let found = objects(&games, &["--skip", "50", "--player", "ada"]);
    assert_eq!(column(&found, "index"), json!([1, 3]));
}

#[test]
#[cfg(unix)]
fn each_signal_to_stop_keeps_the_finished_games_and_writes_the_page() {
    // Under `nohup`, a shell that is hung up on lives on, and so would the review.
    let hears_hangups = Command::new("sh").args(["-c", "kill -HUP $$"]).ok().is_err();
    ["INT", "TERM"].into_iter().chain(hears_hangups.then_some("HUP")).for_each(stop_a_review);
}

#[cfg(unix)]
fn stop_a_review(signal: &str) {
    use std::io::{BufRead, Write};
    use std::process::Stdio;

    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&["review", "-", "--json", "--depth", "60", "--html", "page.html"]);
    command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let board = transcript::parse(ENDING).unwrap().position();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{board};b2\n\n(;GM[Othello]B[f5]W[d6];)").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains(r#""loss":8"#));
    let kill = format!("kill -{signal} {}", child.id());
    Command::new("sh").args(["-c", &kill]).assert().success();
    assert!(lines.next().is_none());
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains(r#""notes":[["#));
}

#[test]
fn analyze_explains_each_move_that_it_scores() {
    let output = |options: &[&str]| {
        let mut command = command(&["analyze", ENDING, "--top", "all", "--explain"]);
        String::from_utf8(command.args(options).output().unwrap().stdout).unwrap()
    };
    let analysis: Value = serde_json::from_str(&output(&["--json"])).unwrap();
    let worst = &analysis["moves"][4];
    assert_eq!((&worst["move"], &worst["explain"]["beside_corner"]), (&json!("b2"), &json!("a1")));
    assert_eq!(worst["explain"]["before"]["moves"][0], 5);
    assert!(output(&[]).contains("\n      Plays the X-square next to the empty corner a1.\n"));
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn scores_agree_with_those_that_wthor_states() {
    let folder = Path::new(&std::env::var_os("OUTFLANK_TEST_DATA").unwrap()).join("wthor");
    let file = std::fs::File::open(folder.join("WTH_2020.wtb")).unwrap();
    for entry in wthor::Reader::new(BufReader::new(file)).unwrap().take(3) {
        let entry = entry.unwrap();
        let text = transcript::write(&entry.game);
        let output =
            command(&["review", &text, "--skip", "36", "--exact", "24", "--json"]).output();
        let game: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let (first, (_, stated)) = (&game["moves"][0], entry.solved_position().unwrap());
        assert_eq!((&first["kind"], &first["best_score"]), (&json!("exact"), &json!(stated)));
    }
}

#[test]
fn every_variation_is_reviewed_once_and_a_base_shows_what_is_lacking() {
    let lines = "[Event \"Mine\"]\n1. f5 d6 (1... f6 2. e6 f4 3. g7) 2. c3 *\n";
    let variation = &objects(lines, &[])[0]["variations"][0];
    assert_eq!(variation["transcript"], "f5f6e6f4g7");
    assert_eq!(column(variation["moves"].as_array().unwrap(), "number"), json!([2, 3, 4, 5]));
    assert!(objects(lines, &["--main-line"])[0]["variations"].is_null());
    assert!(review(lines, &[]).1.contains("  f5 f6 e6 f4 g7?"));
    assert!(review(lines, &["--to", "pgn"]).1.contains("3. g7?"));

    let found = objects(lines, &["--base", "f5f4e3", "c4c5d6", "f5d6"]).remove(1);
    let lacks = &found["lacks"][0];
    assert_eq!(
        json!([found["side"], lacks["moves"], lacks["reply"], lacks["games"], lacks["of"]]),
        json!(["black", "f5", "f4", 2, 3])
    );
}

#[test]
fn a_players_totals_come_with_a_trend() {
    let game = |(year, last)| ggf(&format!("PB[Ada]DT[{year}]"), last);
    let games = [(2024, "b3"), (2021, "b2"), (2023, "b3"), (2022, "b2")].map(game).concat();
    let options = ["--player", "ada", "--summary", "--skip", "52"];
    let trends = &objects(&games, &options)[0]["trends"];
    let lost = |period: usize| trends["periods"][period]["losses"]["total"]["discs"].clone();
    assert_eq!(json!([lost(0), lost(1), trends["mistakes"][0]["discs"]]), json!([16, 0, 16]));
    assert!(review(&games, &options).1.contains("8.0 discs lost a game in the first 2, and 0.0"));
}
