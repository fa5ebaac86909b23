//! Players and events, as people type their names.

use std::collections::HashMap;
use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// The likeness from which a name is suggested: two slips in five letters.
const CLOSE: f64 = 0.6;
/// A name that is so much less alike than the nearest is not suggested beside it.
const BEHIND_THE_NEAREST: f64 = 0.12;
/// The likeness of a word to a longer one that holds it.
const PART_OF_A_WORD: f64 = 0.8;
const SUGGESTIONS: usize = 5;
/// Among so few names, all are listed when none is close.
const FEW_NAMES: usize = 10;

/// Looks for one name among many. Letter case, accents and the order of words mean nothing.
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
    /// Whether each name so far matched. A base has few names, and each many times.
    seen: HashMap<String, bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Player,
    Event,
}

impl NameFilter {
    /// Matches the names that have every word of `name`.
    pub fn player(name: &str) -> Self {
        Self::new(Subject::Player, name)
    }

    /// Matches the names that have every word of `text`, even as a part of a longer one.
    pub fn event(text: &str) -> Self {
        Self::new(Subject::Event, text)
    }

    fn new(subject: Subject, wanted: &str) -> Self {
        Self { subject, wanted: wanted.to_string(), words: words(wanted), seen: HashMap::new() }
    }

    /// Whether `name` is the one looked for. No name is, if that has no words.
    pub fn matches(&self, name: &str) -> bool {
        let known = words(name);
        let is_known = |word: &String| match self.subject {
            Subject::Player => known.contains(word),
            Subject::Event => known.iter().any(|known| known.contains(word)),
        };
        !self.words.is_empty() && self.words.iter().all(is_known)
    }

    /// Like [`matches`](Self::matches), and keeps `name` for [`unknown`](Self::unknown).
    pub fn accepts(&mut self, name: &str) -> bool {
        self.seen.get(name).copied().unwrap_or_else(|| {
            let matches = self.matches(name);
            self.seen.insert(name.to_string(), matches);
            matches
        })
    }

    /// What to tell the user if names were offered and none was accepted.
    pub fn unknown(&self) -> Option<UnknownName> {
        if self.seen.is_empty() || self.seen.values().any(|&matched| matched) {
            return None;
        }
        let mut names: Vec<&String> = self.seen.keys().filter(|name| !name.is_empty()).collect();
        names.sort();
        let mut close: Vec<_> = names.iter().map(|&name| (self.likeness(name), name)).collect();
        close.sort_by(|one, other| other.0.total_cmp(&one.0));
        let least = close.first().map_or(CLOSE, |best| CLOSE.max(best.0 - BEHIND_THE_NEAREST));
        close.retain(|&(likeness, _)| likeness >= least);
        Some(UnknownName {
            subject: self.subject,
            wanted: self.wanted.clone(),
            nearest: close.into_iter().take(SUGGESTIONS).map(|(_, name)| name.clone()).collect(),
            all: (names.len() <= FEW_NAMES).then(|| names.into_iter().cloned().collect()),
        })
    }

    /// From 0 to 1: how well each wanted word fits some word of `name`, or the two run together.
    fn likeness(&self, name: &str) -> f64 {
        let known = words(name);
        let fit = |word: &str, known: &str| {
            let part = if word.len() > 2 && known.contains(word) { PART_OF_A_WORD } else { 0.0 };
            strsim::normalized_damerau_levenshtein(word, known).max(part)
        };
        let best_fit = |word: &String| known.iter().map(|it| fit(word, it)).fold(0.0, f64::max);
        let by_word = self.words.iter().map(best_fit).sum::<f64>() / self.words.len() as f64;
        by_word.max(fit(&self.words.concat(), &known.concat()))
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

fn words(name: &str) -> Vec<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let plain: String = name.nfkd().filter(|c| !is_accent(c)).collect();
    let words = plain.split(|c: char| c.is_whitespace() || ",()".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
