//! Each way to forfeit a game.

use std::fs;
use std::time::Duration;

use outflank_arena::Protocol::{self, Gtp, NBoard};
use outflank_arena::{Merge, Reason, Settings, merge};
use outflank_engine::TimeControl;
use outflank_records::Ending;

use crate::{entrant, honest, option, play, records, settings, tests};

tests![
    a_crash_forfeits,
    a_hang_with_no_clock_forfeits,
    endless_chatter_is_a_hang,
    an_unanswered_ping_is_a_hang,
    a_flag_fall_forfeits,
    an_illegal_move_forfeits,
    garbage_forfeits,
    a_resignation_loses,
    an_engine_that_dies_with_no_clock_running_forfeits_once_and_is_restarted,
    the_margin_forgives_an_overrun,
];

const SHORT: Duration = Duration::from_millis(100);

/// Plays a pair, both games of which the faulty engine must forfeit and be restarted after.
fn check(protocol: Protocol, fault: &str, adjust: fn(&mut Settings), reason: Reason, detail: &str) {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let faulty = entrant("faulty", protocol, &[&format!("fault={fault}"), &option("log", &log)]);
    let mut settings = settings([faulty, honest("honest")], 1);
    adjust(&mut settings);

    let report = play(&settings, Some(folder.path())).unwrap();
    assert_eq!(report.standings[0].forfeits, [(reason, 2)].into(), "{fault}");
    assert_eq!((report.standings[1].totals.wins, report.standings[1].discs.value), (2, 64.0));
    assert_eq!(
        merge(&[folder.path()], Merge::default()).unwrap(),
        report,
        "the folder says the same"
    );

    let ending = if reason == Reason::Time { Ending::Timeout } else { Ending::Resigned };
    for record in records(folder.path()) {
        let place = record.tag("PC").unwrap();
        assert!(place.contains(detail), "{place}");
        assert_eq!(record.result.unwrap().ending, ending);
    }
    let log = fs::read_to_string(log).unwrap();
    let starts = log.lines().filter(|line| ["nboard 2", "protocol_version"].contains(line));
    assert_eq!(starts.count(), 3, "a trial start, and one for each game");
}

fn untimed(settings: &mut Settings) {
    settings.entrants[0].clock = None;
    settings.timeout = SHORT;
}

fn short_clock(settings: &mut Settings) {
    settings.entrants[0].clock = Some(TimeControl::sudden_death(SHORT));
}

fn a_crash_forfeits() {
    for protocol in [NBoard, Gtp] {
        check(protocol, "crash", |_| {}, Reason::Crash, "42) after saying \"out of [cheese]\"");
    }
}

fn a_hang_with_no_clock_forfeits() {
    for protocol in [NBoard, Gtp] {
        check(protocol, "hang", untimed, Reason::Hang, "no move in 100ms");
    }
}

fn endless_chatter_is_a_hang() {
    check(NBoard, "flood", untimed, Reason::Hang, "no move in 100ms");
}

fn an_unanswered_ping_is_a_hang() {
    let impatient = |settings: &mut Settings| {
        settings.ready_timeout = Duration::from_secs(5);
        settings.concurrency = 2;
    };
    check(NBoard, "deaf", impatient, Reason::Hang, "no answer to \"ping 3\"");
}

fn a_flag_fall_forfeits() {
    for protocol in [NBoard, Gtp] {
        check(protocol, "hang", short_clock, Reason::Time, "forfeits: time");
    }
}

fn an_illegal_move_forfeits() {
    for protocol in [NBoard, Gtp] {
        check(protocol, "occupied", |_| {}, Reason::Illegal, "d4 is occupied");
        check(protocol, "pass", |_| {}, Reason::Illegal, "cannot pass");
    }
}

fn garbage_forfeits() {
    for protocol in [NBoard, Gtp] {
        check(protocol, "garbage", |_| {}, Reason::Garbage, "9];)");
        check(protocol, "overlong", |_| {}, Reason::Garbage, "over 1 MiB");
    }
    check(Gtp, "refuse", |_| {}, Reason::Garbage, "\"play black f5\" with \"? illegal move\"");
    check(Gtp, "flood", |_| {}, Reason::Garbage, "still thinking");
}

fn a_resignation_loses() {
    check(Gtp, "resign", |_| {}, Reason::Resign, "resigned");
}

fn an_engine_that_dies_with_no_clock_running_forfeits_once_and_is_restarted() {
    let folder = tempfile::tempdir().unwrap();
    let once = option("once", &folder.path().join("died"));
    let mut settings =
        settings([entrant("mortal", NBoard, &["fault=crash", &once]), honest("b")], 2);
    settings.entrants.iter_mut().for_each(|entrant| entrant.clock = None);

    let report = play(&settings, Some(folder.path())).unwrap();
    assert_eq!(report.standings[0].forfeits, [(Reason::Crash, 1)].into());
    let records = records(folder.path());
    let played_out: Vec<_> =
        records.iter().map(|it| it.game.position().board().is_over()).collect();
    assert_eq!(played_out, [false, true, true, true]);
}

fn the_margin_forgives_an_overrun() {
    let mut settings = settings([entrant("slow", NBoard, &["think=8"]), honest("b")], 1);
    short_clock(&mut settings);
    assert_eq!(play(&settings, None).unwrap().standings[0].forfeits, [(Reason::Time, 2)].into());

    settings.margin = Duration::from_secs(60);
    let slow = &play(&settings, None).unwrap().standings[0];
    assert!(slow.forfeits.is_empty() && slow.clock_used.unwrap() > 1.0, "{slow:?}");
}
