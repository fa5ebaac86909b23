//! What the rules say of a position, so that a front end need know none of them.

use outflank_engine::{Color, variant};
use outflank_player::text;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::values::{BySide, Move, Position, Side, Start};
use crate::{Call, Command, Error};

/// Gives the board, the legal moves and the result of a position.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Describe {
    /// The position.
    pub position: Position,
}

impl Command for Describe {
    type Reply = Board;

    fn run(self, _: Call) -> Result<Board, Error> {
        self.by_rules()
    }
}

impl Describe {
    pub(crate) fn by_rules(self) -> Result<Board, Error> {
        Ok(self.position.reached()?.into())
    }
}

/// Gives the rules in words, for someone who has never played.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetRules {
    /// The start of a game under those rules. The default is `othello`.
    pub start: Option<Start>,
}

/// The rules in words.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Rules {
    /// The text. The last paragraph is advice.
    pub paragraphs: Vec<&'static str>,
}

impl Command for GetRules {
    type Reply = Rules;

    fn run(self, _: Call) -> Result<Rules, Error> {
        self.by_rules()
    }
}

impl GetRules {
    pub(crate) fn by_rules(self) -> Result<Rules, Error> {
        Ok(Rules { paragraphs: text::rules(self.start.unwrap_or_default().0.variant()) })
    }
}

/// All that is needed to draw a position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Board {
    /// The rows and columns of the grid.
    pub size: usize,
    /// The grid row by row, as `X` (Black), `O`, `-`, and `#` where the board has no square. Then
    /// come a blank and the side to move.
    pub board: String,
    /// Whose turn it is.
    pub side: Side,
    /// The discs on the board.
    pub discs: BySide<u32>,
    /// The discs in hand, in a variant where they run out.
    pub discs_left: Option<BySide<u32>>,
    /// The legal moves: a pass alone if one is forced, and none if the game is over.
    pub moves: Vec<LegalMove>,
    /// Black's final margin, if the game is over.
    pub result: Option<i32>,
    /// The disc count and the turn or the result, in words.
    pub text: String,
}

/// A move and what it does to the board.
#[derive(Clone, Debug, Serialize, TS)]
pub struct LegalMove {
    /// The move.
    #[serde(rename = "move")]
    pub turn: Move,
    /// The discs that it turns.
    pub flips: Vec<Move>,
}

impl From<variant::Position> for Board {
    fn from(position: variant::Position) -> Self {
        let (variant, opponent) = (position.variant(), position.side_to_move().other());
        let legal = |turn| {
            let after = position.play(turn).ok()?;
            let squares = (0..variant.size()).flat_map(|row| variant.row(row)).flatten();
            let flips = squares.filter(|&square| {
                position.disc_at(square) == Some(opponent)
                    && after.disc_at(square) != Some(opponent)
            });
            let flips = flips.map(|square| Move(variant::Move::Place(square))).collect();
            Some(LegalMove { turn: Move(turn), flips })
        };
        let turns = position.moves().map(variant::Move::Place).chain([variant::Move::Pass]);
        Self {
            size: variant.size(),
            board: position.to_string(),
            side: position.side_to_move().into(),
            discs: BySide::of(|color| position.count(color)),
            discs_left: discs_left(position),
            moves: turns.filter_map(legal).collect(),
            result: position.is_over().then(|| position.final_score(Color::Black)),
            text: text::standing(position),
        }
    }
}

pub(crate) fn discs_left(position: variant::Position) -> Option<BySide<u32>> {
    let [black, white] = Color::ALL.map(|color| position.discs_left(color));
    Some(BySide { black: black?, white: white? })
}
