//! The games to review, and what is known about each before any search.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::str::FromStr;

use outflank_engine::{Color, Position, Review};
use outflank_records::{Content, Ending, Record};

use crate::batch::queue::{self, Entry, Numbered};
use crate::shard::Shard;

pub const SIDES: [Color; 2] = [Color::Black, Color::White];

/// How many of the players are listed when the one asked for is not among them.
const LISTED_PLAYERS: usize = 10;

pub struct Game {
    /// Its place in the input, from 1.
    pub index: u64,
    pub record: Record,
    /// The moves at the start that nobody is to be blamed for.
    pub skipped: usize,
}

impl Game {
    /// The player's name, made safe for a terminal, or else the colour.
    pub fn player(&self, side: Color) -> String {
        match self.record.side(side).name.replace(char::is_control, " ").trim() {
            "" => side.to_string(),
            name => name.to_string(),
        }
    }

    /// The player's name with the colour.
    pub fn label(&self, side: Color) -> String {
        match self.player(side) {
            name if name == side.to_string() => name,
            name => format!("{name} ({side})"),
        }
    }

    pub fn opening(&self) -> Option<&'static str> {
        if self.record.is_xot() {
            Some("XOT")
        } else {
            outflank_book::opening_name(&self.record.game)
        }
    }

    pub fn moves_to_review(&self) -> usize {
        placed(&self.record).saturating_sub(self.skipped)
    }

    /// The disc count and how the game ended.
    pub fn result(&self) -> String {
        let position = self.record.game.position();
        let [black, white] = SIDES.map(|side| position.discs(side).len());
        let winner = |margin: f64| if margin > 0.0 { Color::Black } else { Color::White };
        let ending = match (self.record.result, position.final_score(Color::Black)) {
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Timeout => {
                format!("{} wins on time", winner(result.margin))
            }
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Resigned => {
                format!("{} resigns", winner(-result.margin))
            }
            _ if !position.board().is_over() => "not played out".to_string(),
            (_, 0) => "a draw".to_string(),
            (_, margin) => format!("{} wins by {}", winner(margin.into()), margin.abs()),
        };
        format!("{black}-{white}, {ending}")
    }

    /// Which moves are missing from `review`, and why.
    pub fn omissions(&self, review: &Review) -> Option<String> {
        let missing = placed(&self.record) - review.moves().len();
        let moves = match missing {
            0 => return None,
            1 => "Move 1 is".to_string(),
            _ => format!("Moves 1 to {missing} are"),
        };
        Some(match review.next_search() {
            Some(_) => format!("{moves} not reviewed: the review was stopped."),
            None => format!("{moves} left out."),
        })
    }
}

/// `--player`: words that must all be in a name, in any order and letter case.
#[derive(Clone)]
pub struct Name(String);

impl Name {
    pub fn matches(&self, name: &str) -> bool {
        words(&self.0).is_subset(&words(name))
    }
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if words(text).is_empty() { Err("expected a name") } else { Ok(Self(text.to_string())) }
    }
}

fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|c: char| c.is_whitespace() || c == ',');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Which games and moves are wanted.
#[derive(Clone)]
pub struct Choice {
    pub player: Option<Name>,
    pub start: Position,
    pub shard: Shard,
    pub skip: Option<usize>,
}

/// The chosen games, and at the end a fault if the player was in none of any shard's.
pub fn read(arguments: &[PathBuf], choice: Choice) -> impl Iterator<Item = Entry<Game>> + use<> {
    let start = choice.start.into();
    let mut picker = Picker { choice, has_matched: false, others: BTreeSet::new() };
    let entries = queue::read(arguments, start, "game").map(Some).chain([None]);
    entries.filter_map(move |entry| match entry {
        Some(entry) => entry.and_then(|read| picker.pick(read)),
        None => picker.complaint().map(Entry::Fault),
    })
}

struct Picker {
    choice: Choice,
    has_matched: bool,
    /// The first few players who were passed over.
    others: BTreeSet<String>,
}

impl Picker {
    fn pick(&mut self, Numbered { index, origin, item }: Numbered) -> Option<Entry<Game>> {
        let record = match item.content {
            Content::Game(record) if placed(&record) > 0 => *record,
            Content::Game(_) => return Some(Entry::Remark(format!("{origin}: skipped: no moves"))),
            Content::Variant(_) => {
                return Some(Entry::Fault(format!("{origin}: only games of Othello are reviewed")));
            }
            _ => {
                let advice = "a board has no moves to review; use outflank analyze";
                return Some(Entry::Fault(format!("{origin}: {advice}")));
            }
        };
        let skipped = self.choice.skip.unwrap_or(record.imposed_moves());
        let game = Game { index, record, skipped };
        if let Some(wanted) = &self.choice.player {
            let players = SIDES.map(|side| game.player(side));
            if !players.iter().any(|player| wanted.matches(player)) {
                let room = LISTED_PLAYERS - self.others.len();
                self.others.extend(players.into_iter().take(room));
                return None;
            }
            self.has_matched = true;
        }
        self.choice.shard.contains(index).then_some(Entry::Task(game))
    }

    fn complaint(&self) -> Option<String> {
        let Name(wanted) = self.choice.player.as_ref()?;
        let others = self.others.iter().map(String::as_str).collect::<Vec<_>>().join("; ");
        (!self.has_matched && !others.is_empty())
            .then(|| format!("no game has a player named {wanted:?}; the players include {others}"))
    }
}

fn placed(record: &Record) -> usize {
    record.game.moves().iter().filter_map(|turn| turn.square()).count()
}
