//! Playing a game, and working on its variations.

use outflank_book::opening_name;
use outflank_engine::{self as engine, Color, TimeControl, variant};
use outflank_player::{Scoresheet, Settings, text};
use outflank_records::{Ending, Note, Record};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::analysis::{self, Analysis};
use crate::game::{Clock, Game, Mark};
use crate::rules::Board;
use crate::scouting::{self, OpeningLine};
use crate::values::{BySide, Move, Position, Seconds, Side, Start, within};
use crate::{Call, Command, Error};

type Sheet = Scoresheet<variant::Position>;

/// A game, and how things stand at its current node.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GameView {
    /// The game, to keep and to send with the next command.
    pub game: Game,
    /// The way to the current node, for the commands that take a position.
    pub position: Position,
    /// The board there.
    pub board: Board,
    /// The time that each side with a clock has left, as the moves so far have left it.
    pub clocks: BySide<Option<Seconds>>,
    /// The name of the last named position on the way here.
    pub opening: Option<&'static str>,
    /// Whether the game ends here: on the board, or by its stated result.
    pub is_over: bool,
}

impl From<&Sheet> for GameView {
    fn from(sheet: &Sheet) -> Self {
        let time_left = |color| {
            sheet.header.side(color).time_control.map(|_| Seconds(sheet.clock(color).available()))
        };
        let (start, moves) = (Some(Start(sheet.start())), Some(Move::list(sheet.played())));
        Self {
            game: sheet.into(),
            position: Position { start, moves },
            board: sheet.position().into(),
            clocks: BySide::of(time_left),
            opening: sheet.variant_game().othello().as_ref().and_then(opening_name),
            is_over: is_over(sheet),
        }
    }
}

/// A position that a report speaks of, to be shown or opened.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Example {
    /// What there is to say of it.
    pub text: String,
    /// A game that stands at the position, and goes on with `line`.
    pub view: GameView,
    /// The moves to show from there.
    pub line: Vec<Move>,
    /// The mistake that the line is to replace, if there is one.
    pub mistake: Option<Move>,
}

impl Example {
    /// The position at the end of `game`, from which `line` is legal.
    pub(crate) fn new(game: &engine::Game, line: &[engine::Move], text: String) -> Self {
        let mut whole = game.clone();
        line.iter().try_for_each(|&turn| whole.play(turn)).expect("the line is legal");
        let mut sheet = Sheet::from_record(&Record::new(whole), engine::TimeControl::default());
        sheet.seek(game.moves().len());
        Self { text, view: (&sheet).into(), line: Move::list(line), mistake: None }
    }
}

fn is_over(sheet: &Sheet) -> bool {
    let was_cut_short = sheet.header.result.is_some_and(|result| result.ending != Ending::Played);
    sheet.position().is_over() || (sheet.is_at_end() && was_cut_short)
}

/// Starts a game.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewGame {
    /// The default is `othello`.
    pub start: Option<Start>,
    /// In place of a start: Othello with Black on d4 and e5.
    pub mirrored: Option<bool>,
    /// In place of a start: Othello in which Black has so many corners, up to 4.
    pub handicap: Option<u32>,
    /// Whether to begin with eight random moves that leave the game level.
    pub xot: Option<bool>,
    /// Each side's time. Without it the game is untimed.
    pub clock: Option<Clock>,
}

impl Command for NewGame {
    type Reply = GameView;

    fn run(self, call: Call) -> Result<GameView, Error> {
        let player = &mut call.session.player;
        if self.xot != Some(true) {
            return self.by_rules(player.settings.clock);
        }
        let opening = player.balanced_opening(self.start()?).map_err(Error::new)?;
        let opening = opening
            .ok_or_else(|| Error::new("XOT openings are only for Othello from an even start"))?;
        Ok(self.view(Sheet::from_record(&opening, player.settings.clock)))
    }
}

impl NewGame {
    pub(crate) fn by_rules(self, usual_clock: TimeControl) -> Result<GameView, Error> {
        match self.xot {
            Some(true) => Err(Error::new("an XOT opening needs an engine")),
            _ => Ok(self.view(Sheet::new(self.start()?, usual_clock))),
        }
    }

    fn view(&self, mut sheet: Sheet) -> GameView {
        if let Some(clock) = self.clock {
            sheet.set_control(clock.into());
        }
        (&sheet).into()
    }

    fn start(&self) -> Result<variant::Position, Error> {
        let corners = within("handicap", self.handicap, 0..=4)?.unwrap_or(0);
        let is_mirrored = self.mirrored == Some(true);
        let centre = if is_mirrored { engine::Position::MIRRORED } else { engine::Position::START };
        match self.start {
            Some(start) if !is_mirrored && corners == 0 => Ok(start.0),
            Some(_) => Err(Error::new("give either a start, or mirrored and handicap")),
            None => {
                Ok(centre.with_handicap(corners as usize).expect("there are four corners").into())
            }
        }
    }
}

/// Changes a game or the place in it. With no edit it only checks the game and shows it.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EditGame {
    /// The game.
    pub game: Game,
    /// The change.
    pub edit: Option<Edit>,
}

/// One change. Names, tags and the result are changed in the game itself.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Edit {
    /// Plays a person's move, and any forced pass. A move that the line lacks starts a variation.
    Play {
        /// The move.
        #[serde(rename = "move")]
        turn: Move,
        /// The time to take off the mover's clock.
        #[ts(optional)]
        seconds: Option<Seconds>,
    },
    /// Goes back to the last move of this side, or with `null` of either. No move is lost.
    Undo(Option<Side>),
    /// Goes on to the next move of this side, or with `null` of either.
    Redo(Option<Side>),
    /// Goes to the node with this index.
    GoTo(usize),
    /// Deletes the node with this index, and all that follows it.
    Delete(usize),
    /// Makes the current line the main line.
    Promote,
    /// Replaces the comment on the current node.
    Comment(String),
    /// Replaces the mark on the current node.
    Mark(Option<Mark>),
    /// Ends the game at the end of the current line, as lost by this side.
    Resign(Side),
    /// Gives both sides this time, or with `null` takes the clocks away.
    Clock(Option<Clock>),
    /// Turns or reflects the whole game: to a first move such as `f5`, by `90`, `180` or `270`
    /// degrees clockwise, or `left-right`, `top-bottom`, `a1-h8` or `a8-h1`.
    Turn(String),
}

impl Command for EditGame {
    type Reply = GameView;

    fn run(self, call: Call) -> Result<GameView, Error> {
        self.by_rules(call.session.player.settings.clock)
    }
}

impl EditGame {
    pub(crate) fn by_rules(self, usual_clock: TimeControl) -> Result<GameView, Error> {
        let mut sheet = self.game.sheet(usual_clock)?;
        if let Some(edit) = self.edit {
            edit.apply(&mut sheet, &self.game)?;
        }
        Ok((&sheet).into())
    }
}

impl Edit {
    /// `sheet` is `game`, whose indices name the nodes.
    fn apply(self, sheet: &mut Sheet, game: &Game) -> Result<(), Error> {
        let require = |is_done: bool, why| if is_done { Ok(()) } else { Err(Error::new(why)) };
        match self {
            Self::Play { turn: Move(turn), seconds } => {
                if turn != variant::Move::Pass {
                    sheet.pass_if_forced();
                }
                text::try_move(sheet.position(), turn).map_err(Error::new)?;
                make_move(sheet, turn, Note::new(None, seconds.map(|time| time.0)), false)?;
            }
            Self::Undo(side) => {
                require(sheet.undo(1, side.map(Color::from)), "there is no move to take back")?;
            }
            Self::Redo(side) => {
                require(sheet.redo(1, side.map(Color::from)), "there is no move to redo")?;
            }
            Self::GoTo(node) => {
                let moves = game.moves_to(node)?;
                match sheet.line().starts_with(&moves) {
                    true => sheet.seek(moves.len()),
                    false => _ = sheet.enter(&moves),
                }
            }
            Self::Delete(node) => {
                require(sheet.delete(&game.moves_to(node)?), "the start cannot be deleted")?;
            }
            Self::Promote => sheet.promote(),
            Self::Comment(text) => sheet.set_comment(text),
            Self::Mark(mark) => sheet.set_mark(mark.map(Into::into)),
            Self::Resign(side) => {
                require(!is_over(sheet), "the game is over")?;
                require(sheet.resign(side.into()), "the game goes on from here")?;
            }
            Self::Turn(how) => sheet.turn(how.parse().map_err(Error::new)?).map_err(Error::new)?,
            Self::Clock(clock) => {
                sheet.header.black.time_control = None;
                sheet.header.white.time_control = None;
                clock.into_iter().for_each(|clock| sheet.set_control(clock.into()));
            }
        }
        Ok(())
    }
}

/// Plays `turn` and any pass that it forces.
fn make_move(
    sheet: &mut Sheet,
    turn: variant::Move,
    note: Note,
    is_outflanks: bool,
) -> Result<(), Error> {
    sheet.make_move(turn, note, is_outflanks).map_err(Error::new)?;
    sheet.pass_if_forced();
    Ok(())
}

/// Has Outflank make the next move of a game. If it is stopped, it plays the best move so far.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct EngineMove {
    /// The game.
    pub game: Game,
    /// Its strength, from 0 (for a first game) to 60. The default is full strength.
    pub level: Option<u32>,
    /// The most that it takes. It paces itself by its clock, and without one takes at most 2.
    pub seconds: Option<Seconds>,
    /// A player's openings, from `scout`. It follows them as far as they go.
    pub openings: Option<Vec<OpeningLine>>,
}

/// A move that Outflank has made.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Played {
    /// The game after it, and after any pass that it forces.
    pub view: GameView,
    /// The move, and what it rests on.
    pub analysis: Analysis,
}

impl Command for EngineMove {
    type Reply = Played;

    fn run(self, call: Call) -> Result<Played, Error> {
        let player = &mut call.session.player;
        let level = within("level", self.level, Settings::LEVELS)?;
        let openings = scouting::openings(self.openings.as_deref().unwrap_or_default())?;
        let mut sheet = self.game.sheet(player.settings.clock)?;
        sheet.pass_if_forced();
        if is_over(&sheet) {
            return Err(Error::new("the game is over"));
        }
        let (position, usual) = (sheet.position(), player.settings.clone());
        let side = position.side_to_move();
        let clock = sheet.header.side(side).time_control.map(|_| sheet.clock(side));
        let pace = clock.is_none().then_some(Settings::BRISK_MOVE);
        player.settings.level = level;
        player.settings.move_time = self.seconds.map(|time| time.0).or(pace);
        let followed = openings.play(position, &mut player.engine, &mut call.session.random);
        let choice = followed.unwrap_or_else(|| {
            player.choose_move(position, clock, call.stop, &mut |event| {
                (call.report)(analysis::event(position, event));
            })
        });
        player.settings = usual;

        let turn = choice.best_move().expect("the game is not over");
        let note = Note::new(Some(choice.score.discs()), Some(choice.elapsed));
        make_move(&mut sheet, turn, note, true)?;
        Ok(Played { view: (&sheet).into(), analysis: Analysis::new(position, &choice, false) })
    }
}
