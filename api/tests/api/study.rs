//! Reviews, the base of games, and practice.

use serde_json::json;

use crate::{Client, ENDING, column};

#[test]
fn a_review_reports_each_move_and_its_puzzles_make_a_quiz() {
    let mut client = Client::new();
    let game = client.read(&format!("{ENDING};b2"));
    let reviews = client.run("review", json!({"games": [game], "puzzles": ""}));
    let report = &reviews["games"][0];
    assert_eq!(
        report["verdict"],
        "Decided at move 1. Black's b2 (-6) loses 8 discs: b3 (+2) is best."
    );
    assert_eq!(column(&json!(client.events), "review"), report["review"]["moves"]);
    assert_eq!(report["annotated"]["nodes"][1]["mark"], "mistake");
    assert_eq!(reviews["players"][0]["losses"]["total"]["discs"], 8);
    let again = client.run("review", json!({"games": [game], "puzzles": reviews["puzzles"]}));
    assert_eq!(again["puzzles"], reviews["puzzles"]);

    let step = client.run("start_quiz", json!({"source": {"text": reviews["puzzles"]}}));
    assert_eq!(step["question"]["board"]["board"], ENDING);
    assert!(client.refusal("answer", json!({"move": "h8"})).contains("h8 is occupied"));
    let step = client.run("answer", json!({"move": "a3"}));
    assert_eq!(
        (&step["remarks"][0]["is_right"], &step["remarks"][0]["move"]),
        (&json!(false), &json!("b3"))
    );
    assert!(step["question"].is_null() && step["summary"] == "You found 0 of 1. Missed: 1.");
}

#[test]
fn a_stopped_review_gives_the_last_moves_and_counts_in_no_total() {
    let mut client = Client::new();
    let game = client.read("f5d6c3d3c4f4");
    let reviews = client.attempt("review", json!({"games": [game, game], "depth": 2}), 2).unwrap();
    let review = &reviews["games"][0]["review"];
    assert_eq!(
        (column(&review["moves"], "number"), &review["complete"]),
        (json!([5, 6]), &json!(false))
    );
    assert!(reviews["games"][1].is_null() && reviews["players"] == json!([]));
}

#[test]
fn a_base_tells_what_was_played_and_gives_the_game() {
    let mut client = Client::new();
    let text = "(;GM[Othello]PB[Ada]PW[Bo]RE[+8]B[f5]W[d6]B[c3];)\n\
                (;GM[Othello]PB[Bo]PW[Cy]RE[-2]B[c4]W[e3]B[f6];)\n\
                (;GM[Othello]PB[Cy]PW[Ada]RE[0]B[f5]W[f6];)\n";
    assert_eq!(client.run("add_games", json!({"source": {"text": text}}))["games"], 3);
    let found = client.run("find_games", json!({"position": {"moves": ["f5"]}, "count": 2}));
    let best = &found["next"]["moves"][0];
    assert_eq!(
        (&best["move"], [&best["games"], &best["wins"]]),
        (&json!("d6"), [&json!(2), &json!(1)])
    );
    assert_eq!(column(&found["games"], "next"), json!(["f6", "d6"]));

    let found = client
        .run("find_games", json!({"position": {}, "filter": {"player": "ada", "side": "white"}}));
    assert_eq!(column(&found["games"], "index"), json!([3]));
    assert_eq!(
        client.run("get_game", json!({"index": 3}))["position"]["moves"],
        json!(["f5", "f6"])
    );
    assert!(
        client
            .refusal("find_games", json!({"position": {}, "filter": {"player": "Adda"}}))
            .contains("Ada?")
    );
    let filter = json!({"player": "ada", "against": "BO"});
    let found = client.run("find_games", json!({"position": {}, "filter": filter, "scores": true}));
    assert_eq!(found["record"], "Ada against Bo, in 1 game: 1 won, 0 drawn, 0 lost.");
    assert!(found["next"]["moves"][0]["score"].is_number());
    let view = client.run("get_game", json!({"index": 2, "position": {"moves": ["f5"]}}));
    assert_eq!(column(&view["game"]["nodes"], "move"), json!([null, "f5", "d6", "c3"]));
    assert_eq!(view["game"]["current"], 1);
    assert_eq!(client.run("find_player", json!({"name": "Adda"}))["candidates"], json!(["Ada"]));
    assert_eq!(
        client.run("find_player", json!({"name": ""}))["candidates"],
        json!(["Ada", "Bo", "Cy"])
    );
    assert_eq!(client.run("clear_games", json!({}))["games"], 0);
}

#[test]
fn a_drill_asks_for_one_sides_moves_in_games_or_in_the_book() {
    let mut client = Client::new();
    let game = client.read("Tiger");
    let mut step = client.run("start_drill", json!({"side": "white", "games": [game]}));
    for turn in ["d6", "d3"] {
        assert_eq!(step["question"]["board"]["side"], "white");
        step = client.run("answer", json!({"move": turn}));
    }
    assert_eq!(step["summary"], "Lines known: 1 of 1. Mistakes: 0.");
    let step = client.run("start_drill", json!({"side": "black", "book": {}}));
    assert_eq!(step["question"]["position"]["moves"], json!([]));
}

#[test]
fn a_drill_hands_back_progress_that_rests_its_lines() {
    let mut client = Client::new();
    let games = json!([client.read("f5d6")]);
    client.run("start_drill", json!({"side": "white", "games": games}));
    let progress = client.run("answer", json!({"move": "d6"}))["progress"].take();
    let progress = client.run("merge_progress", json!({"copies": ["", progress]}));
    let material = json!({"lines": {"side": "white", "games": games}});
    let tally = client.run("count_due", json!({"material": material, "progress": progress}));
    assert_eq!(tally["text"], "Nothing is due. The next of 1 comes in 3 days.");
    for all in [false, true] {
        let fields = json!({"side": "white", "games": games, "progress": progress, "all": all});
        assert_eq!(client.run("start_drill", fields)["question"].is_object(), all);
    }
}

#[test]
fn a_scouted_player_can_be_drilled_against_and_played() {
    let mut client = Client::new();
    let text = "(;GM[Othello]PB[Ada]PW[Bo]B[f5]W[f6]B[e6]W[f4]B[g7];)\n".repeat(4);
    client.run("add_games", json!({"source": {"text": text}}));
    let filter = json!({"player": "ada"});
    let scouted = client.run("scout", json!({"filter": filter, "depth": 4}));
    assert_eq!(scouted["report"]["habits"][0]["move"], "g7");
    assert_eq!(client.events[0]["event"], "working");
    let example = &scouted["examples"][0];
    assert_eq!(example["view"]["position"]["moves"], json!(["f5", "f6", "e6", "f4"]));

    let fields = json!({"game": example["view"]["game"], "openings": scouted["openings"]});
    assert_eq!(client.run("engine_move", fields)["analysis"]["move"], "g7");
    let step = client.run("start_drill", json!({"side": "white", "games": scouted["repertoire"]}));
    assert_eq!(step["question"]["position"]["moves"], json!(["f5"]));
    assert_eq!(client.run("find_trends", json!({"filter": filter}))["mistakes"][0]["games"], 4);

    let games = json!([client.read("f5d6c3"), client.read("f5f4e3f2g3h4"), client.read("f5d6c7")]);
    let check =
        client.run("check_repertoire", json!({"games": games, "side": "black", "depth": 4}));
    assert_eq!(check["gaps"][0]["line"][0], "f6");
    assert!(column(&check["mistakes"], "text").to_string().contains("Black's c7"), "{check}");
}
