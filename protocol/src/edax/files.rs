//! `load` and `save`.

use std::error::Error;
use std::path::{Path, PathBuf};

use outflank_engine::TimeControl;
use outflank_engine::variant::Position;
use outflank_player::Scoresheet;
use outflank_records::{Format, Item, Picked, Reader, save_game};
use outflank_save::{Kept, is_same_file};

use crate::interpreter::Context;

/// The files that the game on the board was loaded from or saved in, with what each has of it.
#[derive(Default)]
pub(super) struct GameFiles(Vec<(PathBuf, Item)>);

impl GameFiles {
    /// The first game of a file, with the reader's notes.
    pub fn load(
        &mut self,
        path: &Path,
        context: &Context,
    ) -> Result<(Scoresheet, Vec<String>), Box<dyn Error>> {
        let Picked { item, notes, .. } = Reader::open(path)?.with(context.reading).pick(1)?;
        let sheet = Scoresheet::from_tree(item.clone().into_tree()?, context.player.settings.clock);
        self.0 = vec![(path.into(), item)];
        Ok((sheet, notes))
    }

    /// Updates the game in a file that has it. Any other file is replaced, and kept.
    pub fn save(
        &mut self,
        path: &Path,
        sheet: &Scoresheet,
    ) -> Result<Option<Kept>, Box<dyn Error>> {
        let format = Format::from_path(path).ok_or("end the name in .ggf, .sgf, .pgn or .txt")?;
        let mut played = sheet.clone();
        played.promote();
        let played = Scoresheet::<Position>::from_tree(played.tree(), TimeControl::default());
        let (text, _) = played.write(format);
        let known = self.0.iter().find(|(known, _)| is_same_file(known, path));
        let saved = save_game(path, &text, known.map(|(_, item)| item))?;
        self.0.retain(|(known, _)| !is_same_file(known, path));
        self.0.push((path.into(), saved.item));
        Ok(saved.kept)
    }
}
