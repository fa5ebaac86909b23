//! What a person can type.

use std::time::Duration;

use outflank_book::Opening;
use outflank_engine::variant::Move;
use outflank_engine::{Color, TimeControl};
use outflank_player::Settings;
use outflank_protocol::input::{first_word, quoted};
use outflank_records::{Turning, time, variant};

use super::help;

const DEFAULT_HINTS: usize = 3;
const MAX_DEPTH: usize = 60;
/// No game has more moves, and no position more choices.
const MAX_MOVES: usize = 64;

pub(super) enum Command<'a> {
    Play(Vec<Move>),
    Go,
    /// The colour for Outflank, or none for two people.
    Seat(Option<Color>),
    New {
        /// `None` keeps them as they are.
        seats: Option<Option<Color>>,
        is_xot: bool,
    },
    Resign,
    Scores(bool),
    Level(u32),
    Rules,
    MoveTime(Duration),
    /// `None` takes the clocks away.
    Clock(Option<TimeControl>),

    Hint(Hint),
    Solve(usize),
    Explain(Option<Move>),
    Review,
    Games(&'a str),
    Opponent(&'a str),

    Undo(usize),
    Redo(usize),
    Goto(usize),
    Turn(Turning),
    Variations,
    Enter(usize),
    Leave,
    Delete(Option<usize>),
    Promote,
    Comment(&'a str),

    Quiz(Practice<'a>),
    Drill(Practice<'a>),

    Set(&'a str),
    Load(&'a str),
    Save {
        name: &'a str,
        overwrites: bool,
    },
    /// Lists the unsaved games, or brings one back.
    Recover(Option<usize>),
    /// Deletes an unsaved game.
    Discard(usize),
    Board,
    Moves,
    Help(&'a str),
    Stop,
    Quit,
}

/// `hint [N|all] [depth D] [time T] [forever]`
#[derive(Debug, Default, PartialEq)]
pub(super) struct Hint {
    pub moves: usize,
    pub depth: Option<u32>,
    pub time: Option<Duration>,
    pub is_endless: bool,
}

/// `drill [FILE|book] [black|white] [all]` and `quiz FILE [all]`
pub(super) struct Practice<'a> {
    /// Empty for the game on the board.
    pub source: &'a str,
    pub side: Option<Color>,
    pub asks_all: bool,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let (word, rest) = first_word(line);
        let word = word.to_ascii_lowercase();
        let count = |text, most| number(text, most, &word);
        let listed = |text| count(text, usize::MAX).map_err(|_| help::usage(&word));
        Ok(match (word.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("go", "") => Self::Go,
            (seat, "") | ("play", seat) if seats(seat).is_some() => {
                Self::Seat(seats(seat).flatten())
            }
            ("new", options) => new_game(options).ok_or_else(|| help::usage("new"))?,
            ("resign", "") => Self::Resign,
            ("scores", "on") | ("show", "scores") => Self::Scores(true),
            ("scores", "off") | ("hide", "" | "scores") => Self::Scores(false),
            ("level", level) => Self::Level(self::level(level)?),
            ("rules", "") | ("help", "rules") => Self::Rules,
            ("time", _) => Self::MoveTime(
                time::parse(rest).map_err(|error| format!("Cannot set the time: {error}."))?,
            ),
            ("clock", "") => Self::Board,
            ("clock", "off") => Self::Clock(None),
            ("clock", _) => Self::Clock(Some(
                time::parse_clock(rest)
                    .map_err(|error| format!("Cannot set the clock: {error}."))?,
            )),

            ("hint" | "analyze" | "analyse", options) => Self::Hint(Hint::parse(options)?),
            ("solve", "") => Self::Solve(1),
            ("solve", moves) => Self::Solve(move_count(moves, "solve")?),
            ("explain", "") => Self::Explain(None),
            ("explain", turn) => Self::Explain(Some(
                variant::parse_move(turn).map_err(|_| "Give a move, as in: explain f5")?,
            )),
            ("review", "") => Self::Review,
            ("games", _) => Self::Games(rest),
            ("opponent", "") => return Err(help::usage("opponent")),
            ("opponent", _) => Self::Opponent(rest),

            ("undo" | "back", "") => Self::Undo(1),
            ("undo" | "back", times) => Self::Undo(move_count(times, &word)?),
            ("redo" | "forward", "") => Self::Redo(1),
            ("redo" | "forward", times) => Self::Redo(move_count(times, &word)?),
            ("goto", "start") => Self::Goto(1),
            ("goto", "end") => Self::Redo(usize::MAX),
            ("goto", move_number) => Self::Goto(count(move_number, MAX_MOVES + 1)?),
            ("turn" | "rotate", "") => Self::Turn("90".parse().expect("it is a way to turn")),
            ("reflect" | "flip" | "mirror", "") => return Err(help::usage("turn")),
            ("turn" | "rotate" | "reflect" | "flip" | "mirror", how) => {
                Self::Turn(how.parse().map_err(|why| format!("Cannot turn the game: {why}."))?)
            }
            ("variations" | "variation", "") => Self::Variations,
            ("enter" | "variation", number) => Self::Enter(listed(number)?),
            ("leave", "") => Self::Leave,
            ("delete", "") => Self::Delete(None),
            ("delete", number) => Self::Delete(Some(listed(number)?)),
            ("promote", "") => Self::Promote,
            ("comment", _) => Self::Comment(rest),

            ("set", "") => return Err("Give the moves or the board too: set f5d6c3".into()),
            ("load" | "save" | "save!", "") => {
                return Err(format!("Give a file's name too: {word} game.ggf"));
            }
            ("quiz", "") => return Err("Give a file's name too: quiz puzzles.obf".into()),
            ("quiz", _) => Self::Quiz(Practice::parse(rest)),
            ("drill", _) => Self::Drill(Practice::parse(rest)),
            ("set", _) => Self::Set(rest),
            ("load", _) => Self::Load(rest),
            ("save" | "save!", _) => Self::Save { name: rest, overwrites: word == "save!" },
            ("recover", "") => Self::Recover(None),
            ("recover", which) => match which.strip_prefix("delete ") {
                Some(number) => Self::Discard(listed(number.trim())?),
                None => Self::Recover(Some(listed(which)?)),
            },
            ("board" | "", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("help" | "?", _) => Self::Help(rest),
            ("stop", "") => Self::Stop,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("play", _) => Self::Play(moves(rest)?),
            _ if help::knows(&word) => return Err(help::usage(&word)),
            _ => Self::Play(moves(line)?),
        })
    }
}

impl Hint {
    fn parse(options: &str) -> Result<Self, String> {
        let mut hint = Self { moves: DEFAULT_HINTS, ..Self::default() };
        let time = |text| time::parse(text).map_err(|error| format!("Cannot hint: {error}."));
        let mut words = options.split_whitespace();
        while let Some(word) = words.next() {
            match word {
                "depth" => {
                    let depth = number(words.next().unwrap_or(""), MAX_DEPTH, "hint depth")?;
                    hint.depth = Some(depth as u32);
                }
                "time" => hint.time = Some(time(words.next().unwrap_or(""))?),
                "forever" | "infinite" => hint.is_endless = true,
                _ if word == "all" || word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    hint.moves = move_count(word, "hint")?;
                }
                // With its unit or a colon, a time needs no word in front.
                _ if word.contains([':', 's', 'm', 'h']) && time(word).is_ok() => {
                    hint.time = time(word).ok();
                }
                _ => return Err(help::usage("hint")),
            }
        }
        Ok(hint)
    }
}

impl<'a> Practice<'a> {
    fn parse(text: &'a str) -> Self {
        let mut practice = Self { source: text, side: None, asks_all: false };
        loop {
            let source = practice.source;
            let (before, last) = source.rsplit_once(char::is_whitespace).unwrap_or(("", source));
            match seats(&last.to_ascii_lowercase()) {
                Some(Some(opponent)) => practice.side = Some(opponent.other()),
                _ if last.eq_ignore_ascii_case("all") => practice.asks_all = true,
                _ => return practice,
            }
            practice.source = before.trim();
        }
    }
}

/// What is left for Outflank when the person asks for `seat`, if that is one.
fn seats(seat: &str) -> Option<Option<Color>> {
    match seat {
        "black" => Some(Some(Color::White)),
        "white" => Some(Some(Color::Black)),
        "two" => Some(None),
        _ => None,
    }
}

fn new_game(options: &str) -> Option<Command<'static>> {
    let (xot, rest): (Vec<_>, Vec<_>) = options.split_whitespace().partition(|&it| it == "xot");
    let seats = match rest[..] {
        [] => None,
        [seat] => Some(seats(seat)?),
        _ => return None,
    };
    Some(Command::New { seats, is_xot: !xot.is_empty() })
}

fn moves(line: &str) -> Result<Vec<Move>, String> {
    let moves = variant::parse_moves(line).ok().filter(|moves| !moves.is_empty());
    moves.ok_or_else(|| {
        let advice = match (Opening::named(line), help::nearest(first_word(line).0)) {
            (Ok(opening), _) => format!("To set up that opening: set {}", opening.name()),
            (_, Some(command)) => format!("Did you mean {command}? Type help for the list."),
            _ => "Type help for the list.".into(),
        };
        format!("{} is not a move or a command. {advice}", quoted(line))
    })
}

fn level(text: &str) -> Result<u32, String> {
    let (first, last) = Settings::LEVELS.into_inner();
    let level = text.parse().ok().filter(|level| Settings::LEVELS.contains(level));
    level.ok_or_else(|| format!("Give a number from {first} to {last}, as in: level 3"))
}

fn move_count(text: &str, command: &str) -> Result<usize, String> {
    if text == "all" { Ok(usize::MAX) } else { number(text, MAX_MOVES, command) }
}

fn number(text: &str, most: usize, command: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| format!("Give a number from 1 to {most}, as in: {command} 5"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_takes_its_options_in_any_order() {
        let (depth, time) = (Some(12), Some(Duration::from_secs(5)));
        for (options, expected) in [
            ("", Hint { moves: 3, ..Hint::default() }),
            ("5", Hint { moves: 5, ..Hint::default() }),
            ("5s", Hint { moves: 3, time, ..Hint::default() }),
            ("time 5 depth 12 all", Hint { moves: usize::MAX, depth, time, is_endless: false }),
            ("2 forever", Hint { moves: 2, is_endless: true, ..Hint::default() }),
        ] {
            assert_eq!(Hint::parse(options), Ok(expected), "{options}");
        }
        for options in ["0", "depth", "depth 0", "time soon", "0.5", "deep"] {
            assert!(Hint::parse(options).is_err(), "{options}");
        }
    }
}
