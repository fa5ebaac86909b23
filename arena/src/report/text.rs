//! The report for people.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Report, SprtStatus, Standing};
use crate::Verdict;

const COLUMNS: [&str; 10] = [
    "Engine",
    "Wins",
    "Draws",
    "Losses",
    "Score",
    "Elo",
    "95% interval",
    "Discs",
    "Time/game",
    "Clock used",
];

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.games == self.scheduled {
            true => writeln!(f, "{} games\n", self.games)?,
            false => writeln!(f, "{} of {} games\n", self.games, self.scheduled)?,
        }
        let ranked: Vec<&Standing> = self.ranking().iter().map(|&at| &self.standings[at]).collect();
        let rows = ranked.iter().map(|standing| standing_cells(standing));
        write_table(f, COLUMNS.map(String::from).into(), rows.collect())?;
        writeln!(f)?;
        self.write_crosstable(f)?;

        if let [first, _] = ranked[..] {
            let counts = first.pairs.counts().iter().join(", ");
            write!(f, "\nPairs in which {} scored 0, 0.5, 1, 1.5, 2: {counts}", first.name)?;
        }
        write!(f, "\nForfeits: {}", forfeits(&ranked))?;
        self.sprt.map_or(Ok(()), |status| write!(f, "\n{status}"))
    }
}

impl Report {
    /// The running score in a few words, for a progress bar.
    pub fn headline(&self) -> String {
        let Some(leader) = self.ranking().first().map(|&at| &self.standings[at]) else {
            return String::new();
        };
        let elo = leader.pairs.elo();
        let (name, totals, value) = (&leader.name, leader.totals, signed(elo.value, 0));
        let test = self.sprt.map(|status| format!(", LLR {:.2}", status.log_likelihood_ratio));
        format!("{name} {totals}, Elo {value} ± {:.0}{}", elo.error(), test.unwrap_or_default())
    }

    fn write_crosstable(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ranking = self.ranking();
        let names = ranking.iter().map(|&at| self.standings[at].name.clone());
        // Between two engines, the Elo column says it all.
        let ratings = self.ratings().filter(|ratings| ratings.len() > 2);
        let rows = ranking.iter().map(|&at| {
            let rating = ratings.as_ref().map(|all| all[at]);
            let rating = rating.map(|it| format!("{} ± {:.1}", signed(it.value, 1), it.error()));
            let standing = &self.standings[at];
            let cells = ranking.iter().map(|&opponent| match standing.against[opponent] {
                totals if totals.games() == 0 => "-".into(),
                totals => totals.to_string(),
            });
            [standing.name.clone()].into_iter().chain(cells).chain(rating).collect()
        });
        let header = ["Against".into()].into_iter().chain(names);
        write_table(
            f,
            header.chain(ratings.as_ref().map(|_| "Rating".into())).collect(),
            rows.collect(),
        )
    }
}

impl Display for SprtStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ((elo0, elo1), (lower, upper)) = (self.test.elo(), self.test.bounds());
        let verdict = match self.verdict {
            Some(Verdict::H1) => "passed (H1 accepted)",
            Some(Verdict::H0) => "failed (H0 accepted)",
            None => "undecided",
        };
        let (pairs, ratio) = (self.pairs.total(), self.log_likelihood_ratio);
        write!(f, "SPRT of {elo0} against {elo1} Elo: {verdict} after {pairs} pairs, ")?;
        write!(f, "LLR {ratio:.2} ({lower:.2} to {upper:.2})")
    }
}

fn standing_cells(standing: &Standing) -> Vec<String> {
    let Standing { totals, discs, .. } = standing;
    let elo = standing.pairs.elo();
    let mut cells = vec![
        standing.name.clone(),
        totals.wins.to_string(),
        totals.draws.to_string(),
        totals.losses.to_string(),
        format!("{:.1}%", 100.0 * totals.score()),
    ];
    cells.extend(match standing.pairs.total() {
        0 => ["-"; 3].map(String::from),
        _ => [
            signed(elo.value, 1),
            format!("{} to {}", signed(elo.low, 1), signed(elo.high, 1)),
            format!("{} ± {:.2}", signed(discs.value, 2), discs.error()),
        ],
    });
    cells.push(format!("{:.3} s", standing.time_per_game.as_secs_f64()));
    cells.push(standing.clock_used.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share)));
    cells
}

fn forfeits(standings: &[&Standing]) -> String {
    let offenders = standings.iter().filter(|standing| !standing.forfeits.is_empty());
    let lists = offenders.map(|standing| {
        let reasons =
            standing.forfeits.iter().map(|(why, count)| format!("{} {count}", why.name()));
        format!("{} ({})", standing.name, reasons.format(", "))
    });
    lists.reduce(|all, list| format!("{all}, {list}")).unwrap_or("none".into())
}

/// With a sign, and never -0.
fn signed(number: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    format!("{:+.decimals$}", (number * scale).round() / scale + 0.0)
}

/// The first column is set to the left and the others to the right.
fn write_table(f: &mut Formatter<'_>, header: Vec<String>, rows: Vec<Vec<String>>) -> fmt::Result {
    let lines = || [&header].into_iter().chain(&rows);
    let width = |column: usize| lines().map(|cells| cells[column].width()).max();
    let widths: Vec<usize> = (0..header.len()).filter_map(width).collect();
    for cells in lines() {
        for (column, (cell, &width)) in cells.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            match column {
                0 => write!(f, "{cell}{padding}")?,
                _ => write!(f, "  {padding}{cell}")?,
            }
        }
        writeln!(f)?;
    }
    Ok(())
}
