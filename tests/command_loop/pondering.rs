//! Thinking on the opponent's time. It prints nothing, so the log shows when it happens.

use std::time::{Duration, Instant};
use std::{fs, thread};

use outflank_engine::Game;
use outflank_records::{Record, board, ggf};
use tempfile::NamedTempFile;

use crate::client::{Client, PATIENCE};

/// Black to move, with 15 empty squares.
const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

fn logging(arguments: &[&str]) -> (Client, NamedTempFile) {
    let log = NamedTempFile::new().unwrap();
    (Client::start(&[arguments, &["--log", log.path().to_str().unwrap()]].concat()), log)
}

/// Waits until `log` has `note` somewhere after its last `marker`.
fn await_note(log: &NamedTempFile, marker: &str, note: &str) {
    let began = Instant::now();
    let has_note = |text: String| text.rsplit_once(marker).is_some_and(|it| it.1.contains(note));
    while !has_note(fs::read_to_string(log).unwrap()) {
        assert!(began.elapsed() < PATIENCE, "no {note:?} after {marker:?}");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn pondering_leaves_less_to_search() {
    let game = ggf::write(&Record::new(Game::from_position(board::parse(ENDING).unwrap())));
    let [plain, pondered] = [&["nboard"][..], &["nboard", "--ponder"]].map(|arguments| {
        let (mut client, log) = logging(arguments);
        client.send(&format!("set game {game}\nset depth 1\ngo"));
        let chosen = client.expect("===");
        client.send(&format!("move {}\nset depth 60\nping 1", &chosen[4..]));
        assert_eq!(client.until("pong"), ["pong 1"]);
        if arguments.contains(&"--ponder") {
            // On a busy machine, all this can come before the pong.
            await_note(&log, "> set depth 60", "# pondering\n");
            await_note(&log, "# pondering\n", "# pondering has no more to do");
        }
        client.send("go");
        let lines = client.until("===");
        lines[lines.len() - 2].split(' ').nth(1).unwrap().parse::<u64>().unwrap()
    });
    assert!(pondered < plain / 2, "{pondered} and {plain} nodes");
}

#[test]
fn endless_pondering_is_silent_gives_way_and_goes_on() {
    let (mut client, log) = logging(&["nboard", "--ponder"]);
    client.send("set game (;GM[Othello]TB[0.1]TW[1000:00:00];)\ngo");
    let chosen = client.expect("===");
    await_note(&log, "< ===", "# pondering");
    client.send(&format!("move {}\nping 1", &chosen[4..]));
    assert_eq!(client.until("pong"), ["pong 1"]);
    await_note(&log, "< pong 1", "# pondering");
    assert_eq!(client.finish(), [""; 0]);
}

#[test]
fn a_gtp_engine_ponders_after_every_move_of_a_whole_game() {
    let (mut client, log) = logging(&["gtp", "--ponder", "--clock", "0.2"]);
    let mut game = Game::new();
    while !game.position().board().is_over() {
        let reply = client.ask(&format!("genmove {}", game.position().side_to_move()));
        game.play(reply[2..].parse().unwrap()).unwrap();
        if reply != "= pass" {
            await_note(&log, "> genmove", "# pondering");
        }
    }
    assert_eq!(client.finish(), [""; 0]);
}
