//! `load` and `save`.

use std::error::Error;
use std::path::{Path, PathBuf};

use outflank_engine::TimeControl;
use outflank_player::Scoresheet;
use outflank_records::{Format, Item, ReadError, Reader, save_game};
use outflank_save::{Kept, is_same_file};

/// The files that the game on the board was loaded from or saved in, with what each has of it.
#[derive(Default)]
pub(super) struct GameFiles(Vec<(PathBuf, Item)>);

impl GameFiles {
    /// The first game of a file, with any note on how it was read.
    pub fn load(
        &mut self,
        path: &Path,
        clock: TimeControl,
    ) -> Result<(Scoresheet, Option<String>), Box<dyn Error>> {
        let item = Reader::open(path)?.find(|item| !matches!(item, Err(ReadError::Skipped(..))));
        let item = item.ok_or(ReadError::Empty)??;
        let sheet = Scoresheet::from_tree(item.clone().into_tree()?, clock);
        let note = item.content.note().map(String::from);
        self.0 = vec![(path.into(), item)];
        Ok((sheet, note))
    }

    /// Updates the game in a file that has it. Any other file is replaced, and kept.
    pub fn save(
        &mut self,
        path: &Path,
        sheet: &Scoresheet,
    ) -> Result<Option<Kept>, Box<dyn Error>> {
        let format = Format::from_path(path).ok_or("end the name in .ggf, .sgf, .pgn or .txt")?;
        let tree = sheet.tree();
        let text = match format.holds_variations() && tree.root().is_annotated() {
            true => format.write_tree(&tree),
            false => format.write(&sheet.record()),
        };
        let known = self.0.iter().find(|(known, _)| is_same_file(known, path));
        let saved = save_game(path, &text, known.map(|(_, item)| item))?;
        self.0.retain(|(known, _)| !is_same_file(known, path));
        self.0.push((path.into(), saved.item));
        Ok(saved.kept)
    }
}
