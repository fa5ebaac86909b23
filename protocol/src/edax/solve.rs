//! Edax's `-solve`: a table with a row for each problem.

use std::io::{self, Write};
use std::time::Duration;

use outflank_engine::{Analysis, Color, Limits, Score, ScoreKind};
use outflank_player::PlayerThread;
use outflank_records::Problem;

use super::table::{self, HEADER, RULE, Row};
use super::{Options, diagram};

/// What the columns before the moves take of the width.
const COLUMNS: usize = 60;

/// Searches problems at the player's depth, and prints each result at once as Edax would.
///
/// ```
/// use outflank_engine::Position;
/// use outflank_player::{Player, PlayerThread};
/// use outflank_protocol::edax::{Options, Solver};
/// use outflank_records::Problem;
///
/// let (mut player, mut table) = (PlayerThread::spawn(Player::standard()?)?, Vec::new());
/// player.settings.depth = Some(4);
/// let mut solver = Solver::new(player, Options::default(), &mut table);
/// solver.solve(&Problem::new(Position::START))?;
/// solver.finish("start")?;
/// assert!(String::from_utf8(table)?.contains("\n  1|    4 "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<W> {
    player: PlayerThread,
    options: Options,
    output: W,
    problems: u32,
    /// Whether a problem came without answers. Only then does Edax sum up the errors.
    lacks_answers: bool,
    nodes: u64,
    time: Duration,
    wrong_moves: Errors,
    wrong_scores: Errors,
}

#[derive(Default)]
struct Errors {
    count: u32,
    discs: f64,
}

impl<W: Write> Solver<W> {
    /// A table that has no rows yet.
    pub fn new(mut player: PlayerThread, options: Options, output: W) -> Self {
        if options.depth.is_some() {
            (player.settings.depth, player.settings.exact_empties) = (options.depth, None);
        }
        let (wrong_moves, wrong_scores, time) = Default::default();
        Self {
            player,
            options,
            output,
            problems: 0,
            lacks_answers: false,
            nodes: 0,
            time,
            wrong_moves,
            wrong_scores,
        }
    }

    /// Searches `problem`, and holds the result against its answers.
    pub fn solve(&mut self, problem: &Problem) -> io::Result<()> {
        let Options { verbosity, width, alpha, beta, .. } = self.options;
        self.problems += 1;
        match verbosity {
            1 if self.problems == 1 => write!(self.output, " # |{HEADER}\n---+{RULE}\n")?,
            0 | 1 => {}
            _ => {
                let (number, board) = (self.problems, diagram::problem(problem.position));
                write!(self.output, "\n*** problem # {number} ***\n\n{board}\n{HEADER}\n{RULE}\n")?;
            }
        }
        self.output.flush()?;

        let limits = match (alpha, beta) {
            (..=-64, 64..) => Limits::new(),
            _ => Limits::new().window(Score::from_discs(alpha), Score::from_discs(beta)),
        };
        let analysis = super::search(&mut self.player, problem.position, limits).wait()?;
        self.nodes += analysis.nodes;
        self.time += analysis.elapsed;

        let mut row = Row::best(problem.position, &analysis);
        row.bound = match analysis.score.rounded() {
            -64 | 64 => ' ',
            score if score <= alpha => '<',
            score if score >= beta => '>',
            _ => ' ',
        };
        let verdict = self.check(problem, &analysis, row.bound == ' ');
        let row = row.text(width.saturating_sub(COLUMNS));
        match verbosity {
            0 => {}
            1 => writeln!(self.output, "{:3}|{row}{verdict}", self.problems)?,
            _ => writeln!(self.output, "{row}\n{verdict}\n{RULE}")?,
        }
        self.output.flush()
    }

    /// Ends the table with the totals of the file called `name`.
    pub fn finish(mut self, name: &str) -> io::Result<()> {
        let Self { problems, nodes, time, wrong_moves: moves, wrong_scores: scores, .. } = self;
        if self.options.verbosity == 1 {
            writeln!(self.output, "---+{RULE}")?;
        }
        let speed = table::speed(nodes, time).map(|speed| format!(" ({speed:8} nodes/s)."));
        let (time, speed) = (table::time(time), speed.unwrap_or_default());
        writeln!(self.output, "{name}: {nodes} nodes in {time:>9}{speed}")?;
        if self.lacks_answers {
            let mean = |errors: &Errors| errors.discs / f64::from(problems);
            write!(self.output, "{problems} positions; {} erroneous move; ", moves.count)?;
            write!(self.output, "{} erroneous score; ", scores.count)?;
            write!(self.output, "mean absolute score error = {:.3}; ", mean(&scores))?;
            writeln!(self.output, "mean absolute move error = {:.3}", mean(&moves))?;
        }
        self.output.flush()
    }

    /// Counts any difference from the problem's answers, and words it.
    fn check(&mut self, problem: &Problem, analysis: &Analysis, is_no_bound: bool) -> String {
        let Some(&(best, expected)) = problem.answers.iter().min_by_key(|(_, score)| -score) else {
            self.lacks_answers = true;
            return String::new();
        };
        let mut verdict = String::from(" ");
        let chosen = problem.answers.iter().find(|&&(turn, _)| Some(turn) == analysis.best_move());
        if let Some(loss @ 1..) = chosen.map(|(_, score)| expected - score) {
            self.wrong_moves.add(loss);
            let best = table::name(best, Color::White);
            verdict += &format!(
                "Erroneous move: {best} expected, with score {expected:+}, error = {loss:+}"
            );
        }
        let error = analysis.score.rounded() - expected;
        if analysis.kind == ScoreKind::Exact && is_no_bound && error != 0 {
            self.wrong_scores.add(error.abs());
            let gap = if verdict.ends_with(' ') { "" } else { " " };
            verdict += &format!("{gap}Erroneous score: {expected:+} expected");
        }
        verdict
    }
}

impl Errors {
    fn add(&mut self, discs: i32) {
        self.count += 1;
        self.discs += f64::from(discs);
    }
}
