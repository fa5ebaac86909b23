//! Different games add up, and none is counted twice.

use outflank_book::GameIds;
use outflank_engine::Random;

use super::*;

fn learn(book: &mut Book, games: &[&str]) {
    let mut ids = GameIds::new();
    for moves in games {
        book.learn(&learning(book, moves).known_as(ids.identify(&game(moves), ""))).unwrap();
    }
}

#[test]
fn builds_from_different_games_add_up_and_a_rerun_adds_nothing() {
    let folder = Folder::new();
    for _ in 0..2 {
        folder.built("a", &["f5d6c3"; 3]);
        let book = folder.built("a", &["f5f6e6", "f5d6c5", "f5d6c5"]);
        assert_eq!(["f5", "f5d6", "f5d6c3"].map(|moves| games_at(&book, moves)), [6, 5, 3]);
    }
}

#[test]
fn learning_that_was_stopped_goes_on_without_counting_twice() {
    let folder = Folder::new();
    let games = ["f5d6", "f5d6", &past_the_pass(), "f5d6", "f5f6"];
    learn(&mut folder.book("a"), &games[..3]);
    learn(&mut folder.book("a"), &games);
    let whole = std::fs::read(folder.path("a")).unwrap();
    learn(&mut folder.book("a"), &games);
    assert_eq!(std::fs::read(folder.path("a")).unwrap(), whole);

    let book = folder.built("a", &games);
    assert_eq!(["f5", "f5d6", BEFORE_PASS].map(|moves| games_at(&book, moves)), [5, 3, 1]);
}

#[test]
fn a_game_that_is_learned_as_it_is_played_is_always_new() {
    let folder = Folder::new();
    let mut book = folder.built("a", &["f5d6"]);
    (0..2).for_each(|_| book.learn(&learning(&book, "f5d6")).unwrap());
    assert_eq!(games_at(&book, "f5d6"), 3);
}

#[test]
fn a_merge_counts_the_games_that_its_books_share_once() {
    let folder = Folder::new();
    Book::merge_forgetting_games(&mut [folder.built("base", &["f5d6"; 4])], folder.path("base"))
        .unwrap();
    folder.built("base", &["f5d6c3"; 2]);
    let mut copies = [("a", "f5d6c4"), ("b", "f5d6c5")].map(|(name, moves)| {
        Book::merge(&mut [folder.book("base")], folder.path(name)).unwrap();
        learn(&mut folder.book(name), &[moves, "f5d6c6"]);
        folder.book(name)
    });
    Book::merge(&mut copies, folder.path("base")).unwrap();
    Book::merge(&mut [folder.book("base"), folder.book("a")], folder.path("base")).unwrap();
    assert_eq!(games_at(&folder.book("base"), "f5d6"), 4 + 2 + 3);
}

#[test]
fn builds_with_any_limits_end_with_the_counts_of_a_plain_tally() {
    let mut random = Random::new(3);
    let mut random_game = |_| {
        let mut game = Game::new();
        for _ in 0..5 {
            let moves = game.position().board().moves().into_iter().take(2);
            game.follow(random.choose(moves).unwrap().into()).unwrap();
        }
        game
    };
    let games: Vec<Game> = (0..30).map(&mut random_game).collect();
    let mut ids = GameIds::new();
    let ids: Vec<_> = games.iter().map(|game| ids.identify(game, "")).collect();

    let folder = Folder::new();
    let mut book = folder.book("a");
    for (part, moves, positions) in
        [(0..20, 2, 99), (10..30, 5, 12), (0..15, 5, 99), (15..30, 5, 99)]
    {
        let mut played = Played::new(moves);
        part.for_each(|index| played.add(&games[index], ids[index]));
        let growth = Growth::new().depth(1).positions(positions);
        book.build(&played, &growth, &mut engines(1), &mut |_| {}).unwrap();
    }
    let mut tally: HashMap<Board, u32> = HashMap::new();
    for position in games.iter().flat_map(Game::positions) {
        *tally.entry(position.board().canonical().0).or_default() += 1;
    }
    for (board, games) in tally {
        assert_eq!(book.entry(board).unwrap().unwrap().games, games, "{board:?}");
    }
}
