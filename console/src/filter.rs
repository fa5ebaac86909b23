//! The files and options of `games` and `opponent`, which are those of `outflank games`.

use outflank_engine::Color;
use outflank_protocol::input::{first_word, quoted};
use outflank_records::find::{Query, parse_years};

const OPTIONS: &str =
    "--player, --as, --against, --year, --event, --no-programs, --scores and --all";

/// Which games are wanted, and how they are shown.
#[derive(Clone, Default)]
pub(super) struct Filter {
    pub query: Query,
    pub scores: bool,
    /// The options as they were typed, unless there were none.
    pub typed: String,
}

/// What stands before the first option, and the options. A value needs no quotes: it runs to the
/// next option.
pub(super) fn split(text: &str) -> (&str, &str) {
    let start = if text.starts_with("--") { Some(0) } else { text.find(" --") };
    let (before, options) = text.split_at(start.unwrap_or(text.len()));
    (before.trim(), options.trim())
}

impl Filter {
    pub fn parse(options: &str) -> Result<Self, String> {
        let mut filter = Self { typed: options.to_string(), ..Self::default() };
        let (mut player, mut side, mut needs_player) = (None, None, false);
        let spaced = format!(" {options}");
        for option in spaced.split(" --").skip(1) {
            let joined = option.split_once('=').filter(|(name, _)| !name.contains(' '));
            let (name, value) = joined.unwrap_or(first_word(option));
            let (name, value) = (name.to_ascii_lowercase(), value.trim().trim_matches(['"', '\'']));
            let query = filter.query.clone();
            match (name.as_str(), value) {
                ("all", "") => filter.typed.clear(),
                ("scores", "") => filter.scores = true,
                ("no-programs", "") => filter.query = query.without_programs(),
                ("all" | "scores" | "no-programs", _) => {
                    return Err(format!(
                        "--{name} takes no value. Name the files before the options."
                    ));
                }
                ("player" | "as" | "against" | "vs" | "year" | "event", "") => {
                    return Err(format!("Give --{name} a value."));
                }
                ("player", name) => player = Some(name),
                ("as", color) => {
                    let is_named = |side: &Color| side.to_string().eq_ignore_ascii_case(color);
                    side = Some(
                        Color::ALL
                            .into_iter()
                            .find(is_named)
                            .ok_or("Give --as black or --as white.")?,
                    );
                }
                ("against" | "vs", name) => {
                    (filter.query, needs_player) = (query.against(name), true)
                }
                ("year", years) => {
                    filter.query =
                        query.years(parse_years(years).map_err(|why| format!("--year: {why}."))?);
                }
                ("event", text) => filter.query = query.event(text),
                _ => {
                    return Err(format!(
                        "There is no option {}. There are {OPTIONS}.",
                        quoted(&name)
                    ));
                }
            }
        }
        match player {
            Some(name) => Ok(Self { query: filter.query.player(name, side), ..filter }),
            None if needs_player || side.is_some() => Err("Give --player too.".into()),
            None => Ok(filter),
        }
    }
}
