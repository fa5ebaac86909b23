//! What a person has answered, and so what is due.
//!
//! Only the answers are stored. The schedule is worked out from them by FSRS, the Free Spaced
//! Repetition Scheduler, so two copies merge without loss and a better scheduler needs no new file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use chrono::{DateTime, TimeDelta, Utc};
use itertools::Itertools;
use outflank_engine::Symmetry;
use outflank_engine::variant::{Move, Position};
use rs_fsrs::{FSRS, Parameters, Rating};
use serde::{Deserialize, Serialize};

use crate::sentence::counted;

const VERSION: u32 = 1;
const DAY: i64 = 86_400;
/// Who practises every evening should not miss a card by being a little earlier today.
const EARLY: i64 = DAY / 3;

/// The name of something to remember: a puzzle, or a move of a repertoire. It is made of the board
/// alone, so it stays the same whichever file, line or orientation that comes in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Card(String);

impl Card {
    pub fn puzzle(position: Position) -> Self {
        Self(least_form(position, Move::Pass).0)
    }

    pub fn of_move(position: Position, turn: Move) -> Self {
        let (board, turn) = least_form(position, turn);
        Self(format!("{board} {turn}"))
    }
}

/// The first in the alphabet of the eight forms of a board with a move. Only Othello is turned.
fn least_form(position: Position, turn: Move) -> (String, String) {
    let Some((position, turn)) = position.othello().zip(turn.othello()) else {
        return (format!("{} {position}", position.variant().name()), turn.to_string());
    };
    let form = |way: Symmetry| (position.transformed(way).to_string(), way.turn(turn).to_string());
    Symmetry::ALL.into_iter().map(form).min().unwrap_or_default()
}

/// Every answer that has counted, in quizzes and drills alike.
///
/// ```
/// use outflank_study::practice::Progress;
///
/// let progress = Progress::from_json("")?;
/// assert_eq!(progress.to_json(), r#"{"version":1,"cards":{}}"#);
/// # Ok::<(), outflank_study::practice::BadProgress>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The time of each answer in Unix seconds, and whether it was right.
    cards: BTreeMap<Card, BTreeSet<(u32, bool)>>,
}

#[derive(Serialize, Deserialize)]
struct Stored<C> {
    version: u32,
    cards: C,
}

/// Why stored progress cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum BadProgress {
    /// It is something else, or damaged.
    #[error("it is not a record of practice: {0}")]
    Damaged(#[from] serde_json::Error),
    /// It has this version.
    #[error("its version is {0}, which needs a later Outflank")]
    Later(u32),
}

/// How a card stands. Those that are more pressing come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Due,
    New,
    /// It is due in so many days, from 1.
    Resting(usize),
}

impl Progress {
    /// Reads what [`to_json`](Self::to_json) wrote. An empty text is no progress yet.
    pub fn from_json(text: &str) -> Result<Self, BadProgress> {
        #[derive(Deserialize)]
        struct Version {
            version: u32,
        }
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        match serde_json::from_str(text)? {
            Version { version: VERSION } => {
                Ok(Self { cards: serde_json::from_str::<Stored<_>>(text)?.cards })
            }
            Version { version } => Err(BadProgress::Later(version)),
        }
    }

    /// The form in which it is stored.
    pub fn to_json(&self) -> String {
        let stored = Stored { version: VERSION, cards: &self.cards };
        serde_json::to_string(&stored).expect("the keys are text")
    }

    /// Adds the answers that `other` has and this lacks.
    pub fn merge(&mut self, other: &Self) {
        for (card, answers) in &other.cards {
            self.cards.entry(card.clone()).or_default().extend(answers);
        }
    }

    /// Notes an answer. A right one before its time proves little, and is passed over.
    pub(super) fn record(&mut self, card: Card, is_right: bool) {
        if !is_right || !matches!(self.standing(&card), Standing::Resting(_)) {
            let answers = self.cards.entry(card).or_default();
            // The order of the answers matters, also within a second.
            let earliest = answers.last().map_or(0, |&(time, _)| time.saturating_add(1));
            answers.insert((u32::try_from(now()).unwrap_or(0).max(earliest), is_right));
        }
    }

    /// A card whose last answer was wrong is due at once.
    pub(super) fn standing(&self, card: &Card) -> Standing {
        let answers = self.cards.get(card);
        let Some((answers, &(time, is_right))) = answers.and_then(|it| Some((it, it.last()?)))
        else {
            return Standing::New;
        };
        match i64::from(time) + interval_days(answers) * DAY - now() {
            wait if is_right && wait > EARLY => {
                Standing::Resting(((wait + DAY / 2) / DAY).max(1) as usize)
            }
            _ => Standing::Due,
        }
    }
}

/// The days after the last answer at which the chance of a right one has fallen to 90%.
fn interval_days(answers: &BTreeSet<(u32, bool)>) -> i64 {
    // A drill repeats what was wrong by itself, so steps of minutes are not needed.
    let parameters = Parameters { enable_short_term: false, ..Parameters::default() };
    let scheduler = FSRS::new(parameters.clone());
    let (mut card, mut day, mut last) = (rs_fsrs::Card::default(), DateTime::UNIX_EPOCH, None);
    for &(time, is_right) in answers {
        // The scheduler drops parts of a day, so that 23 hours would count as none.
        let elapsed = i64::from(time - last.replace(time).unwrap_or(time));
        day += TimeDelta::days((elapsed + DAY / 2) / DAY);
        card = scheduler.next(card, day, if is_right { Rating::Good } else { Rating::Again }).card;
    }
    parameters.next_interval(card.stability, 0) as i64
}

fn now() -> i64 {
    Utc::now().timestamp()
}

/// How many puzzles or lines are ready to be practised. It displays as a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those whose time has come.
    pub due: usize,
    /// Those with something that has never been asked.
    pub new: usize,
    /// The others.
    pub resting: usize,
    /// In how many days the first of those is due.
    pub days_to_next: Option<usize>,
}

impl Tally {
    pub(super) fn count(&mut self, standing: Standing) {
        match standing {
            Standing::Due => self.due += 1,
            Standing::New => self.new += 1,
            Standing::Resting(days) => {
                self.resting += 1;
                self.days_to_next = Some(self.days_to_next.map_or(days, |it| it.min(days)));
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { due, new, resting, days_to_next } = *self;
        match days_to_next {
            Some(days) if due + new == 0 => {
                write!(
                    f,
                    "Nothing is due. The next of {resting} comes in {}.",
                    counted(days, "day")
                )
            }
            None if due + new == 0 => f.write_str("There is nothing to ask."),
            _ => {
                let parts = [(due, "due"), (new, "new"), (resting, "for later")].into_iter();
                let mut parts =
                    parts.filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
                write!(f, "{}.", parts.join(", "))
            }
        }
    }
}
