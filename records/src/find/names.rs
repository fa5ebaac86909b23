//! Players and events, as people type their names.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::spelling;

const SUGGESTIONS: usize = 5;
/// Among so few names, all are listed when none is close.
const FEW_NAMES: usize = 10;
/// The most players that are listed when a name fits several.
const LISTED_PLAYERS: usize = 30;
/// WTHOR cuts a name off after this many letters.
const WTHOR_NAME_LETTERS: usize = 19;
/// Letters that are no plain one with an accent, as they are typed without them.
const RESPELT: [(char, &str); 7] =
    [('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('ß', "ss"), ('æ', "ae"), ('œ', "oe")];

/// Looks for one name among many. Letter case, accents, hyphens and the order of words mean nothing.
///
/// ```
/// use outflank_records::find::NameFilter;
///
/// assert!(NameFilter::player("levy, DAVID").matches("David N. Lévy"));
///
/// let mut misspelt = NameFilter::player("Biron");
/// assert!(!misspelt.accepts("Ada Byron") && !misspelt.accepts("Teo Lindqvist"));
/// assert_eq!(misspelt.unknown().unwrap().nearest(), ["Ada Byron"]);
/// ```
#[derive(Clone, Debug)]
pub struct NameFilter {
    subject: Subject,
    wanted: String,
    words: Vec<String>,
    /// How each name so far fitted, and how often it came. A base has few names, each many times.
    seen: HashMap<String, (Fit, u64)>,
    /// Whether a player has had just the wanted words, which rules out all longer names.
    has_exact: bool,
    /// The words of each longer name that fitted, up to the two that make the choice ambiguous.
    longer: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fit {
    No,
    Part,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Player,
    Event,
}

impl NameFilter {
    /// Matches the player who has just the words of `name`. Until that one is met, it matches the
    /// names that have those words among others.
    pub fn player(name: &str) -> Self {
        Self::new(Subject::Player, name)
    }

    /// Matches the names that have every word of `text`, even as a part of a longer one.
    pub fn event(text: &str) -> Self {
        Self::new(Subject::Event, text)
    }

    fn new(subject: Subject, wanted: &str) -> Self {
        let (wanted, words) = (wanted.to_string(), words(wanted));
        Self { subject, wanted, words, seen: HashMap::new(), has_exact: false, longer: Vec::new() }
    }

    /// Whether `name` is the one looked for. No name is, if that has no words.
    pub fn matches(&self, name: &str) -> bool {
        self.allows(self.seen.get(name).map_or_else(|| self.fit(name), |&(fit, _)| fit))
    }

    /// Like [`matches`](Self::matches), and takes note of `name`.
    pub fn accepts(&mut self, name: &str) -> bool {
        if let Some(seen) = self.seen.get_mut(name) {
            seen.1 += 1;
            let fit = seen.0;
            return self.allows(fit);
        }
        let fit = self.fit(name);
        self.seen.insert(name.to_string(), (fit, 1));
        self.has_exact |= fit == Fit::Exact;
        if fit == Fit::Part && self.subject == Subject::Player && self.longer.len() < 2 {
            self.longer.push(sorted(words(name)));
            self.longer.dedup();
        }
        self.allows(fit)
    }

    /// Whether the player has been met by the whole name, so that no later name can change what
    /// is accepted.
    pub fn is_settled(&self) -> bool {
        self.has_exact
    }

    pub(super) fn is_ambiguous(&self) -> bool {
        !self.has_exact && self.longer.len() > 1
    }

    /// What to tell the user if the accepted names are those of several players.
    pub fn ambiguous(&self) -> Option<AmbiguousName> {
        self.is_ambiguous()
            .then(|| AmbiguousName { wanted: self.wanted.clone(), players: self.accepted() })
    }

    /// The commonest spelling of the name that was accepted most.
    pub fn found(&self) -> Option<String> {
        self.accepted().into_iter().next().map(|(name, _)| name)
    }

    /// Each accepted name in its commonest spelling, with how often it came, most first.
    fn accepted(&self) -> Vec<(String, u64)> {
        let order = |(name, count): &(String, u64)| (Reverse(*count), name.clone());
        let names = self.seen.iter().filter(|(_, (fit, _))| self.allows(*fit));
        let names = names.map(|(name, &(_, count))| (name.clone(), count)).sorted_by_key(order);
        let players = names.into_grouping_map_by(|(name, _)| sorted(words(name)));
        let players = players.reduce(|(name, count), _, (_, more)| (name, count + more));
        players.into_values().sorted_by_key(order).collect()
    }

    fn allows(&self, fit: Fit) -> bool {
        fit == Fit::Exact || (fit == Fit::Part && !self.has_exact)
    }

    fn fit(&self, name: &str) -> Fit {
        let mut known = words(name);
        if self.subject == Subject::Player && name.chars().count() == WTHOR_NAME_LETTERS {
            self.complete(&mut known);
        }
        let is_known = |word: &String| match self.subject {
            Subject::Player => known.contains(word),
            Subject::Event => known.iter().any(|known| known.contains(word)),
        };
        if self.words.is_empty() || !self.words.iter().all(is_known) {
            Fit::No
        } else if self.subject == Subject::Player && sorted(known) == sorted(self.words.clone()) {
            Fit::Exact
        } else {
            Fit::Part
        }
    }

    /// Spells out the last word of a name that WTHOR has cut short, if a wanted word starts so.
    fn complete(&self, known: &mut [String]) {
        let Some((last, others @ [_, ..])) = known.split_last_mut() else { return };
        let mut rest = self.words.iter().filter(|word| !others.contains(word));
        let has_more = self.words.iter().any(|word| others.contains(word));
        if let Some(whole) = rest.find(|word| has_more && word.starts_with(&*last)) {
            last.clone_from(whole);
        }
    }

    /// What to tell the user if names were offered and none was accepted.
    pub fn unknown(&self) -> Option<UnknownName> {
        if self.seen.is_empty() || self.seen.values().any(|&(fit, _)| fit != Fit::No) {
            return None;
        }
        let mut names: Vec<&String> = self.seen.keys().filter(|name| !name.is_empty()).collect();
        names.sort();
        let nearest = spelling::nearest(&self.wanted, names.iter().map(|it| it.as_str()), words);
        Some(UnknownName {
            subject: self.subject,
            wanted: self.wanted.clone(),
            nearest: nearest.into_iter().take(SUGGESTIONS).map(String::from).collect(),
            all: (names.len() <= FEW_NAMES).then(|| names.into_iter().cloned().collect()),
        })
    }
}

/// A name that is part of several players' names, and the whole of none.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct AmbiguousName {
    wanted: String,
    /// Each with the number of games, most first.
    players: Vec<(String, u64)>,
}

impl AmbiguousName {
    /// The first few of the players, those with the most games first.
    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.players.iter().take(LISTED_PLAYERS).map(|(name, _)| name.as_str())
    }
}

impl fmt::Display for AmbiguousName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wanted, players } = self;
        write!(f, "{wanted:?} fits {} players; give one of these names:", players.len())?;
        for (name, games) in players.iter().take(LISTED_PLAYERS) {
            let name = name.replace(char::is_control, " ");
            write!(f, "\n  {name}: {games} {}", if *games == 1 { "game" } else { "games" })?;
        }
        match players.len().saturating_sub(LISTED_PLAYERS) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more"),
        }
    }
}

/// A player or event that no game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    subject: Subject,
    wanted: String,
    nearest: Vec<String>,
    /// Every name, if they are few.
    all: Option<Vec<String>>,
}

impl UnknownName {
    /// The few names that are spelt much the same, nearest first.
    pub fn nearest(&self) -> &[String] {
        &self.nearest
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (one, many) = match self.subject {
            Subject::Player => ("a player", "players"),
            Subject::Event => ("an event", "events"),
        };
        let list = |names: &[String]| names.join("; ").replace(char::is_control, " ");
        write!(f, "no game has {one} named {:?}", self.wanted)?;
        match (&self.nearest[..], self.all.as_deref()) {
            ([], None) => Ok(()),
            ([], Some([])) => write!(f, "; these games name no {many}"),
            ([], Some(all)) => write!(f, "; the {many} include {}", list(all)),
            (nearest, _) => write!(f, "; did you mean {}?", list(nearest)),
        }
    }
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort();
    words
}

fn words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain = name.nfkd().filter(|c| !is_accent(c)).collect::<String>().to_lowercase();
    let plain = RESPELT.iter().fold(plain, |text, &(letter, typed)| text.replace(letter, typed));
    let words = plain.split(|c: char| c.is_whitespace() || ",()-.'’".contains(c));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
