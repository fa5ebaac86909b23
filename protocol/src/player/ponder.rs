//! Thinking on the opponent's time.

use std::time::Instant;

use outflank_engine::Limits;

use super::{Player, Task};

impl Player {
    /// Starts thinking on the opponent's time if that is wanted, and says whether it did.
    ///
    /// It searches the opponent's position instead of guessing a reply: that fills the table for
    /// every good reply, and leaves nothing to undo when the real one comes.
    pub fn ponder(&mut self) -> bool {
        let Some((before, after)) = self.last_choice else { return false };
        // NBoard plays the engine's move only later, by sending it back.
        if !self.settings.ponder || ![before, after].contains(&self.sheet.position()) {
            return false;
        }
        // An abandoned game must not keep the machine busy for ever.
        let time = self.sheet.clock(after.side_to_move()).available();
        let limits = self.settings.level.into_iter().fold(self.limits().time(time), Limits::depth);
        self.start(Task::Ponder, after, limits, Instant::now());
        true
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use outflank_engine::{Analysis, Engine, Move, Options};
    use outflank_records::board;

    use super::*;
    use crate::Settings;
    use crate::player::{Report, Scoresheet};

    /// Black to move, with 15 empty squares.
    const ENDING: &str = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X";

    fn engine() -> Engine {
        Engine::new(Options::new().threads(1).hash_mb(8)).unwrap()
    }

    fn last_report(player: &mut Player) -> Option<Report> {
        let mut last = None;
        while player.task().is_some() {
            last = player.digest(player.news().recv()).unwrap().or(last);
        }
        last
    }

    fn choose(player: &mut Player, depth: Option<u32>) -> (Move, Analysis) {
        player.depth = depth;
        player.choose_move(Instant::now(), Duration::ZERO);
        player.depth = None;
        let Some(Report::Chosen { turn, analysis, .. }) = last_report(player) else { panic!() };
        (turn, analysis)
    }

    /// A player that has just made a move, with too shallow a search to leave much behind.
    fn after_own_move(ponders: bool) -> Player {
        let mut player = Player::new(engine(), Settings::new().ponder(ponders), None).unwrap();
        player.sheet = Scoresheet::new(board::parse(ENDING).unwrap(), player.settings.clock);
        let (turn, _) = choose(&mut player, Some(1));
        player.sheet.play(turn, None).unwrap();
        player
    }

    #[test]
    fn pondering_is_silent_ends_by_itself_and_shortens_the_next_search() {
        let [plain, pondered] = [false, true].map(|ponders| {
            let mut player = after_own_move(ponders);
            assert_eq!(player.ponder(), ponders);
            assert!(last_report(&mut player).is_none());
            assert!(!player.ponder());
            let reply = engine().search(player.sheet.position().board(), &Limits::new());
            player.sheet.play(reply.best_move().unwrap(), None).unwrap();
            choose(&mut player, None).1
        });
        assert_eq!(pondered.score, plain.score);
        assert!(pondered.nodes < plain.nodes / 2, "{} and {}", pondered.nodes, plain.nodes);
    }

    #[test]
    fn pondering_resumes_after_an_interruption_but_not_in_another_position() {
        let mut player = after_own_move(true);
        for _ in 0..2 {
            assert!(player.ponder());
            player.stop();
            assert!(last_report(&mut player).is_none());
        }
        let reply = player.sheet.position().board().moves().into_iter().next();
        player.sheet.play(reply.map_or(Move::Pass, Move::Place), None).unwrap();
        assert!(!player.ponder());
    }
}
