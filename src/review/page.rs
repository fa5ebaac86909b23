//! `--html`: one page that needs nothing else. Its markup, style and script are in `templates/`.
//!
//! Everything from a record goes through the template's escaping, and none of it into the script.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use askama::Template;
use outflank_engine::{
    Color, Explanation, Grade, Line, Move, Position, Review, ReviewedMove, Score, Square,
};
use outflank_save::Replacement;

use super::games::{Game, SIDES};
use super::text;
use super::totals::Total;
use crate::batch::readable;
use crate::exit;

/// How much of a line is shown.
const LINE_PLIES: usize = 10;
/// The graph spans at least this many discs either way, so that a close game looks close.
const LEAST_RANGE: f64 = 16.0;

pub struct Page {
    path: PathBuf,
    explains: bool,
    /// Each game's title and markup.
    games: Vec<(String, String)>,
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
        Replacement::begin(path)
            .map(drop)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), explains, games: Vec::new() })
    }

    pub fn add(&mut self, game: &Game, review: &Review) -> anyhow::Result<()> {
        let section = Section::new(game, review, self.explains);
        self.games.push((section.title.clone(), section.render()?));
        Ok(())
    }

    pub fn save(self, totals: &[(String, Total)]) -> anyhow::Result<()> {
        let name = self.path.display();
        if self.games.is_empty() {
            exit::warn(format_args!("{name} is not written: no game was reviewed"));
            return Ok(());
        }
        let page = Document { games: &self.games, totals }.render()?;
        outflank_save::replace(&self.path, page).with_context(|| format!("cannot write {name}"))
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Document<'a> {
    games: &'a [(String, String)],
    totals: &'a [(String, Total)],
}

#[derive(Template)]
#[template(path = "game.html")]
struct Section<'a> {
    title: String,
    game: &'a Game,
    review: &'a Review,
    /// One for each disc placed, and one for the last position.
    steps: Vec<Step<'a>>,
    totals: Vec<(String, Total)>,
    /// The discs from the middle of the graph to its edge.
    range: f64,
}

/// A position and the move that was made in it.
struct Step<'a> {
    position: Position,
    played: Option<Square>,
    after_pass: bool,
    /// For Black.
    score: Option<Score>,
    reviewed: Option<&'a ReviewedMove>,
    decides: bool,
    explains: bool,
}

impl<'a> Section<'a> {
    fn new(game: &'a Game, review: &'a Review, explains: bool) -> Self {
        let (moves, positions) = (game.record.game.moves(), game.record.game.positions());
        let plies = (0..positions.len()).filter(|&ply| moves.get(ply) != Some(&Move::Pass));
        let deciding = review.deciding_move();
        let step = |ply: usize| {
            let reviewed = review.moves().iter().find(|reviewed| reviewed.ply == ply);
            Step {
                position: positions[ply],
                played: moves.get(ply).and_then(|turn| turn.square()),
                after_pass: moves[..ply].last() == Some(&Move::Pass),
                score: review.scores().find(|&(at, _)| at == ply).map(|(_, score)| score),
                reviewed,
                decides: reviewed.is_some() && reviewed == deciding,
                explains,
            }
        };
        Self {
            title: SIDES.map(|side| game.player(side)).join(" – "),
            game,
            review,
            steps: plies.map(step).collect(),
            totals: SIDES.map(|side| (game.label(side), Total::of(review, side))).into(),
            range: review
                .scores()
                .map(|(_, score)| score.discs().abs())
                .fold(LEAST_RANGE, f64::max),
        }
    }

    /// The outline of the graph, closed along zero. A step is one unit wide and a disc one high.
    fn outline(&self) -> String {
        let points = self.steps.iter().enumerate();
        let points: Vec<_> = points.filter_map(|(x, step)| Some((x, step.height()?))).collect();
        let ends = [points.last(), points.first()].into_iter().flatten().map(|&(x, _)| (x, 0.0));
        points.iter().copied().chain(ends).map(|(x, y)| format!("{x},{y} ")).collect()
    }
}

impl Step<'_> {
    fn height(&self) -> Option<f64> {
        self.score.map(|score| (-score).discs())
    }

    fn legal_moves(&self) -> String {
        self.position.board().moves().into_iter().map(|square| format!("{square} ")).collect()
    }

    fn discs(&self, side: Color) -> usize {
        self.position.discs(side).len()
    }

    fn grade(&self) -> &'static str {
        self.reviewed.map_or("unreviewed", |reviewed| reviewed.grade().name())
    }

    fn mistake(&self) -> Option<&ReviewedMove> {
        self.reviewed.filter(|reviewed| reviewed.grade() >= Grade::Inaccuracy)
    }

    /// The played line, and the best one if it is another.
    fn lines(&self) -> Vec<&Line> {
        let mut lines: Vec<&Line> =
            self.reviewed.iter().flat_map(|it| [&it.played, &it.best]).collect();
        lines.dedup();
        lines
    }

    fn reasons(&self, line: &Line) -> Vec<String> {
        let is_wanted = self.explains || self.mistake().is_some();
        let explanation = is_wanted.then(|| Explanation::new(self.position, line)).flatten();
        explanation.map(|facts| facts.sentences()).unwrap_or_default()
    }
}
