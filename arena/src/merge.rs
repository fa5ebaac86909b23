//! Joins the folders of a match's shards.

use std::path::Path;

use crate::folder::{Folder, Manifest, read_games};
use crate::tally::Tally;
use crate::{Error, Report, Sprt};

/// Reports on the games in `folders`, which must be parts of one match with no game in common.
/// They are only read, and may still be running.
///
/// `sprt` tests the pairs in the order of the schedule, as one whole run would have. `out` gets the
/// games that it lacks, and becomes a folder from which the whole match can be resumed.
pub fn merge(
    folders: &[impl AsRef<Path>],
    sprt: Option<Sprt>,
    out: Option<&Path>,
) -> Result<Report, Error> {
    let folders: Vec<&Path> = folders.iter().map(AsRef::as_ref).collect();
    let (&first, others) =
        folders.split_first().ok_or_else(|| Error::Settings("no folders to merge".into()))?;
    let manifest = whole_manifest(first)?;
    for &folder in others {
        if let Some(difference) = whole_manifest(folder)?.difference(&manifest) {
            let why = format!("is not of the same match as {}: {difference}", first.display());
            return Err(Error::folder(folder, why));
        }
    }
    let mut settings = manifest.scoring_settings(first)?;
    settings.sprt = sprt.or(settings.sprt);
    settings.validate()?;

    let mut tally = Tally::new(&settings);
    for folder in &folders {
        read_games(folder, &mut |result| tally.add(&result))?;
    }
    if let Some(out) = out {
        copy_games(&folders, out, &manifest, Tally::new(&settings))?;
    }
    Ok(tally.report())
}

fn whole_manifest(folder: &Path) -> Result<Manifest, Error> {
    let manifest = Manifest::read(folder)?.map(Manifest::whole);
    manifest.ok_or_else(|| Error::folder(folder, "there is no match in it"))
}

fn copy_games(
    folders: &[&Path],
    out: &Path,
    manifest: &Manifest,
    mut copied: Tally,
) -> Result<(), Error> {
    let mut out = Folder::open(out, manifest, &mut copied)?;
    for folder in folders {
        read_games(folder, &mut |result| {
            if copied.has(result.index) {
                return Ok(());
            }
            copied.add(&result)?;
            out.append(&result).map_err(|error| format!("not copied: {error}"))
        })?;
    }
    out.sync()
}
