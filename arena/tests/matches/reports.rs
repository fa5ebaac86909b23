//! Whole matches with extreme results.

use outflank_arena::Protocol::NBoard;
use outflank_arena::{Merge, Report, Settings, Sprt, Verdict, merge};
use serde_json::Value;

use crate::{entrant, honest, listed, play, records, settings, tests};

tests![
    a_clean_sweep_is_finite_and_ends_the_test,
    all_draws_are_finite_and_end_the_test,
    a_decided_match_stays_decided,
];

/// Black's only move is h8, which makes it 32 all.
const DRAWN: &str = "XXXXXXXOXXXXXXXOXXXXXXXOXXXXXXXOOOOOOOOOOOOOOOOOOOOOOOXOOOOOOXO- X";

fn sweep(winner_first: bool, pairs: usize) -> Settings {
    let mut entrants = [honest("winner"), entrant("loser", NBoard, &["fault=occupied"])];
    entrants.rotate_left(usize::from(!winner_first));
    settings(entrants, pairs)
}

fn check_finite(report: &Report) {
    let text = format!("{report}\n{}", report.headline());
    assert!(!text.contains("inf") && !text.contains("NaN") && !text.contains("-0.0 "), "{text}");
    let json: Value = serde_json::from_str(&report.to_json()).unwrap();
    for key in ["score", "elo", "elo_error", "discs", "discs_error"] {
        assert!(json["standings"][0][key].is_number(), "{key} in {json}");
    }
}

fn verdict(mut settings: Settings) -> Option<Verdict> {
    (settings.pairs, settings.sprt) = (1000, Some(Sprt::new(0.0, 100.0).unwrap()));
    let report = play(&settings, None).unwrap();
    assert!(report.complete && report.games < 40, "{report}");
    check_finite(&report);
    report.sprt.unwrap().verdict
}

fn a_clean_sweep_is_finite_and_ends_the_test() {
    for (winner_first, totals, expected) in
        [(true, "+20 =0 -0", Verdict::H1), (false, "+0 =0 -20", Verdict::H0)]
    {
        let report = play(&sweep(winner_first, 10), None).unwrap();
        check_finite(&report);
        assert_eq!(report.standings[0].totals.to_string(), totals);
        assert!(report.standings[usize::from(!winner_first)].pairs.elo().low > 200.0);
        assert_eq!(verdict(sweep(winner_first, 10)), Some(expected));
    }
}

fn all_draws_are_finite_and_end_the_test() {
    let mut settings = settings([honest("a"), honest("b")], 10);
    settings.openings = listed(&[DRAWN]);
    let report = play(&settings, None).unwrap();
    check_finite(&report);
    let first = &report.standings[0];
    assert_eq!((first.totals.draws, first.pairs.elo().value, first.discs.value), (20, 0.0, 0.0));
    assert_eq!(verdict(settings), Some(Verdict::H0));
}

fn a_decided_match_stays_decided() {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = sweep(true, 1000);
    (settings.concurrency, settings.sprt) = (3, Some(Sprt::new(0.0, 100.0).unwrap()));
    let report = play(&settings, Some(folder.path())).unwrap();
    // Each pair won adds ln(0.640 / 0.5) = 0.247 to the ratio, and the bound is ln 19 = 2.944.
    assert_eq!(report.sprt.unwrap().pairs.total(), 12);
    assert_eq!(report.games % 2, 0, "no pair is left half played");

    assert_eq!(play(&settings, Some(folder.path())).unwrap(), report);
    assert_eq!(merge(&[folder.path()], Merge::default()).unwrap(), report);
    assert_eq!(records(folder.path()).len(), report.games);
}
