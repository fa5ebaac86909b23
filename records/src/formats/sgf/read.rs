//! What SGF's properties mean for Othello.

use outflank_engine::{Color, Game, Move, Position, Square, SquareSet};

use super::annotations;
use super::syntax::{self, Property, Token};
use crate::error::quoted;
use crate::formats::annotator::Annotations;
use crate::formats::claim::Claim;
use crate::formats::transcript;
use crate::{Note, ParseError, Record, tag, time};

/// Reads one game, from `(` to `)`.
pub(crate) fn parse(text: &str) -> Result<(Record, Option<Annotations>), ParseError> {
    let tokens = syntax::tokens(text)?;
    // The main line takes the first variation at each fork, so it ends at the first `)`.
    let main_line = tokens.iter().take_while(|token| !matches!(token, Token::Close));
    let properties = main_line.filter_map(Token::property);
    for property in properties.clone() {
        check_supported(property).map_err(|error| error.at(property.offset))?;
    }
    let is_upside_down = properties.clone().any(names_gogui);
    let mut game = MainLine { is_upside_down, ..MainLine::default() };
    for property in properties {
        game.apply(property).map_err(|error| error.at(property.offset))?;
    }
    let MainLine { mut record, claim, .. } = game;
    record.check_variant()?;
    record.result = claim.map(|claim| claim.settle(&record));
    let annotations = annotations::read(&tokens, &record, is_upside_down);
    Ok((record, annotations))
}

fn check_supported(property: &Property) -> Result<(), ParseError> {
    Err(ParseError::unsupported(match (&*property.key, property.value.trim()) {
        ("GM", game) if game != "2" => {
            format!("the SGF game is number {}, and Othello is 2", quoted(game))
        }
        ("SZ", size) if size != "8" && size != "8:8" => {
            format!("the board is of size {}, not 8", quoted(size).trim_matches('"'))
        }
        _ => return Ok(()),
    }))
}

/// GoGui and its tools write Othello as they do Go, with row 8 as `a`.
fn names_gogui(property: &Property) -> bool {
    property.key == "AP" && property.value.to_ascii_lowercase().starts_with("gogui")
}

#[derive(Default)]
struct MainLine {
    record: Record,
    claim: Option<Claim>,
    is_upside_down: bool,
    is_set_up: bool,
    is_mover_named: bool,
}

impl MainLine {
    fn apply(&mut self, property: &Property) -> Result<(), ParseError> {
        let (record, value) = (&mut self.record, property.value.trim());
        match &*property.key {
            "B" => self.play(Color::Black, value)?,
            "W" => self.play(Color::White, value)?,
            "AB" => self.set_up(Some(Color::Black), value)?,
            "AW" => self.set_up(Some(Color::White), value)?,
            "AE" => self.set_up(None, value)?,
            "PL" if record.game.moves().is_empty() => {
                self.is_mover_named = true;
                self.start_with(match value {
                    "B" | "b" | "1" => Color::Black,
                    "W" | "w" | "2" => Color::White,
                    _ => return Err(ParseError::new(format!("{} is not B or W", quoted(value)))),
                });
            }
            "PB" => record.black.name = property.text(),
            "PW" => record.white.name = property.text(),
            "RE" => self.claim = Claim::parse(value),
            "TM" => record.share_time_control(time::parse_clock(value).ok()),
            key => {
                if let Some(names) = tag::SHARED.iter().find(|names| names.sgf == key) {
                    record.add_tag(names.key, &property.text());
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), ParseError> {
        if self.is_set_up && !self.is_mover_named && self.record.game.moves().is_empty() {
            self.start_with(color);
        }
        let turn = parse_move(value, self.is_upside_down)
            .map_err(|why| ParseError::at_move(&self.record.game, why))?;
        self.record.play_as(color, turn, Note::default())
    }

    /// Changes the standard start, since a file may or may not list its four discs.
    fn set_up(&mut self, disc: Option<Color>, value: &str) -> Result<(), ParseError> {
        let squares = rectangle(value, self.is_upside_down).ok_or_else(|| {
            ParseError::new(format!("{} is not a square such as f5 or fe", quoted(value)))
        })?;
        let before = self.record.game.position();
        let [black, white] = [Color::Black, Color::White].map(|color| match disc == Some(color) {
            true => before.discs(color) | squares,
            false => before.discs(color) & !squares,
        });
        let after =
            Position::new(black, white, before.side_to_move()).expect("one colour a square");
        if self.record.game.moves().is_empty() {
            self.record.game = Game::from_position(after);
            self.is_set_up = true;
        } else if after != before {
            return Err(ParseError::new("discs are set up in the middle of the game"));
        }
        Ok(())
    }

    fn start_with(&mut self, mover: Color) {
        let start = self.record.game.start();
        if start.side_to_move() != mover {
            let start = Position::from_board(start.board().swapped(), mover);
            self.record.game = Game::from_position(start);
        }
    }
}

pub(super) fn parse_move(value: &str, is_upside_down: bool) -> Result<Move, ParseError> {
    match square(value, is_upside_down) {
        Some(square) => Ok(square.into()),
        None if value.is_empty() || value.eq_ignore_ascii_case("tt") => Ok(Move::Pass),
        None => transcript::parse_move(value),
    }
}

/// `f5`, or SGF's own `fe` with a letter for the row.
fn square(text: &str, is_upside_down: bool) -> Option<Square> {
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    match *text.as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => {
            let row = if is_upside_down { 7usize.checked_sub(index(row))? } else { index(row) };
            Square::at(index(column), row)
        }
        _ => text.parse().ok(),
    }
}

/// One square, none, or all those between two corners such as `aa:bc`.
fn rectangle(text: &str, is_upside_down: bool) -> Option<SquareSet> {
    if text.is_empty() {
        return Some(SquareSet::default());
    }
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (square(first, is_upside_down)?, square(last, is_upside_down)?);
    let is_between = |axis: fn(Square) -> usize, at: Square| {
        (axis(first).min(axis(last))..=axis(first).max(axis(last))).contains(&axis(at))
    };
    let is_inside = |&at: &Square| is_between(Square::column, at) && is_between(Square::row, at);
    Some(Square::all().filter(is_inside).collect())
}
