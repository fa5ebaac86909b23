//! What a person can type.

use std::time::Duration;

use outflank_engine::variant::Move;
use outflank_engine::{Color, TimeControl};
use outflank_records::{time, transcript, variant};

use crate::session::{first_word, quoted};

pub(super) const HELP: &str = "\
Playing
  f5            play a move, and Outflank answers
  black, white  play that colour from here on
  two           let two people play, or move for both sides
  go            let Outflank make this move
  new           start a new game; or new black, new white, new two
  level N       Outflank's strength, from 1 (a beginner) to 60
  time T        the most that Outflank takes for a move, such as 5s
  clock TIME    time for each side instead, such as 5:00 or 1:00+2
Learning
  hint [N]      score the best N moves (3), or every move with hint all
  explain [f5]  say what a move does, or what the best one does
  review        find the mistakes in the game
  undo, redo    take back your last move, or bring it back
  goto N        go to the position before move N
Games
  save FILE     write the game as .ggf, .sgf, .pgn or .txt
  load FILE [N] read a game or position, or the Nth in the file
  set TEXT      set up moves such as f5d6c3, a board string, or a pasted game
  board, moves, help, quit
Ctrl-C ends a search, and Outflank uses the best that it has found.";

const DEFAULT_HINTS: usize = 3;
const MAX_LEVEL: usize = 60;

pub(super) enum Command<'a> {
    Play(Move),
    Go,
    /// The colour for Outflank, or none for two people.
    Seat(Option<Color>),
    /// A new game, with a change of seats or without.
    New(Option<Option<Color>>),
    Hint(usize),
    Explain(Option<Move>),
    Review,
    Undo,
    Redo,
    Goto(usize),
    Set(&'a str),
    Load(&'a str),
    Save {
        name: &'a str,
        overwrites: bool,
    },
    Level(u32),
    MoveTime(Duration),
    Clock(TimeControl),
    Board,
    Moves,
    Help,
    Quit,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let (word, rest) = first_word(line);
        let word = word.to_ascii_lowercase();
        Ok(match (word.as_str(), rest.to_ascii_lowercase().as_str()) {
            ("go", "") => Self::Go,
            (seat @ ("black" | "white" | "two"), "")
            | ("play", seat @ ("black" | "white" | "two")) => Self::Seat(engine_color(seat)),
            ("new", "") => Self::New(None),
            ("new", seat @ ("black" | "white" | "two")) => Self::New(Some(engine_color(seat))),
            ("new", _) => return Err("Type new, new black, new white or new two.".into()),
            ("hint", "") => Self::Hint(DEFAULT_HINTS),
            ("hint", "all") => Self::Hint(usize::MAX),
            ("hint", count) => Self::Hint(number(count, 64, "hint")?),
            ("explain", "") => Self::Explain(None),
            ("explain", turn) => Self::Explain(Some(
                variant::parse_move(turn).map_err(|_| "Give a move, as in: explain f5")?,
            )),
            ("review", "") => Self::Review,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("goto", move_number) => Self::Goto(number(move_number, 65, "goto")?),
            ("set", "") => return Err("Give the moves or the board too: set f5d6c3".into()),
            ("set", _) => Self::Set(rest),
            ("load" | "save" | "save!", "") => {
                return Err(format!("Give a file's name too: {word} game.ggf"));
            }
            ("load", _) => Self::Load(rest),
            ("save" | "save!", _) => Self::Save { name: rest, overwrites: word == "save!" },
            ("level", level) => Self::Level(number(level, MAX_LEVEL, "level")? as u32),
            ("time", _) => Self::MoveTime(
                time::parse(rest).map_err(|error| format!("Cannot set the time: {error}."))?,
            ),
            ("clock", _) => Self::Clock(
                time::parse_clock(rest)
                    .map_err(|error| format!("Cannot set the clock: {error}."))?,
            ),
            ("board" | "", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Play(variant::parse_move(line).map_err(|_| not_understood(line))?),
        })
    }
}

/// What is left for Outflank when the person asks for `seat`.
fn engine_color(seat: &str) -> Option<Color> {
    match seat {
        "black" => Some(Color::White),
        "white" => Some(Color::Black),
        _ => None,
    }
}

fn number(text: &str, most: usize, command: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| format!("Give a number from 1 to {most}, as in: {command} 5"))
}

fn not_understood(line: &str) -> String {
    match transcript::parse(line) {
        Ok(game) if !game.moves().is_empty() => {
            "Play one move at a time, or put set in front to set up that game.".into()
        }
        _ => format!("{} is not a move or a command. Type help for the list.", quoted(line)),
    }
}
