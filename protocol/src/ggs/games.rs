//! The games in progress, and which of them the one engine thinks about.
//!
//! All its threads go to one board at a time. In a synchro match the server holds each move back
//! until the other board has had one too, so a player is on move on just one of the two.

use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, never};
use outflank_engine::Position;
use outflank_player::{News, PlayerThread, Request, Task};
use outflank_records::Note;

use super::board::Board;
use super::clock::Delay;
use super::command::Command;
use super::notice::{Notice, Verdict};
use super::view::View;
use super::words::Id;
use super::{Event, Outbox};

/// How often a game is asked for again before a fault is left to the clock.
const MAX_REPAIRS: usize = 3;

pub(super) struct Games<'a> {
    login: &'a str,
    boards: Vec<Board>,
    search: Option<Search>,
    delay: Delay,
    /// The games that have been asked for again, once for each time.
    repairs: Vec<Id>,
    /// The synchro matches of which a game has ended.
    has_ended_game: Vec<Id>,
}

/// The request in hand, and what it is about.
struct Search {
    game: Id,
    position: Position,
    request: Request,
}

impl<'a> Games<'a> {
    /// `round_trip` is the first guess of what the network adds to a move.
    pub fn new(login: &'a str, round_trip: Duration) -> Self {
        let delay = Delay(round_trip);
        let (boards, repairs, has_ended_game) = Default::default();
        Self { login, boards, search: None, delay, repairs, has_ended_game }
    }

    pub fn hear(&mut self, notice: &Notice, arrived: Instant, out: &mut Outbox) {
        match notice {
            Notice::Join(id, view) => self.set_up(*id, view, arrived),
            Notice::Update(id, view) => self.update(*id, view, arrived, out),
            Notice::Garbled(id) => self.repair(*id, out),
            Notice::Refused(id, _) => {
                self.board(*id).into_iter().for_each(|board| board.was_refused = true);
                self.repair(*id, out);
            }
            Notice::Timeout(id) => self.board(*id).into_iter().for_each(|it| it.has_timeout = true),
            Notice::GameOver(id, verdict) => {
                if self.board(*id).is_some() {
                    self.has_ended_game.push(id.of_match());
                }
                self.end(*id, verdict, out);
            }
            Notice::MatchOver(pairing, verdict) => {
                self.end(pairing.id, verdict, out);
                // The verdict on a synchro match is a mean, which belongs to neither game.
                self.drop_boards(|board| board.id.of_match() == pairing.id, out);
                self.repairs.retain(|id| id.of_match() != pairing.id);
                self.has_ended_game.retain(|&id| id != pairing.id);
            }
            Notice::ServiceDown => self.drop_boards(|_| true, out),
            _ => {}
        }
    }

    /// Gives out the games that have had their last move, and names the matches that have no other.
    pub fn leave(mut self, out: &mut Outbox) -> Vec<Id> {
        let mut matches = std::mem::take(&mut self.has_ended_game);
        matches.extend(self.boards.iter().map(|board| board.id.of_match()));
        matches.retain(|&id| self.boards.iter().all(|it| it.id.of_match() != id || it.is_over()));
        self.drop_boards(|_| true, out);
        matches
    }

    /// Gives the engine its next task: the move that has been owed longest, or else pondering on
    /// the board where the opponent has been to move longest, since our next move is there.
    pub fn think(&mut self, player: &mut PlayerThread, now: Instant) {
        self.boards.sort_by_key(|board| board.since);
        let due = self.boards.iter().find(|board| board.is_due());
        self.search.take_if(|search| {
            let is_about =
                |it: &Board| it.id == search.game && it.sheet.position() == search.position;
            let gives_way = search.request.task() == Task::Ponder && due.is_some();
            gives_way || !self.boards.iter().any(is_about)
        });
        let start = |board: &Board, request| {
            Some(Search { game: board.id, position: board.sheet.position(), request })
        };
        match (&self.search, due) {
            (Some(search), _) if self.deadline().is_some_and(|it| it <= now) => {
                search.request.stop()
            }
            (Some(_), _) => {}
            (None, Some(board)) => {
                let request = player.choose_move(&board.sheet, board.since, self.reserve(board));
                self.search = start(board, request);
            }
            (None, None) => {
                let mut waiting = self.boards.iter().filter(|board| board.awaits_opponent());
                self.search = waiting.find_map(|it| start(it, player.ponder(&it.sheet)?));
            }
        }
    }

    /// When the search must end because another board is due too, whose clock is running. That
    /// board waits for no more than an even share of its time.
    pub fn deadline(&self) -> Option<Instant> {
        let search = self.search.as_ref().filter(|search| !search.request.is_stopping())?;
        let waiting = self.boards.iter().filter(|board| board.is_due() && board.id != search.game);
        let patience = |board: &Board| {
            let usable = board.own_clock().available().saturating_sub(self.reserve(board));
            board.since + usable / (board.own_moves_left() + 1)
        };
        waiting.map(patience).min()
    }

    pub fn news(&self) -> Receiver<News> {
        self.search.as_ref().map_or_else(never, |search| search.request.news().clone())
    }

    /// Takes what was received from [`news`](Self::news), and plays the move if that is it.
    pub fn receive(&mut self, news: News, out: &mut Outbox) {
        let Some(search) = self.search.take_if(|_| news.is_last()) else { return };
        if let (News::Chosen { turn, analysis, time }, Some(board)) =
            (news, self.board(search.game))
        {
            board.answer = Some(time);
            let note = Note::new(Some(analysis.score.discs()), Some(time));
            out.commands.push(Command::Play(board.id, turn, note));
        }
    }

    /// Replaces what is known of a game. A move that is on its way is not made twice.
    fn set_up(&mut self, id: Id, view: &View, arrived: Instant) {
        let Some(mut new) = Board::new(id, view, self.login, arrived) else { return };
        match self.board(id) {
            Some(old) => {
                let is_same = old.sheet.position() == new.sheet.position();
                new.answer = old.answer.filter(|_| is_same && !old.was_refused);
                new.has_timeout = old.has_timeout;
                // Only at the very start does a running clock show what it was set to.
                if is_same && view.moves.is_empty() {
                    new.sheet.header = old.sheet.header.clone();
                }
                *old = new;
            }
            // A resumed synchro match may bring a game that was finished and saved before.
            None if new.is_over() => {}
            None => self.boards.push(new),
        }
    }

    fn update(&mut self, id: Id, view: &View, arrived: Instant, out: &mut Outbox) {
        let moved_on = self.board(id).filter(|it| it.sheet.position() != view.last.position);
        let thought_for = moved_on.and_then(|board| board.answer);
        if self.board(id).is_some_and(|board| board.follow(view, arrived)) {
            let charged = view.moves.last().and_then(|(_, note)| note.time).unwrap_or_default();
            thought_for.into_iter().for_each(|time| self.delay.note(charged.saturating_sub(time)));
        } else if view.last.seats.iter().any(|seat| seat.name == self.login) {
            // A message has been missed. Play goes on from this board until the moves arrive.
            self.set_up(id, view, arrived);
            self.repair(id, out);
        }
    }

    /// Asks for a game again, unless that has been tried too often.
    fn repair(&mut self, id: Id, out: &mut Outbox) {
        if self.repairs.iter().filter(|&&it| it == id).count() < MAX_REPAIRS {
            self.repairs.push(id);
            out.commands.push(Command::Moves(id));
        }
    }

    fn end(&mut self, id: Id, verdict: &Verdict, out: &mut Outbox) {
        let Verdict::Score(name, score) = verdict else {
            return self.drop_boards(|board| board.id == id, out);
        };
        for board in self.boards.extract_if(.., |board| board.id == id) {
            out.events.push(Event::Game(board.into_record(Some((name, *score))).into()));
        }
    }

    /// Forgets games that will get no score from the server. Those that are over are given out.
    fn drop_boards(&mut self, is_dropped: impl Fn(&Board) -> bool, out: &mut Outbox) {
        let over = self.boards.extract_if(.., |board| is_dropped(board)).filter(Board::is_over);
        out.events.extend(over.map(|board| Event::Game(board.into_record(None).into())));
    }

    fn board(&mut self, id: Id) -> Option<&mut Board> {
        self.boards.iter_mut().find(|board| board.id == id)
    }

    fn reserve(&self, board: &Board) -> Duration {
        self.delay.reserve(board.own_clock(), board.own_moves_left())
    }
}
