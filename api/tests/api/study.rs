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
    assert_eq!(column(&found["games"], "next"), json!(["d6", "d6"]));

    let found = client.run("find_games", json!({"position": {}, "player": "ada", "side": "white"}));
    assert_eq!(column(&found["games"], "index"), json!([3]));
    assert_eq!(
        client.run("get_game", json!({"index": 3}))["position"]["moves"],
        json!(["f5", "f6"])
    );
    assert!(
        client.refusal("find_games", json!({"position": {}, "player": "Adda"})).contains("Ada?")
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
