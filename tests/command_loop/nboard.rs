//! NBoard, versions 1 and 2.

use outflank_engine::{Board, Color, Game, Move, Random};
use outflank_records::{Record, ggf};

use crate::client::{Client, game, run};
use crate::{EARLY_PASS, ENDS_IN_A_PASS, MOVER_MUST_PASS, WIPE_OUT};

/// A game whose first move would take hours unless it is stopped.
const ENDLESS: &str = "set game (;GM[Othello]TI[1000:00:00];)";

fn set_game(game: &Game) -> String {
    format!("set game {}", ggf::write(&Record::new(game.clone())))
}

/// The move, score and seconds of a `===` line.
pub fn answer(line: &str) -> (Move, f64, f64) {
    let (turn, note) = ggf::parse_move(line.strip_prefix("=== ").unwrap()).unwrap();
    (turn, note.eval.unwrap(), note.time.unwrap().as_secs_f64())
}

fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

/// The first words of the pongs and moves, in order.
fn milestones(lines: &[String]) -> Vec<&str> {
    let words = lines.iter().filter_map(|line| line.split(' ').next());
    words.filter(|word| ["pong", "==="].contains(word)).collect()
}

/// The exact score, with no pruning and nothing of the engine's search.
fn minimax(board: Board) -> i32 {
    let turns = board.moves().into_iter().map(Move::Place).chain([Move::Pass]);
    let scores = turns.filter_map(|turn| board.play(turn)).map(|next| -minimax(next));
    scores.max().unwrap_or(board.final_score())
}

/// A random game that has a pass in it and stops with `empties` squares left.
fn random_game(empties: u32) -> Game {
    let mut random = Random::new(1);
    loop {
        let mut game = Game::new();
        while game.position().board().empties() > empties
            && let Some(square) =
                random.choose(game.position().after_forced_pass().board().moves().into_iter())
        {
            game.follow(square.into()).unwrap();
        }
        if game.moves().contains(&Move::Pass) && game.position().board().moves().len() > 2 {
            return game;
        }
    }
}

#[test]
fn after_a_game_that_ends_in_a_pass_white_moves() {
    let mut game = game(ENDS_IN_A_PASS);
    game.play(Move::Pass).unwrap();
    let command = set_game(&game);
    assert!(command.ends_with("B[PA];)"));
    let lines = run(&[], format!("nboard 2\n{command}\ngo\n"));
    let (turn, score, _) = answer(lines.last().unwrap());
    assert_eq!((game.position().side_to_move(), score), (Color::White, 64.0));
    game.play(turn).unwrap();
}

#[test]
fn a_mover_that_must_pass_says_so_and_the_other_side_goes_on() {
    let mut game = game(MOVER_MUST_PASS);
    let mut client = Client::start(&[]);
    client.send(&format!("nboard 2\n{}\ngo", set_game(&game)));
    assert!(client.expect("===").starts_with("=== PA/"));
    client.send("hint 1");
    while client.expect("search PA").split(' ').skip(2).ne(["-60.00", "0", "100%"]) {}
    client.send("move PA\ngo");
    let (turn, score, _) = answer(&client.expect("==="));
    assert_eq!(score, 60.0);
    game.play(Move::Pass).and_then(|()| game.play(turn)).unwrap();
}

#[test]
fn version_1_plays_a_whole_game_from_bare_moves() {
    let mut client = Client::start(&[]);
    client.send("nboard 1\nset depth 2");
    let mut game = Game::new();
    while !game.position().board().is_over() {
        client.send("go");
        let line = client.expect("===");
        game.play(answer(&line).0).unwrap();
        client.send(&format!("move {}", &line[4..6]));
    }
    client.send("move PA\ngo\nlearn");
    let rest = client.finish();
    let (turn, score, _) = answer(starting(&rest, "===")[0]);
    assert_eq!((turn, score), (Move::Pass, f64::from(game.position().board().final_score())));
    assert_eq!((starting(&rest, "status Error"), starting(&rest, "learned").len()), (vec![], 1));
}

#[test]
fn go_does_not_play_its_move() {
    let lines = run(&["nboard"], "set depth 2\ngo\ngo\ngo\n");
    let answers = starting(&lines, "===");
    assert_eq!(answers.len(), 3);
    assert!(answers.iter().all(|line| Board::START.play(answer(line).0).is_some()));
}

#[test]
fn hints_score_every_move_as_minimax_does() {
    let game = random_game(7);
    let board = game.position().board();
    let mut client = Client::start(&["nboard", "--level", "1"]);
    client.send(&format!("{}\nhint 64", set_game(&game)));
    let mut proved = Vec::new();
    while proved.len() < board.moves().len() {
        let line = client.expect("search");
        if let ["search", pv, score, "0", "100%"] = line.split(' ').collect::<Vec<_>>()[..] {
            let pv: Vec<Move> =
                pv.split('-').map(|turn| ggf::parse_move(turn).unwrap().0).collect();
            assert!(pv.iter().try_fold(board, |board, &turn| board.play(turn)).is_some(), "{line}");
            assert_eq!(
                score.parse(),
                Ok(f64::from(-minimax(board.play(pv[0]).unwrap()))),
                "{line}"
            );
            assert!(!proved.contains(&pv[0]));
            proved.push(pv[0]);
        }
    }
}

#[test]
fn hint_gives_as_many_moves_as_were_asked_for() {
    let mut client = Client::start(&["nboard"]);
    client.send("move F5\nmove D6\nset depth 3\nhint 2");
    assert_eq!(starting(&client.until("nodestats"), "search").len(), 2);
}

#[test]
fn analyze_scores_every_position_for_black() {
    let mut game = random_game(6);
    while let Some(square) = game.position().after_forced_pass().board().moves().into_iter().next()
    {
        game.follow(square.into()).unwrap();
    }
    let lines = run(&["nboard"], format!("{}\nset depth 4\nanalyze\n", set_game(&game)));
    assert_eq!(lines.len(), game.positions().len());
    for (line, (ply, position)) in lines.iter().zip(game.positions().iter().enumerate().rev()) {
        let score: f64 = line.strip_prefix(&format!("analysis {ply} ")).unwrap().parse().unwrap();
        if position.board().empties() <= 6 {
            let sign = if position.side_to_move() == Color::Black { 1 } else { -1 };
            assert_eq!(score, f64::from(sign * minimax(position.board())), "{line}");
        }
    }
}

#[test]
fn a_ping_ends_a_search_and_spares_the_request_after_it() {
    let mut client = Client::start(&["nboard"]);
    client.send(&format!("{ENDLESS}\ngo"));
    client.expect("status Thinking");
    client.send("move F5\nset depth 4\nping 7\nhint 1");
    let before = client.until("pong 7");
    assert_eq!(milestones(&before), ["===", "pong"]);
    assert!(Board::START.play(answer(starting(&before, "===")[0]).0).is_some());
    let replies = game("f5").position().board();
    loop {
        let line = client.expect("search");
        assert!(replies.play(line[7..9].parse().unwrap()).is_some(), "{line}");
        if line.ends_with(" 4") {
            break;
        }
    }
}

#[test]
fn a_ping_reaches_past_every_request_before_it() {
    let script = format!("{ENDLESS}\ngo\ngo\nhint 4\nmove F5\nset depth 60\nanalyze\nping 1\n");
    let lines = run(&[], script);
    assert_eq!(milestones(&lines), ["===", "===", "pong"]);
    assert_eq!(lines.last().unwrap(), "pong 1");
}

#[test]
fn nothing_of_a_stopped_hint_follows_the_pong() {
    let mut client = Client::start(&["nboard"]);
    for number in 0..20 {
        client.send("hint 64");
        client.expect("search");
        client.send(&format!("ping {number}\nlearn"));
        client.expect(&format!("pong {number}"));
        assert_eq!(client.until("learned"), ["learned"]);
    }
}

#[test]
fn the_end_of_input_answers_moves_and_ends_hints() {
    let lines = run(&[], "nboard 2\nset game (;GM[Othello]TI[0.5];)\ngo\nmove F5\ngo\nhint 4\n");
    assert_eq!(milestones(&lines), ["===", "==="]);
    assert!(!starting(&lines, "search").is_empty());
}

#[test]
fn quit_ends_a_search() {
    let mut client = Client::start(&[]);
    client.send(&format!("{ENDLESS}\ngo\nquit\nping 1"));
    assert_eq!(milestones(&client.await_exit()), ["==="]);
}

#[test]
fn the_clock_is_the_games_less_the_times_of_its_moves() {
    // Unless the times are charged, these moves would take hours.
    let game = "set game (;GM[Othello]TB[1000:00:00]TW[2000:00:00]B[F5//3599999.9];)";
    let lines = run(&[], format!("{game}\nmove D6//7199999,9\ngo\nmove C3\ngo\n"));
    assert_eq!(milestones(&lines), ["===", "==="]);
}

#[test]
fn the_reported_time_covers_the_search_and_no_more_than_the_wait() {
    let mut client = Client::start(&["nboard", "--clock", "2"]);
    let asked = std::time::Instant::now();
    client.send("move F5\nmove D6\ngo");
    let lines = client.until("===");
    let (waited, reported) = (asked.elapsed().as_secs_f64(), answer(lines.last().unwrap()).2);
    let searched: f64 = lines[lines.len() - 2].rsplit(' ').next().unwrap().parse().unwrap();
    assert!(searched - 0.001 <= reported && reported <= waited, "{lines:?} in {waited}");
}

#[test]
fn a_bad_line_gets_a_status_and_changes_nothing() {
    let overlong = format!("move F2{}", " ".repeat(1 << 20));
    let mut client = Client::start(&[]);
    client.send(&format!("nboard 2\nset depth 1\n{}", set_game(&game(EARLY_PASS))));
    client.expect("set myname Outflank");
    for (line, reason) in [
        (&b"move Z9"[..], "Z9"),
        (b"move", "move"),
        (b"move H8", "h8 flips no disc"),
        (b"move \xff\xfe", "move"),
        (b"set game (;GM[Othello]B[F5]W[A1];)", "a1"),
        (b"set game (;GM[Othello]B[F5", "cut short"),
        (b"set game", "GGF"),
        (b"set depth 0", "from 1"),
        (b"set contempt lots", "lots"),
        (b"hint -1", "from 1"),
        (b"ping pong", "whole number"),
        (b"castle", "unknown command"),
        (overlong.as_bytes(), "1 MiB"),
    ] {
        client.send_bytes(line);
        client.send("\ngo");
        let lines = client.until("===");
        assert!(lines[0].starts_with("status ") && lines[0].contains(reason), "{lines:?}");
        assert_eq!(answer(lines.last().unwrap()).0, Move::Pass);
    }
}

#[test]
fn letter_case_line_endings_and_latin_1_names_do_no_harm() {
    let lines = run(&[], b"NBOARD 2\r\nSet Depth 1\r\nset game (;PB[Ren\xe9]B[f5];)\r\nGO");
    assert!(game("f5").play(answer(lines.last().unwrap()).0).is_ok());
    assert_eq!(starting(&lines, "status"), [""; 0]);
}

#[test]
fn a_hint_after_the_end_is_harmless() {
    let lines = run(&[], format!("{}\nhint 4\nping 1\n", set_game(&game(WIPE_OUT))));
    assert_eq!((starting(&lines, "search").len(), milestones(&lines)), (0, vec!["pong"]));
}
