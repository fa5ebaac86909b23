//! One game on the server, as far as the messages about it have come.

use std::time::{Duration, Instant, SystemTime};

use outflank_engine::{Clock, Color, TimeControl};
use outflank_player::Scoresheet;
use outflank_records::{Ending, Outcome, Record};

use super::clock::ServerClock;
use super::view::{Scene, View};
use super::words::Id;

const COLORS: [Color; 2] = [Color::Black, Color::White];

pub(super) struct Board {
    pub id: Id,
    pub sheet: Scoresheet,
    color: Color,
    /// When the position arrived, and so when the mover's clock began to run.
    pub since: Instant,
    /// How long the move took that has been sent for this position, if one has.
    pub answer: Option<Duration>,
    /// Whether that move was refused, so that another is owed once the game has been sent again.
    pub was_refused: bool,
    pub has_timeout: bool,
}

impl Board {
    /// The game that `view` shows, if `login` plays in it.
    pub fn new(id: Id, view: &View, login: &str, since: Instant) -> Option<Self> {
        let color = COLORS[view.last.seats.iter().position(|seat| seat.name == login)?];
        let mut sheet = fresh_sheet(&view.first, view.moves.is_empty());
        let replayed = view.moves.iter().try_for_each(|&(turn, note)| sheet.play(turn, note));
        if replayed.is_err() || sheet.position() != view.last.position {
            sheet = fresh_sheet(&view.last, true);
        }
        sheet.header.tags.extend(view.match_type.iter().map(|it| ("TY".into(), it.to_string())));
        // The mover's clock may have been running for a while, so the moves' times do not tell.
        for (color, seat) in COLORS.into_iter().zip(&view.last.seats) {
            sheet.clock_mut(color).set_main_left(seat.clock.main);
        }
        Some(Self { id, sheet, color, since, answer: None, was_refused: false, has_timeout: false })
    }

    /// Follows an update, and says whether its move leads to its board.
    pub fn follow(&mut self, view: &View, arrived: Instant) -> bool {
        if self.sheet.position() == view.last.position {
            return true;
        }
        let Some(&(turn, note)) = view.moves.last() else { return false };
        if self.sheet.play(turn, note).is_err() || self.sheet.position() != view.last.position {
            return false;
        }
        for (color, seat) in COLORS.into_iter().zip(&view.last.seats) {
            seat.clock.correct(self.sheet.clock_mut(color));
        }
        (self.since, self.answer, self.was_refused) = (arrived, None, false);
        true
    }

    /// Whether a move or a pass is owed.
    pub fn is_due(&self) -> bool {
        self.mover() == Some(self.color) && self.answer.is_none()
    }

    pub fn awaits_opponent(&self) -> bool {
        self.mover() == Some(!self.color)
    }

    pub fn is_over(&self) -> bool {
        self.mover().is_none()
    }

    pub fn own_clock(&self) -> Clock {
        self.sheet.clock(self.color)
    }

    /// At least 1. Passes come on top, but only when the other side's moves fall away.
    pub fn own_moves_left(&self) -> u32 {
        self.sheet.position().board().empties() / 2 + 1
    }

    /// The finished game, with the server's `score` for the player it names or else the board's.
    pub fn into_record(self, score: Option<(&str, f64)>) -> Record {
        let ending = match self.is_over() {
            _ if self.has_timeout => Ending::Timeout,
            true => Ending::Played,
            false => Ending::Resigned,
        };
        let mut record = self.sheet.record();
        // Subtracting from zero keeps a draw from being written as -0.
        let for_black = |(name, score)| if record.black.name == name { score } else { 0.0 - score };
        let on_board = || record.game.position().final_score(Color::Black).into();
        record.result = Some(Outcome::new(score.map_or_else(on_board, for_black), ending));
        record
    }

    fn mover(&self) -> Option<Color> {
        let position = self.sheet.position();
        (!position.board().is_over()).then(|| position.side_to_move())
    }
}

/// A game that starts at `scene`, with the tags that the server's own archive has.
fn fresh_sheet(scene: &Scene, is_running: bool) -> Scoresheet {
    let mut record = Record::new(scene.position.into());
    let date = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    let date = date.to_string().replace('-', ".").replace('T', "_").replace('Z', ".UTC");
    record.tags = vec![("PC".into(), "GGS/os".into()), ("DT".into(), date)];

    let sides = [(&mut record.black, "RB"), (&mut record.white, "RW")];
    for (((side, key), seat), clock) in
        sides.into_iter().zip(&scene.seats).zip(full_clocks(scene, is_running))
    {
        side.name.clone_from(&seat.name);
        (side.time_control, side.extension) = (Some(clock.control()), clock.extension);
        record.tags.extend(seat.rating.map(|rating| (key.into(), rating.to_string())));
    }
    Scoresheet::from_record(&record, TimeControl::default())
}

/// The clocks before any move. If the mover's `is_running`, the server has rounded it down to a
/// second less than it was set to.
fn full_clocks(scene: &Scene, is_running: bool) -> [ServerClock; 2] {
    let mut clocks = [scene.seats[0].clock, scene.seats[1].clock];
    if is_running && clocks[0].main != clocks[1].main {
        clocks[scene.position.side_to_move() as usize].main += Duration::from_secs(1);
    }
    clocks
}
