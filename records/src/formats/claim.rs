//! Results as SGF, PGN, JSON and tables state them, which is loosely and sometimes wrongly.

use outflank_engine::Color;

use crate::{Ending, Outcome, Record, time};

/// What a file says of how a game ended.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    margin: f64,
    /// How the game ended if the board turns out not to be finished.
    otherwise: Ending,
    /// A resignation or a loss on time, which counts whatever the board shows.
    forfeit: Option<Ending>,
}

impl Claim {
    pub(crate) const DRAW: Self = Self::margin(0.0);

    pub(crate) const fn margin(margin: f64) -> Self {
        Self { margin, otherwise: Ending::Agreed, forfeit: None }
    }

    /// A win with no score, which counts as one by every disc.
    pub(crate) fn win(winner: Color) -> Self {
        Self { otherwise: Ending::Resigned, ..Self::margin(64.0 * sign(winner)) }
    }

    /// Reads `47-17`, `1-0` (Black won), `1/2-1/2`, `B+4`, `W+R`, `0` or a colour.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(' ', "");
        let color = |word: &str| match word {
            "b" | "black" | "1-0" => Some(Color::Black),
            "w" | "white" | "0-1" => Some(Color::White),
            _ => None,
        };
        if ["0", "draw", "1/2-1/2", "½-½", "0.5-0.5"].contains(&text.as_str()) {
            return Some(Self::DRAW);
        }
        let (winner, how) = text.split_once('+').unwrap_or((&text, ""));
        if let Some(winner) = color(winner) {
            return Some(match time::decimal(how).filter(|discs| (0.0..=128.0).contains(discs)) {
                Some(discs) => Self::margin(discs * sign(winner)),
                None if how.is_empty() => Self::win(winner),
                None if how.starts_with('t') => Self::win(winner).by(Ending::Timeout),
                None => Self::win(winner).by(Ending::Resigned),
            });
        }
        let (black, white) = text.split_once('-')?;
        let [black, white] = [black, white].map(|discs| discs.parse::<u8>().map(f64::from).ok());
        let (black, white) = black.zip(white)?;
        // `0-0` is written for a game with no result.
        (1.0..=64.0).contains(&(black + white)).then(|| Self::margin(black - white))
    }

    pub(crate) fn by(self, forfeit: Ending) -> Self {
        Self { forfeit: Some(forfeit), ..self }
    }

    /// The result of `record`. The replay of a finished game overrules a stated score: one
    /// program writes `B+` whoever won, and others give the empty squares to nobody.
    pub(crate) fn settle(self, record: &Record) -> Outcome {
        match (self.forfeit, record.replayed_outcome()) {
            (None, Some(replayed)) => replayed,
            (forfeit, _) => Outcome::new(self.margin, forfeit.unwrap_or(self.otherwise)),
        }
    }
}

fn sign(color: Color) -> f64 {
    if color == Color::Black { 1.0 } else { -1.0 }
}
