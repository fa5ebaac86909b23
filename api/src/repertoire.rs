//! Checking a repertoire: its mistakes, and the common replies that it lacks.

use std::collections::HashSet;

use outflank_engine::Game as Moves;
use outflank_player::Goal;
use outflank_records::{GameTree, transcript};
use outflank_study::{self as study, Coverage, ReviewSettings, ReviewedGame, Task};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::game::Game;
use crate::playing::Example;
use crate::values::{Discs, Move, Side, within};
use crate::{Call, Command, Error};

/// Reviews every line of some games, and holds them against the base. If it is stopped, the reply
/// has what was done.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct CheckRepertoire {
    /// The lines.
    pub games: Vec<Game>,
    /// Whose repertoire it is. The default is told from the lines.
    pub side: Option<Side>,
    /// The plies to look ahead. The default is 18.
    pub depth: Option<u32>,
}

/// What is wrong with a repertoire.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RepertoireCheck {
    /// Whose it is.
    pub side: Side,
    /// That side's moves that lose 2 discs or more. Each game goes on with the better line.
    pub mistakes: Vec<Example>,
    /// The common replies that it lacks, likeliest first. Each game goes on with reply and answer.
    pub gaps: Vec<Example>,
}

impl Command for CheckRepertoire {
    type Reply = RepertoireCheck;

    fn run(self, mut call: Call) -> Result<RepertoireCheck, Error> {
        let depth = within("depth", self.depth, 1..=Goal::MAX_DEPTH)?;
        let trees: Vec<GameTree> = self.games.iter().map(Game::tree).collect::<Result<_, _>>()?;
        let mut coverage = Coverage::new(&trees, self.side.map(Into::into));
        let side = coverage.side();
        call.session.base.cover(&mut coverage);

        let reviewed = |tree: GameTree| {
            let settings = ReviewSettings { depth, ..ReviewSettings::default() };
            let game = ReviewedGame::new(0, tree.main_line(), settings);
            let mut game = ReviewedGame { sides: vec![side], tree: Some(tree), ..game };
            game.add_variations();
            game
        };
        let own = trees.into_iter().filter(|tree| coverage.is_for(tree));
        let mut games: Vec<_> = own.map(reviewed).collect();
        let reviews = games.iter_mut().flat_map(ReviewedGame::reviews_mut);
        call.run_tasks("Checking the lines", reviews.map(|it| it as &mut dyn Task).collect());
        let mut gaps = coverage.gaps();
        call.run_tasks("Finding answers", gaps.iter_mut().map(|it| it as &mut dyn Task).collect());

        let (mut seen, mut mistakes) = (HashSet::new(), Vec::new());
        for game in &games {
            for (before, mistake) in game.mistakes(game.reviews()) {
                if seen.insert((mistake.position, mistake.played.first)) {
                    let mut way = Moves::from_position(game.record.game.start());
                    before.iter().try_for_each(|&turn| way.play(turn)).map_err(Error::new)?;
                    let text = format!("{}.", mistake.judgement());
                    let example = Example::new(&way, &mistake.best.pv, text);
                    mistakes
                        .push(Example { mistake: Some(Move::of(mistake.played.first)), ..example });
                }
            }
        }
        let example = |gap: &study::Gap| {
            let line = [gap.reply].into_iter().chain(gap.answer.as_ref().map(|it| it.first));
            Example::new(&gap.game, &line.collect::<Vec<_>>(), gap.to_string())
        };
        Ok(RepertoireCheck {
            side: side.into(),
            mistakes,
            gaps: gaps.iter().map(example).collect(),
        })
    }
}

/// A common reply that a repertoire lacks, as `outflank review --base --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Gap {
    /// The way to the position, as text.
    pub moves: String,
    /// The opponent's move there.
    pub reply: Move,
    /// The games of the base that made it.
    pub games: u64,
    /// Those that went on from the position.
    pub of: u64,
    /// The chance of meeting it in a game that follows the repertoire, from 0 to 1.
    pub chance: f64,
    /// The best answer.
    pub answer: Option<Move>,
    /// Its score.
    pub score: Option<Discs>,
}

impl From<&study::Gap> for Gap {
    fn from(gap: &study::Gap) -> Self {
        Self {
            moves: transcript::write(&gap.game),
            reply: Move::of(gap.reply),
            games: gap.games,
            of: gap.of,
            chance: gap.chance,
            answer: gap.answer.as_ref().map(|line| Move::of(line.first)),
            score: gap.answer.as_ref().map(|line| line.score.into()),
        }
    }
}
