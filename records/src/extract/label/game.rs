//! Gives a game the names, tags and result of its label, and checks the label's counts.

use outflank_engine::{Color, Position};

use super::turn::{Strength, wrong_side};
use super::{Label, Name, STATED_RESULT};
use crate::formats::claim::Claim;
use crate::{Content, ParseError, Record};

/// Counts that add up to this many are of the end of a game.
const FINAL_DISCS: u8 = 50;

impl Label {
    /// `content` with the names, tags and result, if it is a game.
    pub(crate) fn describe(&self, mut content: Content) -> Result<Content, ParseError> {
        if let Content::Game(record) = &mut content
            && self.states_anything()
        {
            self.check_turn(record)?;
            self.add_tags(record);
            record.check_variant()?;
            let end = record.game.position();
            let (counted, scored) = (self.result_by_discs(end)?, self.result_by_score(end)?);
            record.result = self.claim.or(counted).or(scored).map(|claim| claim.settle(record));
            [record.black.name, record.white.name] = self.players(end);
        }
        Ok(content)
    }

    /// Refuses counts of discs or empty squares that are not those of the board.
    pub(super) fn check_counts(&self, position: Position) -> Result<(), ParseError> {
        let empties = position.board().empties();
        match (&self.conflict, self.empties) {
            (Some(conflict), _) => Err(ParseError::new(conflict)),
            _ if !fits(self.discs, position) => Err(wrong_discs(self.discs, position)),
            (_, Some(stated)) if u32::from(stated) != empties => Err(ParseError::new(format!(
                "the text says {stated} empty squares, but the board has {empties}"
            ))),
            _ => Ok(()),
        }
    }

    fn check_turn(&self, record: &Record) -> Result<(), ParseError> {
        let Some(stated) = self.turn.side_if(Strength::Always) else { return Ok(()) };
        let (start, end) = (record.game.start(), record.game.position());
        let is_of_start = start.side_to_move() == stated && start.board().empties() < 60;
        match end.side_to_move() {
            mover if mover == stated || end.board().moves().is_empty() || is_of_start => Ok(()),
            mover => Err(wrong_side(stated, mover)),
        }
    }

    fn add_tags(&self, record: &mut Record) {
        let margin = record.replayed_outcome().map(|outcome| outcome.margin);
        for (key, value) in &self.tags {
            if *key != STATED_RESULT || margin.is_none() || value.parse().ok() != margin {
                record.add_tag(key, value);
            }
        }
    }

    fn result_by_discs(&self, end: Position) -> Result<Option<Claim>, ParseError> {
        let is_later = |sum: u8| !end.board().is_over() && (FINAL_DISCS..=64).contains(&sum);
        match self.discs {
            _ if self.conflict.is_some() || fits(self.discs, end) => Ok(None),
            // Othello Sensei writes these for any game that is not finished.
            [Some(0), Some(0)] => Ok(None),
            [Some(0), Some(64)] | [Some(64), Some(0)] if is_later(64) => Ok(None),
            [Some(black), Some(white)] if is_later(black + white) => {
                Ok(final_score([black, white]).filter(|_| self.are_discs_keyed))
            }
            [Some(_), Some(_)] => Err(wrong_discs(self.discs, end)),
            _ if self.are_discs_keyed && end.board().is_over() => Err(wrong_discs(self.discs, end)),
            _ => Ok(None),
        }
    }

    fn result_by_score(&self, end: Position) -> Result<Option<Claim>, ParseError> {
        let pairing = self.pairing.as_ref().and_then(Option::as_ref);
        let keyed = self.scores[0].zip(self.scores[1]).map(<[u8; 2]>::from);
        let paired = pairing.filter(|it| !it.may_be_a_time).and_then(|it| it.score);
        let Some([black, white]) = keyed.or(paired) else { return Ok(None) };
        if !end.board().is_over() {
            return Ok(final_score([black, white]));
        }
        // People also write the winner's discs first.
        let is_wrong = (FINAL_DISCS..=64).contains(&(black + white))
            && ![[black, white], [white, black]].iter().any(|it| fits(it.map(Some), end));
        match is_wrong && !self.mentions_forfeit {
            true => Err(wrong_discs([Some(black), Some(white)], end)),
            false => Ok(None),
        }
    }

    /// Black's and White's names. Those that are labelled with a colour rule out any others.
    fn players(&self, end: Position) -> [String; 2] {
        let count = |name: &Option<Name>| {
            name.as_ref()
                .filter(|it| !it.is_explicit)?
                .text
                .trim_end_matches(".0")
                .parse::<u8>()
                .ok()
        };
        let counts = self.names.each_ref().map(count);
        let are_counts = matches!(counts, [Some(black), Some(white)]
            if fits(counts, end) || black.checked_add(white) == Some(64));
        match &self.names {
            [None, None] => self.unlabelled_players(end).unwrap_or_default(),
            _ if are_counts => self.unlabelled_players(end).unwrap_or_default(),
            names => names.clone().map(|name| name.map(|it| it.text).unwrap_or_default()),
        }
    }

    /// The players of a line such as `Ada vs Bo`, unless anything speaks against Black being first.
    fn unlabelled_players(&self, end: Position) -> Option<[String; 2]> {
        let pairing = self.pairing.as_ref()?.as_ref()?;
        let [first, second] = pairing.names.clone()?;
        let margin = Some(end.final_score(Color::Black)).filter(|_| end.board().is_over());
        let is_confirmed = match pairing.score {
            Some(score) if fits(score.map(Some), end) => true,
            Some([left, right]) if fits([Some(right), Some(left)], end) => {
                return pairing.is_score_between.then_some([second, first]);
            }
            Some([left, right]) if left + right == 1 => {
                margin.is_none_or(|margin| (margin > 0) == (left == 1)).then_some(())?;
                margin.is_some()
            }
            Some(score) if margin.is_none() => {
                !pairing.may_be_a_time && final_score(score).is_some()
            }
            Some(_) if !pairing.may_be_a_time => return None,
            _ => false,
        };
        let loser = margin.filter(|&it| it != 0).map(|it| if it > 0 { &second } else { &first });
        let names_loser_as_winner = self.tags.iter().any(|(key, value)| {
            *key == STATED_RESULT && loser.is_some_and(|loser| value.starts_with(loser.as_str()))
        });
        let is_plain = !pairing.needs_score && !self.turn.may_give_colors([&first, &second]);
        ((is_confirmed || is_plain) && !names_loser_as_winner).then_some([first, second])
    }
}

/// The result of a game whose moves stop early, if these discs fill the board.
fn final_score([black, white]: [u8; 2]) -> Option<Claim> {
    (black + white == 64).then(|| Claim::margin(f64::from(black) - f64::from(white)))
}

/// Whether the board has these discs, or has them once the winner gets the empty squares.
fn fits(stated: [Option<u8>; 2], position: Position) -> bool {
    let agrees = |count: &dyn Fn(Color) -> i32| {
        let mut sides = Color::ALL.into_iter().zip(stated);
        sides.all(|(color, it)| it.is_none_or(|it| count(color) == i32::from(it)))
    };
    agrees(&|color| position.discs(color).len() as i32)
        || (position.board().is_over() && agrees(&|color| 32 + position.final_score(color) / 2))
}

fn wrong_discs(stated: [Option<u8>; 2], position: Position) -> ParseError {
    let said =
        Color::ALL.iter().zip(stated).filter_map(|(color, it)| Some(format!("{color} {}", it?)));
    let [black, white] = Color::ALL.map(|color| position.discs(color).len());
    ParseError::new(format!(
        "the text counts the discs as {}, but the board has Black {black}, White {white}",
        said.collect::<Vec<_>>().join(", ")
    ))
}
