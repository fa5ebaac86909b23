//! Refuses a command that would write over one of its own files, before it opens any.
//!
//! An argument of the type [`Output`] is written. One of the type `PathBuf` is read, or updated in
//! place, and no output may be that file.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process;
use std::sync::OnceLock;

use clap::ArgMatches;
use outflank_records::Reader;
use outflank_save::{Clash, Files, Place};

static FILES: OnceLock<Files> = OnceLock::new();

/// An argument that names a file to write.
#[derive(Clone, Debug)]
pub struct Output(PathBuf);

impl From<OsString> for Output {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for Output {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// Checks the files that the command line names, and the standard streams.
pub fn check(mut matches: &ArgMatches) -> Result<(), Clash> {
    while let Some((_, command)) = matches.subcommand() {
        matches = command;
    }
    // An `INPUT` may be a folder or a pattern.
    let arguments = ["inputs", "base"].map(|id| matches.try_get_many::<PathBuf>(id).ok().flatten());
    let arguments = arguments.into_iter().flatten().flatten();
    let inputs = values::<PathBuf>(matches).cloned().chain(arguments.flat_map(Reader::files));
    let inputs = inputs.map(Place::Path);
    let outputs = values::<Output>(matches).map(|output| Place::Path(output.0.clone()));
    let files = FILES.get_or_init(|| Files {
        inputs: inputs.chain([Place::Stdin]).collect(),
        outputs: [Place::Stdout].into_iter().chain(outputs).collect(),
    });
    // Here the refusal itself would do the damage.
    if (Files { inputs: files.inputs.clone(), outputs: vec![Place::Stderr] }).check().is_err() {
        process::exit(1);
    }
    files.check()
}

/// Checks files that the command has found for itself, and will write, against the others.
pub fn check_outputs(paths: impl IntoIterator<Item = PathBuf>) -> Result<(), Clash> {
    let mut files = FILES.get().cloned().unwrap_or_default();
    files.outputs.extend(paths.into_iter().map(Place::Path));
    files.check()
}

fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> impl Iterator<Item = &T> {
    matches.ids().filter_map(|id| matches.try_get_many(id.as_str()).ok().flatten()).flatten()
}
