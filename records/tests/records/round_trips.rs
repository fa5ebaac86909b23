//! Whatever is written reads back the same.

use std::time::Duration;

use outflank_engine::{Color, Game, Move, Position, Random, SquareSet, TimeControl};
use outflank_records::{
    Content, Ending, Format, Note, Outcome, Problem, Reader, Record, ggf, transcript,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::games;

const WITH_NAMES: [Format; 3] = [Format::Ggf, Format::Sgf, Format::Pgn];
/// Pieces of each format's own syntax.
const HOSTILE_TEXT: &str =
    r#"(\]|\[|;\)|\(;GM\[2|\n|\r|\x00|\\|"|"\]|\[Black "|&#10;|&|#|%|\{|”|Ｆ|é| |f5){0,6}"#;

/// Up to `length` random moves, starting `skipped` moves into a game.
fn random_game(seed: u64, skipped: usize, length: usize) -> Game {
    let mut random = Random::new(seed);
    let mut play_on = |mut game: Game, moves| {
        for _ in 0..moves {
            let legal = game.position().after_forced_pass().board().moves();
            let Some(square) = random.choose(legal.into_iter()) else { break };
            game.follow(square.into()).unwrap();
        }
        game
    };
    let start = play_on(Game::new(), skipped).position();
    play_on(Game::from_position(start), length)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn transcripts_round_trip(seed: u64, skipped in 0..3usize, length in 0..70usize) {
        let game = random_game(seed, 20 * skipped, length);
        prop_assert_eq!(transcript::parse(&transcript::write(&game)), Ok(game));
    }

    #[test]
    fn ggf_round_trips_with_any_name(
        seed: u64,
        skipped in 0..3usize,
        name in r"(\]|\[|;\)|\(;|\n|&#93;|&|#|é|a){0,6}",
        millis in 1..10_000_000u64,
    ) {
        let time = Duration::from_millis(millis);
        let mut record = Record::new(random_game(seed, 20 * skipped, 60));
        record.black.name = name;
        record.white.time_control = Some(TimeControl::sudden_death(time));
        record.notes.fill(Note::new(Some(-1.25), Some(time)));
        record.result = Some(Outcome::new(4.0, Ending::Resigned));
        let text = ggf::write(&record);
        prop_assert_eq!(ggf::parse(&text), Ok(record));
        prop_assert_eq!(Reader::from_text(text.repeat(2)).filter(Result::is_ok).count(), 2);
    }

    #[test]
    fn names_results_and_passes_survive_any_chain_of_formats(
        seed: u64,
        skipped in 0..3usize,
        length in 0..90usize,
        texts in [HOSTILE_TEXT, HOSTILE_TEXT, HOSTILE_TEXT],
        margin in -64..=64i32,
        chain in prop::collection::vec(prop::sample::select(&WITH_NAMES[..]), 1..4),
    ) {
        let mut record = Record::new(random_game(seed, 20 * skipped, length));
        let [black, white, place] = texts;
        (record.black.name, record.white.name) = (black, white);
        record.tags.push(("PC".into(), format!("at {place}")));
        let end = record.game.position();
        record.result = Some(match (end.board().is_over(), seed % 3) {
            (_, 0) => Outcome::new(-64.0, Ending::Timeout),
            (_, 1) => Outcome::new(64.0, Ending::Resigned),
            (true, _) => Outcome::new(end.final_score(Color::Black).into(), Ending::Played),
            (false, _) => Outcome::new(margin.into(), Ending::Agreed),
        });
        let mut copy = record.clone();
        for format in chain {
            let text = format.write(&copy);
            let mut twins = games(Reader::from_text(text.repeat(2)));
            prop_assert_eq!(twins.len(), 2, "{}", text);
            copy = twins.remove(1);
            prop_assert_eq!(&copy, &record, "{}", text);
        }
    }

    #[test]
    fn any_board_survives_every_format(discs: u64, colors: u64, is_black: bool) {
        let [black, white] = [colors, !colors].map(|bits| SquareSet::from_bits(bits & discs));
        let side = if is_black { Color::Black } else { Color::White };
        let position = Position::new(black, white, side).unwrap();
        let mut problem = Problem::new(position);
        problem.answers = position.board().moves().into_iter().map(Move::from).zip(-9..).collect();
        let content = Content::Problem(problem);
        for &format in Format::ALL {
            let item = Reader::from_text(format.write_content(&content).unwrap()).next().unwrap().unwrap();
            match item.content {
                Content::Game(record) => prop_assert_eq!(record.game, Game::from_position(position)),
                copy if format == Format::Obf => prop_assert_eq!(&copy, &content),
                copy => prop_assert_eq!(copy, Content::Problem(Problem::new(position))),
            }
        }
    }

    #[test]
    fn damaged_text_gives_items_or_errors(
        text in r#"(f5|d6|\(;|;\)|B\[|BO\[8|\]|-{8}|[XO.-]{60,66}|8/|pP|[0-9]|é|●|\||:| |\n|pa|;|GM\[2\]|\(|\)|\[Event "|"\]|\{"m":|\{|\}|"|moves,|\\){1,30}"#
    ) {
        prop_assert!(Reader::from_text(text).count() > 0);
    }
}
