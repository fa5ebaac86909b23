//! What real clients sent, replayed from `$OUTFLANK_TEST_DATA/client-logs`.

use std::path::Path;

use outflank_engine::{Color, Game, Move, Position};
use outflank_records::ggf;

use crate::client::Client;
use crate::{gtp, nboard};

fn log(name: &str) -> String {
    let data = std::env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA is not set");
    std::fs::read_to_string(Path::new(&data).join("client-logs").join(name)).unwrap()
}

/// Checks that NBoard can read `line`, and that it fits the `game` of the last pong.
fn check_nboard_line(line: &str, game: &Game) {
    let is_number = |text: &str| text.parse::<f64>().is_ok() && !text.contains('e');
    let sound = match line.split(' ').collect::<Vec<_>>()[..] {
        ["===", _] => {
            let turn = nboard::answer(line).0;
            game.position().play(turn).is_ok() || game.position().board().is_over()
        }
        ["search", pv, eval, "0", depth] => {
            let mut turns = pv.split('-').map(|turn| ggf::parse_move(turn).unwrap().0);
            turns.try_fold(game.position(), Position::play).is_ok()
                && is_number(eval)
                && is_number(depth.trim_end_matches(['%', 'W']))
        }
        ["nodestats" | "analysis", count, amount] => is_number(count) && is_number(amount),
        ["pong", _] | ["learned"] | ["set", "myname", _] => true,
        ["status"] | ["status", "Thinking:", ..] => true,
        _ => false,
    };
    assert!(sound, "{line} in {}", game.position());
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn nboard_sessions_replay_cleanly() {
    for name in ["nboard.txt", "nboard-pass.txt"] {
        let mut client = Client::start(&[]);
        let (mut game, mut acknowledged) = (Game::new(), Game::new());
        for line in log(name).lines() {
            client.send(line);
            let awaited = match line.split_once(' ').unwrap_or((line, "")) {
                ("set", setting) if setting.starts_with("game ") => {
                    game = ggf::parse(&setting[5..]).unwrap().game;
                    continue;
                }
                ("move", turn) => {
                    game.play(ggf::parse_move(turn).unwrap().0).unwrap();
                    continue;
                }
                ("ping", number) => format!("pong {number}"),
                ("go", _) => "===".into(),
                ("hint", _) => "nodestats".into(),
                ("learn", _) => "learned".into(),
                ("analyze", _) => "analysis 0 ".into(),
                _ => continue,
            };
            client.until(&awaited).iter().for_each(|line| check_nboard_line(line, &acknowledged));
            acknowledged = game.clone();
        }
        client.finish().iter().for_each(|line| check_nboard_line(line, &acknowledged));
    }
}

/// The position in which `color` is asked to move.
fn turn_of(color: &str, position: Position) -> Position {
    let color = if color.starts_with(['b', 'B']) { Color::Black } else { Color::White };
    if color == position.side_to_move() { position } else { position.after_forced_pass() }
}

/// Replays a log and returns how many `play`s were illegal. The logs were made with a stub that
/// takes the first legal square, so the engine's moves are checked and then replaced by that.
fn replay_gtp(log: &str) -> usize {
    let mut client = Client::start(&["--level", "2"]);
    let (mut position, mut refusals) = (Position::START, 0);
    let advance = |position: Position, turn| match turn {
        Move::Pass if position.board().is_over() => Ok(position),
        _ => position.play(turn),
    };
    for line in log.lines().take_while(|&line| line != "quit") {
        let reply = client.ask(line);
        let mut expected = '=';
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["clear_board"] => position = Position::START,
            ["play", color, turn] => match advance(turn_of(color, position), turn.parse().unwrap())
            {
                Ok(next) => position = next,
                Err(_) => (expected, refusals) = ('?', refusals + 1),
            },
            ["genmove", color] => {
                let asked = turn_of(color, position);
                advance(asked, gtp::chosen(&reply)).unwrap();
                let first =
                    asked.board().moves().into_iter().next().map_or(Move::Pass, Move::Place);
                assert_eq!(client.ask("undo"), "=");
                assert_eq!(client.ask(&format!("play {color} {first}")), "=");
                position = advance(asked, first).unwrap();
            }
            _ => {}
        }
        assert!(reply.starts_with(expected), "{line}: {reply}");
        assert_eq!(gtp::position(&mut client), position, "after {line}");
    }
    refusals
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn gtp_sessions_replay_cleanly() {
    for name in ["quarry-passes.txt", "match-runner.txt", "gogui-twogtp.txt", "gogui.txt"] {
        assert_eq!(replay_gtp(&log(name)), 0, "{name}");
    }
    // GoGui sends this process some moves twice, and a repeat must be refused.
    assert_eq!(replay_gtp(&log("gogui-rules.txt")), 3);
    // This game was gtp-rhino's, whose moves are not in the log: it can be followed to the first.
    let quarry = log("quarry.txt");
    assert_eq!(replay_gtp(&quarry[..quarry.find("play").unwrap()]), 0);
}
