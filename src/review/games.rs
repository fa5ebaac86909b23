//! The games to review, and what is known about each before any search.

use std::path::PathBuf;

use outflank_engine::batch::Shard;
use outflank_engine::{Color, Position};
use outflank_records::find::NameFilter;
use outflank_records::{Content, Ending, GameTree, Record};
use outflank_study::Review;

use crate::input::{self, Found, Input};

pub struct Game {
    /// Its place in the input, from 1.
    pub index: u64,
    pub record: Record,
    /// The same game with its comments and variations, if it came with any.
    pub annotated: Option<GameTree>,
    /// The moves at the start that nobody is to be blamed for.
    pub skipped: usize,
}

impl Game {
    /// The player's name, made safe for a terminal, or else the colour.
    pub fn player(&self, side: Color) -> String {
        match self.record.side(side).name.replace(char::is_control, " ").trim() {
            "" => side.to_string(),
            name => name.to_string(),
        }
    }

    /// The player's name with the colour.
    pub fn label(&self, side: Color) -> String {
        match self.player(side) {
            name if name == side.to_string() => name,
            name => format!("{name} ({side})"),
        }
    }

    pub fn opening(&self) -> Option<&'static str> {
        if self.record.is_xot() {
            Some("XOT")
        } else {
            outflank_book::opening_name(&self.record.game)
        }
    }

    pub fn moves_to_review(&self) -> usize {
        placed(&self.record).saturating_sub(self.skipped)
    }

    /// The disc count and how the game ended.
    pub fn result(&self) -> String {
        let position = self.record.game.position();
        let [black, white] = Color::ALL.map(|side| position.discs(side).len());
        let winner = |margin: f64| if margin > 0.0 { Color::Black } else { Color::White };
        let ending = match (self.record.result, position.final_score(Color::Black)) {
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Timeout => {
                format!("{} wins on time", winner(result.margin))
            }
            (Some(result), _) if result.margin != 0.0 && result.ending == Ending::Resigned => {
                format!("{} resigns", winner(-result.margin))
            }
            _ if !position.board().is_over() => "not played out".to_string(),
            (_, 0) => "a draw".to_string(),
            (_, margin) => format!("{} wins by {}", winner(margin.into()), margin.abs()),
        };
        format!("{black}-{white}, {ending}")
    }

    /// Which moves are missing from `review`, and why.
    pub fn omissions(&self, review: &Review) -> Option<String> {
        let missing = placed(&self.record) - review.moves().len();
        let moves = match missing {
            0 => return None,
            1 => "Move 1 is".to_string(),
            _ => format!("Moves 1 to {missing} are"),
        };
        Some(match review.next_search() {
            Some(_) => format!("{moves} not reviewed: the review was stopped."),
            None => format!("{moves} left out."),
        })
    }
}

/// Which games and moves are wanted.
#[derive(Clone)]
pub struct Choice {
    pub player: Option<NameFilter>,
    pub start: Position,
    pub shard: Shard,
    pub skip: Option<usize>,
}

/// The chosen games, and at the end a fault if the player was in none of any shard's.
pub fn read(
    arguments: &[PathBuf],
    mut choice: Choice,
) -> impl Iterator<Item = Input<Game>> + use<> {
    let inputs = input::read(arguments.to_vec(), choice.start.into()).map(Some).chain([None]);
    let mut index = 0;
    inputs.filter_map(move |input| {
        let Some(input) = input else {
            return Some(Input::Fault(choice.player.as_ref()?.unknown()?.to_string()));
        };
        index += u64::from(!matches!(input, Input::Remark(_)));
        let game = input.and_then(|found| choice.game(index, found));
        game.item().is_none_or(|game| choice.wants(game)).then_some(game)
    })
}

impl Choice {
    fn game(&self, index: u64, found: Found) -> Input<Game> {
        let (origin, item) = (found.origin("game", index), found.item);
        let annotated = item.is_annotated().then(|| item.clone().into_tree().ok()).flatten();
        let fault = match item.content {
            Content::Game(record) if placed(&record) > 0 => {
                let skipped = self.skip.unwrap_or(record.imposed_moves());
                return Input::Item(Game { index, record: *record, annotated, skipped });
            }
            Content::Game(_) => return Input::Remark(format!("{origin}: skipped: no moves")),
            Content::Variant(_) => "only games of Othello are reviewed",
            _ => "a board has no moves to review; use outflank analyze",
        };
        Input::Fault(format!("{origin}: {fault}"))
    }

    fn wants(&mut self, game: &Game) -> bool {
        let has_player =
            |name: &mut NameFilter| Color::ALL.iter().any(|&it| name.accepts(&game.player(it)));
        self.player.as_mut().is_none_or(has_player) && self.shard.contains(game.index - 1)
    }
}

fn placed(record: &Record) -> usize {
    record.game.moves().iter().filter_map(|turn| turn.square()).count()
}
