//! Finds the run of squares that is a game. The rules decide, since legal moves do not arise by
//! chance. Whatever could be a mistyped move stays in the run, so that a slip never shortens it.

use std::ops::Range;

use outflank_engine::Move;

use super::words::{Kind, MAX_WORDS, Word, is_packed, is_square, words};
use super::{LONGEST_ID, Lead, Moves, movers, reach};
use crate::ParseError;
use crate::error::quoted;
use crate::extract::label::{ASIDES, Key};
use crate::formats::replay::{Replay, Start};
use crate::formats::transcript::{self, Token};

/// So many squares together are meant as a game, whatever stands beside them.
const SURE_SQUARES: usize = 3;
/// A line with more runs of squares than this is not worth weighing.
const MAX_RUNS: usize = 64;

/// Words that are moves or nearly so, with no text between them.
type Run<'a> = &'a [Word];

/// The moves in `line`, which must be in [ASCII](crate::typing::ascii). A new game would be played
/// from `start`, and squares go up to j10 if it `is_wide`.
pub(crate) fn find_moves(line: &str, start: Start, is_wide: bool) -> Option<Moves> {
    if let Some(moves) = bare_moves(line) {
        return Some(moves);
    }
    let uncommented = &without_comments(line);
    let has_comments = uncommented != line;
    let mut words = words(uncommented, is_wide);
    if words.len() == MAX_WORDS {
        let reason =
            format!("this line is over the limit of {MAX_WORDS} words: give a game a line");
        let rival = Some(ParseError::new(reason));
        return (squares(&words) >= SURE_SQUARES).then(|| Moves {
            rival,
            squares: SURE_SQUARES,
            ..Moves::default()
        });
    }
    let number = move_number(uncommented, &words);
    let text =
        blanked(uncommented, words.iter().filter(|it| it.kind == Kind::Filler).map(|it| &it.span));
    words.retain(|word| !matches!(word.kind, Kind::Filler | Kind::Pass));
    let scan = Scan { line, uncommented, text, words: &words, start, number };
    Some(Moves { has_comments, ..scan.game().or_else(|| scan.fragment())? })
}

/// `line` if it is one run of squares, or single squares between blanks, as most lines of most
/// files are. It needs no search.
pub(crate) fn bare_moves(line: &str) -> Option<Moves> {
    let is_spaced =
        |it: &[u8]| is_square(&it[..it.len().min(2)]) && it.get(2).is_none_or(|&it| it == b' ');
    let squares = match line.as_bytes() {
        bytes if is_packed(bytes) => bytes.len() / 2,
        bytes if !bytes.is_empty() && bytes.chunks(3).all(is_spaced) => bytes.len().div_ceil(3),
        _ => return None,
    };
    Some(Moves { text: line.into(), span: 0..line.len(), squares, ..Moves::default() })
}

struct Scan<'a> {
    line: &'a str,
    uncommented: &'a str,
    /// The line with blanks for its comments, numbers and filler.
    text: String,
    words: &'a [Word],
    start: Start,
    number: Option<u32>,
}

impl<'a> Scan<'a> {
    fn game(&self) -> Option<Moves> {
        let runs = self.runs();
        let longest = runs.iter().rev().max_by_key(|run| squares(run))?;
        let main = self.without_ids(longest);
        let others = runs.iter().filter(|run| !std::ptr::eq(**run, *longest));
        let too_many =
            || ParseError::new("this line has too many runs of moves: give a game a line");
        let (mut span, mut rival) = (span(main), (runs.len() == MAX_RUNS).then(too_many));
        for &other in others.filter(|other| !self.is_label(other, main)) {
            if squares(other) >= 2 && self.reach(other).1 && self.reach(main).1 {
                let [one, two] = [main, other].map(|run| quoted(self.spelling(run)));
                let reason = format!("this line has two games, {one} and {two}: give one a line");
                rival = Some(ParseError::new(reason));
            }
            let part = self::span(other);
            span = span.start.min(part.start)..span.end.max(part.end);
        }
        let lead = self.lead(span.start, main);
        if !self.is_meant(main, lead, span.start) {
            return None;
        }
        // The sign of the first move shows whether signs are the sides or only separators.
        span.start -= usize::from(self.text[..span.start].ends_with(['+', '-']));
        span.end += self.closing_passes(span.end);
        let number = self.number.filter(|_| !is_long_word(&main[0]));
        let text = self.text[span.clone()].to_string();
        let movers = movers::find(self.uncommented, main, self.words);
        let squares = squares(main);
        Some(Moves { text, span, squares, movers, number, lead, rival, ..Moves::default() })
    }

    /// The line, if it is as short as a move or two and so may be those with a slip.
    fn fragment(&self) -> Option<Moves> {
        let texts = || self.words.iter().filter(|word| word.kind == Kind::Text);
        let is_name = |word: &Word| {
            matches!(self.text[word.span.clone()].as_bytes(), [b'A'..=b'Z', b'a'..=b'z'])
        };
        let is_terse = self
            .words
            .iter()
            .all(|word| word.kind != Kind::Text || (word.span.len() <= 2 && !is_name(word)));
        let is_numbered = self.number.is_some() && squares(self.words) > 0 && texts().count() == 1;
        ((1..=3).contains(&self.words.len()) && (is_terse || is_numbered)).then(|| Moves {
            text: self.text.clone(),
            span: 0..self.text.len(),
            number: self.number,
            is_doubtful: true,
            ..Moves::default()
        })
    }

    fn runs(&self) -> Vec<Run<'a>> {
        let mut runs = Vec::new();
        for mut run in self.words.split(|word| word.kind == Kind::Text) {
            while squares(run) > 0 && runs.len() < MAX_RUNS {
                // No game plays its first move twice, so that starts another.
                let opening = |word: &Word| self.text[word.span.clone()].get(..4);
                let first = run.iter().position(|word| word.squares > 1).unwrap_or(0);
                let again = run.iter().skip(first + 1).position(|word| {
                    word.squares > 1
                        && opening(word).map(str::as_bytes).is_some_and(|it| {
                            it[..2] == self.text.as_bytes()[run[first].span.start..][..2]
                        })
                });
                let (one, rest) = run.split_at(again.map_or(run.len(), |at| first + 1 + at));
                runs.push(one);
                run = rest;
            }
        }
        runs
    }

    /// `run` without what only looks like a move, as in `C4,f5d6c3` or `f5d6c3 R1`.
    fn without_ids(&self, mut run: Run<'a>) -> Run<'a> {
        if run.len() == 1 {
            return run;
        }
        let is_id = |at: usize| {
            let (word, next) = (&run[at - 1], &run[at]);
            let between = &self.line[word.span.end..next.span.start];
            is_long_word(next)
                || between.contains(':')
                || (next.squares > 1 && between.contains([',', ';', '\t', '|']))
                || (word.kind == Kind::Slip && self.is_capital(word) && !self.is_capital(next))
        };
        let opens_a_game = |at: usize| {
            let moves = self.spelling(&run[at..]);
            let (plies, is_legal) = reach(moves, self.start);
            let is_chance = || squares(&run[..at]) <= LONGEST_ID && self.reach(&run[..at]).0 < 2;
            (squares(&run[..at]) <= at || (is_legal && is_long_word(&run[at]) && is_chance()))
                && plies >= 2
                && !Replay::suiting(moves, self.start).is_mirrored()
        };
        if let Some(at) = (1..run.len().min(4)).find(|&at| is_id(at) && opens_a_game(at))
            && !self.reach(run).1
        {
            run = &run[at..];
        }
        let last = run.iter().rposition(is_long_word);
        let Some(last) = last.or(run.iter().rposition(|word| word.squares > 0)) else { return run };
        let (game, ids) = run.split_at(last + 1);
        let is_over = || Replay::read(self.spelling(game), self.start).is_ok_and(|it| it.is_over());
        let are_capitals = ids.iter().all(|id| self.is_capital(id)) && !self.is_capital(&run[last]);
        // A square in capitals is an id only in a column of its own, or beside one such as `R2`.
        let is_apart = || {
            let between = &self.line[run[last].span.end..ids[0].span.start];
            (run[last].squares > 1 && between.contains([',', ';', '\t', '|']))
                || ids.iter().any(|id| id.squares == 0)
        };
        let are_ids =
            !ids.is_empty() && ((are_capitals && is_apart()) || (squares(ids) == 0 && is_over()));
        if are_ids && !self.reach(run).1 { game } else { run }
    }

    /// Whether `other` is only part of the label of `main`, such as its opening or a best move.
    fn is_label(&self, other: Run, main: Run) -> bool {
        let [own, game] = [other, main].map(|run| Replay::read(self.spelling(run), self.start));
        let is_set_apart = main.iter().any(|word| word.squares > 1) && squares(other) == 1;
        if let (Ok(own), Ok(game)) = (&own, &game)
            && game.extends(own)
        {
            return true;
        }
        if other[0].span.start > main[0].span.start {
            // One word before a last move may be a slip, and two are a remark.
            let between = &self.line[span(main).end..other[0].span.start];
            let is_remark =
                between.split_whitespace().count() > 1 || between.contains([':', '=', '(']);
            let is_after_end = own.is_err() && game.is_ok_and(|game| game.is_over());
            let is_name =
                other.iter().all(|word| self.is_capital(word) != self.is_capital(&main[0]));
            return (is_remark && (is_set_apart || is_after_end)) || (is_after_end && is_name);
        }
        let has_colon = self.line[span(other).end..main[0].span.start].contains(':');
        let is_chance =
            squares(other) == 1 || (squares(other) <= LONGEST_ID && self.reach(other).0 < 2);
        is_chance && (is_long_word(&main[0]) || has_colon) && self.reach(main).0 >= 2
    }

    fn lead(&self, at: usize, main: Run) -> Lead {
        let before = &self.line[..at];
        let has_words = self.words.first().is_some_and(|word| word.span.start < at);
        match has_words {
            true if before.contains([':', '=']) => Lead::Heading,
            true => Lead::Prose,
            false if is_long_word(&main[0]) && before.contains(char::is_numeric) => Lead::Heading,
            false => Lead::Nothing,
        }
    }

    /// Whether `main`, with `lead` before the offset `at`, is a game and not a remark on one.
    fn is_meant(&self, main: Run, lead: Lead, at: usize) -> bool {
        let has_text = || self.words.iter().any(|word| word.kind == Kind::Text);
        if lead == Lead::Nothing {
            let is_in_sentence = self.line[..at].contains(char::is_alphabetic) && has_text();
            // In a report, a move may follow a result, or other columns.
            let is_score = |word: &str| word.starts_with(['+', '-']) && word.parse::<f64>().is_ok();
            let mut before = self.line[..at].split_whitespace();
            let is_in_report = (before.clone().count() > 1 && has_text()) || before.any(is_score);
            return squares(main) > 1 || !(is_in_sentence || is_in_report);
        }
        if self.line[..at].split_once(':').is_some_and(|(key, _)| Key::named(key) == Key::Comment) {
            return false;
        }
        let (plies, is_legal) = self.reach(main);
        let mut before = self.line[..at].split(|c: char| !c.is_alphabetic());
        if before.any(|word| ASIDES.iter().any(|aside| word.eq_ignore_ascii_case(aside))) {
            return plies >= SURE_SQUARES;
        }
        let ends_line = self.words.last().is_some_and(|last| last.span.end == span(main).end);
        match squares(main) {
            SURE_SQUARES.. => true,
            2 if main.len() == 1 => plies > 0,
            2 => is_legal && (lead == Lead::Heading || ends_line),
            _ => is_legal && lead == Lead::Heading && ends_line && self.line[..at].ends_with('='),
        }
    }

    /// The length of the passes at the offset `from`, unless they lead to a name: `f5d6 -- Ada`.
    fn closing_passes(&self, from: usize) -> usize {
        let rest = self.text[from..].trim_end();
        let tokens: Result<Vec<_>, _> = transcript::tokens(rest).collect();
        let has_pass = |(_, token): &(usize, Token)| *token == Token::Move(Move::Pass);
        let is_dash = self.line[from..].trim() == "-";
        let has_words = self.words.last().is_some_and(|last| last.span.end > from);
        match tokens {
            Ok(tokens) if !has_words && (is_dash || tokens.iter().any(has_pass)) => {
                let next = tokens.iter().rposition(has_pass).and_then(|at| tokens.get(at + 1));
                let end = next.map_or(rest.len(), |&(offset, _)| offset);
                rest[..end].trim_end().len()
            }
            _ => 0,
        }
    }

    fn spelling(&self, run: Run) -> &str {
        &self.text[span(run)]
    }

    fn reach(&self, run: Run) -> (usize, bool) {
        reach(self.spelling(run), self.start)
    }

    fn is_capital(&self, word: &Word) -> bool {
        self.text[word.span.clone()].contains(char::is_uppercase)
    }
}

fn squares(run: Run) -> usize {
    run.iter().map(|word| word.squares).sum()
}

fn span(run: Run) -> Range<usize> {
    run[0].span.start..run[run.len() - 1].span.end
}

fn is_long_word(word: &Word) -> bool {
    word.squares >= SURE_SQUARES
}

/// The number in `12. f5` or `12) f5`.
fn move_number(text: &str, words: &[Word]) -> Option<u32> {
    let rest = &text[words.first()?.span.start..];
    let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok().filter(|number| (1..=60).contains(number));
    number.filter(|_| after.trim_start().starts_with(['.', ')']))
}

/// `line` with blanks for each `{comment}`. A dictionary of Python's is no comment.
fn without_comments(line: &str) -> String {
    let (mut comments, mut from) = (Vec::new(), 0);
    while let Some(open) = line[from..].find('{').map(|at| from + at)
        && let Some(length) = line[open..].find('}').filter(|_| !line[open..].starts_with("{'"))
    {
        from = open + length + 1;
        comments.push(open..from);
    }
    blanked(line, comments.iter())
}

fn blanked<'a>(text: &str, spans: impl Iterator<Item = &'a Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    spans.for_each(|span| bytes[span.clone()].fill(b' '));
    String::from_utf8(bytes).expect("each span is whole characters")
}
