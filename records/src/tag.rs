//! The keys of [`Record::tags`](crate::Record::tags), and what each format calls them.

pub(crate) const EVENT: &str = "Event";
pub(crate) const PLACE: &str = "PC";
pub(crate) const DATE: &str = "DT";
pub(crate) const ROUND: &str = "Round";
pub(crate) const BLACK_RATING: &str = "RB";
pub(crate) const WHITE_RATING: &str = "RW";
pub(crate) const KOMI: &str = "KM";
pub(crate) const VARIANT: &str = "Variant";

pub(crate) struct Names {
    pub(crate) key: &'static str,
    pub(crate) sgf: &'static str,
    pub(crate) pgn: &'static str,
}

/// What both SGF and PGN have a name for.
pub(crate) const SHARED: [Names; 8] = [
    Names { key: EVENT, sgf: "EV", pgn: "Event" },
    Names { key: PLACE, sgf: "PC", pgn: "Site" },
    Names { key: DATE, sgf: "DT", pgn: "Date" },
    Names { key: ROUND, sgf: "RO", pgn: "Round" },
    Names { key: BLACK_RATING, sgf: "BR", pgn: "BlackElo" },
    Names { key: WHITE_RATING, sgf: "WR", pgn: "WhiteElo" },
    Names { key: KOMI, sgf: "KM", pgn: "Komi" },
    Names { key: VARIANT, sgf: "RU", pgn: "Variant" },
];

/// GGF's keys are in capitals. A PGN name has a small letter.
pub(crate) fn is_ggf_key(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
}
