//! What a column's heading, a JSON field's name or the key of a `Key: value` line stands for.

use outflank_engine::Color;

use crate::{tag, typing};

/// Each side's name in the languages of the larger federations.
pub(super) const COLOR_NAMES: [(Color, &[&str]); 2] = [
    (Color::Black, &["black", "noirs", "noir", "schwarz", "zwart", "negras", "nero", "黒", "黑"]),
    (
        Color::White,
        &["white", "blancs", "blancas", "blanc", "weiß", "weiss", "wit", "bianco", "白"],
    ),
];

/// Words that introduce moves which were not played.
pub(crate) const ASIDES: [&str; 12] = [
    "legal",
    "valid",
    "possible",
    "available",
    "best",
    "pv",
    "hint",
    "last",
    "previous",
    "next",
    "solution",
    "answer",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// Its value may be moves or a board, which only the value can show.
    Content(Promise),
    /// A bare `Black`, which heads names in some tables and discs in others.
    Color(Color),
    Player(Color),
    Discs(Color),
    /// Discs, or perhaps points.
    Score(Color),
    /// `black_to_move`, which is true or false.
    HasTurn(Color),
    /// The side to move on a board. Beside a game it may be the writer's colour.
    Side,
    Turn,
    Empties,
    /// Only Reversi and Annexation count them.
    DiscsLeft,
    /// Both sides' discs, as in `34-30`.
    Scores,
    /// 1 for Black, -1 for White and 0 for a draw, or as a result.
    Winner,
    Result,
    Tag(&'static str),
    Comment,
}

/// How strongly a key promises the game or the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Promise {
    Aside,
    Opening,
    Unknown,
    /// `Game` often heads a number or a name.
    Likely,
    Sure,
}

impl Key {
    pub(crate) const UNKNOWN: Self = Self::Content(Promise::Unknown);

    pub(crate) fn named(heading: &str) -> Self {
        let name =
            typing::ascii(heading).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let bare = name.strip_suffix("name").unwrap_or(&name);
        let bare = ["players", "player", "user"]
            .iter()
            .fold(bare.to_string(), |it, word| it.replace(word, ""));
        if let Some(key) = Self::of_a_side(&bare, bare != name) {
            return key;
        }
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match bare.as_str() {
            "winner" => Self::Winner,
            "result" => Self::Result,
            "score" | "finalscore" => Self::Scores,
            "empty" | "empties" => Self::Empties,
            "discsleft" => Self::DiscsLeft,
            "date" | "year" => Self::Tag(tag::DATE),
            "event" | "tournament" => Self::Tag(tag::EVENT),
            "site" | "place" => Self::Tag(tag::PLACE),
            "round" => Self::Tag(tag::ROUND),
            "variant" => Self::Tag(tag::VARIANT),
            "note" | "notes" | "comment" | "comments" | "memo" => Self::Comment,
            "side" | "mover" | "stm" | "color" | "colour" | "next" | "current" | "active"
            | "nextturn" | "currentturn" | "手番" | "trait" => Self::Side,
            _ if name == "player" => Self::Side,
            _ if name == "turn" || has(&["tomove", "toplay"]) => Self::Turn,
            "move" | "played" => Self::Content(Promise::Aside),
            "game" | "record" | "line" | "position" => Self::Content(Promise::Likely),
            "board" | "fen" => Self::Content(Promise::Sure),
            _ if has(&ASIDES) => Self::Content(Promise::Aside),
            _ if has(&["opening"]) => Self::Content(Promise::Opening),
            _ if has(&[
                "moves",
                "movelist",
                "transcript",
                "sequence",
                "history",
                "kifu",
                "棋譜",
            ]) =>
            {
                Self::Content(Promise::Sure)
            }
            _ => Self::UNKNOWN,
        }
    }

    fn of_a_side(name: &str, says_player: bool) -> Option<Self> {
        let (color, rest) = COLOR_NAMES.iter().find_map(|&(color, words)| {
            let name = name.strip_prefix("is").unwrap_or(name);
            let rest = |word| name.strip_prefix(word).or(name.strip_suffix(word));
            Some((color, words.iter().copied().find_map(rest)?))
        })?;
        Some(match rest {
            "" if says_player => Self::Player(color),
            "" => Self::Color(color),
            "name" | "番" => Self::Player(color),
            "discs" | "disks" | "stones" | "pieces" | "count" | "disccount" | "石数" => {
                Self::Discs(color)
            }
            "score" => Self::Score(color),
            "tomove" | "toplay" | "turn" | "sturn" => Self::HasTurn(color),
            "rating" | "elo" => Self::Tag([tag::BLACK_RATING, tag::WHITE_RATING][color as usize]),
            _ => return None,
        })
    }
}

/// The `Key: value` and `key=value` pairs in `line` whose keys are known, each with its span.
pub(super) fn pairs(line: &str) -> Vec<(Key, &str, std::ops::Range<usize>)> {
    const MAX_KEY_BYTES: usize = 24;
    const BREAKS: [char; 10] = [',', ';', '|', '&', '?', '(', '{', '.', '\t', '、'];
    let mut keys: Vec<(Key, usize, usize)> = Vec::new();
    for (at, sign) in line.match_indices([':', '=', '：']) {
        let earliest = keys.last().map_or(0, |&(_, _, value)| value);
        let clause = line[earliest..at].rsplit(BREAKS).next().unwrap_or_default();
        // Only blanks may part a key from the value before it.
        let mut starts = vec![at - clause.len()];
        if !keys.is_empty() {
            let blanks = clause.trim_end().rmatch_indices(' ').take(2);
            starts.extend(blanks.map(|(blank, _)| at - clause.len() + blank));
            starts.sort_unstable();
        }
        let is_short = |start: usize| line[start..at].trim().len() <= MAX_KEY_BYTES;
        let known = starts
            .into_iter()
            .filter(|&start| is_short(start) && (keys.is_empty() || start > earliest))
            .map(|start| (Key::named(&line[start..at]), start, at + sign.len()))
            .filter(|&(key, ..)| key != Key::UNKNOWN);
        let found = known.min_by_key(|&(key, ..)| matches!(key, Key::Content(_)));
        keys.extend(found);
    }
    let ends = keys.iter().skip(1).map(|&(_, start, _)| start).chain([line.len()]);
    let pair = |(&(key, start, value), end): (&(Key, usize, usize), usize)| {
        let value = line[value..end].split(['&', '\t', '|']).find(|part| !part.trim().is_empty());
        let is_padding = |c: char| c.is_whitespace() || ",;\"'{}".contains(c);
        (key, value.unwrap_or_default().trim_matches(is_padding), start..end)
    };
    keys.iter().zip(ends).map(pair).collect()
}
