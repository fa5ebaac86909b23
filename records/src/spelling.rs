//! "Did you mean": the known names that are spelt much like one that is not known.

/// The likeness from which a name is suggested: two slips in five letters.
const CLOSE: f64 = 0.6;
/// A name that is so much less alike than the nearest is not suggested beside it.
const BEHIND_THE_NEAREST: f64 = 0.12;
/// The likeness of a word to a longer one that holds it.
const PART_OF_A_WORD: f64 = 0.8;
/// Nobody has mistyped a name that is this long, and comparing it would be slow.
const MAX_BYTES: usize = 200;

/// Those of the `known` names that `wanted` may be meant as, nearest first. `words` splits a name
/// into what is to be compared, and so decides what case, order or accents mean.
///
/// ```
/// use outflank_records::spelling::nearest;
///
/// let words = |name: &str| name.split(' ').map(str::to_lowercase).collect();
/// assert_eq!(nearest("Biron", ["Teo Lind", "Ada Byron"], words), ["Ada Byron"]);
/// ```
pub fn nearest<'a>(
    wanted: &str,
    known: impl IntoIterator<Item = &'a str>,
    words: impl Fn(&str) -> Vec<String>,
) -> Vec<&'a str> {
    if wanted.len() > MAX_BYTES {
        return Vec::new();
    }
    let wanted = words(wanted);
    let rate = |name| (likeness(&wanted, &words(name)), name);
    let mut rated: Vec<_> = known.into_iter().map(rate).collect();
    rated.sort_by(|one, other| other.0.total_cmp(&one.0));
    let least = rated.first().map_or(CLOSE, |best| CLOSE.max(best.0 - BEHIND_THE_NEAREST));
    rated.into_iter().filter(|&(likeness, _)| likeness >= least).map(|(_, name)| name).collect()
}

/// Whether two words differ by at most one letter that is wrong, added, dropped or swapped with the
/// next. That is near enough to refuse one of them as a misspelling.
pub fn is_within_a_slip(one: &str, other: &str) -> bool {
    one.len().abs_diff(other.len()) <= 1 && strsim::osa_distance(one, other) <= 1
}

/// From 0 to 1: how well each wanted word fits some known word, or how well they do run together.
fn likeness(wanted: &[String], known: &[String]) -> f64 {
    let fit = |word: &str, known: &str| {
        // Three letters turn up inside many words by chance.
        let is_part = match word.len() {
            ..3 => false,
            3 => known.starts_with(word),
            _ => known.contains(word),
        };
        let part = if is_part { PART_OF_A_WORD } else { 0.0 };
        strsim::normalized_damerau_levenshtein(word, known).max(part)
    };
    let best_fit = |word: &String| known.iter().map(|it| fit(word, it)).fold(0.0, f64::max);
    let by_word = wanted.iter().map(best_fit).sum::<f64>() / wanted.len() as f64;
    by_word.max(fit(&wanted.concat(), &known.concat()))
}
