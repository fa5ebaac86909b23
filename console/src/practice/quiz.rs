//! `quiz`: find the best move in each position of a file.

use std::io;

use outflank_engine::variant::Move;
use outflank_engine::{Limits, Score};
use outflank_records::{Content, Item};

use super::Attempt;
use crate::study::HINT_TIME;
use crate::{Console, Sheet, files, view};

/// A move this near the best one is right. Exact scores differ by at least two discs.
const TOLERANCE_DISCS: f64 = 1.0;

/// Moves with their scores.
type Answers = Vec<(Move, Score)>;

impl Console {
    pub(crate) fn quiz(&mut self, name: &str) -> io::Result<()> {
        let items = match files::open(name, self.start) {
            Ok(items) => items,
            Err(why) => return self.terminal.say(format_args!("Cannot load {name}: {why}.")),
        };
        let (mut asked, mut missed) = (0, Vec::new());
        for (item, number) in items.zip(1..) {
            let (sheet, answers) = match item.map_err(|why| why.to_string()).and_then(puzzle) {
                Ok(puzzle) => puzzle,
                Err(why) => {
                    self.terminal.say(format_args!("Position {number} is left out: {why}."))?;
                    continue;
                }
            };
            let side = sheet.position().side_to_move();
            self.terminal.say(format_args!(
                "Position {number}: find the best move for {side}. Or type skip, or stop."
            ))?;
            let turn = match self.ask_for_move(&sheet)? {
                Attempt::Move(turn) => Some(turn),
                Attempt::Skip => None,
                Attempt::Stop => break,
            };
            let answers = if answers.is_empty() { self.score_all(&sheet)? } else { answers };
            let (is_right, verdict) = judge(turn, &answers);
            self.terminal.say(verdict)?;
            asked += 1;
            missed.extend((!is_right).then_some(number));
        }
        let mut summary = format!("You found {} of {asked}.", asked - missed.len());
        if let Some(first) = missed.first() {
            let missed = view::list(&missed);
            summary += &format!(" Missed: {missed}. To study one: load {name} {first}");
        }
        self.return_to_game(summary)
    }

    /// A query shows no scores on the way, and one that is stopped has none.
    fn score_all(&mut self, sheet: &Sheet) -> io::Result<Answers> {
        let limits = Limits::new().top(usize::MAX).time(HINT_TIME);
        let lines = self.think(crate::thinking::Until::Done, |player, stop, _| {
            let limits = limits.until(stop);
            let best = player.hint_by_search(sheet.position(), usize::MAX, limits, &mut |_| {});
            if stop.is_raised() { Vec::new() } else { best.lines }
        })?;
        let lines = lines.into_iter();
        Ok(lines.map(|line| (line.first, line.score)).collect())
    }
}

/// The position to ask about, and what the file says of its moves.
fn puzzle(item: Item) -> Result<(Sheet, Answers), String> {
    let stated = match &item.content {
        Content::Problem(problem) => &problem.answers[..],
        _ => &[],
    };
    let stated = stated.iter().filter(|(turn, _)| turn.square().is_some());
    let answers = stated.map(|&(turn, discs)| (turn.into(), Score::from_discs(discs))).collect();
    let mut sheet = Sheet::from_item(item, Default::default()).map_err(|why| why.to_string())?;
    sheet.pass_if_forced();
    if sheet.position().is_over() { Err("the game is over".into()) } else { Ok((sheet, answers)) }
}

/// Whether `turn` is as good as the best of `answers`, and the words for that.
fn judge(turn: Option<Move>, answers: &[(Move, Score)]) -> (bool, String) {
    let Some(&(best, top)) = answers.iter().min_by_key(|&&(_, score)| -score) else {
        return (false, "The search was stopped.".into());
    };
    let solution = format!("The best move is {best} ({top}).");
    let Some(turn) = turn else { return (false, solution) };
    match answers.iter().find(|&&(known, _)| known == turn) {
        Some((_, score)) if top.discs() - score.discs() < TOLERANCE_DISCS => {
            (true, format!("Right: {turn} scores {score}."))
        }
        Some((_, score)) if *score > Score::ZERO => {
            (false, format!("Close: {turn} wins too, but scores {score}. {solution}"))
        }
        Some((_, score)) => (false, format!("No: {turn} scores {score}. {solution}")),
        None => (false, format!("No: {turn} is not among the file's answers. {solution}")),
    }
}
