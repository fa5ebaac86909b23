//! One stay on the server, where its messages, the engine's news and the timers meet.

use std::io;
use std::time::Instant;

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

/// Why a visit ended early.
pub(super) enum Cut {
    Connection(io::Error),
    Fatal(Error),
}

impl From<io::Error> for Cut {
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
) -> Result<(), Cut> {
    let mut out = Outbox::default();
    let mut lobby = Lobby::enter(client, matches_left, Instant::now(), &mut out);
    let mut games = Games::new(&client.login.0, link.round_trip);
    let mut remarks = Vec::new();
    loop {
        let now = Instant::now();
        lobby.ask(now, &mut out);
        games.think(player, now);
        out.events.extend(player.take_book_fault().map(Event::Warning));
        // A move goes out before anything is printed, and a game is saved even if sending fails.
        let sent = out.commands.drain(..).try_for_each(|command| link.send(&command));
        out.events.drain(..).for_each(&mut *observer);
        if lobby.is_done() || stop.is_raised() {
            link.close();
            return Ok(());
        }
        sent.and_then(|()| link.check(now))?;

        let alarm = [lobby.deadline(), games.deadline()]
            .into_iter()
            .flatten()
            .fold(link.next_check, Ord::min);
        let (lines, news) = (link.lines.clone(), games.news());
        select! {
            recv(lines) -> line => if let Some((notice, arrived)) = link.digest(line)? {
                games.hear(&notice, arrived, &mut out);
                lobby.hear(&notice, arrived, &mut out);
                relay(notice, &mut remarks, &mut out);
            },
            recv(news) -> news => {
                games.digest(news.map_err(|died| Cut::Fatal(Error::Player(died.into())))?, &mut out);
            }
            recv(stop.channel()) -> _ => {}
            recv(at(alarm)) -> _ => {}
        }
    }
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
