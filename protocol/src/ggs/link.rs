//! One connection: logging in, cutting the stream into messages, and noticing when it is dead.

use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvError, RecvTimeoutError};

use super::command::Command;
use super::notice::Notice;
use super::{Client, Error};
use crate::Log;
use crate::input::{self, Message};

/// The longest wait for a connection, for the login, and for a write.
const PATIENCE: Duration = Duration::from_secs(10);
/// After this much silence an empty line is sent, which the server answers. After as much again,
/// the connection counts as lost.
const SILENCE: Duration = Duration::from_secs(20);
const FAREWELL: Duration = Duration::from_secs(1);
/// Many times the longest game. The rest of a longer message is dropped.
const MAX_BODY_BYTES: usize = 1 << 16;

pub(super) type Arrival = io::Result<Message>;

pub(super) struct Link {
    socket: TcpStream,
    pub lines: Receiver<Arrival>,
    /// How long the server took to answer the name.
    pub round_trip: Duration,
    unfinished: Option<Unfinished>,
    /// When the silence will have lasted long enough to act on.
    pub next_check: Instant,
    is_probing: bool,
    log: Log,
}

/// A message whose last line may be still to come.
struct Unfinished {
    header: String,
    body: Vec<String>,
    bytes: usize,
    arrived: Instant,
}

impl Link {
    /// Connects and logs in.
    pub fn open(client: &Client) -> Result<Self, Error> {
        let unreachable = |cause| Error::Connect { address: client.address.clone(), cause };
        let mut link = Self::connect(&client.address, client.log.clone()).map_err(unreachable)?;
        match link.log_in(client).map_err(unreachable)? {
            Ok(()) => Ok(link),
            Err(reason) => Err(Error::Refused { login: client.login.clone(), reason }),
        }
    }

    pub fn send(&mut self, command: &Command) -> io::Result<()> {
        let line = command.to_string();
        self.write(&line, &line)
    }

    /// Takes what was received from `lines`. Gives the message that it ends, with the time when
    /// that began to arrive.
    pub fn receive(
        &mut self,
        line: Result<Arrival, RecvError>,
    ) -> io::Result<Option<(Notice, Instant)>> {
        let line = line.map_err(|_| closed())??;
        (self.next_check, self.is_probing) = (line.arrived + SILENCE, false);
        let text = printable(&line.text);
        self.log.received(&text);
        if let Some(rest) = text.strip_prefix('|') {
            if let Some(message) = self.unfinished.as_mut().filter(|it| it.bytes < MAX_BODY_BYTES) {
                message.bytes += text.len();
                message.body.push(rest.into());
            }
            return Ok(None);
        }
        if text.is_empty() {
            return Ok(None);
        }
        let next = Unfinished { header: text, body: Vec::new(), bytes: 0, arrived: line.arrived };
        let ended = self.take_unfinished();
        self.unfinished = Some(next);
        Ok(ended)
    }

    /// The last message, as far as it has come.
    pub fn take_unfinished(&mut self) -> Option<(Notice, Instant)> {
        let Unfinished { header, body, arrived, .. } = self.unfinished.take()?;
        Some((Notice::parse(&header, &body)?, arrived))
    }

    /// Keeps the connection alive, and fails if the server has stopped answering.
    pub fn check(&mut self, now: Instant) -> io::Result<()> {
        if now < self.next_check {
            return Ok(());
        }
        if std::mem::replace(&mut self.is_probing, true) {
            return Err(io::Error::new(ErrorKind::TimedOut, "the server has stopped answering"));
        }
        self.next_check = now + SILENCE;
        self.send(&Command::Server(""))
    }

    /// Logs out. Closing at once, with lines unread, could make the server lose the last commands.
    pub fn close(mut self) {
        let deadline = Instant::now() + FAREWELL;
        if self.send(&Command::Server("quit")).is_ok() {
            while Instant::now() < deadline && self.lines.recv_deadline(deadline).is_ok() {}
        }
    }

    fn connect(address: &str, log: Log) -> io::Result<Self> {
        let mut socket = Err(io::Error::other("the name has no address"));
        for address in address.to_socket_addrs()? {
            socket = socket.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
        }
        let socket = socket?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(PATIENCE))?;
        // Lines are logged as they are used, so that an echo of the password can be kept out.
        let lines = input::spawn_reader(socket.try_clone()?, Log::default())?;
        Ok(Self {
            socket,
            lines,
            round_trip: Duration::ZERO,
            unfinished: None,
            next_check: Instant::now() + SILENCE,
            is_probing: false,
            log,
        })
    }

    /// The inner error is the server's reason for refusing.
    fn log_in(&mut self, client: &Client) -> io::Result<Result<(), String>> {
        let Client { login, password, .. } = client;
        let deadline = Instant::now() + PATIENCE;
        let (mut name_sent, mut is_password_sent) = (None, false);
        loop {
            let line = match self.lines.recv_deadline(deadline) {
                Ok(line) if Instant::now() < deadline => line?,
                Err(RecvTimeoutError::Disconnected) => return Err(closed()),
                _ => return Err(io::Error::other("no GGS login within 10 seconds")),
            };
            let text = printable(&line.text);
            let shown = if is_password_sent { password.hidden_in(&text) } else { text.clone() };
            self.log.received(&shown);
            match name_sent {
                None if text.starts_with(": Enter login") => {
                    name_sent = Some(Instant::now());
                    self.write(&login.0, &login.0)?;
                }
                Some(sent) if text.starts_with(": Enter your password") && !is_password_sent => {
                    self.round_trip = line.arrived.saturating_duration_since(sent);
                    is_password_sent = true;
                    self.write(&password.0, "(password)")?;
                }
                Some(_) if text.starts_with(':') => {
                    let reason = shown.trim_start_matches([':', ' ']).trim_start_matches("ERR ");
                    return Ok(Err(reason.into()));
                }
                Some(_) if text == "READY" || text == "ALERT" => return Ok(Ok(())),
                _ => {}
            }
        }
    }

    fn write(&mut self, line: &str, logged: &str) -> io::Result<()> {
        self.log.sent(logged);
        self.socket.write_all(format!("{line}\n").as_bytes())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // This ends the reader's thread too.
        self.socket.shutdown(Shutdown::Both).ok();
    }
}

/// `text` without the server's bells, and without anything that could steer a terminal.
fn printable(text: &str) -> String {
    outflank_records::printable(&text.replace(char::is_control, "")).into_owned()
}

fn closed() -> io::Error {
    io::Error::new(ErrorKind::UnexpectedEof, "the server closed the connection")
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn silence_is_probed_and_an_unanswered_probe_ends_the_connection() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = server.local_addr().unwrap().to_string();
        let mut link = Link::connect(&address, Log::default()).unwrap();
        let mut peer = server.accept().unwrap().0;

        link.check(link.next_check - SILENCE / 2).unwrap();
        link.check(link.next_check).unwrap();
        peer.write_all(b"READY\r\n").unwrap();
        link.receive(link.lines.recv()).unwrap();
        link.check(link.next_check).unwrap();
        assert_eq!(link.check(link.next_check).unwrap_err().kind(), ErrorKind::TimedOut);

        drop(link);
        let mut sent = String::new();
        peer.read_to_string(&mut sent).unwrap();
        assert_eq!(sent, "\n\n");
    }
}
