//! The starts of the games.

use outflank_engine::{Game, Position, Random};
use outflank_player::openings;

use crate::Error;
use crate::error::require;

/// Where a match's openings come from. Either way the seed fixes their order, and they come round
/// again if there are more pairs than openings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    /// Eight moves from this position that leave the game about level. No two reach the same
    /// position or its mirror image.
    Generated(Position),
    /// These games, each played on from its last position.
    Listed(Vec<Game>),
}

impl Openings {
    pub(crate) fn all_start_among(&self, starts: &[Position]) -> bool {
        match self {
            Self::Generated(start) => starts.contains(start),
            Self::Listed(games) => games.iter().all(|game| starts.contains(&game.start())),
        }
    }

    /// The first `count` openings in the order for `seed`, or all if there are fewer.
    pub(crate) fn draw(&self, count: usize, seed: u64) -> Result<Vec<Game>, Error> {
        let mut random = Random::new(seed);
        let openings = match self {
            Self::Generated(start) => openings::level(*start, count, &mut random)
                .map_err(|error| Error::Resources(error.to_string()))?,
            Self::Listed(games) => {
                if let Some(index) = games.iter().position(|game| game.position().board().is_over())
                {
                    let number = index + 1;
                    return Err(Error::Settings(format!("opening {number} is a finished game")));
                }
                let mut order: Vec<&Game> = games.iter().collect();
                random.shuffle(&mut order);
                order.into_iter().take(count).cloned().collect()
            }
        };
        require(!openings.is_empty(), "there are no openings to play")?;
        Ok(openings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generated_openings_follow_the_seed_and_not_the_count() {
        let draw = |count, seed| Openings::Generated(Position::START).draw(count, seed).unwrap();
        let openings = draw(12, 1);
        assert!(openings.iter().all(|game| game.moves().len() == 8));
        assert_eq!(openings[..5], draw(5, 1));
        assert_ne!(openings[..5], draw(5, 2));
    }
}
