//! Games as lists of squares.
//!
//! ```
//! use outflank_records::transcript;
//!
//! let game = transcript::parse("1. F5 f4 2. F3 g4")?;
//! assert_eq!(transcript::write(&game), "f5f4f3g4");
//!
//! let error = transcript::parse("f5 f5").unwrap_err();
//! assert_eq!(error.to_string(), "move 2: f5 is occupied (legal: f4 d6 f6)");
//! # Ok::<(), outflank_records::ParseError>(())
//! ```

use std::fmt::Display;
use std::str::FromStr;

use outflank_engine::{Color, Game, Move, Position};

use crate::error::quoted;
use crate::formats::board::strip_word;
use crate::formats::replay::Replay;
use crate::{ParseError, record, typing};

/// Longer spellings come before those that they start with.
const PASSES: [&str; 7] = ["pass", "pa", "ps", "pp", "@@@@", "--", "-"];

/// A move as it is spelt, on the standard board or on the grid of the variants.
pub(crate) trait Spelt: FromStr<Err: Display> {
    const PASS: Self;
    /// The last square, which has the longest name.
    const LAST_SQUARE: &str;
}

impl Spelt for Move {
    const PASS: Self = Self::Pass;
    const LAST_SQUARE: &str = "h8";
}

/// Reads a square, or a pass in any of its spellings: `pass`, `pa`, `ps`, `pp`, `--`, `-` or `@@@@`.
pub fn parse_move(text: &str) -> Result<Move, ParseError> {
    parse_spelt(text)
}

pub(crate) fn parse_spelt<M: Spelt>(text: &str) -> Result<M, ParseError> {
    let text = typing::ascii(text);
    let text = text.trim();
    if PASSES.iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
        return Ok(M::PASS);
    }
    text.parse().map_err(ParseError::new)
}

/// Reads moves from the standard start, or from a board that comes first. Letter case, blanks,
/// separators and move numbers mean nothing, and passes may be written or left out.
///
/// With no board, a first move of e3, f4, c5 or d6 stands for [`Position::MIRRORED`].
pub fn parse(text: &str) -> Result<Game, ParseError> {
    Ok(Replay::read(text, Position::START.into())?.into_record()?.game)
}

/// Writes lower-case squares with no passes, after `BOARD SIDE;` if the start is not standard.
pub fn write(game: &Game) -> String {
    let mut text = match game.start() {
        Position::START => String::new(),
        start => format!("{start};"),
    };
    for &turn in game.moves() {
        push_move(&mut text, turn, "");
    }
    text
}

/// Appends a lower-case square, or this spelling of a pass.
pub(crate) fn push_move(text: &mut String, turn: Move, pass: &str) {
    match turn.square() {
        Some(square) => {
            text.extend([b'a' + square.column() as u8, b'1' + square.row() as u8].map(char::from));
        }
        None => text.push_str(pass),
    }
}

/// Plays the moves in `text`. On an error, those before it stay played.
pub(crate) fn extend(game: &mut Game, text: &str) -> Result<(), ParseError> {
    let is_signed = is_signed(text);
    for token in tokens(text) {
        let (offset, token) =
            token.map_err(|why| ParseError::at_move(game, &why).after(why.offset()))?;
        let board = game.position().board();
        if let Token::Move(turn @ Move::Place(_)) = token
            && is_signed
            && let Some(color) = sign_before(text, offset)
        {
            record::play_as(game, color, turn).map_err(|why| why.after(offset))?;
            continue;
        }
        let played = match token {
            // Some programs close a game with a pass by each side.
            Token::Move(Move::Pass) if board.is_over() => Ok(()),
            Token::Move(turn) => game.follow(turn),
            Token::Dash if board.must_pass() => game.play(Move::Pass),
            Token::Dash | Token::Number(_) => Ok(()),
        };
        played.map_err(|why| ParseError::at_move(game, why).after(offset))?;
    }
    Ok(())
}

/// Whether `+` marks Black's moves and `-` White's, as in Logistello's `+f5-d6+c3`. Where they are
/// only separators, the first move has none.
pub(crate) fn is_signed(text: &str) -> bool {
    text.contains('+')
        && signs(text).next().flatten().is_some()
        && signs(text).any(|sign| sign == Some(Color::Black))
}

/// The side that the sign before each square would stand for.
pub(crate) fn signs(text: &str) -> impl Iterator<Item = Option<Color>> {
    tokens(text)
        .map_while(Result::ok)
        .filter(|(_, token)| matches!(token, Token::Move(Move::Place(_))))
        .map(|(offset, _)| sign_before(text, offset))
}

fn sign_before(text: &str, offset: usize) -> Option<Color> {
    match text.as_bytes()[..offset] {
        [.., b'+'] => Some(Color::Black),
        [.., b'-', b'-'] => None,
        [.., b'-'] => Some(Color::White),
        _ => None,
    }
}

/// Whether the `%` or `#` at `at` starts a comment. It does not where it stands among moves, as in
/// `f5 (50 %) d6` or `#1 f5 #2 d6`.
pub(crate) fn opens_comment(text: &str, at: usize) -> bool {
    const NEAR: usize = 200;
    fn words(text: impl Iterator<Item = char>) -> Vec<String> {
        let line: String = text.take(NEAR).take_while(|&c| c != '\n').collect();
        let words = line.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| word.contains(char::is_alphabetic)).map(str::to_lowercase).collect()
    }
    let is_moves = |word: &str| tokens(word).all(|token| token.is_ok());
    let backwards = words(text[..at].chars().rev());
    let before: Vec<String> = backwards.iter().map(|word| word.chars().rev().collect()).collect();
    let after = words(text[at..].chars());
    if !before.iter().any(|word| is_moves(word)) {
        return true;
    }
    let lead = text[..at].trim_end_matches(' ');
    let stem = lead.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_percentage = text[at..].starts_with('%')
        && stem.len() < lead.len()
        && !stem.ends_with(char::is_alphabetic);
    let is_among_moves = match &after[..] {
        // `# c3 is best` is a remark, and a square that is already taken starts another game.
        [square, word, ..] if square.len() == 2 && !is_moves(word) => false,
        [next, ..] => {
            is_moves(next)
                && !before
                    .iter()
                    .any(|word| next.get(..2).is_some_and(|first| word.contains(first)))
        }
        [] => false,
    };
    !(is_among_moves || (is_percentage && after.iter().any(|word| is_moves(word))))
}

/// A meaningful piece of a transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<M = Move> {
    Move(M),
    /// Othello Quest's pass, and elsewhere a separator.
    Dash,
    /// A move number, or part of a closing score.
    Number(u32),
}

/// The tokens of `text` with their offsets, up to the first error.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, Token), ParseError>> {
    tokens_of(text)
}

/// [`tokens`] with either kind of move.
pub(crate) fn tokens_of<M: Spelt>(
    text: &str,
) -> impl Iterator<Item = Result<(usize, Token<M>), ParseError>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = skip_separators(rest);
        if rest.is_empty() {
            return None;
        }
        let offset = text.len() - rest.len();
        let Some((token, after)) = split_token(rest) else {
            let word = std::mem::take(&mut rest).split_whitespace().next().unwrap_or_default();
            let reason =
                format!("expected a move from a1 to {}, found {}", M::LAST_SQUARE, quoted(word));
            return Some(Err(ParseError::new(reason).after(offset)));
        };
        rest = after;
        Some(Ok((offset, token)))
    })
}

/// Skips blanks, `{comments}`, arrows, and any sign that is no part of a move.
fn skip_separators(mut text: &str) -> &str {
    let is_sign = |c: char| {
        !c.is_alphanumeric()
            && !c.is_control()
            && !matches!(c, '-' | '@' | '!' | '?' | '{' | '\u{fffd}')
    };
    while !text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || is_sign(c));
        let comment = text.strip_prefix('{').and_then(|comment| comment.split_once('}'));
        match comment.map(|(_, after)| after).or_else(|| text.strip_prefix("-->")) {
            Some(after) => text = after,
            None => break,
        }
    }
    text
}

fn split_token<M: Spelt>(text: &str) -> Option<(Token<M>, &str)> {
    fn split_digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    let square = |length| {
        let (name, rest) = text.split_at_checked(length)?;
        Some((name.parse().ok()?, rest))
    };
    if let Some((turn, rest)) = (2..=M::LAST_SQUARE.len()).rev().find_map(square) {
        // `a12.` is a1 and a move number, but `a12` is no square.
        let (digits, after) = split_digits(rest);
        let rest = rest.trim_start_matches(['!', '?']);
        return (digits.is_empty() || after.starts_with('.')).then_some((Token::Move(turn), rest));
    }
    if let Some((pass, rest)) =
        PASSES.iter().find_map(|&pass| Some((pass, strip_word(text, pass)?)))
    {
        let rest = rest.trim_start_matches(['!', '?']);
        return Some((if pass == "-" { Token::Dash } else { Token::Move(M::PASS) }, rest));
    }
    let (digits, rest) = split_digits(text);
    Some((Token::Number(digits.parse().ok()?), rest))
}
