//! Cuts each input into items and request lines, also inside folders and archives.

use std::iter;
use std::path::PathBuf;
use std::sync::Arc;

use outflank_engine::variant::Position;
use outflank_records::{ReadError, Reader, Unpacked};

use super::lines::{self, UntilRequest};
use crate::input::{self, Bytes, Input};

/// What an input holds, before it is numbered.
pub enum Part {
    Input(Input),
    Line { source: Arc<str>, number: u64, text: Result<String, String> },
}

type Parts = Box<dyn Iterator<Item = Part> + Send>;

#[derive(Clone, Copy)]
pub struct Opener {
    pub start: Position,
    pub each_line: bool,
}

/// A file that is being read.
struct Source {
    name: Arc<str>,
    /// Whether it came with a folder or an archive, and so need not be a file of games.
    is_member: bool,
}

impl Opener {
    pub fn open(self, arguments: Vec<PathBuf>) -> impl Iterator<Item = Part> + Send {
        input::expand(arguments).flat_map(move |argument| match input::unpack(&argument) {
            Some((name, content)) => self.parts(Source { name, is_member: false }, content),
            None => Box::new(input::read(vec![argument], self.start).map(Part::Input)),
        })
    }

    fn parts(self, source: Source, content: Result<Unpacked, ReadError>) -> Parts {
        let files = match content {
            Ok(Unpacked::Files(files)) => files,
            Ok(Unpacked::Text(bytes)) => return self.text(source, bytes),
            Ok(Unpacked::Other(reader)) => return self.items(source, Ok(*reader), || false),
            Err(error) => return self.items(source, Err(error), || false),
        };
        let outer = source.name.clone();
        let mut parts = files.flat_map(move |(name, reader)| {
            let member = Source { name: format!("{outer}: {name}").into(), is_member: true };
            self.parts(member, reader.map(Reader::unpack))
        });
        let mut if_empty = Some(source);
        Box::new(iter::from_fn(move || match parts.next() {
            remark @ Some(Part::Input(Input::Remark(_))) => remark,
            Some(part) => {
                if_empty = None;
                Some(part)
            }
            None => self.items(if_empty.take()?, Err(ReadError::Empty), || false).next(),
        }))
    }

    fn text(self, source: Source, bytes: Bytes) -> Parts {
        let (name, bytes) = (source.name.clone(), lines::without_mark(bytes));
        let line = move |(number, text)| Part::Line { source: name.clone(), number, text };
        if self.each_line {
            return Box::new(lines::numbered(bytes, 1).map(line));
        }
        let (bytes, requests) = UntilRequest::new(bytes);
        let to_come = requests.clone();
        let items = self.items(source, Reader::new(bytes), move || !to_come.is_empty());
        let lines = iter::once_with(move || requests.try_recv()).flatten().flatten();
        Box::new(items.chain(lines.map(line)))
    }

    fn items(
        self,
        source: Source,
        reader: Result<Reader, ReadError>,
        has_requests: impl Fn() -> bool + Send + 'static,
    ) -> Parts {
        let mut may_be_foreign = source.is_member;
        let items = input::items(reader, self.start).filter_map(move |item| {
            may_be_foreign &= item.is_err();
            match item {
                Err(ReadError::Empty) if has_requests() => None,
                Err(error) if may_be_foreign && !has_requests() => Some(Err(error.among_files())),
                item => Some(item),
            }
        });
        Box::new(input::read_source(Some(source.name), items, self.start).map(Part::Input))
    }
}
