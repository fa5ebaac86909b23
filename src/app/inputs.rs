//! The `INPUT` arguments as sources of the api. They are read once, before the server listens.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use outflank_api::values::Side;
use outflank_engine::variant::Variant;
use outflank_records::Reader;
use serde_json::{Value, json};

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
    let mut room = MAX_BYTES;
    let (name, mut source) = match Argument::of(argument) {
        Argument::Text(text) => (text.into(), json!({ "text": text })),
        Argument::StandardInput => {
            (input::STANDARD_INPUT.into(), json!({ "bytes": encode(io::stdin(), &mut room)? }))
        }
        Argument::File(path) => {
            let name = path.file_name().unwrap_or(path.as_os_str());
            (name.to_string_lossy(), contents(path, &mut room)?)
        }
    };
    let flags = input::options(Variant::Othello.start());
    let flags = [
        ("side", flags.side.map(|side| json!(Side::from(side)))),
        ("symbols", flags.symbols.map(|symbols| symbols.to_string().into())),
        ("encoding", flags.encoding.map(|encoding| encoding.to_string().into())),
    ];
    for (field, value) in flags {
        value.into_iter().for_each(|value| source[field] = value);
    }
    Ok(json!({ "name": name, "source": source }))
}

/// One file, or several: a folder, a pattern, or WTHOR's games with the lists that have their names.
fn contents(path: &Path, room: &mut usize) -> anyhow::Result<Value> {
    let mut files = Reader::files(path);
    ensure!(!files.is_empty(), "it holds no file");
    let games = files.iter().find(|file| is_wthor(file));
    let mut lists = games.map(|file| lists_beside(file)).unwrap_or_default();
    lists.retain(|list| !files.contains(list));
    files.append(&mut lists);
    if files == [path] {
        return Ok(json!({ "bytes": encode(File::open(path)?, room)? }));
    }
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let named = |file: &PathBuf| {
        let name = file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/");
        let opened = File::open(file).with_context(|| name.clone())?;
        Ok((name, encode(opened, room)?))
    };
    Ok(json!({ "files": files.iter().map(named).collect::<anyhow::Result<Vec<_>>>()? }))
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

/// All of `source` in Base64, which takes up some of the `room`.
fn encode(source: impl Read, room: &mut usize) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    source.take(*room as u64 + 1).read_to_end(&mut bytes)?;
    let limit = MAX_BYTES >> 20;
    ensure!(
        bytes.len() <= *room,
        "it is past the app's limit of {limit} MB: give it as a zip file"
    );
    *room -= bytes.len();
    Ok(BASE64_STANDARD.encode(bytes))
}
