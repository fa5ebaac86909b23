//! The rules, and playing, editing, reading and writing games.

use serde_json::{Value, json};

use crate::{Client, column};

#[test]
fn the_legal_moves_add_up_to_the_published_perft() {
    fn leaves(client: &mut Client, moves: &[Value], plies: u32) -> usize {
        let board = client.run("describe", json!({"position": {"moves": moves}}));
        let next = column(&board["moves"], "move");
        let after = |turn: &Value| match plies {
            1 => 1,
            _ => leaves(client, &[moves, std::slice::from_ref(turn)].concat(), plies - 1),
        };
        next.as_array().unwrap().iter().map(after).sum()
    }
    assert_eq!(leaves(&mut Client::new(), &[], 5), 1396);
}

#[test]
fn a_board_has_its_flips_a_forced_pass_and_the_result() {
    let mut client = Client::new();
    let mut describe = |start: &str| client.run("describe", json!({"position": {"start": start}}));
    assert_eq!(describe("othello")["moves"][2], json!({"move": "f5", "flips": ["e5"]}));
    let blanks = "-".repeat(62);
    assert_eq!(describe(&format!("XO{blanks} O"))["moves"], json!([{"move": "pass", "flips": []}]));
    assert_eq!(describe(&format!("OO{blanks} X"))["result"], -64);
    let cross = describe("annexation");
    assert_eq!([&cross["size"], &cross["discs_left"]["white"]], [10, 32]);
}

#[test]
fn outflank_plays_a_whole_game_on_the_clock_under_any_rules() {
    let mut client = Client::new();
    for start in ["othello", "reversi"] {
        let clock = json!({"seconds": 600, "increment": 1});
        let mut view = client.run("new_game", json!({"start": start, "clock": clock}));
        while view["is_over"] == false {
            view =
                client.run("engine_move", json!({"game": view["game"], "level": 1}))["view"].take();
        }
        assert!(view["board"]["result"].is_number() && view["game"]["white"]["name"] == "Outflank");
        assert!(view["clocks"]["black"].as_f64().unwrap() > 600.0, "{}", view["clocks"]);
        assert!(client.refusal("engine_move", json!({"game": view["game"]})).contains("is over"));
    }
}

#[test]
fn a_new_game_can_be_mirrored_handicapped_or_xot_and_stays_untimed() {
    let mut client = Client::new();
    let view = client.run("new_game", json!({"mirrored": true, "handicap": 2}));
    assert_eq!(view["board"]["discs"], json!({"black": 4, "white": 2}));
    assert_eq!(column(&view["board"]["moves"], "move"), json!(["e3", "f4", "c5", "d6"]));
    let game = client.run("new_game", json!({"xot": true}))["game"].take();
    let view = client.run("engine_move", json!({"game": game, "level": 1}))["view"].take();
    assert_eq!(view["position"]["moves"].as_array().unwrap().len(), 9);
    assert_eq!(view["clocks"], json!({"black": null, "white": null}));
}

#[test]
fn variations_are_made_walked_promoted_and_deleted() {
    let mut client = Client::new();
    let game = client.read("f5d6c3");
    let edits = json!([{"undo": "white"}, {"play": {"move": "f6"}}, {"comment": "Rare"}, {"mark": "dubious"}]);
    let view = client.edit(&game, edits);
    let (game, opening) = (&view["game"], &view["opening"]);
    assert_eq!(column(&game["nodes"], "parent"), json!([null, 0, 1, 2, 1]));
    assert_eq!((&game["current"], opening), (&json!(4), &json!("Diagonal")));
    assert!(client.write(game, "pgn").contains("1. f5 d6 (1... f6?! { Rare }) 2. c3"));

    // Going back along a variation does not leave it.
    let view = client.edit(game, json!([{"go_to": 0}, {"redo": null}, {"redo": null}]));
    assert_eq!(view["position"]["moves"], json!(["f5", "f6"]));
    let view = client.edit(game, json!(["promote", {"delete": 3}, {"resign": "white"}]));
    assert_eq!(column(&view["game"]["nodes"], "move"), json!([null, "f5", "f6"]));
    assert_eq!((&view["is_over"], &view["game"]["result"]["margin"]), (&json!(true), &json!(64.0)));

    let refusal =
        client.refusal("edit_game", json!({"game": game, "edit": {"play": {"move": "a1"}}}));
    assert!(refusal.contains("You can play"), "{refusal}");
}

#[test]
fn a_game_is_the_same_after_each_format_that_holds_it() {
    let mut client = Client::new();
    let game = client.read("[Black \"Åsa\"]\n[Event \"Cup\"]\n\n1. f5 { Usual } d6 (1... f4?) *");
    for format in ["pgn", "sgf"] {
        let text = client.write(&game, format);
        assert_eq!(client.read(&text), game, "{text}");
    }
    let written = client.run("write_games", json!({"games": [game, game], "format": "transcript"}));
    assert!(written["notes"][0].as_str().unwrap().starts_with("with this line alone"));
    let read = client.run("read_games", json!({"source": {"text": written["text"]}, "count": 1}));
    assert_eq!(read["has_more"], true);
}

#[test]
fn bytes_are_read_with_their_encoding_and_a_bad_game_costs_no_other() {
    // "Black: Łukasz\nf5d6\n\nf5a1\n" in Latin-2.
    let source = json!({"bytes": "QmxhY2s6IKN1a2FzegpmNWQ2CgpmNWExCg==", "encoding": "latin2"});
    let read = Client::new().run("read_games", json!({"source": source}));
    assert_eq!(column(&read["games"], "black")[0]["name"], "Łukasz");
    assert!(read["messages"]["errors"][0].as_str().unwrap().contains("line 4"), "{read}");
}

#[test]
fn a_stored_game_of_version_1_opens_and_a_damaged_one_is_refused() {
    let mut client = Client::new();
    let game: Value = serde_json::from_str(include_str!("../data/game-1.json")).unwrap();
    let view = client.run("edit_game", json!({"game": game}));
    assert_eq!((&view["game"], &view["clocks"]["black"]), (&game, &json!(58.5)));

    for (path, value, complaint) in [
        ("/version", json!(2), "later Outflank"),
        ("/current", json!(9), "nodes[9]: the game has no such node"),
        ("/nodes/2/parent", json!(2), "nodes[2]: it needs a move, and an earlier node"),
        ("/nodes/2/move", json!("a1"), "nodes[2]: a1 flips no disc"),
        ("/nodes/3/move", json!("d6"), "nodes[3]: its parent has that move already"),
    ] {
        let mut game = game.clone();
        *game.pointer_mut(path).unwrap() = value;
        let refusal = client.refusal("edit_game", json!({"game": game}));
        assert!(refusal.contains(complaint), "{refusal}");
    }
}
