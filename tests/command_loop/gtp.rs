//! GTP, version 2.

use outflank_engine::{Color, Move, Position, Random, Square};

use crate::client::{Client, game, run};
use crate::{EARLY_PASS, ENDS_IN_A_PASS, MOVER_MUST_PASS, WIPE_OUT};

/// A quick engine after `moves`, with no mention of passes.
fn after(moves: &str) -> Client {
    let mut client = Client::start(&["gtp", "--level", "2"]);
    let game = game(moves);
    for (position, turn) in game.positions().iter().zip(game.moves()) {
        if let Move::Place(square) = turn {
            assert_eq!(client.ask(&format!("play {} {square}", position.side_to_move())), "=");
        }
    }
    client
}

pub fn chosen(reply: &str) -> Move {
    reply.strip_prefix("= ").and_then(|turn| turn.parse().ok()).expect(reply)
}

/// The engine's position, as GoGui reads it.
pub fn position(client: &mut Client) -> Position {
    let board = client.ask("gogui-rules_board");
    let cells: Vec<&str> = board[2..].lines().rev().flat_map(|row| row.split(' ')).collect();
    let discs = |symbol| Square::all().filter(|square| cells[square.index()] == symbol).collect();
    let side = match client.ask("gogui-rules_side_to_move").as_str() {
        "= black" => Color::Black,
        "= white" => Color::White,
        other => panic!("{other}"),
    };
    Position::new(discs("X"), discs("O"), side).unwrap()
}

#[test]
fn replies_are_framed_with_ids_and_comments_are_dropped() {
    let script = "# hello\n\n7 protocol_version # why\r\n\tNAME\n8 fly\n9\n10 quit\nname\n";
    let expected = ["=7 2", "= Outflank", "?8 unknown command", "?9 unknown command", "=10 "];
    assert_eq!(run(&[], script), expected.map(|reply| [reply, ""]).concat());
}

#[test]
fn every_listed_command_is_known_and_answered() {
    let mut client = after("");
    let list = client.ask("list_commands");
    assert!(list.lines().count() > 20);
    for name in list[2..].lines().filter(|&name| name != "quit") {
        assert_eq!(client.ask(&format!("known_command {name}")), "= true");
        assert_ne!(client.ask(name), "? unknown command", "{name}");
    }
    assert_eq!(client.ask("known_command loadsgf2"), "= false");
    for command in ["set_game Othello", "set_game Reversi", "boardsize 8", "komi 6.5"] {
        assert_eq!(client.ask(command), "=");
    }
}

#[test]
fn analysis_is_drawn_for_gogui_and_changes_nothing() {
    // At move 53 of this game the exact scores are known.
    let moves = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7\
                 b5c8h8h6a6h1g2b7b4a4a5a7";
    let mut client = after(moves);
    let before = position(&mut client);
    let menu = client.ask("gogui-analyze_commands");
    let commands = menu.lines().map(|entry| entry.rsplit('/').next().unwrap());
    // Sent in one write, so that no search is ended by the command after it.
    client.send(&commands.map(|command| format!("7 {command} 60")).collect::<Vec<_>>().join("\n"));
    let [scores, line, book] = [(); 3].map(|()| client.reply());
    assert!(
        scores.starts_with("=7 LABEL B3 +2 A3 +0 C1 -2 B1 -4 B2 -6\nCOLOR green B3\nTEXT +2"),
        "{scores}"
    );
    assert!(
        line.starts_with("=7 VAR ") && line[9..].starts_with("B3 ") && line.ends_with("exact"),
        "{line}"
    );
    assert_eq!((book.as_str(), position(&mut client)), ("=7 TEXT Not in the book", before));

    assert!(after(MOVER_MUST_PASS).ask("outflank-best_line 0.1").starts_with("= VAR w pass b "));
    assert!(after(WIPE_OUT).ask("outflank-scores").ends_with("Black wins by 64."));
    client.send("clear_board\noutflank-scores 9999\n# interrupt");
    assert!(client.expect("= LABEL").contains("F5"));
}

#[test]
fn both_styles_of_pass_work_in_the_reported_games() {
    for moves in [ENDS_IN_A_PASS, MOVER_MUST_PASS] {
        let before = game(moves).position();
        let (passer, mover) = (before.side_to_move(), before.side_to_move().other());
        let mut client = after(moves);
        assert_eq!(client.ask("gogui-rules_legal_moves"), "= pass");
        for pass in [None, Some(format!("play {passer} PASS")), Some(format!("genmove {passer}"))] {
            if let Some(command) = &pass {
                assert!(["=", "= pass"].contains(&client.ask(command).as_str()));
            }
            let turn = chosen(&client.ask(&format!("genmove {mover}")));
            assert_eq!(Ok(position(&mut client)), before.after_forced_pass().play(turn));
            for _ in 0..=usize::from(pass.is_some()) {
                assert_eq!(client.ask("undo"), "=");
            }
            assert_eq!(position(&mut client), before);
        }
    }
}

#[test]
fn reg_genmove_plays_neither_its_move_nor_the_pass_before_it() {
    let before = game(EARLY_PASS).position();
    let mut client = after(EARLY_PASS);
    assert!(before.after_forced_pass().play(chosen(&client.ask("reg_genmove w"))).is_ok());
    assert_eq!(position(&mut client), before);
}

#[test]
fn the_end_takes_passes_and_gives_the_empty_squares_to_the_winner() {
    let mut client = after(WIPE_OUT);
    for (command, reply) in [
        ("genmove w", "= pass"),
        ("play b pass", "="),
        ("genmove b", "= pass"),
        ("play w a1", "? illegal move: the game is over"),
        ("gogui-rules_legal_moves", "="),
        ("gogui-rules_final_result", "= Black 13, White 0. Black wins by 64."),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("final_score", "= B+64"),
        ("undo", "="),
        ("final_score", "? cannot score: the game is not over"),
        ("clear_board", "="),
        ("undo", "? cannot undo"),
        ("gogui-rules_legal_moves", "= D3 C4 F5 E6"),
    ] {
        assert_eq!(client.ask(command), reply, "{command}");
    }
}

#[test]
fn random_plays_and_undos_agree_with_the_rules() {
    let mut random = Random::new(2);
    let mut client = after("");
    for _ in 0..4 {
        assert_eq!(client.ask("clear_board"), "=");
        let mut history = vec![Position::START];
        while let Some(&now) = history.last().filter(|now| !now.board().is_over()) {
            let color = [Color::Black, Color::White][random.below(2)];
            let squares = now.after_forced_pass().board().moves().into_iter().map(Move::Place);
            let any = Square::new(random.below(70)).map_or(Move::Pass, Move::Place);
            let turn = [random.choose(squares).unwrap(), any][random.below(2)];
            let turned = if color == now.side_to_move() { Ok(now) } else { now.play(Move::Pass) };
            let next = turned.and_then(|position| position.play(turn));
            let reply = client.ask(&format!("play {color} {turn}"));
            assert_eq!(reply == "=", next.is_ok(), "{color} {turn} in {now}: {reply}");
            history.extend(next);
            if random.below(10) == 0 && history.len() > 1 {
                history.pop();
                assert_eq!(client.ask("undo"), "=");
            }
            assert_eq!(Some(&position(&mut client)), history.last());
        }
        let expected = match history.last().unwrap().final_score(Color::Black) {
            0 => "= 0".into(),
            margin => format!("= {}+{}", if margin > 0 { 'B' } else { 'W' }, margin.abs()),
        };
        assert_eq!(client.ask("final_score"), expected);
    }
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let overlong = format!("5 play w f2 {}", "x".repeat(1 << 20));
    let mut client = after(EARLY_PASS);
    for (line, reply) in [
        (&b"play w"[..], "? syntax error: expected play COLOUR MOVE"),
        (b"play w f2 f3", "? syntax error: expected play COLOUR MOVE"),
        (b"play green f2", "? syntax error: \"green\" is not black or white"),
        (b"play w i9", "? syntax error: \"i9\" is not a square from a1 to h8"),
        (b"play w f\xff2", "? syntax error: \"f\u{fffd}2\" is not a square from a1 to h8"),
        (b"play w h8", "? illegal move: h8 flips no disc for White"),
        (b"play b f2", "? illegal move: f2 flips no disc for Black"),
        (b"play w pass", "? illegal move: White has a move and cannot pass"),
        (b"boardsize 19", "? unacceptable size"),
        (b"set_game Go", "? unsupported game \"go\""),
        (b"time_settings -1 0 0", "? syntax error: \"-1\" is a negative time"),
        (b"time_left b nan 0", "? syntax error: \"nan\" is not a number"),
        (overlong.as_bytes(), "?5 the line is longer than the limit of 1 MiB"),
    ] {
        client.send_bytes(line);
        assert_eq!(client.ask(""), reply);
        assert_eq!(position(&mut client), game(EARLY_PASS).position());
    }
    assert_eq!(after("f5").ask("genmove b"), "? it is White's turn");
}

#[test]
fn the_interrupt_comment_ends_a_search_with_a_move() {
    let mut client = Client::start(&[]);
    assert_eq!(client.ask("time_settings 1e300 0 0"), "=");
    client.send("genmove b\nname\n# interrupt");
    assert!(Position::START.play(chosen(&client.reply())).is_ok());
    assert_eq!(client.reply(), "= Outflank");
}

#[test]
fn the_clients_clock_limits_the_search() {
    // On the engine's own clock these moves would take hours.
    for commands in [
        "time_settings 1 0 0",
        "time_settings 0 1 20",
        "time_settings 0 0.05 0\ntime_left b 0 0",
        "time_settings 9999999 0 0\ntime_left b 0 0",
        "time_settings 9999999 9999999 5\ntime_left b 1 20",
        "time_left b -2 0",
    ] {
        let lines = run(&["--clock", "1000h"], format!("{commands}\ngenmove b\nquit\n"));
        assert!(Position::START.play(chosen(&lines[lines.len() - 4])).is_ok(), "{commands}");
    }
}
