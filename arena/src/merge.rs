//! Joins the folders of a match's shards.

use std::path::Path;

use crate::folder::{Folder, Manifest, read_games};
use crate::tally::Tally;
use crate::{Error, Report, Sprt};

/// What [`merge`] does beside reporting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merge<'a> {
    /// Tests the pairs in the order of the schedule, as one whole run would have.
    pub sprt: Option<Sprt>,
    /// Gets the games that it lacks, and becomes a folder from which the whole match can be resumed.
    pub out: Option<&'a Path>,
    /// Joins the folders although an engine's program differs between them.
    pub allow_rebuilt: bool,
}

/// Reports on the games in `folders`, which must be parts of one match with no game in common.
/// They are only read, and may still be running.
pub fn merge(folders: &[impl AsRef<Path>], options: Merge) -> Result<Report, Error> {
    let Merge { sprt, out, allow_rebuilt } = options;
    let folders: Vec<&Path> = folders.iter().map(AsRef::as_ref).collect();
    let parts = folders.iter().map(|&folder| Ok((folder, whole_manifest(folder)?)));
    let mut parts = parts.collect::<Result<Vec<_>, Error>>()?;
    // Some shards may have been lengthened before the others.
    parts.sort_by_key(|(_, manifest)| manifest.pairs());
    let mut parts = parts.into_iter();
    let (first, mut manifest) = parts.next().ok_or(Error::settings("no folders to merge"))?;
    for (folder, part) in parts {
        manifest = manifest.continued(&part, allow_rebuilt, |difference| {
            let why = format!("is not of the same match as {}: {difference}", folder.display());
            Error::folder(first, why)
        })?;
    }
    let mut settings = manifest.scoring_settings(first)?;
    settings.sprt = sprt.or(settings.sprt);
    settings.validate()?;

    let mut tally = Tally::new(&settings);
    for folder in &folders {
        read_games(folder, &mut |result| tally.add(&result))?;
    }
    if let Some(out) = out {
        copy_games(&folders, out, &manifest, allow_rebuilt, Tally::new(&settings))?;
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
    allow_rebuilt: bool,
    mut copied: Tally,
) -> Result<(), Error> {
    let mut out = Folder::open(out, manifest, allow_rebuilt, &mut copied)?;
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
