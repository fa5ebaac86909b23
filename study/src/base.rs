//! A base of games: what was played in a position, by whom, and how it went.
//!
//! [`outflank_records::find`] does that for games as they are read. A [`Base`] holds them in
//! memory, for a front end that asks about one position after another.

use std::borrow::Borrow;

use outflank_book::Opening;
use outflank_engine::{Game, Move, Position, Square, SquareSet, Symmetry};
use outflank_records::Record;
use outflank_records::find::{
    Continuations, NextMoves, Query, Results, Selected, Selection, Target,
};

use crate::NameError;

/// Games with their players, tags and results, but without notes or variations.
///
/// ```
/// use outflank_study::base::Base;
/// use outflank_study::player::records::{Record, find::Query, transcript};
///
/// let mut base = Base::default();
/// for moves in ["f5d6c3d3c4f4", "c4e3f6e6f5g6", "f5f6e6f4e3"] {
///     base.add(Record::new(transcript::parse(moves)?));
/// }
/// let tiger = transcript::parse("f5d6c3d3c4")?.position();
/// assert_eq!(base.search(tiger, Query::new())?.numbers, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Base {
    games: Vec<StoredGame>,
}

/// A whole [`Record`] has every position of its game, and is several times as large.
#[derive(Debug)]
struct StoredGame {
    /// With the start and the outcome, and no moves.
    header: Record,
    squares: Box<[Square]>,
}

/// The games that reach a position.
#[derive(Clone, Debug)]
pub struct Found {
    /// Their numbers in the base, from 1.
    pub numbers: Vec<u64>,
    /// What they played next.
    pub moves: NextMoves,
    /// The whole name of the player that was asked for.
    pub player: Option<String>,
}

impl Base {
    /// Adds a game, under the next number.
    pub fn add(&mut self, mut record: Record) {
        let squares = record.game.moves().iter().filter_map(|turn| turn.square()).collect();
        record.result = record.outcome();
        (record.game, record.notes) = (Game::from_position(record.game.start()), Vec::new());
        // Unlike the original, a copy has no room to spare for moves.
        self.games.push(StoredGame { header: record.clone(), squares });
    }

    /// How many games it has.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// The game with this number, from 1.
    pub fn game(&self, number: u64) -> Option<Record> {
        let stored = self.games.get(usize::try_from(number).ok()?.checked_sub(1)?)?;
        let mut record = stored.header.clone();
        record.game = stored.replay(usize::MAX);
        Some(record)
    }

    /// The games that reach `position`, by any order of moves and in any of its eight forms, among
    /// those whose players, year and event `query` asks for.
    pub fn search(&self, position: Position, query: Query) -> Result<Found, NameError> {
        let mut selection = Selection::new(query);
        let offers = self.games.iter().zip(1..);
        let mut games: Vec<_> =
            offers.filter_map(|(game, number)| selection.offer(number, game)).collect();
        games.extend(selection.finish()?);
        if let Some(unknown) = selection.query().unknown_names().next() {
            return Err(unknown.into());
        }

        let target = Target::new(position);
        let shapes = Symmetry::ALL.map(|turn| position.board().transformed(turn).empty_squares());
        let (mut numbers, mut moves) = (Vec::new(), NextMoves::new(position));
        for Selected { number, record: stored, sides } in games {
            let Some(game) = stored.one_move_past(&shapes) else { continue };
            if target.find(&game).is_some() {
                let mut record = Record::new(game);
                record.result = stored.header.result;
                moves.add(&Selected { number, record, sides });
                numbers.push(number);
            }
        }
        Ok(Found { numbers, moves, player: selection.query().player_name() })
    }
}

impl StoredGame {
    /// The game up to the move after it has one of these sets of empty squares. That is far quicker
    /// to find out than the colours of the discs, and rules out nearly every other game.
    fn one_move_past(&self, shapes: &[SquareSet; 8]) -> Option<Game> {
        let empty = self.header.game.start().board().empty_squares();
        let placed = empty.len().checked_sub(shapes[0].len())?;
        let filled: SquareSet = self.squares.get(..placed)?.iter().copied().collect();
        shapes.contains(&(empty - filled)).then(|| self.replay(placed + 1))
    }

    /// The game up to so many discs.
    fn replay(&self, placed: usize) -> Game {
        let mut game = Game::from_position(self.header.game.start());
        for &square in self.squares.iter().take(placed) {
            game.follow(square.into()).expect("the moves come from a legal game");
        }
        game
    }
}

impl Borrow<Record> for &StoredGame {
    fn borrow(&self) -> &Record {
        &self.header
    }
}

/// The name of the opening that `turn` leads to.
pub fn opening_after(position: Position, turn: Move) -> Option<&'static str> {
    Opening::at(position.board().play(turn)?).map(Opening::name)
}

/// A table of the moves that games made in a position, with their results and opening names.
pub fn table(found: &Continuations) -> String {
    let (position, total) = (found.position(), found.total());
    if total.games == 0 {
        return "No game matches.".to_string();
    }
    let row = |label: String, results: Results, name: Option<&str>| {
        let Results { games, wins, draws, losses, .. } = results;
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let played = percent(games as f64 / total.games as f64);
        let (points, name) =
            (results.share().map_or("-".into(), percent), name.unwrap_or_default());
        let counts = format!("{games:8}  {played:>6} {wins:8} {draws:8} {losses:8}");
        format!("{label:4} {counts}  {points:>6}  {name}").trim_end().to_string()
    };
    let mut lines = vec![
        format!("Results are for {}.\n", position.side_to_move()),
        "move    games  played     wins    draws   losses  points".to_string(),
    ];
    for (turn, results) in found.moves() {
        lines.push(row(turn.to_string(), results, opening_after(position, turn)));
    }
    lines.push(row("all".to_string(), total, None));
    lines.join("\n")
}
