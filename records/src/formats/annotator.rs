//! Adds the variations, comments and marks of an SGF or PGN game to its main line.

use outflank_engine::{Color, Game, Move};

use crate::tree::for_black;
use crate::{GameTree, Node, ParseError, Record, escape};

const MAX_NESTING: usize = 1000;

/// A record has few kinds of markup. This keeps the note on a damaged one short.
const MAX_LEFT_OUT: usize = 12;

/// What a game has besides its main line.
pub(crate) struct Annotations {
    pub(crate) tree: GameTree,
    /// The names of the markup that the tree cannot hold.
    pub(crate) left_out: Vec<String>,
    /// Why the first bad variation was cut short. The game itself is sound.
    pub(crate) fault: Option<ParseError>,
}

/// Follows a text through its variations.
pub(crate) struct Annotator {
    annotations: Annotations,
    /// The line being read, unless it has gone wrong.
    line: Option<Game>,
    /// The moves of each line that an open variation has interrupted.
    outer: Vec<Option<Vec<Move>>>,
    /// The variations that are open beyond [`MAX_NESTING`].
    too_deep: usize,
    /// Comments that stand before a variation's first move, and wait for it.
    leading: Option<Vec<String>>,
}

impl Annotator {
    pub(crate) fn new(main_line: &Record) -> Self {
        Self {
            annotations: Annotations {
                tree: main_line.clone().into(),
                left_out: Vec::new(),
                fault: None,
            },
            line: Some(Game::from_position(main_line.game.start())),
            outer: Vec::new(),
            too_deep: 0,
            leading: None,
        }
    }

    /// Starts a variation from here.
    pub(crate) fn open(&mut self, offset: usize) {
        if self.outer.len() == MAX_NESTING {
            self.too_deep += 1;
            self.fail(ParseError::new(nesting_limit()).at(offset));
        } else {
            self.outer.push(self.line.as_ref().map(|line| line.moves().to_vec()));
        }
    }

    /// Starts a variation in place of the last move, as PGN does.
    pub(crate) fn open_instead(&mut self, offset: usize) {
        self.release_comments();
        self.open(offset);
        self.line.iter_mut().for_each(|line| _ = line.undo());
        self.leading = Some(Vec::new());
    }

    /// Goes back to where the last variation was opened.
    pub(crate) fn close(&mut self) {
        self.release_comments();
        if self.too_deep > 0 {
            self.too_deep -= 1;
        } else if let Some(moves) = self.outer.pop() {
            self.line = moves.and_then(|moves| {
                let mut line = Game::from_position(self.annotations.tree.start());
                moves.into_iter().try_for_each(|turn| line.play(turn)).ok().map(|()| line)
            });
        }
    }

    /// Makes a change to the line, which the tree then holds too. A fault ends the line.
    pub(crate) fn play(&mut self, moves: impl FnOnce(&mut Game) -> Result<(), ParseError>) {
        let Some(line) = &mut self.line else { return };
        let before = line.moves().len();
        let result = moves(line);
        self.annotations.tree.add_legal(line.moves());
        if let Some(first) = line.moves().get(..=before) {
            let node = self.annotations.tree.add_legal(first);
            self.leading.take().iter().flatten().for_each(|text| node.add_comment(text));
        }
        if let Err(why) = result {
            self.fail(why);
        }
    }

    /// Changes the node of the last move.
    pub(crate) fn annotate(&mut self, change: impl FnOnce(&mut Node)) {
        if let Some(line) = &self.line {
            change(self.annotations.tree.add_legal(line.moves()));
        }
    }

    pub(crate) fn comment(&mut self, mut text: String) {
        escape::defuse(&mut text);
        match &mut self.leading {
            Some(comments) => comments.push(text),
            None => self.annotate(|node| node.add_comment(&text)),
        }
    }

    /// Notes that the record has markup of this name, which the tree cannot hold.
    pub(crate) fn leave_out(&mut self, name: &str) {
        let names = &mut self.annotations.left_out;
        let name: String = name.chars().take(8).collect();
        if names.len() < MAX_LEFT_OUT && !names.contains(&name) {
            names.push(name);
        }
    }

    /// Gives the comments of a variation with no move to the position that it starts from.
    fn release_comments(&mut self) {
        self.leading.take().into_iter().flatten().for_each(|text| self.comment(text));
    }

    /// Gives the last move a score, which is for Black.
    pub(crate) fn score(&mut self, score: f64) {
        let mover: Option<Color> =
            self.line.as_ref().map(|line| line.position().side_to_move().other());
        self.annotate(|node| node.note.eval = mover.map(|mover| for_black(score, mover)));
    }

    pub(crate) fn finish(self) -> Annotations {
        self.annotations
    }

    fn fail(&mut self, why: ParseError) {
        self.line = None;
        self.annotations.fault.get_or_insert_with(|| {
            ParseError::unsupported(format!("the rest of a variation: {why}")).at(why.offset())
        });
    }
}

/// Refuses a depth of variations that is past the limit.
pub(crate) fn check_nesting(depth: usize) -> Result<(), ParseError> {
    if depth > MAX_NESTING { Err(ParseError::new(nesting_limit())) } else { Ok(()) }
}

fn nesting_limit() -> String {
    format!("variations nest deeper than the limit of {MAX_NESTING}")
}
