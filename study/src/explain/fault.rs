//! The kinds of mistake.

use super::comparison::Comparison;
use super::geometry::is_x_square;
use super::topic::Topic;
use super::{Explanation, Rival};

/// What is most wrong with a move, beside a better one. It displays as a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[expect(missing_docs, reason = "the headings say it")]
pub enum Fault {
    #[strum(to_string = "Playing an X-square")]
    XSquare,
    #[strum(to_string = "Playing a C-square")]
    CSquare,
    #[strum(to_string = "Giving up a corner")]
    CornerLost,
    #[strum(to_string = "Passing up a corner")]
    CornerMissed,
    #[strum(to_string = "Losing stable discs")]
    Stability,
    #[strum(to_string = "Losing mobility")]
    Mobility,
    #[strum(to_string = "Turning too many frontier discs")]
    Frontier,
    #[strum(to_string = "Spending a move that could be saved")]
    Tempo,
    #[strum(to_string = "Losing parity")]
    Parity,
    #[strum(to_string = "Overlooking a wipe-out")]
    WipeOut,
    #[strum(to_string = "Miscounting, where no simple rule helps")]
    Calculation,
}

impl Explanation {
    /// The kind of its first reason, if it stands [beside](Self::beside) a better move.
    pub fn fault(&self) -> Option<Fault> {
        let Some(Rival { facts: better, is_better: true }) = self.rival.as_deref() else {
            return None;
        };
        if self.wipe_out == Some(self.side.other()) || better.wipe_out == Some(self.side) {
            return Some(Fault::WipeOut);
        }
        let Some(topic) = Comparison { worse: self, better }.main_topic() else {
            return Some(Fault::Calculation);
        };
        Some(match topic {
            Topic::KindOfSquare => match self.beside_corner {
                Some(corner) if is_x_square(self.square, corner) => Fault::XSquare,
                Some(_) => Fault::CSquare,
                None => Fault::CornerMissed,
            },
            Topic::Offer | Topic::LaterCorners => Fault::CornerLost,
            Topic::Stability | Topic::LaterStability => Fault::Stability,
            Topic::Mobility | Topic::LaterMobility => Fault::Mobility,
            Topic::Frontier => Fault::Frontier,
            Topic::Spending | Topic::Keeping => Fault::Tempo,
            Topic::Region | Topic::LastMove => Fault::Parity,
        })
    }
}
