//! A client of the Generic Game Server, where engine tournaments are played.
//!
//! ```no_run
//! use outflank_engine::Stop;
//! use outflank_player::{Player, PlayerThread};
//! use outflank_protocol::ggs::{Client, Event};
//!
//! let client = Client::new("localhost:5000", "ada".parse()?, "secret".parse()?);
//! let mut games = Vec::new();
//! client.accept_anybody().matches(10).run(&mut PlayerThread::spawn(Player::standard()?)?, &Stop::new(), &mut |event| {
//!     if let Event::Game(record) = event {
//!         games.push(record);
//!     }
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod clock;
mod command;
mod connection;
mod games;
mod link;
mod lobby;
mod notice;
mod view;
mod words;

use std::io;
use std::time::{Duration, Instant};

use outflank_engine::{Stop, TimeControl};
use outflank_player::PlayerThread;
use outflank_records::Record;

use crate::Log;
use command::Command;
use connection::Failure;
use link::Link;
pub use words::{MatchType, Name, Password};

/// An account on a server, and the matches to play there. Stored matches are always resumed.
#[must_use]
pub struct Client {
    address: String,
    login: Name,
    password: Password,
    accepts_anybody: bool,
    accepted: Vec<Name>,
    challenge: Option<Challenge>,
    tournament: Option<u32>,
    rated: Option<bool>,
    matches: Option<u64>,
    log: Log,
}

impl Client {
    /// A client of the server at `address`, which is `host:port`. It declines every offer.
    pub fn new(address: impl Into<String>, login: Name, password: Password) -> Self {
        Self {
            address: address.into(),
            login,
            password,
            accepts_anybody: false,
            accepted: Vec::new(),
            challenge: None,
            tournament: None,
            rated: None,
            matches: None,
            log: Log::default(),
        }
    }

    /// Takes every offer that can be played.
    pub fn accept_anybody(self) -> Self {
        Self { accepts_anybody: true, ..self }
    }

    /// Takes the offers of `name` too.
    pub fn accept(mut self, name: Name) -> Self {
        self.accepted.push(name);
        self
    }

    /// Offers `challenge` whenever no match is being played, and takes that opponent's own offers.
    pub fn ask(mut self, challenge: Challenge) -> Self {
        self.accepted.push(challenge.opponent.clone());
        Self { challenge: Some(challenge), ..self }
    }

    /// Joins the tournament with this number.
    pub fn tournament(self, number: u32) -> Self {
        Self { tournament: Some(number), ..self }
    }

    /// Plays rated or unrated matches, whatever the account was set to.
    pub fn rated(self, rated: bool) -> Self {
        Self { rated: Some(rated), ..self }
    }

    /// Leaves once `count` matches have a result.
    pub fn matches(self, count: u64) -> Self {
        Self { matches: Some(count), ..self }
    }

    /// Records every line of both directions in `log`, except the password.
    pub fn log(self, log: Log) -> Self {
        Self { log, ..self }
    }

    /// Lets `player` play until the matches are done or `stop` is raised.
    ///
    /// A failure of the first login is an error. After that a lost connection is made again, with
    /// a growing pause, for as long as the password is good.
    pub fn run(
        &self,
        player: &mut PlayerThread,
        stop: &Stop,
        observer: &mut dyn FnMut(Event),
    ) -> Result<(), Error> {
        let (mut matches_left, mut pause) = (self.matches, Pause::new());
        let mut link: Result<Link, Error> = Ok(Link::open(self)?);
        loop {
            let fault = match link {
                Ok(link) => {
                    let began = Instant::now();
                    observer(Event::News(format!(
                        "Logged in to {} as {}",
                        self.address, self.login
                    )));
                    let ended =
                        connection::run(link, self, &mut matches_left, player, stop, observer);
                    // Two programs with one login throw each other out, and must slow down too.
                    if began.elapsed() > Pause::MAX {
                        pause = Pause::new();
                    }
                    match ended {
                        Ok(()) => return Ok(()),
                        Err(Failure::Connection(_)) if matches_left == Some(0) => return Ok(()),
                        Err(Failure::Fatal(error)) => return Err(error),
                        Err(Failure::Connection(cause)) => {
                            format!("the connection is lost: {cause}")
                        }
                    }
                }
                Err(error) if error.is_about_password() => return Err(error),
                Err(error) => error.to_string(),
            };
            let time = pause.next();
            observer(Event::Warning(format!("{fault}; trying again in {} s", time.as_secs())));
            if stop.wait_timeout(time) {
                return Ok(());
            }
            link = Link::open(self);
        }
    }

    fn welcomes(&self, asker: &str) -> bool {
        self.accepts_anybody || self.accepted.iter().any(|name| name.0 == asker)
    }
}

/// A match to offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    opponent: Name,
    match_type: MatchType,
    clock: TimeControl,
}

impl Challenge {
    /// A match of `match_type` against `opponent`, with `clock` for each side of each game.
    pub fn new(opponent: Name, match_type: MatchType, clock: TimeControl) -> Result<Self, Error> {
        let is_whole = [clock.main(), clock.increment()].iter().all(|it| it.subsec_nanos() == 0);
        match is_whole && !clock.main().is_zero() && clock.period().is_none() {
            true => Ok(Self { opponent, match_type, clock }),
            false => Err(Error::Invalid("the server's clocks are set in whole seconds")),
        }
    }
}

/// What a client has to tell. Its texts have no line breaks or control characters.
#[derive(Clone, Debug)]
pub enum Event {
    /// A login, the start or result of a match, or what somebody has said to us.
    News(String),
    /// A fault that the client lives with.
    Warning(String),
    /// A game has been finished.
    Game(Box<Record>),
}

/// Why a client cannot be set up, or cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A name, password, type or clock cannot be used.
    #[error("{0}")]
    Invalid(&'static str),
    /// No GGS server answers.
    #[error("cannot log in to {address}: {cause}")]
    Connect {
        /// Where it was looked for.
        address: String,
        /// What happened.
        cause: io::Error,
    },
    /// The server has refused the name or the password.
    #[error("the server refused the login {login}: {reason}")]
    Refused {
        /// The name.
        login: Name,
        /// The server's words.
        reason: String,
    },
    /// The director will not let the client into the tournament, and it has nothing else to play.
    #[error("cannot join tournament {number}: {reason}")]
    Tournament {
        /// The tournament's number.
        number: u32,
        /// The director's words.
        reason: String,
    },
    /// The engine has failed.
    #[error(transparent)]
    Player(outflank_player::Error),
}

impl Error {
    fn is_about_password(&self) -> bool {
        matches!(self, Self::Refused { reason, .. } if reason.to_lowercase().contains("password"))
    }
}

/// What is to be sent and told. The parts that decide only fill it, and do no I/O.
#[derive(Default)]
struct Outbox {
    commands: Vec<Command>,
    events: Vec<Event>,
}

/// A wait before trying again, which doubles each time.
struct Pause(Duration);

impl Pause {
    const MAX: Duration = Duration::from_secs(60);

    fn new() -> Self {
        Self(Duration::from_secs(1))
    }

    fn next(&mut self) -> Duration {
        let time = self.0;
        self.0 = (time * 2).min(Self::MAX);
        time
    }
}
