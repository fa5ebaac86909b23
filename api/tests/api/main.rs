//! The commands through their JSON, as an app or a binding sends them. Only one thread is used.

mod analysis;
mod games;
mod study;

use outflank_api::Session;
use outflank_api::player::{Book, Engine, Options, Player, Settings, Stop};
use serde_json::{Value, json};

/// Black has b3 +2, a3 0, c1 -2, b1 -4 and b2 -6.
const ENDING: &str = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X";

struct Client {
    session: Session,
    events: Vec<Value>,
}

impl Client {
    fn new() -> Self {
        let engine = Engine::new(Options::new().threads(1).hash_mb(4)).unwrap();
        let player = Player::new(engine, Settings::new(), Some(Book::built_in()));
        Self { session: Session::new(player), events: Vec::new() }
    }

    /// Runs a command, and stops it once it has sent `most_events`.
    fn attempt(
        &mut self,
        name: &str,
        mut fields: Value,
        most_events: usize,
    ) -> Result<Value, String> {
        fields["command"] = name.into();
        let stop = Stop::new();
        self.events.clear();
        let reply = self.session.run_json(&fields.to_string(), &stop, &mut |event| {
            self.events.push(serde_json::from_str(event).unwrap());
            if self.events.len() >= most_events {
                stop.raise();
            }
        });
        reply.map(|json| serde_json::from_str(&json).unwrap()).map_err(|why| why.to_string())
    }

    #[track_caller]
    fn run(&mut self, name: &str, fields: Value) -> Value {
        self.attempt(name, fields, usize::MAX).unwrap()
    }

    #[track_caller]
    fn refusal(&mut self, name: &str, fields: Value) -> String {
        self.attempt(name, fields, usize::MAX).unwrap_err()
    }

    /// The first game in `text`.
    fn read(&mut self, text: &str) -> Value {
        self.run("read_games", json!({"source": {"text": text}}))["games"][0].take()
    }

    /// The view of a game after one edit after another.
    fn edit(&mut self, game: &Value, edits: Value) -> Value {
        edits.as_array().unwrap().iter().fold(json!({"game": game}), |view, edit| {
            self.run("edit_game", json!({"game": view["game"], "edit": edit}))
        })
    }

    fn write(&mut self, game: &Value, format: &str) -> String {
        let written = self.run("write_games", json!({"games": [game], "format": format}));
        written["text"].as_str().unwrap().to_string()
    }
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|object| object[key].clone()).collect()
}

#[test]
fn the_typescript_types_are_those_of_this_build() {
    let stored = include_str!("../../types.d.ts").replace("\r\n", "\n");
    assert!(stored == outflank_api::typescript(), "run: cargo run -p outflank-api --example types");
}

#[test]
fn a_bad_command_is_refused_with_the_place_and_the_reason() {
    let mut client = Client::new();
    for (name, fields, complaint) in [
        ("analyse", json!({}), "there is no command \"analyse\""),
        ("analyze", json!({}), "missing field `position`"),
        ("analyze", json!({"position": {}, "dept": 3}), "unknown field `dept`"),
        ("analyze", json!({"position": {}, "depth": "3"}), "depth: invalid type"),
        ("analyze", json!({"position": {}, "depth": 0}), "depth: expected a whole number from 1"),
        ("analyze", json!({"position": {}, "seconds": 1e300}), "seconds: expected seconds"),
        ("describe", json!({"position": {"moves": ["f5", "z9"]}}), "position.moves[1]: "),
        ("describe", json!({"position": {"moves": ["f5", "a1"]}}), "moves[1]: a1 flips no disc"),
        ("describe", json!({"position": {"start": "XO"}}), "position.start: "),
        ("look_up", json!({"position": {"start": "reversi"}}), "only for Othello"),
        ("read_games", json!({"source": {}}), "either text or bytes"),
        ("read_games", json!({"source": {"bytes": "*"}}), "source.bytes: "),
        ("new_game", json!({"handicap": 5}), "handicap: "),
        ("get_game", json!({"index": 0}), "no game 0"),
        ("answer", json!({}), "there is no question"),
    ] {
        let refusal = client.refusal(name, fields);
        assert!(refusal.contains(complaint), "{refusal}");
    }
    assert!(client.session.run_json("[1", &Stop::new(), &mut |_| {}).is_err());
}

#[test]
fn no_value_in_any_field_causes_a_panic() {
    /// The JSON pointers of `value` and of everything in it.
    fn pointers(value: &Value, path: String) -> Vec<String> {
        let inside: Vec<(String, &Value)> = match value {
            Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
            Value::Array(items) => (0..).zip(items).map(|(at, it)| (at.to_string(), it)).collect(),
            _ => Vec::new(),
        };
        let inside = inside.into_iter().flat_map(|(key, it)| pointers(it, format!("{path}/{key}")));
        inside.chain([path.clone()]).collect()
    }
    let game: Value = serde_json::from_str(include_str!("../data/game-1.json")).unwrap();
    let (position, source) =
        (json!({"start": "othello", "moves": ["f5"]}), json!({"text": "f5d6", "start": "othello"}));
    let (full, empty) = (format!("{} X", "X".repeat(64)), format!("{} O", "-".repeat(64)));
    let awkward = json!([
        null,
        0,
        1,
        -1,
        1e308,
        u64::MAX,
        3e8,
        "",
        "pass",
        "j10",
        "]\"\n",
        "annexation",
        full,
        empty,
        []
    ]);
    let clock = json!({"seconds": 1, "increment": 1, "period": [1, 1]});
    let mut commands = vec![
        json!({"command": "analyze", "position": position, "nodes": 9, "seconds": 1, "top": 2, "level": 2, "explain": true}),
        json!({"command": "read_games", "source": source, "skip": 0, "count": 1}),
        json!({"command": "new_game", "start": "othello", "clock": clock}),
        json!({"command": "engine_move", "game": game, "level": 1, "seconds": 1, "openings": [{"moves": "f5", "side": "black", "weight": 1}]}),
        json!({"command": "review", "games": [game], "player": "Ada", "depth": 1, "skip": 0, "puzzles": ""}),
        json!({"command": "find_games", "position": position, "filter": {"player": "a", "against": "b", "years": "2000"}, "skip": 0}),
        json!({"command": "scout", "filter": {"player": "a"}, "depth": 1, "reviews": 1}),
        json!({"command": "check_repertoire", "games": [game], "side": "black", "depth": 1}),
        json!({"command": "count_due", "material": {"puzzles": source}, "progress": ""}),
        json!({"command": "start_drill", "side": "white", "games": [game], "book": position}),
        json!({"command": "answer", "move": "d6"}),
    ];
    for name in ["describe", "look_up", "solve", "evaluate", "explain"] {
        commands.push(json!({"command": name, "position": position}));
    }
    for name in ["add_games", "start_quiz"] {
        commands.insert(0, json!({"command": name, "source": source}));
    }
    for format in ["transcript", "ggf", "sgf", "pgn", "obf"] {
        commands.push(json!({"command": "write_games", "games": [game], "format": format}));
    }
    for edit in [
        json!({"play": {"move": "f6", "seconds": 1}}),
        json!({"delete": 3}),
        json!({"turn": "90"}),
        json!({"clock": clock}),
    ] {
        commands.push(json!({"command": "edit_game", "game": game, "edit": edit}));
    }

    let (mut session, mut answered) = (Client::new().session, 0);
    for command in &commands {
        for pointer in pointers(command, String::new()) {
            for value in awkward.as_array().unwrap() {
                let (mut command, stop) = (command.clone(), Stop::new());
                command.pointer_mut(&pointer).unwrap().clone_from(value);
                let reply = session.run_json(&command.to_string(), &stop, &mut |_| stop.raise());
                answered += usize::from(reply.is_ok());
            }
        }
    }
    assert!(answered > 1000, "{answered}");
}
