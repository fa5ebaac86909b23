//! The game at the console, under any rules: its moves, its clocks, and the place reached in it.

use outflank_engine::variant::{Game, IllegalMove, Move, Position};
use outflank_engine::{Clock, Color, TimeControl};
use outflank_records::{Content, Note, Record};

pub(super) struct History {
    /// Every move, those that can be redone included.
    whole: Game,
    /// How many of them are on the board.
    plies: usize,
    /// Black's and White's clocks in each position of `whole`.
    clocks: Vec<[Clock; 2]>,
    /// The names, notes and result. Its own `game` is not kept up.
    pub details: Record,
}

impl History {
    /// `content` at its last position, with the clocks as it leaves them. A side that has no clock
    /// there gets `control`.
    pub fn new(content: Content, control: TimeControl) -> Self {
        let whole = content.game();
        let mut details = content.into_record().unwrap_or_default();
        let plies = whole.moves().len();
        details.notes.resize(plies, Note::default());
        let sides = [&details.black, &details.white];
        let clocks = vec![sides.map(|side| Clock::new(side.time_control.unwrap_or(control)))];
        let mut history = Self { whole, plies, clocks, details };
        (0..plies).for_each(|ply| history.press_clock(ply));
        history
    }

    /// The game up to the position on the board.
    pub fn played(&self) -> Game {
        self.whole.up_to(self.plies)
    }

    pub fn whole(&self) -> &Game {
        &self.whole
    }

    /// The whole game with its details, if it is one of Othello.
    pub fn record(&self) -> Option<Record> {
        let mut record = self.details.clone();
        record.game = self.whole.othello()?;
        Some(record)
    }

    pub fn position(&self) -> Position {
        self.played().position()
    }

    pub fn plies(&self) -> usize {
        self.plies
    }

    pub fn clock(&self, color: Color) -> Clock {
        self.clocks[self.plies][color as usize]
    }

    /// Gives both sides a full clock, which taking back moves does not undo.
    pub fn set_control(&mut self, control: TimeControl) {
        self.clocks.fill([Clock::new(control); 2]);
        self.details.black.time_control = Some(control);
        self.details.white.time_control = Some(control);
    }

    /// Plays `turn` in place of any moves that could have been redone.
    pub fn play(&mut self, turn: Move, note: Note) -> Result<(), IllegalMove> {
        // The game would supply a missing pass, which would have no note and no clock.
        self.position().play(turn)?;
        self.whole = self.played();
        self.whole.play(turn)?;
        self.details.notes.truncate(self.plies);
        self.details.notes.push(note);
        self.press_clock(self.plies);
        self.plies += 1;
        Ok(())
    }

    /// Puts the position after this many of the game's plies on the board.
    pub fn seek(&mut self, plies: usize) {
        self.plies = plies.min(self.whole.moves().len());
    }

    /// The plies at which a disc was placed.
    pub fn choices(&self) -> Vec<usize> {
        let placed = self.whole.moves().enumerate().filter(|&(_, turn)| turn != Move::Pass);
        placed.map(|(ply, _)| ply).collect()
    }

    pub fn mover_at(&self, ply: usize) -> Color {
        self.whole.up_to(ply).position().side_to_move()
    }

    /// Sets the clocks after `ply`. A move whose time nobody knows costs nothing.
    fn press_clock(&mut self, ply: usize) {
        let mut clocks = self.clocks[ply];
        if let Some(time) = self.details.notes[ply].time {
            clocks[self.mover_at(ply) as usize].charge(time);
        }
        self.clocks.truncate(ply + 1);
        self.clocks.push(clocks);
    }
}
