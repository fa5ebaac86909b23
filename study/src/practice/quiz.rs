//! Finding the best move in one position after another.

use std::collections::HashSet;
use std::mem;

use outflank_engine::variant::{IllegalMove, Move, Position};
use outflank_engine::{Limits, Score, Stop};
use outflank_player::{Player, Scoresheet, Settings};
use outflank_records::{Content, Item, ReadError};

use super::progress::{Card, Standing};
use super::{Exercise, Progress, Remark, Schedule, Summary, Tally};

/// A move this near the best one is right. Exact scores differ by at least two discs.
const TOLERANCE_DISCS: f64 = 1.0;

/// Asks for the best move in each position. It judges by the answers that a position came with,
/// and by a search where there are none.
pub struct Quiz {
    items: Box<dyn Iterator<Item = Result<Item, ReadError>> + Send>,
    /// The place of the latest position among the items, from 1.
    number: usize,
    puzzle: Option<Puzzle>,
    remarks: Vec<Remark>,
    asked: usize,
    missed: Vec<usize>,
    schedule: Schedule,
    /// The positions that were passed over.
    resting: Tally,
    /// The boards that have been asked about. One that the file repeats is asked about again.
    seen: HashSet<Card>,
}

struct Puzzle {
    game: Scoresheet<Position>,
    /// The moves whose scores are stated.
    answers: Vec<(Move, Score)>,
}

impl Quiz {
    /// A quiz on what a [`Reader`](outflank_records::Reader) finds, read as it is needed.
    pub fn new(
        items: impl Iterator<Item = Result<Item, ReadError>> + Send + 'static,
        schedule: Schedule,
    ) -> Self {
        let mut quiz = Self {
            items: Box::new(items),
            number: 0,
            puzzle: None,
            remarks: Vec::new(),
            asked: 0,
            missed: Vec::new(),
            schedule,
            resting: Tally::default(),
            seen: HashSet::new(),
        };
        quiz.next_puzzle();
        quiz
    }

    /// How the positions among `items` stand.
    pub fn tally(items: impl Iterator<Item = Item>, progress: &Progress) -> Tally {
        let mut tally = Tally::default();
        items.flat_map(Puzzle::new).for_each(|it| tally.count(progress.standing(&it.card())));
        tally
    }

    fn next_puzzle(&mut self) {
        for item in &mut self.items {
            if let Err(note @ ReadError::Skipped(..)) = &item {
                self.remarks.push(Remark::Note(note.to_string()));
                continue;
            }
            let note = item.as_ref().ok().and_then(|item| item.content.note());
            self.remarks.extend(note.map(|note| Remark::Note(note.to_string())));
            self.number += 1;
            let number = self.number;
            match item.map_err(|why| why.to_string()).and_then(Puzzle::new) {
                Ok(puzzle) => {
                    let (card, Schedule { progress, asks_all }) = (puzzle.card(), &self.schedule);
                    if let standing @ Standing::Resting(_) = progress.standing(&card)
                        && !(*asks_all || self.seen.contains(&card))
                    {
                        self.resting.count(standing);
                        continue;
                    }
                    self.seen.insert(card);
                    let side = puzzle.game.position().side_to_move();
                    self.remarks.push(Remark::Puzzle { number, side });
                    self.puzzle = Some(puzzle);
                    return;
                }
                Err(why) => self.remarks.push(Remark::LeftOut { number, why }),
            }
        }
        self.remarks.extend(Remark::resting(self.resting));
    }
}

impl Exercise for Quiz {
    fn take_remarks(&mut self) -> Vec<Remark> {
        mem::take(&mut self.remarks)
    }

    fn question(&self) -> Option<&Scoresheet<Position>> {
        self.puzzle.as_ref().map(|puzzle| &puzzle.game)
    }

    fn answer(
        &mut self,
        attempt: Option<Move>,
        player: &mut Player,
        stop: &Stop,
    ) -> Result<(), IllegalMove> {
        super::check(attempt, self.question())?;
        let Puzzle { game, mut answers } = self.puzzle.take().ok_or(IllegalMove::GameOver)?;
        if answers.is_empty() {
            answers = score_all(game.position(), player, stop);
        }
        let verdict = judge(game.position(), attempt, &answers);
        if let Some(is_right) = verdict.is_right() {
            self.schedule.progress.record(Card::puzzle(game.position()), is_right);
        }
        self.asked += 1;
        if verdict.is_right() != Some(true) {
            self.missed.push(self.number);
        }
        self.remarks.push(verdict);
        self.next_puzzle();
        Ok(())
    }

    fn summary(&self) -> Summary {
        Summary::Quiz { asked: self.asked, missed: self.missed.clone() }
    }

    fn progress(&self) -> &Progress {
        &self.schedule.progress
    }
}

impl Puzzle {
    fn card(&self) -> Card {
        Card::puzzle(self.game.position())
    }

    fn new(item: Item) -> Result<Self, String> {
        let stated = match &item.content {
            Content::Problem(problem) => &problem.answers[..],
            _ => &[],
        };
        let stated = stated.iter().filter(|(turn, _)| turn.square().is_some());
        let answers =
            stated.map(|&(turn, discs)| (turn.into(), Score::from_discs(discs))).collect();
        let mut game =
            Scoresheet::from_item(item, Default::default()).map_err(|why| why.to_string())?;
        game.pass_if_forced();
        match game.position().is_over() {
            true => Err("the game is over".into()),
            false => Ok(Self { game, answers }),
        }
    }
}

/// Every move with its score, or none if the search is stopped.
fn score_all(position: Position, player: &mut Player, stop: &Stop) -> Vec<(Move, Score)> {
    let limits = Limits::new().time(Settings::HINT_TIME).until(stop);
    let lines = player.hint_by_search(position, usize::MAX, limits, &mut |_| {}).lines;
    lines.iter().filter(|_| !stop.is_raised()).map(|line| (line.first, line.score)).collect()
}

/// Whether `attempt` is as good as the best of `answers`.
fn judge(position: Position, attempt: Option<Move>, answers: &[(Move, Score)]) -> Remark {
    let Some(&best) = answers.iter().min_by_key(|&&(_, score)| -score) else {
        return Remark::Stopped;
    };
    let score_of = |turn| {
        let is_same = |other| Card::of_move(position, other) == Card::of_move(position, turn);
        answers.iter().find(|answer| is_same(answer.0)).map(|answer| answer.1)
    };
    match attempt.map(|turn| (turn, score_of(turn))) {
        Some((turn, Some(score))) if best.1.discs() - score.discs() < TOLERANCE_DISCS => {
            Remark::Found(turn, score)
        }
        attempt => Remark::Missed { attempt, best },
    }
}
