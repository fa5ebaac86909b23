//! Sentences whose numbers and squares stay apart from their words.

use std::fmt;

use outflank_engine::{Color, Move, Score, Square, SquareSet};

/// Where a value goes in a wording.
const BLANK: char = '#';

/// Words for a person. It displays as text, and can also be stored as a wording that many
/// sentences share and the values that fill it.
///
/// ```
/// use outflank_study::player::{Line, Score, ScoreKind, Scoresheet};
/// use outflank_study::Explanation;
///
/// let game: Scoresheet = "f5f6e6f4".parse()?;
/// let line = Line::new("g7".parse()?, Score::ZERO, ScoreKind::Midgame);
/// let reasons = Explanation::new(game.position(), &line).expect("g7 is legal").sentences();
/// assert_eq!(reasons[0].to_string(), "Plays the X-square next to the empty corner h8.");
/// assert_eq!(reasons[0].wording(), "Plays the X-square next to the empty corner #.");
/// assert_eq!(reasons[0].values(), ["h8"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    wording: String,
    values: Vec<String>,
    squares: SquareSet,
}

/// Like `format!`, with `#` in the place of each part.
macro_rules! sentence {
    ($wording:literal $(, $part:expr)* $(,)?) => {
        $crate::Sentence::fill($wording, &[$(&$part),*])
    };
}
pub(crate) use sentence;

impl Sentence {
    /// The words, with `#` for each value.
    pub fn wording(&self) -> &str {
        &self.wording
    }

    /// The numbers and moves, in order. None has a blank in it.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The squares that it speaks of, to mark on a board.
    pub fn squares(&self) -> SquareSet {
        self.squares
    }

    pub(crate) fn fill(wording: &str, parts: &[&dyn Part]) -> Self {
        debug_assert_eq!(wording.matches(BLANK).count(), parts.len(), "{wording}");
        let (mut sentence, mut parts) = (Self::default(), parts.iter());
        for words in wording.split(BLANK) {
            sentence.wording += words;
            if let Some(part) = parts.next() {
                part.add_to(&mut sentence);
            }
        }
        sentence
    }

    /// `parts` with `separator` between them, or `None` if there are none.
    pub(crate) fn join(
        parts: impl IntoIterator<Item = impl Part>,
        separator: &str,
    ) -> Option<Self> {
        let parts = parts.into_iter().map(|part| sentence!("#", part));
        parts.reduce(|first, next| sentence!("###", first, separator, next))
    }

    /// The same sentence, about these squares too.
    pub(crate) fn about(self, squares: SquareSet) -> Self {
        Self { squares: self.squares | squares, ..self }
    }

    /// The same sentence as a clause after `heading` and a colon.
    pub(crate) fn headed(mut self, heading: impl Part) -> Self {
        self.wording[..1].make_ascii_lowercase();
        sentence!("#: #", heading, self)
    }

    fn add_value(&mut self, value: impl ToString) {
        self.wording.push(BLANK);
        self.values.push(value.to_string());
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.values.iter().map(String::as_str);
        itertools::interleave(self.wording.split(BLANK), values).try_for_each(|it| f.write_str(it))
    }
}

/// A number with its noun, such as `1 disc` or `3 discs`.
pub(crate) fn counted(count: usize, noun: &str) -> Sentence {
    sentence!("# ##", count, noun, if count == 1 { "" } else { "s" })
}

/// What can stand in a sentence. Words become part of its wording, and the rest its values.
pub(crate) trait Part {
    fn add_to(&self, sentence: &mut Sentence);
}

impl Part for &str {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.wording += self;
    }
}

impl Part for Color {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.wording += &self.to_string();
    }
}

impl Part for Sentence {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.wording += &self.wording;
        sentence.values.extend_from_slice(&self.values);
        sentence.squares |= self.squares;
    }
}

impl Part for Square {
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.add_value(self);
        sentence.squares |= SquareSet::from_iter([*self]);
    }
}

/// A list with commas.
impl Part for SquareSet {
    fn add_to(&self, sentence: &mut Sentence) {
        Sentence::join(*self, ", ").unwrap_or_default().add_to(sentence);
    }
}

macro_rules! values {
    ($($type:ty),*) => {$(
        impl Part for $type {
            fn add_to(&self, sentence: &mut Sentence) {
                sentence.add_value(self);
            }
        }
    )*};
}
values!(usize, f64, Score, Move);
