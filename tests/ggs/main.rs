//! `outflank ggs` against a scripted server.

mod server;

use std::net::TcpListener;

use outflank_engine::Color::{Black, White};
use outflank_engine::{Game, Move};
use outflank_records::Ending;
use server::{Connection, Engine, Outcome, PASSWORD, Table, outflank};

/// Black must pass, and White goes on.
const EARLY_PASS: &str = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1";

fn offer(asker: &str, match_type: &str) -> String {
    format!("/os: +  .12 1720.0 {asker:8} 05:00//02:00 {match_type:>8} R 1720.0 ada")
}

fn begin(server: &mut Connection, match_type: &str, tables: &[&Table]) {
    server.send(&format!("/os: + match .1 1720 bea 1720 ada {match_type} R"));
    tables.iter().for_each(|table| server.send(&table.join()));
}

/// An engine that will play one match, with a connection on which `table` has begun.
fn seated(table: &Table, arguments: &[&str]) -> (Engine, Connection) {
    let mut engine = Engine::start(&[&["--matches", "1"], arguments].concat());
    let mut server = engine.admit("");
    begin(&mut server, "8", &[table]);
    (engine, server)
}

#[test]
fn an_offer_is_taken_played_and_saved_with_the_result_for_black() {
    let mut engine = Engine::start(&["--accept", "--matches", "1"]);
    let mut server = engine.admit("");
    server.send(&offer("bea", "8"));
    assert_eq!(server.line(), "tell /os accept .12");
    let mut table = Table::new(".1", Black, "");
    begin(&mut server, "8", &[&table]);
    server.send(&offer("bea", "8").replace('+', "-"));
    server.play_out(&mut table);
    server.end(table.beas_score());

    let outcome = engine.finish();
    assert_eq!((outcome.code, outcome.errors.as_str()), (Some(0), ""));
    let [game] = &outcome.games[..] else { panic!("{:?}", outcome.games) };
    assert_eq!((game.black.name.as_str(), game.white.name.as_str()), ("ada", "bea"));
    assert_eq!(game.game, table.game);
    assert_eq!(game.result.unwrap().margin, -table.beas_score());
    assert_eq!(game.black.time_control.unwrap().main().as_secs(), 300);
    assert!(outcome.log.contains("< tell /os accept .12") && !outcome.log.contains(PASSWORD));
}

#[test]
fn a_synchro_match_is_asked_for_and_both_random_starts_are_played() {
    let arguments = "--ask bea --type s8r16 --clock 1:30+2 --matches 1 --ponder";
    let mut engine = Engine::start(&arguments.split(' ').collect::<Vec<_>>());
    let mut server = engine.admit("");
    assert_eq!(server.line(), "tell /os ask s8r16 01:30/00:02/02:00 bea");
    server.send("/os: +  .12 1720.0 ada 01:30/00:02/02:00 s8r16 R 1720.0 bea");

    let start = Table::new("", Black, "f5f4e3f6d3e2f2c5f1c4e6").game.position();
    let mut tables =
        [(".1.0", Black), (".1.1", White)].map(|(id, color)| Table::new(id, color, ""));
    tables.iter_mut().for_each(|table| table.game = Game::from_position(start));
    begin(&mut server, "s8r16", &[&tables[0], &tables[1]]);
    // As on the real server, the opponent's move is held back until the engine has made its own.
    while tables.iter().any(|table| !table.is_over()) {
        tables.sort_by_key(|table| !table.is_engines_turn());
        for table in tables.iter_mut().filter(|table| !table.is_over()) {
            server.step(table);
            if table.is_over() {
                server.send(&format!(
                    "/os: end {} ( bea vs. ada ) {:+.2}",
                    table.id,
                    table.beas_score()
                ));
            }
        }
    }
    server.end((tables[0].beas_score() + tables[1].beas_score()) / 2.0);

    let games = engine.finish().games;
    assert_eq!(games.len(), 2);
    for table in &tables {
        let black = if table.id == ".1.0" { "ada" } else { "bea" };
        assert!(games.iter().any(|game| game.game == table.game && game.black.name == black));
    }
}

#[test]
fn a_board_that_is_short_of_time_does_not_wait_for_a_long_search_on_the_other() {
    let mut engine = Engine::start(&["--level", "60"]);
    let mut server = engine.admit("");
    let [mut long, mut short] = [".1.0", ".1.1"].map(|id| Table::new(id, Black, "f5f4e3f6"));
    (long.clock, short.clock) = ("9.00:00:00", "00:01");
    begin(&mut server, "s8", &[&long, &short]);
    server.step(&mut long);
    server.step(&mut short);
}

#[test]
fn what_cannot_be_played_is_declined_with_the_reason() {
    let mut engine = Engine::start(&["--accept=bea"]);
    let mut server = engine.admit("");
    for (asker, match_type, reason) in [
        ("bea", "10", "8x8"),
        ("bea", "s8r16a", "anti"),
        ("bea", "8k", "komi"),
        ("eve", "8", "not being taken"),
    ] {
        server.send(&offer(asker, match_type));
        assert_eq!(server.line(), "tell /os decline .12");
        let told = server.line();
        assert!(told.starts_with(&format!("tell {asker} ")) && told.contains(reason), "{told}");
    }
    begin(&mut server, "8k", &[]);
    assert_eq!(server.line(), "tell /os resign .1");
}

#[test]
fn other_users_words_and_names_are_only_text() {
    let mut engine = Engine::start(&["--accept", "--matches", "1"]);
    let mut server = engine.admit("");
    server.send("bea: quit");
    server.send(&format!("bea: \x1b[2J\u{202e}look\n|READY\n|{}", offer("bea", "8")));
    server.send(&format!(".chat bea: {}", offer("bea", "8")));
    for name in ["a\\quit", "a;quit", "$_recv", "eve,bea", ".chat"] {
        server.send(&offer(name, "10"));
        assert_eq!(server.line(), "tell /os decline .12");
    }
    server.end(0.0);
    let output = engine.finish().output;
    assert!(output.contains("bea: [2J<U+202E>look\nbea: READY\nbea: /os: +"), "{output}");
}

#[test]
fn a_lost_connection_is_made_again_and_the_stored_game_resumed() {
    let mut table = Table::new(".1", White, "");
    let (mut engine, mut server) = seated(&table, &[]);
    (0..21).for_each(|_| server.step(&mut table));
    drop(server);

    let mut server = engine.admit("\n|.4711    25 Dec 2026 19:00:21 bea      ada      8:l");
    assert_eq!(server.line(), "tell /os ask .4711");
    server.send("/os: +   .3 1720.0 ada 05:00//02:00 8 S 1720.0 bea      .4711");
    begin(&mut server, "8", &[&table]);
    server.play_out(&mut table);
    server.end(table.beas_score());

    let outcome = engine.finish();
    assert!(outcome.errors.contains("trying again in 1 s"), "{}", outcome.errors);
    assert_eq!(outcome.games.iter().map(|it| &it.game).collect::<Vec<_>>(), [&table.game]);
}

#[test]
fn a_tournament_is_joined_and_the_service_is_set_up_again_when_it_returns() {
    let mut engine = Engine::start(&["--tournament", "3", "--rated"]);
    let mut server = engine.admit("");
    assert_eq!(server.line(), "tell /td join 3");
    server.write(": - /os 1\n: + /os 1\nREADY\n");
    let settings = ["client -", "vt100 -", "open 1", "rated +", "stored"];
    settings.iter().for_each(|setting| assert_eq!(server.line(), format!("tell /os {setting}")));
}

#[test]
fn the_director_is_waited_for_and_its_refusal_ends_the_run() {
    let mut engine = Engine::start(&["--tournament", "7"]);
    let mut server = engine.admit("");
    assert_eq!(server.line(), "tell /td join 7");
    server.send(": ERR user '/td' not found.");
    assert_eq!(server.line(), "notify + /td");
    server.send(": + /td");
    assert_eq!(server.line(), "tell /td join 7");
    server.send("/td: ERR 1: join: can't issue command after tournament starts");
    server.send("/td: ERR 16: join: tournament id does not exist");
    assert_eq!(server.line(), "quit");
    let Outcome { code, errors, .. } = engine.finish();
    assert!(errors.contains("staying in case ada is in it"), "{errors}");
    assert!(errors.ends_with("cannot join tournament 7: tournament id does not exist\n"));
    assert_eq!(code, Some(1));
}

#[test]
fn a_game_is_saved_if_the_connection_drops_after_its_last_move() {
    for ending in ["\nREADY\n", "\n"] {
        let mut table = Table::new(".1", White, "e6f4e3f6g5d6e7f5");
        let (engine, mut server) = seated(&table, &[]);
        server.write(&(table.play("c5".parse().unwrap()) + ending));
        drop(server);
        let Outcome { code, games, .. } = engine.finish();
        assert_eq!((code, games.len()), (Some(0), 1));
        assert_eq!((&games[0].game, games[0].result.unwrap().margin), (&table.game, 64.0));
    }
}

#[test]
fn unequal_clocks_are_saved_as_they_were_set() {
    let mut table = Table::new(".1", Black, "");
    table.clock = "00:59";
    let (engine, mut server) = seated(&table, &[]);
    server.step(&mut table);
    server.end(-64.0);
    let game = &engine.finish().games[0];
    let seconds = [&game.black, &game.white].map(|it| it.time_control.unwrap().main().as_secs());
    assert_eq!(seconds, [60, 300]);
}

#[test]
fn play_goes_on_while_nobody_reads_the_output() {
    let mut table = Table::new(".1", White, "");
    let (engine, mut server) = seated(&table, &[]);
    (0..2000).for_each(|_| server.send(&format!("bea: {}", "chatter ".repeat(30))));
    server.play_out(&mut table);
    server.end(table.beas_score());
    assert_eq!(engine.finish().games[0].game, table.game);
}

#[test]
#[cfg(unix)]
fn a_game_that_does_not_fit_leaves_no_part_and_is_printed() {
    // The limit is one block, which a short game fits into and a whole one does not.
    let mut engine = Engine::start_with(&["--matches", "2"], "trap '' XFSZ; ulimit -f 1");
    let mut server = engine.admit("");
    begin(&mut server, "8", &[&Table::new(".1", White, "")]);
    server.send("/os: - match .1 1720 bea 1720 ada 8 R -64.00:r");
    assert_eq!(server.line(), "tell /os stored");
    let mut table = Table::new(".1", White, "");
    begin(&mut server, "8", &[&table]);
    server.play_out(&mut table);
    server.end(table.beas_score());

    let Outcome { code, games, output, .. } = engine.finish();
    assert_eq!((code, games.len()), (Some(1), 1));
    let printed = outflank_records::ggf::parse(output.lines().last().unwrap()).unwrap();
    assert_eq!(printed.game, table.game);
}

#[test]
fn a_pass_is_sent_and_a_loss_on_time_is_saved_as_the_server_scores_it() {
    let mut table = Table::new(".1", Black, EARLY_PASS);
    let (engine, mut server) = seated(&table, &[]);
    assert!(server.line().starts_with("tell /os play .1 pa/"));
    server.send(&table.play(Move::Pass));
    server.send("/os: fatal-timeout .1 bea (O)");
    server.end(-64.0);
    let result = engine.finish().games[0].result.unwrap();
    assert_eq!((result.margin, result.ending), (64.0, Ending::Timeout));
}

#[test]
fn damaged_and_missing_messages_do_not_cost_the_game() {
    let mut table = Table::new(".1", White, "");
    let (engine, mut server) = seated(&table, &[]);
    let long = format!("/os: {}\n|{}", "x".repeat(2 << 20), "y\n|".repeat(1000));
    for junk in
        ["/os: update", "/os: + match .x", "/os: - match .1", "|stray", "/os: end . (", &long]
    {
        server.send(junk);
    }
    server.send(&table.play(table.first_move()).replace(" 4 - -", " 4 ? -"));
    assert_eq!(server.line(), "tell /os moves .1");
    server.send(&table.join());

    server.played();
    server.send("/os: error .1 illegal move");
    assert_eq!(server.line(), "tell /os moves .1");
    server.send(&table.join());

    // The echo of the engine's own move is lost, and it goes on from the board alone.
    table.play(server.played().1);
    server.send(&table.play(table.first_move()));
    assert_eq!(server.line(), "tell /os moves .1");
    server.send(&table.join());
    server.play_out(&mut table);
    server.end(table.beas_score());
    assert_eq!(engine.finish().games[0].game, table.game);
}

#[test]
fn a_wrong_password_ends_the_run_and_is_shown_nowhere() {
    let mut engine = Engine::start(&[]);
    let mut server = engine.greet();
    server.write(&format!(": ERR Password {PASSWORD} is incorrect.\n: Enter login.\n"));
    let outcome = engine.finish();
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.errors.contains("refused the login ada: Password"), "{}", outcome.errors);
    assert!(![outcome.output, outcome.errors, outcome.log].concat().contains(PASSWORD));
}

#[test]
fn what_cannot_work_is_refused_with_the_reason() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (address, arguments, password, code, reason) in [
        (&*closed, &[][..], Some("x"), 1, "cannot log in to 127.0.0.1:"),
        (&closed, &[], None, 1, "set OUTFLANK_GGS_PASSWORD"),
        (&closed, &[], Some("x\nquit"), 1, "line break"),
        (&closed, &["--out", "no/such/folder"], Some("x"), 1, "cannot open no/such/folder"),
        (&closed, &["--ask", "bea\nquit"], Some("x"), 2, "2 to 8 characters"),
        (&closed, &["--ask", "ada"], Some("x"), 2, "the login itself"),
        (&closed, &["--type", "8a"], Some("x"), 2, "anti"),
        (&closed, &["--clock", "1.5"], Some("x"), 2, "whole seconds"),
        ("localhost", &[], Some("x"), 2, "a host and a port"),
    ] {
        let mut command = outflank(address, arguments);
        command
            .env_remove("OUTFLANK_GGS_PASSWORD")
            .envs(password.map(|it| ("OUTFLANK_GGS_PASSWORD", it)));
        let output = command.output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains(reason), "{arguments:?}: {errors}");
        assert_eq!(output.status.code(), Some(code), "{errors}");
    }
}
