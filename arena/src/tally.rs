//! The running totals. They depend on which games were played, never on the order.

use std::collections::BTreeMap;
use std::time::Duration;

use outflank_engine::{Color, TimeControl};

use crate::result::{GameResult, Reason};
use crate::schedule::Schedule;
use crate::stats::Margins;
use crate::{Entrant, Pairs, Report, Settings, SprtStatus, Standing, Totals};

pub(crate) struct Tally {
    schedule: Schedule,
    /// Black's margin, by game index.
    margins: Vec<Option<i8>>,
    games: usize,
    entrants: Vec<EntrantTotals>,
    sprt: Option<SprtStatus>,
}

/// One entrant's totals.
#[derive(Default)]
struct EntrantTotals {
    name: String,
    clock: Option<TimeControl>,
    against: Vec<Totals>,
    /// By opponent.
    pairs: Vec<Pairs>,
    margins: Margins,
    forfeits: BTreeMap<Reason, usize>,
    /// Games that were played out. A forfeited one says little about time.
    timed_games: u32,
    time_used: Duration,
    time_given: Duration,
}

impl Tally {
    pub(crate) fn new(settings: &Settings) -> Self {
        let totals = |entrant: &Entrant| EntrantTotals {
            name: entrant.name.clone(),
            clock: entrant.clock,
            against: vec![Totals::default(); settings.entrants.len()],
            pairs: vec![Pairs::default(); settings.entrants.len()],
            ..EntrantTotals::default()
        };
        Self {
            schedule: Schedule::new(settings),
            margins: Vec::new(),
            games: 0,
            entrants: settings.entrants.iter().map(totals).collect(),
            sprt: settings.sprt.map(|test| SprtStatus {
                test,
                pairs: Pairs::default(),
                log_likelihood_ratio: 0.0,
                verdict: None,
            }),
        }
    }

    pub(crate) fn has(&self, game: usize) -> bool {
        matches!(self.margins.get(game), Some(Some(_)))
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|status| status.verdict.is_some())
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.games == self.schedule.games() || self.is_decided()
    }

    /// Counts a game, unless it does not belong to the match or was counted before.
    pub(crate) fn add(&mut self, result: &GameResult) -> Result<(), String> {
        let (index, number) = (result.index, result.index + 1);
        let names = [&result.record.black.name, &result.record.white.name];
        let players = self.schedule.fixture(index).map(|fixture| fixture.players);
        let players = players
            .filter(|players| players.map(|player| &self.entrants[player].name) == names)
            .ok_or_else(|| format!("game {number} is not a game of this match"))?;
        if self.has(index) {
            return Err(format!("game {number} is there twice"));
        }
        self.margins.resize(self.margins.len().max(index + 1), None);
        self.margins[index] = Some(result.margin(Color::Black) as i8);
        self.games += 1;

        for color in Color::ALL {
            let opponent = players[color.other() as usize];
            self.entrants[players[color as usize]].add_game(result, color, opponent);
        }
        if let Some(margins) = pair_margins(&self.margins, index / 2) {
            let [first, second] = [players[index % 2], players[1 - index % 2]];
            self.entrants[first].add_pair(margins, second);
            self.entrants[second].add_pair(margins.map(|margin| -margin), first);
            self.advance_test();
        }
        Ok(())
    }

    /// The test takes pairs in the order of the schedule and keeps its first verdict. So it does not
    /// favour short games, and a resumed or merged match decides as an unbroken one would.
    fn advance_test(&mut self) {
        let Some(status) = &mut self.sprt else { return };
        while status.verdict.is_none()
            && let Some(margins) = pair_margins(&self.margins, status.pairs.total())
        {
            status.pairs.add(margins);
            status.log_likelihood_ratio = status.test.log_likelihood_ratio(status.pairs);
            status.verdict = status.test.verdict(status.log_likelihood_ratio);
        }
    }

    pub(crate) fn report(&self) -> Report {
        Report {
            games: self.games,
            scheduled: self.schedule.games(),
            complete: self.is_complete(),
            standings: self.entrants.iter().map(EntrantTotals::standing).collect(),
            sprt: self.sprt,
        }
    }
}

/// The two margins of the entrant who had Black first, once both games are over.
fn pair_margins(margins: &[Option<i8>], pair: usize) -> Option<[i32; 2]> {
    let black_margin = |game: usize| margins.get(game).copied().flatten().map(i32::from);
    Some([black_margin(2 * pair)?, -black_margin(2 * pair + 1)?])
}

impl EntrantTotals {
    fn add_game(&mut self, result: &GameResult, color: Color, opponent: usize) {
        let totals = &mut self.against[opponent];
        match result.margin(color) {
            1.. => totals.wins += 1,
            0 => totals.draws += 1,
            ..0 => totals.losses += 1,
        }
        match &result.forfeit {
            Some(forfeit) if forfeit.loser == color => {
                *self.forfeits.entry(forfeit.reason).or_default() += 1;
            }
            Some(_) => {}
            None => self.add_times(result.move_times(color)),
        }
    }

    fn add_times(&mut self, times: impl Iterator<Item = Duration>) {
        let (moves, used) = times.fold((0, Duration::ZERO), |(n, sum), time| (n + 1, sum + time));
        self.timed_games += 1;
        self.time_used += used;
        if let Some(clock) = self.clock {
            self.time_given += clock.main() + clock.increment() * moves;
        }
    }

    fn add_pair(&mut self, margins: [i32; 2], opponent: usize) {
        self.pairs[opponent].add(margins);
        self.margins.add(margins);
    }

    fn standing(&self) -> Standing {
        Standing {
            name: self.name.clone(),
            totals: self.against.iter().copied().sum(),
            against: self.against.clone(),
            pairs: self.pairs.iter().copied().sum(),
            pairs_against: self.pairs.clone(),
            discs: self.margins.mean(),
            forfeits: self.forfeits.clone(),
            time_per_game: self.time_used / self.timed_games.max(1),
            clock_used: (!self.time_given.is_zero())
                .then(|| self.time_used.div_duration_f64(self.time_given)),
        }
    }
}
