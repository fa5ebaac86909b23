//! Othello Quest's JSON.

use outflank_engine::Move;
use outflank_records::{Ending, Reader};

use crate::{BEFORE_PASS, game, games, moves, outline, result, spelt};

const GAME: &str = r#"{"gtype":"reversi","created":"2024-12-22T04:30:13.563Z","tcb":300000,
"players":[{"id":"a","name":"Ada \"}\" é","oldR":1500.4},{"id":"bob1"}],
"position":{"moves":[{"m":"f5","t":1500},{"t":20,"m":"d6"},{"t":9}]}}"#;

#[test]
fn players_times_and_a_resignation_are_read() {
    let record = game(GAME);
    assert_eq!([&record.black.name, &record.white.name], ["Ada \"}\" é", "bob1"]);
    assert_eq!((moves(&record), record.tag("RB")), ("f5d6".into(), Some("1500")));
    assert_eq!(record.notes[0].time.unwrap().as_millis(), 1500);
    assert_eq!(record.black.time_control.unwrap().main().as_secs(), 300);
    assert_eq!(result(&record), Some((-64.0, Ending::Resigned)));
    let on_time = game(&GAME.replace(r#""t":9"#, r#""s":"WIN:TIMEUP""#));
    assert_eq!(result(&on_time), Some((64.0, Ending::Timeout)));
}

#[test]
fn the_result_may_be_the_final_status_or_stand_beside_the_last_move() {
    let beside = game(r#"{"position":{"moves":[{"m":"f5"},{"m":"d6","s":"LOSE:TIMEUP"}]}}"#);
    assert_eq!((moves(&beside), result(&beside)), ("f5d6".into(), Some((64.0, Ending::Timeout))));
    let last = game(r#"{"finalStatus":"LOSE:RESIGN","position":{"moves":[{"m":"f5"}]}}"#);
    assert_eq!(result(&last), Some((64.0, Ending::Resigned)));
}

#[test]
fn a_dash_is_a_pass() {
    let entries = spelt(BEFORE_PASS, |_, square| format!(r#"{{"m":"{square}"}},"#));
    let record = game(&format!(r#"[{entries}{{"m":"-"}}]"#));
    assert_eq!(record.game.moves().last(), Some(&Move::Pass));
}

#[test]
fn games_are_found_however_they_are_gathered() {
    let line = GAME.replace('\n', "");
    let indented = GAME.replace("{\"", "{\n  \"");
    for text in [
        format!("{line}\n{line}"),
        format!("[{line},{line}]"),
        format!("[\n  {indented},\n  {indented}\n]\n"),
        format!(r#"{{"games":[{{"detail":{line}}},{line}]}}"#),
    ] {
        assert_eq!(games(Reader::from_text(&text)), [game(GAME), game(GAME)], "{text}");
    }
}

#[test]
fn faults_are_placed_and_other_json_is_no_game() {
    let text = r#"{"moves":[{"m":"f5"},{"m":"a1"}]}
{"moves":[{"mood":"f5"}]}
{"gtype":"go9","position":{"moves":[{"m":"B[ee]"}]}}
{"position":
  {"moves" [{"m":"f5"}]}}
{"moves":[{"m":"f5"}]}"#;
    assert_eq!(
        outline(Reader::from_text(text)),
        [
            "line 1: move 2: a1 flips no disc for White (legal: f4 d6 f6)",
            "line 2: this JSON has no game or board in it",
            "line 3: skipped: the game is \"go9\", not Othello",
            "line 5: bad JSON: expected `:`",
            "line 6",
        ]
    );
}
