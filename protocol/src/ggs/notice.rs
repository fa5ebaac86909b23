//! What a message from the server means.

use super::clock::ServerClock;
use super::view::View;
use super::words::Id;
use crate::input::first_word;

/// The server itself says who sent a message, so a user cannot pass for the Othello service.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Notice {
    ServiceUp,
    ServiceDown,
    Offered(Offer),
    /// An offer was taken, declined or cancelled.
    Withdrawn(Id),
    Stored(Vec<Pairing>),
    MatchBegun(Pairing),
    /// The whole of a game, which replaces what was known of it.
    Join(Id, Box<View>),
    Update(Id, Box<View>),
    /// A `join` or `update` whose board cannot be read.
    Garbled(Id),
    /// A move was not taken, with the service's words.
    Refused(Id, String),
    Timeout(Id),
    /// One game of a synchro match is over.
    GameOver(Id, Verdict),
    MatchOver(Pairing, Verdict),
    DirectorUp,
    DirectorAbsent,
    /// The tournament director's reason for refusing a `join`.
    NotJoined(String),
    /// Any other line from the server or the service, which is usually an error.
    Remark(String),
    /// A user's or the tournament director's words, with the sender before each line.
    Chat(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pairing {
    pub id: Id,
    /// The asker and the asked, which says nothing of their colours.
    pub players: [String; 2],
    pub match_type: String,
}

impl Pairing {
    fn new(id: &str, players: [&str; 2], match_type: &str) -> Option<Self> {
        // A stored match has `:l` after its type.
        let match_type = match_type.split(':').next()?.into();
        Some(Self { id: Id::parse(id)?, players: players.map(Into::into), match_type })
    }

    /// Who plays `login`, if that is one of the players.
    pub fn opponent_of(&self, login: &str) -> Option<&str> {
        let seat = self.players.iter().position(|name| name == login)?;
        Some(&self.players[1 - seat])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Offer {
    pub pairing: Pairing,
    /// The clock of the one who is asked.
    pub clock: ServerClock,
    /// The stored match that it would resume.
    pub resumes: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Verdict {
    /// The discs by which the named player won.
    Score(String, f64),
    /// Why there is no result, such as `aborted` or `bea left`.
    Unfinished(String),
}

impl Verdict {
    fn parse(first_named: &str, words: &[&str]) -> Self {
        let score = words.first().and_then(|word| word.split(':').next()?.parse().ok());
        // A name can look like a score.
        match score.filter(|score: &f64| score.is_finite() && words.get(1) != Some(&"left")) {
            Some(score) => Self::Score(first_named.into(), score),
            None => Self::Unfinished(words.join(" ")),
        }
    }
}

impl Notice {
    /// `body` has the lines after `header`, without their `|`. What is of no concern gives `None`.
    pub fn parse(header: &str, body: &[String]) -> Option<Self> {
        let (sender, text) = first_word(header);
        let words: Vec<&str> = text.split_whitespace().collect();
        match (sender, &words[..]) {
            (":", ["+", "/os", ..]) => Some(Self::ServiceUp),
            (":", ["-", "/os", ..] | ["ERR", "user", "'/os'", ..]) => Some(Self::ServiceDown),
            (":", ["+", "/td", ..]) => Some(Self::DirectorUp),
            (":", ["ERR", "user", "'/td'", ..]) => Some(Self::DirectorAbsent),
            ("/td:", ["ERR", _, "join:", reason @ ..]) => Some(Self::NotJoined(reason.join(" "))),
            ("/td:", ["ERR", ..]) => Some(Self::Remark(format!("/td: {text}"))),
            (":", ["ERR", ..]) => Some(Self::Remark(text.into())),
            (":", _) => None,
            ("/os:", _) => Self::from_service(&words, body)
                .or_else(|| body.is_empty().then(|| Self::Remark(text.into()))),
            _ if sender.ends_with(':') => {
                let lines = [text].into_iter().chain(body.iter().map(String::as_str));
                Some(Self::Chat(lines.map(|line| format!("{sender} {line}")).collect()))
            }
            _ => None,
        }
    }

    fn from_service(words: &[&str], body: &[String]) -> Option<Self> {
        Some(match *words {
            [kind @ ("join" | "update"), id, match_type, ..] => {
                match (Id::parse(id)?, View::parse(match_type, body)) {
                    (id, Some(view)) if kind == "join" => Self::Join(id, view.into()),
                    (id, Some(view)) => Self::Update(id, view.into()),
                    (id, None) => Self::Garbled(id),
                }
            }
            ["+", "match", id, _, first, _, second, match_type, ..] => {
                Self::MatchBegun(Pairing::new(id, [first, second], match_type)?)
            }
            ["-", "match", id, _, first, _, second, match_type, _, ref verdict @ ..] => {
                let pairing = Pairing::new(id, [first, second], match_type)?;
                Self::MatchOver(pairing, Verdict::parse(first, verdict))
            }
            ["+", id, _, asker, clock, match_type, mode, ref rest @ ..] => {
                let asked = rest.get(1).unwrap_or(&"*");
                let own_clock = rest
                    .get(2)
                    .and_then(|clock| ServerClock::parse(clock).filter(|_| clock.contains('/')));
                Self::Offered(Offer {
                    pairing: Pairing::new(id, [asker, asked], match_type)?,
                    clock: own_clock.or(ServerClock::parse(clock))?,
                    resumes: rest.last().filter(|_| mode == "S").and_then(|id| Id::parse(id)),
                })
            }
            ["-", id, ..] => Self::Withdrawn(Id::parse(id)?),
            ["end", id, "(", first, "vs.", _, ")", ref verdict @ ..] => {
                Self::GameOver(Id::parse(id)?, Verdict::parse(first, verdict))
            }
            ["timeout" | "fatal-timeout", id, ..] => Self::Timeout(Id::parse(id)?),
            ["error" | "illegal", id, ..] => Self::Refused(Id::parse(id)?, words.join(" ")),
            ["stored", ..] => Self::Stored(body.iter().filter_map(|row| stored(row)).collect()),
            _ => return None,
        })
    }
}

/// Reads `.4711 03 Mar 2026 10:15:00 ada bea s8r16:l`.
fn stored(row: &str) -> Option<Pairing> {
    match row.split_whitespace().collect::<Vec<_>>()[..] {
        [id, .., first, second, match_type] => Pairing::new(id, [first, second], match_type),
        _ => None,
    }
}

#[cfg(test)]
impl Notice {
    /// The meaning of a message that is written as the server sends it.
    pub fn of(message: &str) -> Option<Self> {
        let mut lines = message.split("\n|").map(String::from);
        Self::parse(&lines.next()?, &lines.collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offer_has_the_clock_of_the_one_who_is_asked() {
        for (rest, seconds, resumes) in [
            ("R 1720.0 bea", 600, None),
            ("R 1720.0 bea      00:30//02:00", 30, None),
            ("S 1720.0 bea      .4711", 600, Id::parse(".4711")),
            ("S 1720.0 bea      00:30//02:00 .4711", 30, Id::parse(".4711")),
        ] {
            let message = format!("/os: +   .1 1720.0 ada      10:00/01:00/20:00    s8r16 {rest}");
            let Some(Notice::Offered(offer)) = Notice::of(&message) else { panic!("{message}") };
            assert_eq!(offer.pairing, Pairing::new(".1", ["ada", "bea"], "s8r16").unwrap());
            assert_eq!((offer.clock.main.as_secs(), offer.resumes), (seconds, resumes));
        }
    }

    #[test]
    fn a_score_is_for_the_first_name_and_a_name_is_no_score() {
        for (words, verdict) in [
            ("-64.00  .0", Verdict::Score("ada".into(), -64.0)),
            ("+2.00:t", Verdict::Score("ada".into(), 2.0)),
            ("aborted", Verdict::Unfinished("aborted".into())),
            ("+12 left .0", Verdict::Unfinished("+12 left .0".into())),
        ] {
            let notice = Notice::of(&format!("/os: - match .1 1402 ada 2038 +12 s8 R {words}"));
            assert!(matches!(notice, Some(Notice::MatchOver(_, found)) if found == verdict));
        }
    }

    #[test]
    fn a_user_cannot_pass_for_the_service_or_the_server() {
        for message in ["eve: /os: - .1", "/os:: - .1", "::: - /os", "eve: hi\n|/os: timeout .1"] {
            assert!(matches!(Notice::of(message), Some(Notice::Chat(_))), "{message}");
        }
        assert_eq!(Notice::of(".chat /os: - .1"), None);
    }
}
