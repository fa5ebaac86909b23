//! `--html`: one page that needs nothing else. Its markup, style and script are in `templates/`.
//!
//! Each game is stored as JSON, and drawn when it is picked. The script only ever makes text nodes
//! of what a record says.

mod data;
mod wordings;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use askama::Template;
use itertools::Itertools;
use outflank_engine::Color;
use outflank_records::find;
use outflank_save::Replacement;
use outflank_study::{ReviewedGame, Total};
use serde_json::{Value, json};
use wordings::Wordings;

use crate::exit;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 6] = [
    include_str!("../../../templates/script/rules.js"),
    include_str!("../../../templates/script/games.js"),
    include_str!("../../../templates/script/board.js"),
    include_str!("../../../templates/script/notes.js"),
    include_str!("../../../templates/script/address.js"),
    include_str!("../../../templates/script/main.js"),
];

pub struct Page {
    path: PathBuf,
    explains: bool,
    games: Vec<StoredGame>,
    wordings: Wordings,
}

struct StoredGame {
    index: u64,
    players: String,
    /// What tells it from other games of the same players.
    details: String,
    data: String,
}

impl Page {
    /// Fails now, and not after the review, if the page cannot be written.
    pub fn new(path: &Path, explains: bool) -> anyhow::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        // `--html a.ggf b.ggf`, with the page's name forgotten, must not cost a file of games.
        ensure!(
            !path.exists() || (path.is_file() && (extension == "html" || extension == "htm")),
            "{} exists and is not an .html file: give --html the name for the page",
            path.display()
        );
        drop(Replacement::begin(path).with_context(|| format!("cannot write {}", path.display()))?);
        Ok(Self {
            path: path.to_owned(),
            explains,
            games: Vec::new(),
            wordings: Wordings::default(),
        })
    }

    pub fn add(&mut self, game: &ReviewedGame) {
        let details =
            [Some(game.result()), find::date(&game.record), game.opening().map(Into::into)];
        self.games.push(StoredGame {
            index: game.index,
            players: Color::ALL.map(|side| game.player(side)).join(" – "),
            details: details.into_iter().flatten().join(" · "),
            data: embedded(&data::game(game, self.explains, &mut self.wordings)),
        });
    }

    pub fn save(self, totals: &[(String, Total)]) -> anyhow::Result<()> {
        let name = self.path.display();
        if self.games.is_empty() {
            exit::warn(format_args!("{name} is not written: no game was reviewed"));
            return Ok(());
        }
        let shared = json!({"wordings": self.wordings.into_list(), "totals": data::totals(totals)});
        let page = Document { games: &self.games, shared: embedded(&shared), script: script() };
        let kept = outflank_save::save(&self.path, page.render()?);
        kept.with_context(|| format!("cannot write {name}"))?.into_iter().for_each(exit::warn);
        Ok(())
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Document<'a> {
    games: &'a [StoredGame],
    shared: String,
    script: String,
}

/// JSON that cannot end the element that it stands in.
fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// The modules as one, which needs no imports.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
