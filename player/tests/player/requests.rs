//! Requests: their order, their ends, and pondering.

use std::time::{Duration, Instant};

use outflank_engine::{Analysis, Position, ScoreKind, variant};
use outflank_player::{Error, Limits, News, PlayerThread, Scoresheet, Settings};
use outflank_records::Note;

use crate::{ENDING, engine, player, sheet, thread};

fn choose(player: &mut PlayerThread, sheet: &Scoresheet) -> Analysis {
    player.choose_move(sheet, Instant::now(), Duration::ZERO).wait().unwrap()
}

#[test]
fn two_games_share_one_player_and_each_gets_its_own_move() {
    let mut player = thread(Settings::new().level(6), None);
    let games = [sheet("f5"), sheet(ENDING)];
    let requests =
        games.each_ref().map(|it| player.choose_move(it, Instant::now(), Duration::ZERO));
    for (game, request) in games.iter().zip(requests).rev() {
        assert!(game.position().play(request.wait().unwrap().best_move().unwrap()).is_ok());
    }
}

#[test]
fn pondering_is_silent_ends_by_itself_and_shortens_the_next_search() {
    let [plain, pondered] = [false, true].map(|ponders| {
        let (mut player, mut game) = (thread(Settings::new().ponder(ponders), None), sheet(ENDING));
        let news = player.ponder(&game).map(|request| request.news().recv().unwrap());
        assert_eq!(matches!(news, Some(News::Done)), ponders);
        assert!(player.ponder(&game).is_none());
        let reply = engine().search(game.position().board(), &Limits::new());
        game.play(reply.best_move().unwrap(), Note::default()).unwrap();
        choose(&mut player, &game)
    });
    assert_eq!(pondered.score, plain.score);
    assert!(pondered.nodes < plain.nodes / 2, "{} and {}", pondered.nodes, plain.nodes);
}

#[test]
fn pondering_gives_way_and_can_be_resumed() {
    let (mut player, game) = (thread(Settings::new().ponder(true), None), sheet("f5"));
    let pondering = player.ponder(&game).unwrap();
    assert_eq!(choose(&mut player, &sheet(ENDING)).kind, ScoreKind::Exact);
    assert!(pondering.is_stopping() && player.ponder(&game).is_some());
}

#[test]
fn a_stopped_hint_has_a_move_and_a_stopped_query_has_no_answer() {
    let mut player = thread(Settings::new(), None);
    let hint = player.hint(Position::START, 1, Limits::new());
    let query = player.query(Position::START, Limits::new());
    query.stop();
    hint.stop();
    assert!(hint.wait().unwrap().best_move().is_some());
    assert!(matches!(query.wait(), Err(Error::NoAnalysis)));
}

#[test]
fn dropping_the_player_ends_an_endless_request() {
    let request = thread(Settings::new(), None).hint(Position::START, 1, Limits::new());
    assert!(request.wait().is_ok());
}

#[test]
fn a_player_takes_the_variants_too() {
    let mut player = player(Settings::new(), None);
    let start = variant::Variant::Annexation.start();
    let best = player.best_moves(start, usize::MAX, Limits::new().depth(2)).unwrap();
    assert_eq!(best.lines.len(), 4);
}

#[test]
fn a_balanced_opening_is_level_imposed_and_follows_the_seed() {
    let opening = |seed| {
        let mut player = player(Settings::new().seed(seed), None);
        player.balanced_opening(Position::START).unwrap().unwrap()
    };
    let record = opening(1);
    assert_eq!((record.game.moves().len(), record.imposed_moves()), (8, 8));
    let score = engine().search(record.game.position().board(), &Limits::new().depth(12)).score;
    assert!(score.discs().abs() < 6.0, "{score}");
    assert!(opening(1) == record && opening(2) != record);
}
