//! Scouting a player in the session's base of games.

use outflank_book::opening_name;
use outflank_engine::{Color, TimeControl};
use outflank_player::{Goal, Scoresheet};
use outflank_records::transcript;
use outflank_study::scout::{self, Effort};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::GameFilter;
use crate::game::Game;
use crate::playing::Example;
use crate::values::{BySide, Discs, Move, Side, within};
use crate::{Call, Command, Error};

/// Finds a player's openings, habits and weak phases. If it is stopped, the reply has what was done.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Scout {
    /// The games. It must name a player.
    pub filter: GameFilter,
    /// The plies to which each habit is confirmed. The default is 20.
    pub depth: Option<u32>,
    /// How many of the player's games are reviewed, and of the base's. The default is the most: 150.
    pub reviews: Option<u32>,
}

/// What there is to know of a player, and what can be made of it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Scouted {
    /// The figures.
    pub report: ScoutReport,
    /// The games, their years and their results, in words.
    pub overview: String,
    /// Each habit of the report, to be shown. The game goes on with the line that punishes it.
    pub examples: Vec<Example>,
    /// For each colour in which the player has a habit, the lines to learn against them.
    pub repertoire: Vec<Game>,
    /// For `engine_move`, to open as the player does.
    pub openings: Vec<OpeningLine>,
}

impl Command for Scout {
    type Reply = Scouted;

    fn run(self, mut call: Call) -> Result<Scouted, Error> {
        let usual = Effort::default();
        let depth = within("depth", self.depth, 1..=Goal::MAX_DEPTH)?.unwrap_or(usual.depth);
        let reviews = within("reviews", self.reviews, 0..=usual.reviews as u32)?;
        let effort =
            Effort { depth, reviews: reviews.map_or(usual.reviews, |it| it as usize), ..usual };
        let career = call.session.base.career(self.filter.players_query()?).map_err(Error::new)?;
        let report = career.scout(effort, &mut |step, tasks| call.run_tasks(step, tasks));

        let example = |habit: &scout::Habit| {
            let line = [&[habit.turn], &habit.refutation[..]].concat();
            Example::new(&habit.game, &line, habit.to_string())
        };
        let game = |tree| (&Scoresheet::from_tree(tree, TimeControl::default())).into();
        let line = |(game, side, weight): (_, Color, f64)| OpeningLine {
            moves: transcript::write(&game),
            side: side.into(),
            weight,
        };
        Ok(Scouted {
            overview: report.overview(),
            examples: report.habits.iter().map(example).collect(),
            repertoire: report.repertoire().into_iter().map(game).collect(),
            openings: career.openings().lines.into_iter().map(line).collect(),
            report: (&report).into(),
        })
    }
}

/// How one of a player's games began.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct OpeningLine {
    /// The moves as text.
    pub moves: String,
    /// The player's colour.
    pub side: Side,
    /// How much it counts beside the others, above 0.
    pub weight: f64,
}

pub(crate) fn openings(lines: &[OpeningLine]) -> Result<scout::Openings, Error> {
    let read = |(index, line): (usize, &OpeningLine)| {
        let refusal =
            |why: &dyn std::fmt::Display| Error::new(format_args!("openings[{index}]: {why}"));
        let game = transcript::parse(&line.moves).map_err(|why| refusal(&why))?;
        match line.weight > 0.0 {
            true => Ok((game, line.side.into(), line.weight)),
            false => Err(refusal(&"expected a weight above 0")),
        }
    };
    Ok(scout::Openings { lines: lines.iter().enumerate().map(read).collect::<Result<_, _>>()? })
}

/// A player's habits, openings and phases.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ScoutReport {
    /// The whole name.
    pub player: String,
    /// The games with each colour.
    pub games: BySide<u64>,
    /// The repeated mistakes, costliest first.
    pub habits: Vec<Habit>,
    /// The usual openings with each colour.
    pub openings: BySide<Vec<Branch>>,
    /// The discs lost in each phase of an average game.
    pub phases: Vec<PhaseLoss>,
}

impl From<&scout::Report> for ScoutReport {
    fn from(report: &scout::Report) -> Self {
        Self {
            player: report.player.clone(),
            games: BySide::of(|side| report.results[side as usize].games),
            habits: report.habits.iter().map(Habit::from).collect(),
            openings: BySide::of(|side| {
                report.trees[side as usize].iter().map(Branch::from).collect()
            }),
            phases: report.phases.iter().map(PhaseLoss::from).collect(),
        }
    }
}

/// A mistake that a player has made in two games or more.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Habit {
    /// The way to the position, as text.
    pub moves: String,
    /// What the player chose there.
    #[serde(rename = "move")]
    pub turn: Move,
    /// The games in which they did.
    pub games: usize,
    /// The games in which they had to choose there.
    pub of: usize,
    /// The discs that it loses.
    pub loss: Discs,
    /// The best move.
    pub best: Move,
    /// The best play after it, starting with the opponent's answer.
    pub refutation: Vec<Move>,
    /// The player's colour.
    pub side: Side,
    /// The move's score for the player.
    pub score: Discs,
    /// The loss in all its games, with old ones counting for less.
    pub cost: Discs,
    /// The last year in which the player chose it.
    pub last_year: Option<u32>,
    /// The opening's name.
    pub opening: Option<&'static str>,
}

impl From<&scout::Habit> for Habit {
    fn from(habit: &scout::Habit) -> Self {
        Self {
            moves: transcript::write(&habit.game),
            turn: Move::of(habit.turn),
            games: habit.games,
            of: habit.of,
            loss: Discs(habit.loss),
            best: Move::of(habit.best),
            refutation: Move::list(&habit.refutation),
            side: habit.side().into(),
            score: habit.score.into(),
            cost: Discs(habit.cost()),
            last_year: habit.last_year,
            opening: opening_name(&habit.game),
        }
    }
}

/// A line in a tree of openings. Those that go on from it follow it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Branch {
    /// Its moves from the start.
    pub moves: Vec<Move>,
    /// How many of them belong to the line that it goes on from.
    pub shared: usize,
    /// How many lines it lies inside.
    pub nesting: usize,
    /// The games that began so.
    pub games: u64,
    /// Their share of those with this colour, from 0 to 1. Recent ones count for more.
    pub share: f64,
    /// The player's share of the points in them, from 0 to 1.
    pub points: Option<f64>,
    /// The name of the opening that its own moves reach.
    pub opening: Option<&'static str>,
}

impl From<&scout::Branch> for Branch {
    fn from(branch: &scout::Branch) -> Self {
        Self {
            moves: Move::list(branch.game.moves()),
            shared: branch.shared,
            nesting: branch.nesting,
            games: branch.results.games,
            share: branch.share,
            points: branch.results.share(),
            opening: branch.opening(),
        }
    }
}

/// The discs lost in one phase of an average game.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PhaseLoss {
    /// `opening`, `midgame` or `endgame`.
    pub phase: &'static str,
    /// The player's, with recent games counting for more.
    pub player: Discs,
    /// That of the other people in the base.
    pub base: Option<Discs>,
    /// `stronger`, `weaker`, or `average` unless the difference is more than chance.
    pub verdict: Option<&'static str>,
}

impl From<&scout::PhaseLoss> for PhaseLoss {
    fn from(loss: &scout::PhaseLoss) -> Self {
        Self {
            phase: loss.phase.name(),
            player: Discs(loss.player.value),
            base: loss.base.map(|mean| Discs(mean.value)),
            verdict: loss.verdict(),
        }
    }
}
