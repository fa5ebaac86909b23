//! `--html`: one page that needs nothing else. It is the app's review, started by `web/page/`.
//!
//! Each game is stored as JSON, and drawn when it is picked. The script only ever makes text nodes
//! of what a record says.

mod data;
mod sources;
mod wordings;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use itertools::Itertools;
use outflank_api::review::PlayerTotal;
use outflank_engine::Color;
use outflank_records::find;
use outflank_save::Replacement;
use outflank_study::{ReviewedGame, Total};
use serde_json::{Value, json};
use wordings::Wordings;

use crate::exit;

const FRAME: &str = include_str!("../../../web/page/page.html");
const PLACEHOLDER: &str = "<!-- games and script -->";

pub struct Page {
    path: PathBuf,
    explains: bool,
    /// Each game's number, and what tells it from the others.
    titles: Vec<(u64, String)>,
    /// Their elements.
    games: String,
    wordings: Wordings,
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
            titles: Vec::new(),
            games: String::new(),
            wordings: Wordings::default(),
        })
    }

    pub fn add(&mut self, game: &ReviewedGame) {
        let details =
            [Some(game.result()), find::date(&game.record), game.opening().map(Into::into)];
        let players = Color::ALL.map(|side| game.player(side)).join(" – ");
        let title = [players].into_iter().chain(details.into_iter().flatten()).join(" · ");
        self.titles.push((game.index, title));
        let data = data::game(game, self.explains, &mut self.wordings);
        self.games += &embedded(&format!("game-{}", game.index), &data);
    }

    pub fn save(self, totals: &[(String, Total)]) -> anyhow::Result<()> {
        let name = self.path.display();
        if self.games.is_empty() {
            exit::warn(format_args!("{name} is not written: no game was reviewed"));
            return Ok(());
        }
        let shared = json!({
            "version": env!("CARGO_PKG_VERSION"),
            "games": self.titles,
            "wordings": self.wordings.into_list(),
            "totals": totals.iter().cloned().map(PlayerTotal::from).collect_vec(),
        });
        let (style, script) = (sources::style(), sources::script());
        let frame = FRAME.replace("</head>", &format!("<style>\n{style}</style>\n</head>"));
        let data = embedded("shared", &shared) + &self.games;
        let page = frame
            .replace(PLACEHOLDER, &format!("{data}<script type=\"module\">\n{script}</script>"));
        let kept = outflank_save::save(&self.path, page);
        kept.with_context(|| format!("cannot write {name}"))?.into_iter().for_each(exit::warn);
        Ok(())
    }
}

/// An element with JSON that cannot end it.
fn embedded(id: &str, data: &Value) -> String {
    let json = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" id=\"{id}\">{json}</script>\n")
}
