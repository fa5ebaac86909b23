//! Checksums of the engines' programs, so that a match does not pool the games of two builds.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;

use crate::Entrant;

/// An argument with one of these endings is the engine, and `cmd=` only its interpreter. Other
/// files among the arguments, such as a book or a log, may change in the course of a match.
const SCRIPT_EXTENSIONS: [&str; 13] =
    ["py", "jar", "sh", "js", "mjs", "rb", "pl", "lua", "wasm", "exe", "dll", "bat", "ps1"];

/// Each engine's program as it was when this run began.
pub(crate) struct Builds(Vec<Build>);

struct Build {
    files: Vec<PathBuf>,
    stamps: Vec<Option<(u64, SystemTime)>>,
    /// `None` if the program cannot be found or read.
    checksum: Option<String>,
}

impl Builds {
    pub fn read(entrants: &[Entrant]) -> Self {
        let mut builds: Vec<Build> = Vec::new();
        for files in entrants.iter().map(program_files) {
            let stamps = stamps(&files);
            let known = builds.iter().find(|build| build.files == files);
            let checksum = known.map_or_else(|| checksum(&files), |it| it.checksum.clone());
            builds.push(Build { files, stamps, checksum });
        }
        Self(builds)
    }

    pub fn checksum(&self, entrant: usize) -> Option<&str> {
        self.0[entrant].checksum.as_deref()
    }

    /// Whether the program has other bytes now. It is read only if its size or time has changed.
    pub fn has_changed(&self, entrant: usize) -> bool {
        let build = &self.0[entrant];
        stamps(&build.files) != build.stamps
            && checksum(&build.files).is_some_and(|now| Some(now) != build.checksum)
    }
}

/// The program, and the scripts or programs that it is given to run. Empty if it is not found.
fn program_files(entrant: &Entrant) -> Vec<PathBuf> {
    let own_path = entrant.env.iter().rfind(|(name, _)| name == "PATH");
    let search = own_path.map(|(_, path)| path.into()).or_else(|| std::env::var_os("PATH"));
    let find = |program| which::which_in(program, search, ".").ok();
    let Some(program) = entrant.resolved_program().ok().and_then(find) else { return Vec::new() };
    let dir = Path::new(entrant.dir.as_deref().unwrap_or("."));
    let given = entrant.args.iter().map(|argument| dir.join(argument));
    [program].into_iter().chain(given.filter(|path| is_program(path))).collect()
}

fn is_program(path: &Path) -> bool {
    let extension = path.extension().map(|it| it.to_string_lossy().to_lowercase());
    // On a shared or foreign disk every file may be marked executable, books and logs too.
    let is_executable = || which::which(path).is_ok();
    path.is_file() && extension.map_or_else(is_executable, |it| SCRIPT_EXTENSIONS.contains(&&*it))
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(u64, SystemTime)>> {
    let stamp = |file: &PathBuf| file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok();
    files.iter().map(stamp).collect()
}

/// Each file's CRC-32 and length.
fn checksum(files: &[PathBuf]) -> Option<String> {
    let of_file = |path: &PathBuf| -> io::Result<String> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut crc, mut length) = (crc32fast::Hasher::new(), 0);
        while let block @ [_, ..] = file.fill_buf()? {
            let bytes = block.len();
            crc.update(block);
            file.consume(bytes);
            length += bytes as u64;
        }
        Ok(format!("{:08x}-{length}", crc.finalize()))
    };
    let text = files.iter().map(of_file).process_results(|mut parts| parts.join("+")).ok()?;
    (!text.is_empty()).then_some(text)
}
