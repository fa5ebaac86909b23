//! Between games: which offers to take, what to ask for, and when to stop.

use std::time::{Duration, Instant};

use super::command::Command;
use super::notice::{Notice, Offer, Pairing, Verdict};
use super::words::{Id, MatchType};
use super::{Client, Error, Event, Outbox, Pause};

/// How long asking waits for the list of stored matches, should that never come.
const STORED_WAIT: Duration = Duration::from_secs(1);
/// A director that has just logged in needs a moment to learn who is registered.
const DIRECTOR_WAIT: Duration = Duration::from_secs(2);
/// For this many rounds of asking, a stored match keeps a new one with that opponent waiting.
const ROUNDS_TO_RESUME: u32 = 4;

pub(super) struct Lobby<'a> {
    client: &'a Client,
    /// The matches still to finish, if there is a limit. It outlasts the connection.
    matches_left: &'a mut Option<u64>,
    is_service_up: bool,
    /// Whether the tournament is still to be joined once its director logs in.
    awaits_director: bool,
    join_at: Option<Instant>,
    /// Why the client must leave.
    pub failure: Option<Error>,
    playing: Vec<Id>,
    stored: Vec<Pairing>,
    /// Our offers that nobody has answered.
    offers: Vec<Offer>,
    next_round: Instant,
    rounds: u32,
    pause: Pause,
}

impl<'a> Lobby<'a> {
    /// Sets up a fresh login.
    pub fn enter(
        client: &'a Client,
        matches_left: &'a mut Option<u64>,
        now: Instant,
        out: &mut Outbox,
    ) -> Self {
        let quiet =
            ["vt100 -", "verbose -news -faq -help -ack", "bell -t -tc -tg -n -nc -ng -ni -nn"];
        out.commands.extend(quiet.into_iter().chain(["notify + /os"]).map(Command::Server));
        let mut lobby = Self {
            client,
            matches_left,
            is_service_up: true,
            awaits_director: false,
            join_at: None,
            failure: None,
            playing: Vec::new(),
            stored: Vec::new(),
            offers: Vec::new(),
            next_round: now,
            rounds: 0,
            pause: Pause::new(),
        };
        lobby.greet_service(now, out);
        out.commands.extend(client.tournament.map(Command::JoinTournament));
        lobby
    }

    pub fn hear(&mut self, notice: &Notice, now: Instant, out: &mut Outbox) {
        match notice {
            Notice::ServiceUp if !self.is_service_up => {
                self.is_service_up = true;
                out.events.push(Event::News("The Othello service is up".into()));
                self.greet_service(now, out);
            }
            Notice::ServiceDown if self.is_service_up => {
                self.is_service_up = false;
                (self.playing, self.offers) = Default::default();
                out.events
                    .push(Event::Warning("the Othello service is down: waiting for it".into()));
            }
            Notice::DirectorAbsent if !self.awaits_director => {
                self.awaits_director = true;
                out.commands.push(Command::Server("notify + /td"));
                let warning = "the tournament director is not there: waiting for it";
                out.events.push(Event::Warning(warning.into()));
            }
            Notice::DirectorUp if std::mem::take(&mut self.awaits_director) => {
                self.join_at = Some(now + DIRECTOR_WAIT);
            }
            Notice::NotJoined(reason) => self.not_joined(reason, out),
            Notice::Offered(offer) => self.consider(offer, out),
            Notice::Withdrawn(id) => {
                for offer in self.offers.extract_if(.., |offer| offer.pairing.id == *id) {
                    let asked = &offer.pairing.players[1];
                    out.events.push(Event::News(format!("{asked} did not take offer {id}")));
                }
            }
            Notice::Stored(matches) => {
                let can_resume = |it: &&Pairing| it.match_type.parse::<MatchType>().is_ok();
                self.stored = matches.iter().filter(can_resume).cloned().collect();
                self.next_round = if self.rounds == 0 { now } else { self.next_round };
            }
            Notice::MatchBegun(pairing) => self.begin(pairing, out),
            // A tournament game that went on without us comes back with no announcement.
            Notice::Join(id, view) if view.last.seats.iter().any(|it| it.name == self.login()) => {
                self.enter_match(id.of_match());
            }
            Notice::MatchOver(pairing, verdict) => self.end(pairing, verdict, now, out),
            _ => {}
        }
    }

    /// Counts a match that was played out, although the server has not yet said so.
    pub fn count_played_out(&mut self, id: Id) {
        if self.playing.contains(&id) {
            self.playing.retain(|&other| other != id);
            *self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
        }
    }

    /// Whether all the matches that were wanted have been played.
    pub fn is_done(&self) -> bool {
        *self.matches_left == Some(0) && self.playing.is_empty()
    }

    /// When to [`ask`](Self::ask) next.
    pub fn deadline(&self) -> Option<Instant> {
        self.round_deadline().into_iter().chain(self.join_at).min()
    }

    fn round_deadline(&self) -> Option<Instant> {
        (self.is_service_up && self.is_free()).then_some(self.next_round)
    }

    /// Asks for the stored matches and a new one, if it is time to. An opponent may be away, busy
    /// or unwilling, so this is repeated with a growing pause.
    pub fn ask(&mut self, now: Instant, out: &mut Outbox) {
        if self.join_at.take_if(|time| *time <= now).is_some() {
            out.commands.extend(self.client.tournament.map(Command::JoinTournament));
        }
        if self.round_deadline().is_none_or(|deadline| now < deadline) {
            return;
        }
        let is_offered = |resumes| self.offers.iter().any(|offer| offer.resumes == resumes);
        let unoffered = self.stored.iter().filter(|stored| !is_offered(Some(stored.id)));
        out.commands.extend(unoffered.map(|stored| Command::Resume(stored.id)));
        if let Some(challenge) = self.client.challenge.as_ref().filter(|_| !is_offered(None)) {
            let has_stored =
                self.stored.iter().any(|it| it.players.contains(&challenge.opponent.0));
            if !has_stored || self.rounds >= ROUNDS_TO_RESUME {
                out.commands.push(Command::Ask(challenge.clone()));
            }
        }
        self.rounds += 1;
        self.next_round = now + self.pause.next();
    }

    fn not_joined(&mut self, reason: &str, out: &mut Outbox) {
        let Some(number) = self.client.tournament else { return };
        if reason.contains("already in") {
            return out.events.push(Event::News(format!("Already in tournament {number}")));
        }
        let error = Error::Tournament { number, reason: reason.into() };
        // The director also says these to a player of the tournament who has logged in again.
        let may_be_in = ["after tournament starts", "closed"].iter().any(|it| reason.contains(it));
        let has_other_games = self.client.accepts_anybody
            || !self.client.accepted.is_empty()
            || !self.playing.is_empty();
        match (may_be_in, has_other_games) {
            (false, false) => self.failure = Some(error),
            (false, true) => out.events.push(Event::Warning(error.to_string())),
            (true, _) => {
                let warning = format!("{error}; staying in case {} is in it", self.login());
                out.events.push(Event::Warning(warning));
            }
        }
    }

    fn greet_service(&mut self, now: Instant, out: &mut Outbox) {
        let rated = self.client.rated.map(|rated| if rated { "rated +" } else { "rated -" });
        let settings = ["client -", "vt100 -", "open 1"].into_iter().chain(rated);
        out.commands.extend(settings.map(Command::Service));
        self.start_asking(now, out);
    }

    fn start_asking(&mut self, now: Instant, out: &mut Outbox) {
        out.commands.push(Command::Service("stored"));
        self.stored.clear();
        (self.next_round, self.rounds, self.pause) = (now + STORED_WAIT, 0, Pause::new());
    }

    fn consider(&mut self, offer: &Offer, out: &mut Outbox) {
        let Pairing { id, players: [asker, asked], match_type } = &offer.pairing;
        if asker == self.login() {
            self.offers.push(offer.clone());
        } else if asked == self.login() {
            let Some(reason) = self.objection(offer) else {
                return out.commands.push(Command::Accept(*id));
            };
            out.commands.push(Command::Decline(*id));
            out.commands.extend(asker.parse().ok().map(|name| Command::GiveReason(name, reason)));
            out.events.push(Event::News(format!("Declined {match_type} from {asker}: {reason}")));
        }
    }

    fn objection(&self, offer: &Offer) -> Option<&'static str> {
        match offer.pairing.match_type.parse::<MatchType>() {
            Err(Error::Invalid(reason)) => Some(reason),
            _ if offer.clock.main.is_zero() => Some("the clock has no main time"),
            _ if !self.is_free() => Some("another match is being played"),
            _ if offer.resumes.is_some() || self.client.welcomes(&offer.pairing.players[0]) => None,
            _ => Some("offers are not being taken"),
        }
    }

    fn begin(&mut self, pairing: &Pairing, out: &mut Outbox) {
        let Some(opponent) = pairing.opponent_of(self.login()) else { return };
        let Pairing { id, match_type, .. } = pairing;
        self.enter_match(*id);
        out.events.push(Event::News(format!("Match {id} against {opponent}: {match_type}")));
        // A tournament, or a formula in the account, starts matches without asking.
        if let Err(reason) = match_type.parse::<MatchType>() {
            out.events.push(Event::Warning(format!("resigning match {id}: {reason}")));
            out.commands.push(Command::Resign(*id));
        }
    }

    fn enter_match(&mut self, id: Id) {
        if !self.playing.contains(&id) {
            self.playing.push(id);
        }
        // The server withdraws them now, and that is no refusal.
        self.offers.clear();
    }

    fn end(&mut self, pairing: &Pairing, verdict: &Verdict, now: Instant, out: &mut Outbox) {
        let Some(opponent) = pairing.opponent_of(self.login()) else { return };
        self.playing.retain(|&id| id != pairing.id);
        let result = match verdict {
            Verdict::Score(name, score) => {
                *self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
                match if name == self.login() { *score } else { -score } {
                    own if own > 0.0 => format!("won by {own}"),
                    own if own < 0.0 => format!("lost by {}", -own),
                    _ => "drawn".into(),
                }
            }
            Verdict::Unfinished(why) => format!("not finished ({why})"),
        };
        out.events.push(Event::News(format!("Match {} against {opponent}: {result}", pairing.id)));
        if self.is_free() {
            self.start_asking(now, out);
        }
    }

    fn is_free(&self) -> bool {
        self.playing.is_empty() && *self.matches_left != Some(0)
    }

    fn login(&self) -> &'a str {
        &self.client.login.0
    }
}

#[cfg(test)]
mod tests {
    use outflank_engine::TimeControl;

    use super::super::Challenge;
    use super::*;

    /// What `ada`, who asks `bea`, sends in her first minute, with the seconds. `messages` come first.
    fn asks(messages: &[&str]) -> Vec<(u64, String)> {
        let clock = TimeControl::sudden_death(Duration::from_secs(10));
        let challenge = Challenge::new("bea".parse().unwrap(), "8".parse().unwrap(), clock);
        let client = Client::new("", "ada".parse().unwrap(), "".parse().unwrap());
        let (client, mut no_limit) = (client.ask(challenge.unwrap()), None);
        let (start, mut out) = (Instant::now(), Outbox::default());
        let mut lobby = Lobby::enter(&client, &mut no_limit, start, &mut out);
        messages.iter().for_each(|text| lobby.hear(&Notice::of(text).unwrap(), start, &mut out));
        let mut sent = Vec::new();
        for second in 0..60 {
            out.commands.clear();
            lobby.ask(start + Duration::from_secs(second), &mut out);
            sent.extend(out.commands.iter().map(|command| (second, command.to_string())));
        }
        sent
    }

    const NEW_MATCH: &str = "tell /os ask 8 00:10/00:00/02:00 bea";
    const OWN_OFFER: &str = "/os: +  .3 1720.0 ada 00:10//02:00 8 U 1720.0 bea";

    #[test]
    fn an_absent_opponent_is_asked_with_a_growing_pause() {
        let expected = [0, 1, 3, 7, 15, 31].map(|second| (second, NEW_MATCH.to_owned()));
        assert_eq!(asks(&["/os: stored 0 ada"]), expected);
        assert_eq!(asks(&[])[0], (1, NEW_MATCH.to_owned()));
    }

    #[test]
    fn nothing_is_asked_while_an_offer_stands_a_match_runs_or_the_service_is_down() {
        for message in [OWN_OFFER, "/os: + match .1 1720 bea 1720 ada 8 U", ": - /os 1"] {
            assert_eq!(asks(&[message]), [], "{message}");
        }
        assert_ne!(asks(&[OWN_OFFER, &OWN_OFFER.replace('+', "-")]), []);
        assert_ne!(asks(&[": - /os", ": + /os"]), []);
    }

    #[test]
    fn a_stored_match_comes_first_but_does_not_block_for_ever() {
        let date = "25 Dec 2026 19:00:21";
        let sent = asks(&[&format!(
            "/os: stored 2 ada\n|.7 {date} bea ada s8:l\n|.8 {date} ada bea 10:l"
        )]);
        let (new, resumed): (Vec<_>, Vec<_>) = sent.into_iter().partition(|it| it.1 == NEW_MATCH);
        assert_eq!((resumed[0].0, new[0].0), (0, 15));
        assert!(resumed.iter().all(|it| it.1 == "tell /os ask .7"), "{resumed:?}");
    }
}
