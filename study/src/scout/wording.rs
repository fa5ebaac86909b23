//! A report in English.

use std::fmt;

use itertools::Itertools;
use outflank_book::{Opening, opening_name};
use outflank_engine::Color;
use outflank_records::find::Results;
use outflank_records::printable;

use super::{Branch, Habit, Report};
use crate::sentence::counted;

/// Such as `Plays f4 in 6 of 8 games, last in 2023. It loses about 7.9 discs: d6 is best.`
impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { turn, games, of, loss, best, .. } = self;
        let last = self.last_year.map(|year| format!(", last in {year}")).unwrap_or_default();
        write!(f, "Plays {turn} in {games} of {of} games{last}. ")?;
        write!(f, "It loses about {loss:.1} discs: {best} is best.")
    }
}

impl Branch {
    /// The name of the last named position among its own moves.
    pub fn opening(&self) -> Option<&'static str> {
        let own = self.game.positions()[self.shared + 1..].iter().rev();
        own.filter_map(|position| Opening::at(position.board())).map(Opening::name).next()
    }
}

impl Report {
    /// The number of games, their years and their results.
    pub fn overview(&self) -> String {
        let [mut all, white] = self.results;
        all += white;
        let Results { games, wins, draws, losses, .. } = all;
        let years = match self.years {
            Some((first, last)) if first < last => format!(" from {first} to {last}"),
            Some((year, _)) => format!(" in {year}"),
            None => String::new(),
        };
        let games = counted(games as usize, "game");
        format!("{games}{years}: {wins} won, {draws} drawn, {losses} lost.")
    }

    fn write_habits(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.habits.is_empty() {
            return writeln!(
                f,
                "\nNo habit was found: a move that loses 2 discs, made in two games."
            );
        }
        writeln!(f, "\nHabits, costliest first. Recent games count for more.")?;
        for (habit, number) in self.habits.iter().zip(1..) {
            let opening = opening_name(&habit.game).map(|name| format!(" ({name})"));
            let (side, moves) = (habit.side(), habit.game.moves().iter().join(" "));
            writeln!(f, "\n{number:3}. As {side}, after {moves}{}", opening.unwrap_or_default())?;
            writeln!(f, "     {habit}")?;
            if !habit.refutation.is_empty() {
                let (line, score) = (habit.refutation.iter().join(" "), -habit.score.discs());
                writeln!(f, "     Answer {line}, for {score:+.1}.")?;
            }
        }
        Ok(())
    }

    fn write_tree(&self, f: &mut fmt::Formatter<'_>, side: Color) -> fmt::Result {
        let (results, branches) = (self.results[side as usize], &self.trees[side as usize]);
        if branches.is_empty() {
            return Ok(());
        }
        writeln!(f, "\nOpenings as {side}, in {}\n", counted(results.games as usize, "game"))?;
        writeln!(f, "games  lately  points  moves")?;
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        for branch in branches {
            let Branch { game, shared, nesting, share, results } = branch;
            let (share, points) = (percent(*share), results.share().map_or("-".into(), percent));
            let (indent, moves) = ("  ".repeat(*nesting), game.moves()[*shared..].iter().join(" "));
            let name = branch.opening().map(|name| format!("  ({name})")).unwrap_or_default();
            writeln!(f, "{:5}  {share:>6}  {points:>6}  {indent}{moves}{name}", results.games)?;
        }
        Ok(())
    }

    fn write_phases(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.phases.is_empty() {
            writeln!(f, "\nDiscs lost in an average game\n\nphase    player    base")?;
        }
        for loss in &self.phases {
            let base = loss.base.map_or("-".into(), |mean| format!("{:.1}", mean.value));
            let (phase, verdict) = (loss.phase.name(), loss.verdict().unwrap_or_default());
            let row = format!("{phase:7}  {:6.1}  {base:>6}  {verdict}", loss.player.value);
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, {}", printable(&self.player), self.overview())?;
        self.write_habits(f)?;
        Color::ALL.into_iter().try_for_each(|side| self.write_tree(f, side))?;
        self.write_phases(f)
    }
}
