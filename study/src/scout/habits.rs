//! The moves that a player has made more than once, and that lose discs.
//!
//! A shallow search looks at all of them, and a deep one confirms those that seem to cost most.

use std::cmp::Reverse;

use itertools::Itertools;
use outflank_engine::{Board, Color, Engine, Game, Limits, Line, Move, Score, SquareSet, Stop};

use super::career::PlayersGame;
use super::{Career, Effort};
use crate::review::{INACCURACY, equivalents};
use crate::task::{Runner, Task, run_all};

const SCREENING_DEPTH: u32 = 10;
/// The shallow search may underrate a loss, so half of the least one earns a second look.
const SUSPICIOUS: f64 = INACCURACY / 2.0;
/// For each habit that is wanted, so many suspects are searched deeply.
const SUSPECTS_PER_HABIT: usize = 3;
const REFUTATION_PLIES: usize = 8;

/// A mistake that a player has made in two games or more.
#[derive(Clone, Debug)]
pub struct Habit {
    /// The commonest way to the position, in which the player is to move.
    pub game: Game,
    /// The move.
    pub turn: Move,
    /// The games in which the player chose it.
    pub games: usize,
    /// The games in which the player had to choose here.
    pub of: usize,
    /// The last year in which the player chose it.
    pub last_year: Option<u32>,
    /// Its score for the player.
    pub score: Score,
    /// The best move.
    pub best: Move,
    /// The discs that it loses beside that one.
    pub loss: f64,
    /// The best play after it, starting with the opponent's answer.
    pub refutation: Vec<Move>,
    /// Its games, each by the weight of its age.
    weight: f64,
}

impl Habit {
    /// The player's colour.
    pub fn side(&self) -> Color {
        self.game.position().side_to_move()
    }

    /// What habits are ranked by: the loss in all its games, with old ones counting for less.
    pub fn cost(&self) -> f64 {
        self.weight * self.loss
    }
}

/// A habit that has yet to be judged at this depth.
struct Suspect {
    habit: Habit,
    depth: u32,
}

impl Task for Suspect {
    fn run(&mut self, engine: &mut Engine, stop: &Stop) {
        let (habit, limits) = (&mut self.habit, Limits::new().depth(self.depth).until(stop));
        let board = habit.game.position().board();
        let mut best_among = |moves: SquareSet| -> Line {
            engine.search(board, &limits.clone().excluding(!moves)).lines.swap_remove(0)
        };
        let (best, same) = (best_among(board.moves()), equivalents(board, habit.turn));
        if best.first.square().is_some_and(|square| same.contains(square)) {
            return;
        }
        let played = best_among(habit.turn.square().into_iter().collect());
        if !stop.is_raised() {
            habit.loss = best.score.discs() - played.score.discs();
            (habit.score, habit.best) = (played.score, best.first);
            habit.refutation = played.pv.into_iter().skip(1).take(REFUTATION_PLIES).collect();
        }
    }
}

pub(super) fn find(career: &Career, effort: Effort, runner: &mut Runner) -> Vec<Habit> {
    let mut judge = |step, habits: Vec<Habit>, depth, least: f64, most: usize| -> Vec<Habit> {
        let suspect = |habit| Suspect { habit: Habit { loss: 0.0, ..habit }, depth };
        let mut suspects = habits.into_iter().map(suspect).collect_vec();
        run_all(runner, step, &mut suspects);
        let habits = suspects.into_iter().map(|it| it.habit).filter(|it| it.loss >= least);
        habits.sorted_by(|one, other| other.cost().total_cmp(&one.cost())).take(most).collect()
    };
    let repeated = Color::ALL.into_iter().flat_map(|side| repeated_moves(career, side)).collect();
    let (shallow, most) = (SCREENING_DEPTH.min(effort.depth), effort.habits);
    let suspects = most.max(Effort::default().habits).saturating_mul(SUSPECTS_PER_HABIT);
    let suspects = judge("Looking for habits", repeated, shallow, SUSPICIOUS, suspects);
    judge("Confirming them", suspects, effort.depth, INACCURACY, most)
}

/// A game, at a move that the player chose.
#[derive(Clone, Copy)]
struct Choice<'a> {
    game: &'a PlayersGame,
    ply: usize,
}

impl<'a> Choice<'a> {
    /// The board so many plies on, in the one form that stands for all eight.
    fn board(self, plies: usize) -> Board {
        self.game.record.game.positions()[self.ply + plies].board().canonical().0
    }

    /// The moves up to this one, and then this one.
    fn moves(self) -> &'a [Move] {
        &self.game.record.game.moves()[..=self.ply]
    }
}

/// Each move that the player has chosen twice as `side`, however the position was reached.
fn repeated_moves(career: &Career, side: Color) -> Vec<Habit> {
    let choices = career.openings_as(side).flat_map(|game| {
        let positions = game.record.game.positions().iter().take(game.record.game.moves().len());
        let plies =
            positions.positions(|at| at.side_to_move() == side && at.board().moves().len() > 1);
        plies.map(move |ply| Choice { game, ply })
    });
    let mut habits = Vec::new();
    for here in choices.into_group_map_by(|choice| choice.board(0)).into_values() {
        let by_move = here.iter().copied().into_group_map_by(|choice| choice.board(1));
        let repeated = by_move.into_values().filter(|choices| choices.len() > 1);
        habits.extend(repeated.map(|choices| unjudged(&choices, here.len())));
    }
    // In this order, each search finds the table full of the positions that follow it.
    habits.sort_by_cached_key(|habit| Reverse((habit.game.moves().to_vec(), habit.turn)));
    habits
}

fn unjudged(choices: &[Choice], of: usize) -> Habit {
    let ways = choices.iter().map(|choice| choice.moves()).counts();
    let (way, _) =
        ways.into_iter().max_by_key(|&(way, count)| (count, way)).expect("there are two");
    let (&turn, before) = way.split_last().expect("the move is among them");
    let mut game = Game::new();
    before.iter().try_for_each(|&turn| game.play(turn)).expect("a game began so");
    Habit {
        game,
        turn,
        games: choices.len(),
        of,
        last_year: choices.iter().filter_map(|choice| choice.game.year).max(),
        score: Score::ZERO,
        best: turn,
        loss: 0.0,
        refutation: Vec::new(),
        weight: choices.iter().map(|choice| choice.game.weight).sum(),
    }
}
