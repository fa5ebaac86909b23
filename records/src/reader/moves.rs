//! Lines of moves. A file may hold one game a line or one game over many lines, and only the
//! rules can tell which.

use outflank_engine::{Move, variant};

use crate::ParseError;
use crate::replay::Replay;
use crate::transcript::{self, Token};

/// An unfinished game that the next line may go on with.
pub(super) struct OpenGame {
    pub(super) game: Replay,
    pub(super) first_line: u64,
    pub(super) spans_lines: bool,
    pub(super) blank_follows: bool,
}

/// What a line of moves means after an [`OpenGame`].
pub(super) enum Sequel {
    /// It goes on with that game.
    Same(Result<Replay, ParseError>),
    /// It stands alone.
    New(Result<Replay, ParseError>),
}

impl OpenGame {
    /// A new game would be played from `start`.
    pub(super) fn sequel(&self, line: &str, start: variant::Position) -> Sequel {
        let attempt = |mut game: Replay| {
            let before = game.plies();
            let result = game.extend(line);
            (game.plies() - before, result.map(|()| game))
        };
        let (same_reach, same) = attempt(self.game.clone());
        let move_number = match transcript::tokens(line).next() {
            Some(Ok((_, Token::Number(number @ 1..=60)))) if line.contains('.') => Some(number),
            _ => None,
        };
        // The first moves of one start are the replies of its mirror image, so a change of start
        // or of rules needs more evidence than a legal move.
        let stands_apart =
            move_number == Some(1) || (same.is_err() && (self.blank_follows || !self.spans_lines));
        let fresh = Replay::suiting(line, start);
        let (new_reach, new) = match stands_apart || fresh.is_like(&self.game) {
            true => attempt(fresh),
            false => (0, Err(ParseError::new("these moves do not go on with the game above"))),
        };
        match (same.is_ok(), new.is_ok(), move_number) {
            (true, false, _) | (true, true, Some(2..)) => Sequel::Same(same),
            (false, true, None) | (_, _, Some(1)) => Sequel::New(new),
            (false, _, Some(_)) if self.spans_lines || new.is_err() => Sequel::Same(same),
            (false, false, _) if same_reach > new_reach => Sequel::Same(same),
            (false, false, _) if self.spans_lines && new_reach == 0 => Sequel::Same(same),
            (false, _, _) => Sequel::New(new),
            (true, true, _) if self.blank_follows => Sequel::New(new),
            (true, true, _) if self.spans_lines => Sequel::Same(same),
            (true, true, _) => Sequel::New(Err(ParseError::new(
                "these moves could start a game or go on with the one above: \
                 put a blank line between games, or each game on one line",
            ))),
        }
    }
}

/// Whether `line` is meant as moves, even if it is not sound: it starts with one, or has a run of
/// them. A name such as `bob1` does not count.
pub(super) fn has_moves(line: &str) -> bool {
    let mut tokens = transcript::tokens(line).map_while(Result::ok);
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let marks: Vec<u8> = line.bytes().filter(u8::is_ascii_alphanumeric).collect();
    tokens.any(|(_, token)| matches!(token, Token::Move(Move::Place(_))))
        || marks.windows(6).any(|run| run.chunks(2).all(is_square))
}

/// Whether `line` has only numbers and passes, such as a count, a final score or `31. --`.
pub(super) fn is_filler(line: &str) -> bool {
    transcript::tokens(line)
        .all(|token| !matches!(token, Err(_) | Ok((_, Token::Move(Move::Place(_))))))
}

/// `line` without a label before the moves (`Moves: f5d6`), a name after them, or the other
/// columns of a table.
pub(super) fn without_labels(line: &str) -> &str {
    const SHORTEST_GAME: usize = "e6f4e3f6g5d6e7f5c5".len();
    let fields: Vec<&str> = line.split([',', ';', '\t']).collect();
    if let [game] = fields.iter().filter(|field| has_moves(field)).collect::<Vec<_>>()[..]
        && fields.len() > 2
        && game.len() >= SHORTEST_GAME
    {
        return game;
    }
    let is_label = |text: &str| {
        let has_word =
            text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
        has_word && !is_filler(text) && !text.split_whitespace().any(has_moves)
    };
    let line =
        line.split_once(':').filter(|&(label, _)| is_label(label)).map_or(line, |(_, moves)| moves);
    let named = line.split_once("  ").or_else(|| line.split_once('\t'));
    // After a single blank, a name with a digit in it could be a mistyped move.
    let closely_named = || {
        line.split_once(' ').filter(|(_, name)| is_label(name) && !name.contains(char::is_numeric))
    };
    named
        .filter(|&(_, name)| is_label(name))
        .or_else(closely_named)
        .map_or(line, |(moves, _)| moves)
}
