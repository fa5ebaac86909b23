//! The game with both clocks as they stood at every move.

use std::time::Duration;

use outflank_engine::{Clock, Color, Game, IllegalMove, Move, Position, TimeControl};

/// A game and its clocks. Taking back a move gives back its time.
#[derive(Clone)]
pub(crate) struct Scoresheet {
    game: Game,
    /// Black's and White's clocks in each of the game's positions.
    clocks: Vec<[Clock; 2]>,
    /// What the engine spent on positions of this game, for clients that send its moves back
    /// without their times.
    own_times: Vec<(Position, Duration)>,
}

impl Scoresheet {
    pub fn new(start: Position, control: TimeControl) -> Self {
        Self {
            game: Game::from_position(start),
            clocks: vec![[Clock::new(control); 2]],
            own_times: Vec::new(),
        }
    }

    /// Replaces the game. `controls` are Black's and White's, and `times` are those of the moves.
    pub fn load(
        &mut self,
        game: &Game,
        controls: [TimeControl; 2],
        mut times: impl Iterator<Item = Option<Duration>>,
    ) {
        self.game = game.clone();
        self.forget_other_games();
        self.clocks.clear();
        self.clocks.push(controls.map(Clock::new));
        for &position in &game.positions()[..game.moves().len()] {
            self.press_clock(position, times.next().flatten());
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> Position {
        self.game.position()
    }

    /// The moves made, passes included.
    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    pub fn clock(&self, color: Color) -> Clock {
        self.clocks[self.plies()][color as usize]
    }

    pub fn clock_mut(&mut self, color: Color) -> &mut Clock {
        &mut self.clocks[self.game.moves().len()][color as usize]
    }

    /// Gives both sides a full clock, which taking back moves does not undo.
    pub fn set_control(&mut self, control: TimeControl) {
        self.clocks.fill([Clock::new(control); 2]);
    }

    /// Plays `turn`, after the pass if one is forced and was left out. On an error nothing changes.
    pub fn play(&mut self, turn: Move, time: Option<Duration>) -> Result<(), IllegalMove> {
        let before = self.position();
        if turn != Move::Pass && before.board().must_pass() {
            before.after_forced_pass().play(turn)?;
            self.play(Move::Pass, None)?;
            return self.play(turn, time);
        }
        self.game.play(turn)?;
        self.press_clock(before, time);
        Ok(())
    }

    /// Takes back moves until `plies` are left.
    pub fn rewind(&mut self, plies: usize) {
        while self.plies() > plies {
            self.game.undo();
            self.clocks.pop();
        }
        self.forget_other_games();
    }

    /// Notes that the engine took `time` to choose a move in the current position.
    pub(super) fn note_own_time(&mut self, time: Duration) {
        let position = self.position();
        self.own_times.retain(|&(other, _)| other != position);
        self.own_times.push((position, time));
    }

    /// Adds the clocks after a move from `position`. A move whose time nobody knows, such as one
    /// of an imposed opening, costs nothing and earns no increment.
    fn press_clock(&mut self, position: Position, time: Option<Duration>) {
        let own_time = || self.own_times.iter().find(|own| own.0 == position).map(|own| own.1);
        let mut clocks = self.clocks[self.clocks.len() - 1];
        if let Some(time) = time.or_else(own_time) {
            clocks[position.side_to_move() as usize].charge(time);
        }
        self.clocks.push(clocks);
    }

    fn forget_other_games(&mut self) {
        self.own_times.retain(|(position, _)| self.game.positions().contains(position));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    const BLITZ: TimeControl = TimeControl::sudden_death(seconds(60)).with_increment(seconds(2));

    fn play(sheet: &mut Scoresheet, square: &str, time: Option<u64>) {
        sheet.play(square.parse().unwrap(), time.map(seconds)).unwrap();
    }

    fn left(sheet: &Scoresheet) -> [u64; 2] {
        [Color::Black, Color::White].map(|color| sheet.clock(color).main_left().as_secs())
    }

    #[test]
    fn a_move_is_charged_to_its_side_and_taking_it_back_refunds_it() {
        let mut sheet = Scoresheet::new(Position::START, BLITZ);
        play(&mut sheet, "f5", Some(10));
        play(&mut sheet, "d6", Some(5));
        assert_eq!(left(&sheet), [52, 57]);
        sheet.rewind(1);
        assert_eq!(left(&sheet), [52, 60]);
    }

    #[test]
    fn an_imposed_move_earns_no_increment() {
        let mut sheet = Scoresheet::new(Position::START, BLITZ);
        play(&mut sheet, "f5", None);
        assert_eq!(left(&sheet), [60, 60]);
    }

    #[test]
    fn own_time_stands_in_for_a_missing_time_until_the_game_changes() {
        let mut sheet = Scoresheet::new(Position::START, BLITZ);
        play(&mut sheet, "f5", None);
        sheet.note_own_time(seconds(7));
        play(&mut sheet, "d6", None);
        assert_eq!(left(&sheet), [60, 55]);

        let game = sheet.game().clone();
        sheet.load(&game, [BLITZ; 2], [].into_iter());
        assert_eq!(left(&sheet), [60, 55]);
        sheet.load(&game, [BLITZ; 2], [None, Some(seconds(9))].into_iter());
        assert_eq!(left(&sheet), [60, 53]);

        sheet.load(&Game::new(), [BLITZ; 2], [].into_iter());
        sheet.load(&game, [BLITZ; 2], [].into_iter());
        assert_eq!(left(&sheet), [60, 60]);
    }
}
