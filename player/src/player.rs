//! The player: what to search and for how long, decided once for every front end.

use outflank_book::{Book, Entry};
use outflank_engine::{Analysis, Clock, Engine, Event, Limits, Options, Position, Random, Stop};
use outflank_records::Record;

use crate::search::{Advice, Search};
use crate::shared_book::SharedBook;
use crate::{Error, Goal, Rules, Settings, openings};

/// An engine and its book, ready to play and analyse any number of games.
///
/// Each call works on the caller's thread, and returns when it is done or its [`Stop`] is raised.
/// With an engine of one thread it starts no other, so it also runs in a browser.
///
/// ```
/// use outflank_player::{Note, Player, Scoresheet, Stop};
///
/// let (mut player, mut game) = (Player::standard()?, Scoresheet::default());
/// player.settings.level = Some(2);
/// while !game.position().board().is_over() {
///     let clock = game.clock(game.position().side_to_move());
///     let choice = player.choose_move(game.position(), Some(clock), &Stop::new(), &mut |_| {});
///     game.play(choice.best_move().expect("the game is not over"), Note::default())?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player {
    /// How it plays, from the next call on.
    pub settings: Settings,
    /// What it searches with.
    pub engine: Engine,
    pub(crate) book: SharedBook,
    random: Random,
}

impl Player {
    /// A player at full strength, with the default [`Options`] and the built-in book.
    pub fn standard() -> Result<Self, Error> {
        Ok(Self::new(Engine::new(Options::new())?, Settings::new(), Some(Book::built_in())))
    }

    /// A player that searches with `engine`, and opens from `book`.
    pub fn new(engine: Engine, settings: Settings, book: Option<Book>) -> Self {
        Self { random: Random::new(settings.seed), book: SharedBook::new(book), engine, settings }
    }

    /// Chooses a move for the side to move, within its `clock` and the level, depth and time in the
    /// settings. However early it is stopped, the move is legal.
    pub fn choose_move<P: Rules>(
        &mut self,
        position: P,
        clock: Option<Clock>,
        stop: &Stop,
        observer: &mut dyn FnMut(Event<P::Move>),
    ) -> Analysis<P::Move> {
        let Self { settings, engine, book, random } = self;
        let limits = settings.limits_of_move(position, random).until(stop);
        let limits = clock.into_iter().fold(limits, Limits::clock);
        let clock = clock.unwrap_or(Clock::new(settings.clock));
        let advice = book.attempt(|book| Advice::on_move(book, position, clock, settings, random));
        Search { position, limits, advice: advice.unwrap_or_default() }.run(engine, observer)
    }

    /// The best `moves` moves at full strength, by the book as far as it knows. It fails if the
    /// book is damaged, and from then on does without it.
    pub fn best_moves<P: Rules>(
        &mut self,
        position: P,
        moves: usize,
        limits: Limits,
    ) -> Result<Analysis<P::Move>, Error> {
        let best = self.hint(position, moves, limits, &mut |_| {});
        self.take_book_fault().map_or(Ok(best), |fault| Err(Error::Book(fault)))
    }

    /// Like [`best_moves`](Self::best_moves), and shows `observer` each new result on the way, the
    /// last included. [`Limits::until`] stops it.
    pub fn hint<P: Rules>(
        &mut self,
        position: P,
        moves: usize,
        limits: Limits,
        observer: &mut dyn FnMut(&Analysis<P::Move>),
    ) -> Analysis<P::Move> {
        let contempt = self.settings.contempt_for(position.side_to_move());
        let ask = |book: &mut Book| Advice::on_best_moves(book, position, moves, contempt);
        let advice = if self.settings.uses_book { self.book.attempt(ask) } else { None };
        self.run_hint(position, limits.top(moves), advice.unwrap_or_default(), observer)
    }

    /// Like [`hint`](Self::hint), without the book.
    pub fn hint_by_search<P: Rules>(
        &mut self,
        position: P,
        moves: usize,
        limits: Limits,
        observer: &mut dyn FnMut(&Analysis<P::Move>),
    ) -> Analysis<P::Move> {
        self.run_hint(position, limits.top(moves), Advice::None, observer)
    }

    /// [`Goal::search`] with the player's engine and book. The settings have no part in it.
    pub fn analyze<P: Rules>(
        &mut self,
        position: P,
        goal: &Goal,
        stop: &Stop,
        observer: &mut dyn FnMut(Event<P::Move>),
    ) -> Analysis<P::Move> {
        let advice = self.book.attempt(|book| goal.ask(book, position)).unwrap_or_default();
        goal.search_after(advice, &mut self.engine, position, stop, observer)
    }

    /// Thinks on the time of the opponent, who is to move and has `clock`.
    ///
    /// It searches the opponent's position instead of guessing a reply: that fills the table for
    /// every good reply, and leaves nothing to undo when the real one comes.
    pub fn ponder(&mut self, position: Position, clock: Clock, stop: &Stop) {
        // An abandoned game must not keep the machine busy for ever.
        let limits = Limits::new().time(clock.available()).until(stop);
        let limits = self.settings.within_depth(position, limits);
        let limits = self.settings.level.into_iter().fold(limits, Limits::depth);
        self.engine.search(position.board(), &limits);
    }

    /// A [level opening](openings::level) at random, in a record that says that it was imposed.
    /// `None` unless `start` is Othello's, plain or mirrored.
    pub fn balanced_opening(&mut self, start: impl Rules) -> Result<Option<Record>, Error> {
        let is_even = |start: &Position| [Position::START, Position::MIRRORED].contains(start);
        let Some(start) = start.othello().filter(is_even) else { return Ok(None) };
        Ok(openings::level(start, 1, &mut self.random)?.pop().map(|game| {
            let mut record = Record::new(game);
            record.tags.push(("Variant".into(), "XOT".into()));
            record
        }))
    }

    /// What the book says about `position`.
    pub fn book_entry(&self, position: impl Rules) -> Option<Entry> {
        self.book.entry(position, &self.settings)
    }

    /// Why the book was given up, the first time that this is asked. Play goes on by search.
    pub fn take_book_fault(&mut self) -> Option<String> {
        self.book.take_fault()
    }

    fn run_hint<P: Rules>(
        &mut self,
        position: P,
        limits: Limits,
        advice: Advice,
        observer: &mut dyn FnMut(&Analysis<P::Move>),
    ) -> Analysis<P::Move> {
        // A search's result usually repeats its last iteration.
        let mut shown = None;
        let mut show_if_new = |best: &Analysis<P::Move>| {
            let content = Some((best.depth, best.lines.clone()));
            if shown != content {
                shown = content;
                observer(best);
            }
        };
        let limits = self.settings.within_depth(position, limits);
        let best = Search { position, limits, advice }.run(&mut self.engine, &mut |event| {
            if let Event::Iteration(best) = event {
                show_if_new(&best);
            }
        });
        show_if_new(&best);
        best
    }
}
