//! The games of a match, each known by its index alone.
//!
//! Games `2p` and `2p + 1` are pair `p`: one opening, with the colours swapped. Every pairing plays
//! an opening before any plays the next, so a match that is cut short is still even. Folders and
//! shards rely on this numbering.

use outflank_engine::batch::Shard;

use crate::Settings;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Every engine meets every other.
    RoundRobin,
    /// The first engine meets each of the others.
    Gauntlet,
}

impl Format {
    pub(crate) fn pairings(self, entrants: usize) -> Vec<[usize; 2]> {
        let hosts = if self == Self::Gauntlet { 1 } else { entrants };
        (0..hosts).flat_map(|host| (host + 1..entrants).map(move |guest| [host, guest])).collect()
    }
}

/// A game that is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub index: usize,
    /// How many openings come before this game's.
    pub round: usize,
    /// The entrants with Black and with White.
    pub players: [usize; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pairings: Vec<[usize; 2]>,
    rounds: usize,
    shard: Shard,
}

impl Schedule {
    pub(crate) fn new(settings: &Settings) -> Self {
        let pairings = settings.format.pairings(settings.entrants.len());
        Self { pairings, rounds: settings.pairs, shard: settings.shard }
    }

    /// The game with this index, if it is in the shard.
    pub(crate) fn fixture(&self, index: usize) -> Option<Fixture> {
        let pair = index / 2;
        let round = pair / self.pairings.len();
        let mut players = self.pairings[pair % self.pairings.len()];
        players.rotate_left(index % 2);
        let is_ours = round < self.rounds && self.shard.contains(pair as u64);
        is_ours.then_some(Fixture { index, round, players })
    }

    /// The shard's games, in order.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        self.pairs().flat_map(|pair| [2 * pair, 2 * pair + 1]).filter_map(|game| self.fixture(game))
    }

    pub(crate) fn games(&self) -> usize {
        2 * self.pairs().len()
    }

    fn pairs(&self) -> impl ExactSizeIterator<Item = usize> {
        self.shard.indices(self.rounds * self.pairings.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixtures(format: Format, entrants: usize, rounds: usize, shard: Shard) -> Vec<Fixture> {
        let schedule = Schedule { pairings: format.pairings(entrants), rounds, shard };
        let fixtures: Vec<_> = schedule.fixtures().collect();
        assert_eq!(fixtures.len(), schedule.games());
        fixtures
    }

    #[test]
    fn a_round_robin_plays_each_opening_once_in_every_seating() {
        let games = fixtures(Format::RoundRobin, 4, 3, Shard::WHOLE);
        let mut seatings: Vec<_> = games.iter().map(|game| (game.round, game.players)).collect();
        seatings.sort();
        seatings.dedup();
        assert_eq!((games.len(), seatings.len()), (3 * 4 * 3, 3 * 4 * 3));
        assert!(games.iter().all(|game| game.players[0] != game.players[1]));
    }

    #[test]
    fn a_gauntlet_has_the_first_engine_in_every_game() {
        let games = fixtures(Format::Gauntlet, 3, 1, Shard::WHOLE);
        let players: Vec<_> = games.iter().map(|game| game.players).collect();
        assert_eq!(players, [[0, 1], [1, 0], [0, 2], [2, 0]]);
    }

    #[test]
    fn shards_partition_the_whole() {
        for count in [1, 2, 3, 7, 40] {
            let shards = (1..=count).map(|number| Shard::new(number, count).unwrap());
            let mut joined: Vec<_> =
                shards.flat_map(|shard| fixtures(Format::RoundRobin, 3, 5, shard)).collect();
            joined.sort_by_key(|game| game.index);
            assert_eq!(joined, fixtures(Format::RoundRobin, 3, 5, Shard::WHOLE));
        }
    }
}
