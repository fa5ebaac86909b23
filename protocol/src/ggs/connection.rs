//! The loop of one connection, where the server's messages, the engine's news and the timers meet.

use std::io;
use std::time::{Duration, Instant};

use crossbeam_channel::{at, select};
use outflank_engine::Stop;
use outflank_player::PlayerThread;

use super::games::Games;
use super::link::Link;
use super::lobby::Lobby;
use super::notice::Notice;
use super::{Client, Error, Event, Outbox};

/// How many of the server's remarks are remembered, so that asking again does not repeat them.
const REMARKS_KEPT: usize = 100;

/// How long the reader gets for each line that came before a connection failed.
const LAST_LINES_WAIT: Duration = Duration::from_millis(100);

/// Why a connection ended early.
pub(super) enum Failure {
    Connection(io::Error),
    Fatal(Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Connection(error)
    }
}

/// Plays until the matches are done or `stop` is raised.
pub(super) fn run(
    mut link: Link,
    client: &Client,
    matches_left: &mut Option<u64>,
    player: &mut PlayerThread,
    stop: &Stop,
    observer: &mut dyn FnMut(Event),
) -> Result<(), Failure> {
    let mut out = Outbox::default();
    let mut lobby = Lobby::enter(client, matches_left, Instant::now(), &mut out);
    let mut games = Games::new(&client.login.0, link.round_trip);
    let played = play(&mut link, &mut lobby, &mut games, &mut out, player, stop, observer);

    // The end of a game is announced after its last move, and the connection may fail in between.
    if let Some((notice @ Notice::Update(..), arrived)) = link.take_unfinished() {
        games.hear(&notice, arrived, &mut out);
    }
    games.leave(&mut out).into_iter().for_each(|id| lobby.count_played_out(id));
    out.events.into_iter().for_each(observer);
    if !matches!(played, Err(Failure::Connection(_))) {
        link.close();
    }
    played
}

fn play(
    link: &mut Link,
    lobby: &mut Lobby,
    games: &mut Games,
    out: &mut Outbox,
    player: &mut PlayerThread,
    stop: &Stop,
    observer: &mut dyn FnMut(Event),
) -> Result<(), Failure> {
    let mut remarks = Vec::new();
    loop {
        let now = Instant::now();
        lobby.ask(now, out);
        games.think(player, now);
        out.events.extend(player.take_book_fault().map(Event::Warning));
        // A move goes out before anything is printed, and a game is saved even if sending fails.
        let sent = out.commands.drain(..).try_for_each(|command| link.send(&command));
        out.events.drain(..).for_each(&mut *observer);
        if let Some(error) = lobby.failure.take() {
            return Err(Failure::Fatal(error));
        }
        if lobby.is_done() || stop.is_raised() {
            return Ok(());
        }
        // After a failed write, what the server said before it hung up is still to be read.
        sent.and_then(|()| link.check(now)).inspect_err(|_| {
            while let Ok(line) = link.lines.recv_timeout(LAST_LINES_WAIT)
                && let Ok(message) = link.receive(Ok(line))
            {
                message.into_iter().for_each(|it| hear(it, lobby, games, &mut remarks, out));
            }
        })?;

        let alarm = [lobby.deadline(), games.deadline()]
            .into_iter()
            .flatten()
            .fold(link.next_check, Ord::min);
        let (lines, news) = (link.lines.clone(), games.news());
        select! {
            recv(lines) -> line => if let Some(message) = link.receive(line)? {
                hear(message, lobby, games, &mut remarks, out);
            },
            recv(news) -> news => {
                let news = news.map_err(|died| Failure::Fatal(Error::Player(died.into())))?;
                games.receive(news, out);
            }
            recv(stop.channel()) -> _ => {}
            recv(at(alarm)) -> _ => {}
        }
    }
}

fn hear(
    (notice, arrived): (Notice, Instant),
    lobby: &mut Lobby,
    games: &mut Games,
    remarks: &mut Vec<String>,
    out: &mut Outbox,
) {
    games.hear(&notice, arrived, out);
    lobby.hear(&notice, arrived, out);
    relay(notice, remarks, out);
}

/// Passes on what a person should read.
fn relay(notice: Notice, remarks: &mut Vec<String>, out: &mut Outbox) {
    match notice {
        Notice::Chat(lines) => out.events.extend(lines.into_iter().map(Event::News)),
        Notice::Garbled(id) => out.events.push(Event::Warning(format!("cannot read game {id}"))),
        Notice::Refused(_, text) => {
            out.events.push(Event::Warning(format!("the server says: {text}")))
        }
        Notice::Timeout(id) => out.events.push(Event::News(format!("A flag fell in game {id}"))),
        Notice::Remark(text) if !remarks.contains(&text) => {
            out.events.push(Event::Warning(format!("the server says: {text}")));
            remarks.truncate(REMARKS_KEPT);
            remarks.insert(0, text);
        }
        _ => {}
    }
}
