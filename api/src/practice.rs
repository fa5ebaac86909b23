//! Quizzes and drills. A session has one exercise at a time.

use outflank_engine::TimeControl;
use outflank_player::text;
use outflank_study::practice::{self, Drill, Exercise, Progress, Quiz, Repertoire, Schedule};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::Source;
use crate::game::Game;
use crate::playing::GameView;
use crate::values::{Move, Position, Side};
use crate::{Call, Command, Error};

/// Starts asking for the best move in each position of a source, such as a review's puzzles.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StartQuiz {
    /// The positions. Those that come without answers are judged by a search of 2 s.
    pub source: Source,
    /// The stored progress. With it, only what is new or due is asked.
    pub progress: Option<String>,
    /// Whether to ask everything all the same.
    pub all: Option<bool>,
}

impl Command for StartQuiz {
    type Reply = Step;

    fn run(self, call: Call) -> Result<Step, Error> {
        let quiz = Quiz::new(self.source.reader()?, schedule(self.progress, self.all)?);
        Ok(Step::of(&mut **call.session.exercise.insert(Box::new(quiz))))
    }
}

/// Starts asking for one side's moves in some opening lines, until each line is played without a
/// mistake.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StartDrill {
    /// The person's colour.
    pub side: Side,
    /// Takes the main line and the variations of each of these games.
    pub games: Option<Vec<Game>>,
    /// Takes up to ten of the book's lines from this position.
    pub book: Option<Position>,
    /// The stored progress. With it, only what is new or due is asked.
    pub progress: Option<String>,
    /// Whether to ask everything all the same.
    pub all: Option<bool>,
}

impl Command for StartDrill {
    type Reply = Step;

    fn run(self, Call { session, .. }: Call) -> Result<Step, Error> {
        let mut repertoire = repertoire(self.side, &self.games.unwrap_or_default())?;
        if let Some(start) = self.book {
            let look_up = |position| Ok(session.player.book_entry(position));
            repertoire
                .add_book(start.reached()?, &mut session.random, look_up)
                .map_err(Error::new)?;
        }
        if repertoire.is_empty() {
            return Err(Error::new("there is no move of that side to drill"));
        }
        let drill = Drill::new(repertoire, schedule(self.progress, self.all)?, &mut session.random);
        Ok(Step::of(&mut **session.exercise.insert(Box::new(drill))))
    }
}

fn repertoire(side: Side, games: &[Game]) -> Result<Repertoire, Error> {
    let mut repertoire = Repertoire::new(side.into());
    for game in games {
        repertoire.add_game(game.sheet(TimeControl::default())?).map_err(Error::new)?;
    }
    Ok(repertoire)
}

fn schedule(progress: Option<String>, all: Option<bool>) -> Result<Schedule, Error> {
    Ok(Schedule { progress: read(&progress.unwrap_or_default())?, asks_all: all == Some(true) })
}

fn read(progress: &str) -> Result<Progress, Error> {
    Progress::from_json(progress).map_err(|why| Error::new(format_args!("progress: {why}")))
}

/// Counts what a quiz or a drill would ask.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CountDue {
    /// What there is to practise.
    pub material: Material,
    /// The stored progress.
    pub progress: String,
}

/// Something to practise.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Material {
    /// The positions of a quiz.
    Puzzles(Source),
    /// The lines of a drill.
    Lines {
        /// The person's colour.
        side: Side,
        /// The games, with their variations.
        games: Vec<Game>,
    },
}

/// How many puzzles or lines are ready to be practised.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Tally {
    /// Those whose time has come.
    pub due: usize,
    /// Those with something that has never been asked.
    pub new: usize,
    /// The others.
    pub resting: usize,
    /// The same in words.
    pub text: String,
}

impl Command for CountDue {
    type Reply = Tally;

    fn run(self, _: Call) -> Result<Tally, Error> {
        let progress = read(&self.progress)?;
        let tally = match self.material {
            Material::Puzzles(source) => Quiz::tally(source.reader()?.flatten(), &progress),
            Material::Lines { side, games } => repertoire(side, &games)?.tally(&progress),
        };
        Ok(Tally {
            due: tally.due,
            new: tally.new,
            resting: tally.resting,
            text: tally.to_string(),
        })
    }
}

/// Joins copies of the progress, such as those of two tabs or two devices. No answer is lost.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct MergeProgress {
    /// The copies.
    pub copies: Vec<String>,
}

impl Command for MergeProgress {
    type Reply = String;

    fn run(self, _: Call) -> Result<String, Error> {
        let mut all = Progress::default();
        self.copies.iter().try_for_each(|copy| read(copy).map(|copy| all.merge(&copy)))?;
        Ok(all.to_json())
    }
}

/// Answers the question of the exercise.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Answer {
    /// Without a move, the person is told the answer.
    #[serde(rename = "move")]
    pub turn: Option<Move>,
}

impl Command for Answer {
    type Reply = Step;

    fn run(self, Call { session, stop, .. }: Call) -> Result<Step, Error> {
        let no_question = || Error::new("there is no question: start a quiz or a drill");
        let exercise = session.exercise.as_deref_mut().ok_or_else(no_question)?;
        let position = exercise.question().ok_or_else(no_question)?.position();
        let attempt = self.turn.map(|turn| turn.0);
        if let Some(turn) = attempt {
            text::try_move(position, turn).map_err(Error::new)?;
        }
        exercise.answer(attempt, &mut session.player, stop).map_err(Error::new)?;
        Ok(Step::of(exercise))
    }
}

/// Where an exercise stands.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Step {
    /// What has happened since the last step, in order.
    pub remarks: Vec<Remark>,
    /// The game in whose position a move is wanted. There is none at the end.
    pub question: Option<GameView>,
    /// How it has gone so far, in words.
    pub summary: String,
    /// The progress that it began with and the answers since, as the text to store.
    pub progress: String,
}

/// Something to tell the person.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Remark {
    /// The words.
    pub text: String,
    /// Whether the answer was right, if this is the verdict on one.
    pub is_right: Option<bool>,
    /// A move to show: the right one after an answer that was not the one wanted, or Outflank's.
    #[serde(rename = "move")]
    pub turn: Option<Move>,
    /// Whether it is the first word on a position or a line, and holds until the next such.
    pub is_heading: bool,
    /// Whether it is the last word on a position or a line. What follows is about the next.
    pub is_conclusion: bool,
}

impl Step {
    fn of(exercise: &mut dyn Exercise) -> Self {
        let remark = |remark: practice::Remark| Remark {
            text: remark.to_string(),
            is_right: remark.is_right(),
            turn: remark.move_to_show().map(Move),
            is_heading: remark.is_heading(),
            is_conclusion: remark.is_conclusion(),
        };
        Self {
            remarks: exercise.take_remarks().into_iter().map(remark).collect(),
            question: exercise.question().map(GameView::from),
            summary: exercise.summary().to_string(),
            progress: exercise.progress().to_json(),
        }
    }
}
