//! The files of one command, checked against each other before any is written.

use std::fmt;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::{destination, draft};

/// What a command reads and writes.
///
/// ```
/// use outflank_save::{Files, Place};
///
/// let game = Place::Path("game.html".into());
/// let files = Files { inputs: vec![game], outputs: vec![Place::Path("./game.html".into())] };
/// let clash = files.check().unwrap_err();
/// assert_eq!(clash.to_string(), "will not write to ./game.html: it is the input game.html");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// What must stay as it is.
    pub inputs: Vec<Place>,
    /// What is made, replaced or added to.
    pub outputs: Vec<Place>,
}

impl Files {
    /// Refuses an output that is an input or another output, by whatever name or link. Devices and
    /// pipes hold nothing to lose, and may be shared.
    pub fn check(&self) -> Result<(), Clash> {
        let outputs: Vec<(&Place, Identity)> =
            self.outputs.iter().filter_map(|place| Some((place, place.identity()?))).collect();
        if outputs.is_empty() {
            return Ok(());
        }
        for (number, (output, identity)) in outputs.iter().enumerate() {
            if let Some((other, _)) = outputs[..number].iter().find(|other| other.1 == *identity) {
                return Err(Clash::Outputs((*output).clone(), (*other).clone()));
            }
        }
        let drafts = outputs.iter().filter_map(|(place, _)| Some((*place, place.draft()?)));
        let drafts: Vec<_> = drafts.collect();
        for input in &self.inputs {
            let Some(identity) = input.identity() else { continue };
            if let Some((output, _)) = outputs.iter().chain(&drafts).find(|it| it.1 == identity) {
                return Err(Clash::Input((*output).clone(), input.clone()));
            }
        }
        Ok(())
    }
}

/// Whether two paths lead to one plain file, or would once it is made.
pub fn is_same_file(one: impl AsRef<Path>, other: impl AsRef<Path>) -> bool {
    Identity::of(one.as_ref()).is_some_and(|one| Some(one) == Identity::of(other.as_ref()))
}

/// Where bytes come from or go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A file, which need not exist.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// Standard output.
    Stdout,
    /// Standard error.
    Stderr,
}

impl Place {
    fn identity(&self) -> Option<Identity> {
        let stream = match self {
            Self::Path(path) => return Identity::of(path),
            Self::Stdin => Handle::stdin(),
            Self::Stdout => Handle::stdout(),
            Self::Stderr => Handle::stderr(),
        };
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        stream.ok().filter(is_file).map(Identity::File)
    }

    /// What a killed save left beside this, and the next one would remove.
    fn draft(&self) -> Option<Identity> {
        let Self::Path(path) = self else { return None };
        Identity::of(&draft::path_for(&destination(path).ok()?))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("standard input"),
            Self::Stdout => f.write_str("standard output"),
            Self::Stderr => f.write_str("standard error"),
        }
    }
}

/// An output, and what else it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Clash {
    /// It is this input.
    #[error("will not write to {0}: it is {what}{1}", what = if matches!(.1, Place::Path(_)) { "the input " } else { "also " })]
    Input(Place, Place),
    /// It is this other output.
    #[error("will not write two outputs to one file: {1} and {0}")]
    Outputs(Place, Place),
}

#[derive(PartialEq)]
enum Identity {
    File(Handle),
    /// The path that a missing file will have, with no link in it.
    Missing(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Option<Self> {
        if let Ok(metadata) = path.metadata() {
            // Opening a named pipe would wait for its other end.
            return metadata.is_file().then(|| Handle::from_path(path).ok().map(Self::File))?;
        }
        let path = destination(path).ok()?;
        let mut name = path.file_name()?.to_owned();
        if cfg!(any(windows, target_os = "macos")) {
            name = name.to_string_lossy().to_lowercase().into();
        }
        Some(Self::Missing(path.parent()?.canonicalize().ok()?.join(name)))
    }
}
