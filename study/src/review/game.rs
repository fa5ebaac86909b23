//! A recorded game with its review.

use std::borrow::Borrow;
use std::iter;

use outflank_engine::{Color, Game, Move, TimeControl};
use outflank_player::{Scoresheet, Variation};
use outflank_records::find::{AmbiguousName, Query, Selected, Selection, UnknownName};
use outflank_records::{GameTree, Record};

use super::{Review, ReviewedMove, Total};

/// How games are reviewed. The default is what `outflank review` does.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReviewSettings {
    /// For [`Review::depth`].
    pub depth: Option<u32>,
    /// For [`Review::exact`].
    pub exact: Option<u32>,
    /// For [`Review::skip`]. The default is the moves that the record says were imposed.
    pub skip: Option<usize>,
}

impl ReviewSettings {
    /// For averages over many games, where a search of any one move matters little.
    pub const QUICK: Self = Self { depth: Some(10), exact: Some(16), skip: None };
}

/// A game with its players and notes, and the review of its moves.
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    /// Its place among the games that were given, from 1.
    pub index: u64,
    /// The main line.
    pub record: Record,
    /// [Run](Review::run) it to do the work.
    pub review: Review,
    /// The sides whose moves count in totals and make puzzles.
    pub sides: Vec<Color>,
    /// The same game with its comments and variations, if it came with any.
    pub tree: Option<GameTree>,
    /// One review for each variation, [if they are wanted](Self::add_variations).
    pub variations: Vec<Review>,
}

impl ReviewedGame {
    /// The game with nothing searched yet.
    pub fn new(index: u64, record: Record, settings: ReviewSettings) -> Self {
        let review = Review::new(&record.game)
            .exact(settings.exact.unwrap_or(Review::EXACT_EMPTIES))
            .skip(settings.skip.unwrap_or(record.imposed_moves()));
        let review = settings.depth.into_iter().fold(review, Review::depth);
        Self { index, record, review, sides: Color::ALL.into(), tree: None, variations: Vec::new() }
    }

    /// Has the moves of every variation in its [tree](Self::tree) reviewed too, each of them once.
    pub fn add_variations(&mut self) {
        let Some(tree) = self.tree.clone() else { return };
        let sheet: Scoresheet = Scoresheet::from_tree(tree, TimeControl::default());
        for Variation { moves, shared, .. } in sheet.variations() {
            let mut game = Game::from_position(sheet.start());
            let played = moves.into_iter().try_for_each(|turn| game.play(turn));
            played.expect("every move in a tree is legal");
            self.variations.push(self.review.of_variation(&game, shared));
        }
    }

    /// The review of the main line, and then those of the variations.
    pub fn reviews(&self) -> impl Iterator<Item = &Review> {
        iter::once(&self.review).chain(&self.variations)
    }

    /// [`reviews`](Self::reviews), to be run.
    pub fn reviews_mut(&mut self) -> impl Iterator<Item = &mut Review> {
        iter::once(&mut self.review).chain(&mut self.variations)
    }

    /// The marked moves of its [sides](Self::sides) in some `reviews`, each with the moves before it.
    pub fn mistakes<'a>(
        &self,
        reviews: impl IntoIterator<Item = &'a Review>,
    ) -> impl Iterator<Item = (&'a [Move], &'a ReviewedMove)> {
        let moves = reviews.into_iter().flat_map(|review| {
            review.moves().iter().map(|it| (&review.game().moves()[..it.ply], it))
        });
        moves.filter(|(_, it)| it.is_marked() && self.sides.contains(&it.side()))
    }

    /// The player's name, made safe for a terminal, or else the colour.
    pub fn player(&self, side: Color) -> String {
        match self.record.side(side).name.replace(char::is_control, " ").trim() {
            "" => side.to_string(),
            name => name.to_string(),
        }
    }

    /// The opening's name.
    pub fn opening(&self) -> Option<&'static str> {
        match self.record.is_xot() {
            true => Some("XOT"),
            false => outflank_book::opening_name(&self.record.game),
        }
    }

    /// Black's and White's losses, each under the player's [label](Self::label).
    pub fn totals(&self) -> [(String, Total); 2] {
        Color::ALL.map(|side| (self.label(side), Total::of(&self.review, side)))
    }
}

/// Picks one player's games, or all, out of those that are offered.
///
/// As with a [`Selection`], games wait for the end if only part of a name was given.
pub struct GameChoice {
    selection: Option<Selection<Candidate>>,
    side: Option<Color>,
}

/// A game, and a record that has the names by which its players can be asked for.
struct Candidate {
    names: Record,
    game: ReviewedGame,
}

impl Borrow<Record> for Candidate {
    fn borrow(&self) -> &Record {
        &self.names
    }
}

impl GameChoice {
    /// The games of `player`, or with `None` every game. With a `side`, only that colour counts.
    pub fn new(player: Option<&str>, side: Option<Color>) -> Self {
        let selection = player.map(|name| Selection::new(Query::new().player(name, side)));
        Self { selection, side }
    }

    /// Gives the game back, with the player's [sides](ReviewedGame::sides), if it is certain to be
    /// wanted.
    pub fn offer(&mut self, game: ReviewedGame) -> Option<ReviewedGame> {
        let Some(selection) = &mut self.selection else {
            return Some(ReviewedGame {
                sides: self.side.map_or(game.sides, |it| vec![it]),
                ..game
            });
        };
        let mut names = Record::default();
        [names.black.name, names.white.name] = Color::ALL.map(|side| game.player(side));
        selection.offer(game.index, Candidate { names, game }).map(with_sides)
    }

    /// The games that have waited, once all have been offered.
    pub fn finish(&mut self) -> Result<Vec<ReviewedGame>, NameError> {
        let Some(selection) = &mut self.selection else { return Ok(Vec::new()) };
        Ok(NameError::check(selection)?.into_iter().map(with_sides).collect())
    }
}

fn with_sides(selected: Selected<Candidate>) -> ReviewedGame {
    ReviewedGame { sides: selected.sides, ..selected.record.game }
}

/// Why a name does not pick out one player or event.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NameError {
    /// No game has it.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// It fits several players.
    #[error(transparent)]
    Ambiguous(#[from] AmbiguousName),
    /// None of the player's games meets the other conditions, or there is no game at all.
    #[error("no game matches")]
    NoGame,
}

impl NameError {
    /// The games that have waited in `selection`, if each of its names picks out what it should.
    pub fn check<G: Borrow<Record>>(
        selection: &mut Selection<G>,
    ) -> Result<Vec<Selected<G>>, Self> {
        let unknown = selection.query().unknown_names().next();
        unknown.map_or_else(|| Ok(selection.finish()?), |name| Err(name.into()))
    }

    /// The whole names that may have been meant.
    pub fn candidates(&self) -> Vec<&str> {
        match self {
            Self::Unknown(name) => name.nearest().iter().map(String::as_str).collect(),
            Self::Ambiguous(name) => name.players().collect(),
            Self::NoGame => Vec::new(),
        }
    }
}
