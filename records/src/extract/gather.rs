//! Gives each line of text to the game or board that it is about, and so completes the items.
//!
//! Text belongs to the item that no blank line parts it from. Where that is both or neither, it
//! goes to the item that lacks what it says; and if either could have it, to neither.

use std::collections::VecDeque;
use std::mem;

use outflank_engine::Color;

use super::Context;
use super::open_game::OpenGame;
use crate::ParseError;
use crate::extract::diagram::ScoreSheet;
use crate::extract::label::Label;
use crate::extract::scan::BoardLine;
use crate::item::Found;
use crate::{Content, Item, ReadError};

/// After this many lines of text, the item above them is given out, so that memory stays bounded.
const MAX_CAPTIONS: usize = 1000;

pub(super) enum Subject {
    Game(OpenGame),
    Board(BoardLine),
    Diagram(BoardLine),
    Sheet(ScoreSheet),
    Fault(ParseError),
}

/// An item that later lines may still say something about.
struct Held {
    line: u64,
    subject: Subject,
    label: Label,
    /// What was given out for it already, because a pipe was waiting.
    sent: Option<Result<Content, ParseError>>,
}

#[derive(Default)]
pub(super) struct Gatherer {
    pub(super) context: Context,
    pub(super) ready: VecDeque<Result<Item, ReadError>>,
    /// Notes and faults with their lines, which wait for the items above them.
    remarks: VecDeque<(u64, ReadError)>,
    held: Option<Held>,
    /// The item before that, with the text that could belong to either.
    waiting: Option<(Held, Label)>,
    /// The text since the held item, each with the number of blank lines above it.
    captions: Vec<(usize, Label)>,
    blanks: usize,
    /// What a heading or a legend said of all boards.
    standing: Label,
    /// The doubt that the text above the held item casts on the boards that follow it with no gap.
    list_heading: Label,
    has_captions_below: bool,
}

impl Held {
    /// The item, if the text `more` is about it too.
    fn found(&self, more: &Label, standing: &Label, context: Context) -> Result<Found, ParseError> {
        let mut label = self.label.clone();
        label.merge(more.clone());
        let found = match &self.subject {
            Subject::Game(open) => label.describe(open.game.clone().into())?.into(),
            Subject::Board(board) | Subject::Diagram(board) => {
                label.merge(if label.has_side() { standing.legend() } else { standing.clone() });
                board.found(&label, context)?
            }
            Subject::Sheet(sheet) => sheet.content(&label, context)?.into(),
            Subject::Fault(error) => return Err(error.clone()),
        };
        Ok(found.with_comments(label.has_comments))
    }
}

impl Gatherer {
    pub(super) fn subject(&mut self) -> Option<&mut Subject> {
        self.held.as_mut().map(|held| &mut held.subject)
    }

    pub(super) fn blank(&mut self) {
        self.blanks += 1;
    }

    pub(super) fn caption(&mut self, label: Label) {
        if self.captions.len() == MAX_CAPTIONS {
            self.close();
        }
        if !label.is_empty() {
            self.captions.push((self.blanks, label));
        }
    }

    pub(super) fn remark(&mut self, line: u64, remark: ReadError) {
        self.remarks.push_back((line, remark));
        if self.remarks.len() > MAX_CAPTIONS {
            self.close();
        }
    }

    /// Adds to the label of the item on the current line.
    pub(super) fn annotate(&mut self, label: Label) {
        if let Some(held) = &mut self.held {
            held.label.merge(label);
        }
    }

    /// The held item goes on in a later line, so all the text since is its own. So is `label`.
    pub(super) fn go_on(&mut self, line: u64, subject: Subject, label: Label) {
        let Some(held) = &mut self.held else { return };
        self.captions.drain(..).for_each(|(_, caption)| held.label.merge(caption));
        held.label.merge(label);
        if let Subject::Fault(_) = subject {
            held.line = line;
        }
        (held.subject, self.blanks) = (subject, 0);
    }

    /// Starts an item. `subject` is made knowing the label from its own line and those above.
    pub(super) fn open(&mut self, line: u64, own: Label, subject: impl FnOnce(&Label) -> Subject) {
        let is_in_list = self.held.is_some() && self.blanks == 0 && self.captions.is_empty();
        let above = self.settle(true);
        let mut label = own;
        match is_in_list {
            true => label.merge(self.list_heading.clone()),
            false => self.list_heading = above.as_doubt(),
        }
        label.merge(above);
        self.standing.merge(label.legend());
        if let Some(turn) = label.turn.for_later_boards() {
            self.standing.turn = turn;
        }
        self.held = Some(Held { line, subject: subject(&label), label, sent: None });
    }

    /// Gives out all that is held, as nothing below is about it. Returns any text that had no item.
    pub(super) fn close(&mut self) -> Label {
        let unclaimed = self.settle(false);
        self.ready.extend(self.remarks.drain(..).map(|(_, remark)| Err(remark)));
        unclaimed
    }

    /// Gives out an item that needs no label.
    pub(super) fn emit(&mut self, line: u64, found: Result<Found, ParseError>) {
        let above = self.remarks.partition_point(|&(above, _)| above < line);
        self.ready.extend(self.remarks.drain(..above).map(|(_, remark)| Err(remark)));
        self.ready.push_back(Item::placed(line, found));
    }

    /// Nothing more has come, and whoever writes the input may be waiting for an answer.
    pub(super) fn pause(&mut self) {
        let Some(held) = self.held.as_ref().filter(|_| self.waiting.is_none()) else { return };
        let mut below = Label::default();
        let has_side = |board: &BoardLine| board.layout.side.is_some() || held.label.has_side();
        let is_whole = match &held.subject {
            // Text that contradicts it is a fault, unless it turns out to head the next item.
            Subject::Board(board) | Subject::Diagram(board) if has_side(board) => {
                let fits = |text: &Label| held.found(text, &self.standing, self.context).is_ok();
                self.captions.iter().all(|(_, caption)| fits(caption)) || !fits(&below)
            }
            Subject::Board(_) | Subject::Diagram(_) => {
                self.captions.iter().for_each(|(_, caption)| below.merge(caption.clone()));
                let is_bare = matches!(held.subject, Subject::Board(_)) && !self.has_captions_below;
                below.has_side() || is_bare
            }
            Subject::Game(open) => {
                open.game.is_over() && !self.has_captions_below && self.captions.is_empty()
            }
            Subject::Sheet(..) | Subject::Fault(_) => true,
        };
        if is_whole && held.sent.is_none() {
            let (line, found) = (held.line, held.found(&below, &self.standing, self.context));
            let sent = found.as_ref().map(|it| it.content().clone()).map_err(Clone::clone);
            self.held.iter_mut().for_each(|held| held.sent = Some(sent.clone()));
            self.emit(line, found);
        }
        if is_whole {
            self.ready.extend(self.remarks.drain(..).map(|(_, remark)| Err(remark)));
        }
    }

    /// Shares out the captions, finishes the held item, and returns the next one's share.
    fn settle(&mut self, has_next: bool) -> Label {
        let (mut contested, mut above) = (Label::default(), Label::default());
        let blanks = mem::take(&mut self.blanks);
        let mut held = self.held.take();
        for (paragraph, caption) in self.captions.drain(..) {
            let (touches_last, touches_next) = (paragraph == 0, paragraph == blanks);
            self.standing.merge(caption.legend());
            if touches_last == touches_next && held.is_some() {
                // A guess at which board it is about must not give the other to Black.
                above.merge(caption.as_doubt());
                if let Some(held) = held.as_mut().filter(|_| has_next) {
                    held.label.merge(caption.as_doubt());
                }
            } else if !touches_next && held.is_none() {
                self.standing.merge(caption.as_doubt());
            }
            match &mut held {
                Some(held) if !has_next || (touches_last && !touches_next) => {
                    self.has_captions_below |= caption.states_anything();
                    held.label.merge(caption);
                }
                Some(held)
                    if touches_last == touches_next
                        && !above.states_anything()
                        && !held.label.repeats(&caption)
                        && !contested.repeats(&caption) =>
                {
                    self.has_captions_below |= caption.states_anything();
                    contested.merge(caption);
                }
                _ => above.merge(caption),
            }
        }
        let Some(mut held) = held else { return above };
        if let Some((earlier, text)) = self.waiting.take() {
            self.decide(earlier, text, &mut held, &contested);
        }
        match contested.states_anything() {
            false => self.finish(held),
            true => self.waiting = Some((held, contested)),
        }
        above
    }

    /// Finishes `earlier`, now that the rest of the label of `later` is known: its own, and `below`.
    fn decide(&mut self, mut earlier: Held, text: Label, later: &mut Held, below: &Label) {
        if later.label.repeats(&text) || below.repeats(&text) {
            earlier.label.merge(text);
            return self.finish(earlier);
        }
        let nothing = Label::default();
        // A board that is left with no side must not decide that the text is about it.
        let context = Context { side: self.context.side.or(Some(Color::Black)), ..self.context };
        let reading = |first, second| {
            [
                earlier.found(first, &self.standing, context),
                later.found(second, &self.standing, context),
            ]
            .map(|found| found.ok().map(|it| it.content().game().position()))
        };
        let (as_caption, as_heading) = (reading(&text, &nothing), reading(&nothing, &text));
        let [caption_fits, heading_fits] =
            [as_caption, as_heading].map(|reading| reading.iter().flatten().count());
        if caption_fits > heading_fits {
            earlier.label.merge(text);
        } else if heading_fits > caption_fits {
            later.label.merge(text);
        } else if as_caption != as_heading {
            let error = ParseError::new(format!(
                "the text between the boards on lines {} and {} could be about either: \
                 put a blank line between it and the other",
                earlier.line, later.line
            ));
            (earlier.subject, later.subject) =
                (Subject::Fault(error.clone()), Subject::Fault(error));
        }
        self.finish(earlier);
    }

    fn finish(&mut self, held: Held) {
        let (line, has_comments) = (held.line, held.label.has_comments);
        let found = match held {
            // The usual case, without a copy of the game.
            Held { subject: Subject::Game(open), label, sent: None, .. } => label
                .describe(open.game.into())
                .map(|it| Found::from(it).with_comments(has_comments)),
            held => {
                match (held.found(&Label::default(), &self.standing, self.context), held.sent) {
                    (found, None) => found,
                    (found, Some(sent)) => {
                        match too_late(sent, found.map(|it| it.content().clone())) {
                            Some(error) => Err(error),
                            None => return,
                        }
                    }
                }
            }
        };
        self.emit(line, found);
    }
}

/// What is wrong with having given out `sent`, now that the item is known to be `content`.
fn too_late(
    sent: Result<Content, ParseError>,
    content: Result<Content, ParseError>,
) -> Option<ParseError> {
    const ADVICE: &str = "came after it was answered: write both at once, or on one line";
    match (sent.ok()?, content) {
        (sent, Ok(content)) if sent == content => None,
        (sent, Ok(content)) if sent.game() == content.game() => {
            Some(ParseError::unsupported(format!("the text below this game {ADVICE}")))
        }
        (_, Ok(_)) => Some(ParseError::new(format!("this board's side to move {ADVICE}"))),
        (_, Err(error)) => Some(error),
    }
}
