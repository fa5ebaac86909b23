//! An opponent that opens as a player does.

use outflank_engine::{Analysis, Color, Engine, Game, Limits, Move, Position, Random, SquareSet};
use outflank_player::Rules;
use outflank_records::find::Target;

use super::Career;

/// Hardly any game is followed further than this.
const PLIES: usize = 30;
/// Deep enough for a score to show, and over at once.
const SCORE_DEPTH: u32 = 10;
/// The latest so many games with each colour are enough, and keep a stored opponent small.
const MOST_GAMES: usize = 500;

/// How a player's games began.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    /// The first moves of each game, with the player's colour and the game's weight.
    pub lines: Vec<(Game, Color, f64)>,
}

impl Openings {
    /// A move that the player [has made](Self::choose) in `position`, with its score.
    pub fn play<P: Rules>(
        &self,
        position: P,
        engine: &mut Engine,
        random: &mut Random,
    ) -> Option<Analysis<P::Move>> {
        let square = self.choose(position.othello()?, random)?.square()?;
        let limits = Limits::new().depth(SCORE_DEPTH).excluding(!SquareSet::from(square));
        Some(position.search(engine, &limits, &mut |_| {}))
    }

    /// One of the moves that the player has made in `position`, as often as they made it lately.
    /// `None` if they have never been there.
    pub fn choose(&self, position: Position, random: &mut Random) -> Option<Move> {
        let target = Target::new(position);
        let own = self.lines.iter().filter(|(_, side, _)| *side == position.side_to_move());
        let moves = own.filter_map(|(game, _, weight)| Some((target.find(game)?.next?, weight)));
        // The first of exponential waiting times falls to each in proportion to its weight.
        let waits = moves.map(|(turn, weight)| (turn, -(1.0 - random.fraction()).ln() / weight));
        waits.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(turn, _)| turn)
    }
}

impl Career {
    /// The player's openings, to be followed.
    pub fn openings(&self) -> Openings {
        let games = Color::ALL.into_iter().flat_map(|side| self.openings_as(side).take(MOST_GAMES));
        let lines = games.map(|played| {
            let mut game = played.record.game.clone();
            while game.moves().len() > PLIES {
                game.undo();
            }
            (game, played.side, played.weight)
        });
        Openings { lines: lines.collect() }
    }
}
