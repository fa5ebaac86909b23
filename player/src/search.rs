//! Book first, then search: the book is asked, and what it leaves open is searched.

use outflank_book::{Book, Entry, Error};
use outflank_engine::{
    Analysis, Board, Clock, Engine, Event, Limits, Line, Move, Random, Score, ScoreKind,
};

use crate::{Rules, Settings, book_check};

/// At a set level, the book is used for this many plies a level: a beginner knows no openings.
const BOOK_PLIES_PER_LEVEL: u32 = 2;

/// The best `top` moves of `position`: from `book` as far as it is sure of them, and otherwise by
/// a search within `limits`, on this thread.
///
/// This is [`Player::hint`](crate::Player::hint) for a caller that has engines of its own.
///
/// ```
/// use outflank_player::{Book, Engine, Limits, Options, Position, ScoreKind};
///
/// let mut engine = Engine::new(Options::new().threads(1).hash_mb(16))?;
/// let (book, limits) = (Book::built_in(), Limits::new().depth(6));
/// let best =
///     outflank_player::analyze(&mut engine, Some(&book), Position::START, 1, limits, &mut |_| {})?;
/// assert_eq!(best.kind, ScoreKind::Book);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn analyze<P: Rules>(
    engine: &mut Engine,
    book: Option<&Book>,
    position: P,
    top: usize,
    limits: Limits,
    observer: &mut dyn FnMut(Event<P::Move>),
) -> Result<Analysis<P::Move>, Error> {
    let advice = match book {
        Some(book) => Advice::on_best_moves(book, position, top, 0.0)?,
        None => Advice::None,
    };
    Ok(Search { position, limits: limits.top(top), advice }.run(engine, observer))
}

/// A position to search, with what the book has said about it.
pub(crate) struct Search<P> {
    pub position: P,
    pub limits: Limits,
    pub advice: Advice,
}

/// What the book contributes to an answer.
#[derive(Default)]
pub(crate) enum Advice {
    #[default]
    None,
    /// The whole answer.
    Answer(Analysis),
    /// A search for a move can leave out the bad ones in `entry`. The book's own `choice` is played
    /// unless that search visits more nodes than the `work` that stands behind it.
    Guide { entry: Entry, choice: Option<Analysis>, work: u64 },
    /// Some of the best `top` moves. `links` has the book's play after each.
    Part { board: Board, entry: Entry, top: usize, links: Vec<Line> },
}

impl Advice {
    /// What `book` knows of the best `top` moves, if a draw is worth `contempt` discs to the mover.
    pub fn on_best_moves(
        book: &Book,
        position: impl Rules,
        top: usize,
        contempt: f64,
    ) -> Result<Self, Error> {
        let Some(board) = position.othello().map(|it| it.board()) else { return Ok(Self::None) };
        let Some(entry) = book.entry(board)? else { return Ok(Self::None) };
        let (entry, top) = (entry.with_contempt(contempt), top.max(1));
        if let Some(mut answer) = entry.answer(top) {
            book.extend_lines(board, &mut answer)?;
            return Ok(Self::Answer(answer));
        }
        let links = entry.moves.iter().filter(|known| known.is_link);
        let links = links.map(|link| Line::new(link.turn, link.score, ScoreKind::Book));
        let Some(mut known) = Analysis::from_lines(links.collect(), entry.depth) else {
            return Ok(Self::None);
        };
        book.extend_lines(board, &mut known)?;
        Ok(Self::Part { board, entry, top, links: known.lines })
    }

    /// The book's move for a player with these `settings` and this `clock`, or else what it knows
    /// to be bad.
    pub fn on_move(
        book: &Book,
        position: impl Rules,
        clock: Clock,
        settings: &Settings,
        random: &mut Random,
    ) -> Result<Self, Error> {
        let Some(board) = position.othello().map(|it| it.board()) else { return Ok(Self::None) };
        let plies = 60u32.saturating_sub(board.empties());
        if settings.level.is_some_and(|level| plies / BOOK_PLIES_PER_LEVEL >= level) {
            return Ok(Self::None);
        }
        let Some(entry) = settings.entry_in(book, position)? else { return Ok(Self::None) };
        let Some(mut choice) = entry.choose(settings.book_margin, random) else {
            return Ok(Self::Guide { entry, choice: None, work: 0 });
        };
        book.extend_lines(board, &mut choice)?;
        let outdone = book_check::work_outdone(board, clock, settings);
        Ok(match book.work_behind(board, outdone)? {
            Some(work) => Self::Guide { entry, choice: Some(choice), work },
            None => Self::Answer(choice),
        })
    }

    /// Whether either side can force a wipe-out that the book has overlooked. Its scores come from
    /// pruned searches, perhaps another engine's, and opponents learn such traps by heart.
    fn overlooks_wipe_out(&self, engine: &mut Engine, board: Board) -> bool {
        let scored = |line: &Line| (line.first, line.score);
        let trusted: Vec<(Move, Score)> = match self {
            Self::None => return false,
            Self::Answer(Analysis { lines, .. }) | Self::Part { links: lines, .. } => {
                lines.iter().map(scored).collect()
            }
            Self::Guide { entry, choice, .. } => {
                let best = entry.moves.first().map(|best| (best.turn, best.score));
                choice.iter().flat_map(|choice| &choice.lines).map(scored).chain(best).collect()
            }
        };
        let hopeful = trusted.into_iter().filter(|&(_, score)| score > Score::from_discs(-64));
        let children = hopeful.filter_map(|(turn, _)| board.play(turn));
        [board].into_iter().chain(children).any(|board| engine.can_wipe_out(board))
    }
}

impl<P: Rules> Search<P> {
    pub fn run(
        self,
        engine: &mut Engine,
        observer: &mut dyn FnMut(Event<P::Move>),
    ) -> Analysis<P::Move> {
        let board = self.position.othello().map(|position| position.board());
        let is_unsafe = board.is_some_and(|board| self.advice.overlooks_wipe_out(engine, board));
        match if is_unsafe { Advice::None } else { self.advice } {
            Advice::None => self.position.search(engine, &self.limits, observer),
            Advice::Answer(analysis) => analysis.map(Into::into),
            Advice::Guide { entry, choice, work } => {
                let limits = self.limits.excluding(entry.bad_moves());
                let searched = self.position.search(engine, &limits, observer);
                let stands = searched.nodes <= work && searched.kind != ScoreKind::Exact;
                let Some(choice) = choice.filter(|_| stands) else { return searched };
                let mut choice = choice.map(Into::into);
                (choice.nodes, choice.elapsed) = (searched.nodes, searched.elapsed);
                choice
            }
            Advice::Part { board, entry, top, links } => {
                let merge =
                    |rest| with_book_play(entry.with_rest(top, rest), &links).map(Into::into);
                let limits = entry.search_for_rest(top, self.limits);
                merge(engine.search_with(board, &limits, &mut |event| match event {
                    Event::Iteration(rest) => observer(Event::Iteration(merge(rest))),
                    other => observer(other.map(Into::into)),
                }))
            }
        }
    }
}

fn with_book_play(mut analysis: Analysis, links: &[Line]) -> Analysis {
    for line in &mut analysis.lines {
        if let Some(link) = links.iter().find(|link| link.first == line.first) {
            line.clone_from(link);
        }
    }
    analysis
}
