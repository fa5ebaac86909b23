//! What a person can type.

use outflank_engine::{Game, Move, TimeControl};
use outflank_records::{ggf, time, transcript};

use crate::session::{first_word, quoted};

pub(super) const HELP: &str = "\
f5          play a move, and Outflank answers
go          let Outflank make this move, and so swap sides
hint [N]    score the best N moves (3), or every move with hint all
undo        take back your last move
new         start a new game
set TEXT    set up moves such as f5d6c3, a board string, or a GGF game
level N     strength, from 1 (a beginner) to 60 (the best it can in its time)
clock TIME  time for each side, such as 5:00, or 1:00+2 with an increment
board       show the board
moves       show the game's moves
help        show this list
quit        leave
Ctrl-C ends a search, and Outflank uses the best that it has found.";

const DEFAULT_HINTS: usize = 3;
const MAX_LEVEL: usize = 60;

pub(super) enum Command {
    Play(Move),
    Go,
    Hint(usize),
    Undo,
    Set(Game),
    Level(u32),
    Clock(TimeControl),
    Board,
    Moves,
    Help,
    Quit,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, String> {
        let (word, rest) = first_word(line);
        Ok(match (word.to_ascii_lowercase().as_str(), rest) {
            ("go", "") => Self::Go,
            ("hint", "") => Self::Hint(DEFAULT_HINTS),
            ("hint", "all") => Self::Hint(usize::MAX),
            ("hint", count) => Self::Hint(number(count, 64, "hint")?),
            ("undo", "") => Self::Undo,
            ("new", "") => Self::Set(Game::new()),
            ("set", "") => return Err("Give the moves or the board too: set f5d6c3".into()),
            ("set", text) => Self::Set(game(text)?),
            ("level", level) => Self::Level(number(level, MAX_LEVEL, "level")? as u32),
            ("clock", text) => Self::Clock(
                time::parse_clock(text)
                    .map_err(|error| format!("Cannot set the clock: {error}."))?,
            ),
            ("board" | "", "") => Self::Board,
            ("moves", "") => Self::Moves,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Play(transcript::parse_move(line).map_err(|_| not_understood(line))?),
        })
    }
}

fn number(text: &str, most: usize, command: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| format!("Give a number from 1 to {most}, as in: {command} 5"))
}

fn game(text: &str) -> Result<Game, String> {
    let game = match text.starts_with("(;") {
        true => ggf::parse(text).map(|record| record.game),
        false => transcript::parse(text),
    };
    game.map_err(|error| format!("Cannot set that up: {error}."))
}

fn not_understood(line: &str) -> String {
    match game(line) {
        Ok(game) if game != Game::new() => {
            "Play one move at a time, or put set in front to set up that game.".into()
        }
        _ => format!("{} is not a move or a command. Type help for the list.", quoted(line)),
    }
}
