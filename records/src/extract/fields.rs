//! Finds the game or board among named values: the cells of a row, or the fields of JSON.

use crate::error::quoted;
use crate::extract::label::{Key, Label, Promise};
use crate::extract::scan::{self, BoardLine, Lead, Moves};
use crate::formats::replay::Replay;
use crate::formats::{board, variant};
use std::ops::Range;

use outflank_engine::Color;

use super::{Context, symbols};
use crate::item::Found;
use crate::{ParseError, typing};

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
    /// The first value that has a game or a board in the middle of a sentence.
    sentence: Option<&'a str>,
    has_bitboards: bool,
    context: Context,
}

/// A value that is meant as moves.
struct Candidate<'a> {
    name: &'a str,
    promise: Promise,
    moves: Moves,
    game: Result<Replay, ParseError>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(fields: &[Field<'a>], context: Context) -> Self {
        let promise =
            |field: &Field| if let Key::Content(it) = field.key { Some(it) } else { None };
        let strongest = fields.iter().filter_map(promise).max();
        let (label, games, boards) = (Label::default(), Vec::new(), Vec::new());
        let mut this = Self { label, games, boards, sentence: None, has_bitboards: false, context };
        let mut unknown = Vec::new();
        for field in fields {
            let value = symbols::translate(field.value, context.symbols);
            match promise(field) {
                Some(promise) if this.add(field, &value, promise, Some(promise) == strongest) => {}
                Some(_) => unknown.push((field, value)),
                None => this.label.add_field(field.name, field.key, &value),
            }
        }
        // These only cast doubt, on a board's side or on the order of two names.
        if this.has_board()
            || this.games.is_empty()
            || fields.iter().any(|it| it.key == Key::Players)
        {
            unknown
                .iter()
                .for_each(|(field, value)| this.label.add_field(field.name, field.key, value));
        }
        let is_bitboard =
            |field: &Field| symbols::has_bitboards(&format!("{} {}", field.name, field.value));
        this.has_bitboards =
            this.games.is_empty() && !this.has_board() && fields.iter().any(is_bitboard);
        this
    }

    pub(super) fn has_content(&self) -> bool {
        !self.games.is_empty() || self.has_board() || self.has_bitboards
    }

    pub(super) fn has_board(&self) -> bool {
        !self.boards.is_empty()
    }

    /// Whether a game or a board stands under a name that promises one.
    pub(super) fn is_promised(&self) -> bool {
        let boards = self.boards.iter().map(|&(_, promise, _)| promise);
        boards.chain(self.games.iter().map(|it| it.promise)).any(|it| it >= Promise::Likely)
    }

    /// The sentence, if the only game or board is quoted in one.
    pub(super) fn sentence(&self) -> Option<&'a str> {
        self.sentence.filter(|_| self.games.len() + self.boards.len() == 1 && !self.is_promised())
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
        let found = match has_board {
            true => self.board(),
            false if self.has_bitboards => Err(symbols::bitboards_error()),
            false if self.games.is_empty() => return None,
            false => self.game().and_then(|game| self.label.describe(game.into())).map(Found::from),
        };
        Some(found.map(|it| it.with_comments(self.label.has_comments)))
    }

    /// Takes the value if it is a board or moves. One square is a game only under the best key.
    fn add(
        &mut self,
        field: &Field<'a>,
        value: &str,
        promise: Promise,
        is_strongest: bool,
    ) -> bool {
        let text = typing::ascii(value);
        if scan::bare_moves(&text).is_none() {
            let board = match symbols::has_board_of_numbers(&text) {
                true => Some(Err(board::needs_symbols())),
                false if symbols::has_bitboards(&text) => return false,
                false => scan::find_board(&text),
            };
            if let Some(board) = board {
                if let Ok((_, span)) = &board {
                    self.label.merge(Label::read(&text[..span.start]));
                    self.label.merge(Label::read(&text[span.end..]));
                    self.note_sentence(field, &text, span);
                }
                self.boards.push((field.name, promise, board.map(|(board, _)| board)));
                return true;
            }
        }
        let is_promised = promise >= Promise::Likely && is_strongest;
        let moves = match variant::split_name(&text) {
            Some(_) => Some(Moves { text: text.clone(), squares: text.len(), ..Moves::default() }),
            None => {
                scan::find_moves(&text, self.context.start, self.context.start.othello().is_none())
                    .filter(|moves| !moves.is_doubtful)
                    .or_else(|| scan::find_numbers(&text, self.context.start))
            }
        };
        let is_game = |moves: &Moves| is_promised || (moves.squares > 1 && !moves.is_doubtful);
        let Some(moves) = moves.filter(is_game) else { return false };
        self.note_sentence(field, &text, &moves.span);
        self.label.has_comments |= moves.has_comments;
        let promise = if moves.lead == Lead::Prose { Promise::Aside } else { promise };
        self.games.push(Candidate {
            name: field.name,
            promise,
            game: moves.play(self.context.start),
            moves,
        });
        true
    }

    fn note_sentence(&mut self, field: &Field<'a>, text: &str, item: &Range<usize>) {
        let words =
            [&text[..item.start], &text[item.end..]].into_iter().flat_map(str::split_whitespace);
        let is_prose =
            |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        if !item.is_empty() && words.filter(is_prose).count() >= 3 {
            self.sentence.get_or_insert(field.value);
        }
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
            || scan::reach(&candidate.moves.text, self.context.start).0 >= 2
    }

    /// The board; or the game that leads to it, through it or on from it.
    fn board(&self) -> Result<Found, ParseError> {
        let (name, _, board) = self.boards[0].clone();
        let board = board?;
        if self.games.is_empty() {
            let found = board.found(&self.label, self.context)?;
            let differs = |(_, _, other): &&(_, _, Result<BoardLine, _>)| {
                let other =
                    other.as_ref().ok().and_then(|it| it.found(&self.label, self.context).ok());
                other.is_none_or(|other| other.content() != found.content())
            };
            return match self.boards[1..].iter().find(differs) {
                Some((other, ..)) => Err(two("boards", name, other)),
                None => Ok(found),
            };
        }
        let discs =
            board.layout.position(Color::Black).or_else(|_| board.layout.position(Color::White))?;
        match self.game() {
            Ok(game) if game.passes_through(discs) => {
                self.label.describe(game.into()).map(Found::from)
            }
            _ => {
                let longest = self.games.iter().max_by_key(|game| game.moves.squares);
                let board = board.with_moves(longest.map_or("", |it| &it.moves.text));
                board.found(&self.label, self.context)
            }
        }
    }
}

fn two(kind: &str, one: &str, other: &str) -> ParseError {
    let (one, other) = (quoted(one), quoted(other));
    ParseError::new(format!("{one} and {other} hold different {kind}: keep only one of them"))
}
