//! One player over many games: whether they improve, and which kinds of mistake recur.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use outflank_records::find;

use super::{Grade, ReviewedGame, ReviewedMove, Total};
use crate::sentence::counted;
use crate::{Fault, Mean};

const MOST_PERIODS: usize = 6;
/// One game says little, so there are at least so many for each period.
const FEWEST_IN_PERIOD: usize = 2;

/// What the reviews of one player's games add up to. It displays as two tables.
#[derive(Clone, Debug, Default)]
pub struct Trends {
    games: Vec<Dated>,
    faults: BTreeMap<Fault, Recurrence>,
}

#[derive(Clone, Debug)]
struct Dated {
    index: u64,
    year: Option<u32>,
    date: Option<String>,
    total: Total,
}

/// Some games that follow each other in time.
#[derive(Clone, Debug)]
pub struct Period {
    /// The dates of the first and the last, or else their numbers.
    pub label: String,
    /// What the player lost in them.
    pub total: Total,
}

/// The mistakes and blunders of one kind.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// The kind.
    pub fault: Fault,
    /// How many there were.
    pub moves: usize,
    /// The games that have one.
    pub games: usize,
    /// What they lost together.
    pub discs: f64,
    /// The one that lost most, with its game's place among those that were given.
    pub worst: (u64, ReviewedMove),
}

impl Trends {
    /// Counts the [sides](ReviewedGame::sides) of `game`, unless its review was stopped.
    pub fn add(&mut self, game: &ReviewedGame) {
        let ReviewedGame { index, record, review, sides, .. } = game;
        if !review.is_finished() {
            return;
        }
        let (index, year, date) = (*index, find::year(record), find::date(record));
        let dated =
            |&side| Dated { index, year, date: date.clone(), total: Total::of(review, side) };
        self.games.extend(sides.iter().map(dated));

        let is_mistake =
            |it: &&ReviewedMove| it.grade() >= Grade::Mistake && sides.contains(&it.side());
        let mistakes = review.moves().iter().filter(is_mistake);
        let kinds = mistakes.filter_map(|it| Some((it.explanations()[0].as_ref()?.fault()?, it)));
        for (fault, mistakes) in kinds.into_group_map() {
            let worst = (index, mistakes[0].clone());
            let none = Recurrence { fault, moves: 0, games: 0, discs: 0.0, worst };
            let known = self.faults.entry(fault).or_insert(none);
            known.games += 1;
            for mistake in mistakes {
                (known.moves, known.discs) = (known.moves + 1, known.discs + mistake.loss());
                if mistake.loss() > known.worst.1.loss() {
                    known.worst = (index, mistake.clone());
                }
            }
        }
    }

    /// The games in a few periods of about equal size, the earliest first. None if they are too few.
    pub fn periods(&self) -> Vec<Period> {
        let games = self.in_order();
        let has_dates = !games.iter().map(|game| &game.date).all_equal();
        let name = |game: &Dated| {
            game.date
                .clone()
                .filter(|_| has_dates)
                .unwrap_or_else(|| format!("game {}", game.index))
        };
        let period = |games: &[&Dated]| Period {
            label: [games[0], games[games.len() - 1]].into_iter().map(name).dedup().join(" to "),
            total: games.iter().fold(Total::default(), |sum, game| sum + game.total),
        };
        let count = (games.len() / FEWEST_IN_PERIOD).min(MOST_PERIODS);
        split(&games, count).into_iter().map(period).collect()
    }

    /// The later half of the games beside the earlier, in words, if there are periods.
    pub fn verdict(&self) -> Option<String> {
        let games = self.in_order();
        let [first, last] = split(&games, (games.len() / FEWEST_IN_PERIOD).min(2))[..] else {
            return None;
        };
        let mean = |games: &[&Dated]| Mean::of(games.iter().map(|it| it.total.whole().discs));
        let (earlier, later) = (mean(first)?, mean(last)?);
        let heading = match later.compare(earlier) {
            Ordering::Less => "Improving",
            Ordering::Equal => "No change beyond chance",
            Ordering::Greater => "Slipping",
        };
        let (earlier, later, first, last) = (earlier.value, later.value, first.len(), last.len());
        Some(format!(
            "{heading}: {earlier:.1} discs lost a game in the first {first}, and {later:.1} in the last {last}."
        ))
    }

    /// The kinds of mistake that two games or more have, costliest first.
    pub fn recurring(&self) -> Vec<&Recurrence> {
        let recurring = self.faults.values().filter(|it| it.games > 1);
        recurring.sorted_by(|one, other| other.discs.total_cmp(&one.discs)).collect()
    }

    /// By date, without the few that have none. If most have none, they stay as they were given.
    fn in_order(&self) -> Vec<&Dated> {
        let dated = self.games.iter().filter(|game| game.year.is_some()).collect_vec();
        if 2 * dated.len() <= self.games.len() {
            return self.games.iter().collect();
        }
        // Of a date such as 03/04/2024, only the year is certain.
        let is_plain = |game: &&Dated| {
            game.year
                .zip(game.date.as_ref())
                .is_some_and(|(year, date)| date.starts_with(&year.to_string()))
        };
        let has_days = dated.iter().all(is_plain);
        dated
            .into_iter()
            .sorted_by_key(|&it| (it.year, it.date.as_ref().filter(|_| has_days)))
            .collect()
    }
}

/// `games` in at most `count` parts of about equal size, or in none if that is less than two.
///
/// Games of one date stay together, since a base need not have them in the order of play. Only if
/// all have the same date is their order taken for that.
fn split<'a>(games: &'a [&'a Dated], count: usize) -> Vec<&'a [&'a Dated]> {
    if count < 2 {
        return Vec::new();
    }
    let changes = (1..games.len()).filter(|&at| games[at].date != games[at - 1].date).collect_vec();
    let nearest =
        |even: usize| changes.iter().copied().min_by_key(|at| at.abs_diff(even)).unwrap_or(even);
    let cuts = (1..count).map(|part| nearest(part * games.len() / count));
    let bounds = [0].into_iter().chain(cuts).chain([games.len()]).dedup();
    bounds.tuple_windows().map(|(start, end)| &games[start..end]).collect()
}

impl fmt::Display for Trends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(verdict) = self.verdict() {
            writeln!(f, "\n{verdict}\n\n games  opening  midgame  endgame    total  period")?;
        }
        for Period { label, total } in self.periods() {
            let discs = total.phases.into_iter().chain([total.whole()]).map(|it| it.discs);
            let cells = discs.map(|discs| format!("{:9.2}", discs / total.games as f64)).join("");
            writeln!(f, "{:6}{cells}  {}", total.games, outflank_records::printable(&label))?;
        }
        let recurring = self.recurring();
        if !recurring.is_empty() {
            let games = counted(self.games.len(), "game");
            writeln!(f, "\nMistakes that recur, in {games}\n\n games    moves    discs  kind")?;
        }
        for Recurrence { fault, moves, games, discs, worst: (index, worst) } in recurring {
            let example = format!("game {index}, move {} {}", worst.number, worst.played.first);
            writeln!(f, "{games:6}{moves:9}{discs:9.0}  {fault} (worst: {example})")?;
        }
        Ok(())
    }
}
