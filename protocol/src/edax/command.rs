//! The commands of Edax's console, read from a line.

use std::time::Duration;

use outflank_engine::{Move, Position, TimeControl};
use outflank_records::{board, time, transcript};

use super::level::MAX_LEVEL;
use super::{MAX_WIDTH, Mode};
use crate::interpreter::{first_word, quoted};

pub(super) const HELP: &str = "\
Commands:
  f5, pass          play a move
  play MOVES        play several moves, or an opening by name
  go                let the engine move
  hint [N]          show the best N moves
  stop              end the search
  init, new         start again, from the standard position or from the one that was set
  setboard BOARD    set a position: 64 of X, O and -, and the side to move
  undo, redo        take a move back, or play it again
  load, save FILE   read or write the game
  mode N            the engine plays White (0), Black (1), both (2) or neither (3)
  quit
Options, as '[set] OPTION [=] VALUE':
  level N, game-time TIME, move-time TIME, ponder on|off, book-usage on|off,
  book-randomness DISCS, verbose N, width N, n-tasks N, hash-table-size N,
  repeat N, auto-quit on|off, auto-start on|off, auto-swap on|off";

/// Edax's commands that have no counterpart here, with what does their job.
const UNSUPPORTED: [(&[&str], &str); 7] = [
    (&["a", "analyze", "analyse"], "use `outflank review`"),
    (&["b", "book"], "only `book on`, `off` and `randomness` are; use `outflank book`"),
    (
        &["base", "convert", "unique", "check", "correct", "complete", "problem"],
        "use `outflank convert`",
    ),
    (&["count", "perft", "estimate"], "use `outflank perft`"),
    (&["bench", "microbench", "obftest", "wtest", "solve"], "use `outflank bench` or -solve"),
    (&["eval-file", "book-file"], "it is fixed at the start"),
    (
        &[
            "force",
            "vmirror",
            "hmirror",
            "rotate",
            "symetry",
            "options",
            "auto-store",
            "nboard",
            "xboard",
            "gtp",
            "ggs",
            "cassio",
        ],
        "`help` lists what is",
    ),
];

#[derive(Debug, PartialEq)]
pub(super) enum Command<'a> {
    Nothing,
    Help,
    Version,
    Quit,
    Stop,
    SetBoard(Position),
    /// Back to the position that the game started from.
    New,
    Move(Move),
    Play(&'a str),
    Undo,
    Redo,
    Go,
    Hint(usize),
    Load(&'a str),
    Save(&'a str),
    Set(Setting),
}

#[derive(Debug, PartialEq)]
pub(super) enum Setting {
    Mode(Mode),
    Level(u32),
    GameTime(TimeControl),
    MoveTime(Duration),
    Ponder(bool),
    Book(bool),
    BookMargin(u32),
    Verbosity(u32),
    Width(usize),
    /// `depth` or `selectivity`. Edax's console takes them, but goes by its level all the same.
    SolveOnly,
    Threads(u32),
    TableMb(u32),
    Repeat(u32),
    AutoQuit(bool),
    AutoStart(bool),
    AutoSwap(bool),
}

impl<'a> Command<'a> {
    /// An error says what is wrong with `line`.
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let (word, rest) = match first_word(line) {
            (set, rest) if set.eq_ignore_ascii_case("set") => first_word(rest),
            words => words,
        };
        let (word, rest) = (word.to_lowercase(), rest.trim_start_matches(['=', ' ']));
        Ok(match (word.as_str(), rest) {
            ("" | "noise" | "echo", _) => Self::Nothing,
            (comment, _) if comment.starts_with('#') => Self::Nothing,
            ("?" | "help", _) => Self::Help,
            ("v" | "version", _) => Self::Version,
            ("q" | "quit" | "exit" | "eof", _) => Self::Quit,
            ("stop", _) => Self::Stop,
            ("i" | "init", _) => Self::SetBoard(Position::START),
            ("setboard", text) => {
                // A line of a problem file goes on with its answers.
                let text = text.split_once(';').map_or(text, |(board, _)| board);
                Self::SetBoard(board::parse(text).map_err(|why| format!("setboard: {why}"))?)
            }
            ("n" | "new", "") => Self::New,
            ("play", moves) => Self::Play(moves),
            ("u" | "undo", _) => Self::Undo,
            ("r" | "redo", _) => Self::Redo,
            ("go", _) => Self::Go,
            ("hint", "") => Self::Hint(1),
            ("hint", count) => Self::Hint(number(count)? as usize),
            ("o" | "open" | "load", file) => Self::Load(file),
            ("s" | "save", file) => Self::Save(file),
            _ => match Setting::parse(&word, &rest.to_lowercase())? {
                Some(setting) => Self::Set(setting),
                None => {
                    Self::Move(transcript::parse_move(&word).map_err(|_| refusal(&word, line))?)
                }
            },
        })
    }
}

impl Setting {
    fn parse(name: &str, value: &str) -> Result<Option<Self>, String> {
        Ok(Some(match (name, first_word(value)) {
            ("m" | "mode", _) => Self::Mode(value.parse()?),
            ("l" | "level", _) => Self::Level(number(value)?.clamp(1, MAX_LEVEL)),
            ("t" | "game-time", _) => {
                Self::GameTime(time::parse_clock(value).map_err(|why| why.to_string())?)
            }
            ("move-time", _) => Self::MoveTime(time::parse(value).map_err(|why| why.to_string())?),
            ("ponder", _) => Self::Ponder(switch(value)?),
            ("book-usage", _) | ("b" | "book", ("on" | "off", _)) => Self::Book(switch(value)?),
            ("book-randomness", (discs, _)) | ("b" | "book", ("randomness", discs)) => {
                Self::BookMargin(number(discs)?)
            }
            ("verbose", _) => Self::Verbosity(number(value)?),
            ("width", _) => Self::Width((number(value)? as usize).min(MAX_WIDTH)),
            ("d" | "depth" | "selectivity", _) => number(value).map(|_| Self::SolveOnly)?,
            ("n" | "n-tasks", _) => Self::Threads(super::threads(number(value)?)),
            ("h" | "hash-table-size", _) => Self::TableMb(super::table_mb(number(value)?)),
            ("repeat", _) => Self::Repeat(number(value)?),
            ("auto-quit", _) => Self::AutoQuit(switch(value)?),
            ("auto-start", _) => Self::AutoStart(switch(value)?),
            ("auto-swap", _) => Self::AutoSwap(switch(value)?),
            _ => return Ok(None),
        }))
    }
}

/// Edax's own words, which a script may look for.
pub(super) fn unknown(line: &str) -> String {
    format!("Unknown command/Illegal move: {}", quoted(line))
}

fn refusal(word: &str, line: &str) -> String {
    match UNSUPPORTED.iter().find(|(words, _)| words.contains(&word)) {
        Some((_, advice)) => format!("{} is not supported by Outflank: {advice}", quoted(line)),
        None => unknown(line),
    }
}

fn number(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("{} is not a whole number from 0", quoted(text)))
}

fn switch(text: &str) -> Result<bool, String> {
    match text {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(format!("{} is neither on nor off", quoted(text))),
    }
}
