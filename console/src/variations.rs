//! Variations and comments.

use std::io;

use outflank_engine::variant::Move;
use outflank_player::Variation;

use super::{Console, view};

impl Console {
    pub(super) fn list_variations(&mut self) -> io::Result<()> {
        let variations = self.sheet.variations();
        if variations.is_empty() {
            return self.terminal.say("There is no variation. Go back and play a different move.");
        }
        self.terminal.say(view::variations(&variations, self.sheet.branch()))
    }

    pub(super) fn enter_variation(&mut self, number: usize) -> io::Result<()> {
        let Some(variation) = self.variation(number)? else { return Ok(()) };
        self.sheet.enter(variation.branch());
        self.arrive()
    }

    pub(super) fn leave_variation(&mut self) -> io::Result<()> {
        if self.sheet.leave() { self.arrive() } else { self.terminal.say("This is the main line.") }
    }

    /// Deletes the variation with this number, or else the one on the board.
    pub(super) fn delete_variation(&mut self, number: Option<usize>) -> io::Result<()> {
        let Some(number) = number.or(view::current_variation(&self.sheet)) else {
            return self.terminal.say("This is the main line. Give a variation's number: delete 1");
        };
        let Some(variation) = self.variation(number)? else { return Ok(()) };
        let is_on_board = self.sheet.played().starts_with(variation.branch());
        self.sheet.delete(variation.branch());
        self.terminal
            .say(format_args!("Deleted variation {number}, {}.", view::span(&variation)))?;
        if is_on_board { self.arrive() } else { Ok(()) }
    }

    pub(super) fn promote_variation(&mut self) -> io::Result<()> {
        if self.sheet.branch().is_none() {
            return self.terminal.say("This is the main line.");
        }
        self.sheet.promote();
        self.terminal.say("This is the main line now.")
    }

    pub(super) fn comment(&mut self, text: &str) -> io::Result<()> {
        match text {
            "" => {}
            "-" => self.sheet.set_comment(""),
            text => self.sheet.set_comment(text),
        }
        self.terminal.say(view::comment(&self.sheet).unwrap_or("There is no comment here.".into()))
    }

    /// The variation with this number, counted from 1. If there is none, the person is told.
    fn variation(&mut self, number: usize) -> io::Result<Option<Variation<Move>>> {
        let variation = self.sheet.variations().into_iter().nth(number - 1);
        if variation.is_none() {
            self.terminal.say(format_args!(
                "There is no variation {number}. Type variations for the list."
            ))?;
        }
        Ok(variation)
    }
}
