//! Gives a game or a board what its label says, and refuses a label that contradicts it.

use outflank_engine::{Color, Position};

use super::{Force, Label, STATED_RESULT};
use crate::formats::board::Layout;
use crate::formats::claim::Claim;
use crate::{Content, ParseError, Record};

pub(super) const NOT_OTHELLO: &str =
    "this board is of Reversi or Annexation, which only its moves can describe: give those";
pub(super) const SWAPPED_SYMBOLS: &str =
    "the legend swaps the sides' symbols: write X or ● for Black, and O or ○ for White";
pub(super) const BOTH_TO_MOVE: &str = "the text says both Black to move and White to move";

/// Counts that add up to this many are a final score, if the moves stop earlier.
const FINAL_DISCS: u8 = 50;

impl Label {
    /// The side to move that is stated, in any way.
    pub(crate) fn side(&self) -> Option<Color> {
        self.side.map(|(color, _)| color)
    }

    /// Refuses a board from a table or JSON, which text cannot change, if this gives it the other side.
    pub(crate) fn check_side(&self, mover: Color) -> Result<(), ParseError> {
        match self.side {
            Some((stated, force)) if stated != mover && force > Force::Hint => {
                Err(ParseError::new(format!(
                    "the text says {stated} to move, but no column or field of the board does"
                )))
            }
            _ => Ok(()),
        }
    }

    /// The position that `layout` shows under this label.
    pub(crate) fn position(&self, layout: &Layout) -> Result<Position, ParseError> {
        let position = layout.position(self.side());
        if let Some(objection) = self.objection
            && (position.is_ok() || objection != SWAPPED_SYMBOLS)
        {
            return Err(ParseError::new(objection));
        }
        let position = position?;
        let mover = position.side_to_move();
        match self.side {
            Some((stated, force)) if stated != mover && force > Force::Hint => {
                return Err(wrong_side(stated, mover));
            }
            None if layout.side.is_none() && !position.board().is_over() => {
                self.check_default_side(mover)?;
            }
            _ => {}
        }
        self.check_discs(position)?;
        match self.empties.map(u32::from).filter(|&stated| stated != position.board().empties()) {
            Some(stated) => Err(ParseError::new(format!(
                "the text says {stated} empty squares, but the board has {}",
                position.board().empties()
            ))),
            None => Ok(position),
        }
    }

    /// `content` with the names, tags and result, if it is a game.
    pub(crate) fn describe(&self, mut content: Content) -> Result<Content, ParseError> {
        if let Content::Game(record) = &mut content
            && !self.is_empty()
        {
            self.check_turn(record)?;
            self.add_tags(record);
            record.check_variant()?;
            self.add_players_and_result(record)?;
        }
        Ok(content)
    }

    fn check_default_side(&self, default: Color) -> Result<(), ParseError> {
        let suggests_other =
            self.suggested[default.other() as usize] && !self.suggested[default as usize];
        let cause = match &self.unclear {
            Some(text) => format!("the side to move is given as {text}, which"),
            None if suggests_other => "the text with this board".to_string(),
            None => return Ok(()),
        };
        Err(ParseError::new(format!(
            "{cause} could mean Black or White: write \"Black to move\" or \"White to move\""
        )))
    }

    fn check_turn(&self, record: &Record) -> Result<(), ParseError> {
        let Some((stated, Force::Always)) = self.side else { return Ok(()) };
        let (start, end) = (record.game.start(), record.game.position());
        let is_of_start = start.side_to_move() == stated && start.board().empties() < 60;
        match end.side_to_move() {
            mover if mover == stated || end.board().moves().is_empty() || is_of_start => Ok(()),
            mover => Err(wrong_side(stated, mover)),
        }
    }

    fn check_discs(&self, position: Position) -> Result<(), ParseError> {
        if let Some(conflict) = &self.conflict {
            return Err(ParseError::new(conflict));
        }
        if fits(self.discs, position) { Ok(()) } else { Err(wrong_discs(self.discs, position)) }
    }

    fn add_tags(&self, record: &mut Record) {
        let margin = record.replayed_outcome().map(|outcome| outcome.margin);
        for (key, value) in &self.tags {
            if *key != STATED_RESULT || margin.is_none() || value.parse().ok() != margin {
                record.add_tag(key, value);
            }
        }
    }

    fn add_players_and_result(&self, record: &mut Record) -> Result<(), ParseError> {
        let end = record.game.position();
        let mut claim = self.claim;
        match self.check_discs(end) {
            Err(_) if self.discs == [Some(0); 2] => {}
            Err(error) => claim = claim.or(Some(later_result(self.discs, end).ok_or(error)?)),
            Ok(()) => {}
        }
        let mut flanks = self.score.flanks.clone();
        let mut spare_names = self.spare_names.clone();
        if let [Some(black), Some(white)] = self.score.discs {
            let is_over = end.board().is_over();
            let least = if is_over { FINAL_DISCS } else { 64 };
            let is_whole = (least..=64).contains(&(black + white)) && !self.score.may_be_a_time;
            let is_turned = !fits(self.score.discs, end) && fits([Some(white), Some(black)], end);
            let is_score = is_whole || is_turned || fits(self.score.discs, end);
            if is_turned {
                flanks.iter_mut().for_each(|names| names.reverse());
            } else if is_whole && !is_over {
                claim = claim.or(later_result(self.score.discs, end));
            } else if is_whole && !fits(self.score.discs, end) && !self.is_forfeit {
                return Err(wrong_discs(self.score.discs, end));
            }
            flanks = flanks.filter(|_| is_score || black + white == 1);
            let is_count = |name: &mut String| is_score && name.parse::<f64>().is_ok();
            spare_names.iter_mut().for_each(|name| _ = name.take_if(is_count));
        }
        for (at, side) in [&mut record.black, &mut record.white].into_iter().enumerate() {
            let flank = flanks.as_ref().map(|names| names[at].clone());
            let name = self.names[at].clone().or(spare_names[at].take()).or(flank);
            side.name = name.unwrap_or_default();
        }
        record.result = claim.map(|claim| claim.settle(record));
        Ok(())
    }
}

/// Whether the board has these discs, or has them once the winner gets the empty squares.
fn fits(stated: [Option<u8>; 2], position: Position) -> bool {
    let colors = [Color::Black, Color::White];
    let agrees = |count: &dyn Fn(Color) -> i32| {
        colors
            .iter()
            .zip(stated)
            .all(|(&color, it)| it.is_none_or(|it| count(color) == i32::from(it)))
    };
    agrees(&|color| position.discs(color).len() as i32)
        || (position.board().is_over() && agrees(&|color| 32 + position.final_score(color) / 2))
}

/// The result that `stated` gives a game whose moves stop at `end`, short of it.
fn later_result(stated: [Option<u8>; 2], end: Position) -> Option<Claim> {
    let (black, white) = (stated[0]?, stated[1]?);
    let placed = 64 - end.board().empties() as u8;
    let is_later = (FINAL_DISCS.max(placed + 1)..=64).contains(&(black + white));
    (is_later && !end.board().is_over()).then(|| Claim::margin(f64::from(black) - f64::from(white)))
}

fn wrong_side(stated: Color, mover: Color) -> ParseError {
    ParseError::new(format!("the text says {stated} to move, but it is {mover}'s turn"))
}

fn wrong_discs(stated: [Option<u8>; 2], position: Position) -> ParseError {
    let colors = [Color::Black, Color::White];
    let said = colors.iter().zip(stated).filter_map(|(color, it)| Some(format!("{color} {}", it?)));
    let [black, white] = colors.map(|color| position.discs(color).len());
    ParseError::new(format!(
        "the text counts the discs as {}, but the board has Black {black}, White {white}",
        said.collect::<Vec<_>>().join(", ")
    ))
}
