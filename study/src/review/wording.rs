//! A review in English.

use std::fmt;

use outflank_engine::{Color, Line, Score, ScoreKind};
use outflank_records::Ending;

use super::{Review, ReviewedGame, ReviewedMove};
use crate::sentence::{Sentence, sentence};

impl ReviewedMove {
    /// Such as `Black's g2 (-8) loses 12 discs: c4 (+4) is best`.
    pub fn judgement(&self) -> Sentence {
        let scored = |line: &Line| {
            let is_draw = line.kind == ScoreKind::Exact && line.score == Score::ZERO;
            sentence!("# (##)", line.first, line.score, if is_draw { ", a draw" } else { "" })
        };
        let (played, loss) = (sentence!("#'s #", self.side(), scored(&self.played)), self.loss());
        if loss == 0.0 {
            return sentence!("# is best", played);
        }
        let about = if self.kind == ScoreKind::Exact { "" } else { "about " };
        let discs = if loss == 1.0 { "disc" } else { "discs" };
        sentence!("# loses ## #: # is best", played, about, loss, discs, scored(&self.best))
    }
}

/// Its number and its [judgement](ReviewedMove::judgement).
impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.number, self.judgement())
    }
}

impl Review {
    /// Where the game was decided, unless no move was reviewed.
    pub fn verdict(&self) -> Option<String> {
        const UNDECIDED: &str = "None of these moves decided the game by itself.";
        match (self.deciding_move(), self.costliest_move()) {
            (Some(deciding), _) => Some(format!("Decided at move {deciding}.")),
            (None, Some(worst)) => {
                Some(format!("{UNDECIDED} {}'s costliest was move {worst}.", worst.side()))
            }
            (None, None) => self.moves().first().map(|_| UNDECIDED.to_string()),
        }
    }
}

impl ReviewedGame {
    /// The [player](Self::player)'s name with the colour.
    pub fn label(&self, side: Color) -> String {
        match self.player(side) {
            name if name == side.to_string() => name,
            name => format!("{name} ({side})"),
        }
    }

    /// The disc count and how the game ended.
    pub fn result(&self) -> String {
        let position = self.record.game.position();
        let [black, white] = Color::ALL.map(|side| position.discs(side).len());
        let winner = |margin: f64| if margin > 0.0 { Color::Black } else { Color::White };
        let ending = match (self.record.result, position.final_score(Color::Black)) {
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Timeout => {
                format!("{} wins on time", winner(result.margin))
            }
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Resigned => {
                format!("{} resigns", winner(-result.margin))
            }
            _ if !position.board().is_over() => "not played out".to_string(),
            (_, 0) => "a draw".to_string(),
            (_, margin) => format!("{} wins by {}", winner(margin.into()), margin.abs()),
        };
        format!("{black}-{white}, {ending}")
    }

    /// The [result](Self::result), the opening and the [omissions](Self::omissions).
    pub fn summary(&self) -> String {
        let opening = self.opening().map(|name| format!("Opening: {name}."));
        let sentences = [Some(format!("{}.", self.result())), opening, self.omissions()];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// Which moves are missing from the review, and why.
    pub fn omissions(&self) -> Option<String> {
        let moves = match self.review.placed() - self.review.moves().len() {
            0 => return None,
            1 => "Move 1 is".to_string(),
            missing => format!("Moves 1 to {missing} are"),
        };
        Some(match self.review.is_finished() {
            true => format!("{moves} left out."),
            false => format!("{moves} not reviewed: the review was stopped."),
        })
    }
}
