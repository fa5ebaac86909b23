//! Quizzes and drills. A session has one exercise at a time.

use outflank_engine::TimeControl;
use outflank_player::text;
use outflank_study::practice::{self, Drill, Exercise, Quiz, Repertoire};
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
pub struct StartQuiz {
    /// The positions. Those that come without answers are judged by a search of 2 s.
    pub source: Source,
}

impl Command for StartQuiz {
    type Reply = Step;

    fn run(self, call: Call) -> Result<Step, Error> {
        let quiz = Quiz::new(self.source.reader()?);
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
}

impl Command for StartDrill {
    type Reply = Step;

    fn run(self, Call { session, .. }: Call) -> Result<Step, Error> {
        let mut repertoire = Repertoire::new(self.side.into());
        for game in self.games.iter().flatten() {
            repertoire.add_game(game.sheet(TimeControl::default())?).map_err(Error::new)?;
        }
        if let Some(start) = self.book {
            let look_up = |position| Ok(session.player.book_entry(position));
            repertoire
                .add_book(start.reached()?, &mut session.random, look_up)
                .map_err(Error::new)?;
        }
        if repertoire.is_empty() {
            return Err(Error::new("there is no move of that side to drill"));
        }
        let drill = Drill::new(repertoire, &mut session.random);
        Ok(Step::of(&mut **session.exercise.insert(Box::new(drill))))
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
}

impl Step {
    fn of(exercise: &mut dyn Exercise) -> Self {
        let remark = |remark: practice::Remark| Remark {
            text: remark.to_string(),
            is_right: remark.is_right(),
            turn: remark.move_to_show().map(Move),
        };
        Self {
            remarks: exercise.take_remarks().into_iter().map(remark).collect(),
            question: exercise.question().map(GameView::from),
            summary: exercise.summary().to_string(),
        }
    }
}
