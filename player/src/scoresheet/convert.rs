//! A scoresheet from and to what `outflank_records` reads and writes.

use std::str::FromStr;

use outflank_book::Opening;
use outflank_engine::{Game, TimeControl, variant};
use outflank_records::{
    Content, Format, GameTree, Item, Node, ParseError, ReadError, Reader, Record, Turning,
};

use super::{Scoresheet, Snapshot};
use crate::Rules;

impl<P: Rules> Scoresheet<P> {
    /// The game at the end of its main line, with the clocks as its moves leave them. A side that
    /// has no clock there gets `control`.
    pub fn from_tree(tree: GameTree, control: TimeControl) -> Self {
        let root = tree.root().map(&|turn| Some(turn.into())).expect("every move converts");
        let start = tree.start().into();
        Self::from_parts(tree.header, start, root, control)
    }

    /// Like [`from_tree`](Self::from_tree), for a game without variations.
    pub fn from_record(record: &Record, control: TimeControl) -> Self {
        Self::from_tree(record.clone().into(), control)
    }
}

impl Scoresheet {
    /// The first game or board that `reader` finds. A side that has no clock there gets `control`.
    pub fn read(mut reader: Reader, control: TimeControl) -> Result<Self, ReadError> {
        let item = reader.find(|item| !matches!(item, Err(ReadError::Skipped(..))));
        let item = item.ok_or(ReadError::Empty)??;
        let place = item.place;
        Ok(Self::from_tree(item.into_tree().map_err(|why| ReadError::Bad(place, why))?, control))
    }

    /// The moves on the board.
    pub fn game(&self) -> Game {
        let mut game = Game::from_position(self.start());
        let played = self.played().iter().try_for_each(|&turn| game.play(turn));
        played.expect("every move in the tree is legal");
        game
    }

    /// The whole game with its variations and comments.
    pub fn tree(&self) -> GameTree {
        let tree = GameTree::from_root(self.start(), self.root.clone());
        let mut tree = tree.expect("every move in the tree is legal");
        tree.header = self.header.clone();
        tree
    }

    /// The header with the whole of the current line, and no result if that is a variation.
    pub fn record(&self) -> Record {
        let mut sheet = self.clone();
        sheet.promote();
        sheet.tree().main_line()
    }
}

impl FromStr for Scoresheet {
    type Err = ReadError;

    /// Reads a game or board in any format, or the name of an opening. If a game ends where a
    /// pass is forced, that is made.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        // What is not a name may still be a game.
        let text = Opening::spell_out(text).unwrap_or(text.into());
        let mut sheet = Self::read(Reader::from_text(text), TimeControl::default())?;
        if sheet.plies > 0 {
            sheet.pass_if_forced();
        }
        Ok(sheet)
    }
}

impl Scoresheet<variant::Position> {
    /// Like [`from_tree`](Self::from_tree), for whatever a [`Reader`] has found, under any rules.
    pub fn from_item(item: Item, control: TimeControl) -> Result<Self, ParseError> {
        let Content::Variant(game) = &item.content else {
            return Ok(Self::from_tree(item.into_tree()?, control));
        };
        let mut root = Node::default();
        root.add(&game.moves().collect::<Vec<_>>());
        Ok(Self::from_parts(Record::default(), game.start(), root, control))
    }

    /// The moves on the board.
    pub fn variant_game(&self) -> variant::Game {
        let mut game = variant::Game::new(self.start());
        let played = self.played().iter().try_for_each(|&turn| game.follow(turn));
        played.expect("every move in the tree is legal");
        game
    }

    /// As much of the game as `format` holds. Unless that is all of it, and in that format, it also
    /// says how it was written, in words that can follow "saved".
    pub fn write(&self, format: Format) -> (String, Option<&'static str>) {
        let Some(sheet) = self.othello() else {
            let mut whole = self.clone();
            whole.seek(usize::MAX);
            let how = match (self.is_annotated(), format) {
                (false, Format::Transcript) => None,
                (false, _) => Some("as a transcript, the one format that holds this variant"),
                (true, _) => {
                    Some("as a transcript of this line alone: no format holds more of this variant")
                }
            };
            return (outflank_records::variant::write(&whole.variant_game()) + "\n", how);
        };
        if format.holds_variations() {
            let mut tree = sheet.tree();
            tree.header.result = tree.main_line().outcome();
            return (format.write_tree(&tree), None);
        }
        let mut record = sheet.record();
        record.result = record.outcome();
        let how = match format {
            _ if sheet.is_annotated() => {
                Some("with this line alone. To keep variations and comments, save as .sgf or .pgn")
            }
            Format::Obf if !sheet.line().is_empty() => Some("with the last position alone"),
            _ => None,
        };
        (format.write(&record), how)
    }

    /// Turns or reflects the game with its variations, or says why it cannot. The place in it and
    /// the clocks stay.
    pub fn turn(&mut self, turning: Turning) -> Result<(), String> {
        let sheet = self.othello().ok_or("only a game of Othello can be turned")?;
        let symmetry = turning.symmetry(&sheet.record().game).map_err(|why| why.to_string())?;
        for (snapshot, position) in self.snapshots.iter_mut().zip(sheet.positions()) {
            snapshot.position = position.transformed(symmetry).into();
        }
        self.line = sheet.line.iter().map(|&turn| symmetry.turn(turn).into()).collect();
        let root = sheet.root.map(&|turn| Some(symmetry.turn(turn).into()));
        self.root = root.expect("every move turns");
        Ok(())
    }

    /// The same game in the standard types, if its rules are Othello's.
    pub fn othello(&self) -> Option<Scoresheet> {
        let snapshot = |&Snapshot { position, clocks }: &Snapshot<variant::Position>| {
            Some(Snapshot { position: position.othello()?, clocks })
        };
        Some(Scoresheet {
            snapshots: self.snapshots.iter().map(snapshot).collect::<Option<_>>()?,
            line: self.line.iter().map(|turn| turn.othello()).collect::<Option<_>>()?,
            root: self.root.map(&variant::Move::othello)?,
            header: self.header.clone(),
            plies: self.plies,
        })
    }
}
