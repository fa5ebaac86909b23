//! The list of commands, and what is made from it: running one from JSON, and the TypeScript types.

use std::collections::BTreeMap;
use std::fmt::Display;

use outflank_engine::{Stop, TimeControl};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    Command, Error, Event, Session, Setup, analysis, base, files, openings, playing, practice,
    puzzles, repertoire, review, rules, scouting, trends,
};

/// Something to do with each command's name and type.
trait Visitor {
    fn visit<C: Command + 'static>(&mut self, name: &'static str);
}

fn for_each_command(to: &mut impl Visitor) {
    to.visit::<rules::Describe>("describe");
    to.visit::<rules::GetRules>("get_rules");
    to.visit::<openings::ListOpenings>("list_openings");
    to.visit::<openings::LookUp>("look_up");
    to.visit::<files::ReadGames>("read_games");
    to.visit::<files::WriteGames>("write_games");
    to.visit::<playing::NewGame>("new_game");
    to.visit::<playing::EditGame>("edit_game");
    to.visit::<playing::EngineMove>("engine_move");
    to.visit::<analysis::Analyze>("analyze");
    to.visit::<analysis::Solve>("solve");
    to.visit::<analysis::Evaluate>("evaluate");
    to.visit::<analysis::Explain>("explain");
    to.visit::<review::Review>("review");
    to.visit::<base::AddGames>("add_games");
    to.visit::<base::ClearGames>("clear_games");
    to.visit::<base::FindGames>("find_games");
    to.visit::<base::GetGame>("get_game");
    to.visit::<base::FindPlayer>("find_player");
    to.visit::<scouting::Scout>("scout");
    to.visit::<trends::FindTrends>("find_trends");
    to.visit::<trends::ReviewTrends>("review_trends");
    to.visit::<repertoire::CheckRepertoire>("check_repertoire");
    to.visit::<puzzles::MakePuzzles>("make_puzzles");
    to.visit::<puzzles::ReadPuzzles>("read_puzzles");
    to.visit::<practice::CountDue>("count_due");
    to.visit::<practice::MergeProgress>("merge_progress");
    to.visit::<practice::StartQuiz>("start_quiz");
    to.visit::<practice::StartDrill>("start_drill");
    to.visit::<practice::Answer>("answer");
}

impl Session {
    /// [`run`](Self::run) for a JSON object that has the command's name as `command`, beside its
    /// fields. The events and the reply are JSON too.
    pub fn run_json(
        &mut self,
        json: &str,
        stop: &Stop,
        observer: &mut dyn FnMut(&str),
    ) -> Result<String, Error> {
        let (name, fields) = name_and_fields(json)?;
        let observer = &mut |event| observer(&to_json(&event));
        let mut dispatch =
            Dispatch { session: self, name: &name, fields, stop, observer, reply: None };
        for_each_command(&mut dispatch);
        dispatch
            .reply
            .unwrap_or_else(|| Err(Error::new(format_args!("there is no command {name:?}"))))
    }
}

/// [`Session::run_json`] for the commands that need only the rules, and so no session: `describe`,
/// `get_rules`, `edit_game`, and `new_game` without `xot`. A program that calls nothing else is
/// small, since it holds no evaluation, book or reader.
pub fn run_json_by_rules(json: &str) -> Result<String, Error> {
    let ((name, fields), clock) = (name_and_fields(json)?, TimeControl::default());
    Ok(match name.as_str() {
        "describe" => to_json(&typed::<rules::Describe>(fields)?.by_rules()?),
        "get_rules" => to_json(&typed::<rules::GetRules>(fields)?.by_rules()?),
        "new_game" => to_json(&typed::<playing::NewGame>(fields)?.by_rules(clock)?),
        "edit_game" => to_json(&typed::<playing::EditGame>(fields)?.by_rules(clock)?),
        _ => return Err(Error::new(format_args!("{name:?} needs an engine"))),
    })
}

/// What came of a command as one JSON object, for a caller in another language:
/// `{"reply": REPLY}` or `{"refused": "why"}`.
pub fn outcome(reply: Result<String, impl Display>) -> String {
    match reply {
        Ok(reply) => format!(r#"{{"reply":{reply}}}"#),
        Err(why) => format!(r#"{{"refused":{}}}"#, to_json(&why.to_string())),
    }
}

fn name_and_fields(json: &str) -> Result<(String, Map<String, Value>), Error> {
    let mut fields = object(json)?;
    match fields.remove("command") {
        Some(Value::String(name)) => Ok((name, fields)),
        _ => Err(Error::new("the object needs the name of a \"command\"")),
    }
}

pub(crate) fn object(json: &str) -> Result<Map<String, Value>, Error> {
    serde_json::from_str(json)
        .map_err(|why| Error::new(format_args!("this is not a JSON object: {why}")))
}

pub(crate) fn typed<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, Error> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(Error::new)
}

/// Runs the command that has the name.
struct Dispatch<'a> {
    session: &'a mut Session,
    name: &'a str,
    fields: Map<String, Value>,
    stop: &'a Stop,
    observer: &'a mut dyn FnMut(Event),
    reply: Option<Result<String, Error>>,
}

impl Visitor for Dispatch<'_> {
    fn visit<C: Command>(&mut self, name: &'static str) {
        if name == self.name {
            let command = typed::<C>(std::mem::take(&mut self.fields));
            let reply = command.and_then(|it| self.session.run(it, self.stop, self.observer));
            self.reply = Some(reply.map(|reply| to_json(&reply)));
        }
    }
}

/// A reply, an event or any part of one as a line of JSON, without its ending.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every reply has a JSON form")
}

/// The TypeScript declarations of every command, reply and event, as in `api/types.d.ts`.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut found = Declarations { config, commands: String::new(), types: BTreeMap::new() };
    for_each_command(&mut found);
    TypeVisitor::visit::<Event>(&mut found);
    TypeVisitor::visit::<Setup>(&mut found);
    let types: String = found.types.into_values().collect();
    let text = format!(
        "// Generated from the crate outflank-api. To renew it: cargo run -p outflank-api --example types\n\n\
         /** Each command's fields and reply, by its name. */\n\
         export type Commands = {{\n{}}};\n{types}",
        found.commands
    );
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Declarations {
    config: Config,
    commands: String,
    /// By name.
    types: BTreeMap<String, String>,
}

impl Visitor for Declarations {
    fn visit<C: Command + 'static>(&mut self, name: &'static str) {
        let (fields, reply) = (C::name(&self.config), C::Reply::name(&self.config));
        self.commands += &format!("  {name}: {{ fields: {fields}; reply: {reply} }};\n");
        TypeVisitor::visit::<C>(self);
        TypeVisitor::visit::<C::Reply>(self);
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only our own types have a path, and a declaration.
        if T::output_path().is_some() && !self.types.contains_key(&T::ident(&self.config)) {
            let (docs, declaration) = (T::docs().unwrap_or_default(), T::decl(&self.config));
            self.types.insert(T::ident(&self.config), format!("\n{docs}export {declaration}\n"));
            T::visit_dependencies(self);
        }
    }
}
