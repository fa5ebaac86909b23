//! The words that name a side, and those that show that a text could be about the turn.

use outflank_engine::Color;

use crate::typing;

/// Each side's name in the languages of the larger federations.
pub(super) const COLOR_NAMES: [(Color, &[&str]); 2] = [
    (Color::Black, &["black", "noirs", "noir", "schwarz", "zwart", "negras", "nero", "黒", "黑"]),
    (
        Color::White,
        &["white", "blancs", "blancas", "blanc", "weiß", "weiss", "wit", "bianco", "白"],
    ),
];

/// A word that starts like one of these names a colour or the turn. The lists below only ever
/// refuse a board, so they may be generous.
const TURN_STEMS: &[&str] = &[
    "dark", "light", "blanc", "branc", "bianc", "negr", "noir", "pret", "schwarz", "weis", "zwart",
    "svart", "hvid", "hvit", "valk", "must", "czarn", "bial", "feher", "fekete", "beyaz", "siyah",
    "putih", "hitam", "mov", "turn", "play", "pass", "next", "side", "colo", "oppon", "current",
    "activ", "start", "begin", "previous", "jou", "jue", "jog", "muov",
];
const TURN_WORDS: &[&str] = &[
    "blacks", "whites", "1st", "2nd", "red", "blue", "vit", "wit", "sort", "nero", "go", "goes",
    "you", "your", "yours", "me", "our", "us", "first", "second", "last", "who", "whose", "stm",
    "zug", "zet", "trait", "drar", "p1", "p2", "ply", "winner", "loser", "btm", "wtm", "btp",
    "wtp", "b2m", "w2m", "xtm", "otm", "1p", "2p", "mv", "sente", "gote", "true", "false",
];

/// The words of a clause in lower case. A number, a side's symbol and an ideograph are words too.
/// So are `%` after a number and `?`, which keep a clause from being a count or a statement.
pub(super) fn split(text: &str) -> Vec<String> {
    let text = typing::ascii(text).to_lowercase();
    let is_in_word = |c: char| c.is_alphanumeric() && !typing::is_ideograph(c);
    let (mut words, mut rest) = (Vec::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        // A hyphen joins, so that `X-square` names no side, and `34-30` and `W+4` are no counts.
        let joins = |at: usize, c: char| {
            let (before, after) = (&rest[..at], &rest[at + c.len_utf8()..]);
            let is_in_number =
                before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
            ("-+".contains(c) && after.starts_with(is_in_word))
                || (":./".contains(c) && is_in_number)
        };
        let end = rest.char_indices().find(|&(at, c)| !is_in_word(c) && !joins(at, c));
        let length = end.map_or(rest.len(), |(at, _)| at).max(first.len_utf8());
        let word = &rest[..length];
        let is_percentage =
            word == "%" && words.last().is_some_and(|it: &String| it.ends_with(char::is_numeric));
        if word.contains(char::is_alphanumeric)
            || side(word).is_some()
            || is_percentage
            || word == "?"
        {
            words.push(word.to_string());
        }
        rest = &rest[length..];
    }
    // A star is Edax's Black, but beside any other side it is a bullet or Markdown.
    if words.iter().filter(|word| side(word).is_some()).count() > 1 {
        words.retain(|word| word != "*");
    }
    words
}

/// The side that a word in lower case stands for.
pub(crate) fn side(word: &str) -> Option<Color> {
    match word {
        "x" | "b" | "*" | "●" | "⚫" => Some(Color::Black),
        "o" | "w" | "○" | "◯" | "〇" | "⚪" => Some(Color::White),
        _ => color_name(word),
    }
}

pub(super) fn color_name(word: &str) -> Option<Color> {
    COLOR_NAMES.iter().find(|(_, names)| names.contains(&word)).map(|&(color, _)| color)
}

/// The side, if `text` says nothing else: `White`, `(O)`, `White (O)`.
pub(super) fn bare_side(text: &str) -> Option<Color> {
    let words = split(text);
    let mut sides = words.iter().map(|word| side(word));
    sides.next()?.filter(|&first| sides.all(|other| other == Some(first)))
}

/// Whether `word` names a side or has to do with the turn.
pub(super) fn is_about_turn(word: &str) -> bool {
    (side(word).is_some() && word != "*")
        || word.split(['-', '+']).any(|part| color_name(part).is_some())
        || word.split_once('+').is_some_and(|(winner, _)| side(winner).is_some())
        || is_run_together(word)
        || is_mangled_color(word)
        || TURN_WORDS.contains(&word)
        || word.split('-').any(has_turn_stem)
}

fn has_turn_stem(word: &str) -> bool {
    // The first letter rules out most stems, and spares a call for each.
    let mut stems = TURN_STEMS.iter().filter(|stem| stem.bytes().next() == word.bytes().next());
    stems.any(|stem| word.starts_with(stem))
}

/// Whether `word` is a colour cut short or jumbled, such as `wh`, `blk`, `schw` or `wihte`.
fn is_mangled_color(word: &str) -> bool {
    let is_contraction = |name: &str| {
        let mut letters = name.chars();
        word.chars().all(|letter| letters.any(|it| it == letter))
    };
    let is_jumble =
        |name: &str| word.len() == name.len() && name.chars().all(|it| word.contains(it));
    let has_initial = |name: &&str| name.bytes().next() == word.bytes().next();
    let mut english = ["black", "white"].into_iter().filter(has_initial);
    let mut names = COLOR_NAMES.iter().flat_map(|(_, names)| *names);
    !["back", "we"].contains(&word)
        && ((word.len() > 1 && english.any(|name| is_contraction(name) || is_jumble(name)))
            || (word.len() > 3 && names.any(|name| name.starts_with(word))))
}

/// Whether `word` is a phrase without its blanks, such as `whitetomove`. `Whitehall` is none.
fn is_run_together(word: &str) -> bool {
    let bare = word.trim_end_matches('s');
    let subject = ["move", "play", "turn", "next"].iter().find_map(|verb| bare.strip_suffix(verb));
    subject.is_some_and(|it| it.ends_with("to") || side(it.trim_end_matches('s')).is_some())
        || word.strip_prefix("is").is_some_and(|rest| color_name(rest).is_some())
}

/// Whether some program numbers a side so.
pub(super) fn side_number(word: &str) -> Option<i16> {
    word.trim_end_matches(".0").parse().ok().filter(|number| (-1..=2).contains(number))
}
