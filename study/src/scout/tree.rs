//! A player's usual openings with one colour.

use itertools::Itertools;
use outflank_engine::{Game, Move};
use outflank_records::find::Results;

use super::career::{PlayersGame, results};

/// A line is usual if it has this share of the weight of the games, and is not just one game.
const LEAST_SHARE: f64 = 0.05;
/// A line goes on without a break while one move keeps this share of its weight.
const NEARLY_ALL: f64 = 0.9;
const MOST_PLIES: usize = 16;

/// A line in a tree of openings. Those that go on from it follow it.
#[derive(Clone, Debug)]
pub struct Branch {
    /// Its moves from the start.
    pub game: Game,
    /// How many of them belong to the line that it goes on from.
    pub shared: usize,
    /// How many lines it lies inside.
    pub nesting: usize,
    /// Its share of the games with this colour, from 0 to 1. Recent ones count for more.
    pub share: f64,
    /// How its games ended for the player.
    pub results: Results,
}

type Games<'a> = Vec<&'a PlayersGame>;

pub(super) fn branches(games: Games) -> Vec<Branch> {
    let mut tree = Tree { total: weight(&games), branches: Vec::new() };
    tree.grow(&games, &Game::new(), 0);
    tree.branches
}

struct Tree {
    total: f64,
    branches: Vec<Branch>,
}

impl Tree {
    /// Adds the lines that go on from `stem`, with which all of `games` begin.
    fn grow(&mut self, games: &Games, stem: &Game, nesting: usize) {
        for (turn, mut games) in self.usual_moves(games, stem) {
            let mut game = after(stem, turn);
            let whole = weight(&games);
            while let Some((turn, most)) = self.usual_moves(&games, &game).next()
                && weight(&most) >= NEARLY_ALL * whole
            {
                (game, games) = (after(&game, turn), most);
            }
            let (shared, share) = (stem.moves().len(), weight(&games) / self.total);
            let results = results(games.iter().copied());
            self.branches.push(Branch { game: game.clone(), shared, nesting, share, results });
            self.grow(&games, &game, nesting + 1);
        }
    }

    /// The usual moves after `stem` with their games, the commonest first.
    fn usual_moves<'a>(
        &self,
        games: &Games<'a>,
        stem: &Game,
    ) -> impl Iterator<Item = (Move, Games<'a>)> + use<'a> {
        let (ply, least) = (stem.moves().len(), LEAST_SHARE * self.total);
        let next =
            games.iter().filter_map(|&game| Some((*game.record.game.moves().get(ply)?, game)));
        let groups = next.into_group_map().into_iter();
        groups
            .filter(|(_, games)| ply < MOST_PLIES && games.len() > 1 && weight(games) >= least)
            .sorted_by(|one, other| {
                weight(&other.1).total_cmp(&weight(&one.1)).then(one.0.cmp(&other.0))
            })
    }
}

fn after(stem: &Game, turn: Move) -> Game {
    let mut game = stem.clone();
    game.play(turn).expect("a game went on so");
    game
}

fn weight(games: &Games) -> f64 {
    games.iter().map(|game| game.weight).sum()
}
