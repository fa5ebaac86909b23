//! The body of a `join` or an `update`: moves, players with their clocks, and boards as text.

use outflank_engine::{Color, Move, Position};
use outflank_records::{Note, board, ggf};

use super::clock::ServerClock;
use super::words::MatchType;
use crate::input::first_word;

/// A game as one message shows it. Only a `join` of a game that has moves shows its start too;
/// otherwise `first` and `last` are the same.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct View {
    pub match_type: Option<MatchType>,
    pub first: Scene,
    /// All the moves in a `join`, and the last in an `update`.
    pub moves: Vec<(Move, Note)>,
    pub last: Scene,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scene {
    pub position: Position,
    /// Black's and White's.
    pub seats: [Seat; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Seat {
    pub name: String,
    pub rating: Option<f64>,
    pub clock: ServerClock,
}

impl View {
    /// `None` unless there is a whole 8x8 board with both its players.
    pub fn parse(match_type: &str, lines: &[String]) -> Option<Self> {
        let (mut scenes, mut moves) = (Vec::new(), Vec::new());
        let (mut seats, mut squares) = ([None, None], String::new());
        for line in lines {
            let (word, rest) = first_word(line);
            // Players come first, since a name can look like the start of any other line.
            if rest.starts_with('(') {
                let (color, seat) = seat(word, rest)?;
                seats[color as usize] = Some(seat);
            } else if rest == "to move" {
                let position = board::parse(&format!("{} {word}", std::mem::take(&mut squares)));
                let [black, white] = std::mem::take(&mut seats);
                scenes.push(Scene { position: position.ok()?, seats: [black?, white?] });
            } else if word.ends_with(':') && word != "0:" {
                moves.push(ggf::parse_move(rest).ok()?);
            } else if let Some(row) = rest.strip_suffix(word) {
                squares.extend(row.split_whitespace());
            }
        }
        let is_cut_short = seats.iter().any(Option::is_some);
        let first = scenes.first().filter(|_| !is_cut_short)?.clone();
        Some(Self { match_type: match_type.parse().ok(), first, moves, last: scenes.pop()? })
    }
}

/// Reads `(1810.4 *) 04:51,2:0//02:00,2:0`.
fn seat(name: &str, text: &str) -> Option<(Color, Seat)> {
    let (inside, clock) = text.strip_prefix('(')?.split_once(')')?;
    let (rating, color) = match first_word(inside) {
        (rating, "*") => (rating, Color::Black),
        (rating, "O") => (rating, Color::White),
        _ => return None,
    };
    let rating = rating.parse().ok().filter(|rating: &f64| rating.is_finite());
    Some((color, Seat { name: name.into(), rating, clock: ServerClock::parse(clock.trim())? }))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// A resumed game as the real server sends it, but for one awkward name.
    const JOIN: &str = "\
1 move(s)
1:       (1720.0 *) 00:30/00:02/02:00
bea      ( 720.0 O) 00:30/00:02/02:00

   A B C D E F G H
 1 - - - - - - - - 1
 2 - - - - - - - - 2
 3 - - - - - - - - 3
 4 - - - O * - - - 4
 5 - - - * O - - - 5
 6 - - - - - - - - 6
 7 - - - - - - - - 7
 8 - - - - - - - - 8
   A B C D E F G H

* to move
  1: f5/-1.25/0.51
1:       (1720.0 *) 00:31,1:0/00:02,1:1/02:00,1:0
bea      ( 720.0 O) 00:29,0:0/00:02,0:1/02:00,0:0

   A B C D E F G H
 1 - - - - - - - - 1
 2 - - - - - - - - 2
 3 - - - - - - - - 3
 4 - - - O * - - - 4
 5 - - - * * * - - 5
 6 - - - - - - - - 6
 7 - - - - - - - - 7
 8 - - - - - - - - 8
   A B C D E F G H

O to move";

    fn lines() -> Vec<String> {
        JOIN.lines().map(String::from).collect()
    }

    #[test]
    fn a_resumed_game_has_its_start_its_moves_and_the_present() {
        let view = View::parse("8", &lines()).unwrap();
        let f5 = "f5".parse().unwrap();
        assert_eq!(view.first.position, Position::START);
        assert_eq!(view.moves, [(f5, Note::new(Some(-1.25), Some(Duration::from_millis(510))))]);
        assert_eq!(Ok(view.last.position), Position::START.play(f5));
        let seats = view.last.seats.map(|seat| (seat.name, seat.rating, seat.clock.main.as_secs()));
        assert_eq!(seats, [("1:".into(), Some(1720.0), 31), ("bea".into(), Some(720.0), 29)]);
    }

    #[test]
    fn a_message_that_lacks_any_line_is_refused_or_shows_the_right_board() {
        let whole = View::parse("8", &lines()).unwrap();
        for missing in 0..lines().len() {
            let mut damaged = lines();
            damaged.remove(missing);
            let position = View::parse("8", &damaged).map(|view| view.last.position);
            assert!(position.is_none_or(|it| it == whole.last.position), "line {missing}");
        }
    }
}
