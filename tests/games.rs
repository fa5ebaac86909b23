//! `games`, `positions` and openings by name, run as a user runs them.

use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

/// The Tiger by its two orders of moves and turned round, and then the shortest game.
const BASE: &str = "\
(;GM[Othello]PC[Paris Open]DT[2019]PB[Ada Byron]PW[Bo]RE[+4:s]B[f5]W[d6]B[c3]W[d3]B[c4]W[f4];)
(;GM[Othello]PC[Paris Open]DT[2021]PB[Bo]PW[Ada Byron]RE[-64:r]B[f5]W[d6]B[c4]W[d3]B[c3]W[f4];)
(;GM[Othello]PC[Club]DT[2023]PB[Cy]PW[Ada Byron]RE[0:s]B[c4]W[e3]B[f6]W[e6]B[f5]W[g6];)
(;GM[Othello]B[e6]W[f4]B[e3]W[f6]B[g5]W[d6]B[e7]W[f5]B[c5];)
";

/// The exit code, output and warnings.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.env("OUTFLANK_HASH", "4").args(arguments).write_stdin(input);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The output of a command line that must succeed on `BASE`.
fn output(line: &str) -> String {
    let (code, out, err) = run(&line.split(' ').collect::<Vec<_>>(), BASE);
    assert_eq!(code, 0, "{line}: {err}");
    out
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_next_moves_are_given_on_the_board_that_was_asked_about() {
    let [found] = &objects(&output("games - --position tiger --json"))[..] else { panic!() };
    let moves = json!([
        {"move": "f4", "games": 2, "wins": 1, "draws": 0, "losses": 1, "opening": null},
        {"move": "b3", "games": 1, "wins": 0, "draws": 1, "losses": 0, "opening": "Aubrey"},
    ]);
    assert_eq!((&found["games"], &found["moves"]), (&json!(3), &moves));

    let text = output("games - --position c4 e3 f6 e6 f5");
    assert!(text.contains("Opening: Tiger\nResults are for White."), "{text}");
    assert!(text.contains("g6          1   33.3%        0        1        0   50.0%  Aubrey\n"));

    let ended = &objects(&output("games - --position Aubrey --json"))[0];
    assert_eq!((&ended["games"], &ended["moves"]), (&json!(1), &json!([])));
}

#[test]
fn games_are_chosen_by_player_colour_year_and_event() {
    for (options, indexes) in [
        ("--player byron", json!([1, 2, 3])),
        ("--player byron --as WHITE", json!([2, 3])),
        ("--year 2019..2021", json!([1, 2])),
        ("--year 2021..", json!([2, 3])),
        ("--year 2023", json!([3])),
        ("--event paris --player bo --as black", json!([2])),
        ("--year 1999", json!([])),
    ] {
        let games = objects(&output(&format!("games - --list --json {options}")));
        assert_eq!(games.iter().map(|game| game["index"].clone()).collect::<Value>(), indexes);
    }
    let list = output("games - --list --position Tiger --year 2023");
    assert!(
        list.ends_with(
            "3  2023        b3    draw    Aubrey                 Cy – Ada Byron, Club\n"
        )
    );
    assert_eq!(output("games - --event club --to transcript"), "c4e3f6e6f5g6\n");
}

#[test]
fn a_name_must_fit_one_player_or_be_whole() {
    let base = ["Sato Ei", "Runoth (sato)", "EI, SATO", "Sato Kai", "Sato"]
        .map(|name| format!("(;GM[Othello]PB[{name}]PW[Bo]B[f5];)\n"));
    let search = |name, games: usize| {
        let (code, out, err) =
            run(&["games", "-", "--list", "--json", "--player", name], &base[..games].concat());
        (code, objects(&out).iter().map(|game| game["index"].clone()).collect::<Value>(), err)
    };
    let (code, found, err) = search("sato", 4);
    assert_eq!((code, found), (1, json!([])));
    let list = "EI, SATO: 2 games\n  Runoth (sato): 1 game\n  Sato Kai: 1 game\n";
    assert!(err.contains("fits 3 players") && err.ends_with(list), "{err}");
    assert_eq!(search("sato", 5), (0, json!([5]), String::new()));
    assert_eq!(search("ei", 5), (0, json!([1, 3]), String::new()));
    assert_eq!(run(&["games", "-", "--player", "sato"], &base[..4].concat()).1, "");
}

#[test]
fn a_players_own_moves_are_kept_apart_from_the_opponents() {
    let found = &objects(&output("games - --position tiger --player byron --json"))[0];
    let moves = found["moves"].as_array().unwrap().iter();
    let moves: Value = moves.map(|row| json!([row["by"], row["move"], row["games"]])).collect();
    assert_eq!(moves, json!([["player", "b3", 1], ["player", "f4", 1], ["opponent", "f4", 1]]));
    assert_eq!((&found["games"], &found["player"]), (&json!(3), &json!("Ada Byron")));

    let text = output("games - --position tiger --player byron");
    let (own, others) = text.split_once("Played against Ada Byron, who had Black.").unwrap();
    assert!(own.contains("Played by Ada Byron, as White.") && own.contains("all         2"));
    assert!(others.contains("all         1"), "{text}");
    assert!(!output("games - --position tiger --player byron --as white").contains("against"));
}

#[test]
fn wrong_names_and_ranges_are_explained() {
    for (option, value, expected_code, message) in [
        ("--player", "Biron", 1, "did you mean Ada Byron?"),
        ("--event", "Pariss", 1, "did you mean Paris Open?"),
        ("--position", "Tigger", 2, "did you mean Tiger"),
        ("--position", "f5f5", 2, "f5 is occupied"),
        ("--year", "19", 2, "four digits"),
        ("--as", "black", 2, "--player"),
    ] {
        let (code, _, err) = run(&["games", "-", option, value], BASE);
        assert!(code == expected_code && err.contains(message), "{err}");
    }
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_counted() {
    let (code, out, err) = run(&["games", "f5d6", "f5a1", "f5f6", "--json"], "");
    assert!(code == 1 && out.starts_with(r#"{"games":2,"#) && err.contains("a1"), "{out}{err}");
}

#[test]
fn positions_can_leave_out_repeats_and_are_read_by_analyze() {
    let count = |options| output(&format!("positions -{options}")).lines().count();
    // A finished game has no last position to study.
    assert_eq!(count(""), 7 + 7 + 7 + 9);
    assert_eq!(count(" --empties 55"), 4);
    assert_eq!(count(" --empties 55 --unique"), 2);
    assert_eq!(count(" --empties 58..60 --unique"), 3);

    let first = &objects(&output("positions - --empties 55 --json --player Bo --as black"))[0];
    assert_eq!(
        [&first["id"], &first["played"], &first["result"]],
        [&json!("2-6"), &json!("f4"), &json!(64)]
    );
    let (code, out, _) =
        run(&["analyze", "-", "--json", "--depth", "1"], &output("positions - --empties 55"));
    assert_eq!((code, &objects(&out)[1]["board"]), (0, &first["board"]));
}

#[test]
fn an_opening_name_stands_for_its_moves() {
    assert_eq!(
        output("convert Tiger rose-bill --to transcript"),
        "f5d6c3d3c4\nf5d6c3d3c4f4c5b3c2\n"
    );
    assert_eq!(output("perft 3 --from tiger"), output("perft 3 --from f5d6c3d3c4"));
    assert!(
        output("openings")
            .lines()
            .any(|line| line.starts_with("f5f6e6f4e3 ") && line.contains("Cow"))
    );
    let (code, _, err) = run(&["analyze", "Bufalo"], "");
    assert!(code == 1 && err.contains("did you mean Buffalo"), "{err}");
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn a_position_in_wthor_has_the_games_of_all_its_orders_of_moves() {
    let file =
        Path::new(&std::env::var_os("OUTFLANK_TEST_DATA").unwrap()).join("wthor/WTH_1995.wtb");
    let file = file.to_str().unwrap();
    let (_, transcripts, _) = run(&["convert", file, "--to", "transcript"], "");
    let count = |moves| transcripts.lines().filter(|line| line.starts_with(moves)).count();
    let (_, out, _) = run(&["games", file, "--position", "e6f4c3c4d3", "--json"], "");
    assert_eq!(objects(&out)[0]["games"], count("f5d6c3d3c4") + count("f5d6c4d3c3"));
}

#[test]
fn games_are_chosen_by_opponent_and_can_be_scored() {
    let text = output("games - --player byron --against bo");
    assert!(text.contains("Ada Byron against Bo, in 2 games: 2 won, 0 drawn, 0 lost."), "{text}");
    let listed = objects(&output("games - --player bo --vs ada --as black --list --json"));
    assert_eq!((listed.len(), &listed[0]["index"]), (1, &json!(2)));
    let scored = &objects(&output("games - --position e6f4e3f6g5d6e7f5 --scores --json"))[0];
    assert_eq!(scored["moves"][0]["score"], 64);
    assert_eq!(run(&["games", "-", "--player", "bo", "--against", "di"], BASE).0, 1);
}

#[test]
fn programs_are_told_from_people_with_a_rating_or_a_country() {
    let game = |name| format!("(;GM[Othello]PB[{name}]PW[Bo]B[f5];)\n");
    let base = ["Rex (roe)", "Flip 2.0 ()", "Ada (1850)", "Cy (FRA)", "Di (3d)"].map(game).concat();
    let (_, out, _) = run(&["games", "-", "--no-programs", "--list", "--json"], &base);
    assert_eq!(Vec::from_iter(objects(&out).iter().map(|it| it["index"].clone())), [3, 4, 5]);
}

#[test]
fn a_name_is_found_as_people_type_it() {
    let names = ["de la Fontaine Chri", "Moller Jean-Luc", "Fontaine Chris"];
    let base = names.map(|name| format!("(;GM[Othello]PB[{name}]B[f5];)\n")).concat();
    for (typed, found) in
        [("Christophe de La Fontaine", 0), ("jean luc MØLLER", 1), ("Chris Fontaine", 2)]
    {
        let (_, out, err) = run(&["games", "-", "--player", typed, "--json"], &base);
        assert_eq!(objects(&out)[0]["player"], names[found], "{err}");
    }
}

#[test]
fn scout_gives_habits_as_json_as_text_and_as_a_repertoire() {
    let base =
        BASE.to_string() + &"(;GM[Othello]PB[Di]PW[Bo]B[d3]W[c3]B[c4]W[e3]B[b2];)\n".repeat(2);
    let scout =
        |options: &[&str]| run(&[&["scout", "DI", "-", "--depth", "6"], options].concat(), &base);
    let habit = &objects(&scout(&["--json"]).1)[0];
    let fields = ["moves", "move", "games", "of"].map(|key| habit[key].clone());
    assert_eq!(json!(fields), json!(["f5f6e6f4", "g7", 2, 2]));
    assert!(habit["loss"].as_f64().unwrap() > 6.0 && habit["refutation"][0].is_string());
    assert_eq!(objects(&scout(&["--json", "--summary"]).1)[0]["games"]["black"], 2);

    let text = scout(&[]).1;
    assert!(text.contains("1. As Black, after f5 f6 e6 f4") && text.contains("Openings as Black"));
    assert!(scout(&["--to", "pgn"]).1.contains("1. f5 f6 2. e6 f4 3. g7?"));
    let (code, out, err) = scout(&["--as", "white"]);
    assert!(code == 1 && out.is_empty() && err.contains("no game matches"), "{err}");
}
