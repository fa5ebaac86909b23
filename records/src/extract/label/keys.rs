//! What a column's heading, a JSON field's name or the key of a `Key: value` line stands for.

use outflank_engine::Color;

use super::pairing;
use super::words::{self, COLOR_NAMES};
use crate::{tag, typing};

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
    /// Two names, a line each in JSON, of which Black's is taken to be the first.
    Players,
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
    Date,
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
            _ if name == "players" => Self::Players,
            "winner" => Self::Winner,
            "result" | "結果" | "结果" => Self::Result,
            "score" | "finalscore" => Self::Scores,
            "empty" | "empties" => Self::Empties,
            "discsleft" => Self::DiscsLeft,
            "date" | "日付" | "日期" => Self::Date,
            "year" => Self::Tag(tag::DATE),
            "event" | "tournament" | "大会" | "大会名" | "比赛" => Self::Tag(tag::EVENT),
            "site" | "place" => Self::Tag(tag::PLACE),
            "round" => Self::Tag(tag::ROUND),
            "variant" => Self::Tag(tag::VARIANT),
            "note" | "notes" | "comment" | "comments" | "memo" | "description" => Self::Comment,
            "side" | "mover" | "stm" | "手番" | "trait" => Self::Side,
            "tomove" | "toplay" | "sidetomove" | "sidetoplay" | "colortomove" => Self::Turn,
            _ if ["player", "currentplayer", "nextplayer"].contains(&name.as_str()) => Self::Side,
            _ if ["turn", "currentturn"].contains(&name.as_str()) => Self::Turn,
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
                "棋谱",
            ]) =>
            {
                Self::Content(Promise::Sure)
            }
            _ => Self::UNKNOWN,
        }
    }

    fn of_a_side(name: &str, says_player: bool) -> Option<Self> {
        let (color, rest) = COLOR_NAMES.iter().find_map(|&(color, words)| {
            let is_question = name.ends_with("turn") || name.ends_with("tomove");
            let name = name.strip_prefix("is").filter(|_| is_question).unwrap_or(name);
            let rest = |word| name.strip_prefix(word).or(name.strip_suffix(word));
            Some((color, words.iter().copied().find_map(rest)?))
        })?;
        Some(match rest {
            "" if says_player => Self::Player(color),
            "" => Self::Color(color),
            "name" | "番" | "方" => Self::Player(color),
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

/// Whether a heading that is not known has to do with the turn, whatever stands under it.
pub(crate) fn is_about_turn(heading: &str) -> bool {
    const PARTS: &str = "turn player side colo mover tomove toplay pass last prev next oppon who";
    let heading = heading.to_lowercase();
    PARTS.split(' ').any(|part| heading.contains(part))
}

/// Whether a small number under this heading is known to be no side.
pub(super) fn is_figure(heading: &str) -> bool {
    const WORDS: &str = "id index idx no nr n num number unnamed problem puzzle week score eval \
        evaluation value depth level difficulty rating version top time seconds";
    let words = words::split(heading);
    words.is_empty() || words.iter().any(|word| WORDS.split(' ').any(|known| known == word))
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
        let whole_clause = line[..at].rsplit(BREAKS).next().unwrap_or_default();
        if let Some((heading, key)) = whole_clause.rsplit_once(':') {
            // In `Accuracy: Black: good, White: poor` the sides head no names.
            match Key::named(key) {
                _ if keys.is_empty() && pairing::is_heading(heading) => {
                    starts = vec![at - key.len()]
                }
                Key::Color(_) => return Vec::new(),
                _ => {}
            }
        }
        let is_short = |start: usize| line[start..at].trim().len() <= MAX_KEY_BYTES;
        let is_whole_clause = |start: usize| start == at - clause.len();
        let known = starts
            .into_iter()
            .filter(|&start| is_short(start) && (keys.is_empty() || start > earliest))
            .map(|start| (Key::named(&line[start..at]), start, at + sign.len()))
            .filter(|&(key, ..)| key != Key::UNKNOWN)
            // The end of `Last player:` is no key.
            .filter(|&(key, start, _)| {
                let word = line[..start].split_whitespace().next_back().unwrap_or_default();
                is_whole_clause(start)
                    || !matches!(key, Key::Side | Key::Turn)
                    || !is_about_turn(word)
            });
        keys.extend(known.min_by_key(|&(key, ..)| matches!(key, Key::Content(_))));
        if matches!(keys.last(), Some((Key::Comment, ..))) {
            break;
        }
    }
    let ends = keys.iter().skip(1).map(|&(_, start, _)| start).chain([line.len()]);
    let pair = |(&(key, start, from), end): (&(Key, usize, usize), usize)| {
        let is_text = matches!(
            key,
            Key::Color(_) | Key::Player(_) | Key::Players | Key::Date | Key::Tag(_) | Key::Comment
        );
        let ends_value = |c: char| "&\t|".contains(c) || (!is_text && ",;".contains(c));
        let value = line[from..end].split(ends_value).find(|part| !part.trim().is_empty());
        let span = start..value.map_or(end, |value| typing::offset_in(line, value) + value.len());
        let is_padding = |c: char| c.is_whitespace() || ",;\"'{}".contains(c);
        let value = value.unwrap_or_default().trim_matches(is_padding);
        // `White: Bo vs Black: Ada`
        let links = [" vs", " vs.", " v", " versus", " and", " against", " -", " –", " /"];
        let unlinked = links.iter().find_map(|link| {
            let (rest, last) = value.split_at_checked(value.len().checked_sub(link.len())?)?;
            last.eq_ignore_ascii_case(link).then_some(rest.trim_end())
        });
        (key, unlinked.unwrap_or(value), span)
    };
    keys.iter().zip(ends).map(pair).collect()
}
