//! The Go Text Protocol, version 2, as Othello's GUIs and match managers speak it.

mod analysis;
mod command;
mod load;
mod position;
mod time;

use std::time::{Duration, Instant};

use outflank_engine::{Color, Game, Move};
use outflank_player::{News, Settings};
use outflank_records::Record;

use crate::interpreter::{Context, Interpreter, Message, Output, TOO_LONG, Urgency, quoted};
use crate::{NAME, VERSION};
use analysis::View;
use command::Command;
use time::Timekeeper;

const COMMANDS: &[&str] = &[
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "gogui-analyze_commands",
    "gogui-interrupt",
    "gogui-rules_board",
    "gogui-rules_board_size",
    "gogui-rules_final_result",
    "gogui-rules_game_id",
    "gogui-rules_legal_moves",
    "gogui-rules_side_to_move",
    "known_command",
    "komi",
    "list_commands",
    "list_games",
    "loadsgf",
    "name",
    "outflank-best_line",
    "outflank-book",
    "outflank-scores",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "set_game",
    "showboard",
    "time_left",
    "time_settings",
    "undo",
    "version",
];

/// Whether only a GTP client would send `line`.
pub(crate) fn recognises(line: &str) -> bool {
    Command::parse(line).is_some_and(|command| COMMANDS.contains(&command.name.as_str()))
}

/// A success or a failure, with its text.
type Reply = Result<String, String>;

/// A `genmove` or `reg_genmove` that has not been answered.
struct MoveRequest {
    id: String,
    /// The length of the game before the request and the pass that it may imply.
    plies: usize,
    plays_the_move: bool,
}

#[derive(Default)]
pub(crate) struct Gtp {
    timekeeper: Timekeeper,
    /// The length of the game before each `play` and `genmove`. One of them adds two plies when it
    /// implies a pass, and none when it passes after the end.
    undo_points: Vec<usize>,
    request: Option<MoveRequest>,
    /// The id and the view of an analysis command that has not been answered.
    analysis: Option<(String, View)>,
}

impl Interpreter for Gtp {
    fn urgency(&self, line: &Message) -> Urgency {
        // Even `quit` waits: every command gets its reply, in order.
        match line.text.strip_prefix('#').map(str::trim) {
            Some("interrupt") => Urgency::Interrupt,
            _ => Urgency::InTurn,
        }
    }

    fn execute(&mut self, line: &Message, context: &mut Context, out: &mut Output) {
        let command = Command::parse(&line.text);
        if line.too_long {
            send(out, command.as_ref().map_or("", |command| &command.id), Err(TOO_LONG.into()));
        } else if let Some(command) = command {
            let reply = self.answer(&command, line.arrived, context);
            if self.request.is_none() && self.analysis.is_none() {
                send(out, &command.id, reply);
            }
        }
    }

    fn report(&mut self, news: News, context: &mut Context, out: &mut Output) {
        if let News::Chosen { turn, time, .. } = news
            && let Some(request) = self.request.take()
        {
            let reply = self.conclude(&request, turn, time, context);
            send(out, &request.id, reply);
        } else if let News::Answered(analysis) = news
            && let Some((id, view)) = self.analysis.take()
        {
            send(out, &id, Ok(view.draw(context.sheet.position(), &analysis)));
        }
    }
}

impl Gtp {
    /// The reply to `command`, which is void if the command has started a search.
    fn answer(&mut self, command: &Command, arrived: Instant, context: &mut Context) -> Reply {
        let position = context.sheet.position();
        match command.name.as_str() {
            "protocol_version" => Ok("2".into()),
            "name" => Ok(NAME.into()),
            "version" => Ok(VERSION.into()),
            "list_commands" => Ok(COMMANDS.join("\n")),
            "known_command" => Ok(COMMANDS.contains(&command.arguments(["NAME"])?[0]).to_string()),
            // Quarry's releases differ in what they call the game.
            "list_games" => Ok("Othello\nReversi".into()),
            "genmove" | "reg_genmove" => self.request_move(command, arrived, context),
            "final_score" => position::final_score(position),
            "showboard" => Ok(position::diagram(position)),
            "gogui-rules_game_id" => Ok("Othello".into()),
            "gogui-rules_board_size" => Ok("8".into()),
            "gogui-rules_board" => Ok(position::gogui_board(position)),
            "gogui-rules_legal_moves" => Ok(position::gogui_legal_moves(position)),
            "gogui-rules_side_to_move" => Ok(position.side_to_move().to_string().to_lowercase()),
            "gogui-rules_final_result" => Ok(outflank_player::text::standing(position)),
            "gogui-analyze_commands" => Ok(analysis::MENU.into()),
            "outflank-scores" => self.request_analysis(View::Scores, command, context),
            "outflank-best_line" => self.request_analysis(View::BestLine, command, context),
            "outflank-book" => Ok(analysis::book(&context.player, position)),
            _ => self.obey(command, context).map(|()| String::new()),
        }
    }

    /// Carries out a command whose reply is empty.
    fn obey(&mut self, command: &Command, context: &mut Context) -> Result<(), String> {
        match command.name.as_str() {
            "quit" => context.is_closed = true,
            "gogui-interrupt" => {}
            "komi" => _ = command::number(command.arguments(["NUMBER"])?[0])?,
            "clear_board" => self.begin(Game::new(), context),
            "set_game" => match command.arguments(["GAME"])? {
                ["othello" | "reversi"] => self.begin(Game::new(), context),
                [game] => return Err(format!("unsupported game {}", quoted(game))),
            },
            "boardsize" => match command::count(command.arguments(["SIZE"])?[0])? {
                8 => self.begin(Game::new(), context),
                _ => return Err("unacceptable size".into()),
            },
            "play" => {
                let [color, turn] = command.arguments(["COLOUR", "MOVE"])?;
                self.play(command::color(color)?, command::turn(turn)?, context)?;
            }
            "loadsgf" => self.begin(load::game(&command.as_typed, context.reading)?, context),
            "undo" => context.rewind(self.undo_points.pop().ok_or("cannot undo")?),
            "time_settings" => {
                let [main, period, stones] = command.arguments(["MAIN", "PERIOD", "STONES"])?;
                let (main, period) = (command::seconds(main)?, command::seconds(period)?);
                self.timekeeper.set(context, main, period, command::count(stones)?);
            }
            "time_left" => {
                let [color, time, stones] = command.arguments(["COLOUR", "TIME", "STONES"])?;
                let (color, time) = (command::color(color)?, command::seconds_left(time)?);
                self.timekeeper.correct(context, color, time, command::count(stones)?);
            }
            _ => return Err("unknown command".into()),
        }
        Ok(())
    }

    fn begin(&mut self, game: Game, context: &mut Context) {
        self.undo_points = (0..game.moves().len()).collect();
        context.load(Record::new(game));
        context.sheet.set_control(self.timekeeper.control(context));
    }

    fn play(&mut self, color: Color, turn: Move, context: &mut Context) -> Result<(), String> {
        let plies = context.sheet.plies();
        let illegal = |reason: String| format!("illegal move: {reason}");
        give_turn_to(color, context).map_err(illegal)?;
        if let Err(reason) = play_or_pass_after_the_end(context, turn, None) {
            context.rewind(plies);
            return Err(illegal(reason));
        }
        self.undo_points.push(plies);
        Ok(())
    }

    fn request_move(
        &mut self,
        command: &Command,
        arrived: Instant,
        context: &mut Context,
    ) -> Reply {
        let color = command::color(command.arguments(["COLOUR"])?[0])?;
        let request = MoveRequest {
            id: command.id.clone(),
            plies: context.sheet.plies(),
            plays_the_move: command.name == "genmove",
        };
        give_turn_to(color, context)?;
        if context.sheet.position().board().moves().is_empty() {
            return self.conclude(&request, Move::Pass, arrived.elapsed(), context);
        }
        context.choose_move(arrived, time::doubt(context.sheet.clock(color).control()));
        self.request = Some(request);
        Ok(String::new())
    }

    fn request_analysis(&mut self, view: View, command: &Command, context: &mut Context) -> Reply {
        let time = match command.arguments([]) {
            Ok([]) => Settings::HINT_TIME,
            Err(_) => command::seconds(command.arguments(["SECONDS"])?[0])?,
        };
        let position = context.sheet.position();
        if position.board().is_over() {
            return Ok(format!("TEXT {}", outflank_player::text::standing(position)));
        }
        context.request = Some(view.request(&mut context.player, position, time));
        self.analysis = Some((command.id.clone(), view));
        Ok(String::new())
    }

    fn conclude(
        &mut self,
        request: &MoveRequest,
        turn: Move,
        time: Duration,
        context: &mut Context,
    ) -> Reply {
        if request.plays_the_move {
            play_or_pass_after_the_end(context, turn, Some(time))?;
            self.undo_points.push(request.plies);
        } else {
            context.rewind(request.plies);
        }
        Ok(analysis::name(turn))
    }
}

/// Passes for the other side if need be: some clients never mention a pass.
fn give_turn_to(color: Color, context: &mut Context) -> Result<(), String> {
    let position = context.sheet.position();
    if position.side_to_move() == color || position.board().is_over() {
        return Ok(());
    }
    context.play(Move::Pass, None).map_err(|_| format!("it is {}'s turn", color.other()))
}

/// Plays `turn` for the side to move. Clients made for Go end a game with two passes.
fn play_or_pass_after_the_end(
    context: &mut Context,
    turn: Move,
    time: Option<Duration>,
) -> Result<(), String> {
    let position = context.sheet.position();
    if turn == Move::Pass && position.board().is_over() {
        return Ok(());
    }
    // Checked first, because the sheet would pass for a blocked side and give its move to the other.
    position.play(turn).and_then(|_| context.play(turn, time)).map_err(|error| error.to_string())
}

fn send(out: &mut Output, id: &str, reply: Reply) {
    match reply {
        Ok(text) => out.line(format_args!("={id} {text}\n")),
        Err(text) => out.line(format_args!("?{id} {}\n", text.trim_end())),
    }
}
