//! A report as lines to learn.

use outflank_engine::{Color, Position};
use outflank_records::{GameTree, Mark};

use super::Report;
use crate::practice::Repertoire;
use crate::review::MISTAKE;

impl Report {
    /// For each colour in which the player has a habit, a game for their opponent to learn. Each of
    /// its lines leads to a habit and punishes it, and the main line is the costliest.
    pub fn repertoire(&self) -> Vec<GameTree> {
        Color::ALL.into_iter().filter_map(|side| self.lines_against(side)).collect()
    }

    fn lines_against(&self, side: Color) -> Option<GameTree> {
        let mut tree = GameTree::new(Position::START);
        tree.header.side_mut(side).name = self.player.clone();
        tree.header.side_mut(side.other()).name = Repertoire::PLAYER.into();
        for habit in self.habits.iter().filter(|habit| habit.side() == side) {
            let moves = [habit.game.moves(), &[habit.turn]].concat();
            let line = [&moves[..], &habit.refutation].concat();
            tree.add(&line).expect("a refutation is legal");
            let node = tree.add(&moves).expect("so is its start");
            node.mark = Some(if habit.loss >= MISTAKE { Mark::Mistake } else { Mark::Dubious });
            node.comment = habit.to_string();
            node.note.eval = Some(habit.score.discs());
        }
        tree.root().is_annotated().then_some(tree)
    }
}
