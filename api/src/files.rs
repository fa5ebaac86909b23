//! Reading and writing games. The front end does the opening and saving of files.

use std::io::Cursor;
use std::str::FromStr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use outflank_engine::TimeControl;
use outflank_player::{Scoresheet, read};
use outflank_records::{self as records, Item, ReadError, ReadOptions, Reader};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::game::Game;
use crate::values::{Side, Start, named, within};
use crate::{Call, Command, Error};

/// The most games in one reply. A base holds any number.
const MAX_GAMES: u32 = 1000;
/// The most notes and the most errors in one reply.
const MAX_MESSAGES: usize = 100;

/// Whatever a person has pasted or opened, and what it may leave unsaid. It has one of `text`,
/// `bytes` and `files`.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Source {
    /// Games or boards in any format, or the name of an opening.
    pub text: Option<String>,
    /// The contents of a file of any kind that is read, archives included.
    pub bytes: Option<Bytes>,
    /// Several files with their names, read as a folder is. WTHOR's games need that for their names.
    pub files: Option<Vec<(String, Bytes)>>,
    /// Where moves are played from if their record names no start. The default is `othello`.
    pub start: Option<Start>,
    /// The side to move on boards that state none.
    pub side: Option<Side>,
    /// What boards of numbers use for an empty square, Black and White, such as `0,1,-1`.
    pub symbols: Option<String>,
    /// The WHATWG label of the encoding of `bytes`, such as `shift_jis`.
    pub encoding: Option<String>,
}

/// Bytes, in Base64.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct Bytes(#[ts(type = "string")] pub Vec<u8>);

impl TryFrom<String> for Bytes {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        BASE64_STANDARD.decode(text).map(Self)
    }
}

impl Source {
    pub(crate) fn reader(self) -> Result<Reader, Error> {
        let options = ReadOptions {
            start: self.start.unwrap_or_default().0,
            side: self.side.map(Into::into),
            symbols: parsed("symbols", self.symbols)?,
            encoding: parsed("encoding", self.encoding)?,
        };
        match (self.text, self.bytes, self.files) {
            (Some(text), None, None) => read::text(&text, options).map_err(Error::new),
            (None, Some(Bytes(bytes)), None) => {
                Ok(Reader::new(Cursor::new(bytes)).map_err(Error::new)?.with(options))
            }
            (None, None, Some(files)) => {
                let files = files.into_iter().map(|(name, Bytes(bytes))| (name, bytes));
                Ok(Reader::from_files(files.collect()).with(options))
            }
            _ => Err(Error::new("a source has either text or bytes, or else files")),
        }
    }
}

fn parsed<T: FromStr<Err: std::fmt::Display>>(
    field: &str,
    text: Option<String>,
) -> Result<Option<T>, Error> {
    let value = text.map(|text| text.parse()).transpose();
    value.map_err(|why| Error::new(format_args!("{field}: {why}")))
}

/// What the reader has to say, which the person should be shown. Each list ends after 100.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Messages {
    /// What was skipped or assumed.
    pub notes: Vec<String>,
    /// The games and boards that could not be read, each with its place and the reason.
    pub errors: Vec<String>,
}

impl Messages {
    /// The item, if that is what a reader has given. Anything to be said about it is kept.
    pub(crate) fn sort_out(&mut self, item: Result<Item, ReadError>) -> Option<Item> {
        match &item {
            Ok(item) => item.content.note().into_iter().for_each(|note| add(&mut self.notes, note)),
            Err(note @ ReadError::Skipped(..)) => add(&mut self.notes, note),
            Err(error) => self.fail(error),
        }
        item.ok()
    }

    pub(crate) fn fail(&mut self, error: impl ToString) {
        add(&mut self.errors, error);
    }
}

fn add(list: &mut Vec<String>, message: impl ToString) {
    let message = message.to_string();
    if list.len() < MAX_MESSAGES && !list.contains(&message) {
        list.push(message);
    }
}

/// Reads the games and boards in a source. A board is a game with no moves.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReadGames {
    /// What to read.
    pub source: Source,
    /// How many games to pass over first.
    pub skip: Option<usize>,
    /// The most games to give. The default is also the limit: 1,000.
    pub count: Option<u32>,
}

/// The games that were read, each at the end of its main line.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Games {
    /// The games.
    pub games: Vec<Game>,
    /// Whether the source has more.
    pub has_more: bool,
    /// What the reader has to say.
    pub messages: Messages,
}

impl Command for ReadGames {
    type Reply = Games;

    fn run(self, call: Call) -> Result<Games, Error> {
        let count = within("count", self.count, 1..=MAX_GAMES)?.unwrap_or(MAX_GAMES) as usize;
        let mut messages = Messages::default();
        let items = self.source.reader()?.take_while(|_| !call.stop.is_raised());
        let mut items =
            items.filter_map(|item| messages.sort_out(item)).skip(self.skip.unwrap_or(0));
        let wanted: Vec<Item> = items.by_ref().take(count).collect();
        let has_more = items.next().is_some() || call.stop.is_raised();
        let mut games = Vec::new();
        for item in wanted {
            item.left_out().into_iter().for_each(|note| add(&mut messages.notes, note));
            games.push(
                (&Scoresheet::from_item(item, TimeControl::default()).map_err(Error::new)?).into(),
            );
        }
        Ok(Games { games, has_more, messages })
    }
}

named! {
    /// A format to write in. SGF and PGN keep variations and comments.
    Format = records::Format { Transcript, Ggf, Sgf, Pgn, Obf }
}

/// Writes games as the text of one file.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct WriteGames {
    /// The games.
    pub games: Vec<Game>,
    /// The format.
    pub format: Format,
}

/// The text of a file.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Written {
    /// The text.
    pub text: String,
    /// How some game was written if not as asked or not whole, in words that follow "saved".
    pub notes: Vec<String>,
}

impl Command for WriteGames {
    type Reply = Written;

    fn run(self, _: Call) -> Result<Written, Error> {
        let mut written = Written::default();
        for game in &self.games {
            let (text, shortfall) = game.sheet(TimeControl::default())?.write(self.format.into());
            // Without a blank line, a transcript may read as more moves of the one before.
            if !written.text.is_empty() && self.format == Format::Transcript {
                written.text.push('\n');
            }
            written.text += &text;
            shortfall.into_iter().for_each(|note| add(&mut written.notes, note));
        }
        Ok(written)
    }
}
