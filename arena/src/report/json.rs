//! The report for scripts.

use serde_json::{Map, Value, json};

use super::{Report, SprtStatus, Standing};
use crate::{Estimate, Verdict};

impl Report {
    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        let ratings = self.ratings();
        let row = |(at, row)| self.row_json(row, ratings.as_ref().map(|all: &Vec<_>| all[at]));
        let standings: Vec<Value> = self.standings.iter().enumerate().map(row).collect();
        let report = json!({
            "games": self.games,
            "scheduled": self.scheduled,
            "complete": self.complete,
            "standings": standings,
            "sprt": self.sprt.map(sprt_json),
        });
        report.to_string()
    }

    fn row_json(&self, row: &Standing, rating: Option<Estimate>) -> Value {
        let elo = row.pairs.elo();
        let reasons =
            row.forfeits.iter().map(|(reason, &count)| (reason.name().into(), json!(count)));
        let met = self.standings.iter().zip(&row.against).filter(|(_, totals)| totals.games() > 0);
        let against = met.map(|(opponent, totals)| {
            let totals =
                json!({"wins": totals.wins, "draws": totals.draws, "losses": totals.losses});
            (opponent.name.clone(), totals)
        });
        json!({
            "name": row.name,
            "wins": row.totals.wins,
            "draws": row.totals.draws,
            "losses": row.totals.losses,
            "forfeits": row.forfeits.values().sum::<usize>(),
            "score": rounded(row.totals.score()),
            "elo": rounded(elo.value),
            "elo_error": rounded(elo.error()),
            "elo_interval": [rounded(elo.low), rounded(elo.high)],
            "discs": rounded(row.discs.value),
            "discs_error": rounded(row.discs.error()),
            "seconds_per_game": rounded(row.time_per_game.as_secs_f64()),
            "clock_used": row.clock_used.map(rounded),
            "forfeit_reasons": reasons.collect::<Map<_, _>>(),
            "pairs": row.pairs.counts(),
            "against": against.collect::<Map<_, _>>(),
            "rating": rating.map(|rating| rounded(rating.value)),
            "rating_error": rating.map(|rating| rounded(rating.error())),
        })
    }
}

fn sprt_json(status: SprtStatus) -> Value {
    let test = status.test;
    json!({
        "elo0": test.elo().0,
        "elo1": test.elo().1,
        "alpha": test.error_rates().0,
        "beta": test.error_rates().1,
        "llr": rounded(status.log_likelihood_ratio),
        "bounds": [rounded(test.bounds().0), rounded(test.bounds().1)],
        "pairs": status.pairs.total(),
        "verdict": status.verdict.map(|verdict| if verdict == Verdict::H1 { "H1" } else { "H0" }),
    })
}

/// Adding zero turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
