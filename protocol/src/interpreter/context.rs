//! What a dialect works with: the player, the client's game, and the request in hand.

use std::time::{Duration, Instant};

use outflank_engine::{IllegalMove, Move, Position};
use outflank_player::{News, PlayerThread, Request, Scoresheet};
use outflank_records::{Note, ReadOptions, Record};

pub(crate) struct Context {
    pub player: PlayerThread,
    pub sheet: Scoresheet,
    /// How files are loaded.
    pub reading: ReadOptions,
    /// The game must not be changed while there is one.
    pub request: Option<Request>,
    /// Whether the client has quit, or has no more to say.
    pub is_closed: bool,
    /// Whether a further line has arrived, and is still to be carried out.
    pub has_more_lines: bool,
    /// The moves that the player chose in this game, latest last. NBoard plays them only later, by
    /// sending them back, and may leave out their times.
    choices: Vec<Choice>,
}

struct Choice {
    position: Position,
    turn: Move,
    time: Duration,
}

impl Context {
    pub fn new(player: PlayerThread) -> Self {
        let sheet = Scoresheet::new(Position::START, player.settings.clock);
        let reading = ReadOptions::default();
        Self {
            player,
            sheet,
            reading,
            request: None,
            is_closed: false,
            has_more_lines: false,
            choices: Vec::new(),
        }
    }

    /// Replaces the game. A side that has no clock in `record` gets the player's.
    pub fn load(&mut self, mut record: Record) {
        let positions = record.game.positions();
        self.choices.retain(|choice| positions.contains(&choice.position));
        record.notes.resize(record.game.moves().len(), Note::default());
        for (note, &position) in record.notes.iter_mut().zip(positions) {
            note.time = note.time.or(self.own_time(position));
        }
        self.sheet = Scoresheet::from_record(&record, self.player.settings.clock);
    }

    /// Plays `turn`, after the pass if one is forced and was left out. On an error nothing changes.
    pub fn play(&mut self, turn: Move, time: Option<Duration>) -> Result<(), IllegalMove> {
        let position = self.sheet.position();
        let from = if turn == Move::Pass { position } else { position.after_forced_pass() };
        self.sheet.play(turn, Note::new(None, time.or(self.own_time(from))))
    }

    /// Takes back moves until `plies` are left.
    pub fn rewind(&mut self, plies: usize) {
        self.sheet.rewind(plies);
        self.choices.retain(|choice| self.sheet.positions().any(|it| it == choice.position));
    }

    /// Asks for a move, as [`PlayerThread::choose_move`] does.
    pub fn choose_move(&mut self, since: Instant, doubt: Duration) {
        self.request = Some(self.player.choose_move(&self.sheet, since, doubt));
    }

    /// Takes note of news of the request.
    pub fn hear(&mut self, news: &News) {
        if let News::Chosen { turn, time, .. } = *news {
            let position = self.sheet.position();
            self.choices.retain(|choice| choice.position != position);
            self.choices.push(Choice { position, turn, time });
        }
        self.request.take_if(|_| news.is_last());
    }

    /// Starts pondering if the opponent has yet to answer the player's last move.
    pub fn ponder(&mut self) -> Option<Request> {
        let choice = self.choices.last().filter(|_| self.player.settings.ponder)?;
        let mut sheet = self.sheet.clone();
        if sheet.position() == choice.position {
            sheet.play(choice.turn, Note::default()).ok()?;
        }
        let awaits_answer = choice.position.play(choice.turn) == Ok(sheet.position());
        awaits_answer.then(|| self.player.ponder(&sheet))?
    }

    fn own_time(&self, position: Position) -> Option<Duration> {
        self.choices.iter().find(|choice| choice.position == position).map(|choice| choice.time)
    }
}

#[cfg(test)]
impl Context {
    /// A context with the smallest of engines, and no book.
    pub fn small(settings: outflank_player::Settings) -> Self {
        use outflank_engine::{Engine, Options};
        let engine = Engine::new(Options::new().threads(1).hash_mb(1)).unwrap();
        Self::new(
            PlayerThread::spawn(outflank_player::Player::new(engine, settings, None)).unwrap(),
        )
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::{Analysis, Color, Line, Score, ScoreKind, TimeControl};
    use outflank_records::transcript;

    use super::*;
    use outflank_player::Settings;

    fn choose(context: &mut Context, square: &str, seconds: u64) {
        let turn = square.parse().unwrap();
        let analysis = Analysis::from_lines(vec![Line::new(turn, Score::ZERO, ScoreKind::Book)], 1);
        let (analysis, time) = (analysis.unwrap(), Duration::from_secs(seconds));
        context.hear(&News::Chosen { turn, analysis, time });
    }

    fn record(moves: &str) -> Record {
        Record::new(transcript::parse(moves).unwrap())
    }

    #[test]
    fn own_time_stands_in_for_a_missing_time_until_the_game_changes() {
        let minute = TimeControl::sudden_death(Duration::from_secs(60));
        let mut context = Context::small(Settings::new().clock(minute));
        let left = |context: &Context| context.sheet.clock(Color::White).available().as_secs();
        context.load(record("f5"));
        choose(&mut context, "d6", 7);
        context.play("d6".parse().unwrap(), None).unwrap();
        assert_eq!(left(&context), 53);

        let mut game = record("f5d6");
        context.load(game.clone());
        assert_eq!(left(&context), 53);
        game.notes[1].time = Some(Duration::from_secs(9));
        context.load(game);
        assert_eq!(left(&context), 51);

        context.load(Record::default());
        context.load(record("f5d6"));
        assert_eq!(left(&context), 60);
    }

    #[test]
    fn pondering_lasts_from_the_choice_of_a_move_until_its_answer() {
        let mut context = Context::small(Settings::new().ponder(true));
        assert!(context.ponder().is_none());
        choose(&mut context, "f5", 0);
        assert!(context.ponder().is_some());
        context.load(record("f5"));
        assert!(context.ponder().is_some());
        context.load(record("f5d6"));
        assert!(context.ponder().is_none());
    }
}
