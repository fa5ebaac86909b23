//! What was played in a position, with the results and the engine's opinion.

use std::fmt;

use outflank_book::Opening;
use outflank_engine::{Limits, Line, Move, Score, Stop};
use outflank_player::Player;
use outflank_records::find::{Continuations, NextMoves, Query, Results};
use outflank_records::printable;

use crate::sentence::counted;

/// Where the book has no score, one takes about a tenth of a second at this depth.
const SCORE_DEPTH: u32 = 16;

/// The moves that the games of a query made in a position. It displays as a table, or with a player
/// as one table for each side of the board.
#[derive(Clone, Debug)]
pub struct Table {
    /// The counts.
    pub moves: NextMoves,
    /// The whole name of the player that was asked for.
    pub player: Option<String>,
    /// That of the opponent.
    pub opponent: Option<String>,
    scores: Vec<Line>,
}

impl Table {
    /// What `query` has found, once it has seen every game.
    pub fn new(moves: NextMoves, query: &Query) -> Self {
        let (player, opponent) = (query.player_name(), query.opponent_name());
        Self { moves, player, opponent, scores: Vec::new() }
    }

    /// Scores the moves, by the book as far as it knows them.
    pub fn add_scores(&mut self, player: &mut Player, stop: &Stop) {
        let (position, limits) = (self.moves.own.position(), Limits::new().depth(SCORE_DEPTH));
        self.scores = player.hint(position, usize::MAX, limits.until(stop), &mut |_| {}).lines;
    }

    /// The engine's score for `turn`, if scores were added.
    pub fn score(&self, turn: Move) -> Option<Score> {
        self.scores.iter().find(|line| line.first == turn).map(|line| line.score)
    }

    /// The name of the opening that `turn` leads to.
    pub fn opening_after(&self, turn: Move) -> Option<&'static str> {
        Opening::at(self.moves.own.position().board().play(turn)?).map(Opening::name)
    }

    /// How the player has done in these games, in words.
    pub fn record(&self) -> Option<String> {
        let Results { games, wins, draws, losses, .. } = self.moves.players_total();
        let against = self.opponent.as_ref().map(|name| format!(" against {name}"));
        let record = format!(
            "{}{}, in {}: {wins} won, {draws} drawn, {losses} lost.",
            self.player.as_ref().filter(|_| games > 0)?,
            against.unwrap_or_default(),
            counted(games as usize, "game")
        );
        Some(printable(&record).to_string())
    }

    fn write_rows(&self, f: &mut fmt::Formatter<'_>, found: &Continuations) -> fmt::Result {
        let total = found.total();
        let score = |text: String| if self.scores.is_empty() { text } else { format!("{text:>8}") };
        let row = |label: String, results: Results, turn: Option<Move>| {
            let Results { games, wins, draws, losses, .. } = results;
            let percent = |share: f64| format!("{:.1}%", 100.0 * share);
            let played = percent(games as f64 / total.games as f64);
            let points = results.share().map_or("-".into(), percent);
            let discs = turn.and_then(|turn| self.score(turn)).map(Score::discs);
            let score = score(discs.map(|discs| format!("{discs:+.2}")).unwrap_or_default());
            let name = turn.and_then(|turn| self.opening_after(turn)).unwrap_or_default();
            let counts = format!("{games:8}  {played:>6} {wins:8} {draws:8} {losses:8}");
            format!("{label:4} {counts}  {points:>6}{score}  {name}").trim_end().to_string()
        };
        writeln!(f, "Results are for {}.\n", found.position().side_to_move())?;
        let heading = if self.scores.is_empty() { "" } else { "   score" };
        writeln!(f, "move    games  played     wins    draws   losses  points{heading}")?;
        for (turn, results) in found.moves() {
            writeln!(f, "{}", row(turn.to_string(), results, Some(turn)))?;
        }
        f.write_str(&row("all".to_string(), total, None))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let NextMoves { own, others } = &self.moves;
        if self.moves.total().games == 0 {
            return f.write_str("No game matches.");
        }
        let Some((player, record)) = self.player.as_deref().map(printable).zip(self.record())
        else {
            return self.write_rows(f, others);
        };
        f.write_str(&record)?;
        let side = own.position().side_to_move();
        for (heading, moves) in [
            (format!("Played by {player}, as {side}."), own),
            (format!("Played against {player}, who had {}.", side.other()), others),
        ] {
            if moves.total().games > 0 {
                write!(f, "\n\n{heading} ")?;
                self.write_rows(f, moves)?;
            }
        }
        Ok(())
    }
}
