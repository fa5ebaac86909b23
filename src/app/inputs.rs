//! The `INPUT` arguments as sources of the api. They are read once, before the server listens.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use outflank_engine::variant::Variant;
use outflank_records::Reader;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::socket::MAX_COMMAND_BYTES;
use crate::exit::Status;
use crate::input::{self, Argument};

/// In Base64, this much still fits a command.
const MAX_BYTES: usize = MAX_COMMAND_BYTES / 8 * 5;
const WTHOR_LISTS: [&str; 2] = ["WTH.JOU", "WTH.TRN"];

/// A list of each argument's `name` and `source`. One that cannot be read is reported and left out.
pub fn to_json(arguments: Vec<PathBuf>, status: &mut Status) -> String {
    let read = |argument: PathBuf| {
        let input = read(&argument).map_err(|why| format!("{}: {why:#}", argument.display()));
        status.keep(input)
    };
    Value::from_iter(arguments.into_iter().filter_map(read)).to_string()
}

fn read(argument: &Path) -> anyhow::Result<Value> {
    let (name, text, bytes) = match Argument::of(argument) {
        Argument::Text(text) => (text.into(), Some(text), None),
        Argument::StandardInput => (input::STANDARD_INPUT.into(), None, Some(take(io::stdin())?)),
        Argument::File(path) => {
            let name = path.file_name().unwrap_or(path.as_os_str());
            (name.to_string_lossy(), None, Some(contents(path)?))
        }
    };
    let flags = input::options(Variant::Othello.start());
    let mut source = json!({
        "text": text,
        "bytes": bytes.map(|bytes| BASE64_STANDARD.encode(bytes)),
        "side": flags.side.map(outflank_api::values::Side::from),
        "symbols": flags.symbols.map(|symbols| symbols.to_string()),
        "encoding": flags.encoding.map(|encoding| encoding.to_string()),
    });
    source.as_object_mut().expect("it is an object").retain(|_, value| !value.is_null());
    Ok(json!({ "name": name, "source": source }))
}

/// The file itself, or a zip file if there are several: a folder, a pattern, or WTHOR's games with
/// the lists that have their names.
fn contents(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut files = Reader::files(path);
    ensure!(!files.is_empty(), "no file matches");
    let lists =
        files.iter().find(|file| is_wthor(file)).into_iter().flat_map(|it| lists_beside(it));
    let lists: Vec<_> = lists.filter(|list| !files.contains(list)).collect();
    files.extend(lists);
    if files == [path] {
        return take(File::open(path)?);
    }
    let (mut zip, mut size) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in files {
        let bytes = File::open(&file).map_err(Into::into).and_then(take);
        let bytes = bytes.with_context(|| file.display().to_string())?;
        size += bytes.len();
        check_size(size)?;
        zip.start_file_from_path(file.strip_prefix(path).unwrap_or(&file), stored)?;
        io::Write::write_all(&mut zip, &bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn is_wthor(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("wtb"))
}

fn lists_beside(file: &Path) -> Vec<PathBuf> {
    let files = Path::new(".").join(file).with_file_name("").read_dir().into_iter().flatten();
    let names = files.flatten().map(|entry| entry.file_name());
    let lists = names.filter(|name| WTHOR_LISTS.iter().any(|list| name.eq_ignore_ascii_case(list)));
    lists.map(|name| file.with_file_name(name)).collect()
}

fn take(source: impl Read) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len()).map(|()| bytes)
}

fn check_size(bytes: usize) -> anyhow::Result<()> {
    let limit = MAX_BYTES >> 20;
    ensure!(bytes <= MAX_BYTES, "it is past the app's limit of {limit} MB: give it as a zip file");
    Ok(())
}
