//! Reads the games to review.

use std::path::PathBuf;

use outflank_engine::batch::Shard;
use outflank_engine::{Color, Position};
use outflank_records::Content;
use outflank_study::{GameChoice, ReviewSettings, ReviewedGame};

use crate::input::{self, Found, Input};

/// Which games and moves are wanted.
#[derive(Clone)]
pub struct Choice {
    pub player: Option<String>,
    pub side: Option<Color>,
    pub has_variations: bool,
    pub start: Position,
    pub shard: Shard,
    pub settings: ReviewSettings,
}

/// The chosen games, and at the end a fault if the name is not that of one player.
pub fn read(
    arguments: &[PathBuf],
    Choice { player, side, has_variations, start, shard, settings }: Choice,
) -> impl Iterator<Item = Input<ReviewedGame>> + use<> {
    let inputs = input::read(arguments.to_vec(), start.into()).map(Some).chain([None]);
    let (mut choice, mut index) = (GameChoice::new(player.as_deref(), side), 0);
    let chosen = inputs.flat_map(move |input| {
        let Some(input) = input else {
            return match choice.finish() {
                Ok(games) => games.into_iter().map(Input::Item).collect(),
                Err(why) => vec![Input::Fault(why.to_string())],
            };
        };
        index += u64::from(!matches!(input, Input::Remark(_)));
        match input.and_then(|found| game(index, found, settings)) {
            Input::Item(mut game) => {
                if has_variations {
                    game.add_variations();
                }
                choice.offer(game).into_iter().map(Input::Item).collect()
            }
            other => vec![other],
        }
    });
    chosen.filter(move |input| input.item().is_none_or(|game| shard.contains(game.index - 1)))
}

fn game(index: u64, found: Found, settings: ReviewSettings) -> Input<ReviewedGame> {
    let (origin, item) = (found.origin("game", index), found.item);
    let tree = item.is_annotated().then(|| item.clone().into_tree().ok()).flatten();
    let fault = match item.content {
        Content::Game(record) => {
            let mut game = ReviewedGame::new(index, *record, settings);
            game.tree = tree;
            return match game.review.placed() {
                0 => Input::Remark(format!("{origin}: skipped: no moves")),
                _ => Input::Item(game),
            };
        }
        Content::Variant(_) => "only games of Othello are reviewed",
        _ => "a board has no moves to review; use outflank analyze",
    };
    Input::Fault(format!("{origin}: {fault}"))
}
