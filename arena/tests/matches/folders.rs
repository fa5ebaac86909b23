//! Resuming, sharding and merging.

use std::fs;
use std::path::{Path, PathBuf};

use outflank_arena::Protocol::{Gtp, NBoard};
use outflank_arena::{Error, Format, Merge, Openings, Reason, Settings, merge};
use outflank_engine::batch::Shard;
use outflank_engine::{Position, Random, Stop};
use outflank_records::transcript;
use serde_json::Value;
use tempfile::tempdir;

use crate::{entrant, games, honest, listed, open, play, records, settings, tests};

tests![
    a_games_file_cut_anywhere_resumes_to_the_same_games,
    other_settings_are_refused_and_change_nothing,
    damage_is_reported_with_its_line_and_left_alone,
    a_folder_takes_one_runner_at_a_time,
    generated_openings_are_resumed_from_the_folder,
    merged_shards_are_the_whole_run,
    shards_of_different_matches_are_not_merged,
    a_folder_of_each_version_is_read,
    a_folder_of_version_1_resumes,
    a_rebuilt_engine_is_refused_unless_allowed,
    a_lengthened_match_has_the_games_of_a_long_one,
];

fn three_way() -> Settings {
    settings([honest("a"), entrant("b", Gtp, &["style=last"]), entrant("c", NBoard, &[])], 3)
}

fn duel() -> Settings {
    settings([honest("a"), entrant("b", NBoard, &["style=last"])], 2)
}

fn refusal(settings: &Settings, folder: &Path) -> String {
    play(settings, Some(folder)).unwrap_err().to_string()
}

fn a_games_file_cut_anywhere_resumes_to_the_same_games() {
    let folder = tempdir().unwrap();
    let (mut settings, file) = (duel(), folder.path().join("games.ggf"));
    play(&settings, Some(folder.path())).unwrap();
    let (whole, bytes) = (games(folder.path()), fs::read(&file).unwrap());
    settings.concurrency = 3;

    let first_newline = bytes.iter().position(|&byte| byte == b'\n').unwrap();
    let mut random = Random::new(1);
    let anywhere = (0..8).map(|_| random.below(bytes.len()));
    for cut in (first_newline - 2..first_newline + 3).chain([0, bytes.len()]).chain(anywhere) {
        fs::write(&file, &bytes[..cut]).unwrap();
        let finished = bytes[..cut].windows(2).filter(|end| end == b";)").count();
        let kept = open(settings.clone(), Some(folder.path())).unwrap().report().games;
        assert_eq!(kept, finished, "cut at {cut}");
        assert_eq!(play(&settings, Some(folder.path())).unwrap().games, 4);
        assert_eq!(games(folder.path()), whole, "cut at {cut}");
    }
}

fn other_settings_are_refused_and_change_nothing() {
    let folder = tempdir().unwrap();
    play(&duel(), Some(folder.path())).unwrap();
    let contents =
        || ["match.json", "games.ggf"].map(|it| fs::read(folder.path().join(it)).unwrap());
    let before = contents();

    let check = |change: fn(&mut Settings), message: &str| {
        let mut settings = duel();
        change(&mut settings);
        let refusal = refusal(&settings, folder.path());
        assert!(refusal.contains(message), "{refusal}");
    };
    check(|it| it.pairs = 1, "pairs is 2 there and 1 here");
    check(|it| it.seed = 1, "seed is 0 there and 1 here");
    check(|it| it.entrants[1].depth = Some(4), "engine 2's depth is null there and 4 here");
    check(|it| it.entrants[0].clock = None, "engine 1's clock");
    check(|it| it.entrants[0].env = vec![("A".into(), "1".into())], "engine 1's env");
    check(|it| it.entrants.push(honest("c")), "2 engines there and 3 here");
    check(|it| it.format = Format::Gauntlet, "gauntlet");
    check(|it| it.shard = Shard::new(1, 2).unwrap(), "shard");
    check(|it| it.openings = listed(&["f5", "d3"]), "the openings differ");
    check(|it| it.openings = Openings::Generated(Position::START), "the openings differ");
    assert_eq!(contents(), before);
}

fn damage_is_reported_with_its_line_and_left_alone() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("games.ggf");
    play(&duel(), Some(folder.path())).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    let first = text.lines().next().unwrap();

    for (damaged, message) in [
        (format!("{first}\n{}\n{text}", &first[..200]), "line 2: the GGF game is cut short"),
        (format!("{text}{first}\n"), "line 5: game 1 is there twice"),
        (text.replace("game 3]", "game 9]"), "line 3: game 9 is not a game of this match"),
        (text.replacen("PB[a]", "PB[z]", 1), "line 1: game 1 is not a game of this match"),
        (text.replacen(".000]TI", ".500]TI", 1), "line 1: the result does not match"),
    ] {
        fs::write(&file, &damaged).unwrap();
        let refusal = refusal(&duel(), folder.path());
        assert!(refusal.contains(message), "{refusal}");
        assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
    }

    let manifest = folder.path().join("match.json");
    for (damaged, message) in [("{\"version\": 1", "is damaged"), ("{\"version\": 3}", "version 3")]
    {
        fs::write(&manifest, damaged).unwrap();
        assert!(refusal(&duel(), folder.path()).contains(message));
    }
    fs::remove_file(manifest).unwrap();
    assert!(refusal(&duel(), folder.path()).contains("not from a match"));
}

fn a_folder_takes_one_runner_at_a_time() {
    let folder = tempdir().unwrap();
    let first = open(duel(), Some(folder.path())).unwrap();
    assert!(refusal(&duel(), folder.path()).contains("another match is running"));
    drop(first);
    assert!(play(&duel(), Some(folder.path())).unwrap().complete);
}

fn generated_openings_are_resumed_from_the_folder() {
    let folder = tempdir().unwrap();
    let mut settings = duel();
    settings.openings = Openings::Generated(Position::START);
    let event = open(settings.clone(), Some(folder.path())).unwrap();
    let generated = transcript::write(&event.openings()[0]);
    drop(event);

    // As if a release with another evaluation had begun the match.
    let (manifest, older) = (folder.path().join("match.json"), "d3c3b3b2b1a1c4c1");
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap().replace(&generated, older))
        .unwrap();
    play(&settings, Some(folder.path())).unwrap();
    assert!(transcript::write(&records(folder.path())[0].game).starts_with(older));
}

fn play_shard(mut settings: Settings, number: u64, parent: &Path) -> PathBuf {
    let folder = parent.join(format!("shard-{number}"));
    settings.shard = Shard::new(number, 4).unwrap();
    assert!(play(&settings, Some(&folder)).unwrap().complete);
    folder
}

fn merged_shards_are_the_whole_run() {
    let parent = tempdir().unwrap();
    let (whole, merged) = (parent.path().join("whole"), parent.path().join("merged"));
    let expected = play(&three_way(), Some(&whole)).unwrap();
    let shards = [3, 1, 4, 2].map(|number| play_shard(three_way(), number, parent.path()));

    let partial = merge(&shards[..3], Merge { out: Some(&merged), ..Merge::default() }).unwrap();
    assert_eq!((partial.games, partial.scheduled, partial.complete), (14, 18, false));
    let report = merge(&shards, Merge { out: Some(&merged), ..Merge::default() }).unwrap();
    assert!(report.complete);
    for (ours, theirs) in report.standings.iter().zip(&expected.standings) {
        assert_eq!(
            (&ours.against, ours.pairs, ours.discs),
            (&theirs.against, theirs.pairs, theirs.discs)
        );
    }
    assert_eq!(games(&merged), games(&whole));
    assert_eq!(play(&three_way(), Some(&merged)).unwrap(), report, "it resumes as a whole run");
}

fn shards_of_different_matches_are_not_merged() {
    let parent = tempdir().unwrap();
    let mut reseeded = duel();
    reseeded.seed = 9;
    let ours = play_shard(duel(), 1, parent.path());
    let theirs = play_shard(reseeded, 2, parent.path());

    let refusal = |folders: [&Path; 2]| merge(&folders, Merge::default()).unwrap_err().to_string();
    assert!(refusal([&ours, &theirs]).contains("seed is 0 there and 9 here"));
    assert!(refusal([&ours, &ours]).contains("game 1 is there twice"));
    assert!(refusal([&ours, parent.path()]).contains("no match in it"));
}

fn a_folder_of_each_version_is_read() {
    for version in ["version-1", "version-2"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(version);
        let report = merge(&[folder], Merge::default()).unwrap();
        assert_eq!((report.games, report.scheduled), (3, 4));
        let first = &report.standings[0];
        assert_eq!((first.name.as_str(), first.totals.to_string()), ("new", "+2 =0 -1".into()));
        assert_eq!(first.forfeits, [(Reason::Crash, 1)].into());
    }
}

fn a_folder_of_version_1_resumes() {
    let folder = tempdir().unwrap();
    play(&duel(), Some(folder.path())).unwrap();
    let whole = games(folder.path());
    let [manifest, file] = ["match.json", "games.ggf"].map(|name| folder.path().join(name));
    let read = || serde_json::from_slice::<Value>(&fs::read(&manifest).unwrap()).unwrap();
    let (present, mut old) = (read(), read());
    old["version"] = 1.into();
    for engine in old["engines"].as_array_mut().unwrap() {
        engine.as_object_mut().unwrap().remove("checksums").unwrap();
    }
    fs::write(&manifest, old.to_string()).unwrap();
    fs::write(&file, fs::read_to_string(&file).unwrap().lines().next().unwrap()).unwrap();

    assert!(play(&duel(), Some(folder.path())).unwrap().complete);
    assert_eq!((games(folder.path()), read()), (whole, present));
}

fn a_rebuilt_engine_is_refused_unless_allowed() {
    let parent = tempdir().unwrap();
    let (script, folder) = (parent.path().join("key=value.py"), parent.path().join("out"));
    let mut settings = duel();
    settings.entrants[1].args.push(script.to_str().unwrap().into());
    let is_refused = |error| matches!(error, Err(Error::Rebuilt { name }) if name == "b");

    fs::write(&script, "first").unwrap();
    let shard = play_shard(settings.clone(), 1, parent.path());
    let mut event = open(settings.clone(), Some(&folder)).unwrap();
    fs::write(&script, "second").unwrap();
    assert!(is_refused(event.play(&Stop::new(), &mut |_| {})), "while the match runs");
    drop(event);
    assert!(is_refused(play(&settings, Some(&folder)).map(drop)));

    let shards = [shard, play_shard(settings.clone(), 2, parent.path())];
    assert!(is_refused(merge(&shards, Merge::default()).map(drop)));
    assert!(merge(&shards, Merge { allow_rebuilt: true, ..Merge::default() }).unwrap().complete);

    play(&Settings { allow_rebuilt: true, ..settings.clone() }, Some(&folder)).unwrap();
    assert!(play(&settings, Some(&folder)).unwrap().complete, "that build is now known");
}

fn a_lengthened_match_has_the_games_of_a_long_one() {
    let generated = Openings::Generated(Position::START);
    for (openings, first) in [(generated, 1), (duel().openings, 2), (listed(&["f5", "f5d6"]), 3)] {
        let parent = tempdir().unwrap();
        let [long, grown] = ["long", "grown"].map(|name| parent.path().join(name));
        let with = |pairs| Settings { pairs, openings: openings.clone(), ..duel() };
        play(&with(6), Some(&long)).unwrap();
        play(&with(first), Some(&grown)).unwrap();
        assert_eq!(play(&with(6), Some(&grown)).unwrap().games, 12);
        assert_eq!(games(&grown), games(&long));
        assert_eq!(merge(&[grown], Merge::default()).unwrap().scheduled, 12);
    }
}
