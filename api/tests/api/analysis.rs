//! Analysing, solving, explaining and the book.

use serde_json::json;

use crate::{Client, ENDING, column};

#[test]
fn a_solve_scores_every_move_and_explain_compares_one_with_the_best() {
    let (mut client, position) = (Client::new(), json!({"start": ENDING}));
    let solved = client.run("solve", json!({"position": position, "top": 100}));
    assert_eq!(column(&solved["moves"], "score"), json!([2, 0, -2, -4, -6]));
    assert_eq!([&solved["kind"], &solved["moves"][4]["pv"][0]], ["exact", "b2"]);

    let explained = client.run("explain", json!({"position": position, "move": "b2"}));
    let facts = &explained["asked"]["explain"];
    assert_eq!([&explained["best"]["move"], &facts["beside_corner"]], ["b3", "a1"]);
    assert_eq!(facts["text"].as_array().unwrap().len(), facts["squares"].as_array().unwrap().len());
}

#[test]
fn an_endless_search_reports_each_depth_and_is_stopped_by_its_observer() {
    let mut client = Client::new();
    let found =
        client.attempt("solve", json!({"position": {"moves": ["f5"]}, "top": 100}), 3).unwrap();
    assert_eq!((&found["kind"], found["moves"].as_array().unwrap().len()), (&json!("midgame"), 3));
    assert!(
        client.events.iter().all(|event| event["event"] == "analysis" && event["depth"].is_u64())
    );
}

#[test]
fn the_book_answers_unless_it_is_turned_off() {
    let (mut client, position) = (Client::new(), json!({"moves": ["f5", "d6"]}));
    let entry = client.run("look_up", json!({"position": position}));
    let usual = client.run("analyze", json!({"position": position, "depth": 2}));
    assert_eq!((&usual["kind"], &usual["score"]), (&json!("book"), &entry["moves"][0]["score"]));
    let searched = client.run("analyze", json!({"position": position, "depth": 2, "book": false}));
    assert_eq!((&searched["kind"], &searched["depth"]), (&json!("midgame"), &json!(2)));
    let names = column(&client.run("list_openings", json!({})), "names");
    assert!(names.as_array().unwrap().iter().any(|names| names[0] == entry["opening"]));
}

#[test]
fn a_weak_level_varies_its_move_and_the_evaluation_searches_nothing() {
    let (mut client, position) = (Client::new(), json!({"moves": ["f5", "f6", "e6", "f4"]}));
    let mut choose =
        || client.run("analyze", json!({"position": position, "level": 1}))["move"].take();
    let first = choose();
    assert!((0..20).any(|_| choose() != first));

    let corner = json!({"moves": ["f5", "f6", "e6", "f4", "g7"]});
    let value = client.run("evaluate", json!({"position": corner}));
    assert!(value["move"].is_null() && value["nodes"] == 0 && value["score"].as_f64() > Some(4.0));
}

#[test]
fn a_selective_score_has_its_chance_and_no_other_has_one() {
    let moves = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7";
    let moves: Vec<&str> = (0..moves.len()).step_by(2).map(|at| &moves[at..at + 2]).collect();
    let mut client = Client::new();
    let solved = client.run("solve", json!({"position": {"moves": moves}, "top": 2}));
    let lines = client.events.iter().flat_map(|it| it["moves"].as_array()).flatten();
    let results: Vec<_> = client.events.iter().chain(lines).chain([&solved]).collect();
    assert!(results.iter().any(|result| result["kind"] == "selective"));
    for result in results {
        let chance = result["chance"].as_f64().filter(|chance| (0.0..=1.0).contains(chance));
        assert_eq!(chance.is_some(), result["kind"] == "selective", "{result}");
    }
}
