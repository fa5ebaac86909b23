//! Finds the game or board among named values: the cells of a row, or the fields of JSON.

use crate::error::quoted;
use crate::extract::label::{Key, Label, Promise};
use crate::extract::scan::{self, BoardLine, Lead, Moves};
use crate::formats::replay::{Replay, Start};
use crate::formats::variant;
use crate::item::Found;
use crate::{Content, ParseError, typing};

pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    pub(super) key: Key,
    pub(super) value: &'a str,
}

/// What a set of fields holds.
pub(super) struct Fields<'a> {
    pub(super) label: Label,
    games: Vec<Candidate<'a>>,
    boards: Vec<(&'a str, Promise, Result<BoardLine, ParseError>)>,
    start: Start,
}

/// A value that is meant as moves.
struct Candidate<'a> {
    name: &'a str,
    promise: Promise,
    moves: Moves,
    game: Result<Replay, ParseError>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(fields: &[Field<'a>], start: Start) -> Self {
        let promise =
            |field: &Field| if let Key::Content(it) = field.key { Some(it) } else { None };
        let strongest = fields.iter().filter_map(promise).max();
        let mut this = Self { label: Label::default(), games: vec![], boards: vec![], start };
        for field in fields {
            match promise(field) {
                Some(promise) if this.add(field, promise, Some(promise) == strongest) => {}
                _ => this.label.add_field(field.key, field.value),
            }
        }
        this
    }

    pub(super) fn has_content(&self) -> bool {
        !self.games.is_empty() || !self.boards.is_empty()
    }

    /// The one game or board, if there is any.
    pub(super) fn content(mut self) -> Option<Result<Found, ParseError>> {
        // Where one key promises the board or the game, a lesser one has only something like it.
        let promises = self.boards.iter().map(|&(_, promise, _)| promise);
        let best = promises.max().unwrap_or(Promise::Aside);
        let has_game = self.games.iter().any(|it| it.promise > best && it.game.is_ok());
        self.boards.retain(|(_, promise, board)| *promise == best && (board.is_ok() || !has_game));
        let has_board = !self.boards.is_empty();
        if has_board || self.games.iter().any(|game| game.promise > Promise::Aside) {
            // Beside a board, only what is called its moves can be a game.
            let least = if has_board { Promise::Likely } else { Promise::Opening };
            self.games.retain(|game| game.promise >= least);
        }
        let content = match has_board {
            true => self.board(),
            false if self.games.is_empty() => return None,
            false => self.game().and_then(|game| self.label.describe(game.into())),
        };
        Some(content.map(|it| Found::from(it).with_comments(self.label.has_comments)))
    }

    /// Takes the value if it is a board or moves. One square is a game only under the best key.
    fn add(&mut self, field: &Field<'a>, promise: Promise, is_strongest: bool) -> bool {
        let text = typing::ascii(field.value);
        if scan::bare_moves(&text).is_none()
            && let Some(board) = scan::find_board(&text)
        {
            self.boards.push((
                field.name,
                promise,
                board.map(|(board, span)| {
                    self.label.merge(Label::read(&text[span.end..]));
                    board
                }),
            ));
            return true;
        }
        let is_promised = promise >= Promise::Likely && is_strongest;
        let moves = match variant::split_name(&text) {
            Some(_) => Some(Moves { text: text.clone(), squares: text.len(), ..Moves::default() }),
            None => scan::find_moves(&text, self.start, self.start.othello().is_none())
                .filter(|moves| !moves.is_doubtful)
                .or_else(|| scan::find_numbers(&text, self.start)),
        };
        let is_game = |moves: &Moves| is_promised || (moves.squares > 1 && !moves.is_doubtful);
        let Some(moves) = moves.filter(is_game) else { return false };
        self.label.has_comments |= moves.has_comments;
        let promise = if moves.lead == Lead::Prose { Promise::Aside } else { promise };
        self.games.push(Candidate {
            name: field.name,
            promise,
            game: moves.play(self.start),
            moves,
        });
        true
    }

    /// The fullest of the games, if the others are its openings or have weaker keys.
    fn game(&self) -> Result<Replay, ParseError> {
        let best = self.games.iter().max_by_key(|it| (it.promise, it.moves.squares));
        let mut best = best.expect("there is content, and no board");
        for other in &self.games {
            let is_longer = other.moves.squares > best.moves.squares;
            match (&best.game, &other.game) {
                (Ok(game), Ok(longer)) if is_longer && longer.extends(game) => best = other,
                (Ok(game), Ok(opening)) if game.extends(opening) => {}
                (Ok(_), Ok(_)) if other.promise >= best.promise => {
                    return Err(two("games", best.name, other.name));
                }
                // A slip in the whole game must not leave its opening to stand for it.
                (Ok(_), Err(error)) if is_longer && self.is_damaged_game(other) => {
                    return Err(error.clone());
                }
                _ => {}
            }
        }
        best.game.clone()
    }

    /// Whether moves that are not legal are more than an id that looks like them.
    fn is_damaged_game(&self, candidate: &Candidate) -> bool {
        candidate.promise == Promise::Sure
            || candidate.moves.squares > scan::LONGEST_ID
            || scan::reach(&candidate.moves.text, self.start).0 >= 2
    }

    /// The board; or the game that leads to it, through it or on from it.
    fn board(&self) -> Result<Content, ParseError> {
        let (name, _, board) = self.boards[0].clone();
        if self.games.is_empty() {
            let content = board?.content(&self.label)?;
            let differs = |(_, _, other): &&(_, _, Result<BoardLine, _>)| {
                !other.as_ref().is_ok_and(|it| it.content(&self.label).as_ref() == Ok(&content))
            };
            return match self.boards[1..].iter().find(differs) {
                Some((other, ..)) => Err(two("boards", name, other)),
                None => Ok(content),
            };
        }
        let board = board?;
        let position = board.layout.position(self.label.side())?;
        let game = match self.game() {
            Ok(game) if game.passes_through(position) => game,
            _ => {
                let longest = self.games.iter().max_by_key(|game| game.moves.squares);
                let mut game = Replay::new(self.label.position(&board.layout)?.into());
                game.extend(longest.map_or("", |it| &it.moves.text))?;
                game
            }
        };
        self.label.describe(game.into())
    }
}

fn two(kind: &str, one: &str, other: &str) -> ParseError {
    let (one, other) = (quoted(one), quoted(other));
    ParseError::new(format!("{one} and {other} hold different {kind}: keep only one of them"))
}
