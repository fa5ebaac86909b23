//! Measures the levels for `docs/levels.md`: how often a beginner beats each, and the discs that it
//! loses in a game against itself. Files of games add the same figure for the people in them.
//!
//! `cargo run --release -p outflank-study --example levels -- [GAMES] [FILE]...`

use std::error::Error;

use outflank_engine::{Board, Color, Game, Move, Random, SquareSet};
use outflank_records::{Reader, Record, find};
use outflank_study::player::{Book, Engine, Options, Player, Settings, Stop};
use outflank_study::{Losses, Phase, Review};

const LEVELS: [u32; 9] = [0, 1, 2, 3, 4, 5, 6, 8, 10];
const REVIEW_DEPTH: u32 = 14;
/// These games are not reviewed, and so cost little.
const AGAINST_BEGINNER: u32 = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: usize = arguments.next().map_or(Ok(50), |count| count.parse())?;
    let engine = || Engine::new(Options::new().threads(1).hash_mb(64));
    let (mut judge, mut random) = (engine()?, Random::new(1));
    println!("level  beginner wins  opening  midgame  endgame  total");
    for level in LEVELS {
        let settings = Settings::new().level(level).seed(1);
        let mut player = Player::new(engine()?, settings, Some(Book::built_in()));
        let sides = Color::ALL.into_iter().cycle().take(AGAINST_BEGINNER as usize);
        let wins = (level <= 5).then(|| {
            let wins = sides.filter(|&side| {
                play(&mut player, Some(side), &mut random).position().final_score(side) > 0
            });
            format!("{:.1}%", 100.0 * wins.count() as f64 / f64::from(AGAINST_BEGINNER))
        });
        let own: Vec<Game> = (0..games).map(|_| play(&mut player, None, &mut random)).collect();
        println!("{level:5}  {:>13}  {}", wins.unwrap_or_default(), losses(&own, &mut judge));
    }
    for path in arguments {
        let records = Reader::open(&path)?.flatten().flat_map(|item| item.content.into_record());
        let mut records: Vec<Record> = records.filter(|it| !find::has_program(it)).collect();
        random.shuffle(&mut records);
        let sample: Vec<Game> = records.into_iter().take(4 * games).map(|it| it.game).collect();
        println!("{:20}  {}  {path}", "", losses(&sample, &mut judge));
    }
    Ok(())
}

/// A game of `player` against the beginner, who has this side, or else against itself.
fn play(player: &mut Player, beginner: Option<Color>, random: &mut Random) -> Game {
    let mut game = Game::new();
    while !game.position().board().is_over() {
        let position = game.position();
        let turn = match Some(position.side_to_move()) == beginner {
            true => beginners_move(position.board(), random),
            false => player.choose_move(position, None, &Stop::new(), &mut |_| {}).lines[0].first,
        };
        game.play(turn).expect("both choose legal moves");
    }
    game
}

/// A corner, or else the move that turns the most discs.
fn beginners_move(board: Board, random: &mut Random) -> Move {
    let appeal =
        |&at: &_| (SquareSet::CORNERS.contains(at), board.flips(at).len(), random.next_u64());
    board.moves().into_iter().max_by_key(appeal).map_or(Move::Pass, Move::Place)
}

/// What one side loses in an average game, in each phase and in all.
fn losses(games: &[Game], judge: &mut Engine) -> String {
    let mut phases = [Losses::default(); 3];
    for game in games {
        let mut review = Review::new(game).depth(REVIEW_DEPTH);
        review.run(judge, &Stop::new(), &mut |_| {});
        for (phase, sum) in Phase::ALL.into_iter().zip(&mut phases) {
            *sum = *sum + Color::ALL.into_iter().map(|it| review.losses(it, Some(phase))).sum();
        }
    }
    let [opening, midgame, endgame] = phases.map(|sum| sum.discs / (2 * games.len()) as f64);
    format!("{opening:7.1}  {midgame:7.1}  {endgame:7.1}  {:5.1}", opening + midgame + endgame)
}
