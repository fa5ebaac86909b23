//! Cassio's engine protocol.

use outflank_engine::{Color, Move, Position};
use outflank_records::board;

use crate::client::{Client, game, run};
use crate::{MOVER_MUST_PASS, WIPE_OUT};

/// Black wins by 32, with g7 only.
const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXXX";

/// A result line, checked for form.
#[derive(Debug)]
struct Answer {
    depth: u32,
    precision: u32,
    bounds: [f64; 2],
    pv: String,
    /// Where the line of play leads.
    end: Position,
    nodes: u64,
}

fn text(position: Position) -> String {
    position.to_string().replace(' ', "")
}

/// Cassio itself puts two blanks after the prefix.
fn send(client: &mut Client, command: &str) {
    client.send(&format!("ENGINE-PROTOCOL  {command}"));
}

fn search(client: &mut Client, kind: &str, position: &str, numbers: &str) -> Answer {
    send(client, &format!("{kind}-search {position} {numbers}"));
    let lines = client.until("ready.");
    let [line, _] = &lines[..] else { panic!("{lines:?}") };
    let fields: Vec<&str> = line.split(", ").collect();
    let [echo, turn, depth, precision, bounds, pv, nodes, time] = fields[..] else {
        panic!("{line}")
    };
    assert_eq!(echo, position);
    assert_eq!(turn, format!("move {}", &pv[..2]));
    assert!(time.strip_prefix("time ").unwrap().parse::<f64>().is_ok(), "{line}");

    let mut end = board::parse(position).unwrap();
    let letter = if end.side_to_move() == Color::Black { 'B' } else { 'W' };
    let bounds = <[&str; 2]>::from(bounds.split_once(" <= v <= ").unwrap());
    for start in (0..pv.len()).step_by(2).filter(|_| !board::parse(echo).unwrap().board().is_over())
    {
        let name = &pv[start..start + 2];
        assert_eq!(name == name.to_uppercase(), end.side_to_move() == Color::Black, "{line}");
        let turn = if name.eq_ignore_ascii_case("pa") { Move::Pass } else { name.parse().unwrap() };
        end = end.play(turn).expect(line);
    }
    Answer {
        depth: depth.strip_prefix("depth ").unwrap().parse().unwrap(),
        precision: precision.strip_prefix('@').unwrap().trim_end_matches('%').parse().unwrap(),
        bounds: bounds.map(|bound| bound.strip_prefix(letter).unwrap().parse().unwrap()),
        pv: pv.into(),
        end,
        nodes: nodes.strip_prefix("node ").unwrap().parse().unwrap(),
    }
}

#[test]
fn each_command_gets_its_reply_and_the_hash_commands_none() {
    let feed = format!("feed-hash {ENDING} -10.00 -10.00 15 100 ??");
    let commands =
        ["get-version", "init", "new-position", "empty-hash", &feed, "get-search-infos", "STOP"];
    let script = commands.map(|command| format!("ENGINE-PROTOCOL {command}\r\n")).concat();
    let version = format!("version: Outflank {}", env!("CARGO_PKG_VERSION"));
    let lines = run(&[], format!("{script}\nENGINE-PROTOCOL quit\n\n"));
    assert_eq!(lines, [&[version.as_str()][..], &["ready."; 6]].concat());
}

#[test]
fn a_solve_gives_the_score_inside_the_window_and_a_bound_outside_it() {
    let mut client = Client::start(&["cassio", "--level", "1"]);
    let mut solve = |window: &str| {
        send(&mut client, "empty-hash");
        search(&mut client, "endgame", ENDING, &format!("{window} 100"))
    };
    let full = solve("-64 64");
    assert_eq!((full.bounds, full.depth, full.precision), ([32.0; 2], 15, 100));
    assert!(full.pv.starts_with("G7") && full.end.board().is_over());
    assert_eq!(full.end.final_score(Color::Black), 32);
    assert_eq!(solve("-64 64").nodes, full.nodes, "the table was not emptied");
    assert!(solve("-1 1").nodes < full.nodes);

    for (window, bounds) in [
        ("31 33", [32.0, 32.0]),
        ("-100 100", [32.0, 32.0]),
        ("31 32", [32.0, 64.0]),
        ("32 33", [-64.0, 32.0]),
        ("-1 1", [2.0, 64.0]),
        ("41 50", [-64.0, 40.0]),
        ("64 65", [-64.0, 62.0]),
    ] {
        assert_eq!(solve(window).bounds, bounds, "{window}");
    }
}

#[test]
fn the_precision_is_at_least_the_one_asked_for() {
    let mut client = Client::start(&["cassio"]);
    for asked in [0, 72, 91, 99, 100] {
        let answer = search(&mut client, "endgame", ENDING, &format!("-64 64 {asked}"));
        assert!(answer.precision >= asked && (answer.precision == 100) == (asked == 100));
        assert_eq!(answer.depth, 15);
    }
}

#[test]
fn a_midgame_result_has_the_depth_asked_for_and_never_straddles_the_window() {
    let mut client = Client::start(&["cassio"]);
    let position = text(game("f5d6c3d3c4").position());
    let [score, same] = search(&mut client, "midgame", &position, "-64.0 64.0 6 90").bounds;
    assert_eq!(score, same);
    for offset in [-1000i32, -2, -1, 0, 1, 1000] {
        let hundredths = (score * 100.0).round() + f64::from(offset);
        let (alpha, beta) = (hundredths / 100.0, (hundredths + 1.0) / 100.0);
        let answer = search(&mut client, "midgame", &position, &format!("{alpha} {beta} 6 90"));
        let [lower, upper] = answer.bounds;
        assert!((upper <= alpha || lower >= beta) && answer.depth == 6, "{alpha}: {answer:?}");
        assert!(offset.abs() < 1000 || (lower >= beta) == (offset < 0), "{alpha}: {answer:?}");
    }
    assert_eq!(search(&mut client, "midgame", ENDING, "-64 64 12 90").depth, 12);
}

#[test]
fn equal_bounds_ask_on_which_side_the_score_lies() {
    let mut client = Client::start(&["cassio"]);
    assert_eq!(search(&mut client, "midgame", &text(game("f5d6").position()), "0 0 4 73").depth, 4);
    let [score, _] = search(&mut client, "endgame", ENDING, "-64 64 100").bounds;
    for edge in [score - 2.0, score, score + 2.0] {
        let answer = search(&mut client, "endgame", ENDING, &format!("{edge} {edge} 100"));
        let [lower, upper] = answer.bounds;
        assert_eq!((lower > edge, upper < edge), (score > edge, score < edge), "{answer:?}");
        assert!((lower..=upper).contains(&score), "{answer:?}");
    }
}

#[test]
fn a_side_with_no_move_passes() {
    let mut client = Client::start(&["cassio"]);
    let blocked = text(game(MOVER_MUST_PASS).position());
    let answer = search(&mut client, "endgame", &blocked, "-61 -59 100");
    assert_eq!((answer.bounds, &answer.pv[..2]), ([-60.0; 2], "pa"));
    let answer = search(&mut client, "endgame", &text(game(WIPE_OUT).position()), "-64 64 100");
    assert_eq!((answer.bounds, answer.pv.as_str()), ([-64.0; 2], "pa"));
}

#[test]
fn a_running_search_answers_pings_and_stops_without_a_result() {
    let mut client = Client::start(&[]);
    let endless = format!("endgame-search {} -64 64 100", text(Position::START));
    send(&mut client, &endless);
    client.send("");
    assert_eq!(client.until(""), ["ok."]);
    while {
        send(&mut client, "get-search-infos");
        client.expect("node ") == "node 0, time 0.000"
    } {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    send(&mut client, &format!("stop\nENGINE-PROTOCOL endgame-search {ENDING} 31 33 100"));
    assert_eq!(client.until("ready."), ["ready."]);
    assert!(client.until("ready.")[0].contains("B+32.00 <= v <= B+32.00"));

    send(&mut client, &endless);
    send(&mut client, "quit");
    assert_eq!(client.await_exit(), [""; 0]);
}

#[test]
fn a_bad_line_gets_the_reason_and_ready() {
    let mut client = Client::start(&["cassio"]);
    let usage = "expected POSITION ALPHA BETA PRECISION";
    for (command, reason) in [
        ("fly".into(), "unknown command \"fly\""),
        ("endgame-search".into(), usage),
        (format!("endgame-search {} -64 64 100", &ENDING[..64]), usage),
        (format!("endgame-search {ENDING} -64 64 20 100"), usage),
        (format!("endgame-search ?{} -64 64 100", &ENDING[1..]), "position: "),
        (format!("endgame-search {ENDING} 6 5 100"), "alpha 6 is above beta 5"),
        (format!("endgame-search {ENDING} 0 nan 100"), "beta \"nan\" is not a number"),
        (format!("endgame-search {ENDING} 0 1 101"), "precision \"101\" is not a whole number"),
        (format!("midgame-search {ENDING} 0 1 -2 90"), "depth \"-2\" is not a whole number"),
        (format!("quit {}", "x".repeat(1 << 20)), "the line is longer than the limit"),
    ] {
        send(&mut client, &command);
        let lines = client.until("ready.");
        assert!(lines.len() == 2 && lines[0].starts_with(&format!("ERROR: {reason}")), "{lines:?}");
    }
    client.send("init");
    assert_eq!(client.until("ready.")[0], "ERROR: \"init\" does not start with ENGINE-PROTOCOL");
}
