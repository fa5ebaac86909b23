//! A game as a value that a front end keeps, stores and sends along with its commands.

use outflank_engine::{TimeControl, variant};
use outflank_player::Scoresheet;
use outflank_records::{self as records, Note, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;
use crate::values::{Move, Seconds, Start, named, only_othello};

const VERSION: u32 = 1;

/// A game under any rules, with its players, variations and comments, and a place in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// That of this form, which is 1. Later releases will read it.
    pub version: u32,
    /// The position before the first move.
    pub start: Start,
    /// Who plays Black.
    pub black: Participant,
    /// Who plays White.
    pub white: Participant,
    /// The stated result of the main line.
    pub result: Option<Outcome>,
    /// The event, the date and the like, each as a name and a value.
    pub tags: Vec<(String, String)>,
    /// The start, and then every move. Each comes after its parent, and a parent's first child
    /// is its main line.
    pub nodes: Vec<Node>,
    /// The index of the node that is on the board.
    pub current: usize,
    /// The index of the last node of the line that is being followed, at or after `current`.
    pub end: usize,
}

/// One of the two players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Participant {
    /// Empty if unknown.
    pub name: String,
    /// The time for the whole game.
    pub clock: Option<Clock>,
    /// GGF's extension, which limits the margin of a loss on time.
    pub extension: Option<Seconds>,
}

/// The time that a side starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct Clock {
    /// The main time.
    pub seconds: Seconds,
    /// What is added after each move.
    pub increment: Option<Seconds>,
    /// After the main time, so much for every so many moves.
    pub period: Option<(Seconds, u32)>,
}

/// A stated result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Black's discs minus White's.
    pub margin: f64,
    /// How it came about.
    pub ending: Ending,
}

named! {
    /// How a game ended.
    Ending = records::Ending { Played, Resigned, Timeout, Agreed }
}

named! {
    /// A verdict on a move: `!`, `?`, `!!`, `??`, `!?` or `?!`.
    Mark = records::Mark { Good, Mistake, Brilliant, Blunder, Interesting, Dubious }
}

/// A move with its notes. The first node of a game is its start, and has no parent or move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Node {
    /// The index of the node before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
    /// The move. A pass has a node too.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub turn: Option<Move>,
    /// Its comment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// The verdict on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// Its score in discs, for the side that made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The time that it took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Seconds>,
}

type Sheet = Scoresheet<variant::Position>;

impl Game {
    /// The same game as a scoresheet, unless it is damaged. A side that has no clock gets `control`.
    pub fn sheet(&self, control: TimeControl) -> Result<Sheet, Error> {
        if self.version != VERSION {
            let version = self.version;
            return Err(Error::new(format_args!(
                "a game of version {version} needs a later Outflank"
            )));
        }
        let mut sheet = Sheet::from_root(self.header(), self.start.0, self.root()?, control)
            .map_err(Error::new)?;
        let (played, line) = (self.moves_to(self.current)?, self.moves_to(self.end)?);
        sheet.enter(if line.starts_with(&played) { &line } else { &played });
        sheet.seek(played.len());
        Ok(sheet)
    }

    /// The same game as a tree, unless it is damaged or its rules are not Othello's.
    pub(crate) fn tree(&self) -> Result<records::GameTree, Error> {
        Ok(self.sheet(TimeControl::default())?.othello().ok_or_else(only_othello)?.tree())
    }

    /// The moves that lead to the node with this index.
    pub(crate) fn moves_to(&self, mut index: usize) -> Result<Vec<variant::Move>, Error> {
        let mut moves = Vec::new();
        while index > 0 {
            let (parent, turn) = self.link(index)?;
            moves.push(turn);
            index = parent;
        }
        moves.reverse();
        Ok(moves)
    }

    /// The parent and the move of any node but the first.
    fn link(&self, index: usize) -> Result<(usize, variant::Move), Error> {
        match self.nodes.get(index) {
            Some(&Node { parent: Some(parent), turn: Some(turn), .. }) if parent < index => {
                Ok((parent, turn.0))
            }
            Some(_) => Err(node_error(index, "it needs a move, and an earlier node as its parent")),
            None => Err(node_error(index, "the game has no such node")),
        }
    }

    /// The nodes as a tree. Each move is checked as it is added, which bounds the tree's depth.
    fn root(&self) -> Result<records::Node<variant::Move>, Error> {
        let (mut root, mut positions) = (records::Node::default(), vec![self.start.0]);
        for (index, node) in self.nodes.iter().enumerate() {
            if index > 0 {
                let (parent, turn) = self.link(index)?;
                positions.push(positions[parent].play(turn).map_err(|why| node_error(index, why))?);
            } else if node.parent.is_some() || node.turn.is_some() {
                return Err(node_error(index, "the start has no parent or move"));
            }
            let moves = self.moves_to(index)?;
            if index > 0 && root.at(&moves).is_some() {
                return Err(node_error(index, "its parent has that move already"));
            }
            let added = root.add(&moves);
            added.comment = node.comment.clone().unwrap_or_default();
            added.mark = node.mark.map(Into::into);
            added.note = Note::new(node.score, node.seconds.map(|time| time.0));
        }
        Ok(root)
    }

    fn header(&self) -> Record {
        let mut header = Record::default();
        for (side, given) in [(&mut header.black, &self.black), (&mut header.white, &self.white)] {
            side.name = given.name.clone();
            side.time_control = given.clock.map(Into::into);
            side.extension = given.extension.map(|time| time.0);
        }
        header.result = self.result.map(|it| records::Outcome::new(it.margin, it.ending.into()));
        header.tags = self.tags.clone();
        header
    }

    /// Adds `node` and all that follows it. If it is on the current line, `ply` is its place there.
    fn add(
        &mut self,
        sheet: &Sheet,
        node: &records::Node<variant::Move>,
        link: Option<(usize, Move)>,
        ply: Option<usize>,
    ) {
        let index = self.nodes.len();
        self.nodes.push(Node {
            parent: link.map(|(parent, _)| parent),
            turn: link.map(|(_, turn)| turn),
            comment: Some(node.comment.clone()).filter(|text| !text.is_empty()),
            mark: node.mark.map(Into::into),
            score: node.note.eval,
            seconds: node.note.time.map(Seconds),
        });
        if ply == Some(sheet.plies()) {
            self.current = index;
        }
        if ply == Some(sheet.line().len()) {
            self.end = index;
        }
        for (turn, next) in node.replies() {
            let ply = ply.filter(|&ply| sheet.line().get(ply) == Some(&turn)).map(|ply| ply + 1);
            self.add(sheet, next, Some((index, Move(turn))), ply);
        }
    }
}

impl From<&Sheet> for Game {
    fn from(sheet: &Sheet) -> Self {
        let participant = |side: &records::Side| Participant {
            name: side.name.clone(),
            clock: side.time_control.map(Into::into),
            extension: side.extension.map(Seconds),
        };
        let header = &sheet.header;
        let mut game = Self {
            version: VERSION,
            start: Start(sheet.start()),
            black: participant(&header.black),
            white: participant(&header.white),
            result: header.result.map(|it| Outcome { margin: it.margin, ending: it.ending.into() }),
            tags: header.tags.clone(),
            nodes: Vec::new(),
            current: 0,
            end: 0,
        };
        game.add(sheet, sheet.root(), None, Some(0));
        game
    }
}

impl From<TimeControl> for Clock {
    fn from(control: TimeControl) -> Self {
        Self {
            seconds: Seconds(control.main()),
            increment: Some(control.increment()).filter(|time| !time.is_zero()).map(Seconds),
            period: control.period().map(|(time, moves)| (Seconds(time), moves)),
        }
    }
}

impl From<Clock> for TimeControl {
    fn from(Clock { seconds, increment, period }: Clock) -> Self {
        let (time, moves) = period.unwrap_or_default();
        let control = Self::sudden_death(seconds.0).with_increment(increment.unwrap_or_default().0);
        control.with_period(time.0, moves)
    }
}

fn node_error(index: usize, why: impl std::fmt::Display) -> Error {
    Error::new(format_args!("nodes[{index}]: {why}"))
}
