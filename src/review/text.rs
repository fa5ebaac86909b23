//! Reviews for people, at a terminal or in a file.

use anstyle::{AnsiColor, Style};
use outflank_engine::{Color, ScoreKind};
use outflank_player::text;
use outflank_study::{Grade, Losses, ReviewedGame, ReviewedMove, Total};

use crate::batch::readable;

const MOVE_HEADING: &str = "   #  side   move     score  best    score    loss  kind";
const LEGEND: &str = "A score is the final disc margin for the side that moves: 0 is a draw.";
const REASON_INDENT: usize = 17;
const BOLD: Style = Style::new().bold();

pub fn game(game: &ReviewedGame, explains: bool) -> String {
    let review = &game.review;
    let [black, white] = Color::ALL.map(|side| game.label(side));
    let title = format!("Game {}: {black} against {white}, {}", game.index, game.result());
    let mut lines = vec![format!("{BOLD}{title}{BOLD:#}")];
    lines.extend(game.opening().map(|name| format!("Opening: {name}")));
    lines.extend(game.omissions());
    if let Some(verdict) = review.verdict() {
        let deciding = review.deciding_move();
        lines.push(format!("{LEGEND}\n\n{MOVE_HEADING}"));
        for reviewed in review.moves() {
            lines.push(row(reviewed, Some(reviewed) == deciding));
            if explains && reviewed.is_marked() {
                lines.extend(comparison(reviewed));
            }
        }
        lines.push(format!("\n{verdict}\n"));
        let rows = game.totals();
        lines.extend(table("discs lost", &rows, false));
    }
    if !game.variations.is_empty() {
        lines.extend(variations(game, explains));
    }
    lines.join("\n") + "\n\n"
}

/// The marked moves outside the main line.
fn variations(game: &ReviewedGame, explains: bool) -> Vec<String> {
    let moves: usize = game.variations.iter().map(|review| review.moves().len()).sum();
    let (count, marked) = (game.variations.len(), game.mistakes(&game.variations).count());
    let title = format!("Variations: {count}. Moves reviewed in them: {moves}. Marked: {marked}.");
    let mut lines = vec![format!("\n{BOLD}{title}{BOLD:#}")];
    for (before, reviewed) in game.mistakes(&game.variations) {
        let way = before.iter().map(|turn| format!("{turn} ")).collect::<String>();
        let (turn, mark) = (reviewed.played.first, reviewed.grade().mark());
        lines.push(format!("\n  {way}{turn}{mark}\n  {reviewed}."));
        if explains {
            lines.extend(comparison(reviewed));
        }
    }
    lines
}

pub fn totals(games: u64, rows: &[(String, Total)]) -> String {
    let count = if games == 1 { "1 game".to_string() } else { format!("{games} games") };
    let table = table("player", rows, true).join("\n");
    format!("{BOLD}Discs lost in an average game, over {count}{BOLD:#}\n\n{table}\n")
}

/// The played move's score, the best score and the loss. Estimates have decimals.
fn figures(reviewed: &ReviewedMove) -> [String; 3] {
    let decimals = if reviewed.kind == ScoreKind::Midgame { 2 } else { 0 };
    let [played, best] =
        [&reviewed.played, &reviewed.best].map(|line| readable::score(line.score, reviewed.kind));
    [played, best, format!("{:.decimals$}", reviewed.loss())]
}

fn row(reviewed: &ReviewedMove, decides: bool) -> String {
    let ([score, best_score, loss], grade) = (figures(reviewed), reviewed.grade());
    let played = format!("{}{}", reviewed.played.first, grade.mark());
    let better = match grade {
        Grade::Best => String::new(),
        _ => format!("{:4}  {best_score:>7}  {loss:>6}", reviewed.best.first),
    };
    let (style, remark) = match grade {
        Grade::Best | Grade::Good => (Style::new(), ""),
        Grade::Inaccuracy => (AnsiColor::Yellow.on_default(), grade.name()),
        Grade::Mistake => (AnsiColor::Red.on_default(), grade.name()),
        Grade::Blunder => (AnsiColor::Red.on_default().bold(), grade.name()),
    };
    let row = format!(
        "{:4}  {:5}  {played:4}   {score:>7}  {better:21}  {:8}  {remark}{}",
        reviewed.number,
        reviewed.side(),
        text::kind(reviewed.kind),
        if decides { ", decides" } else { "" },
    );
    format!("{style}{}{style:#}", row.trim_end())
}

/// What the played move does, then what the best one does. Each starts with its square.
fn comparison(reviewed: &ReviewedMove) -> impl Iterator<Item = String> {
    reviewed.explanations().into_iter().flatten().filter_map(|facts| {
        let (square, reasons) = (facts.square, readable::reasons(Some(facts), REASON_INDENT));
        let (reasons, own_start) = (reasons.trim(), format!("{square} "));
        let (label, text) = match reasons.strip_prefix(&own_start) {
            Some(rest) => (own_start, rest),
            None => (format!("{square}: "), reasons),
        };
        (!text.is_empty()).then(|| format!("{label:>REASON_INDENT$}{text}"))
    })
}

/// Names come last: some scripts are wider than their count of letters, and would bend columns.
fn table(heading: &str, rows: &[(String, Total)], shows_games: bool) -> Vec<String> {
    let line = |games: &str, cells: [&str; 4], best: &str, marks: [&str; 3], name: &str| {
        let games = if shows_games { format!("{games:>6}") } else { String::new() };
        let cells: String = cells.iter().map(|cell| format!("{cell:>9}")).collect();
        let marks: String = marks.iter().map(|mark| format!("{mark:>5}")).collect();
        format!("{games}{cells}{best:>6}{marks}  {name}")
    };
    let phases = ["opening", "midgame", "endgame", "total"];
    let body = rows.iter().map(|(name, total)| {
        let (whole, cells) = (total.whole(), cells(total));
        let marks = [whole.inaccuracies, whole.mistakes, whole.blunders].map(|n| n.to_string());
        let (cells, marks) =
            (cells.each_ref().map(String::as_str), marks.each_ref().map(String::as_str));
        line(&total.games.to_string(), cells, &best_share(total), marks, name)
    });
    [line("games", phases, "best", ["?!", "?", "??"], heading)].into_iter().chain(body).collect()
}

/// The discs lost in an average game, in each phase and then in all.
fn cells(total: &Total) -> [String; 4] {
    let [opening, midgame, endgame] = total.phases;
    [opening, midgame, endgame, total.whole()].map(|losses| match losses.moves {
        0 => "-".to_string(),
        _ => format!("{:.2}", losses.discs / total.games as f64),
    })
}

/// The share of moves that lost nothing.
fn best_share(total: &Total) -> String {
    let Losses { best, moves, .. } = total.whole();
    (100 * best).checked_div(moves).map_or("-".to_string(), |share| format!("{share}%"))
}
